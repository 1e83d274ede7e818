// Deferring, halting and pausing branches.
#include "runner.h"

#include <troupe/brain/trace.h>

#include <utility>

namespace troupe::brain {

using namespace detail;

Status Child::tick() const { return tick_only_child(*static_cast<const NodeHead*>(parent_), context_); }

void Child::abort() const {
    const auto& parent = static_cast<const Node&>(*static_cast<const NodeHead*>(parent_));
    Runner::of(context_).abort(parent.child(), parent);
}

namespace detail {

Status tick_only_child(const NodeHead& node, Context& context) {
    return Runner::of(context).tick(static_cast<const Node&>(node).child());
}

Tick varied_ticks(Context& context, float seconds, float deviation) {
    return context.ticks(deviation > 0 ? seconds + context.random().between(-deviation, deviation) : seconds);
}

Status Runner::run_traced(const Node& node, bool entering) {
    if (entering) trace_->add({TraceKind::entered, node.index});
    const Status status = node.run(node, *this, block() + node.state, entering);
    if (status == Status::success) trace_->add({TraceKind::succeeded, node.index});
    if (status == Status::failure) trace_->add({TraceKind::failed, node.index});
    if (status == Status::skipped) trace_->add({TraceKind::skipped, node.index});
    return status;
}

Status Runner::tick_with_care(const Node& node) {
    if (!has(node, mark::running)) return enter_with_care(node, allowance_ >= 0 || probes_ > 0);
    if (has(node, mark::deferred)) {
        // It has waited a tick, so that every budget makes progress.
        set_mark(node, mark::active, false);
        --allowance_;
        return enter_with_care(node, true);
    }
    if (has(node, mark::exiting)) return Status::running;
    if (has(node, mark::paused)) {
        set_mark(node, mark::paused, false);
        if (node.type->resume != nullptr) node.type->resume(node, *this, block() + node.state);
    }
    if (has(node, mark::draining) && !drain(node)) return Status::running;
    const Marks owed = brain().marks(node) & mark::owes;
    if (owed == 0) return run(node, false);
    set_mark(node, mark::active, false);
    return owed == mark::owes ? Status::skipped : owed == mark::owes_success ? Status::success : Status::failure;
}

Status Runner::enter_with_care(const Node& node, bool is_due) {
    if (is_due && node.takes_over && !is_blocked()) take_over(node);
    if (is_due && !is_blocked()) return run(node, true);
    set_mark(node, mark::running | mark::deferred);
    return Status::running;
}

Status Runner::hold_back(const Node& node, Status status) {
    allowance_ += blockade;
    set_mark(node, mark::running);
    set_mark(node, mark::owes_success, status == Status::success || status == Status::skipped);
    set_mark(node, mark::owes_failure, status == Status::failure || status == Status::skipped);
    return Status::running;
}

void Runner::halt_running(const Node& child) {
    const Node& parent = program_.nodes[child.parent];
    if (exit(child) || has(parent, mark::draining)) return;
    set_mark(parent, mark::draining);
    allowance_ -= blockade;
}

void Runner::abort(const Node& branch, const Node& by) {
    if (!has(branch, mark::running) || has(branch, mark::exiting)) return;
    halt_running(branch);
    brain().last_abort() = {.tick = now(), .by = by.index, .branch = branch.index};
    if (trace_ != nullptr) trace_->add({TraceKind::aborted, branch.index, by.index});
}

void Runner::halt_at_once(const Node& branch) {
    const bool was_hurried = std::exchange(is_hurried_, true);
    exit(branch);
    is_hurried_ = was_hurried;
}

bool Runner::drain(const Node& parent) {
    bool is_over = true;
    for (const Node& child : children(parent)) {
        if (has(child, mark::exiting)) is_over = exit(child) && is_over;
    }
    set_mark(parent, mark::draining, !is_over);
    return is_over;
}

bool Runner::exit(const Node& node) {
    if (!has(node, mark::running)) return true;
    if (!has(node, mark::deferred)) {
        set_mark(node, mark::exiting);
        bool is_over = true;
        for (const Node& child : children(node)) {
            // The second child of a Cleanup is how it leaves.
            if (node.role != Role::cleanup || &child == &node.child()) is_over = exit(child) && is_over;
            set_mark(child, mark::ended, false);
        }
        if (!is_over) return false;
        if (!has(node, mark::owes)) {
            if (node.type->leave != nullptr && !leave(node)) return false;
            if (node.type->halt != nullptr) node.type->halt(node, *this, block() + node.state);
        }
    }
    set_mark(node, mark::active, false);
    return true;
}

bool Runner::leave(const Node& node) {
    const NodeSource& source = program_.sources[node.index];
    auto& exit = brain().at<Exit>(source.exit);
    if (!has(node, mark::leaving)) {
        set_mark(node, mark::leaving);
        exit.until = now() + ticks(source.exit_timeout);
    } else if (exit.last == now()) {
        return is_hurried_;
    }
    exit.last = now();
    // What a clean-up enters is part of the exit, and waits for nothing.
    const std::int64_t allowance = std::exchange(allowance_, Environment::unlimited);
    const Status status = node.type->leave(node, *this, block() + node.state);
    allowance_ = allowance;
    return status != Status::running || is_hurried_ || now() >= exit.until;
}

void Runner::pause(const Node& branch) {
    if (!brain().is_live(branch) || has(branch, mark::paused | mark::exiting)) return;
    for (const Node& child : children(branch)) pause(child);
    if (has(branch, mark::owes)) return;
    if (branch.type->pause != nullptr) branch.type->pause(branch, *this, block() + branch.state);
    set_mark(branch, mark::paused);
}

// A reactive node learns that a branch has won only once it is running, when the loser's halt() would undo the
// winner's start(): a patrol would stop the chase that replaced it. So the loser goes first.
void Runner::take_over(const Node& action) {
    for (const Node* node = &action; node->parent != no_node; node = &program_.nodes[node->parent]) {
        const Node& parent = program_.nodes[node->parent];
        if (has(parent, mark::exiting)) return;
        if (!parent.is_reactive()) continue;
        for (const Node& later : Siblings{node->end(), parent}) {
            if (needs_halting(later)) abort(later, parent);
        }
    }
}

bool Runner::needs_halting(const Node& branch) const {
    if (!brain().is_live(branch)) return false;
    if (branch.type->leave != nullptr || (branch.type->halt != nullptr && branch.type->structure == nullptr))
        return true;
    for (const Node& child : children(branch)) {
        if (needs_halting(child)) return true;
    }
    return false;
}

} // namespace detail
} // namespace troupe::brain
