// A scenario's triggers, props and flow graphs, and the check of the names that behaviours use.
#pragma once

#include "casting.h"

namespace troupe::scenario {

struct Staging {
    struct Flow {
        std::string name{};
        brain::Tree graph{};
        Origin origin{};
    };

    Scenery scenery{};
    combat::Rules combat{};
    std::vector<spawn::EffectDef> rolled_effects{}; ///< The skills of waves are named after these.
    std::vector<Flow> flows{};
    Living living{};

    /// Needs no level.
    void compile_flows(const Script& script, const brain::Registry& nodes, Problems& problems);
    void place_scenery(const Node& root, const NavMesh& mesh, Problems& problems);
    /// Reports each name in a tree that nothing has.
    void check_references(const brain::Tree& tree, std::span<const Part> parts, const NavMesh& mesh,
                          Report& report) const;
    /// After the objects and the agents.
    void set_up(World& world, std::span<const Part> parts, Problems& problems) const;
};

} // namespace troupe::scenario
