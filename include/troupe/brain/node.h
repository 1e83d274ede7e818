// What a node type looks like, to the compiler and to an editor.
//
// A node is a struct that all agents share, so its functions are const. Its fields() list names its ports: constants
// (bool, numbers, Vec3, std::string, a NamedEnum, or a std::optional of one), In<T>, Out<T>, AnyIn, AnyOut,
// Expression and Topic. It may also have:
//
//     struct State { ...; void fields(auto& f); };  // One for each agent: plain data, fresh at each entry.
//     static constexpr bool keeps_state = true;     // The State lasts from one entry to the next.
//     void start(Context&, State&) const;           // On entry.
//     void halt(Context&, State&) const;            // An action is aborted; a service's branch ends in any way.
//     Status leave(Context&, State&) const;         // A slow exit: each tick after an abort while running; then halt.
//     static constexpr float exit_timeout = 5;      // Seconds after which leave() is cut short.
//     void pause(Context&, State&) const;           // It will not be ticked for a while,
//     void resume(Context&, State&) const;          // and is about to be again. An abort can come instead.
//     Tick next_event(Context&, State&) const;      // When it needs its next tick, if no message, key or arrival comes
//                                                   // first. Without it, a far agent is ticked every few seconds.
//     void prepare(Setup&);                         // Once, when the tree is compiled: see setup.h.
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

/// What a Decorator wraps.
class Child {
public:
    Child(Context& context, const void* parent) : context_(context), parent_(parent) {}

    /// At most once a tick while it is running. If the decorator ends before its child, the child is aborted.
    Status tick() const;
    void abort() const;

private:
    Context& context_;
    const void* parent_;
};

/// A node around one child, with `Status decorate(Context&, State&, Child) const`.
template <class T>
concept Decorator = requires(const T& node, Context& context, Child child) {
    { node.decorate(context, child) } -> std::same_as<Status>;
} || requires(const T& node, Context& context, typename T::State& state, Child child) {
    { node.decorate(context, state, child) } -> std::same_as<Status>;
};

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

/// A part is never run: it tells its parent something, as a Transition does its State. flow.h has the last kind.
enum class NodeKind : std::uint8_t { action, condition, service, decorator, composite, part, flow };

constexpr auto enum_names(NodeKind /*kind*/) {
    return std::array<std::string_view, 7>{"action", "condition", "service", "decorator", "composite", "part", "flow"};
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
    std::string refers_to{};            ///< What a literal must be the name of, such as "link"; empty if nothing.
};

struct NodeInfo {
    std::string name{};
    std::string help{};
    NodeKind kind = NodeKind::action;
    std::vector<PortInfo> ports{};
    std::string family{};              ///< A heading for references and palettes.
    bool takes_any_attribute = false;  ///< Beside its ports. A node says so with a static member of this name.
    std::vector<std::string> inputs{}; ///< Of a node of a flow graph, like its outputs.
    std::vector<std::string> outputs{};
};

} // namespace troupe::brain
