#include "step.h"

#include <algorithm>
#include <bit>

namespace troupe::combat {
namespace {

constexpr float jump_seconds = 0.7f;
constexpr float jump_top = 0.6f;   // Metres.
constexpr float last_drop = 1e-4f; // The share of health that counts as none: ten tenths do not add up to one.

float factor_in(const Fighter& fighter, Zone zone) {
    return zone == Zone::head ? fighter.head.factor : zone == Zone::legs ? fighter.legs.factor : 1;
}

} // namespace

float Fighter::jump_height() const {
    const float share = std::clamp(jump_time / jump_seconds, 0.0f, 1.0f);
    return 4 * jump_top * share * (1 - share);
}

Source Combat::State::source_of(std::uint32_t slot, const WeaponDef* weapon, float damage) {
    Fighter& fighter = fighters[slot];
    const AgentId agent = slots.ids()[slot];
    return {agent,  score_of(fighter), fighter.side,
            weapon, fighter.body.feet, damage * factor_of(agent, Effect::empower)};
}

void Combat::State::Step::run() {
    const auto is_armed = [&](std::uint32_t slot) { return state_.fighters[slot].arms.get() != nullptr; };
    const std::size_t armed = std::bit_ceil(static_cast<std::size_t>(std::ranges::count_if(state_.present, is_armed)) +
                                            state_.casters.size() + state_.duellists.size());
    const auto empty = [&](auto&... lists) { ((lists.clear(), lists.reserve(8 * armed)), ...); };
    empty(state_.shots, state_.impacts, state_.hits, state_.deaths, state_.takings, state_.near_misses, state_.blows,
          state_.threats, state_.dosings);
    state_.projectiles.reserve(4 * armed);
    state_.clock = clock_;
    state_.sort_bodies();
    for (const std::uint32_t slot : state_.present) pull_trigger(slot);
    for (std::size_t slot = 0; slot < state_.casters.size(); ++slot)
        cast(state_.caster_slots.ids()[slot], state_.casters[slot]);
    std::size_t flying = 0;
    for (Projectile& projectile : state_.projectiles) {
        if (fly(projectile)) state_.projectiles[flying++] = projectile;
    }
    state_.projectiles.resize(flying);
    state_.swing_blades(collision_, are_friends_);
    for (const Wound& wound : state_.wounds) take(wound);
    state_.wounds.clear();
    state_.pulse();
    for (const Blow& blow : state_.blows) deal(blow);
    for (std::uint32_t slot = 0; slot < state_.pickups.size(); ++slot) offer(slot);
    for (const std::uint32_t slot : state_.present) go_on_jumping(state_.fighters[slot]);
}

void Combat::State::Step::go_on_jumping(Fighter& fighter) const {
    if (std::exchange(fighter.wants_to_jump, false)) fighter.is_jumping = true;
    if (!fighter.is_jumping) return;
    fighter.jump_time += clock_.step();
    fighter.is_jumping = fighter.jump_time < jump_seconds;
    if (!fighter.is_jumping) fighter.jump_time = 0;
}

void Combat::State::Step::pull_trigger(std::uint32_t slot) {
    Fighter& fighter = state_.fighters[slot];
    const WeaponDef* const weapon = state_.drawn_weapon(fighter);
    if (weapon == nullptr) return;
    Arms& arms = *fighter.arms;
    const std::optional<Vec3> direction = std::exchange(arms.trigger, std::nullopt);
    if (!fighter.is_alive()) return;
    Carried& carried = arms.held();
    const double step = clock_.seconds(1);
    while (arms.wait < step * (1 - 1e-5)) {
        if (std::exchange(arms.is_reloading, false)) {
            const int rounds =
                std::min(weapon->magazine - carried.loaded, weapon->spare ? carried.spare : weapon->magazine);
            carried.loaded += rounds;
            if (weapon->spare) carried.spare -= rounds;
        }
        if (weapon->magazine > 0 && carried.loaded == 0) {
            if (weapon->self_loading && state_.begin_reload(arms)) continue;
            break;
        }
        if (!direction) break;
        shoot(slot, state_.source_of(slot, weapon, arms.damage.value_or(weapon->damage)), state_.speed_of(fighter),
              *direction);
        if (weapon->magazine > 0) --carried.loaded;
        arms.wait += 1.0 / weapon->rate;
        if (weapon->burst > 0 && ++arms.burst_shots >= weapon->burst) {
            arms.burst_shots = 0;
            arms.wait += weapon->burst_pause;
        }
    }
    arms.wait = std::max(arms.wait - step, 0.0);
}

void Combat::State::Step::cast(AgentId agent, Caster& caster) {
    const std::optional<Casting> order = std::exchange(caster.order, std::nullopt);
    const Fighter* const fighter = state_.find(agent);
    if (!order || fighter == nullptr || fighter->is_aside) return;
    Skill& skill = caster.skills[order->skill];
    const WeaponDef& carrier = state_.rules.weapons[skill.weapon];
    skill.ready_at = clock_.now + clock_.ticks(skill.def.cooldown.value_or(1 / carrier.rate));
    Source source = state_.source_of(state_.slots.find(agent), &carrier, carrier.damage);
    source.dose = skill.def.dose;
    shoot(state_.slots.find(agent), source, carrier.speed, order->direction, order->target);
}

void Combat::State::Step::take(const Wound& wound) {
    const std::uint32_t slot = state_.slots.find(wound.agent);
    const std::uint32_t by = state_.slots.find(wound.by);
    if (slot == SlotMap::none) return;
    if (wound.dose) return state_.take_hold(wound.agent, *wound.dose, wound.by);
    const Vec3 chest = state_.fighters[slot].body.chest();
    state_.blows.push_back(
        {slot, by != SlotMap::none ? state_.source_of(by, nullptr) : Source{.agent = wound.by, .from = chest},
         wound.damage, Zone::body, chest});
}

bool Combat::State::Step::give_dose(const Blow& blow) {
    if (!blow.source.dose) return true;
    state_.take_hold(state_.slots.ids()[blow.slot], *blow.source.dose, blow.source.agent);
    return !helps(blow.source.dose->effect);
}

void Combat::State::Step::deal(const Blow& blow) {
    Fighter& fighter = state_.fighters[blow.slot];
    const AgentId agent = state_.slots.ids()[blow.slot];
    const Source& source = blow.source;
    Score* const credit = source.score != nobody ? &state_.scores[source.score] : nullptr;
    const bool is_own = credit != nullptr && source.score == fighter.score;
    const bool is_friendly = credit != nullptr && (is_own || are_friends_(source.side, fighter.side));
    const float whole = blow.damage * factor_in(fighter, blow.zone) * state_.factor_of(agent, Effect::shield);
    if (!fighter.is_alive() || !give_dose(blow)) return;
    const bool is_spared = is_friendly && !is_own && source.weapon != nullptr && !state_.rules.friendly_fire;
    if (is_spared || whole <= 0) return;
    const bool kills = !fighter.is_immortal && fighter.health - whole <= last_drop * fighter.max_health;
    const float damage = std::min(whole, fighter.health);
    if (!fighter.is_immortal) fighter.health = kills ? 0 : fighter.health - damage;
    state_.hits.push_back({agent, source.agent, credit != nullptr ? credit->name : std::string_view{}, source.weapon,
                           damage, blow.zone, blow.position, source.from, source.move, whole / fighter.max_health});
    if (kills) {
        state_.deaths.push_back(state_.hits.back());
        ++state_.scores[state_.score_of(fighter)].deaths;
    }
    if (credit == nullptr || is_friendly) return;
    credit->damage += damage;
    credit->hits += blow.counts_as_hit ? 1 : 0;
    credit->head_hits += blow.zone == Zone::head ? 1 : 0;
    credit->kills += kills ? 1 : 0;
    // A shot that outlives its shooter adds nothing to the next life.
    if (kills && state_.slots.contains(source.agent))
        credit->best_streak = std::max(credit->best_streak, ++credit->streak);
}

// The nearest who wants it takes it.
void Combat::State::Step::offer(std::uint32_t pickup_slot) {
    Pickup& pickup = state_.pickups[pickup_slot];
    const PickupDef& def = pickup.def;
    if (!pickup.back_at || *pickup.back_at > clock_.now) return;
    std::pair<float, std::uint32_t> taker{def.radius, nobody};
    state_.for_each_near(def.position, def.position, def.radius, [&](std::uint32_t slot) {
        const Fighter& fighter = state_.fighters[slot];
        if (state_.wants(fighter, def)) taker = std::min(taker, {distance_to_axis(fighter.body, def.position), slot});
    });
    if (taker.second == nobody) return;
    Fighter& fighter = state_.fighters[taker.second];
    fighter.health = std::min(fighter.health + def.health, fighter.max_health);
    state_.give(fighter, state_.weapon_named(def.weapon));
    pickup.back_at =
        def.respawn ? std::optional{clock_.now + std::max<Tick>(clock_.ticks(*def.respawn), 1)} : std::nullopt;
    state_.takings.push_back({state_.slots.ids()[taker.second], state_.pickup_slots.ids()[pickup_slot], def.position});
}

void Combat::step(const Clock& clock, const Collision& collision, AreFriends are_friends) {
    State::Step{*state_, clock, collision, are_friends}.run();
}

} // namespace troupe::combat
