// The integer lattice on which all navigation happens. Integers make every side-of-line test exact, and make a level
// behave the same however far it lies from the origin.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/math.h>

#include <algorithm>
#include <cstdint>

namespace troupe {

/// No coordinate is larger than this in size, which keeps cross products within 64 bits.
inline constexpr std::int32_t lattice_limit = (1 << 30) - 1;

/// A horizontal position in lattice units.
struct LatticePoint {
    std::int32_t x = 0;
    std::int32_t z = 0;

    bool operator==(const LatticePoint&) const = default;
    void fields(auto& f) {
        f("x", x, Range{-lattice_limit, lattice_limit});
        f("z", z, Range{-lattice_limit, lattice_limit});
    }
};

constexpr bool is_on_lattice(LatticePoint point) {
    return std::max(point.x, point.z) <= lattice_limit && std::min(point.x, point.z) >= -lattice_limit;
}

/// Twice the signed area of a triangle: positive if `p` lies to the right of the line from `a` to `b`, as in cross().
constexpr std::int64_t side(LatticePoint a, LatticePoint b, LatticePoint p) {
    return std::int64_t{b.x - a.x} * (p.z - a.z) - std::int64_t{b.z - a.z} * (p.x - a.x);
}

/// The vector from one point to another, in lattice units.
constexpr Vec2 operator-(LatticePoint to, LatticePoint from) {
    return {static_cast<float>(to.x - from.x), static_cast<float>(to.z - from.z)};
}

/// The nearest coordinate within the lattice's limit. NaN gives the lower limit.
inline std::int32_t round_to_lattice(double units) {
    constexpr double limit = lattice_limit;
    const double held = std::min(limit, std::max(-limit, units));
    return static_cast<std::int32_t>(held + std::copysign(0.5, held));
}

/// A point moved by a vector in lattice units.
inline LatticePoint operator+(LatticePoint point, Vec2 offset) {
    return {round_to_lattice(point.x + double{offset.x}), round_to_lattice(point.z + double{offset.z})};
}

/// Where the lattice lies in the world. Heights are not on it: they are metres above the origin.
struct Lattice {
    Vec3 origin{};
    double unit = 0.15 / 1024; ///< Metres a lattice unit.

    LatticePoint to_lattice(Vec3 point) const {
        return {round_to_lattice((double{point.x} - origin.x) / unit),
                round_to_lattice((double{point.z} - origin.z) / unit)};
    }
    Vec3 to_world(LatticePoint point, float height) const {
        return {static_cast<float>(origin.x + point.x * unit), origin.y + height,
                static_cast<float>(origin.z + point.z * unit)};
    }

    void fields(auto& f) {
        f("origin", origin);
        f("unit", unit);
    }
};

} // namespace troupe
