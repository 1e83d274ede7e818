// Following a path, as if nobody else were there.
#pragma once

#include "walker.h"

#include <troupe/nav/path.h>

namespace troupe::motion {

/// Finds the trip's path from where the walker stands. A goal off the mesh leaves it with no waypoints.
void plan_trip(Trip& trip, const Body& body, const NavMesh& mesh, PathFinder& finder);

/// Moves on to later waypoints that have come into view, and asks for a new path if the walker has lost its own.
/// Away from the waypoints it looks only when `is_check_due`.
void track_waypoints(Trip& trip, const Body& body, const NavMesh& mesh, bool is_check_due);

/// Metres of path left, counted no further than `enough`.
float distance_left(const Trip& trip, const Body& body, float unit, float enough);

/// Towards the next waypoint, slow enough to stop at the last.
Vec2 preferred_velocity(const Trip& trip, const Body& body, float unit, float step);

} // namespace troupe::motion
