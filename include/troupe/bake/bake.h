// Turns a level's triangles into a navmesh.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/geometry.h>
#include <troupe/core/jobs.h>
#include <troupe/core/result.h>
#include <troupe/nav/navmesh.h>

#include <cstddef>
#include <functional>
#include <optional>

namespace troupe::bake {

struct BakeDef {
    AgentSize agent{};
    std::optional<float> cell{}; ///< Half the agent's radius if not given.
    std::optional<float> tile{}; ///< Rounded to whole cells; 128 cells if not given.
    bool keep_geometry = true;

    void fields(auto& f) {
        agent.fields(f);
        f("cell", cell, Range{0.005f, 50.0f}, Help{"Metres a voxel, horizontally; by default half the radius"});
        f("tile", tile, Range{0.1f, 10'000.0f}, Help{"Metres a tile; by default 128 cells"});
        f("keep_geometry", keep_geometry, Help{"Keep the level's triangles in the navmesh, for sight"});
    }
};

/// Told how many tiles are done, up to `total`. Calls come from any worker, but one at a time and in order.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// The ground on which the agent fits, with the level's markers. The same level and def give the same bytes for any
/// scheduler, which may be null. It never gives an empty mesh: the error names the likely cause and the option that
/// mends it, as a warning does for a mesh that looks wrong. Diagnostics name no file: add it with Error::at().
Result<NavMesh> bake(const Level& level, const BakeDef& def = {}, Scheduler* scheduler = nullptr,
                     const Progress& progress = {}, Report* warnings = nullptr);

} // namespace troupe::bake
