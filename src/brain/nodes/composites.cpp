// The nodes with several children. Their progress is in their children's marks, so most need no State.
#include "builtin.h"
#include "observers.h"
#include "tally.h"

namespace troupe::brain::detail {
namespace {

constexpr Structure one_at_a_time{.max_children = Structure::many, .is_patient = true};
constexpr Structure side_by_side{.max_children = Structure::many, .exclusive = false, .is_patient = true};

/// Ticks children from `first` for as long as they give `Onward`.
template <Status Onward>
Status run_in_order(Visit visit, const Node& first) {
    bool all_skipped = visit.entering;
    for (const Node& child : Siblings{&first, visit.node}) {
        const Status status = visit.runner.tick(child);
        if (status == Onward) {
            all_skipped = false;
        } else if (status != Status::skipped) {
            return status;
        }
    }
    return all_skipped ? Status::skipped : Onward;
}

const Node& current_child(Visit visit) {
    return visit.entering ? visit.node.child() : visit.runner.current_child(visit.node);
}

struct Sequence {
    static constexpr Structure structure = one_at_a_time;

    static Status run(Visit visit) { return run_in_order<Status::success>(visit, current_child(visit)); }
};

struct Fallback {
    static constexpr Structure structure{.max_children = Structure::many, .is_patient = true, .role = Role::fallback};

    static Status run(Visit visit) {
        const Node* first = &current_child(visit);
        if (!visit.entering && visit.runner.has(visit.node, mark::changed))
            first = &settle_observers(visit.runner, visit.node, *first);
        return run_in_order<Status::failure>(visit, *first);
    }
};

struct SequenceWithMemory {
    static constexpr Structure structure{.max_children = Structure::many, .positional = true, .is_patient = true};
    static constexpr bool keeps_state = true;
    struct State {
        std::uint32_t done = 0;

        void fields(auto& f) { f("done", done); }
    };

    static Status run(Visit visit, State& state) {
        const Node& current = current_child(visit);
        bool all_skipped = visit.entering && state.done == 0;
        std::uint32_t position = 0;
        for (const Node& child : children(visit.node)) {
            const bool is_done = visit.entering ? position < state.done : &child < &current;
            ++position;
            if (is_done) continue;
            const Status status = visit.runner.tick(child);
            if (status == Status::running || status == Status::failure) return status;
            all_skipped = all_skipped && status == Status::skipped;
            state.done = position;
        }
        state.done = 0;
        return all_skipped ? Status::skipped : Status::success;
    }
};

template <Status Onward>
struct Reactive {
    static constexpr Structure structure{.max_children = Structure::many,
                                         .exclusive = false,
                                         .role = Onward == Status::success ? Role::reactive_sequence
                                                                           : Role::reactive_fallback};

    static Status run(Visit visit) {
        bool all_skipped = true;
        bool later_is_running = !visit.entering;
        for (const Node& child : children(visit.node)) {
            later_is_running = later_is_running && !visit.runner.has(child, mark::running);
            const Status status = later_is_running ? visit.runner.probe(child) : visit.runner.tick(child);
            if (status == Onward) {
                all_skipped = false;
            } else if (status != Status::skipped) {
                if (later_is_running) abort_after(visit, child);
                return status;
            }
        }
        return all_skipped ? Status::skipped : Onward;
    }

    static void abort_after(Visit visit, const Node& winner) {
        for (const Node& later : Siblings{winner.end(), visit.node}) visit.runner.abort(later, visit.node);
    }
};

struct Parallel {
    static constexpr Structure structure = side_by_side;

    In<int> success_count{-1};
    In<int> failure_count{1};

    void fields(auto& f) {
        f("success_count", success_count, Help{"The successes that make it succeed; -1 is all"});
        f("failure_count", failure_count, Help{"The failures that make it fail; -1 is all"});
    }

    Status run(Visit visit) const {
        Tally tally{visit};
        const auto to_succeed = visit.runner.get(success_count);
        const auto to_fail = visit.runner.get(failure_count);
        if (!to_succeed || !to_fail) return tally.finish(Status::failure);
        const int needed = tally.threshold(*to_succeed);
        for (const Node& child : children(visit.node)) {
            tally.advance(child);
            if (tally.skips == tally.total) return tally.finish(Status::skipped);
            if (tally.successes + (*to_succeed < 0 ? tally.skips : 0) >= needed) return tally.finish(Status::success);
            if (tally.total - tally.failures < needed || tally.failures == tally.threshold(*to_fail))
                return tally.finish(Status::failure);
        }
        return Status::running;
    }
};

struct ParallelAll {
    static constexpr Structure structure = side_by_side;

