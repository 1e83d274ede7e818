// The stages of a step, the queries, and saving.
#include "feeling.h"
#include "hearing.h"
#include "late_rays.h"
#include "sight.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/detail/growth.h>
#include <troupe/sense/perception.h>

#include <algorithm>
#include <cassert>

namespace troupe::sense {
namespace {

bool is_consistent(const Memory& memory, AgentId owner) {
    for (const Contact& contact : memory.contacts) {
        if (!contact.target || contact.target == owner || memory.find(contact.target) != &contact) return false;
        if (!is_finite(contact.position) || !is_finite(contact.velocity)) return false;
    }
    if (memory.last_noise && !is_finite(memory.last_noise->position)) return false;
    return !memory.attended || memory.find(memory.attended) != nullptr;
}

} // namespace

struct Perception::State {
    explicit State(std::pmr::memory_resource* memory)
        : members(memory),
          sight(memory),
          hearing(memory),
          feeling(memory),
          late(memory),
          grid(memory),
          rays(memory),
          percepts(memory) {}

    void reserve();
    void gather(const Clock& clock, Scheduler* scheduler, std::size_t ray_budget);
    void settle(const Clock& clock);
    void review_contacts(std::uint32_t observer, MemoryUpdate& update);
    void feel(std::uint32_t observer, const Stimulus& stimulus, const Clock& clock, MemoryUpdate& update);
    Absentee* absentee(AgentId agent) {
        const std::uint32_t slot = members.absent.find(agent);
        return slot != SlotMap::none ? &members.absentees[slot] : nullptr;
    }
    /// Null for a stranger.
    std::uint16_t* closings_of(AgentId agent) {
        if (Absentee* const one = absentee(agent)) return &one->closings;
        return members.slots.contains(agent) ? &members.sensors[members.slots.find(agent)].closings : nullptr;
    }
    const Memory* memory_of(AgentId agent) const {
        const std::uint32_t slot = members.slots.find(agent);
        return slot != SlotMap::none ? &members.memories[slot] : nullptr;
    }

    Members members;
    Sight sight;
    Hearing hearing;
    Feeling feeling;
    LateRays late;

    // These last one step.
    MemberGrid grid;
    RayBatch rays;
    PerceptLists percepts;
    PerceptionStats stats{};
};

void Perception::State::reserve() {
    const std::size_t count = members.size();
    sight.reserve(count);
    hearing.reserve(count);
    feeling.reserve(count);
    grid.reserve(count);
}

void Perception::State::gather(const Clock& clock, Scheduler* scheduler, std::size_t ray_budget) {
    rays.clear();
    rays.reserve(std::min(ray_budget, members.size() * ((max_glances * max_sight_points) + max_sounds)));
    stats = {};
    const bool are_any_feeling = feeling.find_due(members, clock);
    if (!sight.find_due(members, clock.now) && hearing.silent() && !are_any_feeling) return;
    grid.build(members.bodies);
    feeling.gather(members, grid);
    // Noises cannot wait and looks can, so hearing goes first, but leaves sight at least half.
    stats.sounds_unchecked = static_cast<int>(hearing.gather(members, grid, clock.now, ray_budget / 2, rays));
    sight.gather(members, grid, clock, scheduler, ray_budget - rays.size(), rays);
    stats.looks = static_cast<int>(sight.looks().size());
    stats.looks_waiting = static_cast<int>(sight.waiting());
}

void Perception::State::settle(const Clock& clock) {
    // Room is made here and not in add(), because a host may spawn while it reads the last step's lists. A large
    // population does not have all its contacts change in one step; if it does, the lists grow.
    const std::size_t count = members.size();
    const std::size_t expected = std::min(count * (max_contacts + max_glances), count + 2048);
    for (auto* list :
         {&percepts.suspected, &percepts.seen, &percepts.heard, &percepts.felt, &percepts.lost, &percepts.forgot}) {
        list->clear();
        make_room(*list, expected);
    }
    std::span<const Look> looks = sight.looks();
    std::span<const Stimulus> stimuli = feeling.sorted(members);
    for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
        const bool looked = !looks.empty() && looks.front().observer == slot;
        const auto feels = [&] { return !stimuli.empty() && stimuli.front().observer == members.id(slot); };
        if (!looked && !feels() && !hearing.reaches(slot) && !late.reaches(slot) && members.memories[slot].blank())
            continue;

        const MemoryUpdate::Observer observer{
            .id = members.id(slot), .position = members.bodies[slot].pose.position, .def = members.sensors[slot].def};
        MemoryUpdate update{members.memories[slot], observer, clock, percepts};
        review_contacts(slot, update);
        if (looked) {
            settle_look(looks.front(), members, rays, update);
            looks = looks.subspan(1);
        }
        late.settle(slot, members, update);
        hearing.settle(slot, rays, update);
        for (; feels(); stimuli = stimuli.subspan(1)) feel(slot, stimuli.front(), clock, update);
        update.finish();
    }
    hearing.clear();
    feeling.clear();
}

void Perception::State::feel(std::uint32_t observer, const Stimulus& stimulus, const Clock& clock,
                             MemoryUpdate& update) {
    const Sensor& sensor = members.sensors[observer];
    const std::uint32_t target = members.slots.find(stimulus.target);
    const bool are_enemies = members.factions.attitude(members.bodies[observer].faction,
                                                       members.bodies[target].faction) == Attitude::hostile;
    if (stimulus.sense == Sense::damage && sensor.def.grudge_time > 0 && !are_enemies)
        members.memories[observer].hold_grudge({stimulus.target, clock.now + clock.ticks(sensor.def.grudge_time)});
    if (const Attitude attitude = members.attitude(observer, target); sensor.notices(attitude))
        update.feel(stimulus, attitude);
}

