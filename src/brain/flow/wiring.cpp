// Wires, and how pulses travel along them: depth first, so that one has done all its work before the next begins.
#include "../cells.h"
#include "../compile/linker.h"
#include "../nodes/builtin.h"
#include "flow.h"

#include <troupe/brain/flow.h>
#include <troupe/brain/trace.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain {
namespace detail {

namespace {

/// One end of a wire.
struct Terminal {
    std::uint32_t node = 0;
    int port = 0;
};

struct Connection {
    int output = 0;
    Terminal to{};
    std::uint32_t number = 0; ///< Among the graph's.
};

} // namespace

/// One graph during one tick.
struct Circuit {
    /// The reader declares these first.
    static constexpr std::uint32_t agent_key = 0;
    static constexpr std::uint32_t value_key = 1;

    Runner& runner;
    std::span<const std::vector<Connection>> wires; ///< By the node that they start from.
    int depth = 0;
    int pulses = 0;
    bool is_cut = false; ///< A limit was passed, and what is under way goes no further.

    void show(const Pulse& pulse) const {
        runner.brain().write_key(agent_key, to_cell(pulse.agent));
        runner.brain().write_key(value_key, pulse.value);
    }
};

namespace {

void link_graph(const Node& node, Linker& linker);

struct Wire {
    static constexpr Structure structure = leaf_structure(Role::wire, Role::flow_graph);

    std::string from{};
    std::string to{};

    void fields(auto& f) {
        f("from", from, Required{}, Help{"Outputs, each as node.port; a node alone means its first"});
        f("to", to, Required{}, Help{"Inputs, in the same way"});
    }
};

struct Graph {
    static constexpr Structure structure{
        .min_children = 0, .max_children = Structure::many, .role = Role::flow_graph, .link = link_graph};

    std::vector<std::vector<Connection>> wires{};
    std::vector<WireView> views{};

    Status run(Visit visit) const {
        Circuit circuit{visit.runner, wires};
        for (const Node& node : children(visit.node)) {
            if (node.type->update == nullptr) continue;
            Flow flow{circuit, node.index, {}};
            node.type->update(node, flow, visit.runner.brain().block + node.state);
        }
        return Status::running;
    }
};

std::vector<Terminal> find_terminals(std::string_view list, bool are_inputs, std::span<const Node* const> nodes,
                                     const Node& wire, Linker& linker) {
    std::vector<Terminal> terminals;
    const std::string_view kind = are_inputs ? "input" : "output";
    for (const std::string& word : split_words(list)) {
        const std::size_t dot = linker.find(nodes, word) != nullptr ? std::string::npos : word.rfind('.');
        const std::string name = word.substr(0, dot);
        const Node* const node = linker.find(nodes, name);
        if (node == nullptr) {
            linker.error(wire, linker.unknown("node named", name, nodes));
            continue;
        }
        const std::vector<std::string>& ports = are_inputs ? node->type->info.inputs : node->type->info.outputs;
        const auto port = dot == std::string::npos ? ports.begin() : std::ranges::find(ports, word.substr(dot + 1));
        if (port != ports.end()) {
            terminals.push_back({node->index, static_cast<int>(port - ports.begin())});
        } else if (ports.empty()) {
            linker.error(wire, fmt::format("'{}' has no {}s", name, kind));
        } else {
            linker.error(wire, fmt::format("an {} of '{}' is {}", kind, name, not_among(word.substr(dot + 1), ports)));
        }
    }
    if (list.empty()) linker.error(wire, fmt::format("a Wire needs an {}", kind));
    return terminals;
}

void link_graph(const Node& node, Linker& linker) {
    if (node.index != 0) return linker.error(node, "a flow graph cannot be a part of a tree");

    const std::vector<const Node*> nodes = linker.named_children(node, Role::flow_node);
    auto& [wires, views] = linker.object<Graph>(node);
    wires.resize(node.size);
    std::vector<bool> is_wired(node.size);
    std::size_t count = 0;
    for (const Node& child : children(node)) {
        if (child.role != Role::wire) continue;
        const std::vector<Terminal> starts = find_terminals(object_of<Wire>(child).from, false, nodes, child, linker);
        const std::vector<Terminal> ends = find_terminals(object_of<Wire>(child).to, true, nodes, child, linker);
        count += starts.size() * ends.size();
        if (count > max_pulses)
            return linker.error(child, fmt::format("a graph can have at most {} wires", max_pulses));
        for (const Terminal from : starts) {
            for (const Terminal to : ends) {
                wires[from.node].push_back({from.port, to, static_cast<std::uint32_t>(views.size())});
                views.push_back({from.node, from.port, to.node, to.port});
                is_wired[from.node] = is_wired[to.node] = true;
            }
        }
    }
    for (const Node* one : nodes) {
        if (!is_wired[one->index] && !linker.failed())
            linker.warning(*one, fmt::format("no wire leads to or from '{}'", linker.label(*one)));
    }
}

} // namespace

void add_flow_type(Registry& registry, std::string_view name, std::string_view help, NodeType type,
                   std::string_view inputs, std::string_view outputs) {
    static constexpr Structure structure = leaf_structure(Role::flow_node, Role::flow_graph);
    type.structure = &structure;
    type.state.kept = type.state.size > 0;
    type.info.inputs = split_words(inputs);
    type.info.outputs = split_words(outputs);
    registry.add_type(std::string{flow_prefix}.append(name), help, std::move(type));
}

void add_flow_wiring(Registry& registry) {
    add_control<Graph>(registry, "flow.Graph", "What a <FlowGraph> becomes");
    add_part<Wire>(registry, "flow.Wire", "Carries pulses from outputs to inputs");
}

} // namespace detail

std::span<const WireView> Tree::wires() const {
    if (!is_flow_graph()) return {};
    return detail::object_of<detail::Graph>(program_->nodes.front()).views;
}

Context& Flow::context() const { return circuit_.runner; }

bool Flow::is_wired(int output) const {
    return std::ranges::count(circuit_.wires[node_], output, &detail::Connection::output) > 0;
}

void Flow::fault(std::string_view cause) const {
    const detail::NodeSource& source = circuit_.runner.program().sources[node_];
    circuit_.runner.fault(source.file.text(), source.line, cause);
}

bool Flow::is_cut() const { return circuit_.is_cut; }

void Flow::fire(int output, const Pulse& pulse) {
    for (const detail::Connection& wire : circuit_.wires[node_]) {
        if (wire.output != output || circuit_.is_cut) continue;
        if (++circuit_.pulses > max_pulses || circuit_.depth >= max_pulse_depth) {
            fault(circuit_.pulses > max_pulses
                      ? fmt::format("more than {} pulses were sent in one tick", max_pulses)
                      : fmt::format("a pulse has passed {} nodes in one tick; a loop needs a Delay", max_pulse_depth));
            circuit_.is_cut = true;
            break;
        }
        const detail::Node& target = circuit_.runner.program().nodes[wire.to.node];
        if (Trace* const trace = circuit_.runner.trace())
            trace->add({TraceKind::pulsed, node_, wire.number, pulse.agent, pulse.value});
        Flow next{circuit_, target.index, pulse};
        circuit_.show(pulse);
        ++circuit_.depth;
        target.type->receive(target, next, circuit_.runner.brain().block + target.state, wire.to.port);
        --circuit_.depth;
    }
    circuit_.show(pulse_);
    // A loop does not keep the rest of the graph from running.
    if (circuit_.depth == 0 && circuit_.pulses <= max_pulses) circuit_.is_cut = false;
}

} // namespace troupe::brain
