// Puts a cast into a world.
#pragma once

#include "casting.h"

namespace troupe::scenario {

/// Spawns the parts in their order, sends them off and fills their blackboards. The seed decides how groups stand.
void populate(World& world, std::span<const Part> parts, std::uint64_t seed, Problems& problems);

} // namespace troupe::scenario
