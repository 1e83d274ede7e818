// The nodes of flow graphs that need no world.
#include "../cells.h"
#include "../inbox.h"
#include "../nodes/builtin.h"
#include "flow.h"

#include <troupe/brain/flow.h>
#include <troupe/brain/setup.h>
#include <troupe/core/inline_vector.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

struct Latch {
    bool is_set = false;

    void fields(auto& f) { f("is_set", is_set); }
};

struct Start {
    static constexpr std::string_view inputs{}, outputs = "out";
    using State = Latch;

    static void update(Flow& flow, State& state) {
        if (!std::exchange(state.is_set, true)) flow.fire(0);
    }
};

struct Timer {
    static constexpr std::string_view inputs = "start stop", outputs = "out";
    struct State {
        std::optional<Tick> due{};

        void fields(auto& f) { f("due", due); }
    };

    In<float> seconds{};
    In<float> deviation{0.0f};
    bool repeat = true;

    void fields(auto& f) {
        f("seconds", seconds, any_seconds, Help{"From 'start' to the pulse, and between pulses"});
        f("deviation", deviation, any_seconds, Help{"Seconds by which that varies at random, either way"});
        f("repeat", repeat, Help{"Whether it goes on until 'stop'"});
    }
    void receive(Flow& flow, State& state, int input) const {
        state.due = input == 0 ? next(flow.context()) : std::nullopt;
    }
    void update(Flow& flow, State& state) const {
        if (!state.due || flow.context().now() < *state.due) return;
        state.due = repeat ? next(flow.context()) : std::nullopt;
        flow.fire(0);
    }
    std::optional<Tick> next(Context& context) const {
        const Tick wait = varied_ticks(context, context.get(seconds).value_or(0), context.get(deviation).value_or(0));
        return context.now() + std::max<Tick>(wait, 1);
    }
};

struct Delay {
    static constexpr std::string_view inputs = "in cancel", outputs = "out";
    struct Held {
        Tick due = 0;
        EntityId agent{};

        void fields(auto& f) {
            f("due", due);
            f("agent", agent);
        }
    };
    struct State {
        InlineVector<Held, 256> held{};

        void fields(auto& f) { f("held", held); }
    };

    In<float> seconds{};

    void fields(auto& f) { f("seconds", seconds, any_seconds, Help{"How long; at least a tick"}); }
    void receive(Flow& flow, State& state, int input) const {
        const Context& context = flow.context();
        if (input == 1) return state.held.clear();
        if (state.held.full()) return flow.fault("a Delay holds at most 256 pulses, and has dropped one");
        const Tick wait = std::max<Tick>(context.ticks(context.get(seconds).value_or(0)), 1);
        state.held.push_back({context.now() + wait, flow.pulse().agent});
    }
    static void update(Flow& flow, State& state) {
        const auto is_due = [&](const Held& held) { return held.due <= flow.context().now(); };
        for (Held* held = nullptr; (held = std::ranges::find_if(state.held, is_due)) != state.held.end();) {
            const EntityId agent = held->agent;
            state.held.erase(held);
            flow.fire(0, {agent});
        }
    }
};

struct Gate {
    static constexpr std::string_view inputs = "in open close", outputs = "out blocked";
    struct State {
        std::optional<bool> is_open{}; ///< None while it is as it began.

        void fields(auto& f) { f("is_open", is_open); }
    };

    bool open = true;
    bool once = false;

    void fields(auto& f) {
        f("open", open, Help{"Whether it begins open"});
        f("once", once, Help{"Whether it closes behind each pulse that it lets through"});
    }
    void receive(Flow& flow, State& state, int input) const {
        const bool is_open = state.is_open.value_or(open);
        if (input != 0 || (is_open && once)) state.is_open = input == 1;
        if (input == 0) flow.fire(is_open ? 0 : 1);
    }
};

struct Counter {
    static constexpr std::string_view inputs = "in reset", outputs = "reached counted";
    struct State {
        std::uint32_t count = 0;

        void fields(auto& f) { f("count", count); }
    };

    In<std::uint32_t> limit{};

    void fields(auto& f) { f("limit", limit, Help{"The count at which it fires 'reached' and begins again"}); }
    void receive(Flow& flow, State& state, int input) const {
        const std::uint32_t count = input == 0 ? state.count + 1 : 0;
        const bool is_reached = count >= flow.context().get(limit).value_or(0);
        state.count = is_reached ? 0 : count;
        if (input != 0) return;
        flow.fire(1, {flow.pulse().agent, to_cell(count)});
        if (is_reached) flow.fire(0);
    }
};

struct RandomOutput {
    static constexpr std::string_view inputs = "in", outputs = "1 2 3 4 5 6 7 8";

