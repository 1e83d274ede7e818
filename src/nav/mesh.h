// The runtime mesh behind a NavMesh.
#pragma once

#include "hierarchy/hierarchy.h"
#include "tile.h"

#include <troupe/nav/path.h>

#include <memory>
#include <vector>

namespace troupe::nav {

/// The squares into which the lattice is cut, and how their polygons are numbered.
struct TileGrid {
    std::int32_t tile_size = 1;
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    /// A polygon's id is its tile's index shifted by this, plus its index in the tile.
    int polygon_bits = 15;

    std::size_t size() const { return static_cast<std::size_t>(columns) * rows; }
    std::uint32_t index(std::int32_t column, std::int32_t row) const { return row * columns + column; }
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

/// Tiles are shared pointers so that two versions of a mesh can share all but those that differ.
struct Mesh {
    TileGrid grid;
    std::vector<std::shared_ptr<const Tile>> tiles; ///< Row after row; null where there is no ground.
    Lattice lattice;
    AgentSize agent;

    std::vector<std::uint32_t> first_part; ///< For each tile, an index in `part_islands`.
    std::vector<std::uint32_t> part_islands;
    std::vector<double> island_areas;

    Hierarchy hierarchy;

    std::vector<Marker> markers;
    std::shared_ptr<const Geometry> geometry;
    NavMeshStats stats;
    std::uint64_t fingerprint = 0;

    Face face(PolygonId id) const {
        const std::uint32_t tile = grid.tile_of(id);
        return {*tiles[tile], grid.first_id(tile), grid.index_in_tile(id)};
    }
    std::uint32_t island(const Face& face) const {
        return part_islands[first_part[grid.tile_of(face.id())] + face.part()];
    }
    bool is_in(Block block, PolygonId id) const {
        const auto tile = static_cast<std::int32_t>(grid.tile_of(id));
        return block.has(tile % grid.columns, tile / grid.columns);
    }
    float units(float metres) const { return static_cast<float>(metres / lattice.unit); }

    void for_each_face(const auto& visit) const {
        for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
            if (!tiles[tile]) continue;
            for (std::uint32_t index = 0; index < tiles[tile]->polygons.size(); ++index) {
                visit(Face{*tiles[tile], grid.first_id(tile), index});
            }
        }
    }
};

/// Turns round a corner, through the polygons that share it, until `is_sought(face, corner)`. `start` is not
/// among them.
PolygonId pivot(const Mesh& mesh, const Face& start, int start_corner, const auto& is_sought) {
    constexpr int most_polygons = 1024;
    const LatticePoint hub = start.point(start_corner);
    for (const bool forwards : {true, false}) {
        Face face = start;
        int corner = start_corner;
        for (int turns = 0; turns < most_polygons; ++turns) {
            const PolygonId beyond = face.beyond(forwards ? corner : face.previous(corner));
            if (beyond == PolygonId::none || beyond == start.id()) break;
            face = mesh.face(beyond);
            corner = face.corner_at(hub);
            if (is_sought(face, corner)) return beyond;
        }
    }
    return PolygonId::none;
}

/// Fills in the mesh's islands from its tiles.
void label_islands(Mesh& mesh);

/// The place on an island that is nearest to another place, in 3D.
Location nearest_on_island(const Mesh& mesh, const Location& target, std::uint32_t island);

} // namespace troupe::nav
