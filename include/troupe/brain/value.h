// What a blackboard key can hold.
#pragma once

#include <troupe/core/ids.h>
#include <troupe/core/math.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace troupe::brain {

enum class Type : std::uint8_t { unset, boolean, integer, number, vector, agent, name };

constexpr auto enum_names(Type /*type*/) {
    return std::array<std::string_view, 7>{"unset", "bool", "integer", "number", "vector", "agent", "name"};
}

/// The types that a key or a port accepts. Usually one; a place is a vector or an agent.
class TypeSet {
public:
    constexpr TypeSet() = default;
    constexpr TypeSet(std::initializer_list<Type> types) {
        for (const Type type : types) bits_ |= bit(type);
    }
    static constexpr TypeSet any() {
        return {Type::boolean, Type::integer, Type::number, Type::vector, Type::agent, Type::name};
    }

    constexpr bool has(Type type) const { return (bits_ & bit(type)) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr TypeSet operator&(TypeSet other) const { return TypeSet{bits_ & other.bits_}; }
    constexpr TypeSet operator|(TypeSet other) const { return TypeSet{bits_ | other.bits_}; }
    bool operator==(const TypeSet&) const = default;
    /// Such as "number", "vector or agent" or "any".
    std::string text() const;

private:
    constexpr explicit TypeSet(unsigned bits) : bits_(bits) {}
    static constexpr unsigned bit(Type type) { return 1U << static_cast<unsigned>(type); }

    unsigned bits_ = 0;
};

/// A key's value as hosts and files see it. The default is unset.
class Value {
public:
    Value() = default;
    template <std::same_as<bool> T> // A template, so that no pointer turns into a bool.
    Value(T flag) : held_(flag) {}
    template <std::integral T>
        requires(!std::same_as<T, bool>)
    Value(T integer) : held_(static_cast<std::int64_t>(integer)) {}
    template <std::floating_point T>
    Value(T number) : held_(static_cast<float>(number)) {}
    Value(Vec3 vector) : held_(vector) {}
    /// A null id is unset.
    Value(EntityId agent) {
        if (agent) held_ = agent;
    }
    Value(std::string name) : held_(std::move(name)) {}
    Value(std::string_view name) : held_(std::string{name}) {}
    Value(const char* name) : held_(std::string{name}) {}

    Type type() const { return static_cast<Type>(held_.index()); }
    bool is_set() const { return type() != Type::unset; }
    /// Null unless it holds a T: bool, std::int64_t, float, Vec3, EntityId or std::string.
    template <class T>
    const T* get_if() const {
        return std::get_if<T>(&held_);
    }
    /// For messages.
    std::string text() const;
    bool operator==(const Value&) const = default;

private:
    std::variant<std::monostate, bool, std::int64_t, float, Vec3, EntityId, std::string> held_;
};

/// What a person has typed, as the most specific of the types: `true`, `3`, `1, 0, 2` or else a name. Nothing, or
/// `unset`, is unset.
Value parse_value(std::string_view text, TypeSet types);

} // namespace troupe::brain
