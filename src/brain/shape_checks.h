// The rules on which nodes may stand where, each with its message.
#pragma once

#include "key_table.h"
#include "observers.h"

namespace troupe::brain::detail {

/// The type that an element names by its tag, or by its ID as in `<Action ID="..."/>`; null after an error.
std::shared_ptr<const NodeType> find_node_type(const Element& element, const Registry& registry, Where where,
                                               Problems& problems);
void check_children(const Element& element, const NodeType& type, Where where, Problems& problems);
void check_comparison(const Comparison& comparison, const Element& element, Where where, KeyTable& keys,
                      Problems& problems);
/// The Fallback in which an observer aborts lower priorities, or `no_node`.
std::uint32_t find_abort_scope(const Program& program, const Node& observer, Where where, Problems& problems);
/// The tree that a SubTree in `scope` names; null if there is none, or it would contain itself.
const TreeSource* find_subtree(const Element& element, const Library& library, const Scope& scope, Problems& problems);
/// After a subtree's expansion: reports the attributes that bound a key which it does not have.
void check_subtree_bindings(std::span<const Attribute* const> bindings, const Scope& scope, Where where,
                            Problems& problems);

} // namespace troupe::brain::detail
