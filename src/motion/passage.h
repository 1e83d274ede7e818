// Crossing links. A walker's body takes its place at the far end as it enters, so orders, searches and edits need not
// know of links; only what is seen of it travels.
#pragma once

#include "hindrance.h"
#include "terrain.h"

#include <string>

namespace troupe::motion {

/// Whether a walker that is bound for a link is near enough to its start, or as near as others let it come.
bool has_reached_link(const Trip& trip, const Body& body, const Company& company, float unit, float step);

/// The same from either end.
inline LatticePoint middle_of(const Location& a, const Location& b) {
    return {(a.point.x + b.point.x) / 2, (a.point.z + b.point.z) / 2};
}

/// Puts it on that link, and says whether it could. One with a capacity takes only those that it has called.
bool enter_link(Passage& passage, Trip& trip, Body& body, const Terrain& terrain);

/// Carries it on by one tick unless the host does, and says whether it is at the end.
bool cross_link(Passage& passage, Body& body, float unit, float step);

/// The spot nearest to the end of a body's link at which it touches none of `others`, if there is one nearby.
/// Of spots as near, it takes the one that lies most on its way.
std::optional<Location> find_landing(const Trip& trip, const Body& body, const Terrain& terrain,
                                     std::span<const Body* const> others);

/// Metres from the end of its link within which others bear on where a body can land.
float landing_range(const Body& body, float largest_radius);

void leave_link(const Passage& passage, const Trip& trip, Body& body, float unit, float step);

/// Names the links that walkers are on. One that an edit has removed gets an id beyond those of the mesh.
class LinkNames {
public:
    explicit LinkNames(std::pmr::memory_resource* memory) : removed_(memory) {}

    bool knows(const NavMesh& mesh, LinkId link) const {
        return static_cast<std::size_t>(link) < mesh.link_count() + removed_.size();
    }
    std::string_view name(const NavMesh& mesh, LinkId link) const;
    /// The id that a name has from now on.
    LinkId enrol(const NavMesh& mesh, std::string_view name);

    void fields(auto& f) { f("removed", removed_); }

private:
    std::pmr::vector<std::pmr::string> removed_;
};

} // namespace troupe::motion
