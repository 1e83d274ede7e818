// What a Scenario holds.
#pragma once

#include "ground.h"
#include "populate.h"
#include "staging.h"

#include <troupe/brain/compile.h>
#include <troupe/brain/registry.h>
#include <troupe/collision/level_collision.h>
#include <troupe/scenario/scenario.h>

namespace troupe::scenario {

struct Scenario::State {
    brain::Registry nodes;
    WorldDef world;
    std::optional<collision::LevelCollision> collision;
    std::vector<Stance> stances;
    std::vector<Part> parts;
    Staging staging;
    std::vector<std::string> scripts;
    level::ImportDef import;
    std::optional<Baking> baking;
    std::shared_ptr<const MadeLevel> made;
    std::string game;
    Node variables;
    std::vector<std::string> files;
    std::size_t fixed_files = 0; ///< The first few, which are no behaviours. The last of these are the scripts.

    brain::Registry nodes_with(std::span<const std::string> paths, Report& report,
                               const brain::Draft& draft = {}) const;
    void for_each_tree(FunctionRef<void(brain::Tree&)> visit);
    void list_behavior_files();
    /// By path, each that reads the draft, or all if there is none. One with a mistake is empty.
    std::map<std::string, brain::Tree> compile_again(Report& report, const brain::Draft& draft = {});
};

/// Everything that has been reported, once there is an error among it.
inline Error failure(Problems& problems) { return problems.report().finish().error(); }

/// Unset for null.
brain::Value value_of(const Node* node);

} // namespace troupe::scenario
