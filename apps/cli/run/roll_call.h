// Every agent as it stands after a step, fetched once for all who watch a run.
#pragma once

#include <troupe/world/world.h>

#include <algorithm>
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

/// An item for each agent that has ever appeared.
template <class T>
class ByAgent {
public:
    /// Makes one for a newcomer. For one that is known, several threads may call it at once.
    T& operator[](AgentId agent) {
        if (agent.index >= lives_.size()) lives_.resize(agent.index + 1);
        if (const T* known = find(agent)) return const_cast<T&>(*known);
        return lives_[agent.index].emplace_back(agent.generation, T{}).second;
    }
    /// Null for a stranger.
    const T* find(AgentId agent) const {
        if (agent.index >= lives_.size()) return nullptr;
        const auto& lives = lives_[agent.index];
        const auto life = std::ranges::find(lives.rbegin(), lives.rend(), agent.generation, &Life::first);
        return life != lives.rend() ? &life->second : nullptr;
    }
    std::size_t count(bool T::* flag) const {
        std::size_t total = 0;
        for (const auto& lives : lives_)
            total += std::ranges::count_if(lives, [&](const Life& life) { return life.second.*flag; });
        return total;
    }

private:
    using Life = std::pair<std::uint32_t, T>; // With its generation.

    std::vector<std::vector<Life>> lives_;
};

} // namespace troupe::cli
