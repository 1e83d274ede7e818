#include "document.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <toml++/toml.h>

#include <algorithm>
#include <tuple>

namespace troupe::scenario {
namespace {

constexpr int deepest = 32;
constexpr int max_key_parts = 64;

/// The offset just after the comment or string that begins at `at`.
std::size_t skip_quoted(std::string_view text, std::size_t at) {
    const char quote = text[at];
    if (quote == '#') return std::min(text.find('\n', at), text.size());
    const std::string triple(3, quote);
    const std::string closer = text.substr(at).starts_with(triple) ? triple : std::string{quote};
    for (at += closer.size(); at < text.size(); ++at) {
        if (text.substr(at).starts_with(closer)) {
            return closer == triple ? std::min(text.find_first_not_of(quote, at), text.size()) : at + 1;
        }
        if (quote == '"' && text[at] == '\\') ++at;
    }
    return text.size();
}

/// toml++ recurses once for each part of a dotted key, with no limit. Returns the line of a key with too many, or 0.
int line_of_endless_key(std::string_view text) {
    int dots = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (letter == '\n' || letter == ',') dots = 0;
        if (letter == '.' && ++dots > max_key_parts) return LineIndex{text}.line_of(at);
        at = letter == '"' || letter == '\'' || letter == '#' ? skip_quoted(text, at) : at + 1;
    }
    return 0;
}

Node convert(const toml::node& source, int depth) {
    Node node{.origin = {.line = static_cast<int>(source.source().begin.line)}};
    if (depth > deepest) return node; // No scenario goes this deep, so a reader refuses one of its ancestors.
    if (const auto* table = source.as_table()) {
        for (const auto& [key, value] : *table) node.children.emplace_back(convert(value, depth + 1)).key = key.str();
        std::ranges::sort(node.children, {}, [](const Node& child) { return std::tie(child.origin.line, child.key); });
    } else if (const auto* list = source.as_array()) {
        node.kind = Node::Kind::list;
        for (const toml::node& item : *list) node.children.push_back(convert(item, depth + 1));
    } else if (const auto* text = source.as_string()) {
        node.kind = Node::Kind::text;
        node.text = text->get();
    } else if (const auto* integer = source.as_integer()) {
        node.kind = Node::Kind::integer;
        node.integer = integer->get();
        node.number = static_cast<double>(node.integer);
    } else if (const auto* number = source.as_floating_point()) {
        node.kind = Node::Kind::number;
        node.number = number->get();
    } else if (const auto* boolean = source.as_boolean()) {
        node.kind = Node::Kind::boolean;
        node.integer = boolean->get() ? 1 : 0;
    } else {
        node.kind = Node::Kind::date;
    }
    return node;
}

std::string_view line_at(std::string_view text, int number) {
    for (int line = 1; line < number; ++line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text.substr(0, text.find('\n'));
}

/// Advice for the slips that people make most, where toml++ says only what it expected.
std::string_view hint(std::string_view cause, std::string_view line) {
    const auto has = [](std::string_view text, std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    const std::string_view value = trim(line.substr(std::min(line.find('='), line.size() - 1) + 1));
    if (has(line, "\u201c") || has(line, "\u201d") || has(line, "\u2018")) return "; use straight quotes";
    if (has(line, "\u00a0")) return "; replace the no-break space with a plain one";
    if (has(cause, "escape") || has(cause, "unicode")) return "; write paths with '/', or between single quotes";
    if (value.starts_with('.') || has(value, "[.") || has(value, " .") || has(value, "-.")) return "; write .5 as 0.5";
    if (value.starts_with('(')) return "; write a point as [x, y, z]";
    if (!value.empty() && to_lower(value).front() >= 'a' && to_lower(value).front() <= 'z')
        return "; text needs quotes";
    return {};
}

} // namespace

Result<Node> parse_document(std::string_view text, std::string_view file) {
    if (const int line = line_of_endless_key(text)) return Error{file, line, "this key has too many parts"};
    try {
        return convert(toml::parse(text), 0);
    } catch (const toml::parse_error& problem) {
        const int line = static_cast<int>(problem.source().begin.line);
        std::string cause{problem.description()};
        if (constexpr std::string_view lead = "Error while parsing "; cause.starts_with(lead))
            cause.replace(0, lead.size(), "bad TOML ");
        return Error{file, line, cause.append(hint(cause, line_at(text, line)))};
    }
}

Result<Node> read_document(std::string_view path) {
    const auto text = read_text_file(path);
    if (!text) return text.error();
    return parse_document(*text, path);
}

std::optional<Node> parse_value(std::string_view text) {
    auto root = parse_document("value = " + std::string{text}, {});
    if (!root || root->children.size() != 1) return std::nullopt;
    return std::move(root->children.front());
}

} // namespace troupe::scenario
