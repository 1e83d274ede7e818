// Field lists. A type names its state once:
//
//     void fields(auto& f) { f("until", until); f("seconds", seconds, Range{0.0f, 600.0f}); }
//
// and saving and hashing (archive.h), inspection (describe.h) and checking (validate.h) all walk that list.
// A field is a number, bool, enum, string, std::optional, list, or another type with a field list.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace troupe {

/// A field's name, which must be a literal. Saves know a field by it: renaming one drops its saved value.
struct FieldName {
    consteval FieldName(const char* name) : text(name) {
        for (const char letter : text) tag = (tag ^ static_cast<unsigned char>(letter)) * 16777619U;
    }

    std::string_view text;
    std::uint32_t tag = 2166136261U; ///< FNV-1a of the name.
};

/// A note after a field: the values that it accepts, both ends included.
template <class T>
struct Range {
    T min;
    T max;
};
template <class T>
Range(T, T) -> Range<T>;

/// A note after a field: one line for references and editors, with the unit.
struct Help {
    std::string_view text;
};

namespace detail {
struct AnyVisitor {
    void operator()(FieldName /*name*/, auto& /*value*/, const auto&... /*notes*/) {}
};
template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;
} // namespace detail

template <class T>
concept HasFields = requires(T& value, detail::AnyVisitor& visitor) { value.fields(visitor); };

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept Text = std::convertible_to<const T&, std::string_view>;

template <class T>
concept List = !Text<T> && !HasFields<T> && requires(T& list) {
    list.data();
    list.size();
};

/// An enum numbered from 0 that has `constexpr auto enum_names(E)` beside it, returning an array of string views.
/// Its values are shown and read by name, and checked when they are loaded.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { enum_names(value).size(); };

template <NamedEnum T>
constexpr std::string_view name_of(T value) {
    return enum_names(value)[static_cast<std::size_t>(value)];
}

/// Walks the list of a constant value, for a visitor that only reads.
template <HasFields T>
void read_fields(const T& value, auto& visitor) {
    const_cast<T&>(value).fields(visitor);
}

} // namespace troupe
