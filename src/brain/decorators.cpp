// The nodes that wrap one child: results, loops and timers.
#include "builtin.h"

namespace troupe::brain::detail {
namespace {

template <Status ForSuccess, Status ForFailure>
struct MapResult {
    static constexpr Structure structure{};

    static Status run(Visit visit) {
        const Status status = visit.tick_child();
        if (status == Status::success) return ForSuccess;
        return status == Status::failure ? ForFailure : status;
    }
};

struct SubTree {
    static constexpr Structure structure{.role = Role::subtree};

    static Status run(Visit visit) { return visit.tick_child(); }
};

/// Runs its child again for as long as that gives `Again`.
template <Status Again>
struct Loop {
    static constexpr Structure structure{};
    struct State {
        int done = 0;

        void fields(auto& f) { f("done", done); }
    };

    In<int> limit{};

    void fields(auto& f) {
        constexpr Range<int> range{-1, std::numeric_limits<int>::max()};
        if constexpr (Again == Status::success) {
            f("num_cycles", limit, range, Help{"How many times; -1 is for ever"});
        } else {
            f("num_attempts", limit, range, Help{"How many times at most; -1 is for ever"});
        }
    }

    Status run(Visit visit, State& state) const {
        const Node& body = visit.node.child();
        const std::optional<int> times = visit.runner.get(limit);
        const bool endless = times && *times < 0;
        if (!times || (!endless && state.done >= *times)) {
            visit.runner.halt(body);
            return times ? Again : Status::failure;
        }
        while (true) {
            const bool is_instant = !visit.runner.has(body, mark::running);
            const Status status = visit.tick_child();
            if (status != Again) return status;
            if (!endless && ++state.done == *times) return Again;
            if ((endless && is_instant) || !visit.runner.may_repeat(body)) return Status::running;
        }
    }
};

struct RunOnce {
    static constexpr Structure structure{};
    static constexpr bool keeps_state = true;
    struct State {
        Status result = Status::running;

        void fields(auto& f) { f("result", result); }
    };

    In<bool> then_skip{true};

    void fields(auto& f) {
        f("then_skip", then_skip, Help{"Afterwards it is skipped; if false, it repeats the result"});
    }

    Status run(Visit visit, State& state) const {
        if (visit.entering && state.result != Status::running)
            return visit.runner.get(then_skip).value_or(true) ? Status::skipped : state.result;
        const Status status = visit.tick_child();
        if (status != Status::skipped) state.result = status;
        return status;
    }
};

struct Deadline {
    Tick until = 0;

    void fields(auto& f) { f("until", until); }
};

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
        if (runner.now() < state.until) return visit.tick_child();
        runner.abort(visit.node.child(), visit.node);
        return Status::failure;
    }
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
};

struct Cooldown {
    static constexpr Structure structure{.role = Role::cooldown};
    static constexpr bool keeps_state = true;
    using State = Deadline;

    In<float> seconds{};
    bool after_failure = false;
    bool after_abort = true;

    void fields(auto& f) {
        f("seconds", seconds, any_seconds, Help{"How long it fails after its child has succeeded"});
        f("after_failure", after_failure, Help{"Whether a failure of the child starts it too"});
        f("after_abort", after_abort, Help{"Whether an abort starts it too"});
    }

    Status run(Visit visit, State& state) const {
        if (visit.entering && visit.runner.now() < state.until) return Status::failure;
        const Status status = visit.tick_child();
        if (status == Status::success || (status == Status::failure && after_failure)) cool(visit.runner, state);
        return status;
    }
    void halt(Context& context, State& state) const {
        if (after_abort) cool(context, state);
    }
    void cool(const Context& context, State& state) const {
        state.until = context.now() + context.ticks(context.get(seconds).value_or(0));
    }
};

} // namespace

bool is_cooling_down(const Runner& runner, const Node& cooldown) {
    return runner.now() < static_cast<const Deadline*>(runner.state(cooldown))->until;
}

void add_decorators(Registry& registry) {
    using enum Status;
    add_control<MapResult<failure, success>>(registry, "Inverter", "Swaps its child's success and failure");
    add_control<MapResult<success, success>>(registry, "ForceSuccess", "Succeeds when its child ends");
    add_control<MapResult<failure, failure>>(registry, "ForceFailure", "Fails when its child ends");
    add_control<MapResult<running, failure>>(registry, "KeepRunningUntilFailure",
                                             "Starts its child again at the tick after each success");
    add_control<Loop<success>>(registry, "Repeat", "Runs its child several times, unless it fails");
    add_control<Loop<failure>>(registry, "RetryUntilSuccessful", "Runs its child again when it fails");
    add_control<RunOnce>(registry, "RunOnce", "Runs its child to its end only once in the agent's life");
    add_control<Timeout>(registry, "Timeout", "Aborts its child and fails when the time is up");
    add_control<Delay>(registry, "Delay", "Waits, and then runs its child");
    add_control<Cooldown>(registry, "Cooldown", "Fails for a while after its child has run");
    add_control<SubTree>(registry, "SubTree", "Runs the tree that ID names; other attributes bind that tree's keys");
}

} // namespace troupe::brain::detail
