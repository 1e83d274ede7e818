// When a tree that is left alone next has something to do.
#include "brains_state.h"

namespace troupe::brain {

using namespace detail;

namespace {

/// `is_held_up` by a slow exit above it, whose end is an event of its own.
Tick next_event_of(Runner& runner, const Node& node, bool is_held_up) {
    const Tick next_tick = runner.now() + 1;
    if (runner.has(node, mark::paused) && !runner.has(node, mark::exiting)) return never;
    if (runner.has(node, mark::deferred)) return is_held_up ? never : next_tick;
    Tick first = never;
    bool has_running_child = false;
    for (const Node& child : children(node)) {
        if (!runner.has(child, mark::running)) continue;
        has_running_child = true;
        first = std::min(first, next_event_of(runner, child, is_held_up || runner.has(node, mark::draining)));
    }
    const Brain brain = runner.brain();
    if (runner.has(node, mark::leaving)) {
        first = std::min(first, brain.at<Exit>(runner.program().sources[node.index].exit).until);
        if (node.type->next_event == nullptr) return next_tick;
    } else if (has_running_child && runner.has(node, mark::exiting | mark::draining)) {
        return first;
    } else if (runner.has(node, mark::changed | mark::exiting | mark::draining)) {
        return next_tick;
    }
    if (node.type->next_event != nullptr)
        return std::min(first, node.type->next_event(node, runner, brain.block + node.state));
    if (node.type->structure == nullptr || !node.type->structure->is_patient)
        return std::min(first, runner.next_poll());
    return has_running_child ? first : next_tick;
}

} // namespace

Tick Brains::next_event(std::uint32_t slot, const Environment& environment) const {
    const Brain& brain = state_->brains[slot];
    if (state_->paused[slot] != 0) return never;
    const bool has_news = brain.program->inbox_capacity > 0 && Inbox{brain}.head().fresh < Inbox{brain}.head().next;
    if (has_news || !brain.has(brain.root(), mark::running)) return environment.clock.now + 1;
    Runner runner{brain, state_->commons, state_->slots.ids()[slot], environment};
    return std::max(next_event_of(runner, brain.root(), false), environment.clock.now + 1);
}

} // namespace troupe::brain
