// The top level of a tree file: its trees, blackboards and includes, and which tree is the main one.
#include "library.h"

#include "../flow/flow.h"
#include "blackboard.h"
#include "cells.h"
#include "cry/cry.h"
#include "declared_nodes.h"
#include "rewrite.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace troupe::brain::detail {
namespace {

using Names = std::initializer_list<std::string_view>;

/// The same for every path to one file.
std::string file_identity(const std::string& path) {
    std::error_code error;
    const auto canonical = std::filesystem::weakly_canonical(std::u8string{path.begin(), path.end()}, error);
    if (error) return path;
    const std::u8string text = canonical.u8string();
    return {text.begin(), text.end()};
}

void collect_subtree_ids(const Element& element, std::string_view owner, std::set<std::string>& ids) {
    if (element.tag == "SubTree" && element.value("ID") != owner) ids.emplace(element.value("ID"));
    if (element.tag == "RunTree") {
        for (std::string& pattern : split_words(element.value("among"))) ids.insert(std::move(pattern));
    }
    for (const Element& child : element.children) collect_subtree_ids(child, owner, ids);
}

struct PendingFile {
    std::string path;
    std::string text;
};

/// Reads one file into a library, and queues those that it includes.
class FileReader {
public:
    FileReader(Library& library, std::deque<PendingFile>& queue, std::set<std::string>& seen, Report& report)
        : library_(library), queue_(queue), seen_(seen), report_(report) {}

    /// Returns the file's main tree, or null. Only the first file of a library must have one.
    TreeSource* read(PendingFile file, std::string_view wanted_id, bool needs_main) {
        file_ = std::move(file.path);
        std::optional<Element> root = parse_xml(std::move(file.text), file_, report_);
        if (!root) return nullptr;
        if (root->tag == "FlowGraph")
            return add_tree(read_flow_graph(std::move(*root), file_, library_.registry, report_));
        if (root->tag == "BehaviorTree") {
            for (const Element& child : root->children) {
                if (child.tag == "include") read_include(child);
            }
            return add_tree(read_cry_tree(*root, file_, library_.registry, report_));
        }
        if (root->tag != "root") {
            error(root->line,
                  fmt::format(
                      "the outermost element must be <root>, <FlowGraph>, or CryEngine's <BehaviorTree>, not <{}>",
                      root->tag));
            return nullptr;
        }
        check_root(*root);
        for (Element& child : root->children) read_part(child);
        const bool has_loose_blackboard = std::ranges::any_of(root->children, [](const Element& child) {
            return child.tag == "Blackboard" && child.find("tree") == nullptr;
        });
        const bool choose = (needs_main && wanted_id.empty()) || has_loose_blackboard;
        TreeSource* const main = choose ? choose_main(*root) : nullptr;
        for (const Element& child : root->children) {
            if (child.tag == "Blackboard") attach_blackboard(child, main);
        }
        return main;
    }

    /// A main_tree_to_execute that is not in this file, and may be in one that it includes.
    std::optional<Attribute> foreign_main;

private:
    void error(int line, std::string cause) { report_.error(file_, line, std::move(cause)); }

    void allow_only(const Element& element, Names known) { detail::allow_only(element, known, file_, report_); }

    void check_root(const Element& root) {
        allow_only(root, {"BTCPP_format", "main_tree_to_execute", "project_name"});
        const Attribute* const format = root.find("BTCPP_format");
        if (format == nullptr) return;
        format_ = format->value == "3" ? Format::three : Format::four;
        if (format->value != "3" && format->value != "4")
            error(format->line,
                  fmt::format("BTCPP_format is '{}', but only 3 and 4 can be read", excerpt(format->value)));
    }

    void read_part(Element& part) {
        if (part.tag == "BehaviorTree") {
            read_tree(part);
        } else if (part.tag == "include") {
            read_include(part);
        } else if (part.tag == "TreeNodesModel") {
            read_model(part);
        } else if (part.tag != "Blackboard") {
            const std::string hint =
                did_you_mean(part.tag, Names{"BehaviorTree", "Blackboard", "include", "TreeNodesModel"});
            error(part.line, fmt::format("<{}> cannot stand in <root>{}", part.tag,
                                         hint.empty() ? "; nodes belong in a <BehaviorTree>" : hint));
        }
    }

