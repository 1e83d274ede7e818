// A navmesh as triangles, area by area.
#pragma once

#include <troupe/nav/navmesh.h>

namespace troupe::exchange {

/// surface_of() each of the mesh's areas.
std::vector<Geometry> surfaces_by_area(const NavMesh& mesh);

} // namespace troupe::exchange
