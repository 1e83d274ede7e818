// Attributes to ports: keys, literals, choices and their checks.
#include "port_binder.h"

#include "cells.h"
#include "expression/parser.h"
#include "node_setup.h"
#include "rewrite.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

constexpr std::array<std::string_view, 7> reserved_attributes{
    "name", "ID", "_description", "_uid", "_fullpath", "_exit_timeout", "_is_borrowed"};

template <class Texts>
std::string join(const Texts& texts) {
    std::string all;
    for (const auto& text : texts) all.append(all.empty() ? "" : ", ").append(text);
    return all;
}

bool is_within(const Cell& cell, Range<double> range) {
    if (!numeric.has(cell.type)) return true;
    // A number has been rounded to a float, so its limits must be too.
    const auto rounded = [](double limit) { return static_cast<float>(std::clamp(limit, -0x1p127, 0x1p127)); };
    if (cell.type == Type::number)
        return cell.as<float>() >= rounded(range.min) && cell.as<float>() <= rounded(range.max);
    const auto value = static_cast<double>(cell.as<std::int64_t>());
    return value >= range.min && value <= range.max;
}

std::string example(TypeSet types) {
    if (types.has(Type::vector)) return types.has(Type::agent) ? "; write \"1;0;2\" or a {key}" : ", such as \"1;0;2\"";
    if (types.has(Type::agent)) return "; write its key in braces";
    return types.has(Type::boolean) ? "; write true or false" : "";
}

} // namespace

bool is_reserved(const Attribute& attribute) { return std::ranges::count(reserved_attributes, attribute.name) > 0; }

std::string PortBinder::bind(const Element& element, const Node& node, Scope& scope) {
    const NodeType& type = *node.type;
    const Where where{scope.tree->file, element.line};
    void* const object = program_.sources[node.index].object.get();
    const std::vector<Attribute> others = find_others(element, type.info, where);
    PortList list;
    if (type.list_ports != nullptr) type.list_ports(object, list);

    std::string bound;
    std::uint32_t loose_key = Binding::no_key;
    for (const Port& port : list.ports) {
        const Attribute* attribute = element.find(port.info.name);
        // Groot writes the ports that were left blank as empty attributes.
        const bool takes_text = port.info.types == TypeSet{Type::name} && port.info.choices.empty() &&
                                port.info.direction != Direction::out;
        if (attribute == nullptr || (attribute->value.empty() && !takes_text)) {
            if (port.info.required)
                problems_.error(where, fmt::format("{} needs the port '{}'", type.info.name, port.info.name));
            continue;
        }
        const Use use{port, *attribute, fmt::format("{}'s port '{}'", type.info.name, port.info.name),
                      where.at(attribute->line)};
        if (port.index == nullptr) bind_port(use, scope, loose_key);
        const bool is_key = port.binding != nullptr && port.binding->key != Binding::no_key;
        if (!is_key && !port.info.refers_to.empty() && !attribute->value.empty() && !parse_point(attribute->value))
            program_.references.push_back({port.info.refers_to, attribute->value, scope.tree->file, attribute->line});
        bound += fmt::format("{}<{}>", port.info.name,
                             port.index != nullptr ? bind_code(use, node, scope)
                             : is_key              ? fmt::format("{{{}}}", keys_.name(port.binding->key))
                                                   : attribute->value);
    }
    for (const Attribute& other : others) bound += fmt::format("{}<{}>", other.name, other.value);
    if (type.prepare != nullptr) {
        NodeSetup setup{*this, element, node, scope, others, bound};
        type.prepare(object, setup);
    }
    return bound;
}

std::vector<Attribute> PortBinder::find_others(const Element& element, const NodeInfo& info, Where where) {
    std::vector<std::string_view> names;
    names.reserve(info.ports.size());
    for (const PortInfo& port : info.ports) names.emplace_back(port.name);
    std::vector<Attribute> others;
    for (const Attribute& attribute : element.attributes) {
        if (problems_.stopped() || std::ranges::count(names, attribute.name) > 0 || is_reserved(attribute)) continue;
        if (info.takes_any_attribute) {
            others.push_back(attribute);
            continue;
        }
        std::string hint = did_you_mean(attribute.name, names);
        if (hint.empty()) hint = did_you_mean(attribute.name, node_attributes);
        if (hint.empty()) hint = names.empty() ? "; it has none" : "; it has " + join(names);
        problems_.error(where.at(attribute.line),
                        fmt::format("{} has no port '{}'{}", info.name, attribute.name, hint));
    }
    return others;
}

