// What follows a death: a corpse, its revival or its end, and respawning.
#include "world_state.h"

namespace troupe {

void World::State::note_death(const combat::Hit& death) {
    const AgentId agent = death.agent;
    note_harm(death, society::Occasion::kill);
    post(death.by, {"OnKill", agent, brain::to_cell(death.position)});
    post(agent, {"OnDeath", death.by, brain::to_cell(death.force)});
    const bool has_led = squads.leader(agent) == agent;
    squads.set_down(agent, true);
    if (has_led)
        squads.for_each_mate(agent, [&](AgentId mate, const auto&) {
            post(mate, {"OnLeaderDown", agent, brain::to_cell(death.position)});
        });
    if (!lingerers.contains(agent)) return bury(agent);
    Remains& own = remains[lingerers.find(agent)];
    own.until = clock.now + std::max<Tick>(clock.ticks(own.seconds), 1);
}

void World::State::bury(AgentId agent) {
    if (std::ranges::count(doomed, agent) > 0) return;
    doomed.push_back(agent);
    if (!reborn.contains(agent)) return;
    const Rebirth& rebirth = rebirths[reborn.find(agent)];
    respawns.push_back({clock.now + clock.ticks(rebirth.seconds), std::string{entities.name(agent)}, rebirth});
}

// A corpse is held as a dormant agent is: out of the crowd, unperceived, and with its behaviour going on.
void World::State::tend_corpses() {
    for (std::size_t slot = 0; slot < remains.size(); ++slot) {
        const AgentId agent = lingerers.ids()[slot];
        if (!remains[slot].until) continue;
        if (!movers.travels(agent)) {
            formations.remove(agent);
            movers.stop(agent);
            set_pace(agent, 1);
            if (transfer(agent)) role_of(agent).standing.level = Detail::dormant;
            wake(agent);
        }
        if (!movers.travels(agent) || *remains[slot].until < clock.now) bury(agent);
    }
}

bool World::State::lies_dead(AgentId agent) const {
    return lingerers.contains(agent) && remains[lingerers.find(agent)].until.has_value();
}

bool World::State::revive(AgentId agent, float health, AgentId by) {
    if (!lies_dead(agent) || std::ranges::count(doomed, agent) > 0 || !fights.revive(agent, health)) return false;
    remains[lingerers.find(agent)].until.reset();
    squads.set_down(agent, false);
    if (horde.slots.contains(agent)) horde.director.count_in(agent);
    lock_detail(agent, 1);
    events.revivals.add({agent, movers.pose(agent).position}, is_stepping);
    post(agent, {"OnRevived", by});
    return true;
}

bool World::revive(AgentId agent, float health_share) {
    if (state_->is_locked) return false;
    return state_->revive(agent, health_share, {});
}

void World::State::respawn(World& world) {
    const Vec3 hosts_origin = std::exchange(origin, {});
    std::erase_if(respawns, [&](const Respawn& one) {
        if (one.due > clock.now) return false;
        if (!world.spawn_from(one.rebirth.template_name, one.rebirth.position, one.name))
            events.faults.push_back(
                {.cause = "an agent cannot respawn: its name is taken, or its template or its ground is gone"});
        return true;
    });
    origin = hosts_origin;
}

} // namespace troupe
