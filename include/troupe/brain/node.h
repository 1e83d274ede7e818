// What a node type looks like, to the compiler and to an editor.
//
// A node is a struct that all agents share, so its functions are const. Its fields() list names its ports: constants
// (bool, numbers, Vec3, std::string, a NamedEnum, or a std::optional of one), In<T> and Out<T>. It may also have:
//
//     struct State { ...; void fields(auto& f); };  // One for each agent: plain data, fresh at each entry.
//     static constexpr bool keeps_state = true;     // The State lasts from one entry to the next.
//     void start(Context&, State&) const;           // On entry.
//     void halt(Context&, State&) const;            // An action is aborted; a service's branch ends in any way.
//
// Any function can leave out its State parameter.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/core/fields.h>

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::brain {

/// A leaf with `Status tick(Context&, State&) const`, called once a tick from its entry until it ends.
template <class T>
concept Action = requires(const T& node, Context& context) {
    { node.tick(context) } -> std::same_as<Status>;
} || requires(const T& node, Context& context, typename T::State& state) {
    { node.tick(context, state) } -> std::same_as<Status>;
};

/// A leaf with `bool check(Context&) const`, which succeeds or fails at once.
template <class T>
concept Condition = requires(const T& node, Context& context) {
    { node.check(context) } -> std::same_as<bool>;
};

/// A decorator with `void update(Context&, State&) const`, called at an interval while its child is active, before
/// the child's tick. It gains the ports of ServiceTiming, whose defaults `static constexpr ServiceTiming timing` sets.
template <class T>
concept Service = requires(const T& node, Context& context) { node.update(context); } ||
                  requires(const T& node, Context& context, typename T::State& state) { node.update(context, state); };

struct ServiceTiming {
    float interval = 0.5f;
    float deviation = 0;
    bool on_entry = true;

    void fields(auto& f) {
        f("interval", interval, Range{0.0f, 1e9f}, Help{"Seconds between updates; 0 is every tick"});
        f("deviation", deviation, Range{0.0f, 1e9f}, Help{"Seconds by which each interval varies, either way"});
        f("on_entry", on_entry, Help{"Whether to update as the branch is entered"});
    }
};

enum class NodeKind : std::uint8_t { action, condition, service, decorator, composite };

constexpr auto enum_names(NodeKind /*kind*/) {
    return std::array<std::string_view, 5>{"action", "condition", "service", "decorator", "composite"};
}

/// A constant takes a literal, `in` a literal or a key, `key` a key that it reads and `out` a key that it writes.
enum class Direction : std::uint8_t { constant, in, key, out };

constexpr auto enum_names(Direction /*direction*/) {
    return std::array<std::string_view, 4>{"constant", "in", "key", "out"};
}

struct PortInfo {
    std::string name{};
    std::string help{};
    Direction direction = Direction::constant;
    TypeSet types{};
    bool required = false;
    Value default_value{}; ///< Unset if there is none.
    std::optional<Range<double>> range{};
    std::vector<std::string> choices{}; ///< An enum's names.
};

struct NodeInfo {
    std::string name{};
    std::string help{};
    NodeKind kind = NodeKind::action;
    std::vector<PortInfo> ports{};
};

} // namespace troupe::brain
