// Converting, comparing and parsing blackboard values.
#pragma once

#include <troupe/brain/detail/port_list.h>
#include <troupe/brain/ports.h>
#include <troupe/core/function_ref.h>

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::brain::detail {

inline constexpr TypeSet numeric{Type::integer, Type::number};

using brain::to_cell;
/// `store` finds a lasting home for the text of a name.
Cell to_cell(const Value& value, FunctionRef<Name(const std::string&)> store);
/// The bytes that a key of these types takes in a block.
std::uint32_t cell_size(TypeSet types);
/// The value as one of `types`, if it is unset, is one already, or is a number that converts.
std::optional<Cell> fit(const Cell& value, TypeSet types);
/// Integers and numbers compare by value. Other values are equivalent or unordered.
std::partial_ordering compare(const Cell& a, const Cell& b);

/// The text as the most specific of `types` that it spells. A name points into `text`.
std::optional<Cell> parse_literal(const std::string& text, TypeSet types);
/// Every type that the text spells.
TypeSet literal_types(const std::string& text);
/// Such as "an integer" or "a vector or an agent".
std::string with_article(TypeSet types);
/// Such as "one of calm, tense, not 'tens'; did you mean 'tense'?".
std::string not_among(std::string_view text, std::span<const std::string> choices);
/// The words of a list, which white space or commas part.
std::vector<std::string> split_words(std::string_view list);
/// For messages: the start of a text, on one line.
std::string excerpt(std::string_view text);

} // namespace troupe::brain::detail
