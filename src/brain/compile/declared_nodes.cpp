#include "declared_nodes.h"

#include "cells.h"

#include <troupe/brain/reference.h>
#include <troupe/core/text.h>

namespace troupe::brain {
namespace {

using detail::Element;

/// As an asset, marks a registry that stands in.
struct Permission {};

struct Declared {
    void list_ports(detail::PortList& list) {
        for (auto& [info, binding] : ports) list.add(info, binding);
    }

    std::vector<std::pair<PortInfo, detail::Binding>> ports{};
};

struct DeclaredAction : Declared {
    static Status tick(Context& /*context*/) { return Status::success; }
};

struct DeclaredCondition : Declared {
    static bool check(Context& /*context*/) { return true; }
};

struct DeclaredDecorator : Declared {
    static Status decorate(Context& /*context*/, Child child) { return child.tick(); }
};

/// By Troupe's names or by those of C++. Any other is a type that only the game knows.
TypeSet types_named(const std::string& name, bool is_output) {
    const bool is_whole = name == "integer" || name == "int" || name == "long" || name.starts_with("unsigned");
    const bool is_real = name == "number" || name == "float" || name == "double";
    if (is_output ? is_whole : is_real) return {Type::integer, Type::number};
    if (is_whole || is_real) return {is_whole ? Type::integer : Type::number};
    if (name == "name" || name == "string" || name == "std::string") return {Type::name};
    if (name == "bool") return {Type::boolean};
    if (name == "vector") return {Type::vector};
    if (name == "agent") return {Type::agent};
    return name == "place" ? TypeSet{Type::vector, Type::agent} : TypeSet::any();
}

Declared ports_of(const Element& node) {
    Declared declared;
    for (const Element& port : node.children) {
        const auto is_namesake = [&](const auto& other) { return other.first.name == port.value("name"); };
        if (!port.tag.ends_with("_port") || port.value("name").empty() ||
            std::ranges::any_of(declared.ports, is_namesake))
            continue;
        const bool is_output = port.tag == "output_port";
        PortInfo info{.name = std::string{port.value("name")},
                      .help = port.texts.empty() ? "" : std::string{trim(port.texts.front().value)},
                      .direction = is_output ? Direction::out : Direction::in,
                      .types = types_named(to_lower(trim(port.value("type"))), is_output)};
        if (const std::string usual{port.value("default")}; !usual.empty() && !is_output)
            info.default_value = to_value(detail::parse_literal(usual, info.types).value_or(Cell{}));
        declared.ports.emplace_back(std::move(info), detail::Binding{});
    }
    return declared;
}

} // namespace

void detail::declare_nodes(const Element& model, Registry& registry) {
    if (registry.asset<Permission>() == nullptr) return;
    constexpr std::string_view leaf_help = "One of the game's own. Without the game, it succeeds at once";
    registry.begin_family(Registry::custom_family);
    for (const Element& node : model.children) {
        const std::string_view name = node.value("ID");
        if (name.empty() || registry.find(name) != nullptr) continue;
        if (node.tag == "Action") registry.add(name, leaf_help, DeclaredAction{ports_of(node)});
        if (node.tag == "Condition") registry.add(name, leaf_help, DeclaredCondition{ports_of(node)});
        if (node.tag == "Decorator")
            registry.add(name, "One of the game's own. Without the game, it only runs its child",
                         DeclaredDecorator{ports_of(node)});
    }
}

void stand_in_for_declared_nodes(Registry& registry) { registry.set_asset(Permission{}); }

void add_declared_nodes(Registry& registry, const std::string& path, const std::string& text, Report& report) {
    const std::optional<Element> root = detail::parse_xml(text, path, report);
    if (!root) return;
    for (const Element& part : root->children) {
        if (part.tag == "TreeNodesModel") detail::declare_nodes(part, registry);
    }
}

} // namespace troupe::brain
