// The host's dealings with agents' behaviours: keys, messages, pauses, tasks and reloading.
#include "world_state.h"

#include <algorithm>

namespace troupe {
namespace {

Error no_behavior() { return Error{"there is no such agent, or it has no behaviour"}; }

} // namespace

void World::add_behavior(const brain::Tree& behavior) {
    if (state_->is_locked) return;
    auto& known = state_->behaviors;
    if (behavior && std::ranges::find(known, behavior.program(), &brain::Tree::program) == known.end())
        known.push_back(behavior);
}

std::vector<brain::Restart> World::replace_behavior(const brain::Tree& old, const brain::Tree& edited) {
    if (state_->is_stepping || state_->is_locked) return {};
    State& state = *state_;
    if (old.empty() || edited.empty() || old.program() == edited.program() ||
        old.is_flow_graph() != edited.is_flow_graph())
        return {};
    const brain::Tree outgoing = state.retired.emplace_back(old);
    const auto lend = [&](AgentId agent, FunctionRef<void(const brain::Environment&)> use) {
        state.lend(agent, use);
        state.wake(agent);
    };
    std::vector<brain::Restart> restarts =
        (old.is_flow_graph() ? state.level.flows : state.brains).replace(outgoing, edited, lend);
    for (std::size_t lane = 0; lane < society::max_claims; ++lane) {
        const auto lend_in_lane = [&](AgentId agent, FunctionRef<void(const brain::Environment&)> use) {
            lend(agent, [&](const brain::Environment& lent) {
                lent.host.get<nodes::Actor>()->lane = static_cast<std::uint8_t>(lane);
                use(lent);
            });
        };
        std::ranges::move(state.society.objects.lane(lane).replace(outgoing, edited, lend_in_lane),
                          std::back_inserter(restarts));
    }
    state.society.objects.replace_behavior(outgoing, edited);
    state.def.customs.kinds.assign(state.society.objects.kinds().begin(), state.society.objects.kinds().end());
    state.switch_links();
    state.tracing.forget();
    std::erase_if(state.behaviors, [&](const brain::Tree& known) { return known.program() == outgoing.program(); });
    for (auto& [name, kind] : state.templates) {
        if (kind.def.behavior.program() == outgoing.program()) kind.def.behavior = edited;
    }
    add_behavior(edited);
    return restarts;
}

std::vector<brain::Restart> World::reload_behavior(const brain::Tree& edited) {
    if (state_->is_stepping || state_->is_locked) return {};
    std::vector<brain::Restart> restarts;
    if (edited.empty()) return restarts;
    for (const brain::Tree& known : std::vector<brain::Tree>{state_->behaviors.begin(), state_->behaviors.end()}) {
        const std::string& file = known.files().front();
        if (file != edited.files().front() || (file.empty() && known.name() != edited.name())) continue;
        std::ranges::move(replace_behavior(known, edited), std::back_inserter(restarts));
    }
    return restarts;
}

// Nothing is left to halt what these branches had started. The others take up what they need as after a pause.
void World::State::recover(std::span<const brain::Restart> restarts) {
    // A pause tells which claims still have a node, unless they are paused already. Those that do will ask again.
    for (const brain::Restart& restart : restarts) {
        for (society::Claim& claim : role_of(restart.agent).resident.claims) claim.is_paused = false;
    }
    for (const brain::Restart& restart : restarts) {
        const bool was_paused = brains.is_paused(restart.agent);
        lend(restart.agent, [&](const brain::Environment& lent) { brains.pause(restart.agent, lent); });
        if (!was_paused) brains.resume(restart.agent);
        release_all(restart.agent, true);
        wake(restart.agent);
        turns.end_all(restart.agent);
        squads.set_down(restart.agent, fights.is_corpse(restart.agent));
        perception.open_eyes(restart.agent, true);
        movers.stop(restart.agent);
        movers.set_focus(restart.agent, {});
        roles[agents.find(restart.agent)].tasks.open.clear();
        roles[agents.find(restart.agent)].drop_query();
    }
}

Result<void> World::set_key(AgentId agent, std::string_view key, const brain::Value& value) {
    if (state_->is_locked) return locked();
    if (!state_->entities.alive(agent)) return stale_id();
    state_->wake(agent);
    return state_->brains_of(agent).set(agent, key, value);
}

Result<brain::Value> World::key(AgentId agent, std::string_view key) const {
    if (!state_->entities.alive(agent)) return stale_id();
    return state_->brains_of(agent).get(agent, key);
}

bool World::send_message(AgentId agent, std::string_view topic, const brain::Value& value, EntityId sender) {
    if (state_->is_locked) return false;
    const std::string text{topic};
    return state_->post(agent, {brain::Name::borrowed(text.c_str()), sender, brain::borrow(value)});
}

bool World::send_to_level(std::string_view topic, const brain::Value& value, EntityId sender) {
    if (state_->is_locked) return false;
    const std::string text{topic};
    return state_->post_to_level({brain::Name::borrowed(text.c_str()), sender, brain::borrow(value)});
}

Result<void> World::pause(AgentId agent) {
    if (state_->is_locked) return locked();
    State& state = *state_;
    if (!state.brains.slots().contains(agent)) return no_behavior();
    state.lend(agent, [&](const brain::Environment& lent) { state.brains.pause(agent, lent); });
    state.switch_links();
    return {};
}

Result<void> World::resume(AgentId agent) {
    if (state_->is_locked) return locked();
    if (!state_->brains.resume(agent)) return no_behavior();
    state_->wake(agent);
    return {};
}

bool World::finish_task(AgentId agent, std::uint32_t task, bool succeeded) {
    if (state_->is_locked) return false;
    const std::uint32_t slot = state_->agents.find(agent);
    nodes::Task* const open = slot != SlotMap::none ? state_->roles[slot].tasks.find(task) : nullptr;
    if (open == nullptr || open->status != brain::Status::running) return false;
    open->status = succeeded ? brain::Status::success : brain::Status::failure;
    state_->wake(agent);
    return true;
}

} // namespace troupe
