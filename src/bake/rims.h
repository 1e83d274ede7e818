// The walls of a mesh as rows of places from which to look outwards.
#pragma once

#include "grid.h"

#include <troupe/nav/navmesh.h>

#include <span>
#include <vector>

namespace troupe::bake {

/// The ground is to the right of it.
struct WallEdge {
    PolygonId polygon = PolygonId::none;
    Vec3 from{};
    Vec3 to{};
};

/// A place on the ground, just inside a wall.
struct Station {
    Location location{};
    Vec3 position{};
    Vec2 outward{}; ///< A unit vector. The next station is to the right of it.
};

/// A stretch of wall within one tile.
struct Rim {
    std::vector<Station> stations{};
    bool is_loop = false; ///< Otherwise it goes on in other tiles.
};

/// Metres between stations: the agent's radius, unless cells are coarser than that.
inline float stride_of(const Grid& grid) { return std::max(grid.agent.radius, grid.cell); }

/// Visits each polygon with the index of its tile. The mesh was built from these tiles, which are in the order of the
/// grid.
void for_each_polygon_of(const NavMesh& mesh, std::span<const TileDef> tiles,
                         FunctionRef<void(std::size_t tile, const PolygonView&)> visit);
std::vector<std::vector<WallEdge>> walls_by_tile(const NavMesh& mesh, std::span<const TileDef> tiles);
/// Follows one tile's walls from end to end.
std::vector<Rim> trace_rims(const NavMesh& mesh, std::span<const WallEdge> walls, const Grid& grid);

} // namespace troupe::bake
