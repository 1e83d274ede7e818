// Parsing with pugixml, and the checks that it leaves out.

#include "cells.h"

#include <troupe/brain/compile.h>
#include <troupe/brain/detail/xml.h>
#include <troupe/core/text.h>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <set>

namespace troupe::brain::detail {
namespace {

/// Two elements stand above a tree's nodes, in either dialect.
constexpr std::size_t max_element_depth = max_tree_depth + 2;

std::string_view explain(const pugi::xml_parse_result& result) {
    switch (result.status) {
    case pugi::status_end_element_mismatch: return "a closing tag is missing, or does not match the open element";
    case pugi::status_bad_attribute: return "an attribute must look like name=\"value\"";
    case pugi::status_bad_start_element: return "an opening tag is malformed or cut short";
    case pugi::status_bad_end_element: return "a closing tag is malformed or cut short";
    case pugi::status_bad_comment: return "a comment is malformed or never ends";
    case pugi::status_unrecognized_tag: return "a '<' starts no tag";
    default: return result.description();
    }
}

class Converter {
public:
    Converter(std::string text, std::string_view file, Report& report)
        : text_(std::move(text)), lines_(text_), file_(file), report_(report) {}

    std::optional<Element> run() {
        // In place, so that the address of a name gives its line. As a fragment, so that stray text is kept.
        text_.push_back('\n');
        pugi::xml_document document;
        // Scripts need the line breaks in their attributes.
        constexpr unsigned options = (pugi::parse_default | pugi::parse_fragment) & ~pugi::parse_wconv_attribute;
        const auto result = document.load_buffer_inplace(text_.data(), text_.size(), options, pugi::encoding_utf8);
        if (!result) {
            const auto offset =
                std::min(static_cast<std::size_t>(result.offset), std::max<std::size_t>(text_.size(), 2) - 2);
            report_.error(file_, lines_.line_of(offset), fmt::format("this is not valid XML: {}", explain(result)));
            return std::nullopt;
        }
        Element top;
        if (!convert_children(document, top, 1)) return std::nullopt;
        if (top.children.empty()) {
            report_.error(file_, 1, "there is no XML here; a tree file starts with <root BTCPP_format=\"4\">");
            return std::nullopt;
        }
        for (const Attribute& text : top.texts)
            report_.error(file_, text.line,
                          fmt::format("stray text '{}' outside the root element", excerpt(text.value)));
        if (top.children.size() > 1) report_.error(file_, top.children[1].line, "a file has only one root element");
        return std::move(top.children.front());
    }

private:
    /// `part` lies in the text.
    int line_of(std::string_view part) const {
        return lines_.line_of(static_cast<std::size_t>(part.data() - text_.data()));
    }

    bool convert_children(const pugi::xml_node& parent, Element& into, std::size_t depth) {
        for (const pugi::xml_node& node : parent.children()) {
            if (node.type() != pugi::node_element) {
                const std::string_view text = trim(node.value());
                if (!text.empty()) into.texts.push_back({.value = std::string{text}, .line = line_of(text)});
                continue;
            }
            Element& element = into.children.emplace_back(Element{.tag = node.name(), .line = line_of(node.name())});
            if (depth > max_element_depth) {
                report_.error(file_, element.line,
                              fmt::format("the tree is nested deeper than {} nodes", max_tree_depth));
                return false;
            }
            convert_attributes(node, element);
            if (!convert_children(node, element, depth + 1)) return false;
        }
        return true;
    }

    void convert_attributes(const pugi::xml_node& node, Element& into) {
        std::set<std::string_view> seen;
        for (const pugi::xml_attribute& attribute : node.attributes()) {
            const int line = line_of(attribute.name());
            if (seen.insert(attribute.name()).second) {
                const std::string_view value = trim(attribute.value());
                into.attributes.push_back(
                    {attribute.name(), std::string{value}, value.empty() ? line : line_of(value)});
            } else {
                report_.error(file_, line,
                              fmt::format("<{}> has the attribute '{}' twice", into.tag, attribute.name()));
            }
        }
        std::ranges::sort(into.attributes, {}, &Attribute::name);
    }

    std::string text_;
    LineIndex lines_;
    std::string_view file_;
    Report& report_;
};

} // namespace

const Attribute* Element::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found != attributes.end() ? &*found : nullptr;
}

std::string_view Element::value(std::string_view name) const {
    const Attribute* const attribute = find(name);
    return attribute != nullptr ? attribute->value : std::string_view{};
}

void Element::set(std::string_view name, std::string value, int at_line) {
    erase(name);
    const auto place = std::ranges::lower_bound(attributes, name, std::less<>{}, &Attribute::name);
    attributes.insert(place, {std::string{name}, std::move(value), at_line > 0 ? at_line : line});
}

std::optional<Attribute> Element::erase(std::string_view name) {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    if (found == attributes.end()) return std::nullopt;
    Attribute taken = std::move(*found);
    attributes.erase(found);
    return taken;
}

void Element::wrap_in(std::string outer_tag) {
    Element outer{.tag = std::move(outer_tag), .line = line};
    outer.children.push_back(std::move(*this));
    *this = std::move(outer);
}

std::optional<Element> parse_xml(std::string text, std::string_view file, Report& report) {
    return Converter{std::move(text), file, report}.run();
}

} // namespace troupe::brain::detail