    static void receive(Flow& flow, int /*input*/) {
        InlineVector<int, 8> wired;
        for (int output = 0; output < 8; ++output) {
            if (flow.is_wired(output)) wired.push_back(output);
        }
        if (!wired.empty()) flow.fire(wired[flow.context().random().below(static_cast<std::uint32_t>(wired.size()))]);
    }
};

struct Pick {
    static constexpr std::string_view inputs = "in", outputs = "out";

    std::string among{};
    std::vector<std::string> words{};

    void fields(auto& f) { f("among", among, Required{}, Help{"Names or numbers, apart by spaces"}); }
    void prepare(Setup& setup) {
        words = split_words(among);
        if (words.empty()) setup.error(setup.line(), "Pick needs something to pick among");
    }
    void receive(Flow& flow, int /*input*/) const {
        const std::string& word = words[flow.context().random().below(static_cast<std::uint32_t>(words.size()))];
        flow.fire(0, {flow.pulse().agent, parse_literal(word, TypeSet::any()).value_or(Cell{})});
    }
};

struct If {
    static constexpr std::string_view inputs = "in", outputs = "yes no";

    Expression condition{};

    void fields(auto& f) { f("condition", condition, Help{"Such as: score >= 3"}); }
    void receive(Flow& flow, int /*input*/) const { flow.fire(flow.context().holds(condition) ? 0 : 1); }
};

struct When {
    static constexpr std::string_view inputs{}, outputs = "yes no";
    using State = Latch;

    Expression condition{};

    void fields(auto& f) { f("condition", condition, Help{"Tested at every tick"}); }
    void update(Flow& flow, State& state) const {
        const bool holds = flow.context().holds(condition);
        if (std::exchange(state.is_set, holds) != holds) flow.fire(holds ? 0 : 1);
    }
};

struct RunScript {
    static constexpr std::string_view inputs = "in", outputs = "out";

    Expression code{};
    In<EntityId> agent{};

    void fields(auto& f) {
        f("code", code, Help{"Such as: score += 1"});
        f("agent", agent, Optional{}, Help{"The agent that the pulse goes on with; by default its own"});
    }
    void receive(Flow& flow, int /*input*/) const {
        Context& context = flow.context();
        const Cell result = context.evaluate(code);
        flow.fire(0, {agent.given() ? context.get(agent).value_or(EntityId{}) : flow.pulse().agent, result});
    }
};

struct OnMessage {
    static constexpr std::string_view inputs{}, outputs = "out";
    struct State {
        std::optional<Listener> listener{};

        void fields(auto& f) { f("listener", listener); }
    };

    Topic message{};

    void fields(auto& f) { f("message", message, Help{"Its topic"}); }
    void update(Flow& flow, State& state) const {
        Context& context = flow.context();
        if (!state.listener) state.listener = context.listen();
        // What these pulses send waits for the next tick, so that an echo cannot go on for ever.
        const std::uint32_t end = Inbox{Runner::of(context).brain()}.head().next;
        for (Listener ahead = *state.listener; const auto heard = context.hear(ahead, message);) {
            if (ahead.next > end) break;
            state.listener = ahead;
            flow.fire(0, {heard->sender, heard->value});
        }
    }
};

struct Log {
    static constexpr std::string_view inputs = "in", outputs = "out";

    In<Name> message{};

    void fields(auto& f) { f("message", message, Help{"The text"}); }
    void receive(Flow& flow, int /*input*/) const {
        if (const std::optional<Name> text = flow.context().get(message)) flow.context().outlet().log(*text);
        flow.fire(0);
    }
};

} // namespace

void add_flow_logic(Registry& registry) {
    add_flow_node<Start>(registry, "Start", "Fires in the graph's first tick");
    add_flow_node<Timer>(registry, "Timer", "Fires at an interval, or once, after it is started");
    add_flow_node<Delay>(registry, "Delay", "Passes each pulse on later, with its agent but not its value");
    add_flow_node<Gate>(registry, "Gate", "Passes pulses on while it is open");
    add_flow_node<Counter>(registry, "Counter", "Counts pulses; 'counted' has the count as its value");
    add_flow_node<RandomOutput>(registry, "Random", "Passes a pulse to one of its wired outputs, at random");
    add_flow_node<Pick>(registry, "Pick", "Passes a pulse on with a value picked at random");
    add_flow_node<If>(registry, "If", "Sorts pulses by an expression");
    add_flow_node<When>(registry, "When", "Fires when an expression turns true, or false again");
    add_flow_node<RunScript>(registry, "Script", "Runs an expression, whose result is the pulse's value");
    add_flow_node<OnMessage>(registry, "OnMessage", "Fires for each message to the level, with its sender and value");
    add_flow_node<Log>(registry, "Log", "Gives the host a 'log' event");
}

} // namespace troupe::brain::detail
