// The linear program that picks a velocity, for each lane at once.
#pragma once

#include "lanes.h"

#include <span>

namespace troupe::motion {

inline constexpr std::size_t max_half_planes = 32;

/// The velocity nearest to `wish` that is within `top_speed` and every half-plane. If there is none, the first `firm`
/// half-planes still hold, and the worst violation of the others is as small as it can be. Standing still must
/// satisfy the firm ones.
Vec2Lanes choose_velocities(std::span<const HalfPlanes> planes, std::size_t firm, const Vec2Lanes& wish,
                            const Lanes<float>& top_speed);

} // namespace troupe::motion
