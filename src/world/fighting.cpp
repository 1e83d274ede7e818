// Combat in a world: what shots mean to the senses and to trees, deaths, and respawning.
#include "world_state.h"

#include <troupe/core/validate.h>

namespace troupe {

void World::State::resolve_combat() {
    fights.step(clock, solids, [&](std::uint32_t side, std::uint32_t other) {
        return perception.factions().attitude(sense::FactionId{side}, sense::FactionId{other}) ==
               sense::Attitude::friendly;
    });
    const combat::Events told = events.combat = fights.events();
    AgentId last_shooter;
    for (const combat::Shot& shot : told.shots) {
        if (std::exchange(last_shooter, shot.agent) != shot.agent)
            perception.make_noise({movers.pose(shot.agent).position, shot.weapon->noise, shot.agent});
    }
    for (const combat::Impact& impact : told.impacts) {
        if (impact.is_blast) perception.make_noise({impact.position, impact.weapon->noise});
    }
    for (const combat::NearMiss& miss : told.near_misses)
        post(miss.agent, {"OnBulletRain", miss.by, brain::to_cell(miss.position)});
    for (const combat::Hit& hit : told.hits) {
        lock_detail(hit.agent, 1);
        note_harm(hit, society::Occasion::hit);
        perception.feel_damage(hit.agent, hit.by, hit.from);
        const bool is_enemy = perception.attitude(hit.agent, hit.by) == sense::Attitude::hostile;
        post(hit.agent, {"OnDamage", hit.by, brain::to_cell(hit.damage)});
        if (hit.by && hit.by != hit.agent)
            post(hit.agent, {is_enemy ? brain::Name{"OnEnemyDamage"} : brain::Name{"OnFriendlyDamage"}, hit.by,
                             brain::to_cell(hit.damage)});
    }
    for (const combat::Hit& death : told.deaths) {
        doomed.push_back(death.agent);
        note_harm(death, society::Occasion::kill);
        post(death.by, {"OnKill", death.agent, brain::to_cell(death.position)});
        if (!reborn.contains(death.agent)) continue;
        const Rebirth& rebirth = rebirths[reborn.find(death.agent)];
        respawns.push_back(
            {clock.now + clock.ticks(rebirth.seconds), std::string{entities.name(death.agent)}, rebirth});
    }
}

void World::State::respawn(World& world) {
    const Vec3 hosts_origin = std::exchange(origin, {});
    std::erase_if(respawns, [&](const Respawn& one) {
        if (one.due > clock.now) return false;
        if (!world.spawn_from(one.rebirth.kind, one.rebirth.position, one.name))
            events.faults.push_back(
                {.cause = "an agent cannot respawn: its name is taken, or its template or its ground is gone"});
        return true;
    });
    origin = hosts_origin;
}

const combat::Combat& World::combat() const { return state_->fights; }

Result<void> World::fight(AgentId agent, const CombatOrder& order) {
    combat::Combat& fights = state_->fights;
    if (!fights.body(agent)) return Error{"there is no such agent, or it is no living fighter"};
    if (order.fire) state_->lock_detail(agent, 1);
    if (!order.draw.empty() && !fights.draw(agent, order.draw))
        return Error{"the agent does not carry '" + std::string{order.draw} + "'"};
    if (order.draw_next) fights.draw_next(agent);
    if (order.reload) fights.reload(agent);
    if (order.jump) fights.jump(agent);
    if (order.fire) fights.fire(agent, *order.fire);
    return {};
}

bool World::hurt(AgentId agent, float damage, AgentId by) { return state_->fights.hurt(agent, damage, by); }

bool World::give_weapon(AgentId agent, std::string_view weapon) { return state_->fights.give(agent, weapon); }

Result<EntityId> World::add_pickup(const combat::PickupDef& def) {
    if (const auto valid = state_->fights.check(def); !valid) return valid.error();
    combat::PickupDef in_level = def;
    in_level.position = def.position + origin();
    auto id = state_->entities.create(def.name);
    if (id) state_->fights.add(*id, in_level);
    return id;
}

} // namespace troupe
