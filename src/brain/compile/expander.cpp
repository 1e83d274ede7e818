#include "expander.h"

#include "cells.h"
#include "layout.h"
#include "linker.h"
#include "shape_checks.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

constexpr std::size_t usual_inbox = 8;

std::uint64_t mix(std::uint64_t hash, std::string_view text) { return hash_bytes(as_bytes(text), hash); }

std::string ports_as_written(const Element& element) {
    std::string text;
    for (const Attribute& attribute : element.attributes) {
        if (is_reserved(attribute) || attribute.value.empty()) continue;
        text += fmt::format("{}{}={}", text.empty() ? "" : "\n", attribute.name, excerpt(attribute.value));
    }
    return text;
}

/// The same node in a form that needs no special case, if it has one: code between the tags becomes the port `code`,
/// and what sets or unsets a whole record becomes a Script.
std::optional<Element> plain_form(const Element& element, const Registry& registry, const Scope& scope) {
    const auto key_in = [&](std::string_view port) {
        return key_reference(element.value(port)).value_or(element.value(port));
    };
    const bool sets = element.tag == "SetBlackboard";
    if (const std::string_view key = key_in(sets ? "output_key" : "key");
        (sets || element.tag == "UnsetBlackboard") && !scope.sees(key) && !scope.fields_of(key).empty()) {
        Element script{.tag = "Script", .line = element.line};
        script.set("code", sets ? fmt::format("{} := {}", key, key_in("value")) : fmt::format("unset({})", key));
        script.set("name", std::string{element.value("name")});
        return script;
    }
    if (element.texts.size() != 1 || !element.children.empty() || !element.value("code").empty()) return std::nullopt;
    const NodeInfo* const info = registry.find(element.tag);
    if (info == nullptr || std::ranges::count(info->ports, "code", &PortInfo::name) == 0) return std::nullopt;
    Element plain{.tag = element.tag, .line = element.line, .attributes = element.attributes};
    plain.set("code", element.texts.front().value, element.texts.front().line);
    return plain;
}

} // namespace

void Expander::expand_root(const TreeSource& tree) {
    program_->outline.name = tree.id;
    expand_tree({scopes_.emplace_back(Scope{.tree = &tree})}, {tree.file, tree.line});
    // NOLINTNEXTLINE(modernize-loop-convert): a mistaken reaction can add a scope.
    for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
        for (const Element& reaction : scopes_[scope].tree->reactions) expand(reaction, {scopes_[scope]});
    }
    if (!is_whole_ || problems_.stopped()) return;
    Linker linker{*program_, problems_};
    for (const Node& node : program_->nodes) {
        const Structure* const structure = node.type->structure;
        if (structure != nullptr && structure->link != nullptr) structure->link(node, linker);
    }
}

Tree Expander::finish() {
    Program& program = *program_;
    keys_.warn_of_unwritten();
    keys_.finish(program);
    if (std::ranges::any_of(program.topics, &TopicSlot::is_heard))
        program.inbox_capacity = static_cast<std::uint32_t>(inbox_ > 0 ? inbox_ : usual_inbox);
    lay_out(program);
    ports_.finish();

    program.files = job_.library.files;
    Outline& outline = program.outline;
    outline.file = program.files.front().substr(program.files.front().find_last_of("/\\") + 1);
    outline.fingerprint = mix(program.inbox_capacity, outline.name);
    for (const OutlineNode& node : outline.nodes)
        outline.fingerprint = mix(outline.fingerprint, fmt::format("{} {} {}", node.title, node.size, node.signature));
    for (const Key& key : program.keys) {
        outline.keys.push_back({key.name, key.initial.text()});
        std::string text = fmt::format("{}<{}>{}", key.name, key.types.text(), key.initial.text());
        for (const std::string& choice : key.choices) text += " " + choice;
        outline.fingerprint = mix(outline.fingerprint, text);
    }
    return Tree{std::move(program_)};
}

void Expander::expand_tree(Place place, Where where) {
    const TreeSource& tree = *place.scope.tree;
    job_.reached.insert(&tree);
    inbox_ = std::max(inbox_, tree.inbox);
    if (tree.blackboard) {
        for (const Declaration& key : *tree.blackboard)
            spend_text(place.scope.prefix + key.name, key.initial.value_or(""), where);
    }
    if (!problems_.stopped()) keys_.declare(place.scope, where);
    if (tree.root) expand(*tree.root, place);
}

