// A version of a navmesh as one profile sees it: what stands behind a NavMesh.
#pragma once

#include "hierarchy/hierarchy.h"
#include "surface.h"

#include <troupe/nav/path.h>

#include <array>
#include <utility>
#include <vector>

namespace troupe::nav {

struct Ground;

/// What a unit of length counts as.
struct Costs {
    std::array<float, max_areas> of_area{}; ///< Infinite if it is closed.
    float least = 1;                        ///< Of the ground and the links that there are.
    bool is_even = true;                    ///< All open ground costs `even`.
    float even = 1;
    /// For each tile, the least of its ground and links; empty if none is above `least`.
    std::vector<float> min_in_tile;
};

/// One end of a crossing that the profile can use.
struct LinkEnd {
    Location here;
    Location there;
    std::uint64_t key = 0; ///< Shared by the two ends alone, and the same in every version.
    float cost = 0;        ///< In lattice units.
    float rate = 1;        ///< The cost of its area.
    LinkId link = LinkId::none;
    bool leads_out = false;
    bool leads_in = false;
    bool is_shortcut = false; ///< It is much cheaper than its area's ground would be, so no estimate holds beyond it.

    bool leads(Direction direction) const { return direction == Direction::outwards ? leads_out : leads_in; }
};

struct Islands {
    using Exit = std::pair<std::uint32_t, std::uint32_t>;

    std::span<const std::uint32_t> first_part; ///< For each tile, an index in `of_part`.
    std::vector<std::uint32_t> of_part;
    std::vector<double> sizes;        ///< Square metres.
    std::vector<bool> meets_unloaded; ///< Whether it may go on where tiles are not loaded.
    /// From which island to which one-way links lead. Sorted.
    std::vector<Exit> exits;
};

struct Mesh : Surface {
    const Ground* ground = nullptr; ///< Of its profile's size.
    ProfileId profile = ProfileId::standard;
    Costs costs;

    std::vector<LinkEnd> link_ends;            ///< By polygon.
    std::vector<std::uint32_t> first_link_end; ///< For each tile, and one more; empty if there are none.
    std::vector<std::uint32_t> shortcuts;      ///< The link ends that lead out into one.

    Islands islands;
    Hierarchy hierarchy;
    NavMeshStats stats;

    float cost(AreaId area) const { return costs.of_area[static_cast<std::size_t>(area)]; }
    /// Of an open polygon.
    float cost(const Face& face) const { return costs.is_even ? costs.even : cost(face.area()); }
    /// Beyond an edge that is no wall.
    float cost_beyond(const Face& face, int edge) const {
        return costs.is_even ? costs.even : cost(face.area_beyond(edge));
    }

    std::uint32_t island(std::uint32_t tile, std::uint32_t part) const {
        return islands.of_part[islands.first_part[tile] + part];
    }
    std::uint32_t island(const Face& face) const { return island(grid.tile_of(face.id()), face.part()); }

    std::span<const LinkEnd> link_ends_in(std::uint32_t tile) const {
        if (link_ends.empty()) return {};
        return std::span{link_ends}.subspan(first_link_end[tile], first_link_end[tile + 1] - first_link_end[tile]);
    }
    std::span<const LinkEnd> link_ends_in(PolygonId polygon) const {
        const auto in_tile = link_ends_in(grid.tile_of(polygon));
        if (in_tile.empty()) return {};
        return std::ranges::equal_range(in_tile, polygon, {}, [](const LinkEnd& end) { return end.here.polygon; });
    }
    /// The cheapest, or null.
    const LinkEnd* link_between(const Location& from, const Location& to) const;
};

/// The place that is nearest to a point, in 3D, on any of some islands. They must have ground.
Location nearest_on(const Mesh& mesh, LatticePoint point, float height,
                    FunctionRef<bool(std::uint32_t island)> accepts);

/// As NavMesh::is_straight() and walk_cost(), but in lattice units.
bool is_straight(const Mesh& mesh, const Location& from, const Location& to, float max_cost = infinity);
float walk_cost(const Mesh& mesh, const Location& from, const Location& to);

} // namespace troupe::nav