// Removals and changes of attitude take effect at once, without waiting for a look.
void Perception::State::review_contacts(std::uint32_t observer, MemoryUpdate& update) {
    InlineVector<AgentId, max_contacts> gone;
    for (Contact& contact : members.memories[observer].contacts) {
        const std::uint32_t target = members.slots.find(contact.target);
        if (target == SlotMap::none) {
            gone.push_back(contact.target);
        } else {
            contact.attitude = members.attitude(observer, target);
        }
    }
    for (const AgentId target : gone) update.drop(target);
    Memory& memory = members.memories[observer];
    erase_if(memory.suspicions, [&](const Suspicion& one) { return !members.slots.contains(one.target); });
    erase_if(memory.grudges, [&](const Grudge& one) { return !members.slots.contains(one.against); });
    for (Dawning& dawning : memory.dawnings) {
        if (!members.slots.contains(dawning.noise.source)) dawning.noise.source = {};
    }
    if (memory.is_to_be_cleared) update.clear();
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

void Perception::step(const Clock& clock, const Collision& collision, Scheduler* scheduler, int ray_budget) {
    State& state = *state_;
    state.gather(clock, scheduler, static_cast<std::size_t>(std::max(ray_budget, min_ray_budget)));
    state.rays.cast(collision, scheduler);
    for (int point = 1; point < max_sight_points; ++point) {
        state.sight.gather_tries(point, state.members, state.rays);
        state.rays.cast(collision, scheduler);
    }
    state.stats.rays = static_cast<int>(state.rays.size());
    state.settle(clock);
}

void Perception::step_late(const Clock& clock, const Collision& collision, Scheduler* scheduler, int ray_budget) {
    State& state = *state_;
    state.gather(clock, scheduler, static_cast<std::size_t>(std::max(ray_budget, min_ray_budget)));
    state.late.exchange(state.members, state.sight, state.hearing, state.rays, collision);
    state.stats.rays = static_cast<int>(state.rays.size());
    state.settle(clock);
}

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

void Perception::save_member(AgentId agent, Writer& writer) const {
    const Members& members = state_->members;
    const std::uint32_t slot = members.slots.find(agent);
    if (slot == SlotMap::none) return;
    writer("sensor", members.sensors[slot]);
    writer("memory", members.memories[slot]);
}

void Perception::save(Writer& writer) const {
    const Members& members = state_->members;
    writer.group("factions", [&] { members.factions.save(writer); });
    members.slots.save(writer);
    writer("bodies", members.bodies);
    writer("sensors", members.sensors);
    writer("memories", members.memories);
    writer("sight", state_->sight);
    writer("hearing", state_->hearing);
    writer.group("late", [&] { state_->late.save(writer); });
    writer("trails", members.trails);
    writer("feeling", state_->feeling);
    writer.group("absent", [&] { members.absent.save(writer); });
    writer.groups("absentees", members.absentees.size(), [&](std::size_t slot) {
        writer("senses", *members.absentees[slot].def);
        read_fields(members.absentees[slot], writer);
    });
    writer("ambient_light", members.ambient_light);
}

void Perception::load(Reader& reader, const Entities& entities) {
    Members& members = state_->members;
    reader.group("factions", [&] { members.factions.load(reader); });
    members.slots.load(reader, entities);
    reader("bodies", members.bodies);
    reader("sensors", members.sensors);
    reader("memories", members.memories);
    reader("sight", state_->sight);
    reader("hearing", state_->hearing);
    reader.group("late", [&] { state_->late.load(reader); });
    reader("trails", members.trails);
    reader("feeling", state_->feeling);
    reader.group("absent", [&] { members.absent.load(reader, entities); });
    reader.groups("absentees", [&](std::size_t /*slot*/) {
        SensesDef def;
        reader("senses", def);
        members.absentees.emplace_back(Absentee{members.defs.share(def)}).fields(reader);
    });
    reader("ambient_light", members.ambient_light, Range{0.0f, 1.0f});

    const std::size_t count = members.size();
    const bool whole = members.bodies.size() == count && members.sensors.size() == count &&
                       members.memories.size() == count && members.trails.size() == count &&
                       members.absentees.size() == members.absent.size();
    if (!reader.require(whole, "the senses do not match their members")) return;
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        reader.require(members.factions.contains(members.bodies[slot].faction), "an agent's faction is unknown");
        reader.require(is_consistent(members.memories[slot], members.id(slot)), "an agent's memory is not consistent");
    }
    for (const AgentId agent : members.absent.ids())
        reader.require(!members.slots.contains(agent) && members.factions.contains(faction(agent)),
                       "an agent's senses are damaged");
    if (reader.require(state_->hearing.valid(), "a noise is not valid")) state_->reserve();
}

void Perception::describe(AgentId agent, Describer& describer) const {
    const Members& members = state_->members;
    const std::uint32_t slot = members.slots.find(agent);
    if (slot == SlotMap::none) return;
    describer("faction", members.factions.name(members.bodies[slot].faction));
    describer("light", members.bodies[slot].light.value_or(members.ambient_light));
    read_fields(members.sensors[slot], describer);
    read_fields(members.memories[slot], describer);
}

} // namespace troupe::sense
