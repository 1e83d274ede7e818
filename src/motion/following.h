// Following a path, as if nobody else were there.
#pragma once

#include "terrain.h"

namespace troupe::motion {

/// Moves on to later waypoints that have come into view, and asks for a new path if the walker has lost its own.
/// Away from the waypoints it looks only when `is_check_due`.
void track_waypoints(Trip& trip, const Body& body, const Terrain& terrain, float step, bool is_check_due);

/// Asks for a new path if the walk to the next waypoint has grown dearer, as it does for one that has dodged off a
/// road. That waits until the walker `is_free` of others, or the new path would lead straight back into them.
void watch_cost(Trip& trip, const Body& body, const Terrain& terrain, bool is_free);

/// Metres of path left, counted no further than `enough`. A link within that makes it infinite.
float distance_left(const Trip& trip, const Body& body, float unit, float enough);

inline float cruising_speed(const Trip& trip, const Body& body) {
    return std::min(trip.order.speed, body.def.max_speed);
}

/// Towards the next waypoint, slow enough to stop at the last.
Vec2 preferred_velocity(const Trip& trip, const Body& body, float unit, float step);

} // namespace troupe::motion
