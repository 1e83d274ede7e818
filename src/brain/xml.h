// XML as plain elements with their lines, so that no other file sees the parser.
#pragma once

#include <troupe/core/result.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::brain::detail {

struct Attribute {
    std::string name{};
    std::string value{}; ///< Trimmed.
    int line = 0;
};

struct Element {
    std::string tag{};
    int line = 0;
    std::vector<Attribute> attributes{}; ///< By name, so that their order in the file changes nothing.
    std::vector<Element> children{};
    std::vector<Attribute> texts{}; ///< The text between its children, as values with no name.

    /// Null if there is none.
    const Attribute* find(std::string_view name) const;
    /// Empty if there is none.
    std::string_view value(std::string_view name) const;
};

/// The root element of decoded text; none after a fault that leaves nothing to read. Elements deeper than a tree
/// may be are such a fault, so the result is safe to recurse over.
std::optional<Element> parse_xml(std::string text, std::string_view file, Report& report);

/// For messages: the start of a text, on one line.
std::string excerpt(std::string_view text);

} // namespace troupe::brain::detail
