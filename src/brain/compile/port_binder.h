// Fills a node's ports from the attributes of its element.
#pragma once

#include "key_table.h"

namespace troupe::brain::detail {

/// Whether an attribute is for the compiler or an editor, not for a port.
bool is_reserved(const Attribute& attribute);

class PortBinder {
public:
    PortBinder(const Registry& registry, Program& program, KeyTable& keys, Problems& problems)
        : registry_(registry), program_(program), keys_(keys), problems_(problems) {}

    /// Then lets the node prepare itself. Returns what it bound as text, which is the same however the attributes were
    /// ordered and spaced.
    std::string bind(const Element& element, const Node& node, Scope& scope);
    /// Once the keys have their types and offsets.
    void finish();

private:
    class NodeSetup;

    struct Use {
        const Port& port;
        const Attribute& attribute;
        std::string title; ///< Such as "Wait's port 'seconds'".
        Where where;
    };
    /// A literal whose type is that of a key.
    struct LooseLiteral {
        Binding* binding;
        const std::string* text;
        std::uint32_t key;
    };

    /// The attributes that are no ports, which are errors unless the node takes any.
    std::vector<Attribute> find_others(const Element& element, const NodeInfo& info, Where where);
    std::string bind_code(const Use& use, const Node& node, Scope& scope);
    std::uint32_t add_topic(std::string_view name, const Node& node);
    void bind_port(const Use& use, Scope& scope, std::uint32_t& loose_key);
    void bind_key(const Use& use, std::string_view name, Scope& scope);
    void bind_literal(const Use& use);
    void bind_choice(const Use& use);

    const Registry& registry_;
    Program& program_;
    KeyTable& keys_;
    Problems& problems_;
    std::map<std::string, std::uint32_t> topics_;
    std::vector<Binding*> key_bindings_;
    std::vector<LooseLiteral> loose_literals_;
};

} // namespace troupe::brain::detail
