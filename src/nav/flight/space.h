// A flight volume as it lies in memory: a k-d tree whose free leaves are boxes, linked where they share a face.
#pragma once

#include <troupe/nav/flight.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace troupe::nav::flight {

/// Paths keep this many cells from whatever is blocked, so that they are still clear once rounded to floats.
inline constexpr double margin = 1.0 / 32;
/// How far a box's core lies inside it. Lines within a core keep the margin, with some to spare.
inline constexpr double inset = 2 * margin;
inline constexpr std::uint32_t none = ~0U;

/// In cells from the volume's corner.
struct Point : std::array<double, 3> {};

inline Point operator+(const Point& a, const Point& b) { return {{a[0] + b[0], a[1] + b[1], a[2] + b[2]}}; }
inline Point operator-(const Point& a, const Point& b) { return {{a[0] - b[0], a[1] - b[1], a[2] - b[2]}}; }
inline Point operator*(const Point& a, double scale) { return {{a[0] * scale, a[1] * scale, a[2] * scale}}; }
inline double length_squared(const Point& a) { return a[0] * a[0] + a[1] * a[1] + a[2] * a[2]; }
inline double distance(const Point& a, const Point& b) { return std::sqrt(length_squared(a - b)); }
inline Point between(const Point& a, const Point& b, double share) { return a + (b - a) * share; }

/// Where along an axis `via` makes the way from `a` to `b` shortest: unfolded about that axis, the way is straight.
inline double best_along(int axis, const Point& a, const Point& via, const Point& b) {
    const auto reach = [&](Point end) {
        end[axis] = via[axis];
        return distance(end, via);
    };
    const double before = reach(a);
    const double whole = before + reach(b);
    return whole > 0 ? a[axis] + (b[axis] - a[axis]) * (before / whole) : a[axis];
}

/// The cells from `min` up to, but without, `max`.
struct Box {
    std::array<std::uint16_t, 3> min{};
    std::array<std::uint16_t, 3> max{};

    std::uint64_t cells() const {
        return static_cast<std::uint64_t>(max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);
    }
    Box below(int axis, std::uint16_t plane) const {
        Box part = *this;
        part.max[axis] = std::min(max[axis], plane);
        return part;
    }
    Box above(int axis, std::uint16_t plane) const {
        Box part = *this;
        part.min[axis] = std::max(min[axis], plane);
        return part;
    }
    /// The point of the core that is nearest to a point.
    Point hold(Point point) const {
        for (int axis = 0; axis < 3; ++axis)
            point[axis] = std::min(std::max(point[axis], min[axis] + inset), max[axis] - inset);
        return point;
    }
};

struct Node {
    std::uint32_t index = 0; ///< Of a cut's upper part (the lower one is the next node), or of a free leaf's box.
    std::uint16_t plane = 0;
    FlightNode kind = FlightNode::blocked;

    bool is_cut() const { return kind < FlightNode::free; }
    int axis() const { return static_cast<int>(kind); }
};

struct Island {
    Box bounds{};
    std::uint64_t cells = 0;
};

/// A point in a box.
struct Place {
    std::uint32_t box = none;
    Point point{};
};

/// Where a line first touches something that is not free.
struct Contact {
    double share = 0;
    int axis = -1; ///< Across which it got there; -1 at its start.
};

struct Space {
    Vec3 origin{};
    float cell = 1;
    float radius = 0;
    Box bounds{.max = {1, 1, 1}};
    std::vector<Node> nodes{Node{}};
    std::vector<Box> boxes;
    std::vector<std::uint32_t> island_of;  ///< For each box.
    std::vector<std::uint32_t> first_link; ///< For each box, and one more.
    std::vector<std::uint32_t> links;
    std::vector<Island> islands;
    FlightStats stats;
    std::uint64_t fingerprint = 0;

    Point to_cells(Vec3 point) const {
        return {{(double{point.x} - origin.x) / cell, (double{point.y} - origin.y) / cell,
                 (double{point.z} - origin.z) / cell}};
    }
    Vec3 to_world(const Point& point) const {
        return {static_cast<float>(origin.x + point[0] * cell), static_cast<float>(origin.y + point[1] * cell),
                static_cast<float>(origin.z + point[2] * cell)};
    }
    Bounds to_world(const Box& box) const {
        const auto corner = [&](const auto& at) { return to_world(Point{{1.0 * at[0], 1.0 * at[1], 1.0 * at[2]}}); };
        return {corner(box.min), corner(box.max)};
    }
    std::span<const std::uint32_t> neighbours(std::uint32_t box) const {
        return std::span{links}.subspan(first_link[box], first_link[box + 1] - first_link[box]);
    }

    /// With everything that is not free grown by `thickness` cells.
    std::optional<Contact> cast(const Point& from, const Point& to, double thickness) const;
    /// Whether a line may be part of a path.
    bool keeps_margin(const Point& from, const Point& to) const { return !cast(from, to, margin); }
    /// As FlightVolume::locate().
    std::optional<Place> locate(Vec3 point, float reach) const;
    Place nearest_on_island(const Point& point, std::uint32_t island) const;
    FlightVolumeDef to_def() const;
};

} // namespace troupe::nav::flight
