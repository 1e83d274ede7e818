// XML as plain elements with their lines, so that no other file sees the parser.
#pragma once

#include <troupe/brain/setup.h>
#include <troupe/core/result.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::brain::detail {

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

    /// Adds or replaces an attribute. Its line is the element's unless given.
    void set(std::string_view name, std::string value, int at_line = 0);
    /// Returns the attribute, if there was one.
    std::optional<Attribute> erase(std::string_view name);
    /// Becomes a new element whose only child is what it was.
    void wrap_in(std::string outer_tag);
};

/// The root element of decoded text; none after a fault that leaves nothing to read. Elements deeper than a tree
/// may be are such a fault, so the result is safe to recurse over.
std::optional<Element> parse_xml(std::string text, std::string_view file, Report& report);

} // namespace troupe::brain::detail
