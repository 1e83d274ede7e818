// Finds the spots of one role on the navmesh or in the air, and says what is wrong with those that are not there.
#pragma once

#include "script.h"

namespace troupe::scenario {

class Places {
public:
    /// Finds where the role starts: it is an error if that is off the mesh. What it can reach is judged on
    /// `unlocked`, since somebody may open a door. The role and the problems must outlive this object.
    Places(const NavMesh& mesh, const NavMesh& unlocked, FlightVolume air, const Role& role, Problems& problems);

    ProfileId profile() const { return mesh_.profile(); }
    const std::optional<Location>& start() const { return start_; }
    /// Of a flyer, as it was written.
    Vec3 start_in_air() const { return start_in_air_.value_or(Vec3{}); }
    /// As stated; or else its marker's; or else the default.
    Vec3 facing() const;
    /// A place that the role goes to. One that it cannot reach draws a warning.
    Vec3 goal(const Spot& spot);

private:
    std::optional<Vec3> resolve(const Spot& spot);
    std::string_view misplacement(Vec3 point) const;
    /// Empty if there is none.
    std::string hindrance_on_ground(Vec3 goal) const;
    std::string hindrance_in_air(Vec3 goal) const;
    bool can_reach(const Location& start, const Location& goal) const;

    NavMesh mesh_; // Both as the role's profile sees them.
    NavMesh unlocked_;
    FlightVolume air_;
    const Role* role_;
    Problems* problems_;
    std::optional<Location> start_;
    std::optional<Vec3> start_in_air_;
};

std::vector<std::string_view> marker_names(const NavMesh& mesh);
/// For a message about a point that is off the mesh.
std::string whereabouts(const NavMesh& mesh, Vec3 point);
NavMesh with_links_open(const NavMesh& mesh);

} // namespace troupe::scenario
