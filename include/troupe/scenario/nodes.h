// The nodes that scenarios and the troupe command know.
#pragma once

#include <troupe/brain/registry.h>

namespace troupe::scenario {

/// The standard nodes, those of flow graphs, Lua, and files of queries.
brain::Registry all_nodes();

} // namespace troupe::scenario
