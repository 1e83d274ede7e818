// Binds a script's roles to their behaviours and to places on the navmesh.
#pragma once

#include "script.h"

#include <troupe/brain/registry.h>

#include <set>

namespace troupe::scenario {

/// The first value of a blackboard key.
struct InitialKey {
    std::string key{};
    brain::Value value{};
    std::string agent{}; ///< If not empty, the value is this agent, whose id only a world knows.
    Origin origin{};
};

/// A role that is ready to spawn.
struct Part {
    AgentDef def{};
    std::vector<std::string> names{};
    ProfileId profile = ProfileId::standard;
    Location place{}; ///< As that profile sees the mesh. A flyer's is in its def.
    std::optional<Vec3> goal{};
    std::optional<motion::FormationDef> formation{};
    std::string leader{}; ///< Empty if it follows nobody.
    std::vector<InitialKey> keys{};
    std::vector<Stated<TemplateRelation>> relations{};
    Origin origin{};
};

/// Two stages, so that all that can be wrong without the navmesh is known before a slow bake.
class Casting {
public:
    /// Compiles each behaviour once and checks the blackboard tables. The script must outlive the casting.
    Casting(const Script& script, const brain::Registry& nodes, Problems& problems);

    /// Resolves markers and puts every place on the mesh, or in the air.
    std::vector<Part> place(const NavMesh& mesh, const FlightVolume& air);

private:
    /// Without a mesh, any text may be a marker.
    std::vector<InitialKey> initial_keys(const Role& role, const brain::Tree& tree, const NavMesh* mesh);
    std::optional<InitialKey> named_value(const Node& node, brain::TypeSet types, const NavMesh* mesh) const;
    void report_misfit(const Node& node, brain::TypeSet types, const NavMesh* mesh);

    const Script* script_;
    Problems* problems_;
    std::vector<brain::Tree> trees_; // One for each role.
    std::set<std::string> agent_names_;
};

/// The path of a file that the scenario names; none, and an error, if there is no such file.
std::optional<std::string> find_file(const Stated<std::string>& name, Problems& problems);

} // namespace troupe::scenario
