// The linear program that picks a velocity.
#pragma once

#include <troupe/core/math.h>

#include <span>

namespace troupe::motion {

/// The velocities `v` for which dot(normal, v) >= least. The normal has length 1.
struct HalfPlane {
    Vec2 normal;
    float least;

    float violation(Vec2 velocity) const { return least - dot(normal, velocity); }
};

inline constexpr std::size_t max_half_planes = 32;

/// The velocity nearest to `wish` that is within `top_speed` and every half-plane. If there is none, the first `firm`
/// half-planes still hold, and the worst violation of the others is as small as it can be. Standing still must
/// satisfy the firm ones.
Vec2 choose_velocity(std::span<const HalfPlane> planes, std::size_t firm, Vec2 wish, float top_speed);

} // namespace troupe::motion
