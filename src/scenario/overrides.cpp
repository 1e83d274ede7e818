#include "overrides.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <charconv>

namespace troupe::scenario {
namespace {

constexpr std::size_t max_key_parts = 32;

/// `agents[0]."a.b"` has the parts `agents`, `0` and `a.b`.
std::vector<std::string> split_key(std::string_view key) {
    std::vector<std::string> parts(1);
    bool quoted = false;
    for (const char letter : key) {
        if (letter == '"') {
            quoted = !quoted;
        } else if (!quoted && (letter == '.' || letter == '[')) {
            parts.emplace_back();
        } else if (quoted || letter != ']') {
            parts.back() += letter;
        }
    }
    return parts;
}

void set_origin(Node& node, const Origin& origin) {
    node.origin = origin;
    for (Node& child : node.children) set_origin(child, origin);
}

/// A shell takes the quotes off, so whatever is not a TOML value is text.
Node read_value(std::string_view text, const Origin& origin) {
    Node value = parse_value(text).value_or(Node{.kind = Node::Kind::text, .text = std::string{text}});
    if (value.kind != Node::Kind::text) value.text = text;
    set_origin(value, origin);
    return value;
}

class Override {
public:
    Override(Node value, Problems& problems) : value_(std::move(value)), problems_(&problems) {}

    void apply(Node& node, std::span<const std::string> parts) const {
        if (parts.empty()) {
            std::string key = std::move(node.key);
            node = value_;
            node.key = std::move(key);
        } else if (node.kind == Node::Kind::table) {
            apply(member(node, parts.front()), parts.subspan(1));
        } else if (node.kind == Node::Kind::list) {
            for (Node& item : items(node, parts.front())) apply(item, parts.subspan(1));
        } else {
            problems_->error(value_.origin,
                             fmt::format("'{}' is one value, so it has no '{}'", node.key, parts.front()));
        }
    }

private:
    Node& member(Node& table, const std::string& key) const {
        const auto found = std::ranges::find(table.children, key, &Node::key);
        if (found != table.children.end()) return *found;
        return table.children.emplace_back(Node{.key = key, .origin = value_.origin});
    }

    std::span<Node> items(Node& list, std::string_view part) const {
        if (part == "*") return list.children;
        std::vector<std::string_view> names;
        for (Node& item : list.children) {
            const Node* name = item.find("name");
            if (name != nullptr && name->text == part) return {&item, 1};
            if (name != nullptr) names.push_back(name->text);
        }
        std::size_t index = 0;
        const char* end = std::to_address(part.end());
        const auto [stop, failure] = std::from_chars(std::to_address(part.begin()), end, index);
        const bool is_index = stop == end && failure == std::errc{};
        if (is_index && index < list.children.size()) return {&list.children[index], 1};
        const std::string advice =
            is_index ? fmt::format("; it has {}, numbered from 0", list.children.size()) : did_you_mean(part, names);
        problems_->error(value_.origin, fmt::format("'{}' has no item '{}'{}", list.key, part, advice));
        return {};
    }

    Node value_;
    Problems* problems_;
};

} // namespace

void apply_override(Node& root, std::string_view setting, Problems& problems) {
    const Origin origin{.setting = std::string{setting}};
    const std::size_t equals = setting.find('=');
    const std::vector<std::string> parts = split_key(trim(setting.substr(0, equals)));
    if (equals == std::string_view::npos || parts.size() > max_key_parts ||
        std::ranges::any_of(parts, &std::string::empty)) {
        problems.error(origin, "an override is KEY=VALUE, such as agents.guard.speed=2");
        return;
    }
    Override{read_value(trim(setting.substr(equals + 1)), origin), problems}.apply(root, parts);
}

} // namespace troupe::scenario
