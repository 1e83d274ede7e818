#include "shorthand.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <map>

namespace troupe::scenario {
namespace {

void inherit(Node& heir, const Node& model) {
    for (const Node& given : model.children) {
        const auto own = std::ranges::find(heir.children, given.key, &Node::key);
        if (own == heir.children.end()) {
            heir.children.push_back(given);
        } else if (own->kind == Node::Kind::table && given.kind == Node::Kind::table) {
            inherit(*own, given);
        }
    }
}

void expand_likes(std::span<Node> roles, Problems& problems) {
    std::map<std::string, const Node*> earlier;
    for (Node& role : roles) {
        if (const Node* const like = role.find("like")) {
            if (const auto found = earlier.find(like->text); found != earlier.end()) {
                Node model = *found->second;
                std::erase_if(model.children, [](const Node& child) { return child.key == "name"; });
                inherit(role, model);
            } else {
                std::vector<std::string_view> names;
                names.reserve(earlier.size());
                for (const auto& [name, table] : earlier) names.emplace_back(name);
                problems.error(like->origin, fmt::format("no earlier [[agents]] table is named '{}'{}", like->text,
                                                         did_you_mean(like->text, names)));
            }
        }
        if (const Node* const name = role.find("name")) earlier.try_emplace(name->text, &role);
    }
}

void substitute(Node& node, const Node& variables, Problems& problems) {
    if (&node == &variables) return;
    for (Node& child : node.children) substitute(child, variables, problems);
    if (node.kind != Node::Kind::text || !node.text.starts_with('$')) return;
    const std::string name = node.text.substr(1);
    if (const Node* value = variables.find(name)) {
        std::string key = std::move(node.key);
        node = *value;
        node.key = std::move(key);
        return;
    }
    std::vector<std::string_view> known;
    known.reserve(variables.children.size());
    for (const Node& variable : variables.children) known.emplace_back(variable.key);
    problems.error(node.origin, fmt::format("there is no variable '{}'{}", name, did_you_mean(name, known)));
}

} // namespace

void expand_shorthand(Node& root, Problems& problems) {
    if (const auto roles = std::ranges::find(root.children, "agents", &Node::key);
        roles != root.children.end() && roles->kind == Node::Kind::list)
        expand_likes(roles->children, problems);
    if (const Node* variables = root.find("variables")) substitute(root, *variables, problems);
}

std::string qualified(const Node& root, const std::string& setting, Problems& problems) {
    const Node* const variables = root.find("variables");
    const std::string_view key = trim(std::string_view{setting}.substr(0, setting.find('=')));
    std::vector<std::string_view> known;
    for (const Node& variable : variables != nullptr ? std::span{variables->children} : std::span<const Node>{})
        known.emplace_back(variable.key);
    if (!known.empty() && variables->find(key) == nullptr && root.find(key) == nullptr &&
        key.find('.') == std::string_view::npos) {
        if (const std::string hint = did_you_mean(key, known); !hint.empty())
            problems.warning({}, fmt::format("there is no variable '{}'{}", key, hint));
    }
    return variables != nullptr && variables->find(key) != nullptr ? "variables." + std::string{trim(setting)}
                                                                   : setting;
}

} // namespace troupe::scenario
