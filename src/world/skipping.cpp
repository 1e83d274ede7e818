// Living through a stretch of time in one call, during which the host hears of nothing.
#include "world_state.h"

namespace troupe {

void World::skip(float seconds) {
    State& state = *state_;
    if (state.is_stepping || state.is_locked) return;
    const Tick end = tick() + state.clock.ticks(seconds);
    state.attention.next_review = 0;
    if (tick() + 1 >= end) return tick() < end ? step() : void();

    // The host can end no task meanwhile, so each lasts as long as its node says.
    std::vector<AgentId> performers;
    std::vector<TaskEvent> aborts;
    for (const AgentId agent : agents()) {
        nodes::Tasks& tasks = state.role_of(agent).tasks;
        if (!std::exchange(tasks.are_performed, false)) continue;
        performers.push_back(agent);
        for (const nodes::Task& task : tasks.open) {
            if (task.status == brain::Status::running) aborts.push_back({agent, task.id});
        }
        state.wake(agent);
    }

    for (state.attention.is_skipping = true; tick() + 1 < end;) step();
    state.attention.is_skipping = false;

    for (const AgentId agent : performers) {
        if (state.agents.contains(agent)) state.hand_tasks_back(agent);
    }
    // The last tick is a usual one, which brings those near the observers back.
    state.attention.next_review = 0;
    step();
    auto& told = state.events.task_aborts;
    const std::size_t of_last_tick = told.size();
    for (const TaskEvent& abort : aborts) {
        const auto is_it = [&](const TaskEvent& one) { return one.agent == abort.agent && one.task == abort.task; };
        if (std::ranges::none_of(std::span{told}.first(of_last_tick), is_it)) told.push_back(abort);
    }
}

// After a pause each node asks for its task again, and this time the host hears of it.
void World::State::hand_tasks_back(AgentId agent) {
    nodes::Tasks& tasks = role_of(agent).tasks;
    tasks.are_performed = true;
    if (tasks.open.empty()) return;
    const auto interrupt = [&](brain::Brains& minds, std::uint8_t lane) {
        if (minds.is_paused(agent)) return;
        lend(agent, [&](const brain::Environment& lent) {
            lent.host.get<nodes::Actor>()->lane = lane;
            minds.pause(agent, lent);
        });
        minds.resume(agent);
    };
    interrupt(brains, nodes::Actor::no_lane);
    for (const Crosser& one : crossers) {
        if (one.agent == agent) interrupt(society.objects.lane(one.lane), one.lane);
    }
    switch_links();
    wake(agent);
}

} // namespace troupe
