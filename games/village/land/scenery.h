// The land's triangles.
#pragma once

#include "plan.h"

#include <troupe/scenario/scenario.h>

namespace troupe::games::village {

/// With a link in each doorway, and the marker "start" in the first village's street.
scenario::MadeLevel make_scenery(const Plan& plan);

} // namespace troupe::games::village