    /// Null if its ID is taken.
    TreeSource* add_tree(TreeSource source) {
        if (const TreeSource* other = library_.find(source.id)) {
            error(source.line, fmt::format("there is already a tree with the ID '{}', at {}:{}", source.id,
                                           other->file.empty() ? "line" : other->file, other->line));
            return nullptr;
        }
        TreeSource& tree = library_.trees.emplace_back(std::move(source));
        library_.by_id.emplace(tree.id, &tree);
        own_.push_back(&tree);
        return &tree;
    }

    void read_tree(Element& element) {
        allow_only(element, {"ID", "inbox"});
        const std::string id{element.value("ID").empty() ? "Main" : element.value("ID")};
        TreeSource* const tree =
            add_tree({.id = id, .file = file_, .line = element.line, .inbox = read_inbox(element)});
        if (tree == nullptr) return;
        for (Element& child : element.children) {
            if (child.tag == "Blackboard") {
                read_blackboard(child, *tree);
            } else if (child.tag == "On") {
                tree->reactions.push_back(std::move(child));
            } else if (tree->root) {
                error(child.line, fmt::format("the tree '{}' has a second root node; put them in a Sequence", id));
            } else {
                tree->root = std::move(child);
                rewrite(*tree->root, format_);
            }
        }
        if (!tree->root) error(element.line, fmt::format("the tree '{}' has no nodes", id));
    }

    std::size_t read_inbox(const Element& tree) {
        const Attribute* const inbox = tree.find("inbox");
        if (inbox == nullptr) return 0;
        const auto size = parse_literal(inbox->value, {Type::integer}).value_or(Cell{}).as<std::int64_t>();
        if (size >= 1 && size <= static_cast<std::int64_t>(max_inbox)) return static_cast<std::size_t>(size);
        error(inbox->line,
              fmt::format("an inbox holds from 1 to {} messages, not '{}'", max_inbox, excerpt(inbox->value)));
        return 0;
    }

    void read_include(const Element& element) {
        allow_only(element, {"path"});
        if (element.value("path").empty()) {
            error(element.line, "<include> needs a path");
            return;
        }
        std::string path = path_beside(file_, element.value("path"));
        if (!seen_.insert(file_identity(path)).second) return;
        if (seen_.size() > max_tree_files) {
            error(element.line, fmt::format("a tree can be made of at most {} files", max_tree_files));
            return;
        }
        auto text = library_.draft->read(path);
        if (!text) {
            error(element.line, fmt::format("cannot include '{}': {}", path, text.error().cause()));
            return;
        }
        library_.files.push_back(path);
        if (library_.registry.load(path, *text, report_)) return;
        if (extension_of(path) == ".lua")
            return error(element.line, fmt::format("cannot include '{}': this registry has no Lua", path));
        queue_.push_back({.path = std::move(path), .text = std::move(*text)});
    }

    void read_model(const Element& model) {
        declare_nodes(model, library_.registry);
        for (const Element& node : model.children) {
            if (node.tag != "SubTree") continue;
            for (const Element& port : node.children) {
                if (port.value("default").empty()) continue;
                library_.port_defaults[std::string{node.value("ID")}].push_back(
                    {std::string{port.value("name")}, std::string{port.value("default")}, port.line});
            }
        }
    }

    void attach_blackboard(const Element& element, TreeSource* main) {
        const Attribute* const id = element.find("tree");
        if (id == nullptr) {
            if (main != nullptr) read_blackboard(element, *main);
            if (foreign_main) error(element.line, "a <Blackboard> must be in the same file as its tree");
        } else if (const auto tree = std::ranges::find(own_, id->value, &TreeSource::id); tree != own_.end()) {
            read_blackboard(element, **tree);
        } else {
            error(id->line, fmt::format("this file has no tree '{}'{}", id->value, library_.suggest(id->value)));
        }
    }

    void read_blackboard(const Element& element, TreeSource& tree) {
        allow_only(element, {"tree"});
        if (tree.blackboard) {
            error(element.line, fmt::format("the tree '{}' has a second <Blackboard>", tree.id));
            return;
        }
        tree.blackboard = read_declarations(element, file_, report_);
    }

