// Finds the spots of one role on the navmesh, and says what is wrong with those that are not on it.
#pragma once

#include "script.h"

namespace troupe::scenario {

class Places {
public:
    /// Finds where the role starts: it is an error if that is off the mesh. All three must outlive this object.
    Places(const NavMesh& mesh, const Role& role, Problems& problems);

    const std::optional<Location>& start() const { return start_; }
    /// As stated; or else its marker's; or else the default.
    Vec3 facing() const;
    /// A place that the role walks to. One that it cannot reach draws a warning.
    Vec3 goal(const Spot& spot);

private:
    std::optional<Vec3> resolve(const Spot& spot);

    const NavMesh* mesh_;
    const Role* role_;
    Problems* problems_;
    std::optional<Location> start_;
};

std::vector<std::string_view> marker_names(const NavMesh& mesh);

} // namespace troupe::scenario
