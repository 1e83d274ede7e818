// Turns a level's triangles into a navmesh.
#pragma once

#include <troupe/bake/volume.h>
#include <troupe/core/fields.h>
#include <troupe/core/geometry.h>
#include <troupe/core/jobs.h>
#include <troupe/core/result.h>
#include <troupe/nav/navmesh.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace troupe::bake {

/// A place that agents get to, within `snap_reach` of the ground.
struct SeedPoint {
    Vec3 point{};
    std::string marker{}; ///< If given, the level's marker of this name stands for `point`.

    void fields(auto& f) {
        f("point", point);
        f("marker", marker);
    }
};

/// The level's markers add to the volumes and seed points. Those that share a name beginning with `nav_exclude` or
/// `nav_water`, in either case, are the corners of one volume; a lone `nav_water` is a water level; and each `nav_seed`
/// is a seed point.
struct BakeDef {
    AgentSize agent{};
    std::optional<float> cell{}; ///< Half the agent's radius if not given.
    std::optional<float> tile{}; ///< Rounded to whole cells; 128 cells if not given.
    bool keep_geometry = true;
    /// The agent's body, with its radius and height, stays out of these. They do not block sight.
    std::vector<Volume> exclude{};
    std::optional<float> water_level{}; ///< The y of water that lies everywhere.
    /// Bodies of water, whose tops are their surfaces. A flat one has water all the way down.
    std::vector<Volume> water{};
    float wade = 0.5f; ///< Metres. The agent keeps its radius from deeper water.
    /// If there are any, only the ground that is connected to one is kept.
    std::vector<SeedPoint> seed_points{};

    void fields(auto& f) {
        agent.fields(f);
        f("cell", cell, Range{0.005f, 50.0f}, Help{"Metres a voxel, horizontally; by default half the radius"});
        f("tile", tile, Range{0.1f, 10'000.0f}, Help{"Metres a tile; by default 128 cells"});
        f("keep_geometry", keep_geometry, Help{"Keep the level's triangles in the navmesh, for sight"});
        f("exclude", exclude, Help{"A volume in which nothing is walkable"});
        f("water_level", water_level, Range{-1e6f, 1e6f}, Help{"The y of water that lies everywhere"});
        f("water", water, Help{"A volume of water, whose top is its surface"});
        f("wade", wade, Range{0.0f, 1000.0f}, Help{"The deepest water that is walkable, in metres"});
        f("seed_points", seed_points, Help{"Keep only the ground that is connected to such a point or marker"});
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
