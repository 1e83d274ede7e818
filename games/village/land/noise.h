// Smooth chance.
#pragma once

#include <troupe/core/random.h>

namespace troupe::games::village {

/// From 0 at `from` to 1 at `to`, and level at both.
inline float ease(float from, float to, float value) {
    const float t = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

inline float mix(float from, float to, float share) { return from + (to - from) * share; }

/// From -1 to 1, with about one bump in each wavelength.
class Noise {
public:
    Noise(std::uint64_t seed, std::string_view name, float wavelength)
        : seed_(Random::stream(seed, name).next()), wavelength_(wavelength) {}

    float operator()(Vec2 place) const {
        // Askew, or the bumps would line up with the land's grid.
        const Vec2 at = rotated(place, {0.8f, 0.6f}) * (1 / wavelength_) + Vec2{1000, 1000};
        const Vec2 corner{std::floor(at.x), std::floor(at.z)};
        const auto value = [&](std::uint64_t east, std::uint64_t south) {
            const std::uint64_t column = static_cast<std::uint64_t>(corner.x) + east;
            return Random{seed_ ^ (column << 32U) ^ (static_cast<std::uint64_t>(corner.z) + south)}.between(-1, 1);
        };
        const float x = ease(0, 1, at.x - corner.x);
        return mix(mix(value(0, 0), value(1, 0), x), mix(value(0, 1), value(1, 1), x), ease(0, 1, at.z - corner.z));
    }

private:
    std::uint64_t seed_;
    float wavelength_;
};

} // namespace troupe::games::village
