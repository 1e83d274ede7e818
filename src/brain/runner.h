// The interpreter for one agent's tick: enters, ticks, pauses and halts nodes.
//
// Nodes with children need not know about slow exits or budgets. A child that cannot be entered yet, because another
// is still exiting or the budget is spent, is marked as deferred and looks to its parent as if it were running. A
// parent that has aborted a slow child is not run again, and its result is held back, until that child has exited.
#pragma once

#include "inbox.h"

namespace troupe::brain::detail {

struct Commons;

class Runner final : public Context {
public:
    Runner(Brain brain, Commons& commons, EntityId self, const Environment& environment)
        : Context(self, environment, brain.block),
          program_(*brain.program),
          commons_(commons),
          allowance_(environment.budget),
          trace_(environment.trace) {}
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner() {
        if (environment().visits != nullptr) *environment().visits += visits_;
    }

    /// Every Context is a Runner.
    static Runner& of(Context& context) { return static_cast<Runner&>(context); }
    static const Runner& of(const Context& context) { return static_cast<const Runner&>(context); }

    Status tick(const Node& node) {
        const Marks marks = brain().marks(node);
        const bool entering = (marks & mark::running) == 0;
        if ((marks & mark::unusual) != 0 || (entering && (--allowance_ < 0 || node.takes_over))) [[unlikely]]
            return tick_with_care(node);
        return run(node, entering);
    }
    /// A tick that the budget cannot suspend, for a child whose `running` would abort or starve another.
    Status probe(const Node& node) {
        ++probes_;
        const Status status = tick(node);
        --probes_;
        return status;
    }

    /// For a parent, from its run(): ends a child that is running, innermost first.
    void halt(const Node& child) {
        if (has(child, mark::running)) halt_running(child);
    }
    /// halt(), recorded as the last abort.
    void abort(const Node& branch, const Node& by);
    /// Ends a branch before it returns: slow exits and clean-ups get one tick.
    void halt_at_once(const Node& branch);
    /// Takes an exit as far as it can go in this tick, and returns whether it is over.
    bool exit(const Node& node);
    /// Each node resumes when it is next ticked.
    void pause(const Node& branch);

    Brain brain() const { return {&program_, block()}; }
    const Program& program() const { return program_; }
    Commons& commons() const { return commons_; }
    /// Null unless this tick is traced.
    Trace* trace() const { return trace_; }
    using Context::environment;

    bool has(const Node& node, Marks any) const { return brain().has(node, any); }
    void set_mark(const Node& node, Marks marks, bool on = true) const {
        Marks& all = brain().marks(node);
        all = static_cast<Marks>(on ? all | marks : all & ~marks);
    }
    /// Null if there is none.
    const Node* running_child(const Node& parent) const {
        for (const Node& child : children(parent)) {
            if (has(child, mark::running)) return &child;
        }
        return nullptr;
    }
    /// The child to go on with: the one that is running, or else the first.
    const Node& current_child(const Node& parent) const {
        const Node* const child = running_child(parent);
        return child != nullptr ? *child : parent.child();
    }
    template <class State>
    State& state(const Node& node) const {
        return brain().at<State>(node.state);
    }

    /// Whether a loop may run `body` once more in this tick. If not, it goes on in the next.
    bool may_repeat(const Node& body) {
        repeated_nodes_ += body.size;
        return repeated_nodes_ <= max_repeated_nodes;
    }

    /// Whether a tree listens for a message; if so, runs its reactions and keeps it.
    bool deliver(const Message& message);

    using Context::read;
    bool write(const Binding& port, const Cell& value) const {
        return port.key == Binding::no_key || brain().write_key(port.key, value);
    }

private:
    static constexpr std::size_t max_repeated_nodes = 100'000;
    /// Taken from the allowance for each node on the way down that is draining, so that one test finds both.
    static constexpr std::int64_t blockade = std::int64_t{1} << 40;

    Status run(const Node& node, bool entering) {
        ++visits_;
        const Status status =
            trace_ == nullptr ? node.run(node, *this, block() + node.state, entering) : run_traced(node, entering);
        Marks& marks = brain().marks(node);
        if ((marks & mark::draining) != 0) [[unlikely]]
            return hold_back(node, status);
        if (entering == (status == Status::running)) marks ^= mark::running;
        return status;
    }

    Status run_traced(const Node& node, bool entering);
    bool is_blocked() const { return allowance_ < -blockade / 2; }
    Status tick_with_care(const Node& node);
    Status enter_with_care(const Node& node, bool is_due);
    Status hold_back(const Node& node, Status status);
    void halt_running(const Node& child);

    bool leave(const Node& node);
    bool drain(const Node& parent);
    void take_over(const Node& action);
    bool needs_halting(const Node& branch) const;

    const Program& program_;
    Commons& commons_;
    std::int64_t allowance_;
    Trace* trace_;
    std::size_t visits_ = 0;
    std::size_t repeated_nodes_ = 0;
    int probes_ = 0;
    bool is_hurried_ = false;
};

} // namespace troupe::brain::detail
