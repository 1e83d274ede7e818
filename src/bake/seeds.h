// Keeps only the ground that is connected to a seed point.
#pragma once

#include <troupe/nav/navmesh.h>

#include <vector>

namespace troupe::bake {

/// Takes out of the tiles the polygons of the islands that are not kept. `whole` was built from these same tiles,
/// which are in the order of the grid.
void keep_islands(std::vector<TileDef>& tiles, const NavMesh& whole, const std::vector<bool>& kept);

} // namespace troupe::bake
