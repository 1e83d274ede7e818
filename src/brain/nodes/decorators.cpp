// The nodes that wrap one child: results and loops.
#include "builtin.h"

namespace troupe::brain::detail {
namespace {

template <Status ForSuccess, Status ForFailure>
struct MapResult {
    static constexpr Structure structure = patient_decorator;

    static Status run(Visit visit) {
        const Status status = visit.tick_child();
        if (status == Status::success) return ForSuccess;
        return status == Status::failure ? ForFailure : status;
    }
};

/// Runs its child again for as long as that gives `Again`.
template <Status Again>
struct Loop {
    static constexpr Structure structure = patient_decorator;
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
    static constexpr Structure structure = patient_decorator;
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

} // namespace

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
}

} // namespace troupe::brain::detail
