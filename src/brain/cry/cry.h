// CryEngine's dialect, the Modular Behavior Tree. It is translated into native elements; docs/cryengine.md says how.
#pragma once

#include "../compile/library.h"

#include <troupe/brain/registry.h>

namespace troupe::brain::detail {

/// For a file whose root is a <BehaviorTree>. Its ID is the file's name without the extension.
TreeSource read_cry_tree(const Element& root, const std::string& file, const Registry& registry, Report& report);

/// The dialect's own nodes that need no world.
void add_cry_nodes(Registry& registry);

} // namespace troupe::brain::detail
