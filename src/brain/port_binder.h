// Fills a node's ports from the attributes of its element.
#pragma once

#include "key_table.h"

namespace troupe::brain::detail {

/// Whether an attribute is for the compiler or an editor, not for a port. One that cannot be honoured is an error.
bool is_reserved(const Attribute& attribute, Where where, Problems& problems);

class PortBinder {
public:
    PortBinder(Program& program, KeyTable& keys, Problems& problems)
        : program_(program), keys_(keys), problems_(problems) {}

    /// Returns what it bound as text, which is the same however the attributes were ordered and spaced.
    std::string bind(const Element& element, const NodeType& type, void* object, Scope& scope);
    /// Once the keys have their types and offsets.
    void finish();

private:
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

    void refuse_unknown(const Element& element, const NodeInfo& info, Where where);
    void bind_port(const Use& use, Scope& scope, std::uint32_t& loose_key);
    void bind_key(const Use& use, std::string_view name, Scope& scope);
    void bind_literal(const Use& use);
    void bind_choice(const Use& use);

    Program& program_;
    KeyTable& keys_;
    Problems& problems_;
    std::vector<Binding*> key_bindings_;
    std::vector<LooseLiteral> loose_literals_;
};

} // namespace troupe::brain::detail
