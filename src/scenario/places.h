// Finds the spots of one role on the navmesh, and says what is wrong with those that are not on it.
#pragma once

#include "script.h"

namespace troupe::scenario {

class Places {
public:
    /// Finds where the role starts: it is an error if that is off the mesh. What it can reach is judged on
    /// `unlocked`, since somebody may open a door. The role and the problems must outlive this object.
    Places(const NavMesh& mesh, const NavMesh& unlocked, const Role& role, Problems& problems);

    ProfileId profile() const { return mesh_.profile(); }
    const std::optional<Location>& start() const { return start_; }
    /// As stated; or else its marker's; or else the default.
    Vec3 facing() const;
    /// A place that the role walks to. One that it cannot reach draws a warning.
    Vec3 goal(const Spot& spot);

private:
    std::optional<Vec3> resolve(const Spot& spot);
    std::string_view misplacement(Vec3 point) const;
    bool can_reach(const Location& start, const Location& goal) const;

    NavMesh mesh_; // Both as the role's profile sees them.
    NavMesh unlocked_;
    const Role* role_;
    Problems* problems_;
    std::optional<Location> start_;
};

std::vector<std::string_view> marker_names(const NavMesh& mesh);
/// For a message about a point that is off the mesh.
std::string whereabouts(const NavMesh& mesh, Vec3 point);
NavMesh with_links_open(const NavMesh& mesh);

} // namespace troupe::scenario