void Expander::expand(const Element& element, Place place) {
    const Registry& registry = job_.library.registry;
    if (const std::optional<Element> plain = plain_form(element, registry, place.scope)) return expand(*plain, place);
    const Where where{place.scope.tree->file, element.line};
    if (!admit(element, place)) return;
    const std::shared_ptr<const NodeType> type = find_type(element, where);
    Place inside{place.scope, no_node, place.depth + 1};
    if (type) {
        inside.parent = add_node(element, *type, place);
        check_children(element, *type, registry, where, problems_);
        if (place.parent != no_node || place.depth == 1)
            check_place(*program_, program_->nodes.back(), registry, where, problems_);
        if (const Role role = program_->nodes.back().role; role == Role::subtree) {
            expand_subtree(element, inside);
        } else if (role == Role::chosen_subtree) {
            expand_choices(element, inside);
        } else {
            bind_ports(element, place.scope, inside.parent);
        }
    }
    // The children of an unknown node may have faults of their own.
    is_whole_ = is_whole_ && type != nullptr;
    for (const Element& child : element.children) expand(child, inside);
    if (type) close_node(inside.parent);
}

bool Expander::admit(const Element& element, Place place) {
    const Where where{place.scope.tree->file, element.line};
    if (place.depth > max_tree_depth)
        problems_.stop(where,
                       fmt::format("the tree is nested deeper than {} nodes, with its subtrees", max_tree_depth));
    if (++job_.nodes > max_tree_nodes) {
        problems_.stop(where, fmt::format("there are more than {} nodes, counting a subtree each time it is used",
                                          max_tree_nodes));
    }
    job_.text += element.attributes.size() * place.scope.prefix.size();
    for (const Attribute& attribute : element.attributes) spend_text(attribute.name, attribute.value, where);
    return !problems_.stopped();
}

void Expander::spend_text(std::string_view name, std::string_view value, Where where) {
    job_.text += name.size() + value.size();
    if (job_.text <= max_tree_text) return;
    problems_.stop(where,
                   fmt::format("there are more than {} bytes of attributes, counting a subtree each time it is used",
                               max_tree_text));
}

std::shared_ptr<const NodeType> Expander::find_type(const Element& element, Where where) {
    std::shared_ptr<const NodeType>& type = types_[{element.tag, element.children.size()}];
    if (type) return type;
    type = find_node_type(element, job_.library.registry, where, problems_);
    if (type) program_->types.push_back(type);
    return type;
}

std::uint32_t Expander::add_node(const Element& element, const NodeType& type, Place place) {
    Program& program = *program_;
    Node node;
    node.run = type.run;
    node.type = &type;
    node.index = static_cast<std::uint32_t>(program.nodes.size());
    node.parent = place.parent;
    node.role = type.structure != nullptr ? type.structure->role : Role::other;
    node.takes_over = (type.leave != nullptr || (type.info.kind == NodeKind::action && type.halt != nullptr)) &&
                      is_under_reactive(place.parent);

    NodeSource source{.label = std::string{element.value("name")},
                      .ports = ports_as_written(element),
                      .file = program.keep(place.scope.tree->file),
                      .line = element.line,
                      .exit_timeout = type.exit_timeout,
                      .object = type.copy(type.prototype.get())};
    if (source.label.empty() && node.role == Role::subtree) source.label = element.value("ID");
    if (const Attribute* timeout = element.find("_exit_timeout"); timeout != nullptr && !timeout->value.empty()) {
        source.exit_timeout = static_cast<float>(std::clamp(parse_number(timeout->value).value_or(-1), -1.0, 1e9));
        if (source.exit_timeout < 0)
            problems_.error({source.file.text(), timeout->line}, "_exit_timeout is a number of seconds, from 0");
    }
    node.object = source.object.get();

    program.outline.nodes.push_back(
        {.title = source.label.empty() ? type.info.name : fmt::format("{} '{}'", type.info.name, source.label),
         .signature = mix(0, element.value("_exit_timeout"))});
    program.sources.push_back(std::move(source));
    program.nodes.push_back(node);
    return node.index;
}

bool Expander::is_under_reactive(std::uint32_t ancestor) const {
    while (ancestor != no_node && !program_->nodes[ancestor].is_reactive()) ancestor = program_->nodes[ancestor].parent;
    return ancestor != no_node;
}

void Expander::bind_ports(const Element& element, Scope& scope, std::uint32_t index) {
    const Where where{scope.tree->file, element.line};
    Node& node = program_->nodes[index];
    std::uint64_t& signature = program_->outline.nodes[index].signature;
    signature = mix(signature, ports_.bind(element, node, scope));
    if (node.role == Role::compare)
        check_comparison(object_of<Compare>(node).condition, element, where, keys_, problems_);
    if (node.role == Role::observer) {
        check_comparison(object_of<Observe>(node).condition, element, where, keys_, problems_);
        node.fallback = find_abort_scope(*program_, node, where, problems_);
    }
}

