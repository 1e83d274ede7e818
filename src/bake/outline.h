// Straightens the staircase rim that cells leave into a few walls at the agent's radius from the real ones.
#pragma once

#include "floors.h"

namespace troupe::bake {

inline constexpr int min_island_cells = 16;

/// What was connected stays connected, and both tiles at a border end up with the same edges on it. Islands too small
/// to be of use are removed.
void simplify_outline(TriangleMesh& mesh, const Floors& floors, const Grid& grid);

} // namespace troupe::bake
