// Cutting obstacles and areas into tiles. Shared with the baker; not for games to use.
#pragma once

#include <troupe/nav/navmesh_def.h>

#include <optional>
#include <span>
#include <vector>

namespace troupe::nav {

/// An obstacle on the lattice.
struct Footprint {
    /// Convex, with the inside to the right of each edge. Empty if it covers nothing.
    std::vector<LatticePoint> outline;
    /// The ground that it affects, in metres above the lattice's origin.
    float lowest = 0;
    float highest = 0;
    std::optional<AreaId> area; ///< None: the ground is taken away.
};

/// A Volume's convex outline seen from above, with the inside to the right of each edge. It may be a line or a point.
std::vector<Vec2> outline_of(std::span<const Vec3> corners);

/// One that takes the ground away is grown by the agent's radius, and downwards by its height. The corners are those of
/// a Volume: finite, and at least two.
Footprint footprint_of(std::span<const Vec3> corners, std::optional<AreaId> area, const Lattice& lattice,
                       const AgentSize& agent);

/// A valid tile with the footprints cut in. Taking ground away wins over an area, and a later area over an earlier.
TileDef carve(const TileDef& tile, std::span<const Footprint* const> footprints, const Lattice& lattice);

} // namespace troupe::nav
