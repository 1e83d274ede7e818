// Blackboard values: conversions, comparison, literals and text.
#include "cells.h"

#include <troupe/core/text.h>

#include <charconv>
#include <cmath>

namespace troupe::brain {
namespace {

/// From the most specific spelling to the least.
constexpr std::array value_types{Type::integer, Type::number, Type::boolean, Type::vector, Type::agent, Type::name};

std::string list_types(TypeSet types, bool articles) {
    if (types.has(Type::number))
        types = types & TypeSet{Type::number, Type::boolean, Type::vector, Type::agent, Type::name};
    std::string text;
    for (const Type type : value_types) {
        if (!types.has(type)) continue;
        if (!text.empty()) text += " or ";
        if (articles) text += type == Type::integer || type == Type::agent ? "an " : "a ";
        text += enum_names(type)[static_cast<std::size_t>(type)];
    }
    return text;
}

} // namespace

std::string TypeSet::text() const { return *this == any() ? "any" : list_types(*this, false); }

std::string Value::text() const {
    switch (type()) {
    case Type::boolean: return std::get<bool>(held_) ? "true" : "false";
    case Type::integer: return std::to_string(std::get<std::int64_t>(held_));
    case Type::number: return to_text(std::get<float>(held_));
    case Type::vector: return to_text(std::get<Vec3>(held_));
    case Type::agent: return "entity " + std::to_string(std::get<EntityId>(held_).index);
    case Type::name: return std::get<std::string>(held_);
    case Type::unset: break;
    }
    return "unset";
}

Value parse_value(std::string_view text, TypeSet types) {
    text = trim(text);
    if (text.empty() || text == "unset") return {};
    if (types.has(Type::boolean) && (text == "true" || text == "false")) return text == "true";
    const std::optional<double> number = parse_number(text);
    if (number && std::abs(*number) < 1e15 && (types.has(Type::integer) || types.has(Type::number)))
        return *number == std::floor(*number) ? Value{static_cast<std::int64_t>(*number)} : Value{*number};
    if (const std::optional<Vec3> point = parse_point(text); point && types.has(Type::vector)) return *point;
    return text;
}

Cell borrow(const Value& value) {
    return detail::to_cell(value, [](const std::string& text) { return Name::borrowed(text.c_str()); });
}

Value to_value(const Cell& cell) {
    switch (cell.type) {
    case Type::boolean: return cell.as<bool>();
    case Type::integer: return cell.as<std::int64_t>();
    case Type::number: return cell.as<float>();
    case Type::vector: return cell.as<Vec3>();
    case Type::agent: return cell.as<EntityId>();
    case Type::name: return cell.as<Name>().text();
    case Type::unset: break;
    }
    return {};
}

namespace detail {
namespace {

double as_double(const Cell& cell) {
    return cell.type == Type::integer ? static_cast<double>(cell.as<std::int64_t>()) : cell.as<float>();
}

std::optional<Cell> whole_number(double number) {
    if (number != std::trunc(number) || std::abs(number) > 0x1p53) return std::nullopt;
    return to_cell(static_cast<std::int64_t>(number));
}

std::optional<Cell> parse_integer(const std::string& text) {
    std::int64_t integer = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, integer);
    if (error == std::errc{} && stop == end) return to_cell(integer);
    const auto number = parse_number(text);
    return number ? whole_number(*number) : std::nullopt;
}

std::optional<Cell> parse_as(const std::string& text, Type type) {
    switch (type) {
    case Type::boolean:
        if (text == "1" || to_lower(text) == "true") return to_cell(true);
        if (text == "0" || to_lower(text) == "false") return to_cell(false);
        break;
    case Type::integer: return parse_integer(text);
    case Type::number:
        if (const auto number = parse_number(text); number && std::abs(*number) <= std::numeric_limits<float>::max())
            return to_cell(static_cast<float>(*number));
        break;
    case Type::vector:
        if (const auto point = parse_point(text); point && is_finite(*point)) return to_cell(*point);
        break;
    case Type::name: return to_cell(Name::borrowed(text.c_str()));
    case Type::agent:
    case Type::unset: break;
    }
    return std::nullopt;
}

} // namespace

Cell to_cell(const Value& value, FunctionRef<Name(const std::string&)> store) {
    if (const auto* flag = value.get_if<bool>()) return to_cell(*flag);
    if (const auto* integer = value.get_if<std::int64_t>()) return to_cell(*integer);
    if (const auto* number = value.get_if<float>()) return to_cell(*number);
    if (const auto* vector = value.get_if<Vec3>()) return to_cell(*vector);
    if (const auto* agent = value.get_if<EntityId>()) return to_cell(*agent);
    if (const auto* name = value.get_if<std::string>()) return to_cell(store(*name));
    return {};
}

std::uint32_t cell_size(TypeSet types) {
    static_assert(sizeof(Name) <= sizeof(std::int64_t) && sizeof(EntityId) <= sizeof(std::int64_t));
    if (types.has(Type::vector)) return sizeof(Cell);
    if (types.has(Type::integer) || types.has(Type::agent) || types.has(Type::name)) return 1 + sizeof(std::int64_t);
    return 1 + (types.has(Type::number) ? sizeof(float) : sizeof(bool));
}

std::optional<Cell> fit(const Cell& value, TypeSet types) {
    if (value.type == Type::unset || types.has(value.type)) return value;
    if (value.type == Type::integer && types.has(Type::number)) return to_cell(static_cast<float>(as_double(value)));
    if (value.type == Type::number && types.has(Type::integer)) return whole_number(as_double(value));
    return std::nullopt;
}

std::partial_ordering compare(const Cell& a, const Cell& b) {
    const auto same_if = [](bool equal) {
        return equal ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
    };
    if (a.type != b.type) {
        return numeric.has(a.type) && numeric.has(b.type) ? as_double(a) <=> as_double(b) : same_if(false);
    }
    switch (a.type) {
    case Type::boolean: return same_if(a.as<bool>() == b.as<bool>());
    case Type::integer: return a.as<std::int64_t>() <=> b.as<std::int64_t>();
    case Type::number: return a.as<float>() <=> b.as<float>();
    case Type::vector: return same_if(a.as<Vec3>() == b.as<Vec3>());
    case Type::agent: return same_if(a.as<EntityId>() == b.as<EntityId>());
    case Type::name: return same_if(a.as<Name>() == b.as<Name>());
    case Type::unset: break;
    }
    return same_if(true);
}

std::optional<Cell> parse_literal(const std::string& text, TypeSet types) {
    for (const Type type : value_types) {
        if (!types.has(type)) continue;
        if (const auto cell = parse_as(text, type)) return cell;
    }
    return std::nullopt;
}

TypeSet literal_types(const std::string& text) {
    TypeSet types;
    for (const Type type : value_types) {
        if (parse_as(text, type)) types = types | TypeSet{type};
    }
    return types;
}

std::string with_article(TypeSet types) { return types == TypeSet::any() ? "a value" : list_types(types, true); }

std::string not_among(std::string_view text, std::span<const std::string> choices) {
    std::string all;
    for (const std::string& choice : choices) all.append(all.empty() ? "one of " : ", ").append(choice);
    const std::vector<std::string_view> known{choices.begin(), choices.end()};
    return all + ", not '" + excerpt(text) + "'" + did_you_mean(text, known);
}

std::vector<std::string> split_words(std::string_view list) {
    constexpr std::string_view gaps = " \t\n,;";
    std::vector<std::string> words;
    for (std::size_t start = list.find_first_not_of(gaps); start != std::string_view::npos;) {
        const std::size_t end = list.find_first_of(gaps, start);
        words.emplace_back(list.substr(start, end - start));
        start = list.find_first_not_of(gaps, end);
    }
    return words;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::size_t length = std::min({text.size(), text.find('\n'), longest});
    const auto continues_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (length > 0 && length < text.size() && continues_letter(text[length])) --length;
    return std::string{text.substr(0, length)} + (length < text.size() ? "..." : "");
}

} // namespace detail
} // namespace troupe::brain
