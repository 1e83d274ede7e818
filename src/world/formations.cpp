// Formations, as the host and the trees ask for them.
#include "world_state.h"

namespace troupe {

Result<void> World::lead_formation(AgentId leader, const motion::FormationDef& def) {
    if (state_->is_locked) return locked();
    if (auto walks = state_->expect_walker(leader, "formations"); !walks) return walks;
    return state_->with_formations(leader, [&](auto& holder) { return holder.lead(leader, def); });
}

Result<void> World::join_formation(AgentId follower, AgentId leader) {
    if (state_->is_locked) return locked();
    return state_->join_formation(follower, leader);
}

Result<void> World::State::join_formation(AgentId follower, AgentId leader) {
    for (const AgentId agent : {follower, leader}) {
        if (auto walks = expect_walker(agent, "formations"); !walks) return walks;
    }
    // Below full detail, a follower finds no way of its own to its leader.
    const bool stay_low = movers.travels(follower) && movers.travels(leader) &&
                          distance(movers.pose(follower).position, movers.pose(leader).position) <= farthest_follower;
    for (const AgentId agent : {follower, leader}) {
        if (!stay_low) lock_detail(agent, 0);
    }
    return with_formations(leader, [&](auto& holder) { return holder.join(follower, leader); });
}

Result<void> World::leave_formation(AgentId follower) {
    if (state_->is_locked) return locked();
    state_->wake(follower);
    return state_->with_formations(follower, [&](auto& holder) { return holder.leave(follower); });
}

Result<void> World::disband_formation(AgentId leader) {
    if (state_->is_locked) return locked();
    return state_->with_formations(leader, [&](auto& holder) { return holder.disband(leader); });
}

// A node learns of a refusal at its next tick, from whom its agent follows.
void World::State::settle_formation(const nodes::Act& act) {
    using Kind = nodes::Act::Kind;
    if (act.kind == Kind::join) return static_cast<void>(join_formation(act.agent, act.other));
    with_formations(act.agent, [&](auto& holder) {
        const motion::FormationDef* current = holder.formation(act.agent);
        if (act.kind == Kind::leave && holder.leader_of(act.agent)) (void)holder.leave(act.agent);
        if (act.kind == Kind::disband && current != nullptr) (void)holder.disband(act.agent);
        if (act.kind != Kind::lead ||
            (current != nullptr && current->shape == act.shape && current->spacing == act.range))
            return;
        motion::FormationDef changed = current != nullptr ? *current : motion::FormationDef{};
        changed.shape = act.shape;
        changed.spacing = act.range;
        (void)holder.lead(act.agent, changed);
    });
}

} // namespace troupe
