// The usual way to a path: straight on the ground if the ends are near, and along a route from the hierarchy if not.
#pragma once

#include "hierarchy/route_planner.h"

namespace troupe::nav {

/// Appends to a path that holds its start.
class ShortSearch {
public:
    using Places = std::pmr::vector<Location>;

    ShortSearch(const Mesh& mesh, std::pmr::memory_resource* memory) : ground_(mesh, memory), planner_(mesh, memory) {}

    /// The goal must be on the start's island. Returns the polygons and cells that were visited.
    std::uint32_t find(Places& path, const Location& goal);

private:
    bool search_directly(Places& path, const Location& goal, std::uint32_t most_work);
    bool search_along_route(Places& path, const Location& goal);
    bool follow_route(const Location& start, const Location& goal);
    bool run(std::uint32_t most_work);

    FunnelSearch ground_;
    RoutePlanner planner_;
    std::uint32_t work_ = 0;
};

/// Drops the turns of a path that bend round no wall, where the way past them is clear.
void cut_loose_turns(const NavMesh& navmesh, const Mesh& mesh, ShortSearch::Places& path);

} // namespace troupe::nav
