// Formations, as the host and the trees ask for them.
#include "world_state.h"

namespace troupe {

Result<void> World::lead_formation(AgentId leader, const motion::FormationDef& def) {
    if (auto walks = state_->expect_walker(leader, "formations"); !walks) return walks;
    return state_->formations.lead(leader, def);
}

Result<void> World::join_formation(AgentId follower, AgentId leader) {
    for (const AgentId agent : {follower, leader}) {
        if (auto walks = state_->expect_walker(agent, "formations"); !walks) return walks;
    }
    return state_->formations.join(follower, leader);
}

Result<void> World::leave_formation(AgentId follower) { return state_->formations.leave(follower); }
Result<void> World::disband_formation(AgentId leader) { return state_->formations.disband(leader); }

// A node learns of a refusal at its next tick, from whom its agent follows.
void World::State::settle_formation(const nodes::Act& act) {
    using Kind = nodes::Act::Kind;
    if (act.kind == Kind::join) (void)formations.join(act.agent, act.other);
    if (act.kind == Kind::leave && formations.leader_of(act.agent)) (void)formations.leave(act.agent);
    if (act.kind == Kind::disband && formations.def(act.agent) != nullptr) (void)formations.disband(act.agent);
    if (act.kind != Kind::lead) return;
    const motion::FormationDef* current = formations.def(act.agent);
    if (current != nullptr && current->shape == act.shape && current->spacing == act.range) return;
    motion::FormationDef changed = current != nullptr ? *current : motion::FormationDef{};
    changed.shape = act.shape;
    changed.spacing = act.range;
    (void)formations.lead(act.agent, changed);
}

} // namespace troupe
