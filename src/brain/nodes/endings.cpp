// Cleaning up after a branch, and pausing one.
#include "builtin.h"

namespace troupe::brain::detail {
namespace {

struct Cleanup {
    static constexpr Structure structure{
        .min_children = 2, .max_children = 2, .positional = true, .role = Role::cleanup};
    static constexpr float exit_timeout = 1e9f; // It has its own.
    struct State {
        Status result = Status::running; ///< Of the first child.
        Tick until = 0;
        Tick last = -1; ///< When the second was last ticked.

        void fields(auto& f) {
            f("result", result);
            f("until", until);
            f("last", last);
        }
    };

    In<float> timeout{5.0f};

    void fields(auto& f) {
        f("timeout", timeout, any_seconds, Help{"Seconds after which the second child is cut short"});
    }

    Status run(Visit visit, State& state) const {
        if (state.result == Status::running) {
            const Status status = visit.tick_child();
            if (status == Status::running || status == Status::skipped) return status;
            begin(visit.runner, state, status);
        }
        return clean(visit.runner, visit.node, state) == Status::running ? Status::running : state.result;
    }

    static Tick next_event(Context& /*context*/, State& state) {
        return state.result == Status::running ? never : state.until;
    }

    static Status leave_by_cleaning(const NodeHead& head, Context& context, void* memory) {
        auto& state = *static_cast<State*>(memory);
        if (state.result == Status::running) object_of<Cleanup>(head).begin(context, state, Status::failure);
        if (state.last == context.now()) return Status::running;
        return clean(Runner::of(context), static_cast<const Node&>(head), state);
    }
    static void cut_short(const NodeHead& head, Context& context, void* /*state*/) {
        Runner::of(context).halt_at_once(*static_cast<const Node&>(head).second());
    }

private:
    void begin(const Context& context, State& state, Status result) const {
        state.result = result;
        state.until = context.now() + context.ticks(context.get(timeout).value_or(0));
    }
    static Status clean(Runner& runner, const Node& node, State& state) {
        state.last = runner.now();
        const Status status = runner.probe(*node.second());
        if (status != Status::running || runner.now() < state.until) return status;
        runner.halt_at_once(*node.second());
        return Status::failure;
    }
};

struct PauseWhile {
    static constexpr Structure structure{.max_children = 2, .exclusive = false, .positional = true};
    struct State {
        bool has_paused = false;
        bool is_done = false; ///< The second child has ended in this pause.

        void fields(auto& f) {
            f("has_paused", has_paused);
            f("is_done", is_done);
        }
    };

    Expression condition{};

    void fields(auto& f) { f("condition", condition, Help{"Tested at every tick"}); }

    Status run(Visit visit, State& state) const {
        Runner& runner = visit.runner;
        const Node* const interlude = visit.node.second();
        if (runner.holds(condition)) {
            runner.pause(visit.node.child());
            state.has_paused = true;
            if (interlude != nullptr && !state.is_done) state.is_done = runner.tick(*interlude) != Status::running;
            return Status::running;
        }
        if (std::exchange(state, {}).has_paused && interlude != nullptr) runner.abort(*interlude, visit.node);
        return runner.has(visit.node, mark::draining) ? Status::running : visit.tick_child();
    }

    // A key that the children have just written is met at the next tick.
    Tick next_event(Context& context, State& state) const {
        Runner& runner = Runner::of(context);
        const Script& test = runner.program().code.scripts[condition.index];
        if (test.is_volatile || test.assigns) return context.next_poll();
        return runner.holds(condition) == state.has_paused ? never : context.now() + 1;
    }
};

} // namespace

void add_endings(Registry& registry) {
    NodeType cleanup = control_type<Cleanup>();
    cleanup.leave = &Cleanup::leave_by_cleaning;
    cleanup.halt = &Cleanup::cut_short;
    registry.add_type(
        "Cleanup",
        "Runs its second child after its first has ended in any way, an abort too; the result is the first's",
        std::move(cleanup));
    add_control<PauseWhile>(
        registry, "PauseWhile",
        "Pauses its first child while a condition holds, and meanwhile runs its second, if any, once");
}

} // namespace troupe::brain::detail
