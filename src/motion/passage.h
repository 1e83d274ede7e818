// Crossing links. A walker's body takes its place at the far end as it enters, so orders, searches and edits need not
// know of links; only what is seen of it travels.
#pragma once

#include "avoidance.h"

#include <string>

namespace troupe::motion {

/// Whether a walker that is bound for a link is near enough to its start, or as near as others let it come.
bool has_reached_link(const Trip& trip, const Body& body, const Avoidance& avoidance, float unit, float step);

/// Puts it on that link, and says whether it could.
bool enter_link(Passage& passage, Trip& trip, Body& body, const Terrain& terrain);

/// Carries it on by one tick, and says whether that took it to the end.
bool cross_link(Passage& passage, const Trip& trip, Body& body, float unit, float step);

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
