// The nodes that follow the clock.
#include "builtin.h"

#include <troupe/brain/setup.h>
#include <troupe/core/inline_vector.h>

namespace troupe::brain::detail {
namespace {

Status run_until(Visit visit, Tick deadline) {
    if (visit.runner.now() < deadline) return visit.tick_child();
    visit.runner.abort(visit.node.child(), visit.node);
    return Status::failure;
}

struct Timeout {
    static constexpr Structure structure{};
    using State = Deadline;

    In<int> msec{};

    void fields(auto& f) { f("msec", msec, any_milliseconds, Help{"Milliseconds; 0 is no limit"}); }

    Status run(Visit visit, State& state) const {
        Runner& runner = visit.runner;
        if (visit.entering) {
            const std::optional<int> limit = runner.get(msec);
            if (!limit) return Status::failure;
            state.until =
                *limit > 0 ? runner.now() + milliseconds_to_ticks(runner, *limit) : std::numeric_limits<Tick>::max();
        }
        return run_until(visit, state.until);
    }
    static Tick next_event(Context& /*context*/, State& state) { return state.until; }
};

struct TimeLimit {
    static constexpr Structure structure{};
    using State = Deadline;

    In<float> seconds{};

    void fields(auto& f) { f("seconds", seconds, any_seconds, Help{"How long its child may run"}); }

    Status run(Visit visit, State& state) const {
        if (visit.entering)
            state.until = visit.runner.now() + visit.runner.ticks(visit.runner.get(seconds).value_or(0));
        return run_until(visit, state.until);
    }
    static Tick next_event(Context& /*context*/, State& state) { return state.until; }
};

struct Delay {
    static constexpr Structure structure{};
    using State = Deadline;

    In<int> delay_msec{};

    void fields(auto& f) { f("delay_msec", delay_msec, any_milliseconds, Help{"Milliseconds"}); }

    Status run(Visit visit, State& state) const {
        if (visit.entering) {
            const std::optional<int> delay = visit.runner.get(delay_msec);
            if (!delay) return Status::failure;
            state.until = visit.runner.now() + milliseconds_to_ticks(visit.runner, *delay);
        }
        return visit.runner.now() < state.until ? Status::running : visit.tick_child();
    }
    static Tick next_event(Context& context, State& state) { return context.now() < state.until ? state.until : never; }
};

/// The end of a cooldown that several nodes share. It is a key, so that a host can read and clear it.
struct Tag {
    std::string name{};
    AnyOut key{};

    void bind(Setup& setup) {
        if (!name.empty()) setup.bind_shared_key(key, "cooldown/" + name, {Type::integer});
    }
    Tick until(const Context& context) const {
        const Cell cell = context.get(key);
        return cell.type == Type::integer ? cell.as<Tick>() : 0;
    }
    void extend(Context& context, Tick to) const { context.set(key, to_cell(std::max(to, until(context)))); }
};

struct Cooldown {
    static constexpr Structure structure{.is_patient = true, .role = Role::cooldown};
    static constexpr bool keeps_state = true;
    using State = Deadline;

    In<float> seconds{};
    Tag tag{};
    bool after_failure = false;
    bool after_abort = true;

    void fields(auto& f) {
        f("seconds", seconds, any_seconds, Help{"How long it fails after its child has succeeded"});
        f("tag", tag.name, Help{"All of an agent's Cooldowns with one tag close together"});
        f("after_failure", after_failure, Help{"Whether a failure of the child starts it too"});
        f("after_abort", after_abort, Help{"Whether an abort starts it too"});
    }
    void prepare(Setup& setup) { tag.bind(setup); }

    bool is_closed(const Context& context, const State& state) const {
        return context.now() < (tag.key.given() ? tag.until(context) : state.until);
    }
    Status run(Visit visit, State& state) const {
        if (visit.entering && is_closed(visit.runner, state)) return Status::failure;
        const Status status = visit.tick_child();
        if (status == Status::success || (status == Status::failure && after_failure)) cool(visit.runner, state);
        return status;
    }
    void halt(Context& context, State& state) const {
        if (after_abort) cool(context, state);
    }
    void cool(Context& context, State& state) const {
        state.until = context.now() + context.ticks(context.get(seconds).value_or(0));
        tag.extend(context, state.until);
    }
};

struct StartCooldown {
    Tag tag{};
    In<float> seconds{};

    void fields(auto& f) {
        f("tag", tag.name, Required{}, Help{"Of the Cooldowns to close"});
        f("seconds", seconds, any_seconds, Help{"For how long at least"});
    }
    void prepare(Setup& setup) { tag.bind(setup); }
    Status tick(Context& context) const {
        tag.extend(context, context.now() + context.ticks(context.get(seconds).value_or(0)));
        return Status::success;
    }
};

/// Each turn of the test reaches the key late, and in its order.
struct ReactionDelay {
    static constexpr ServiceTiming timing{.interval = 0};
    struct State {
        InlineVector<Tick, 8> turns{}; ///< When each that is on its way arrives.
        bool is_noticed = false;

        void fields(auto& f) {
            f("turns", turns);
            f("is_noticed", is_noticed);
        }
    };

    Expression when{};
    In<float> seconds{};
    In<float> variation{0.0f};
    Out<bool> result{};

    void fields(auto& f) {
        f("when", when, Help{"What is so"});
        f("seconds", seconds, any_seconds, Help{"The least that it takes to notice a change"});
        f("variation", variation, any_seconds, Help{"Up to this many seconds are added, at random"});
        f("result", result, Required{}, Help{"What it has noticed; false at first"});
    }
    void update(Context& context, State& state) const {
        if (context.holds(when) != (state.is_noticed != (state.turns.size() % 2 == 1))) {
            const float lag =
                context.get(seconds).value_or(0) + context.random().between(0, context.get(variation).value_or(0));
            // What flickers too fast to be kept goes unnoticed.
            state.turns.full() ? state.turns.pop_back() : state.turns.push_back(context.now() + context.ticks(lag));
        }
        for (; !state.turns.empty() && state.turns[0] <= context.now(); state.turns.erase(state.turns.begin()))
            state.is_noticed = !state.is_noticed;
        context.set(result, state.is_noticed);
    }
    static Tick next_event(Context& /*context*/, State& state) { return state.turns.empty() ? never : state.turns[0]; }
};

} // namespace

bool is_cooling_down(const Runner& runner, const Node& cooldown) {
    return object_of<Cooldown>(cooldown).is_closed(runner, runner.state<Deadline>(cooldown));
}

void add_timers(Registry& registry) {
    add_control<Timeout>(registry, "Timeout", "Aborts its child and fails when the time is up");
    add_control<TimeLimit>(registry, "TimeLimit", "A Timeout in seconds");
    add_control<Delay>(registry, "Delay", "Waits, and then runs its child");
    add_control<Cooldown>(registry, "Cooldown", "Fails for a while after its child has run");
    registry.add<StartCooldown>("StartCooldown", "Closes the Cooldowns with a tag");
    registry.add<ReactionDelay>("ReactionDelay",
                                "Keeps a key as true as a test was a moment ago, for any brain under it");
}

} // namespace troupe::brain::detail
