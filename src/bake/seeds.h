// Keeps only the ground that can be reached from a seed point.
#pragma once

#include "wall_features.h"

namespace troupe::bake {

/// Takes out of the tiles all ground that cannot be reached from `seeds`, and out of the features all that start on
/// it. Every link counts as open. The seeds are polygons of `ground`, which is open_ground() of these same tiles.
Result<void> keep_reachable(const NavMesh& ground, std::span<const PolygonId> seeds, std::vector<TileDef>& tiles,
                            Features& features, Scheduler* scheduler);

} // namespace troupe::bake
