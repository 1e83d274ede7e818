// Combat in a world: what it means to bodies, senses and trees, and the host's orders.
#include "world_state.h"

#include <troupe/core/validate.h>

namespace troupe {

namespace {

// NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals.
brain::Name name_in(const combat::Dose& dose) { return brain::Name::borrowed(name_of(dose.effect).data()); }

} // namespace

void World::State::resolve_combat() {
    make_moves();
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
    for (const combat::Threat& threat : told.threats)
        post(threat.agent, {"OnIncomingShot", threat.by, brain::to_cell(threat.direction)});
    for (const combat::Dosing& dosing : told.dosings)
        post(dosing.agent, {"OnEffect", dosing.by, brain::to_cell(name_in(dosing.dose))});
    for (const combat::MoveEvent& notice : told.notifies)
        post(notice.agent,
             {"OnNotify", notice.agent, brain::to_cell(brain::Name::borrowed(notice.notify->name.c_str()))});
    for (const combat::Parry& block : told.blocks) {
        post(block.agent, {"OnBlock", block.by});
        post(block.by, {"OnDeflected", block.agent});
    }
    for (const combat::Hit& death : told.deaths) note_death(death);
    keep_paces();
}

void World::State::make_moves() {
    for (const combat::Stride& stride : fights.advance_moves(clock)) {
        if (!movers.crowd().contains(stride.agent)) continue;
        movers.crowd().shove(stride.agent, stride.offset, stride.facing);
        show_pose(stride.agent);
    }
}

void World::State::keep_paces() {
    for (std::size_t slot = paced.size(); slot-- > 0;) set_pace(paced.ids()[slot], fights.pace(paced.ids()[slot]));
    for (const std::span<const AgentId> some : {fights.afflicted(), fights.duellists()}) {
        for (const AgentId agent : some) {
            if (!paced.contains(agent)) set_pace(agent, fights.pace(agent));
        }
    }
}

// Only in full detail can a top speed change.
void World::State::set_pace(AgentId agent, float pace) {
    if (pace != 1 && !fights.is_corpse(agent)) {
        lock_detail(agent, 1);
        if (movers.travels(agent)) return;
        if (!paced.contains(agent)) {
            paced.add(agent);
            own_speeds.push_back(movers.top_speed(agent));
        }
        return movers.set_top_speed(agent, std::min(own_speeds[paced.find(agent)] * pace, 100.0f));
    }
    if (!paced.contains(agent)) return;
    movers.set_top_speed(agent, own_speeds[paced.find(agent)]);
    remove_slot(paced.remove(agent), own_speeds);
}

const combat::Combat& World::combat() const { return state_->fights; }

Result<void> World::fight(AgentId agent, const CombatOrder& order) {
    if (state_->is_locked) return locked();
    combat::Combat& fights = state_->fights;
    if (!fights.body(agent)) return Error{"there is no such agent, or it is no living fighter"};
    if (!is_finite(order.fire.value_or(Vec3{})) || !is_finite(order.way)) return Error{"a direction must be finite"};
    if (order.fire || order.cast || !order.perform.empty()) state_->lock_detail(agent, 1);
    if (!order.draw.empty() && !fights.draw(agent, order.draw))
        return Error{"the agent does not carry '" + std::string{order.draw} + "'"};
    if (order.draw_next) fights.draw_next(agent);
    if (order.reload) fights.reload(agent);
    if (order.jump) fights.jump(agent);
    if (order.fire) fights.fire(agent, *order.fire);
    if (!order.perform.empty() && !fights.perform(agent, order.perform, flat(order.way)))
        return Error{"the agent has no move of the kind '" + std::string{order.perform} +
                     "', or the way is not finite"};
    const std::optional<combat::Body> victim = fights.body(order.target);
    const auto mark =
        victim ? std::optional{combat::Mark{victim->chest(), state_->movers.pose(order.target).velocity, order.target}}
               : std::nullopt;
    if (order.cast && !fights.cast(agent, *order.cast, mark))
        return Error{"the agent has no such skill ready, or no target within its range"};
    return {};
}

bool World::hurt(AgentId agent, float damage, AgentId by) {
    if (state_->is_locked) return false;
    return state_->fights.hurt(agent, damage, by);
}

bool World::afflict(AgentId agent, const combat::Dose& dose, AgentId by) {
    if (state_->is_locked) return false;
    return state_->fights.afflict(agent, dose, by);
}

bool World::give_weapon(AgentId agent, std::string_view weapon) {
    if (state_->is_locked) return false;
    return state_->fights.give(agent, weapon);
}

Result<EntityId> World::add_pickup(const combat::PickupDef& def) {
    if (state_->is_locked) return locked();
    if (const auto valid = state_->fights.check(def); !valid) return valid.error();
    combat::PickupDef in_level = def;
    in_level.position = def.position + origin();
    auto id = state_->entities.create(def.name);
    if (id) state_->fights.add(*id, in_level);
    return id;
}

} // namespace troupe
