// The stages of a step, the queries, and saving.
#include "hearing.h"
#include "sight.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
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
        : members(memory), sight(memory), hearing(memory), grid(memory), rays(memory), percepts(memory) {}

    void reserve();
    void gather(const Clock& clock, Scheduler* scheduler, std::size_t ray_budget);
    void settle(const Clock& clock);
    void review_contacts(std::uint32_t observer, MemoryUpdate& update);
    const Memory* memory_of(AgentId agent) const {
        const std::uint32_t slot = members.slots.find(agent);
        return slot != SlotMap::none ? &members.memories[slot] : nullptr;
    }

    Members members;
    Sight sight;
    Hearing hearing;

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
    grid.reserve(count);
}

void Perception::State::gather(const Clock& clock, Scheduler* scheduler, std::size_t ray_budget) {
    rays.clear();
    rays.reserve(std::min(ray_budget, members.size() * ((max_glances * rays_per_glance) + max_sounds)));
    stats = {};
    if (!sight.find_due(members, clock.now) && hearing.silent()) return;

    grid.build(members.bodies);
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
    for (auto* list : {&percepts.seen, &percepts.heard, &percepts.lost, &percepts.forgot}) {
        list->clear();
        make_room(*list, expected);
    }
    std::span<const Look> looks = sight.looks();
    for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
        const bool looked = !looks.empty() && looks.front().observer == slot;
        if (!looked && !hearing.reaches(slot) && members.memories[slot].blank()) continue;

        const MemoryUpdate::Observer observer{.id = members.id(slot),
                                              .position = members.bodies[slot].pose.position,
                                              .memory_seconds = members.sensors[slot].def.memory};
        MemoryUpdate update{members.memories[slot], observer, clock, percepts};
        review_contacts(slot, update);
        if (looked) {
            settle_look(looks.front(), members, rays, update);
            looks = looks.subspan(1);
        }
        hearing.settle(slot, rays, update);
        update.finish();
    }
    hearing.clear();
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
}

Perception::Perception(std::pmr::memory_resource* memory) : state_(std::make_unique<State>(memory)) {}
Perception::Perception(Perception&&) noexcept = default;
Perception& Perception::operator=(Perception&&) noexcept = default;
Perception::~Perception() = default;

Factions& Perception::factions() { return state_->members.factions; }
const Factions& Perception::factions() const { return state_->members.factions; }

void Perception::add(AgentId agent, FactionId faction, float height, const SensesDef& senses) {
    Members& members = state_->members;
    assert(agent && !members.slots.contains(agent) && members.factions.contains(faction));
    members.slots.add(agent);
    members.bodies.push_back({.height = height, .faction = faction});
    members.sensors.push_back({.def = senses});
    members.memories.emplace_back();
    state_->reserve();
}

void Perception::remove(AgentId agent) {
    Members& members = state_->members;
    const std::uint32_t slot = members.slots.remove(agent);
    if (slot != SlotMap::none) remove_slot(slot, members.bodies, members.sensors, members.memories);
}

void Perception::set_pose(AgentId agent, const Pose& pose) {
    const std::uint32_t slot = state_->members.slots.find(agent);
    if (slot != SlotMap::none) state_->members.bodies[slot].pose = pose;
}

void Perception::make_noise(const Noise& noise) { state_->hearing.queue(noise); }

void Perception::step(const Clock& clock, const Collision& collision, Scheduler* scheduler, int ray_budget) {
    State& state = *state_;
    state.gather(clock, scheduler, static_cast<std::size_t>(std::max(ray_budget, min_ray_budget)));
    state.rays.cast(collision, scheduler);
    state.sight.gather_second_tries(state.members, state.rays);
    state.rays.cast(collision, scheduler);
    state.stats.rays = static_cast<int>(state.rays.size());
    state.settle(clock);
}

Percepts Perception::percepts() const {
    const PerceptLists& lists = state_->percepts;
    return {.seen = lists.seen, .heard = lists.heard, .lost = lists.lost, .forgot = lists.forgot};
}

PerceptionStats Perception::stats() const { return state_->stats; }

FactionId Perception::faction(AgentId agent) const {
    const std::uint32_t slot = state_->members.slots.find(agent);
    return slot != SlotMap::none ? state_->members.bodies[slot].faction : FactionId::none;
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

void Perception::save(Writer& writer) const {
    const Members& members = state_->members;
    writer.group("factions", [&] { members.factions.save(writer); });
    members.slots.save(writer);
    writer("bodies", members.bodies);
    writer("sensors", members.sensors);
    writer("memories", members.memories);
    writer("sight", state_->sight);
    writer("hearing", state_->hearing);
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

    const std::size_t count = members.size();
    const bool whole =
        members.bodies.size() == count && members.sensors.size() == count && members.memories.size() == count;
    if (!reader.require(whole, "the senses do not match their members")) return;
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        reader.require(members.factions.contains(members.bodies[slot].faction), "an agent's faction is unknown");
        reader.require(is_consistent(members.memories[slot], members.id(slot)), "an agent's memory is not consistent");
    }
    if (reader.require(state_->hearing.valid(), "a noise is not valid")) state_->reserve();
}

void Perception::describe(AgentId agent, Describer& describer) const {
    const Members& members = state_->members;
    const std::uint32_t slot = members.slots.find(agent);
    if (slot == SlotMap::none) return;
    describer("faction", members.factions.name(members.bodies[slot].faction));
    read_fields(members.sensors[slot], describer);
    read_fields(members.memories[slot], describer);
}

} // namespace troupe::sense
