// Checks on a tree's shape.
#include "shape_checks.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

constexpr std::array<std::string_view, 4> generic_tags{"Action", "Condition", "Decorator", "Control"};
constexpr std::array<std::string_view, 3> script_nodes{"Script", "ScriptCondition", "Precondition"};

/// Names from other tree libraries, and what they are called here.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> synonyms{{{"Selector", "Fallback"},
                                                                                 {"SequenceStar", "SequenceWithMemory"},
                                                                                 {"SubTreePlus", "SubTree"},
                                                                                 {"Retry", "RetryUntilSuccessful"},
                                                                                 {"Loop", "Repeat"}}};

std::string suggest_node(std::string_view name, const Registry& registry) {
    for (const auto& [theirs, ours] : synonyms) {
        if (name == theirs) return fmt::format("; did you mean '{}'?", ours);
    }
    if (name.starts_with("Switch")) return "; use a Fallback with an Observe on each branch";
    std::vector<std::string_view> known;
    for (const NodeInfo* info : registry.nodes()) known.emplace_back(info->name);
    return did_you_mean(name, known);
}

Structure structure_of(const NodeType& type) {
    // A SubTree's child comes from the tree that it names.
    const bool is_subtree = type.structure != nullptr && type.structure->role == Role::subtree;
    if (type.structure != nullptr && !is_subtree) return *type.structure;
    return type.info.kind == NodeKind::service ? Structure{} : Structure{.min_children = 0, .max_children = 0};
}

std::string wanted_children(const Structure& structure) {
    if (structure.max_children == 0) return "takes no children";
    if (structure.max_children == 1) return "needs exactly one child";
    if (structure.max_children == Structure::many) return "needs at least one child";
    return fmt::format("needs {} or {} children", structure.min_children, structure.max_children);
}

} // namespace

std::shared_ptr<const NodeType> find_node_type(const Element& element, const Registry& registry, Where where,
                                               Problems& problems) {
    const std::string_view name = std::ranges::count(generic_tags, element.tag) > 0 ? element.value("ID") : element.tag;
    if (auto type = registry.find_type(name)) return type;
    if (name.empty()) {
        problems.error(where, fmt::format("<{}> needs an ID that names the node", element.tag));
    } else if (std::ranges::count(script_nodes, name) > 0) {
        problems.error(
            where,
            fmt::format("{} needs scripts, which are not supported; use Observe, Compare or SetBlackboard", name));
    } else {
        problems.error(where, fmt::format("there is no node '{}'{}", excerpt(name), suggest_node(name, registry)));
    }
    return nullptr;
}

void check_children(const Element& element, const NodeType& type, Where where, Problems& problems) {
    for (const Attribute& text : element.texts)
        problems.error(where.at(text.line), fmt::format("stray text '{}' in <{}>", excerpt(text.value), element.tag));
    const Structure structure = structure_of(type);
    const std::size_t count = element.children.size();
    if (count >= structure.min_children && count <= structure.max_children) return;
    std::string_view hint = structure.max_children == 1 && count > 1 ? "; put them in a Sequence" : "";
    if (structure.role == Role::observer && count == 0) hint = "; for a test alone, use Compare";
    problems.error(where, fmt::format("{} {}, but has {}{}", type.info.name, wanted_children(structure), count, hint));
}

void check_comparison(const Comparison& comparison, const Element& element, Where where, KeyTable& keys,
                      Problems& problems) {
    const std::string_view test = name_of(comparison.is);
    if (to_lower(element.value("is")) != test) return; // That has been reported.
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
    while (index != no_node && program.nodes[index].decorates()) index = program.nodes[index].parent;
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
    const Scope* same = &scope;
    while (same != nullptr && same->tree != tree) same = same->parent;
    if (same == nullptr) return tree;
    std::string circle = tree->id;
    for (const Scope* user = &scope; user != same->parent; user = user->parent)
        circle.insert(0, user->tree->id + " > ");
    problems.error(where, fmt::format("the tree '{}' is recursive: it contains itself ({})", id, circle));
    return nullptr;
}

void check_subtree_bindings(std::span<const Attribute* const> bindings, const Scope& scope, Where where,
                            Problems& problems) {
    const bool is_strict = scope.tree->blackboard.has_value();
    for (const Attribute* attribute : bindings) {
        if (scope.mentioned.contains(attribute->name)) continue;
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
