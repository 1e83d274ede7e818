// From a goal to waypoints.
#pragma once

#include "flyer.h"

#include <troupe/nav/flight.h>

namespace troupe::motion::flight {

/// Metres by which waypoints are set off from what the path hugs, and so by which a flyer may cut a corner.
inline float leeway(const FlightVolume& volume) { return std::max(volume.radius(), volume.cell()); }

/// `air`, the free place that stands for `point`, raised to `height` above the ground as far as there is room.
Vec3 raised(const FlightVolume& volume, Vec3 point, Vec3 air, float height);

/// Turns the course to a new goal. It asks for a search unless the goal is in sight, or the path can be bent to it.
void set_goal(Course& course, const Flyer& flyer, const FlightVolume& volume, Vec3 goal);

/// Takes the outcome of a search, which must have points.
void adopt_path(Course& course, const FlightVolume& volume, std::span<const Vec3> points);

} // namespace troupe::motion::flight
