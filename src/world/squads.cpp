// Settling what the members of squads ask for.
#include "world_state.h"

namespace troupe {

void World::State::settle_squad(const nodes::Act& act) {
    using Kind = nodes::Act::Kind;
    if (act.kind == Kind::take_role) return squads.take_role(act.agent, act.number);
    if (act.kind == Kind::claim_spot)
        return squads.claim(act.agent,
                            act.value.type == brain::Type::vector ? std::optional{act.value.as<Vec3>()} : std::nullopt,
                            act.range);
    InlineVector<AgentId, sense::max_contacts> targets;
    const Vec3 here = movers.pose(act.agent).position;
    for (const sense::Contact& contact : perception.contacts(act.agent)) {
        const bool is_meant =
            act.text.text().empty() || scenery.has_tag({contact.position, contact.target}, act.text.text());
        if (act.number > 0 && is_meant && contact.attitude == sense::Attitude::hostile)
            targets.push_back(contact.target);
    }
    std::ranges::sort(targets, {}, [&](AgentId target) {
        return std::pair{distance(perception.contact(act.agent, target)->position, here), target};
    });
    squads.share_out(act.agent, targets);
}

Result<void> World::join_squad(AgentId agent, std::string_view squad, bool leads) {
    if (state_->is_locked) return locked();
    if (!state_->agents.contains(agent)) return stale_id();
    state_->squads.join(agent, squad, leads);
    state_->squads.set_down(agent, state_->fights.is_corpse(agent));
    return {};
}

const society::Squads& World::squads() const { return state_->squads; }

} // namespace troupe
