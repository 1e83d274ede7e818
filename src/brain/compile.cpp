// Expands a tree and its subtrees into one flat program, and checks its shape on the way.
#include "cells.h"
#include "layout.h"
#include "observers.h"
#include "port_binder.h"
#include "shape_checks.h"

#include <troupe/brain/compile.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain {

using namespace detail;

namespace {

std::uint64_t mix(std::uint64_t hash, std::string_view text) { return hash_bytes(as_bytes(text), hash); }

/// What the trees of one library share while they are expanded.
struct Job {
    const Library& library;
    const Registry& registry;
    Problems problems;
    std::set<const TreeSource*> reached{};
    std::size_t nodes = 0;
    std::size_t text = 0;
};

class Expander {
public:
    explicit Expander(Job& job)
        : job_(job), problems_(job.problems), keys_(problems_), ports_(*program_, keys_, problems_) {}

    void expand_root(const TreeSource& tree) {
        program_->name = tree.id;
        program_->fingerprint = mix(0, tree.id);
        Scope scope{.tree = &tree};
        expand_tree(scope, {tree.file, tree.line}, no_node, 1);
    }

    /// Only after an expansion without errors.
    Tree finish() {
        keys_.warn_of_unwritten();
        keys_.finish(*program_);
        lay_out(*program_);
        ports_.finish();
        for (const Key& key : program_->keys) {
            const std::string text = fmt::format("{}<{}>{}", key.name, key.types.text(), key.initial.text());
            program_->fingerprint = mix(program_->fingerprint, text);
        }
        return Tree{std::move(program_)};
    }

private:
    void expand_tree(Scope& scope, Where where, std::uint32_t parent, std::size_t depth) {
        const TreeSource& tree = *scope.tree;
        job_.reached.insert(&tree);
        if (tree.blackboard) {
            for (const Declaration& key : *tree.blackboard)
                spend_text(scope.prefix + key.name, key.initial.value_or(""), where);
        }
        if (!problems_.stopped()) keys_.declare(scope, where);
        if (tree.root) expand(*tree.root, scope, parent, depth);
    }

    void expand(const Element& element, Scope& scope, std::uint32_t parent, std::size_t depth) {
        const Where where{scope.tree->file, element.line};
        if (!admit(element, scope, depth)) return;
        const std::shared_ptr<const NodeType> type = find_node_type(element, job_.registry, where, problems_);
        if (!type) {
            // Its children may have faults of their own.
            for (const Element& child : element.children) expand(child, scope, no_node, depth + 1);
            return;
        }
        const std::uint32_t index = add_node(element, type, parent);
        check_children(element, *type, where, problems_);
        if (program_->nodes[index].role == Role::subtree) {
            expand_subtree(element, scope, index, depth);
        } else {
            bind_ports(element, scope, index);
        }
        for (const Element& child : element.children) expand(child, scope, index, depth + 1);
        program_->nodes[index].size = static_cast<std::uint32_t>(program_->nodes.size()) - index;
    }

    /// Counts an element against the limits.
    bool admit(const Element& element, const Scope& scope, std::size_t depth) {
        const Where where{scope.tree->file, element.line};
        if (depth > max_tree_depth)
            problems_.stop(where,
                           fmt::format("the tree is nested deeper than {} nodes, with its subtrees", max_tree_depth));
        if (++job_.nodes > max_tree_nodes) {
            problems_.stop(where, fmt::format("there are more than {} nodes, counting a subtree each time it is used",
                                              max_tree_nodes));
        }
        job_.text += element.attributes.size() * scope.prefix.size();
        for (const Attribute& attribute : element.attributes) spend_text(attribute.name, attribute.value, where);
        return !problems_.stopped();
    }

    void spend_text(std::string_view name, std::string_view value, Where where) {
        job_.text += name.size() + value.size();
        if (job_.text <= max_tree_text) return;
        problems_.stop(
            where, fmt::format("there are more than {} bytes of attributes, counting a subtree each time it is used",
                               max_tree_text));
    }

    std::uint32_t add_node(const Element& element, const std::shared_ptr<const NodeType>& type, std::uint32_t parent) {
        Program& program = *program_;
        if (std::ranges::count(program.types, type) == 0) program.types.push_back(type);
        Node node;
        node.run = type->run;
        node.type = type.get();
        node.index = static_cast<std::uint32_t>(program.nodes.size());
        node.parent = parent;
        node.role = type->structure != nullptr ? type->structure->role : Role::other;
        node.takes_over = type->info.kind == NodeKind::action && type->halt != nullptr && is_under_reactive(parent);

        NodeSource source{.label = std::string{element.value("name")}, .object = type->copy(type->prototype.get())};
        if (source.label.empty() && node.role == Role::subtree) source.label = element.value("ID");
        // Siblings of one type and label differ by their order.
        const std::uint64_t kin =
            mix(mix(parent != no_node ? program.sources[parent].identity : 0, type->info.name), source.label);
        source.identity = mix(kin, std::to_string(kin_counts_[kin]++));
        node.object = source.object.get();

        program.fingerprint = mix(program.fingerprint, fmt::format("{} {}", source.identity, parent));
        program.node_by_identity.emplace(source.identity, node.index);
        program.sources.push_back(std::move(source));
        program.nodes.push_back(node);
        return node.index;
    }

