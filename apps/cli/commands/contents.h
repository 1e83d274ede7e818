// What a navmesh holds beside plain ground, in words and as JSON.
#pragma once

#include "io/json.h"

#include <troupe/nav/navmesh.h>

namespace troupe::cli {

/// A line each for its areas, profiles and cover; none for what it lacks.
std::string describe_contents(const NavMesh& mesh);
void add_contents(const NavMesh& mesh, JsonObject& json);

} // namespace troupe::cli
