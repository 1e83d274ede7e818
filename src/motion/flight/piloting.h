// How a flyer that is alone follows its path, and what its thrust can do.
#pragma once

#include "flyer.h"

#include <troupe/nav/flight.h>

namespace troupe::motion::flight {

/// The speed from which it can stop within so many metres, with thrust to spare.
float braking_speed(const Flyer& flyer, float metres, float step);
/// Metres along the path to its last waypoint; infinity if that is more than `limit`, or there is no path.
float distance_left(const Course& course, Vec3 position, float limit);
/// The place that lies so many metres along the path, or its end.
Vec3 point_ahead(const Course& course, Vec3 from, float metres);

/// Passes the waypoints that are done with, asks for a search if the way is lost, and gives the velocity that it wants.
Vec3 follow_path(Course& course, const Flyer& flyer, const FlightVolume& volume, float step);

/// The velocity after a step of thrust towards `target`, and of damping.
Vec3 apply_thrust(const Flyer& flyer, Vec3 target, float step);

/// Turns the facing towards a unit vector. Zero leaves it as it is.
void turn_towards(Flyer& flyer, Vec2 target, float step);

} // namespace troupe::motion::flight
