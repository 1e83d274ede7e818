// What a save holds beside the world's state, so that it can be loaded on a navmesh that was baked anew.
#pragma once

#include <troupe/motion/crowd.h>
#include <troupe/motion/formation_def.h>

namespace troupe {

/// A formation, apart from whatever holds it.
struct Tie {
    AgentId leader{};
    motion::FormationDef def{};
    std::vector<AgentId> followers{};

    /// Adds the one that an agent leads, if any.
    static void note(const auto& holder, AgentId leader, std::vector<Tie>& ties) {
        const motion::FormationDef* const def = holder.formation(leader);
        if (def == nullptr) return;
        Tie& tie = ties.emplace_back(Tie{leader, *def});
        holder.for_each_follower(leader, [&](AgentId follower) { tie.followers.push_back(follower); });
    }
    /// Those whom the holder lacks are left out.
    void form_in(auto& holder) const {
        static_cast<void>(holder.lead(leader, def));
        for (const AgentId follower : followers) static_cast<void>(holder.join(follower, leader));
    }

    void fields(auto& f) {
        f("leader", leader);
        f("def", def);
        f("followers", followers);
    }
};

struct Luggage {
    Vec3 least{}; ///< The corners of the navmesh.
    Vec3 most{};
    std::vector<std::string> profiles{};
    std::vector<AgentId> walkers{}; ///< Those in full detail.
    std::vector<motion::Portable> bodies{};
    std::vector<Tie> ties{};

    void fields(auto& f) {
        f("least", least);
        f("most", most);
        f("profiles", profiles);
        f("walkers", walkers);
        f("bodies", bodies);
        f("ties", ties);
    }
};

} // namespace troupe
