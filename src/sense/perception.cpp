// Members coming and going, and what can be asked about them.
#include "perception_state.h"

#include <troupe/core/detail/growth.h>

#include <algorithm>
#include <cassert>

namespace troupe::sense {

void Perception::State::reserve() {
    const std::size_t count = members.size();
    sight.reserve(count);
    hearing.reserve(count);
    feeling.reserve(count);
    grid.reserve(count);
}

Perception::Perception(std::pmr::memory_resource* memory) : state_(std::make_unique<State>(memory)) {}
Perception::Perception(Perception&&) noexcept = default;
Perception& Perception::operator=(Perception&&) noexcept = default;
Perception::~Perception() = default;

Factions& Perception::factions() { return state_->members.factions; }
const Factions& Perception::factions() const { return state_->members.factions; }

Sectors& Perception::sectors() { return state_->hearing.sectors; }

void Perception::add(AgentId agent, FactionId faction, float height, const SensesDef& senses) {
    Members& members = state_->members;
    assert(agent && !members.slots.contains(agent) && members.factions.contains(faction));
    members.slots.add(agent);
    members.bodies.push_back({.height = height, .faction = faction});
    members.sensors.push_back({.def = senses});
    members.memories.emplace_back();
    members.trails.emplace_back();
    state_->reserve();
}

void Perception::remove(AgentId agent) {
    Members& members = state_->members;
    if (members.absent.contains(agent)) remove_slot(members.absent.remove(agent), members.absentees);
    const std::uint32_t slot = members.slots.remove(agent);
    if (slot == SlotMap::none) return;
    remove_slot(slot, members.bodies, members.sensors, members.memories, members.trails);
    state_->sight.forget_looks();
}

void Perception::set_aside(AgentId agent, bool is_aside) {
    Members& members = state_->members;
    if (members.absent.contains(agent) == is_aside) return;
    if (is_aside) {
        const std::uint32_t slot = members.slots.find(agent);
        const Body& body = members.bodies[slot];
        const Sensor& sensor = members.sensors[slot];
        const Absentee kept{members.defs.share(sensor.def), body.height, body.faction, body.light, sensor.closings};
        remove(agent);
        members.absent.add(agent);
        make_room_sparingly(members.absentees);
        members.absentees.push_back(kept);
    } else {
        const Absentee kept = members.absentees[members.absent.find(agent)];
        remove(agent);
        add(agent, kept.faction, kept.height, *kept.def);
        members.bodies.back().light = kept.light;
        members.sensors.back().closings = kept.closings;
    }
}

bool Perception::is_aside(AgentId agent) const { return state_->members.absent.contains(agent); }

void Perception::set_pose(AgentId agent, const Pose& pose) {
    const std::uint32_t slot = state_->members.slots.find(agent);
    if (slot != SlotMap::none) state_->members.bodies[slot].pose = pose;
}

void Perception::make_noise(const Noise& noise) { state_->hearing.queue(noise); }

void Perception::feel_damage(AgentId victim, AgentId attacker, Vec3 from) {
    if (is_finite(from)) state_->feeling.queue({victim, attacker, Sense::damage, from});
}

bool Perception::hold_grudge(AgentId observer, AgentId against, Tick until) {
    Members& members = state_->members;
    if (observer == against || !members.slots.contains(observer) || !members.slots.contains(against)) return false;
    members.memories[members.slots.find(observer)].hold_grudge({against, until});
    return true;
}

void Perception::forget_all(AgentId observer) {
    const std::uint32_t slot = state_->members.slots.find(observer);
    if (slot != SlotMap::none) state_->members.memories[slot].is_to_be_cleared = true;
}

void Perception::close_eyes(AgentId agent) {
    if (std::uint16_t* const closings = state_->closings_of(agent)) ++*closings;
    // Or whoever is in view would stay so until its next look.
    const std::uint32_t slot = state_->members.slots.find(agent);
    if (slot != SlotMap::none) state_->members.sensors[slot].next_look = 0;
}

void Perception::open_eyes(AgentId agent, bool undoes_all) {
    if (!has_closed_eyes(agent)) return;
    std::uint16_t& closings = *state_->closings_of(agent);
    closings = undoes_all ? 0 : closings - 1;
}

bool Perception::has_closed_eyes(AgentId agent) const {
    const std::uint16_t* const closings = state_->closings_of(agent);
    return closings != nullptr && *closings > 0;
}

void Perception::set_light(AgentId agent, std::optional<float> light) {
    const std::uint32_t slot = state_->members.slots.find(agent);
    if (slot != SlotMap::none) state_->members.bodies[slot].light = light;
    if (Absentee* const absentee = state_->absentee(agent)) absentee->light = light;
}

void Perception::set_ambient_light(float light) { state_->members.ambient_light = light; }

std::span<const Ray> Perception::open_rays() const { return state_->late.open_rays(); }

Percepts Perception::percepts() const {
    const PerceptLists& lists = state_->percepts;
    return {.suspected = lists.suspected,
            .seen = lists.seen,
            .heard = lists.heard,
            .felt = lists.felt,
            .lost = lists.lost,
            .forgot = lists.forgot};
}

PerceptionStats Perception::stats() const { return state_->stats; }

FactionId Perception::faction(AgentId agent) const {
    const std::uint32_t slot = state_->members.slots.find(agent);
    if (slot != SlotMap::none) return state_->members.bodies[slot].faction;
    const Absentee* const absentee = state_->absentee(agent);
    return absentee != nullptr ? absentee->faction : FactionId::none;
}

Attitude Perception::attitude(AgentId observer, AgentId target) const {
    const Members& members = state_->members;
    if (!members.slots.contains(observer) || !members.slots.contains(target))
        return members.factions.attitude(faction(observer), faction(target));
    return members.attitude(members.slots.find(observer), members.slots.find(target));
}

const Suspicion* Perception::suspicion(AgentId observer) const {
    const Memory* memory = state_->memory_of(observer);
    if (memory == nullptr || memory->suspicions.empty()) return nullptr;
    return std::ranges::max_element(memory->suspicions, {}, &Suspicion::awareness);
}

std::span<const Contact> Perception::contacts(AgentId observer) const {
    const Memory* memory = state_->memory_of(observer);
    return memory != nullptr ? memory->contacts : std::span<const Contact>{};
}

const Contact* Perception::contact(AgentId observer, AgentId target) const {
    const Memory* memory = state_->memory_of(observer);
    return memory != nullptr ? memory->find(target) : nullptr;
}

const Contact* Perception::attended(AgentId observer) const {
    const Memory* memory = state_->memory_of(observer);
    return memory != nullptr ? memory->find(memory->attended) : nullptr;
}

const HeardNoise* Perception::last_noise(AgentId observer) const {
    const Memory* memory = state_->memory_of(observer);
    return memory != nullptr && memory->last_noise ? &*memory->last_noise : nullptr;
}

std::span<const Noise> Perception::noises() const { return state_->hearing.spread_noises(); }

std::span<const Noise> Perception::queued_noises() const { return state_->hearing.queued_noises(); }

bool Perception::would_hear(AgentId listener, const Noise& noise, float metres) const {
    const SensesDef* const def = senses(listener);
    if (def == nullptr || listener == noise.source || !(metres < noise.range * def->hearing)) return false;
    return noise.meaning != 0 || !noise.source || Sensor{*def}.notices(attitude(listener, noise.source));
}

bool Perception::must_perceive(AgentId observer, AgentId target) const {
    const Attitude regard = attitude(observer, target);
    if (regard != Attitude::neutral) return regard == Attitude::hostile;
    const Members& members = state_->members;
    return observer != target && members.slots.contains(observer) &&
           members.sensors[members.slots.find(observer)].notices(regard);
}

bool Perception::is_alert(AgentId agent) const {
    const Memory* const memory = state_->memory_of(agent);
    return memory != nullptr &&
           (memory->attended || !memory->grudges.empty() || !memory->suspicions.empty() || !memory->dawnings.empty());
}

const SensesDef* Perception::senses(AgentId agent) const {
    const std::uint32_t slot = state_->members.slots.find(agent);
    if (slot != SlotMap::none) return &state_->members.sensors[slot].def;
    const Absentee* const absentee = state_->absentee(agent);
    return absentee != nullptr ? absentee->def.get() : nullptr;
}

bool Perception::for_each_sight_ray(AgentId observer, FunctionRef<void(const SightRay&)> visit) const {
    const std::span<const Look> looks = state_->sight.looks();
    const std::uint32_t slot = state_->members.slots.find(observer);
    const auto look = std::ranges::lower_bound(looks, slot, {}, &Look::observer);
    if (look == looks.end() || look->observer != slot) return false;
    for (const Glance& glance : look->glances)
        visit({state_->members.id(glance.target), state_->rays.ray(glance.ray), state_->rays.hit(glance.ray)});
    return true;
}

} // namespace troupe::sense
