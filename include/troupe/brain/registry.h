// The node types that trees can use. node.h says how to write one.
#pragma once

#include <troupe/brain/detail/node_type.h>
#include <troupe/brain/node.h>

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::brain {

/// Can be copied. Any number of threads may compile with one while none adds to it.
class Registry {
public:
    /// Starts with the nodes that need no world.
    Registry();

    /// Adds a node type, or replaces the one of that name. Each use in a tree is a copy of `prototype` with its ports
    /// filled in, so a member outside the field list can carry a pointer to the game.
    template <class T>
        requires Action<T> || Condition<T> || Service<T>
    void add(std::string_view name, std::string_view help = {}, T prototype = {}) {
        add_type(name, help, detail::node_type(std::move(prototype)));
    }

    /// Every type, in the order of adding, for references and editors. Valid until the next add().
    std::vector<const NodeInfo*> nodes() const;
    /// Null if there is none. Valid until the next add().
    const NodeInfo* find(std::string_view name) const;

    /// The erased forms of add() and find(), for the compiler and the built-in nodes.
    void add_type(std::string_view name, std::string_view help, detail::NodeType type);
    std::shared_ptr<const detail::NodeType> find_type(std::string_view name) const;

private:
    std::vector<std::shared_ptr<const detail::NodeType>> types_;
};

} // namespace troupe::brain
