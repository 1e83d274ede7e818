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

/// Metres of path left, or infinity if that is more than `enough` or a link comes first.
inline float distance_left(const Trip& trip, const Body& body, float unit, float enough) {
    float metres = 0;
    LatticePoint from = body.location.point;
    for (std::size_t i = trip.next; i < trip.waypoints.size(); ++i) {
        const float squared = length_squared(trip.waypoints[i].point - from);
        if (squared * square(unit) > square(enough - metres) || trip.is_link_end(i)) return infinity;
        metres += std::sqrt(squared) * unit;
        from = trip.waypoints[i].point;
    }
    return metres;
}

inline float cruising_speed(const Trip& trip, const Body& body) {
    const float share = trip.pace * (body.stance == Stance::crouch ? body.def.crouch.speed : 1);
    return std::min(trip.order.speed, body.def.max_speed) * share;
}

/// Moves the end of a sound path to a goal near it, and says whether that spares a search.
bool stretch_path(Trip& trip, const Body& body, const Terrain& terrain, Vec3 goal);

/// Towards the next waypoint, slow enough to stop at the last.
Vec2 preferred_velocity(const Trip& trip, const Body& body, float unit, float step);

} // namespace troupe::motion
