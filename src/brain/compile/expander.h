// Expands a tree and its subtrees into one flat program, and checks its shape on the way.
#pragma once

#include "port_binder.h"

#include <deque>

namespace troupe::brain::detail {

/// What the trees of one library share while they are expanded.
struct Job {
    const Library& library;
    Problems problems;
    std::set<const TreeSource*> reached{};
    std::size_t nodes = 0;
    std::size_t text = 0;
};

class Expander {
public:
    explicit Expander(Job& job)
        : job_(job),
          problems_(job.problems),
          keys_(problems_),
          ports_(job.library.registry, *program_, keys_, problems_) {}

    void expand_root(const TreeSource& tree);
    /// Only after an expansion without errors.
    Tree finish();

private:
    struct Place {
        Scope& scope;
        std::uint32_t parent = no_node;
        std::size_t depth = 1;
    };

    void expand_tree(Place place, Where where);
    void expand(const Element& element, Place place);
    /// Counts an element against the limits.
    bool admit(const Element& element, Place place);
    void spend_text(std::string_view name, std::string_view value, Where where);
    std::shared_ptr<const NodeType> find_type(const Element& element, Where where);
    std::uint32_t add_node(const Element& element, const NodeType& type, Place place);
    bool is_under_reactive(std::uint32_t ancestor) const;
    void bind_ports(const Element& element, Scope& scope, std::uint32_t index);
    void close_node(std::uint32_t index);

    void expand_subtree(const Element& element, Place inside);
    void expand_choices(const Element& element, Place inside);
    /// Returns the attributes that bound a key.
    std::vector<const Attribute*> bind_subtree_keys(const Element& element, Scope& scope);
    void bind_subtree_key(const Attribute& attribute, Scope& scope, Where where);

    Job& job_;
    Problems& problems_;
    std::shared_ptr<Program> program_ = std::make_shared<Program>();
    KeyTable keys_;
    PortBinder ports_;
    std::deque<Scope> scopes_;
    std::map<const TreeSource*, int> subtree_uses_;
    std::map<std::pair<std::string, std::size_t>, std::shared_ptr<const NodeType>> types_; // By tag and children.
    std::size_t inbox_ = 0;
    bool is_whole_ = true; // No node has been left out for an error.
};

} // namespace troupe::brain::detail
