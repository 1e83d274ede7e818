// Lays the long walls of a simplified rim on the straight lines that they stand for, and joins them in clean corners.
#pragma once

#include "floors.h"

#include <span>

namespace troupe::bake {

/// The edge of the rim that starts at a vertex.
struct RimEdge {
    std::span<const Vec2> guides{}; ///< The true rim beside it, in cells. None for a portal.
    bool is_pinned = true;          ///< The vertex belongs to a portal, so it must not move.
};

/// `rim` has an entry for each vertex. No vertex is added, and what was connected stays connected.
void square_corners(TriangleMesh& mesh, std::span<const RimEdge> rim, const Floors& floors, const Grid& grid);

} // namespace troupe::bake
