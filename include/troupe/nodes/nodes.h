// The standard actions, conditions and services. docs/reference.md lists them.
#pragma once

#include <troupe/brain/registry.h>

namespace troupe::nodes {

/// The brain's own nodes, and those that move and sense in a world. With no world, the latter fail or do nothing.
brain::Registry standard_nodes();

} // namespace troupe::nodes
