// Flow graphs. One compiles to a tree whose root holds its nodes and wires, and is saved and reloaded as any tree is.
#pragma once

#include "../compile/library.h"

#include <troupe/brain/registry.h>

namespace troupe::brain::detail {

inline constexpr std::string_view flow_prefix = "flow.";

/// Translates a file whose root is a <FlowGraph> into native elements.
TreeSource read_flow_graph(Element root, const std::string& file, const Registry& registry, Report& report);

void add_flow_wiring(Registry& registry);
void add_flow_logic(Registry& registry);

} // namespace troupe::brain::detail
