// Hierarchical state machines. A State may hold another machine, whose transitions can lead out of it.
#include "cells.h"
#include "compile/linker.h"
#include "nodes/builtin.h"

#include <fmt/core.h>

namespace troupe::brain::detail {
namespace {

enum class Ending : std::uint8_t { success, failure, end };
constexpr auto enum_names(Ending /*ending*/) { return std::array<std::string_view, 3>{"success", "failure", "end"}; }

void link_machine(const Node& node, Linker& linker);
void link_transition(const Node& node, Linker& linker);
void explain_machine(const Brain& brain, const Node& node, Describer& describer);

struct Transition {
    static constexpr Structure structure{.min_children = 0,
                                         .max_children = 0,
                                         .role = Role::transition,
                                         .parent = Role::state,
                                         .other_parent = Role::machine,
                                         .link = link_transition};

    std::string to{};
    Topic on{};
    Expression when{};
    std::optional<Ending> after{};
    In<float> wait{};
    std::vector<std::uint32_t> route{}; ///< The States that it enters, the outermost first.

    void fields(auto& f) {
        f("to", to, Required{}, Help{"A State of this machine or of one around it; Combat/Melee is one within Combat"});
        f("on", on, Optional{}, Help{"The message that it waits for"});
        f("when", when, Optional{}, Help{"What must hold; on its own, tested at every tick"});
        f("after", after, Help{"How the State must have ended"});
        f("wait", wait, Optional{}, any_seconds, Help{"Seconds that the State must have lasted"});
    }
};

struct MachineState {
    static constexpr Structure structure{.min_children = 0, .role = Role::state, .parent = Role::machine};

    std::uint64_t id = 0; ///< From its name, so that it outlasts edits. Never 0.
    Name announcement{};

    Status run(Visit visit) const {
        if (visit.entering && !announcement.text().empty()) visit.runner.outlet().set_state(announcement);
        const Node* const body = body_of(visit.node);
        return body != nullptr ? visit.runner.tick(*body) : Status::running;
    }
};

struct Memory {
    std::uint64_t current = 0;
    std::uint64_t wanted = 0; ///< What a transition has asked for.
    Tick since = 0;
    Listener listener{};

    void fields(auto& f) {
        f("current", current);
        f("wanted", wanted);
        f("since", since);
        f("listener", listener);
    }
};

std::uint64_t id_of(const Node& state) { return object_of<MachineState>(state).id; }

const Node* find_state(const Node& machine, std::uint64_t id) {
    for (const Node& child : children(machine)) {
        if (child.role == Role::state && id_of(child) == id) return &child;
    }
    return nullptr;
}

/// One machine during one tick.
class Turn {
public:
    Turn(Visit visit, Memory& memory, const Node& current)
        : runner_(visit.runner), machine_(visit.node), memory_(memory), current_(&current), cause_(&visit.node) {}

    Status run(std::size_t states) {
        if (memory_.wanted == 0 && !follow_messages())
            follow([](const Transition& way) { return !way.on.given() && !way.after; });
        // States that end at once lead on in the same tick, but not in a circle.
        for (std::size_t changes = 0; changes <= states && !leads_out_; ++changes) {
            change_over();
            const Status status = runner_.tick(*current_);
            if (memory_.wanted != 0) continue;
            if (status == Status::running || !follow_ending(status)) return status;
        }
        return Status::running;
    }

private:
    void change_over() {
        const Node* const next = find_state(machine_, std::exchange(memory_.wanted, 0));
        if (next == nullptr) return;
        runner_.abort(*current_, *cause_);
        current_ = next;
        memory_.current = id_of(*next);
        memory_.since = runner_.now();
    }

    bool follow_ending(Status status) {
        const Ending ending = status == Status::failure ? Ending::failure : Ending::success;
        return follow([&](const Transition& way) { return way.after == ending || way.after == Ending::end; });
    }

    /// Takes messages in their order, up to the first that leads somewhere.
    bool follow_messages() {
        if (runner_.program().inbox_capacity == 0) return false;
        const Inbox inbox{runner_.brain()};
        for (const Letter& letter : inbox.letters()) {
            if (letter.number < memory_.listener.next) continue;
            memory_.listener.next = letter.number + 1;
            if (!follow([&](const Transition& way) { return way.on.index == letter.topic; })) continue;
            inbox.consume(memory_.listener, letter);
            return true;
        }
        return false;
    }

    /// Takes the first that applies and is open: of the machine's own, and then of the State's.
    bool follow(FunctionRef<bool(const Transition&)> applies) {
        for (const Node* owner : {&machine_, current_}) {
            for (const Node& child : children(*owner)) {
                if (child.role != Role::transition) continue;
                const auto& way = object_of<Transition>(child);
                if (!applies(way) || !is_open(way, owner == &machine_)) continue;
                take(way);
                cause_ = &child;
                return true;
            }
        }
        return false;
    }

    bool is_open(const Transition& way, bool is_from_any) {
        // A condition that stays true would restart its own State at every tick.
        const bool only_polls = !way.on.given() && !way.after;
        if (is_from_any && only_polls && way.route.front() == current_->index) return false;
        if (way.wait.given() && runner_.now() < memory_.since + runner_.ticks(runner_.get(way.wait).value_or(infinity)))
            return false;
        return !way.when.given() || runner_.holds(way.when);
    }

