// What a node can ask of the compiler, from its `void prepare(Setup&)`. That is called once for each use of the node
// in a tree, after its ports are filled. Ports that are bound here must stay at their addresses.
#pragma once

#include <troupe/brain/ports.h>

#include <span>
#include <string>
#include <string_view>

namespace troupe::brain {

class Registry;

struct Attribute {
    std::string name{};
    std::string value{}; ///< Trimmed, with its line breaks.
    int line = 0;        ///< Where the value begins.
};

class Setup {
public:
    /// With what the tree has included.
    virtual const Registry& registry() const = 0;
    virtual std::string_view type_name() const = 0;
    virtual std::string_view file() const = 0;
    virtual int line() const = 0;
    /// Null if the element has none of that name.
    virtual const Attribute* attribute(std::string_view name) const = 0;
    /// Those that are no port, for a node with `static constexpr bool takes_any_attribute = true`.
    virtual std::span<const Attribute> other_attributes() const = 0;

    virtual void error(int line, std::string cause) = 0;
    virtual void warning(int line, std::string cause) = 0;

    /// Binds a port to an attribute's `{key}`, or to its literal as the most specific type that it spells.
    virtual void bind(AnyIn& port, const Attribute& attribute) = 0;
    /// Binds a port to a key of the node's tree, as a `{name}` would. It must be able to hold one of `types`.
    virtual void bind_key(AnyOut& port, std::string_view name, TypeSet types, int line) = 0;
    /// Binds a port to a key of the main tree that needs no declaration, and that every use of the name shares.
    virtual void bind_shared_key(AnyOut& port, std::string_view name, TypeSet types) = 0;
    /// Makes a key for this use of the node alone, such as `Linger/until`.
    virtual void bind_own_key(AnyOut& port, std::string_view name, TypeSet types) = 0;
    virtual void listen(Topic& port, std::string_view topic) = 0;
    /// Adds to Tree::references().
    virtual void refer(std::string_view kind, std::string_view name) = 0;
    /// A copy of a text that lasts as long as the tree.
    virtual Name keep(std::string_view text) = 0;
    /// Counts a text, such as a script, as part of the node: a change to it restarts the node at a reload.
    virtual void depends_on(std::string_view text) = 0;

protected:
    ~Setup() = default;
};

} // namespace troupe::brain