    /// The one that the root names, or else the only one that no other uses.
    TreeSource* choose_main(const Element& root) {
        if (const Attribute* id = root.find("main_tree_to_execute"); id != nullptr && !id->value.empty()) {
            const auto found = std::ranges::find(own_, id->value, &TreeSource::id);
            if (found != own_.end()) return *found;
            foreign_main = *id;
            return nullptr;
        }
        std::set<std::string> used;
        for (const TreeSource* tree : own_) {
            if (tree->root) collect_subtree_ids(*tree->root, tree->id, used);
        }
        std::vector<TreeSource*> unused = own_;
        std::erase_if(unused, [&](const TreeSource* tree) {
            return std::ranges::any_of(used, [&](const std::string& id) { return matches_id(id, tree->id); });
        });
        if (unused.size() == 1) return unused.front();
        error(root.line, own_.empty() ? "there is no <BehaviorTree> in this file"
                                      : "there are several trees: name one with main_tree_to_execute on <root>");
        return nullptr;
    }

    Library& library_;
    std::deque<PendingFile>& queue_;
    std::set<std::string>& seen_;
    Report& report_;
    std::string file_;
    Format format_ = Format::unstated;
    std::vector<TreeSource*> own_;
};

} // namespace

const TreeSource* Library::find(std::string_view id) const {
    const auto found = by_id.find(id);
    return found != by_id.end() ? found->second : nullptr;
}

std::string Library::suggest(std::string_view id) const {
    if (trees.size() > max_suggested) return {};
    std::vector<std::string_view> ids;
    ids.reserve(trees.size());
    for (const TreeSource& tree : trees) ids.emplace_back(tree.id);
    return did_you_mean(id, ids);
}

Library read_library(std::string text, const Registry& registry, const CompileOptions& options, Report& report) {
    Library library{.registry = registry, .files = {options.file}};
    library.draft = &options.draft;
    std::deque<PendingFile> queue;
    std::set<std::string> seen{file_identity(options.file)};
    FileReader first{library, queue, seen, report};
    library.main = first.read({.path = options.file, .text = std::move(text)}, options.main_tree, true);
    for (; !queue.empty(); queue.pop_front())
        FileReader{library, queue, seen, report}.read(std::move(queue.front()), {}, false);

    const std::optional<Attribute> wanted =
        options.main_tree.empty() ? first.foreign_main : Attribute{.value = options.main_tree};
    if (wanted) {
        library.main = library.find(wanted->value);
        if (library.main == nullptr) {
            report.error(options.file, wanted->line,
                         fmt::format("there is no tree '{}'{}", wanted->value, library.suggest(wanted->value)));
        }
    }
    return library;
}

void allow_only(const Element& element, Names known, std::string_view file, Report& report) {
    for (const Attribute& text : element.texts)
        report.error(file, text.line, fmt::format("stray text '{}' in <{}>", excerpt(text.value), element.tag));
    for (const Attribute& attribute : element.attributes) {
        // Editors add attributes that begin with an underscore, and schemas ones with a namespace.
        const std::string& name = attribute.name;
        if (std::ranges::count(known, name) > 0 || name.starts_with('_') || name.starts_with("xml") ||
            name.find(':') != std::string::npos)
            continue;
        report.error(file, attribute.line,
                     fmt::format("<{}> has no attribute '{}'{}", element.tag, name, did_you_mean(name, known)));
    }
}

std::string file_stem(std::string_view path) {
    path.remove_prefix(path.find_last_of("/\\") + 1);
    path = path.substr(0, path.rfind('.'));
    return std::string{path.empty() ? "Main" : path};
}

bool matches_id(std::string_view pattern, std::string_view id) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == id;
    return id.size() >= pattern.size() - 1 && id.starts_with(pattern.substr(0, star)) &&
           id.ends_with(pattern.substr(star + 1));
}

std::optional<std::string_view> key_reference(std::string_view text) {
    if (!text.starts_with('{') || !text.ends_with('}')) return std::nullopt;
    return trim(text.substr(1, text.size() - 2));
}

std::string key_name_fault(std::string_view name) {
    if (name.empty()) return "a key needs a name";
    const std::size_t bad = name.find_first_of("{}@/#=");
    if (bad == std::string_view::npos) return {};
    return fmt::format("'{}' cannot be the name of a key, because of its '{}'", excerpt(name), name[bad]);
}

} // namespace troupe::brain::detail

namespace troupe::brain {

bool Draft::stands_for(const std::string& file) const {
    return !path.empty() && (file == path || detail::file_identity(file) == detail::file_identity(path));
}

Result<std::string> Draft::read(const std::string& file) const {
    return stands_for(file) ? text : read_text_file(file);
}

} // namespace troupe::brain
