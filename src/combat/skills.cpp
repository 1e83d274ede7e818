// Using skills, and living under effects.
#include "combat_state.h"

#include <algorithm>

namespace troupe::combat {
namespace {

constexpr float min_pace = 0.05f; // One that stood quite still would seem to be stuck.
constexpr float max_haste = 10;

constexpr bool is_on_health(Effect effect) { return effect <= Effect::poison; }

float size_in(const Afflictions& afflictions, Effect effect) {
    const Lasting* const found = std::ranges::find(afflictions, effect, &Lasting::effect);
    return found != afflictions.end() ? found->size : 0;
}

} // namespace

Skill* Combat::State::skill_of(AgentId agent, std::string_view name) {
    const std::uint32_t slot = caster_slots.find(agent);
    if (slot == SlotMap::none) return nullptr;
    for (Skill& skill : casters[slot].skills) {
        if (name.empty() || skill.def.name == name) return &skill;
    }
    return nullptr;
}

float Combat::State::factor_of(AgentId agent, Effect helpful) const {
    const std::uint32_t slot = afflicted_slots.find(agent);
    if (slot == SlotMap::none) return 1;
    float more = size_in(afflictions[slot], helpful);
    float less = size_in(afflictions[slot], static_cast<Effect>(static_cast<unsigned>(helpful) + 1));
    if (helpful == Effect::shield) std::swap(more, less);
    return (1 + more) * std::max(1 - less, 0.0f);
}

// Doses of one effect do not add up: the stronger holds, and of equals the longer.
void Combat::State::take_hold(AgentId agent, const Dose& dose, AgentId by) {
    if (find(agent) == nullptr) return;
    dosings.push_back({agent, by, dose});
    const float pulses = is_on_health(dose.effect) ? std::max(std::ceil(dose.seconds), 1.0f) : 1;
    const Lasting fresh{dose.effect, dose.size / pulses, clock.now + std::max<Tick>(clock.ticks(dose.seconds), 1),
                        clock.now + 1, by};
    if (!afflicted_slots.contains(agent)) {
        afflicted_slots.add(agent);
        afflictions.emplace_back();
    }
    Afflictions& all = afflictions[afflicted_slots.find(agent)];
    Lasting* const old = std::ranges::find(all, dose.effect, &Lasting::effect);
    if (old == all.end()) return all.push_back(fresh);
    if (std::pair{fresh.size, fresh.until} <= std::pair{old->size, old->until}) return;
    // Or a dose at every tick would pulse at every tick.
    *old = {fresh.effect, fresh.size, fresh.until, std::min(old->next_pulse, fresh.until), by};
}

void Combat::State::pulse() {
    for (std::size_t slot = afflictions.size(); slot-- > 0;) {
        const AgentId agent = afflicted_slots.ids()[slot];
        Fighter* const fighter = find(agent);
        Afflictions& all = afflictions[slot];
        for (std::size_t place = all.size(); place-- > 0;) {
            Lasting& one = all[place];
            if (fighter != nullptr && is_on_health(one.effect) && one.next_pulse <= clock.now) {
                one.next_pulse = clock.now + clock.tick_rate;
                if (one.effect == Effect::heal)
                    fighter->health = std::min(fighter->health + one.size, fighter->max_health);
                const Vec3 chest = fighter->body.chest();
                const Source source = slots.contains(one.by) ? source_of(slots.find(one.by), nullptr)
                                                             : Source{.agent = one.by, .from = chest};
                if (one.effect == Effect::poison)
                    blows.push_back({slots.find(agent), source, one.size, Zone::body, chest});
            }
            if (fighter == nullptr || clock.now >= one.until) all.erase(&one);
        }
        if (all.empty()) remove_slot(afflicted_slots.remove(agent), afflictions);
    }
}

const SkillDef* Combat::ready_skill(AgentId agent, std::string_view skill) const {
    const Skill* const found = state_->find(agent) != nullptr ? state_->skill_of(agent, skill) : nullptr;
    return found != nullptr && found->ready_at <= state_->clock.now + 1 ? &found->def : nullptr;
}

bool Combat::cast(AgentId agent, std::string_view skill, const std::optional<Mark>& mark) {
    if (ready_skill(agent, skill) == nullptr) return false;
    const Skill* const found = state_->skill_of(agent, skill);
    const WeaponDef& carrier = rules().weapons[found->weapon];
    const Vec3 muzzle = state_->find(agent)->raised_body().muzzle();
    const std::optional<Vec3> direction = mark ? aim_of(carrier, carrier.speed, mark->point - muzzle, mark->velocity)
                                          : carrier.aura > 0 ? std::optional{Vec3{0, 1, 0}}
                                                             : std::nullopt;
    if (!direction || !is_finite(*direction) || (*direction == Vec3{} && carrier.aura == 0)) return false;
    Caster& caster = state_->casters[state_->caster_slots.find(agent)];
    caster.order = {static_cast<std::uint32_t>(found - caster.skills.data()), *direction,
                    mark ? mark->target : AgentId{}};
    return true;
}

bool Combat::afflict(AgentId agent, const Dose& dose, AgentId by) {
    if (state_->find(agent) == nullptr || !check(dose)) return false;
    state_->wounds.push_back({agent, by, 0, dose});
    return true;
}

float Combat::size_of(AgentId agent, Effect effect) const {
    const std::uint32_t slot = state_->afflicted_slots.find(agent);
    return slot != SlotMap::none ? size_in(state_->afflictions[slot], effect) : 0;
}

std::span<const AgentId> Combat::afflicted() const { return state_->afflicted_slots.ids(); }

float Combat::pace(AgentId agent) const {
    const Duellist* const duellist = state_->duellist(agent);
    const float of_move = duellist != nullptr && duellist->doing ? rules().moves[duellist->doing->move].pace : 1;
    return std::clamp(state_->factor_of(agent, Effect::haste) * of_move, min_pace, max_haste);
}

} // namespace troupe::combat
