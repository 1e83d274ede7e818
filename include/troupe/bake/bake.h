// Turns a level's triangles into a navmesh.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/geometry.h>
#include <troupe/core/jobs.h>
#include <troupe/core/result.h>
#include <troupe/nav/navmesh.h>
#include <troupe/nav/volume.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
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

/// Where the ground belongs to an area. A later area wins over an earlier, and a volume over a material.
struct AreaMarking {
    AreaDef area{};
    std::vector<Volume> volumes{};
    std::vector<std::string> materials{}; ///< Names, in either case. A `*` stands for any text.

    void fields(auto& f) {
        area.fields(f);
        f("volumes", volumes, Help{"The ground inside these belongs to it"});
        f("materials", materials, Help{"So does ground with one of these materials; * stands for any text"});
    }
};

/// An area as it is if no def declares it: "road" costs 0.6, "low" costs 1.5 and is closed, and any other costs 1.
AreaDef built_in_area(std::string_view name);

/// The level's markers add to the volumes and seed points. Those that share a name beginning with `nav_exclude`,
/// `nav_water` or `nav_area_NAME`, in either case, are the corners of one volume; a lone `nav_water` is a water level;
/// and each `nav_seed` is a seed point.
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

    std::vector<AreaMarking> areas{};
    std::vector<ProfileDef> profiles{};
    /// Metres. Ground with this much headroom, but less than the agent's height, becomes the area "low".
    std::optional<float> crouch_height{};

    std::vector<LinkDef> links{};
    float drop = 0; ///< Metres: the highest ledge that gets a one-way link, of the area "drop".
    float jump = 0; ///< Metres: the widest gap that gets a link, of the area "jump".
    bool cover = false;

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
        f("areas", areas, Help{"A kind of ground, with its cost and where it lies"});
        f("profiles", profiles, Help{"A kind of agent, with what areas cost it"});
        f("crouch_height", crouch_height, Range{0.05f, 100.0f},
          Help{"Metres of headroom that a crouching agent needs"});
        f("links", links, Help{"A way that is not walked, such as a door or a ladder"});
        f("drop", drop, Range{0.0f, 100.0f}, Help{"Metres of the highest ledge to drop from; 0 finds none"});
        f("jump", jump, Range{0.0f, 50.0f}, Help{"Metres of the widest gap to jump over; 0 finds none"});
        f("cover", cover, Help{"Find cover points"});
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
