// The tiles of a mesh as one surface.
#pragma once

#include "tile.h"

#include <memory>
#include <span>

namespace troupe::nav {

/// A rectangle of tiles or cells, with both ends included.
struct Block {
    std::int32_t first_column = 0;
    std::int32_t first_row = 0;
    std::int32_t last_column = -1;
    std::int32_t last_row = -1;

    bool has(std::int32_t column, std::int32_t row) const {
        return column >= first_column && column <= last_column && row >= first_row && row <= last_row;
    }
    std::int32_t size() const { return (last_column - first_column + 1) * (last_row - first_row + 1); }
    /// With a rim of one square, as far as a grid of this size goes.
    Block grown(std::int32_t columns, std::int32_t rows) const {
        return {std::max(first_column - 1, 0), std::max(first_row - 1, 0), std::min(last_column + 1, columns - 1),
                std::min(last_row + 1, rows - 1)};
    }
    /// Visits the index of each square, in a grid that has so many columns.
    void for_each(std::int32_t columns, const auto& visit) const {
        for (std::int32_t row = first_row; row <= last_row; ++row) {
            for (std::int32_t column = first_column; column <= last_column; ++column) {
                visit(static_cast<std::uint32_t>(row * columns + column));
            }
        }
    }
};

/// The squares into which the lattice is cut, and how their polygons are numbered.
struct TileGrid {
    std::int32_t tile_size = 1;
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    /// A polygon's id is its tile's index shifted by this, plus its index in the tile.
    int polygon_bits = 15;

    std::size_t size() const { return static_cast<std::size_t>(columns) * rows; }
    bool has(TilePlace place) const { return Block{0, 0, columns - 1, rows - 1}.has(place.column, place.row); }
    std::uint32_t index(std::int32_t column, std::int32_t row) const { return row * columns + column; }
    TilePlace place(std::uint32_t tile) const {
        return {static_cast<std::int32_t>(tile % columns), static_cast<std::int32_t>(tile / columns)};
    }
    LatticePoint corner(std::uint32_t tile) const {
        return {place(tile).column * tile_size, place(tile).row * tile_size};
    }
    /// The tile beyond a side, if the grid goes on there.
    std::optional<std::uint32_t> beyond(std::uint32_t tile, int side) const {
        TilePlace next = place(tile);
        (side < 2 ? next.column : next.row) += side % 2 == 0 ? -1 : 1;
        return has(next) ? std::optional{index(next.column, next.row)} : std::nullopt;
    }
    /// The tiles that the box around two points touches, once it is grown by `margin` lattice units.
    Block around(LatticePoint a, LatticePoint b, float margin = 0) const {
        const LatticePoint low = LatticePoint{std::min(a.x, b.x), std::min(a.z, b.z)} + Vec2{-margin, -margin};
        const LatticePoint high = LatticePoint{std::max(a.x, b.x), std::max(a.z, b.z)} + Vec2{margin, margin};
        const Block block{std::max(low.x, 0) / tile_size, std::max(low.z, 0) / tile_size,
                          std::min(high.x / tile_size, columns - 1), std::min(high.z / tile_size, rows - 1)};
        const bool is_outside =
            std::min(high.x, high.z) < 0 || block.first_column >= columns || block.first_row >= rows;
        return is_outside ? Block{} : block;
    }
    /// The point of a tile's square that is nearest to another.
    LatticePoint nearest(std::uint32_t tile, LatticePoint to) const {
        const LatticePoint low = corner(tile);
        return {std::clamp(to.x, low.x, low.x + tile_size), std::clamp(to.z, low.z, low.z + tile_size)};
    }

    std::uint32_t first_id(std::uint32_t tile) const { return tile << polygon_bits; }
    std::uint32_t tile_of(PolygonId id) const { return static_cast<std::uint32_t>(id) >> polygon_bits; }
    std::uint32_t index_in_tile(PolygonId id) const { return static_cast<std::uint32_t>(id) & max_polygons(); }
    std::uint32_t max_polygons() const { return (1U << polygon_bits) - 1; }

    void fields(auto& f) {
        f("tile_size", tile_size);
        f("columns", columns);
        f("rows", rows);
    }
};

/// It owns nothing, and is cheap to copy.
struct Surface {
    TileGrid grid;
    std::span<const std::shared_ptr<const Tile>> tiles; ///< Row after row; null where there is no ground.
    AreaSet closed = 0;                                 ///< Edges that lead into these count as walls.
    Lattice lattice;
    AgentSize agent;

    Face face(PolygonId id) const {
        const std::uint32_t tile = grid.tile_of(id);
        return {*tiles[tile], grid.first_id(tile), grid.index_in_tile(id), closed};
    }
    /// Whether face() can be asked.
    bool has_polygon(PolygonId id) const {
        const std::uint32_t tile = grid.tile_of(id);
        return tile < tiles.size() && tiles[tile] && grid.index_in_tile(id) < tiles[tile]->polygons.size();
    }
    /// Whether a walk can start there, be the ground open or closed.
    bool has_place(const Location& place) const {
        return has_polygon(place.polygon) && is_on_lattice(place.point) && face(place.polygon).contains(place.point);
    }
    bool is_closed(const Face& face) const { return closed != 0 && has(closed, face.area()); }
    bool is_in(Block block, PolygonId id) const {
        const TilePlace place = grid.place(grid.tile_of(id));
        return block.has(place.column, place.row);
    }
    float units(float metres) const { return static_cast<float>(metres / lattice.unit); }
    float metres(float units) const { return static_cast<float>(units * lattice.unit); }
    Vec3 position(const Location& place) const {
        return lattice.to_world(place.point, face(place.polygon).height(place.point));
    }

    /// Closed ones too.
    void for_each_face_in(std::uint32_t tile, const auto& visit) const {
        if (!tiles[tile]) return;
        for (std::uint32_t index = 0; index < tiles[tile]->polygons.size(); ++index) {
            visit(Face{*tiles[tile], grid.first_id(tile), index, closed});
        }
    }
    void for_each_face(const auto& visit) const {
        for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) for_each_face_in(tile, visit);
    }
};

/// Turns round a corner, through the polygons that share it, until `is_sought(face, corner)`. `start` is not
/// among them.
PolygonId pivot(const Surface& surface, const Face& start, int start_corner, const auto& is_sought) {
    constexpr int max_visited = 1024;
    const LatticePoint hub = start.point(start_corner);
    for (const bool forwards : {true, false}) {
        Face face = start;
        int corner = start_corner;
        for (int turns = 0; turns < max_visited; ++turns) {
            const PolygonId beyond = face.beyond(forwards ? corner : face.previous(corner));
            if (beyond == PolygonId::none || beyond == start.id()) break;
            face = surface.face(beyond);
            corner = face.corner_at(hub);
            if (is_sought(face, corner)) return beyond;
        }
    }
    return PolygonId::none;
}

/// As NavMesh::locate().
std::optional<Location> locate(const Surface& surface, Vec3 point, float reach);

} // namespace troupe::nav
