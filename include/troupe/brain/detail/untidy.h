// Reads elements as leniently as CryEngine's files need.
#pragma once

#include <troupe/brain/detail/xml.h>
#include <troupe/core/fields.h>

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::brain::detail {

/// Names match in either case. Stray text and a misspelt attribute are warnings, and the latter is taken for the
/// nearest known one. Everything must outlive this object.
class Untidy {
public:
    /// `known` lists the attributes, apart by spaces. A `*` among them allows any others.
    Untidy(const Element& element, std::string_view known, std::string_view file, Report& report);

    const Element& element() const { return element_; }
    /// Null if it is missing or empty.
    const Attribute* find(std::string_view name) const;
    std::string text(std::string_view name) const { return find(name) != nullptr ? find(name)->value : ""; }
    /// Like text(), but an error if it is missing.
    std::string required(std::string_view name) const;
    /// With no fallback, it is required.
    double number(std::string_view name, std::optional<double> fallback = {}, Range<double> range = {0, 1e6}) const;
    bool flag(std::string_view name, bool fallback = false) const;
    /// One of the choices, as it is spelt there. The first stands for a missing value and, with a warning, for one
    /// that is like none.
    std::string_view choice(std::string_view name, std::initializer_list<std::string_view> choices) const;

    void error(std::string cause, std::string_view attribute = {}) const;
    void warning(std::string cause, std::string_view attribute = {}) const;

private:
    int line_of(std::string_view name) const {
        const Attribute* const attribute = find(name);
        return attribute != nullptr ? attribute->line : element_.line;
    }

    const Element& element_;
    std::string_view file_;
    Report& report_;
    std::map<std::string, const Attribute*, std::less<>> attributes_;
};

/// In either case.
bool has_tag(const Element& element, std::string_view tag);

} // namespace troupe::brain::detail
