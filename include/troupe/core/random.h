// Seeded random streams that give the same numbers on every platform.
#pragma once

#include <troupe/core/math.h>

#include <cstdint>
#include <string_view>

namespace troupe {

/// SplitMix64 (Steele, Lea and Flood, 2014): eight bytes of state, so that every agent can have its own.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// The stream called `name` of a seed. It does not depend on which other streams exist.
    static Random stream(std::uint64_t seed, std::string_view name);

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }
    /// In [0, count); 0 if count is 0.
    std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(((next() >> 32) * count) >> 32); }
    /// In [0, 1).
    float unit() { return static_cast<float>(next() >> 40) * 0x1p-24f; }
    float between(float low, float high) { return low + (high - low) * unit(); }
    bool chance(float probability) { return unit() < probability; }
    /// A horizontal unit vector.
    Vec2 direction() { return unit_vector(between(-pi, pi)); }

    void fields(auto& f) { f("state", state_); }

private:
    std::uint64_t state_;
};

} // namespace troupe
