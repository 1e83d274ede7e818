// CryEngine's dialect, the Modular Behavior Tree.
#pragma once

#include "compile/library.h"

namespace troupe::brain::detail {

/// Translates a file whose root is a <BehaviorTree> into native elements. Its ID is the file's name without the
/// extension.
TreeSource read_cry_tree(Element root, const std::string& file, const Registry& registry, Report& report);

/// The dialect's own nodes that need no world.
void add_cry_nodes(Registry& registry);

} // namespace troupe::brain::detail
