// Fighters and pickups coming and going, their orders, and saving.
#include "combat_state.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/text.h>
#include <troupe/core/validate.h>

#include <algorithm>
#include <set>

namespace troupe::combat {
namespace {

constexpr double draw_seconds = 0.4;

Result<void> check_weapon(const Rules& rules, std::string_view name) {
    std::vector<std::string_view> known(rules.weapons.size());
    std::ranges::transform(rules.weapons, known.begin(), &WeaponDef::name);
    if (std::ranges::count(known, name) > 0) return {};
    return Error{"there is no weapon '" + std::string{name} + "'" + did_you_mean(name, known)};
}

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
      by_x(memory),
      blows(memory),
      shots(memory),
      impacts(memory),
      hits(memory),
      deaths(memory),
      takings(memory),
      near_misses(memory) {}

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

Result<void> Combat::check(const Rules& rules) {
    std::set<std::string_view> names;
    for (const WeaponDef& weapon : rules.weapons) {
        if (weapon.name.empty()) return Error{"a weapon needs a name"};
        if (!names.insert(weapon.name).second) return Error{"two weapons are named '" + weapon.name + "'"};
        if (weapon.speed == 0 && (weapon.blast > 0 || weapon.gravity > 0))
            return Error{"the weapon '" + weapon.name + "' has a blast or gravity, so it needs a speed"};
        if (weapon.speed > 0 && weapon.speed < 0.1f)
            return Error{"the projectiles of '" + weapon.name + "' are slower than 0.1 m/s"};
        if (weapon.best_from > weapon.best_to.value_or(weapon.range))
            return Error{"the weapon '" + weapon.name +
                         "' is best at no distance: best_from is beyond best_to, or its range"};
        if (weapon.spare && weapon.magazine == 0)
            return Error{"the weapon '" + weapon.name + "' has spare shots, so it needs a magazine"};
    }
    return validate(rules);
}

Result<void> Combat::check(const FighterDef& def) const {
    if (def.weapons.size() > max_carried)
        return Error{"a fighter can carry at most " + std::to_string(max_carried) + " weapons"};
    if (def.head.share + def.legs.share > 1.001f)
        return Error{"the shares of the head and the legs are more than the whole body"};
    for (const std::string& weapon : def.weapons) {
        if (auto known = check_weapon(rules(), weapon); !known) return known;
    }
    return validate(def);
}

Result<void> Combat::check(const PickupDef& def) const {
    if (def.weapon.empty() && def.health == 0) return Error{"a pickup needs some health, or a weapon"};
    if (auto known = def.weapon.empty() ? Result<void>{} : check_weapon(rules(), def.weapon); !known) return known;
    return validate(def);
}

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
                                                           .random = who.random});
    if (state.score_by_name.contains(who.name)) state.score_of(fighter);
    for (const std::string& weapon : def.weapons) state.give(fighter, state.weapon_named(weapon));
    state.set_present(state.slots.find(agent), true);
}

void Combat::add(EntityId pickup, const PickupDef& def) {
    state_->pickup_slots.add(pickup);
    state_->pickups.push_back({def});
}

void Combat::remove(EntityId id) {
    State& state = *state_;
    if (state.pickup_slots.contains(id)) remove_slot(state.pickup_slots.remove(id), state.pickups);
    if (!state.slots.contains(id)) return;
    const std::uint32_t slot = state.slots.remove(id);
    state.set_present(slot, !state.fighters.back().is_aside);
    remove_slot(slot, state.fighters);
    state.set_present(static_cast<std::uint32_t>(state.fighters.size()), false);
    state.is_sorted = false;
}

std::span<const AgentId> Combat::fighters() const { return state_->slots.ids(); }

bool Combat::is_fighter(AgentId agent) const { return state_->slots.contains(agent); }

void Combat::set_body(AgentId agent, const Body& body) {
    const std::uint32_t slot = state_->slots.find(agent);
    if (slot == SlotMap::none) return;
    state_->fighters[slot].body = body;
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
    return fighter != nullptr && !fighter->jump_time && !std::exchange(fighter->wants_to_jump, true);
}

bool Combat::hurt(AgentId agent, float damage, AgentId by) {
    Fighter* const fighter = state_->find(agent);
    if (fighter == nullptr || std::isnan(damage)) return false;
    if (damage > 0) state_->wounds.push_back({agent, by, std::min(damage, 1e9f)});
    if (damage < 0) fighter->health = std::min(fighter->health - damage, fighter->max_health);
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
    return {state.shots, state.impacts, state.hits, state.deaths, state.takings, state.near_misses};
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
        visit({state_->pickup_slots.ids()[slot], &pickup.def, pickup.back_at && *pickup.back_at <= state_->now});
    }
}

std::size_t Combat::pickup_count() const { return state_->pickups.size(); }
std::span<const Projectile> Combat::projectiles() const { return state_->projectiles; }
std::size_t Combat::score_count() const { return state_->scores.size(); }
const Score& Combat::score(std::size_t index) const { return state_->scores[index]; }

void Combat::describe(EntityId id, Describer& describer) const {
    const State& state = *state_;
    if (state.pickup_slots.contains(id)) read_fields(state.pickups[state.pickup_slots.find(id)], describer);
    if (!state.slots.contains(id)) return;
    const Fighter& fighter = state.fighters[state.slots.find(id)];
    describer.group("combat", [&] {
        describer("weapon", state.drawn_weapon(fighter) != nullptr ? state.drawn_weapon(fighter)->name : "none");
        read_fields(fighter, describer);
        if (fighter.score != nobody) describer("record", state.scores[fighter.score]);
    });
}

void Combat::save_member(AgentId agent, Writer& writer) const {
    if (is_fighter(agent)) read_fields(state_->fighters[state_->slots.find(agent)], writer);
}

void Combat::save(Writer& writer) const {
    const State& state = *state_;
    writer("rules", state.rules);
    writer("now", state.now);
    writer.group("slots", [&] { state.slots.save(writer); });
    writer.groups("fighters", state.fighters.size(),
                  [&](std::size_t slot) { read_fields(state.fighters[slot], writer); });
    writer.group("pickup_slots", [&] { state.pickup_slots.save(writer); });
    writer("pickups", state.pickups);
    writer("projectiles", state.projectiles);
    writer("wounds", state.wounds);
    writer("teams", state.teams);
    writer.groups("scores", state.scores.size(), [&](std::size_t index) { read_fields(state.scores[index], writer); });
}

void Combat::load(Reader& reader, const Entities& entities) {
    State& state = *state_;
    reader("rules", state.rules);
    reader("now", state.now);
    reader.group("slots", [&] { state.slots.load(reader, entities); });
    reader.groups("fighters", [&](std::size_t /*slot*/) {
        state.fighters.emplace_back(Fighter{Lazy<Arms>{&state.armoury}}).fields(reader);
    });
    reader.group("pickup_slots", [&] { state.pickup_slots.load(reader, entities); });
    reader("pickups", state.pickups);
    reader("projectiles", state.projectiles);
    reader("wounds", state.wounds);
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
                       std::ranges::all_of(state.fighters, is_sound) && std::ranges::all_of(state.projectiles, can_fly),
                   "its fighters are damaged");
    for (std::uint32_t slot = 0; slot < state.fighters.size() && !reader.failed(); ++slot) {
        state.fighters[slot].name = entities.name(state.slots.ids()[slot]);
        state.set_present(slot, !state.fighters[slot].is_aside);
    }
}

} // namespace troupe::combat
