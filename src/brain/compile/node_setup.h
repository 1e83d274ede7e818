// The compiler's side of Setup.
#pragma once

#include "cells.h"
#include "port_binder.h"

#include <troupe/brain/setup.h>

namespace troupe::brain::detail {

class PortBinder::NodeSetup final : public Setup {
public:
    /// `bound` is the text that tells one version of the node from another.
    NodeSetup(PortBinder& binder, const Element& element, const Node& node, Scope& scope,
              std::span<const Attribute> others, std::string& bound)
        : binder_(binder), element_(element), node_(node), scope_(scope), others_(others), bound_(bound) {}

    const Registry& registry() const override { return binder_.registry_; }
    std::string_view type_name() const override { return node_.type->info.name; }
    std::string_view file() const override { return scope_.tree->file; }
    int line() const override { return element_.line; }
    const Attribute* attribute(std::string_view name) const override { return element_.find(name); }
    std::span<const Attribute> other_attributes() const override { return others_; }

    void error(int line, std::string cause) override { binder_.problems_.error({file(), line}, std::move(cause)); }
    void warning(int line, std::string cause) override { binder_.problems_.warning({file(), line}, std::move(cause)); }

    void bind(AnyIn& port, const Attribute& attribute) override {
        const std::optional<std::string_view> key = key_reference(attribute.value);
        if (!key) {
            const std::string& text = *binder_.program_.texts.insert(attribute.value).first;
            port.binding.literal = parse_literal(text, TypeSet::any()).value_or(Cell{});
            return;
        }
        const Where where{file(), attribute.line};
        attach(port.binding, binder_.keys_.resolve(scope_, *key == "=" ? attribute.name : *key, where), TypeSet::any(),
               where);
    }
    void bind_key(AnyOut& port, std::string_view name, TypeSet types, int line) override {
        attach(port.binding, binder_.keys_.resolve(scope_, name, {file(), line}), types, {file(), line});
    }
    void bind_shared_key(AnyOut& port, std::string_view name, TypeSet types) override {
        attach(port.binding, binder_.keys_.resolve_shared(scope_, name, here()), types, here());
    }
    void bind_own_key(AnyOut& port, std::string_view name, TypeSet types) override {
        const std::string_view label = element_.value("name");
        attach(port.binding, binder_.keys_.add_private(scope_, label.empty() ? type_name() : label, name, here()),
               types, here());
    }
    void listen(Topic& port, std::string_view topic) override { port.index = binder_.add_topic(topic, node_); }
    void refer(std::string_view kind, std::string_view name) override {
        binder_.program_.references.push_back({std::string{kind}, std::string{name}, std::string{file()}, line()});
    }
    Name keep(std::string_view text) override { return binder_.program_.keep(text); }
    void depends_on(std::string_view text) override { bound_ += std::to_string(hash_bytes(as_bytes(text))); }

private:
    Where here() const { return {file(), line()}; }

    /// Nothing tells whether the node writes the key, so it may.
    void attach(Binding& binding, std::uint32_t key, TypeSet types, Where where) {
        binding.key = key;
        if (key == Binding::no_key) return;
        binder_.keys_.require(key, types, where, type_name());
        binder_.keys_.note_write(key);
        binder_.key_bindings_.push_back(&binding);
        depends_on(binder_.keys_.name(key));
    }

    PortBinder& binder_;
    const Element& element_;
    const Node& node_;
    Scope& scope_;
    std::span<const Attribute> others_;
    std::string& bound_;
};

} // namespace troupe::brain::detail
