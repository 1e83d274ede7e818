// Finds the places along walls where the level stops shots.
#pragma once

#include "rims.h"
#include "scenery.h"

namespace troupe::bake {

/// Metres from a station within which the level and the mesh can bear on its cover.
float cover_reach(const Grid& grid);

std::vector<CoverPoint> find_cover(const Scenery& scenery, const NavMesh& mesh, std::span<const Rim> rims,
                                   const Grid& grid);

} // namespace troupe::bake
