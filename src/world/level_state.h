// What a world holds beside its agents.
#pragma once

#include "triggers.h"

#include <troupe/brain/brains.h>
#include <troupe/core/random.h>

namespace troupe {

struct Prop {
    Vec3 position{};
    Vec3 home{};
    AgentId carrier{};
    Vec3 offset{};

    void fields(auto& f) {
        f("position", position);
        f("home", home);
        f("carrier", carrier);
        f("offset", offset);
    }
};

struct LevelLogic {
    LevelLogic(std::uint64_t seed, std::pmr::memory_resource* memory)
        : random(Random::stream(seed, "flow graphs")),
          triggers(memory),
          prop_slots(memory),
          props(memory),
          flows(memory) {}

    /// Null for a stranger.
    Prop* find_prop(EntityId id) { return prop_slots.contains(id) ? &props[prop_slots.find(id)] : nullptr; }
    void carry_props(const motion::Movers& movers);
    void drop_props_of(AgentId carrier, Vec3 where);
    std::size_t entity_count() const { return triggers.slots().size() + props.size() + flows.size(); }

    void describe(EntityId id, Describer& describer) const;
    void save(Writer& writer) const;
    void load(Reader& reader, const Entities& entities, const SlotMap& agents, std::span<const brain::Tree> known);

    Random random;
    Triggers triggers;
    SlotMap prop_slots;
    std::pmr::vector<Prop> props;
    brain::Brains flows;
};

} // namespace troupe
