// Turns a node's field list into ports that the compiler can fill without knowing the node's type.
#pragma once

#include <troupe/brain/node.h>

#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace troupe::brain::detail {

/// A port of one node object: `binding`, or `index` for an Expression or a Topic, or `constant` with `assign`.
struct Port {
    PortInfo info{};
    Binding* binding = nullptr;
    std::uint32_t* index = nullptr;
    void* constant = nullptr;
    /// Takes a value of one of the port's types; for an enum, the number of the choice.
    void (*assign)(void* constant, const Cell& value) = nullptr;
};

class PortList {
public:
    template <class T>
    void operator()(FieldName name, T& member, const auto&... notes) {
        Port& port = ports.emplace_back();
        port.info.name = name.text;
        describe(port, member);
        (note(port, notes), ...);
    }

    /// For a node whose ports are known only at run time, from its `void list_ports(PortList&)`.
    void add(PortInfo info, Binding& binding) { ports.push_back({.info = std::move(info), .binding = &binding}); }

    std::vector<Port> ports;

private:
    static void describe(Port& port, Expression& member) { refer(port, Direction::expression, member.index); }
    static void describe(Port& port, Topic& member) { refer(port, Direction::topic, member.index); }

    static void refer(Port& port, Direction direction, std::uint32_t& index) {
        port.index = &index;
        port.info.direction = direction;
        port.info.required = true;
    }

    template <class T>
    static void describe(Port& port, In<T>& member) {
        bind<T>(port, Direction::in, member.binding);
        port.info.required = !member.given();
        port.info.default_value = to_value(member.binding.literal);
    }

    template <class T>
    static void describe(Port& port, Out<T>& member) {
        bind<T>(port, Direction::out, member.binding);
        // What is written must fit the key: an integer fits a number, and not the other way round.
        if constexpr (std::same_as<T, float>) port.info.types = {Type::number};
        if (port.info.types == TypeSet{Type::integer}) port.info.types = types_of<float>();
    }

    template <class T>
        requires requires { T::any_direction; }
    static void describe(Port& port, T& member) {
        port.binding = &member.binding;
        port.info.direction = T::any_direction;
        port.info.types = TypeSet::any();
        port.info.required = true;
    }

    template <class T>
    static void describe(Port& port, std::optional<T>& member) {
        T value = member.value_or(T{});
        describe(port, value);
        if (!member) port.info.default_value = {};
        port.constant = &member;
        port.assign = [](void* to, const Cell& cell) { *static_cast<std::optional<T>*>(to) = constant_of<T>(cell); };
    }

    template <class T>
    static void describe(Port& port, T& member) {
        if constexpr (NamedEnum<T>) {
            port.info.types = {Type::name};
            port.info.default_value = name_of(member);
            for (const std::string_view choice : enum_names(member)) port.info.choices.emplace_back(choice);
        } else if constexpr (std::same_as<T, std::string>) {
            port.info.types = {Type::name};
            port.info.default_value = member;
        } else {
            static_assert(std::is_arithmetic_v<T> || std::same_as<T, Vec3>,
                          "a port is a bool, a number, a Vec3, a std::string, a NamedEnum, an In or an Out");
            accept<std::conditional_t<std::floating_point<T>, float, T>>(port);
            port.info.default_value = member;
        }
        port.constant = &member;
        port.assign = [](void* to, const Cell& cell) { *static_cast<T*>(to) = constant_of<T>(cell); };
    }

    template <class T>
    static T constant_of(const Cell& cell) {
        if constexpr (std::same_as<T, std::string>) {
            return T{cell.as<Name>().text()};
        } else if constexpr (std::same_as<T, bool> || std::same_as<T, Vec3>) {
            return cell.as<T>();
        } else if constexpr (std::floating_point<T>) {
            return cell.type == Type::integer ? static_cast<T>(cell.as<std::int64_t>()) : cell.as<float>();
        } else {
            return static_cast<T>(cell.as<std::int64_t>());
        }
    }

    template <class T>
    static void bind(Port& port, Direction direction, Binding& binding) {
        port.binding = &binding;
        port.info.direction = direction;
        accept<T>(port);
    }

    template <class T>
    static void accept(Port& port) {
        port.info.types = types_of<T>();
        if constexpr (std::integral<T> && !std::same_as<T, bool>) {
            constexpr double exact = 0x1p53; // The limits pass through a double.
            using Limits = std::numeric_limits<T>;
            note(port, Range{std::max(static_cast<double>(Limits::min()), -exact),
                             std::min(static_cast<double>(Limits::max()), exact)});
        }
    }

    template <class Limit>
    static void note(Port& port, Range<Limit> range) {
        port.info.range = Range{static_cast<double>(range.min), static_cast<double>(range.max)};
    }
    static void note(Port& port, Help help) { port.info.help = help.text; }
    static void note(Port& port, RefersTo refers) { port.info.refers_to = refers.kind; }
    static void note(Port& port, Required /*note*/) { port.info.required = true; }
    static void note(Port& port, Optional /*note*/) { port.info.required = false; }
};

} // namespace troupe::brain::detail
