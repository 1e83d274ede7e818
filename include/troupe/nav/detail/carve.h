// Cutting obstacles and areas into tiles. Shared with the baker; not for games to use.
#pragma once

#include <troupe/core/function_ref.h>
#include <troupe/nav/navmesh_def.h>

#include <array>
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

/// A line at which the area may change, on any storey.
using Divider = std::array<LatticePoint, 2>;
/// The area of the ground at a point and a height; none leaves it as it is.
using AreaAt = FunctionRef<std::optional<AreaId>(LatticePoint, float)>;

/// A valid tile whose ground has the areas that `area_at` tells. They must change only at the dividers.
TileDef divide(TileDef tile, std::span<const Divider> dividers, AreaAt area_at, const Lattice& lattice);

/// Whether a tile has ground at a point, within `reach` metres of a height. It looks at every polygon.
bool has_ground(const TileDef& tile, LatticePoint point, float height, float reach);

} // namespace troupe::nav
