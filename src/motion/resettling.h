// Takes a walker from one view of the mesh to another: a new version, or a new profile.
#pragma once

#include "terrain.h"

namespace troupe::motion {

/// Keeps the body on its spot if there still is open ground, and else moves it to the nearest. On a tile that is not
/// loaded it has no ground. Returns whether it stands where it stood.
bool resettle(Body& body, const NavMesh& before, const NavMesh& now);

/// Carries the waypoints ahead over, up to the first leg that is broken, and asks for a new path if one is broken or
/// dearer. `origin` is where the body was before. Returns what the rest of the trip now costs, unless it asks.
float carry_trip_over(Trip& trip, const Location& origin, const Body& body, const Terrain& before, const Terrain& now);

} // namespace troupe::motion
