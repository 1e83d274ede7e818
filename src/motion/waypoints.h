// From a search's result to the waypoints that a walker keeps.
#pragma once

#include "terrain.h"

#include <troupe/nav/path.h>

namespace troupe::motion {

/// Gives the trip the outcome of a search for `goal`. One with no path leaves it no waypoints, so that it falls short
/// at once. If the walker has moved since the search began, it joins the path where that is cheapest; if it cannot, it
/// stands and asks again.
void take_path(Trip& trip, const Body& body, const Terrain& terrain, const Path& path, Vec3 goal);

} // namespace troupe::motion
