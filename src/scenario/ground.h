// The tables of a scenario that shape its navmesh.
#pragma once

#include "script.h"

#include <troupe/scenario/scenario.h>

namespace troupe::scenario {

struct MapSource {
    std::string path{};
    const MadeLevel* made = nullptr; ///< In place of a file.
    std::string cache{};
};

/// What went into a bake, and what came of it.
struct Baking {
    bake::BakeDef def{};
    std::vector<Marker> markers{};
    NavMesh mesh{};
};

struct Ground {
    NavMesh mesh{};
    std::optional<Baking> baking{}; ///< None for a map that was baked already.
};

/// Reports names that are given twice, in `[navmesh]` or in the top-level tables.
void check_ground_names(const Node& root, Problems& problems);

/// Opens the map, baked with `[[markers]]` as `[navmesh]` says, and applies the top-level areas, profiles, obstacles
/// and links. None if that gave an error.
std::optional<Ground> open_ground(const MapSource& source, const Node& root, const Script& script,
                                  const JobHooks& hooks, Problems& problems);

} // namespace troupe::scenario