    In<int> max_failures{1};

    void fields(auto& f) { f("max_failures", max_failures, Help{"The failures that make it fail; -1 is all"}); }

    Status run(Visit visit) const {
        Tally tally{visit};
        const auto to_fail = visit.runner.get(max_failures);
        if (!to_fail) return tally.finish(Status::failure);
        for (const Node& child : children(visit.node)) tally.advance(child);
        if (!tally.all_ended()) return Status::running;
        if (tally.skips == tally.total) return tally.finish(Status::skipped);
        return tally.finish(tally.failures >= tally.threshold(*to_fail) ? Status::failure : Status::success);
    }
};

enum class Finish : std::uint8_t { abort, wait };
constexpr auto enum_names(Finish /*finish*/) { return std::array<std::string_view, 2>{"abort", "wait"}; }

struct SimpleParallel {
    static constexpr Structure structure{.min_children = 2, .max_children = 2, .exclusive = false, .positional = true};

    Finish finish = Finish::abort;

    void fields(auto& f) { f("finish", finish, Help{"What becomes of the background when the main task ends"}); }

    Status run(Visit visit) const {
        Tally tally{visit};
        const Node& background = *visit.node.second();
        tally.advance(visit.node.child());
        const Status result = tally.successes > 0  ? Status::success
                              : tally.failures > 0 ? Status::failure
                              : tally.skips > 0    ? Status::skipped
                                                   : Status::running;
        if (result == Status::running) {
            visit.runner.tick(background);
            return result;
        }
        const bool waits =
            finish == Finish::wait && result != Status::skipped && visit.runner.has(background, mark::running);
        return waits && visit.runner.tick(background) == Status::running ? Status::running : tally.finish(result);
    }
};

/// The second child for a success, and the third, if there is one, for a failure.
const Node* branch_for(Status condition, const Node& parent) {
    const Node* const second = parent.child().end();
    if (condition == Status::success) return second;
    return condition == Status::failure && second->end() != parent.end() ? second->end() : nullptr;
}

struct IfThenElse {
    static constexpr Structure structure{.min_children = 2, .max_children = 3, .positional = true, .is_patient = true};

    static Status run(Visit visit) {
        const Node& current = current_child(visit);
        const Status status = visit.runner.tick(current);
        const Node* const branch = &current == &visit.node.child() ? branch_for(status, visit.node) : nullptr;
        return branch != nullptr ? visit.runner.tick(*branch) : status;
    }
};

struct Simplify {
    static constexpr Structure structure{.min_children = 2, .max_children = 2, .positional = true, .is_patient = true};

    static Status run(Visit visit) {
        return switch_to(visit, visit.runner.is_simplified() ? *visit.node.child().end() : visit.node.child());
    }
};

struct WhileDoElse {
    static constexpr Structure structure{.min_children = 2, .max_children = 3, .exclusive = false, .positional = true};

    static Status run(Visit visit) {
        const Status condition = visit.runner.probe(visit.node.child());
        if (condition == Status::running) return condition;
        const Node* const branch = branch_for(condition, visit.node);
        for (const Node& other : Siblings{visit.node.child().end(), visit.node}) {
            if (&other != branch) visit.runner.abort(other, visit.node);
        }
        return branch != nullptr ? visit.runner.tick(*branch) : condition;
    }
};

} // namespace

void add_composites(Registry& registry) {
    add_control<Sequence>(registry, "Sequence", "Runs its children in order until one fails");
    add_control<SequenceWithMemory>(registry, "SequenceWithMemory",
                                    "A Sequence that goes on where it failed or was aborted");
    add_control<Fallback>(registry, "Fallback", "Tries its children in order until one succeeds");
    add_control<Reactive<Status::success>>(registry, "ReactiveSequence",
                                           "A Sequence that starts from its first child at every tick");
    add_control<Reactive<Status::failure>>(registry, "ReactiveFallback",
                                           "A Fallback that starts from its first child at every tick");
    add_control<Parallel>(registry, "Parallel", "Runs all its children until enough succeed or fail");
    add_control<ParallelAll>(registry, "ParallelAll", "Runs all its children to their ends");
    add_control<SimpleParallel>(registry, "SimpleParallel",
                                "Runs its first child, and beside it repeats its second; the result is the first's");
    add_control<IfThenElse>(registry, "IfThenElse", "Runs its second child if the first succeeds, or else its third");
    add_control<WhileDoElse>(registry, "WhileDoElse", "An IfThenElse that checks its first child at every tick");
    add_control<Simplify>(
        registry, "Simplify",
        "Runs its first child in full detail and its second below that, and changes over with the level");
}

} // namespace troupe::brain::detail
