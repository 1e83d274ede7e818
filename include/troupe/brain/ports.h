// The members through which a node reads and writes the blackboard.
#pragma once

#include <troupe/brain/value.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>

namespace troupe::brain {

/// Text on a blackboard. It is only a pointer, so that writing one allocates nothing.
class Name {
public:
    constexpr Name() = default;
    consteval Name(const char* literal) : text_(literal) {}
    /// For text that stays in place as long as the tree, such as a std::string member of a node. Context::keep()
    /// takes any other.
    static Name borrowed(const char* text) {
        Name name;
        name.text_ = text;
        return name;
    }

    std::string_view text() const { return text_; }
    const char* c_str() const { return text_; }
    bool operator==(Name other) const { return text_ == other.text_ || std::strcmp(text_, other.text_) == 0; }

private:
    const char* text_ = "";
};

/// An agent, or a fixed point if `agent` is null.
struct Place {
    Vec3 point{};
    EntityId agent{};
};

/// What In and Out can carry.
template <class T>
concept PortValue = std::integral<T> || std::same_as<T, float> || std::same_as<T, Vec3> || std::same_as<T, EntityId> ||
                    std::same_as<T, Name> || std::same_as<T, Place>;

/// A note after a port: a tree must give it. An In with no default is required anyway.
struct Required {};
/// A note after an In with no default: a tree may leave it out.
struct Optional {};

/// A note after a port: a name in it is that of something in the level, such as a "link". See Tree::references().
struct RefersTo {
    std::string_view kind;
};

/// A constant takes a literal, `in` a literal or a key, `key` a key that it reads and `out` a key that it writes.
enum class Direction : std::uint8_t { constant, in, key, out, expression, topic };

constexpr auto enum_names(Direction /*direction*/) {
    return std::array<std::string_view, 6>{"constant", "in", "key", "out", "expression", "topic"};
}

/// A value of any type that owns nothing. In an agent's block, only the bytes that its key's types need are its own.
struct Cell {
    Type type = Type::unset;
    std::array<std::byte, sizeof(Vec3)> payload{};

    template <class T>
    T as() const {
        T value;
        std::memcpy(static_cast<void*>(&value), payload.data(), sizeof value);
        return value;
    }
    template <class T>
    static Cell holding(Type type, T value) {
        Cell cell{.type = type};
        std::memcpy(cell.payload.data(), &value, sizeof value);
        return cell;
    }
};

/// A null agent, and a number that is not finite, are unset.
template <PortValue T>
Cell to_cell(T value) {
    if constexpr (std::same_as<T, bool>) {
        return Cell::holding(Type::boolean, value);
    } else if constexpr (std::integral<T>) {
        return Cell::holding(Type::integer, static_cast<std::int64_t>(value));
    } else if constexpr (std::same_as<T, float>) {
        return std::isfinite(value) ? Cell::holding(Type::number, value) : Cell{};
    } else if constexpr (std::same_as<T, Vec3>) {
        return is_finite(value) ? Cell::holding(Type::vector, value) : Cell{};
    } else if constexpr (std::same_as<T, EntityId>) {
        return value ? Cell::holding(Type::agent, value) : Cell{};
    } else if constexpr (std::same_as<T, Name>) {
        return Cell::holding(Type::name, value);
    } else {
        return value.agent ? to_cell(value.agent) : to_cell(value.point);
    }
}

/// A copy that owns its text.
Value to_value(const Cell& cell);
/// A text points into `value`.
Cell borrow(const Value& value);

namespace detail {

/// The types that can be read as a T.
template <PortValue T>
constexpr TypeSet types_of() {
    if constexpr (std::same_as<T, bool>) return {Type::boolean};
    if constexpr (std::integral<T>) return {Type::integer};
    if constexpr (std::same_as<T, float>) return {Type::integer, Type::number};
    if constexpr (std::same_as<T, Vec3>) return {Type::vector};
    if constexpr (std::same_as<T, EntityId>) return {Type::agent};
    if constexpr (std::same_as<T, Name>) return {Type::name};
    return {Type::vector, Type::agent};
}

/// Where a port's value comes from: a key, or else a literal, which may be unset.
struct Binding {
    static constexpr std::uint32_t no_key = ~0U;

    std::uint32_t key = no_key;
    std::uint32_t offset = 0; ///< Of the key in an agent's block.
    Cell literal{};
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();
};

template <PortValue T>
std::optional<T> from_cell(const Cell& cell, const Binding& port) {
    if (!types_of<T>().has(cell.type)) return std::nullopt;
    if constexpr (std::same_as<T, Place>) {
        return cell.type == Type::agent ? Place{.agent = cell.as<EntityId>()} : Place{.point = cell.as<Vec3>()};
    } else if constexpr (std::is_arithmetic_v<T> && !std::same_as<T, bool>) {
        const T value =
            cell.type == Type::integer ? static_cast<T>(cell.as<std::int64_t>()) : static_cast<T>(cell.as<float>());
        const double wide =
            cell.type == Type::integer ? static_cast<double>(cell.as<std::int64_t>()) : cell.as<float>();
        return wide < port.min || wide > port.max ? static_cast<T>(std::clamp(wide, port.min, port.max)) : value;
    } else {
        return cell.as<T>();
    }
}

} // namespace detail

/// A port that a tree sets to a literal or to a `{key}`. Read it with Context::get().
template <PortValue T>
struct In {
    In() = default;
    /// With the value that it has if the tree leaves it out.
    In(T fallback) : binding{.literal = to_cell(fallback)} {}

    /// Whether the tree gave it, or it has a default.
    bool given() const { return binding.key != detail::Binding::no_key || binding.literal.type != Type::unset; }

    detail::Binding binding{};
};

/// A port that a tree sets to a `{key}`, which the node writes with Context::set() and may read back. If the tree
/// leaves it out, writes are dropped.
template <PortValue T>
struct Out {
    bool given() const { return binding.key != detail::Binding::no_key; }

    detail::Binding binding{};
};

/// A port of any type, read and written as a Cell. Those in one node's field list share their type.
template <Direction Way>
struct AnyPort {
    static constexpr Direction any_direction = Way;

    bool given() const { return binding.key != detail::Binding::no_key || binding.literal.type != Type::unset; }

    detail::Binding binding{};
};
using AnyIn = AnyPort<Direction::in>;
using AnyOut = AnyPort<Direction::out>;

/// A port that holds code such as `health < 20 && !fleeing`. Run it with Context::evaluate() or Context::holds().
struct Expression {
    static constexpr std::uint32_t none = ~0U;

    bool given() const { return index != none; }

    std::uint32_t index = none;
};

/// A port that names the messages which a node listens for. An agent's inbox takes no others.
struct Topic {
    static constexpr std::uint32_t none = ~0U;

    bool given() const { return index != none; }

    std::uint32_t index = none;
};

} // namespace troupe::brain
