// Describing, saving and loading.
#include "combat_state.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>

#include <algorithm>

namespace troupe::combat {

void Combat::State::visit_extras(AgentId agent, auto& visitor) const {
    if (caster_slots.contains(agent)) read_fields(casters[caster_slots.find(agent)], visitor);
    if (afflicted_slots.contains(agent)) visitor("effects", afflictions[afflicted_slots.find(agent)]);
    if (duellist_slots.contains(agent)) visitor("melee", duellists[duellist_slots.find(agent)]);
}

bool Combat::State::has_sound_extras() const {
    const auto is_fighter = [&](AgentId agent) { return slots.contains(agent); };
    const auto fits = [&](const SlotMap& members, const auto& list) {
        return members.size() == list.size() && std::ranges::all_of(members.ids(), is_fighter);
    };
    const auto can_cast = [&](const Caster& one) {
        return validate(one) && (!one.order || one.order->skill < one.skills.size()) &&
               std::ranges::all_of(one.skills, [&](const Skill& skill) { return skill.weapon < rules.weapons.size(); });
    };
    const auto is_known = [&](const auto& one) { return one.move < rules.moves.size(); };
    const auto can_fence = [&](const Duellist& one) {
        return validate(one) && std::ranges::all_of(one.moves, is_known) && (!one.doing || is_known(*one.doing)) &&
               (!one.request || one.request->known < one.moves.size());
    };
    const auto has_one_of_each = [](const Afflictions& all) {
        return std::ranges::all_of(
            all, [&](const Lasting& one) { return std::ranges::count(all, one.effect, &Lasting::effect) == 1; });
    };
    return fits(caster_slots, casters) && fits(afflicted_slots, afflictions) && fits(duellist_slots, duellists) &&
           std::ranges::all_of(casters, can_cast) && std::ranges::all_of(duellists, can_fence) &&
           std::ranges::all_of(afflictions, has_one_of_each);
}

void Combat::describe(EntityId id, Describer& describer) const {
    const State& state = *state_;
    if (state.pickup_slots.contains(id)) read_fields(state.pickups[state.pickup_slots.find(id)], describer);
    if (!state.slots.contains(id)) return;
    const Fighter& fighter = state.fighters[state.slots.find(id)];
    describer.group("combat", [&] {
        describer("weapon", state.drawn_weapon(fighter) != nullptr ? state.drawn_weapon(fighter)->name : "none");
        read_fields(fighter, describer);
        if (const std::optional<Doing> move = doing(id)) describer("move", move->move->name);
        state.visit_extras(id, describer);
        if (fighter.score != nobody) describer("record", state.scores[fighter.score]);
    });
}

void Combat::save_member(AgentId agent, Writer& writer) const {
    if (is_fighter(agent)) read_fields(state_->fighters[state_->slots.find(agent)], writer);
    state_->visit_extras(agent, writer);
}

void Combat::save(Writer& writer) const {
    const State& state = *state_;
    writer("rules", state.rules);
    writer("now", state.clock.now);
    writer("tick_rate", state.clock.tick_rate);
    writer.group("slots", [&] { state.slots.save(writer); });
    writer.groups("fighters", state.fighters.size(),
                  [&](std::size_t slot) { read_fields(state.fighters[slot], writer); });
    writer.group("pickup_slots", [&] { state.pickup_slots.save(writer); });
    writer("pickups", state.pickups);
    writer("projectiles", state.projectiles);
    writer("wounds", state.wounds);
    writer.group("caster_slots", [&] { state.caster_slots.save(writer); });
    writer("casters", state.casters);
    writer.group("afflicted_slots", [&] { state.afflicted_slots.save(writer); });
    writer("afflictions", state.afflictions);
    writer.group("duellist_slots", [&] { state.duellist_slots.save(writer); });
    writer("duellists", state.duellists);
    writer("threats", state.threats);
    writer("teams", state.teams);
    writer.groups("scores", state.scores.size(), [&](std::size_t index) { read_fields(state.scores[index], writer); });
}

void Combat::load(Reader& reader, const Entities& entities) {
    State& state = *state_;
    reader("rules", state.rules);
    reader("now", state.clock.now, Range{Tick{-1}, Tick{1} << 60});
    reader("tick_rate", state.clock.tick_rate, Range{1, 1'000'000});
    reader.group("slots", [&] { state.slots.load(reader, entities); });
    reader.groups("fighters", [&](std::size_t /*slot*/) {
        state.fighters.emplace_back(Fighter{Lazy<Arms>{&state.armoury}}).fields(reader);
    });
    reader.group("pickup_slots", [&] { state.pickup_slots.load(reader, entities); });
    reader("pickups", state.pickups);
    reader("projectiles", state.projectiles);
    reader("wounds", state.wounds);
    reader.group("caster_slots", [&] { state.caster_slots.load(reader, entities); });
    reader("casters", state.casters);
    reader.group("afflicted_slots", [&] { state.afflicted_slots.load(reader, entities); });
    reader("afflictions", state.afflictions);
    reader.group("duellist_slots", [&] { state.duellist_slots.load(reader, entities); });
    reader("duellists", state.duellists);
    reader("threats", state.threats);
    reader("teams", state.teams);
    reader.groups("scores", [&](std::size_t index) {
        state.scores.emplace_back().fields(reader);
        state.score_by_name.emplace(state.scores.back().name, index);
    });
    const auto is_known = [&](const auto& one) { return one.weapon < state.rules.weapons.size(); };
    const auto is_sound = [&](const Fighter& one) {
        const Arms* const arms = one.arms.get();
        return (one.score < state.scores.size() || (one.score == nobody && arms == nullptr)) &&
               one.side < state.teams.size() && validate(one) &&
               (arms == nullptr ||
                (arms->drawn < arms->carried.size() && std::ranges::all_of(arms->carried, is_known)));
    };
    const auto can_fly = [&](const Projectile& one) {
        return is_known(one) && one.score < state.scores.size() && validate(one);
    };
    reader.require(check(state.rules) && state.fighters.size() == state.slots.size() &&
                       state.pickups.size() == state.pickup_slots.size() &&
                       std::ranges::all_of(state.fighters, is_sound) &&
                       std::ranges::all_of(state.projectiles, can_fly) && state.has_sound_extras(),
                   "its fighters are damaged");
    for (std::uint32_t slot = 0; slot < state.fighters.size() && !reader.failed(); ++slot) {
        state.fighters[slot].name = entities.name(state.slots.ids()[slot]);
        state.set_present(slot, !state.fighters[slot].is_aside);
    }
}

} // namespace troupe::combat
