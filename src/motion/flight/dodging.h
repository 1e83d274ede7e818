// How a flyer keeps clear of others and of walls.
#pragma once

#include "air_grid.h"

#include <troupe/nav/flight.h>

namespace troupe::motion::flight {

/// What one flyer has around it in a step.
struct Surroundings {
    const FlightVolume& volume;
    const AirGrid& grid;
    const Blip& own;
    Neighbours others;
    float step;
    bool is_check_due; ///< For what it need only look at a few times a second.
};

/// The velocity near to `wish` at which it meets nobody soon, and need not brake hard for a wall.
Vec3 dodge(const Surroundings& around, const Flyer& flyer, Vec3 wish);

/// Moves the flyer for a step, at as much of `velocity` as keeps it in free air and out of the others.
void fly(const Surroundings& around, Flyer& flyer, Vec3 velocity);

} // namespace troupe::motion::flight
