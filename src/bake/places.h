// Between the world and the squares of the grid.
#pragma once

#include "grid.h"

#include <vector>

namespace troupe::bake {

/// Sorts places row after row.
inline constexpr auto grid_order = [](const auto& place) { return std::pair{place.row, place.column}; };

/// The tile under a point, or else the nearest.
inline TilePlace place_of(Vec3 point, const Grid& grid) {
    const LatticePoint at = grid.lattice.to_lattice(point);
    const int size = grid.tile_cells * units_per_cell;
    return {std::clamp(at.x / size, 0, grid.columns - 1), std::clamp(at.z / size, 0, grid.rows - 1)};
}

/// With no top and no bottom.
inline Bounds bounds_of(TilePlace place, const Grid& grid) {
    const int size = grid.tile_cells * units_per_cell;
    return {grid.lattice.to_world({place.column * size, place.row * size}, -infinity),
            grid.lattice.to_world({(place.column + 1) * size, (place.row + 1) * size}, infinity)};
}

inline bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

inline Bounds widened(const Bounds& box, float margin) {
    return {box.min - Vec3{margin, 0, margin}, box.max + Vec3{margin, 0, margin}};
}

/// The tiles under a box, row after row.
inline std::vector<TilePlace> places_in(const Bounds& box, const Grid& grid) {
    const TilePlace first = place_of(box.min, grid);
    const TilePlace last = place_of(box.max, grid);
    std::vector<TilePlace> places;
    for (int row = first.row; row <= last.row; ++row) {
        for (int column = first.column; column <= last.column; ++column) places.push_back({column, row});
    }
    return places;
}

inline std::vector<TilePlace> all_places(const Grid& grid) {
    return places_in({grid.lattice.origin, bounds_of({grid.columns - 1, grid.rows - 1}, grid).max}, grid);
}

} // namespace troupe::bake
