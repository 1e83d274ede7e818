// What a scenario needs for its flyers: the volume, and places in it.
#pragma once

#include "script.h"
#include "spread.h"

#include <troupe/motion/flock.h>

namespace troupe::scenario {

/// Reports the keys that flyers cannot have, and a `[flight]` table that does not suit them.
void check_flyers(const Script& script, Problems& problems);

/// As stated; or else that of `[flight]`; or else the default.
float flyer_radius(const Script& script, const Role& role);

/// Bakes the geometry that the navmesh carries. Empty if nobody flies; none if there was an error.
std::optional<FlightVolume> bake_air(const Script& script, const NavMesh& mesh, const JobHooks& hooks,
                                     Problems& problems);

/// Free places around a clear point, the nearest first, which are added to `taken`. Too few if there is no room.
std::vector<Vec3> spread_in_air(const FlightVolume& volume, Vec3 centre, const motion::FlyerDef& def, std::size_t count,
                                Occupancy& taken);

} // namespace troupe::scenario
