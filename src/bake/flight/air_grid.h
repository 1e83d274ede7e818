// The grid of a flight bake, and the level's triangles on it.
#pragma once

#include <troupe/bake/flight.h>

#include <array>
#include <cstdint>

namespace troupe::bake::flight {

/// Cells along each side of a tile. A tile is as high as the grid.
inline constexpr int tile_cells = 32;

/// In cells from the grid's corner.
struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Point operator*(Point a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Point cross(Point a, Point b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

using Corners = std::array<Point, 3>;

/// The cells from `min` up to, but without, `max`.
struct CellBox {
    std::array<int, 3> min{};
    std::array<int, 3> max{};

    std::int64_t cells() const { return std::int64_t{max[0] - min[0]} * (max[1] - min[1]) * (max[2] - min[2]); }
    CellBox below(int axis, int plane) const {
        CellBox part = *this;
        part.max[axis] = plane;
        return part;
    }
    CellBox above(int axis, int plane) const {
        CellBox part = *this;
        part.min[axis] = plane;
        return part;
    }
};

struct AirGrid {
    Vec3 origin{};
    float cell = 1;
    double radius = 1; ///< In cells.
    std::array<int, 3> size{};

    Corners corners(const Geometry& geometry, std::size_t triangle) const;
    /// The cells within the radius of a triangle's bounds, with those above the ceiling.
    CellBox cells_near(const Corners& corners) const;
};

/// The grid for a level that has triangles, or why it would be absurd.
Result<AirGrid> plan_grid(const Geometry& geometry, const Bounds& bounds, const FlightDef& def);

} // namespace troupe::bake::flight
