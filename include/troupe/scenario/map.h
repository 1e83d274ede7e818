// Opens a map: a baked navmesh, another program's, a grid, or a level that is baked first.
#pragma once

#include <troupe/bake/bake.h>
#include <troupe/bake/explain.h>
#include <troupe/level/level.h>
#include <troupe/nav/grid.h>
#include <troupe/nav/navmesh.h>

#include <cstddef>
#include <optional>
#include <string_view>

namespace troupe::scenario {

/// How a level becomes a navmesh. These are the keys of a scenario's `[navmesh]` table.
struct MapDef {
    level::ImportDef import{};
    bake::BakeDef bake{};

    void fields(auto& f) {
        bake.fields(f);
        import.fields(f);
    }
};

/// What the host lends to a long job. Everything is optional.
struct JobHooks {
    Scheduler* scheduler = nullptr;
    bake::Progress progress{};
    Report* warnings = nullptr;
};

struct BakedLevel {
    NavMesh navmesh{};
    std::size_t triangles = 0; ///< In the level's file.
    std::optional<bake::Explanation> why{};
};

/// Reads a level and bakes it. Every diagnostic names the file. `why` is a point to have explained.
Result<BakedLevel> bake_level(std::string_view path, const MapDef& def = {}, const JobHooks& hooks = {},
                              std::optional<Vec3> why = {});

/// Reads a `.nav` file, a Detour navmesh set or a Polyanya `.mesh`, takes the ground of a Moving AI `.map`, or bakes a
/// level. A def that is not the default draws a warning if there is nothing to bake.
Result<NavMesh> open_map(std::string_view path, const MapDef& def = {}, const JobHooks& hooks = {});

/// Whether the file's name is that of a Moving AI `.map`.
bool is_grid_file(std::string_view path);
/// Reads a Moving AI `.map`. The def can only draw the same warning.
Result<Grid> open_grid(std::string_view path, const MapDef& def = {}, const JobHooks& hooks = {});

} // namespace troupe::scenario
