// Every agent as it stands after a step, fetched once for all who watch a run.
#pragma once

#include <troupe/world/world.h>

#include <vector>

namespace troupe::cli {

struct Attendee {
    AgentId id{};
    AgentView view{};
};

using RollCall = std::vector<Attendee>;

inline void call_roll(const World& world, RollCall& roll) {
    roll.clear();
    for (const AgentId id : world.agents()) {
        if (const auto view = world.agent(id)) roll.push_back({id, *view});
    }
}

/// The item that belongs to an agent, in a list that grows as agents appear.
template <class T>
T& item_of(std::vector<T>& items, AgentId agent) {
    if (agent.index >= items.size()) items.resize(agent.index + 1);
    return items[agent.index];
}

} // namespace troupe::cli
