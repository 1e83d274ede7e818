// Fighters and pickups coming and going, and their orders.
#include "combat_state.h"

#include <troupe/core/detail/growth.h>

#include <algorithm>

namespace troupe::combat {
namespace {

constexpr double draw_seconds = 0.4;

} // namespace

Combat::State::State(Rules combat_rules, std::pmr::memory_resource* memory)
    : rules(std::move(combat_rules)),
      armoury(memory),
      slots(memory),
      fighters(memory),
      present(memory),
      pickup_slots(memory),
      pickups(memory),
      projectiles(memory),
      wounds(memory),
      caster_slots(memory),
      casters(memory),
      afflicted_slots(memory),
      afflictions(memory),
      duellist_slots(memory),
      duellists(memory),
      threats(memory),
      by_x(memory),
      blows(memory),
      shots(memory),
      impacts(memory),
      hits(memory),
      deaths(memory),
      takings(memory),
      near_misses(memory),
      dosings(memory),
      strides(memory),
      beginnings(memory),
      notifies(memory),
      blocks(memory),
      evasions(memory) {}

std::uint32_t Combat::State::weapon_named(std::string_view name) const {
    const auto found = std::ranges::find(rules.weapons, name, &WeaponDef::name);
    return found != rules.weapons.end() ? static_cast<std::uint32_t>(found - rules.weapons.begin()) : nobody;
}

bool Combat::State::draw(Arms& arms, std::size_t place) {
    if (place >= arms.carried.size()) return false;
    if (std::exchange(arms.drawn, static_cast<std::uint32_t>(place)) == place) return true;
    arms.wait = std::exchange(arms.is_reloading, false) ? draw_seconds : std::max(arms.wait, draw_seconds);
    arms.burst_shots = 0;
    return true;
}

bool Combat::State::begin_reload(Arms& arms) const {
    if (arms.is_reloading) return true;
    const Carried& carried = arms.held();
    const WeaponDef& weapon = rules.weapons[carried.weapon];
    if (carried.loaded >= weapon.magazine || (weapon.spare && carried.spare == 0)) return false;
    arms.is_reloading = true;
    arms.burst_shots = 0;
    arms.wait += weapon.reload;
    return true;
}

bool Combat::State::can_give(const Fighter& fighter, std::uint32_t weapon) const {
    const Arms* const arms = fighter.arms.get();
    if (weapon == nobody || arms == nullptr) return weapon != nobody;
    const Carried* const held = std::ranges::find(arms->carried, weapon, &Carried::weapon);
    if (held == arms->carried.end()) return !arms->carried.full();
    return rules.weapons[weapon].spare && *held != Carried::full(weapon, rules.weapons[weapon]);
}

std::uint32_t Combat::State::score_of(Fighter& fighter) {
    if (fighter.score != nobody) return fighter.score;
    if (!score_by_name.contains(fighter.name)) {
        const std::string& name = scores.emplace_back(Score{std::string{fighter.name}}).name;
        score_by_name.emplace(name, scores.size() - 1);
    }
    fighter.score = score_by_name.at(fighter.name);
    scores[fighter.score].team = teams[fighter.side];
    scores[fighter.score].streak = 0;
    return fighter.score;
}

void Combat::State::give(Fighter& fighter, std::uint32_t weapon) {
    if (!can_give(fighter, weapon)) return;
    score_of(fighter);
    auto& carried = (*fighter.arms).carried;
    Carried* const held = std::ranges::find(carried, weapon, &Carried::weapon);
    if (held == carried.end()) carried.push_back({});
    *held = Carried::full(weapon, rules.weapons[weapon]);
}

void Combat::State::set_present(std::uint32_t slot, bool is_present) {
    const auto place = std::ranges::lower_bound(present, slot);
    if ((place != present.end() && *place == slot) == is_present) return;
    is_present ? present.insert(place, slot) : present.erase(place);
    is_sorted = false;
}

Combat::Combat(Rules rules, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(std::move(rules), memory)) {}
Combat::Combat(Combat&&) noexcept = default;
Combat& Combat::operator=(Combat&&) noexcept = default;
Combat::~Combat() = default;

const Rules& Combat::rules() const { return state_->rules; }

void Combat::add(AgentId agent, const FighterDef& def, const Identity& who) {
    State& state = *state_;
    if (who.side >= state.teams.size()) state.teams.resize(who.side + 1);
    state.teams[who.side] = who.team;
    state.slots.add(agent);
    make_room_sparingly(state.fighters);
    Fighter& fighter = state.fighters.emplace_back(Fighter{.arms = Lazy<Arms>{&state.armoury},
                                                           .name = who.name,
                                                           .side = who.side,
                                                           .health = def.health,
                                                           .max_health = def.health,
                                                           .head = def.head,
                                                           .legs = def.legs,
                                                           .aim_error = def.aim_error,
                                                           .random = who.random,
                                                           .is_immortal = def.immortal});
    if (state.score_by_name.contains(who.name)) state.score_of(fighter);
    for (const std::string& weapon : def.weapons) state.give(fighter, state.weapon_named(weapon));
    state.set_present(state.slots.find(agent), true);
    if (Arms* const arms = fighter.arms.get()) {
        arms->damage = def.damage;
        arms->speed = def.projectile_speed;
    }
    if (!def.skills.empty()) {
        state.caster_slots.add(agent);
        Caster& caster = state.casters.emplace_back();
        for (const SkillDef& skill : def.skills) caster.skills.push_back({skill, state.weapon_named(skill.carrier)});
    }
    if (!def.moves.empty()) {
        state.duellist_slots.add(agent);
        Duellist& duellist = state.duellists.emplace_back(Duellist{.blade = def.blade, .pose = def.blade.rest});
        for (const std::string& move : def.moves) duellist.moves.push_back({state.move_named(move)});
    }
}

void Combat::add(EntityId pickup, const PickupDef& def) {
    state_->pickup_slots.add(pickup);
    state_->pickups.push_back({def});
}

void Combat::remove(EntityId id) {
    State& state = *state_;
    if (state.pickup_slots.contains(id)) remove_slot(state.pickup_slots.remove(id), state.pickups);
    if (!state.slots.contains(id)) return;
    if (state.caster_slots.contains(id)) remove_slot(state.caster_slots.remove(id), state.casters);
    if (state.afflicted_slots.contains(id)) remove_slot(state.afflicted_slots.remove(id), state.afflictions);
    if (state.duellist_slots.contains(id)) remove_slot(state.duellist_slots.remove(id), state.duellists);
    const std::uint32_t slot = state.slots.remove(id);
    state.set_present(slot, !state.fighters.back().is_aside);
    remove_slot(slot, state.fighters);
    state.set_present(static_cast<std::uint32_t>(state.fighters.size()), false);
    state.is_sorted = false;
}

std::span<const AgentId> Combat::fighters() const { return state_->slots.ids(); }

bool Combat::is_fighter(AgentId agent) const { return state_->slots.contains(agent); }

bool Combat::is_corpse(AgentId agent) const { return is_fighter(agent) && state_->find(agent) == nullptr; }

void Combat::set_body(AgentId agent, const Body& body, Vec2 facing) {
    const std::uint32_t slot = state_->slots.find(agent);
    if (slot == SlotMap::none) return;
    state_->fighters[slot].body = body;
    if (Duellist* const duellist = state_->duellist(agent)) {
        duellist->facing = facing;
        if (!duellist->doing) duellist->heading = facing;
    }
    state_->is_sorted.store(false, std::memory_order_relaxed);
}

void Combat::set_aside(AgentId agent, bool is_aside) {
    Fighter* const fighter = state_->find(agent);
    if (fighter == nullptr) return;
    fighter->is_aside = is_aside;
    if (Arms* const arms = fighter->arms.get()) arms->trigger.reset();
    state_->set_present(state_->slots.find(agent), !is_aside);
}

void Combat::sort_bodies() {
    if (!state_->is_sorted) state_->sort_bodies();
}

bool Combat::fire(AgentId agent, Vec3 direction) {
    Arms* const arms = state_->arms_of(agent);
    const Vec3 unit = normalized(direction);
    if (arms == nullptr || state_->find(agent)->is_aside || !is_finite(unit) || unit == Vec3{} ||
        !arms->held().can_fire(rules().weapons[arms->held().weapon]))
        return false;
    arms->trigger = unit;
    return true;
}

bool Combat::reload(AgentId agent) {
    Arms* const arms = state_->arms_of(agent);
    return arms != nullptr && state_->begin_reload(*arms);
}

bool Combat::draw(AgentId agent, std::string_view weapon) {
    Arms* const arms = state_->arms_of(agent);
    return arms != nullptr &&
           State::draw(*arms, std::ranges::find(arms->carried, state_->weapon_named(weapon), &Carried::weapon) -
                                  arms->carried.begin());
}

bool Combat::draw_next(AgentId agent) {
    Arms* const arms = state_->arms_of(agent);
    return arms != nullptr && State::draw(*arms, (arms->drawn + 1) % arms->carried.size());
}

std::string_view Combat::best_weapon(AgentId agent, float metres) const {
    const Arms* const arms = state_->arms_of(agent);
    if (arms == nullptr) return {};
    const auto worth = [&](const Carried& carried) {
        const WeaponDef& def = rules().weapons[carried.weapon];
        // The one in its hands keeps its place a little longer, or a target at the limit would keep it swapping.
        const float slack = &carried == &arms->held() ? 0.15f : 0;
        const bool suits = metres >= std::max(def.best_from * (1 - slack), def.blast) &&
                           metres <= def.best_to.value_or(def.range) * (1 + slack);
        return std::tuple{carried.can_fire(def), metres <= def.range, suits,
                          def.damage * def.rate * static_cast<float>(def.pellets)};
    };
    const Carried* const best = std::ranges::max_element(arms->carried, {}, worth);
    return std::get<0>(worth(*best)) ? rules().weapons[best->weapon].name : std::string_view{};
}

bool Combat::jump(AgentId agent) {
    Fighter* const fighter = state_->find(agent);
    return fighter != nullptr && !fighter->is_jumping && !std::exchange(fighter->wants_to_jump, true);
}

bool Combat::hurt(AgentId agent, float damage, AgentId by) {
    Fighter* const fighter = state_->find(agent);
    if (fighter == nullptr || std::isnan(damage)) return false;
    if (damage > 0) state_->wounds.push_back({agent, by, std::min(damage, 1e9f)});
    if (damage < 0) fighter->health = std::min(fighter->health - damage, fighter->max_health);
    return true;
}

bool Combat::revive(AgentId agent, float share) {
    if (!is_corpse(agent) || !(share > 0)) return false;
    Fighter& fighter = state_->fighters[state_->slots.find(agent)];
    fighter.health = fighter.max_health * std::clamp(share, 0.001f, 1.0f);
    if (fighter.score != nobody) state_->scores[fighter.score].streak = 0;
    return true;
}

bool Combat::give(AgentId agent, std::string_view weapon) {
    Fighter* const fighter = state_->find(agent);
    if (fighter == nullptr || !state_->can_give(*fighter, state_->weapon_named(weapon))) return false;
    state_->give(*fighter, state_->weapon_named(weapon));
    return true;
}

Events Combat::events() const {
    const State& state = *state_;
    return {state.shots,   state.impacts, state.hits,       state.deaths,   state.takings, state.near_misses,
            state.threats, state.dosings, state.beginnings, state.notifies, state.blocks,  state.evasions};
}

std::optional<FighterView> Combat::fighter(AgentId agent) const {
    const std::uint32_t slot = state_->slots.find(agent);
    if (slot == SlotMap::none) return std::nullopt;
    const Fighter& one = state_->fighters[slot];
    const WeaponDef* const weapon = state_->drawn_weapon(one);
    const Arms* const arms = one.arms.get();
    const Carried held = arms != nullptr ? arms->held() : Carried{};
    return FighterView{.health = one.health,
                       .max_health = one.max_health,
                       .weapon = weapon,
                       .loaded = held.loaded,
                       .spare = weapon != nullptr && weapon->spare ? std::optional{held.spare} : std::nullopt,
                       .is_reloading = arms != nullptr && arms->is_reloading,
                       .body = one.raised_body(),
                       .jump_height = one.jump_height(),
                       .score = one.score != nobody ? &state_->scores[one.score] : nullptr};
}

float Combat::health_share(AgentId agent) const {
    const std::uint32_t slot = state_->slots.find(agent);
    return slot != SlotMap::none ? state_->fighters[slot].health / state_->fighters[slot].max_health : 1;
}

std::optional<Body> Combat::body(AgentId agent) const {
    const Fighter* const fighter = state_->find(agent);
    return fighter != nullptr ? std::optional{fighter->raised_body()} : std::nullopt;
}

bool Combat::wants(AgentId agent, const PickupDef& pickup) const {
    const Fighter* const fighter = state_->find(agent);
    return fighter != nullptr && state_->wants(*fighter, pickup);
}

void Combat::for_each_pickup(FunctionRef<void(const PickupView&)> visit) const {
    for (std::size_t slot = 0; slot < state_->pickups.size(); ++slot) {
        const Pickup& pickup = state_->pickups[slot];
        visit({state_->pickup_slots.ids()[slot], &pickup.def, pickup.back_at && *pickup.back_at <= state_->clock.now});
    }
}

std::size_t Combat::pickup_count() const { return state_->pickups.size(); }
std::span<const Projectile> Combat::projectiles() const { return state_->projectiles; }
std::size_t Combat::score_count() const { return state_->scores.size(); }
const Score& Combat::score(std::size_t index) const { return state_->scores[index]; }

} // namespace troupe::combat
