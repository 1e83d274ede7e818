// Lays the grid over a level, and refuses one that would take too long before any work is done.
#include "air_grid.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <limits>

namespace troupe::bake::flight {
namespace {

constexpr double max_radius_cells = 16;
constexpr double max_cells_high = 8192;
/// Paths keep 1/32 of a cell from obstacles, which must be more than a float's rounding.
constexpr double max_cells_from_zero = 1 / (32.0 * std::numeric_limits<float>::epsilon());

// Cells that the triangles may cover, and that may lie among them.
constexpr double max_surface_cells = 5e7;
constexpr double max_enclosed_cells = 2e10;
constexpr double leeway_if_asked = 8; ///< Giving the cell's size shows that the user has thought about it.
/// Of the triangles' bounds from above, which a long slanted sliver makes far larger than its surface.
constexpr double max_footprint_cells = 1e10;

constexpr std::string_view advice = "if it is in centimetres, use --scale 0.01";

std::string size_text(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    return fmt::format("the level is {} by {} m and {} m high", to_text(size.x), to_text(size.z), to_text(size.y));
}

Result<void> check_work(const Geometry& geometry, const Bounds& bounds, const AirGrid& grid, const FlightDef& def) {
    double surface = 0;
    double footprint = 0;
    for (std::size_t triangle = 0; triangle < geometry.triangle_count(); ++triangle) {
        const Corners corners = grid.corners(geometry, triangle);
        const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const CellBox near = grid.cells_near(corners);
        surface += std::sqrt(dot(normal, normal)) / 2;
        footprint += static_cast<double>(near.max[0] - near.min[0]) * (near.max[2] - near.min[2]);
    }
    const double columns = std::min(footprint, static_cast<double>(grid.size[0]) * grid.size[2]);
    const double enclosed = columns * bounds.size().y / grid.cell;
    const double leeway = def.cell ? leeway_if_asked : 1;
    if (surface <= leeway * max_surface_cells && enclosed <= leeway * max_enclosed_cells &&
        footprint <= max_footprint_cells) {
        return {};
    }
    return Error{fmt::format("{}, which makes too many cells of {} m; {}; if it really is that large, raise --cell",
                             size_text(bounds), to_text(grid.cell), advice)};
}

} // namespace

Corners AirGrid::corners(const Geometry& geometry, std::size_t triangle) const {
    const auto corner = [&](std::size_t index) -> Point {
        const Vec3 vertex = geometry.vertices[geometry.indices[3 * triangle + index]];
        return {(double{vertex.x} - origin.x) / cell, (double{vertex.y} - origin.y) / cell,
                (double{vertex.z} - origin.z) / cell};
    };
    return {corner(0), corner(1), corner(2)};
}

CellBox AirGrid::cells_near(const Corners& corners) const {
    CellBox box;
    int axis = 0;
    for (const auto part : {&Point::x, &Point::y, &Point::z}) {
        const auto [low, high] = std::minmax({corners[0].*part, corners[1].*part, corners[2].*part});
        box.min[axis] = std::max(static_cast<int>(std::floor(low - radius)), 0);
        box.max[axis] = static_cast<int>(std::ceil(high + radius));
        if (axis != 1) box.max[axis] = std::min(box.max[axis], size[axis]);
        ++axis;
    }
    return box;
}

Result<AirGrid> plan_grid(const Geometry& geometry, const Bounds& bounds, const FlightDef& def) {
    AirGrid grid{.origin = bounds.min, .cell = def.cell.value_or(def.radius)};
    grid.radius = double{def.radius} / grid.cell;
    if (grid.radius > max_radius_cells) {
        return Error{fmt::format("a cell of {} m is needlessly fine for a radius of {} m; raise --cell to about {}",
                                 to_text(grid.cell), to_text(def.radius), to_text(def.radius / 2))};
    }
    const auto cells = [&](float from, float to) { return (double{to} - from) / grid.cell; };
    const double across = std::max(1.0, std::ceil(cells(bounds.min.x, bounds.max.x)));
    const double deep = std::max(1.0, std::ceil(cells(bounds.min.z, bounds.max.z)));
    const double tall = cells(bounds.min.y, bounds.max.y);
    const double high = std::floor(tall + double{def.ceiling} / grid.cell);
    if (std::max(across, deep) > FlightVolumeDef::max_cells_across || tall > max_cells_high) {
        return Error{fmt::format("{}, which is too large for cells of {} m; {}, or look for a stray triangle far from "
                                 "the rest, or raise --cell",
                                 size_text(bounds), to_text(grid.cell), advice)};
    }
    if (high < 1 || high > FlightVolumeDef::max_cells_across) {
        return Error{fmt::format("{}, so a ceiling of {} m is too {} for cells of {} m; {} --ceiling",
                                 size_text(bounds), to_text(def.ceiling), high < 1 ? "low" : "high", to_text(grid.cell),
                                 high < 1 ? "raise" : "lower")};
    }
    const float furthest = std::max({-bounds.min.x, -bounds.min.y, -bounds.min.z, bounds.max.x,
                                     bounds.max.y + std::max(def.ceiling, 0.0f), bounds.max.z});
    if (furthest / grid.cell > max_cells_from_zero) {
        return Error{fmt::format("the level reaches {} m from the origin, where floats are too coarse for cells of {} "
                                 "m; move it nearer, or raise --cell",
                                 to_text(furthest), to_text(grid.cell))};
    }
    grid.size = {static_cast<int>(across), static_cast<int>(high), static_cast<int>(deep)};
    if (const auto checked = check_work(geometry, bounds, grid, def); !checked) return checked.error();
    return grid;
}

} // namespace troupe::bake::flight
