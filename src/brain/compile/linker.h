// What a built-in node can do once its whole tree is expanded: look at other nodes, and finish its own object.
#pragma once

#include "problems.h"
#include "program.h"

namespace troupe::brain::detail {

class Linker {
public:
    Linker(Program& program, Problems& problems) : program_(program), problems_(problems) {}

    const Program& program() const { return program_; }
    template <class T>
    T& object(const Node& node) const {
        return *static_cast<T*>(program_.sources[node.index].object.get());
    }
    std::string_view label(const Node& node) const { return program_.label(node); }

    void error(const Node& node, std::string cause) const { problems_.error(where(node), std::move(cause)); }
    void warning(const Node& node, std::string cause) const { problems_.warning(where(node), std::move(cause)); }

    bool failed() const { return problems_.failed(); }

    /// The children with a role, after reporting those with no name or the name of another.
    std::vector<const Node*> named_children(const Node& parent, Role role) const;
    /// Null if none of them has that name.
    const Node* find(std::span<const Node* const> nodes, std::string_view name) const;
    /// Such as "there is no State 'Chace'; did you mean 'Chase'?".
    std::string unknown(std::string_view type, std::string_view name, std::span<const Node* const> known) const;

private:
    Where where(const Node& node) const {
        return {program_.sources[node.index].file.text(), program_.sources[node.index].line};
    }

    Program& program_;
    Problems& problems_;
};

} // namespace troupe::brain::detail