void Expander::close_node(std::uint32_t index) {
    Node& node = program_->nodes[index];
    std::vector<OutlineNode>& outline = program_->outline.nodes;
    outline[index].size = node.size = static_cast<std::uint32_t>(program_->nodes.size()) - index;
    if (!is_whole_ || node.type->structure == nullptr || !node.type->structure->positional) return;
    for (const Node& child : children(node))
        outline[index].signature = mix(outline[index].signature, outline[child.index].title);
}

void Expander::expand_subtree(const Element& element, Place inside) {
    Scope& outer = inside.scope;
    const Where where{outer.tree->file, element.line};
    const TreeSource* const tree = find_subtree(element, job_.library, outer, problems_);
    if (tree == nullptr) return;
    std::uint64_t& signature = program_->outline.nodes[inside.parent].signature;
    for (const Attribute& attribute : element.attributes) {
        if (attribute.name == "ID" || !is_reserved(attribute))
            signature = mix(mix(signature, attribute.name), attribute.value);
    }
    const int use = ++subtree_uses_[tree];
    Scope& scope = scopes_.emplace_back(Scope{
        .tree = tree, .parent = &outer, .prefix = use == 1 ? tree->id + "/" : fmt::format("{}#{}/", tree->id, use)});
    const std::vector<const Attribute*> bindings = bind_subtree_keys(element, scope);
    expand_tree({scope, inside.parent, inside.depth}, where);
    // One choice of a RunTree need not use every key that is bound for all of them.
    const std::uint32_t above = program_->nodes[inside.parent].parent;
    const bool is_a_choice = above != no_node && program_->nodes[above].role == Role::chosen_subtree;
    if (tree->root && !is_a_choice) check_subtree_bindings(bindings, scope, where, problems_);
}

void Expander::expand_choices(const Element& element, Place inside) {
    Element own{.tag = element.tag, .line = element.line};
    Element choice{.tag = "SubTree", .line = element.line, .attributes = element.attributes};
    choice.erase("name");
    for (const std::string_view port : {"tree", "among"}) {
        if (const std::optional<Attribute> given = choice.erase(port)) own.set(port, given->value, given->line);
    }
    bind_ports(own, inside.scope, inside.parent);
    for (const std::string& id : find_choices(own, job_.library, inside.scope, problems_)) {
        choice.set("ID", id);
        expand(choice, inside);
    }
}

std::vector<const Attribute*> Expander::bind_subtree_keys(const Element& element, Scope& scope) {
    const Where where{scope.parent->tree->file, element.line};
    std::vector<const Attribute*> bindings;
    for (const Attribute& attribute : element.attributes) {
        if (attribute.name == "_autoremap") {
            const std::optional<Cell> flag = parse_literal(attribute.value, {Type::boolean});
            if (!flag) problems_.error(where.at(attribute.line), "_autoremap is true or false");
            scope.autoremap = flag && flag->as<bool>();
        } else if (!is_reserved(attribute) && !attribute.value.empty()) {
            bind_subtree_key(attribute, scope, where.at(attribute.line));
            bindings.push_back(&attribute);
        }
    }
    const auto defaults = job_.library.port_defaults.find(scope.tree->id);
    if (scope.autoremap || defaults == job_.library.port_defaults.end()) return bindings;
    for (const Attribute& port : defaults->second) {
        spend_text(scope.prefix + port.name, port.value, where);
        if (!problems_.stopped() && !scope.keys.contains(port.name)) bind_subtree_key(port, scope, where);
    }
    return bindings;
}

void Expander::bind_subtree_key(const Attribute& attribute, Scope& scope, Where where) {
    const std::optional<std::string_view> reference = key_reference(attribute.value);
    if (!reference) return keys_.bind_literal(scope, attribute.name, attribute.value, where);
    const std::string name{*reference == "=" ? attribute.name : *reference};
    std::vector<std::string> fields = scope.parent->fields_of(name);
    if (fields.empty() || scope.parent->sees(name)) fields = {""};
    for (const std::string& field : fields) {
        spend_text(attribute.name, field, where);
        scope.keys.emplace(attribute.name + field, keys_.resolve(*scope.parent, name + field, where));
    }
}

} // namespace troupe::brain::detail