    bool is_under_reactive(std::uint32_t ancestor) const {
        while (ancestor != no_node && !program_->nodes[ancestor].is_reactive())
            ancestor = program_->nodes[ancestor].parent;
        return ancestor != no_node;
    }

    void bind_ports(const Element& element, Scope& scope, std::uint32_t index) {
        const Where where{scope.tree->file, element.line};
        Node& node = program_->nodes[index];
        const std::string bound = ports_.bind(element, *node.type, program_->sources[index].object.get(), scope);
        program_->fingerprint = mix(program_->fingerprint, bound);
        if (node.role == Role::compare)
            check_comparison(object_of<Compare>(node).condition, element, where, keys_, problems_);
        if (node.role == Role::observer) {
            check_comparison(object_of<Observe>(node).condition, element, where, keys_, problems_);
            node.fallback = find_abort_scope(*program_, node, where, problems_);
        }
    }

    void expand_subtree(const Element& element, Scope& outer, std::uint32_t index, std::size_t depth) {
        const Where where{outer.tree->file, element.line};
        const TreeSource* const tree = find_subtree(element, job_.library, outer, problems_);
        if (tree == nullptr) return;
        const int use = ++subtree_uses_[tree];
        Scope scope{
            .tree = tree, .parent = &outer, .prefix = use == 1 ? tree->id + "/" : fmt::format("{}#{}/", tree->id, use)};
        const std::vector<const Attribute*> bindings = bind_subtree_keys(element, scope);
        expand_tree(scope, where, index, depth + 1);
        if (tree->root) check_subtree_bindings(bindings, scope, where, problems_);
    }

    /// Returns the attributes that bound a key.
    std::vector<const Attribute*> bind_subtree_keys(const Element& element, Scope& scope) {
        const Where where{scope.parent->tree->file, element.line};
        std::vector<const Attribute*> bindings;
        for (const Attribute& attribute : element.attributes) {
            if (attribute.name == "_autoremap") {
                const std::optional<Cell> flag = parse_literal(attribute.value, {Type::boolean});
                if (!flag) problems_.error(where.at(attribute.line), "_autoremap is true or false");
                scope.autoremap = flag && flag->as<bool>();
            } else if (!is_reserved(attribute, where, problems_) && !attribute.value.empty()) {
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

    void bind_subtree_key(const Attribute& attribute, Scope& scope, Where where) {
        if (const auto name = key_reference(attribute.value)) {
            scope.keys.emplace(attribute.name,
                               keys_.resolve(*scope.parent, *name == "=" ? attribute.name : *name, where));
        } else {
            keys_.bind_literal(scope, attribute.name, attribute.value, where);
        }
    }

    Job& job_;
    Problems& problems_;
    std::shared_ptr<Program> program_ = std::make_shared<Program>();
    KeyTable keys_;
    PortBinder ports_;
    std::map<std::uint64_t, int> kin_counts_;
    std::map<const TreeSource*, int> subtree_uses_;
};

Result<Tree> compile_text(std::string text, const Registry& registry, const CompileOptions& options, Report* warnings) {
    Report report;
    const Library library = read_library(std::move(text), options, report);
    Job job{.library = library, .registry = registry, .problems = Problems{report}};
    Expander main{job};
    if (library.main != nullptr) main.expand_root(*library.main);

    // The trees that it does not use are only checked, and have the limits to themselves.
    job.nodes = job.text = 0;
    for (const TreeSource& tree : library.trees) {
        if (!job.reached.contains(&tree) && !job.problems.stopped()) Expander{job}.expand_root(tree);
    }
    Tree tree = report.failed() ? Tree{} : main.finish();
    if (const Result<void> result = report.finish(warnings); !result) return result.error();
    return tree;
}

} // namespace

Result<Tree> compile(std::string_view source, const Registry& registry, const CompileOptions& options,
                     Report* warnings) {
    Result<std::string> text = decode_text(as_bytes(source));
    if (!text) return text.error().at(options.file);
    return compile_text(std::move(*text), registry, options, warnings);
}

Result<Tree> compile_file(std::string_view path, const Registry& registry, Report* warnings) {
    Result<std::string> text = read_text_file(path);
    if (!text) return text.error().at(path);
    return compile_text(std::move(*text), registry, {.file = std::string{path}}, warnings);
}

} // namespace troupe::brain
