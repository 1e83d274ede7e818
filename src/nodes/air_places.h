// Where flyers go when the node, and not the designer, picks the place.
#pragma once

#include <troupe/core/random.h>
#include <troupe/motion/flyer_def.h>
#include <troupe/nav/flight.h>

namespace troupe::nodes {

/// Within `radius` of a clear point, and reachable from it.
Vec3 random_air_near(const FlightVolume& volume, const motion::Flying& flying, Vec3 centre, float radius,
                     Random& random);

/// About `reach` metres from a clear point: far from the danger, and out of its view if there is such a place.
Vec3 air_away_from(const FlightVolume& volume, const motion::Flying& flying, Vec3 start, Vec3 danger, float reach,
                   Random& random);

} // namespace troupe::nodes
