// The standard actions, conditions and services. docs/reference.md lists them.
#pragma once

#include <troupe/brain/registry.h>
#include <troupe/query/defs.h>

namespace troupe::nodes {

/// The brain's own nodes, and those that move and sense in a world. With no world, the latter fail or do nothing.
brain::Registry standard_nodes();

/// Compiles queries for RunQuery to name. For generators and tests of your own, first give the registry a
/// query::Library with them as an asset.
void add_queries(brain::Registry& registry, std::span<const query::QueryDef> defs, Report& report);

} // namespace troupe::nodes
