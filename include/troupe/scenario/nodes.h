// The nodes that scenarios and the troupe command know.
#pragma once

#include <troupe/brain/registry.h>

namespace troupe::scenario {

/// The standard nodes, those of flow graphs, and Lua.
brain::Registry all_nodes();

} // namespace troupe::scenario
