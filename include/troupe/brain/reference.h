// What a registry holds, written out for people and for editors. A game's own nodes are in it too.
#pragma once

#include <string>

namespace troupe::brain {

class Registry;

/// Markdown: a section for each family.
std::string node_reference(const Registry& registry);

/// XML with a TreeNodesModel, for Groot. It leaves out the nodes that Groot has itself, and those of flow graphs.
std::string groot_model(const Registry& registry);

} // namespace troupe::brain
