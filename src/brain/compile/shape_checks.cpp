// Checks on a tree's shape.
#include "shape_checks.h"

#include "cells.h"
#include "rewrite.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

/// Names from other tree libraries, and what they are called here.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> synonyms{
    {{"Selector", "Fallback"}, {"Retry", "RetryUntilSuccessful"}, {"Loop", "Repeat"}, {"Blackboard", "Observe"}}};

std::string suggest_node(std::string_view name, const Registry& registry) {
    for (const auto& [theirs, ours] : synonyms) {
        if (name == theirs) return fmt::format("; did you mean '{}'?", ours);
    }
    std::vector<std::string_view> known;
    for (const NodeInfo* info : registry.nodes()) known.emplace_back(info->name);
    return did_you_mean(name, known);
}

Structure structure_of(const NodeType& type) {
    if (type.structure != nullptr) return *type.structure;
    const bool wraps = type.info.kind == NodeKind::service || type.info.kind == NodeKind::decorator;
    return wraps ? Structure{} : Structure{.min_children = 0, .max_children = 0};
}

/// Such as "<State>".
std::string type_with(Role role, const Registry& registry) {
    for (const NodeInfo* info : registry.nodes()) {
        if (structure_of(*registry.find_type(info->name)).role == role) return "<" + info->name + ">";
    }
    return "another node";
}

std::string wanted_children(const Structure& structure) {
    if (structure.max_children == 0) return "takes no children";
    if (structure.max_children == 1) return structure.min_children == 1 ? "needs exactly one child" : "takes one child";
    if (structure.max_children == structure.min_children)
        return fmt::format("needs {} children", structure.max_children);
    if (structure.max_children == Structure::many) return "needs at least one child";
    return fmt::format("needs {} or {} children", structure.min_children, structure.max_children);
}

} // namespace

std::shared_ptr<const NodeType> find_node_type(const Element& element, const Registry& registry, Where where,
                                               Problems& problems) {
    const std::string& name = element.tag;
    if (name == "Switch" && element.children.size() > 2) {
        Registry own;
        add_switch(own, name, element.children.size() - 1);
        return own.find_type(name);
    }
    if (auto type = registry.find_type(name)) return type;
    if (is_generic_tag(name)) {
        problems.error(where, fmt::format("<{}> needs an ID that names the node", name));
    } else if (registry.stand_in() != nullptr && element.children.empty()) {
        auto type = std::make_shared<NodeType>(*registry.stand_in());
        type->info.name = name;
        return type;
    } else {
        problems.error(where, fmt::format("there is no node '{}'{}", excerpt(name), suggest_node(name, registry)));
    }
    return nullptr;
}

void check_children(const Element& element, const NodeType& type, const Registry& registry, Where where,
                    Problems& problems) {
    for (const Attribute& text : element.texts)
        problems.error(where.at(text.line), fmt::format("stray text '{}' in <{}>", excerpt(text.value), element.tag));
    const Structure structure = structure_of(type);
    const auto count = static_cast<std::size_t>(std::ranges::count_if(element.children, [&](const Element& child) {
        const NodeInfo* const info = registry.find(child.tag);
        return info == nullptr || info->kind < NodeKind::part;
    }));
    if (count >= structure.min_children && count <= structure.max_children) return;
    std::string_view hint = structure.max_children == 1 && count > 1 ? "; put them in a Sequence" : "";
    if (structure.role == Role::observer && count == 0) hint = "; for a test alone, use Compare";
    problems.error(where, fmt::format("{} {}, but has {}{}", type.info.name, wanted_children(structure), count, hint));
}

void check_place(const Program& program, const Node& node, const Registry& registry, Where where, Problems& problems) {
    const Structure own = structure_of(*node.type);
    const Node* const parent = node.parent != no_node ? &program.nodes[node.parent] : nullptr;
    if (own.parent != Role::other) {
        if (parent != nullptr && (parent->role == own.parent || parent->role == own.other_parent)) return;
        const std::string second = own.other_parent != own.parent ? " or " + type_with(own.other_parent, registry) : "";
        problems.error(where, fmt::format("{} belongs directly in {}{}", node.type->info.name,
                                          type_with(own.parent, registry), second));
    } else if (node.role == Role::reaction && parent != nullptr) {
        problems.error(where, "On belongs directly in a <BehaviorTree>, beside its root node");
    } else if (const Role members = parent != nullptr ? structure_of(*parent->type).members : Role::other;
               members != Role::other) {
        problems.error(where, fmt::format("{} cannot stand directly in {}; put it in {}", node.type->info.name,
                                          parent->type->info.name, type_with(members, registry)));
    }
}

