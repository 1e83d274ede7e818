// What a node of a flow graph looks like. docs/flow.md describes the graphs.
//
// Like a tree's node it is a shared struct with a fields() list. Its State, if it has one, lasts for the graph's life.
//
//     static constexpr std::string_view inputs = "in reset";  // Numbered from 0. Either list may be empty.
//     static constexpr std::string_view outputs = "out";
//     void receive(Flow&, State&, int input) const;           // A pulse has come in.
//     void update(Flow&, State&) const;                       // Once a tick, for a node that starts pulses.
//
// A node with no inputs needs no receive(), and one with no State leaves out that parameter.
#pragma once

#include <troupe/brain/registry.h>

#include <string_view>
#include <utility>

namespace troupe::brain {

inline constexpr int max_pulse_depth = 200;  ///< Nodes in a row that one pulse can pass.
inline constexpr int max_pulses = 1'000'000; ///< In one tick of a graph.

namespace detail {
struct Circuit;
} // namespace detail

/// What travels along a wire. A node's ports and expressions see it as the keys `agent` and `value`.
struct Pulse {
    EntityId agent{};
    Cell value{};
};

/// Valid during one call of a node.
class Flow {
public:
    Flow(detail::Circuit& circuit, std::uint32_t node, Pulse pulse) : circuit_(circuit), node_(node), pulse_(pulse) {}

    Context& context() const;
    /// The one that has come in; empty in update().
    const Pulse& pulse() const { return pulse_; }
    /// Returns once everything that is wired to the output has run, in the order of the wires.
    void fire(int output, const Pulse& pulse);
    void fire(int output) { fire(output, pulse_); }
    bool is_wired(int output) const;
    /// Whether a limit has been passed in this tick, so that pulses go nowhere.
    bool is_cut() const;
    /// Reports a mistake at the node's line.
    void fault(std::string_view cause) const;

private:
    detail::Circuit& circuit_;
    std::uint32_t node_;
    Pulse pulse_;
};

template <class T>
concept FlowNode = requires {
    std::string_view{T::inputs};
    std::string_view{T::outputs};
};

namespace detail {
void add_flow_type(Registry& registry, std::string_view name, std::string_view help, NodeType type,
                   std::string_view inputs, std::string_view outputs);
} // namespace detail

/// A graph calls it `name`, and the registry `flow.name`.
template <FlowNode T>
void add_flow_node(Registry& registry, std::string_view name, std::string_view help = {}, T prototype = {}) {
    using namespace detail;
    using State = StateOf<T>;
    NodeType type = erase(std::move(prototype), NodeKind::flow, nullptr);
    if constexpr (!std::string_view{T::inputs}.empty()) {
        type.receive = [](const NodeHead& head, Flow& flow, [[maybe_unused]] void* state, int input) {
            if constexpr (std::is_empty_v<State>) {
                object_of<T>(head).receive(flow, input);
            } else {
                object_of<T>(head).receive(flow, *static_cast<State*>(state), input);
            }
        };
    }
    if constexpr (requires { &T::update; }) {
        type.update = [](const NodeHead& head, Flow& flow, [[maybe_unused]] void* state) {
            if constexpr (std::is_empty_v<State>) {
                object_of<T>(head).update(flow);
            } else {
                object_of<T>(head).update(flow, *static_cast<State*>(state));
            }
        };
    }
    add_flow_type(registry, name, help, std::move(type), T::inputs, T::outputs);
}

} // namespace troupe::brain