    void take(const Transition& way) {
        const std::vector<Node>& nodes = runner_.program().nodes;
        for (const std::uint32_t state : way.route)
            runner_.state<Memory>(nodes[nodes[state].parent]).wanted = id_of(nodes[state]);
        leads_out_ = nodes[way.route.front()].parent != machine_.index;
    }

    Runner& runner_;
    const Node& machine_;
    Memory& memory_;
    const Node* current_;
    const Node* cause_;
    bool leads_out_ = false;
};

struct StateMachine {
    static constexpr Structure structure{.max_children = Structure::many,
                                         .role = Role::machine,
                                         .members = Role::state,
                                         .link = link_machine,
                                         .explain = explain_machine};
    static constexpr bool keeps_state = true;
    using State = Memory;

    std::string initial{};
    bool history = false;
    bool announce = true;
    std::uint32_t first = 0;
    std::size_t states = 0;

    void fields(auto& f) {
        f("initial", initial, Help{"The State to begin in; by default the first"});
        f("history", history, Help{"Whether to begin in the State that it was last in"});
        f("announce", announce, Help{"Whether entering a State names what the agent is doing, as SetState does"});
    }

    Status run(Visit visit, State& state) const {
        // The marks count first, so that no save can make it enter a second State.
        const Node* current = visit.entering ? nullptr : visit.runner.running_child(visit.node);
        if (current == nullptr && (!visit.entering || history)) current = find_state(visit.node, state.current);
        if (current == nullptr) current = &visit.runner.program().nodes[first];
        state.current = id_of(*current);
        if (visit.entering) {
            state.listener = visit.runner.listen();
            state.since = visit.runner.now();
        }
        return Turn{visit, state, *current}.run(states);
    }
    static void halt(Context& /*context*/, State& state) { state.wanted = 0; }
};

std::vector<const Node*> states_of(const Node& machine) {
    std::vector<const Node*> states;
    for (const Node& child : children(machine)) {
        if (child.role == Role::state) states.push_back(&child);
    }
    return states;
}

void link_machine(const Node& node, Linker& linker) {
    auto& machine = linker.object<StateMachine>(node);
    const std::vector<const Node*> states = linker.named_children(node, Role::state);
    for (const Node* state : states) {
        const std::string& name = linker.program().sources[state->index].label;
        linker.object<MachineState>(*state) = {.id = hash_bytes(as_bytes(name)) | 1,
                                               .announcement = Name::borrowed(machine.announce ? name.c_str() : "")};
    }
    if (states.empty()) return;
    const Node* const first = machine.initial.empty() ? states.front() : linker.find(states, machine.initial);
    if (first == nullptr) return linker.error(node, linker.unknown("State", machine.initial, states));
    machine.first = first->index;
    machine.states = states.size();
}

/// The States of the machines that a transition stands in, from the innermost outwards.
std::vector<const Node*> states_around(const Node& transition, const Program& program) {
    std::vector<const Node*> states;
    for (std::uint32_t above = transition.parent; above != no_node; above = program.nodes[above].parent) {
        if (program.nodes[above].role != Role::machine) continue;
        std::ranges::copy(states_of(program.nodes[above]), std::back_inserter(states));
    }
    return states;
}

std::vector<const Node*> states_within(const Node& state) {
    const Node* const machine = std::ranges::find(&state, state.end(), Role::machine, &Node::role);
    return machine != state.end() ? states_of(*machine) : std::vector<const Node*>{};
}

void link_transition(const Node& node, Linker& linker) {
    auto& way = linker.object<Transition>(node);
    if (!way.on.given() && !way.when.given() && !way.after && !way.wait.given())
        linker.error(node, "a Transition needs one of the ports on, when, after and wait");
    if (way.on.given() && way.after)
        linker.error(node, "a Transition cannot wait both for a message and for an ending");
    std::vector<const Node*> known = states_around(node, linker.program());
    for (std::string_view path = way.to; !path.empty() || way.route.empty();) {
        // A State's own name may have a slash.
        const std::size_t slash =
            linker.find(known, path) != nullptr ? path.size() : std::min(path.find('/'), path.size());
        const Node* const state = linker.find(known, path.substr(0, slash));
        if (state == nullptr) return linker.error(node, linker.unknown("State", path.substr(0, slash), known));
        way.route.push_back(state->index);
        path.remove_prefix(std::min(slash + 1, path.size()));
        if (!path.empty()) known = states_within(*state);
    }
}

void explain_machine(const Brain& brain, const Node& node, Describer& describer) {
    const auto& memory = brain.at<Memory>(node.state);
    if (const Node* state = find_state(node, memory.current)) describer("state", brain.program->label(*state));
    describer("since", memory.since);
}

} // namespace

void add_state_machines(Registry& registry) {
    add_control<StateMachine>(registry, "StateMachine",
                              "Runs one State at a time; ends when one ends and no Transition leads on");
    add_control<MachineState>(registry, "State", "Runs its nodes in order; with none, it stays. It needs a name");
    add_part<Transition>(registry, "Transition", "Leads out of its State or, directly in a machine, out of any");
}

} // namespace troupe::brain::detail
