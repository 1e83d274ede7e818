// Names for ids, also for those of agents that have just gone.
#pragma once

#include <troupe/world/world.h>

#include <string>
#include <vector>

namespace troupe::inspect {

class Names {
public:
    /// Call it whenever the agents have changed.
    void learn(const World& world) {
        for (const AgentId agent : world.agents()) {
            if (known_.size() <= agent.index) known_.resize(agent.index + 1);
            if (known_[agent.index].id != agent) known_[agent.index] = {agent, std::string{world.name(agent)}};
        }
    }
    /// Empty for a null id, and for one that is long gone.
    std::string of(const World& world, EntityId id) const {
        if (const std::string_view name = world.name(id); !name.empty()) return std::string{name};
        return id.index < known_.size() && known_[id.index].id == id ? known_[id.index].name : std::string{};
    }
    std::string of(const World& world, const brain::Value& value) const {
        const auto* const entity = value.get_if<EntityId>();
        if (entity == nullptr) return value.text();
        return world.name(*entity).empty() ? of(world, *entity) + " (gone)" : of(world, *entity);
    }

private:
    struct Entry {
        EntityId id{};
        std::string name{};
    };

    std::vector<Entry> known_; // By the index of an id.
};

} // namespace troupe::inspect
