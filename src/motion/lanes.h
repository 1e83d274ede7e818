// Values that are kept once for each of the walkers that are steered together.
#pragma once

#include <troupe/core/math.h>

#include <array>

namespace troupe::motion {

/// The same on every instruction set, so that no result depends on its width.
inline constexpr std::size_t party_size = 8;

template <class T>
using Lanes = std::array<T, party_size>;

struct Vec2Lanes {
    Lanes<float> x;
    Lanes<float> z;

    Vec2 operator[](std::size_t lane) const { return {x[lane], z[lane]}; }
    void set(std::size_t lane, Vec2 value) {
        x[lane] = value.x;
        z[lane] = value.z;
    }
};

/// The velocities `v` for which dot(normal, v) >= least. The normal has length 1, unless `least` is minus infinity,
/// which allows everything.
struct HalfPlanes {
    Vec2Lanes normal;
    Lanes<float> least;

    float violation(std::size_t lane, Vec2 velocity) const { return least[lane] - dot(normal[lane], velocity); }
};

} // namespace troupe::motion
