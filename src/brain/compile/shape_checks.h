// The rules on which nodes may stand where, each with its message.
#pragma once

#include "key_table.h"
#include "nodes/observers.h"

namespace troupe::brain::detail {

/// Null after an error.
std::shared_ptr<const NodeType> find_node_type(const Element& element, const Registry& registry, Where where,
                                               Problems& problems);
void check_children(const Element& element, const NodeType& type, const Registry& registry, Where where,
                    Problems& problems);
/// Whether the node may stand in its parent.
void check_place(const Program& program, const Node& node, const Registry& registry, Where where, Problems& problems);
void check_comparison(const Comparison& comparison, const Element& element, Where where, KeyTable& keys,
                      Problems& problems);
/// The Fallback in which an observer aborts lower priorities, or `no_node`.
std::uint32_t find_abort_scope(const Program& program, const Node& observer, Where where, Problems& problems);
/// The tree that a SubTree in `scope` names; null if there is none, or it would contain itself.
const TreeSource* find_subtree(const Element& element, const Library& library, const Scope& scope, Problems& problems);
/// The IDs of the trees that a RunTree chooses among.
std::vector<std::string> find_choices(const Element& element, const Library& library, const Scope& scope,
                                      Problems& problems);
/// After a subtree's expansion: reports the attributes that bound a key which it does not have.
void check_subtree_bindings(std::span<const Attribute* const> bindings, const Scope& scope, Where where,
                            Problems& problems);

} // namespace troupe::brain::detail