std::string PortBinder::bind_code(const Use& use, const Node& node, Scope& scope) {
    if (use.port.info.direction == Direction::expression) {
        Parsed parsed = parse_expression(use.attribute, program_, keys_, scope, problems_);
        *use.port.index = parsed.expression.index;
        return std::move(parsed.spelling);
    }
    if (key_reference(use.attribute.value))
        problems_.error(use.where, fmt::format("{} takes a constant, not a key", use.title));
    *use.port.index = add_topic(use.attribute.value, node);
    return use.attribute.value;
}

std::uint32_t PortBinder::add_topic(std::string_view name, const Node& node) {
    const auto [entry, is_new] = topics_.try_emplace(std::string{name}, program_.topics.size());
    if (is_new) program_.topics.push_back({.name = program_.keep(name)});
    TopicSlot& topic = program_.topics[entry->second];
    if (node.role == Role::reaction) topic.reactions.push_back(node.index);
    topic.is_heard = topic.is_heard || node.role != Role::reaction;
    topic.is_mail = topic.is_mail || node.role == Role::receiver;
    return entry->second;
}

// A node's ports of any type are all as the first of them, `loose_key`.
void PortBinder::bind_port(const Use& use, Scope& scope, std::uint32_t& loose_key) {
    const PortInfo& info = use.port.info;
    const std::string& text = use.attribute.value;
    const bool is_loose = info.types == TypeSet::any();
    std::optional<std::string_view> name = key_reference(text);
    if (!name && (info.direction == Direction::key || info.direction == Direction::out)) name = text;

    if (name && info.direction == Direction::constant) {
        problems_.error(use.where, fmt::format("{} takes a constant, not a key", use.title));
    } else if (name) {
        bind_key(use, *name == "=" ? info.name : *name, scope);
        if (!is_loose) return;
        keys_.require_alike(loose_key, use.port.binding->key, use.where);
        if (loose_key == Binding::no_key) loose_key = use.port.binding->key;
    } else if (info.direction == Direction::in && text.starts_with('{') && text.find('}') == std::string::npos) {
        problems_.error(use.where, fmt::format("the key in {} lacks its closing brace", use.title));
    } else if (is_loose) {
        keys_.require_literal(loose_key, text, use.where);
        const std::string& kept = *program_.texts.insert(text).first;
        use.port.binding->literal = parse_literal(kept, TypeSet::any()).value_or(Cell{});
        if (loose_key != Binding::no_key) loose_literals_.push_back({use.port.binding, &kept, loose_key});
    } else if (info.choices.empty()) {
        bind_literal(use);
    } else {
        bind_choice(use);
    }
}

void PortBinder::bind_key(const Use& use, std::string_view name, Scope& scope) {
    const PortInfo& info = use.port.info;
    Binding& binding = *use.port.binding;
    binding.key = keys_.resolve(scope, name, use.where);
    if (binding.key == Binding::no_key) return;
    keys_.require(binding.key, info.types, use.where, use.title);
    if (info.direction == Direction::out) keys_.note_write(binding.key);
    if (info.range) {
        binding.min = info.range->min;
        binding.max = info.range->max;
    }
    key_bindings_.push_back(&binding);
}

void PortBinder::bind_literal(const Use& use) {
    const PortInfo& info = use.port.info;
    const std::string& text = use.attribute.value;
    const auto cell = parse_literal(info.types.has(Type::name) ? *program_.texts.insert(text).first : text, info.types);
    if (!cell) {
        problems_.error(use.where, fmt::format("{} takes {}, not '{}'{}", use.title, with_article(info.types),
                                               excerpt(text), example(info.types)));
    } else if (info.range && !is_within(*cell, *info.range)) {
        problems_.error(use.where, fmt::format("{} must be from {} to {}, not {}", use.title, to_text(info.range->min),
                                               to_text(info.range->max), excerpt(text)));
    } else if (use.port.binding != nullptr) {
        use.port.binding->literal = *cell;
    } else {
        use.port.assign(use.port.constant, *cell);
    }
}

void PortBinder::bind_choice(const Use& use) {
    const std::vector<std::string_view> choices{use.port.info.choices.begin(), use.port.info.choices.end()};
    const std::string& text = use.attribute.value;
    const auto found = std::ranges::find(choices, to_lower(text), to_lower);
    if (found != choices.end()) {
        use.port.assign(use.port.constant, to_cell(found - choices.begin()));
        return;
    }
    problems_.error(use.where, fmt::format("{} is {}", use.title, not_among(text, use.port.info.choices)));
}

void PortBinder::finish() {
    for (Binding* binding : key_bindings_) binding->offset = program_.slots[binding->key].offset;
    for (const LooseLiteral& literal : loose_literals_)
        literal.binding->literal = parse_literal(*literal.text, program_.keys[literal.key].types).value_or(Cell{});
}

} // namespace troupe::brain::detail
