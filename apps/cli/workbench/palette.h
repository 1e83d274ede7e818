// What the editor builds its forms from.
#pragma once

#include "io/json.h"

#include <troupe/brain/registry.h>

namespace troupe::cli {

/// Every node with its ports, and the parts of queries.
JsonObject palette_of(const brain::Registry& registry);
/// Those of the bake's settings that are one value each.
JsonObject bake_settings();

} // namespace troupe::cli
