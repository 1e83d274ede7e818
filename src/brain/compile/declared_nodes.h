// Stand-ins for the nodes that a TreeNodesModel declares.
#pragma once

#include <troupe/brain/detail/xml.h>
#include <troupe/brain/registry.h>

namespace troupe::brain::detail {

/// Does nothing unless the registry has been told to stand in.
void declare_nodes(const Element& model, Registry& registry);

} // namespace troupe::brain::detail
