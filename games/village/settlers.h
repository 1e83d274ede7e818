// Fills the land with smart objects, people and animals, and ties them together.
#pragma once

#include "land/plan.h"

#include <troupe/world/world.h>

namespace troupe::games::village {

/// The world needs the scenario's kinds, and a template for each trade. Everybody begins where their routine has them.
Result<void> settle(World& world, const Plan& plan);

} // namespace troupe::games::village
