// Saving, loading and describing.
#include "perception_state.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>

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
