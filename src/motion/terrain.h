// A mesh as one profile sees it, and what its ways cost.
#pragma once

#include "walker.h"

#include <memory_resource>
#include <vector>

namespace troupe::motion {

struct Terrain {
    explicit Terrain(NavMesh view);

    /// What a metre counts as at a place.
    float cost_at(const Location& place) const { return is_uneven ? mesh.cost(mesh.area(place)) : min_cost; }
    /// Of the straight walk, or of the link, from one place to another; infinite if there is none.
    float leg_cost(const Location& from, const Location& to, bool is_link) const;
    /// Of the leg that ends at one of a trip's waypoints, which must not be the first.
    float leg_cost(const Trip& trip, std::size_t waypoint) const {
        return leg_cost(trip.waypoints[waypoint - 1], trip.waypoints[waypoint], trip.is_link_end(waypoint));
    }
    /// The metres that a link counts as between two of its places.
    float link_length(LinkId link, const Location& from, const Location& to) const;

    NavMesh mesh;
    float unit;                ///< Metres a lattice unit.
    float min_cost = infinity; ///< Of the open areas.
    bool is_uneven = false;    ///< Some of them cost more than others.
};

/// One for each of a mesh's profiles, in their order.
std::pmr::vector<Terrain> terrains_of(const NavMesh& mesh, std::pmr::memory_resource* memory);

inline const Terrain& terrain_of(std::span<const Terrain> terrains, const Body& body) {
    return terrains[static_cast<std::size_t>(body.profile)];
}

} // namespace troupe::motion