void check_comparison(const Comparison& comparison, const Element& element, Where where, KeyTable& keys,
                      Problems& problems) {
    const bool has_key = !element.value("key").empty();
    if (element.tag == "Observe" &&
        (has_key == !element.value("when").empty() || has_key == element.value("is").empty()))
        return problems.error(where, "Observe needs the ports 'key' and 'is', or else an expression in 'when'");
    if (!comparison.is) return;
    const std::string_view test = name_of(*comparison.is);
    keys.require(comparison.key.binding.key, comparison.key_types(), where, fmt::format("is=\"{}\"", test));
    if (comparison.needs_value() == element.value("value").empty()) {
        problems.error(
            where, fmt::format("is=\"{}\" {}", test, comparison.needs_value() ? "needs a value" : "takes no value"));
    }
}

std::uint32_t find_abort_scope(const Program& program, const Node& observer, Where where, Problems& problems) {
    const auto& observe = object_of<Observe>(observer);
    if (!observe.aborts_lower()) return no_node;
    std::uint32_t index = observer.parent;
    for (std::uint32_t below = observer.index;
         index == below - 1 && index != no_node && program.nodes[index].decorates();)
        below = std::exchange(index, program.nodes[index].parent);
    // At the root nothing has a lower priority, and a ReactiveFallback looks at every tick anyway.
    if (index == no_node || program.nodes[index].role == Role::reactive_fallback) return no_node;
    if (program.nodes[index].role == Role::fallback) return index;
    problems.error(where, fmt::format("aborts=\"{}\" needs a Fallback, and under a {} only \"self\" is legal; put the "
                                      "Observe around the whole branch",
                                      name_of(observe.aborts), program.nodes[index].type->info.name));
    return no_node;
}

const TreeSource* find_subtree(const Element& element, const Library& library, const Scope& scope, Problems& problems) {
    const Where where{scope.tree->file, element.line};
    const std::string_view id = element.value("ID");
    const TreeSource* const tree = library.find(id);
    if (tree == nullptr) {
        problems.error(where, id.empty() ? "SubTree needs the ID of a tree"
                                         : fmt::format("there is no tree '{}'{}", id, library.suggest(id)));
        return nullptr;
    }
    const Scope* const same = scope.user_of(*tree);
    if (same == nullptr) return tree;
    std::string circle = tree->id;
    for (const Scope* user = &scope; user != same->parent; user = user->parent)
        circle.insert(0, user->tree->id + " > ");
    problems.error(where, fmt::format("the tree '{}' is recursive: it contains itself ({})", id, circle));
    return nullptr;
}

std::vector<std::string> find_choices(const Element& element, const Library& library, const Scope& scope,
                                      Problems& problems) {
    std::vector<std::string> ids;
    std::set<std::string_view> seen;
    for (const std::string& pattern : split_words(element.value("among"))) {
        bool is_found = false;
        for (const auto& [id, tree] : library.by_id) {
            if (problems.stopped()) return ids;
            // A pattern passes over the trees that it stands in, so that "*" means every other.
            if (!matches_id(pattern, id) || (pattern != id && scope.user_of(*tree) != nullptr)) continue;
            is_found = true;
            if (seen.insert(id).second) ids.push_back(id);
        }
        if (!is_found) {
            problems.error({scope.tree->file, element.line},
                           fmt::format("there is no tree '{}'{}", excerpt(pattern), library.suggest(pattern)));
        }
    }
    return ids;
}

void check_subtree_bindings(std::span<const Attribute* const> bindings, const Scope& scope, Where where,
                            Problems& problems) {
    const bool is_strict = scope.tree->blackboard.has_value();
    for (const Attribute* attribute : bindings) {
        if (scope.has_mentioned(attribute->name)) continue;
        // After an error, the node that uses the key may be one that was not understood.
        if (problems.stopped() || (!is_strict && (problems.failed() || !problems.wants_warnings()))) return;
        std::string cause = fmt::format("the tree '{}' has no key '{}'{}", scope.tree->id, attribute->name,
                                        scope.suggest(attribute->name));
        if (is_strict) {
            problems.error(where.at(attribute->line), std::move(cause));
        } else {
            problems.warning(where.at(attribute->line), std::move(cause));
        }
    }
}

} // namespace troupe::brain::detail
