// What a registry holds, written out for people and for editors. A game's own nodes are in it too.
#pragma once

#include <troupe/core/result.h>

#include <string>

namespace troupe::brain {

class Registry;

/// Markdown: a section for each family.
std::string node_reference(const Registry& registry);

/// XML with a TreeNodesModel, for Groot. It leaves out the nodes that Groot has itself, and those of flow graphs.
std::string groot_model(const Registry& registry);

/// For a tool that lacks a game's code. From now on, an action, a condition or a decorator that a tree's TreeNodesModel
/// declares and the registry lacks gets a stand-in with the declared ports. That succeeds at once, or runs its child.
void stand_in_for_declared_nodes(Registry& registry);
/// Adds those stand-ins for the TreeNodesModels of one file.
void add_declared_nodes(Registry& registry, const std::string& path, const std::string& text, Report& report);

} // namespace troupe::brain
