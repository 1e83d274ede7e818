// What a world is made from.
#pragma once

#include <troupe/combat/defs.h>
#include <troupe/motion/search_budget.h>
#include <troupe/nav/flight.h>
#include <troupe/nav/navmesh.h>
#include <troupe/sense/sectors.h>
#include <troupe/society/society.h>
#include <troupe/world/detail.h>
#include <troupe/world/waves.h>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace troupe {

class Collision;
class Scheduler;

/// The host's objects are borrowed, and must outlive the world.
struct WorldDef {
    NavMesh navmesh{};
    FlightVolume flight_volume{}; ///< Needed only if some agent flies.
    std::uint64_t seed = 1;
    int tick_rate = 30;

    // Budgets of work. fields() has their meanings.
    int searches_per_tick = motion::SearchBudget{}.searches;
    std::uint32_t search_work_per_tick = motion::SearchBudget{}.work;
    std::uint32_t max_search_work = motion::SearchBudget{}.max_work;
    int rays_per_tick = 2048;
    int trees_per_tick = 1'000'000;
    int nodes_per_agent = 10'000;
    int query_work_per_agent = 1000;

    bool late_rays = false; ///< Sight and hearing wait a step for their rays: see World::open_rays().
    float light = 1;
    combat::Rules combat{};
    society::Customs customs{};
    std::optional<DetailDef> detail{}; ///< Without it, everybody runs in full.

    std::vector<sense::SectorDef> sectors{}; ///< In the level's coordinates. Like the waves' plan, they are not saved.
    std::optional<WavePlan> waves{};

    Scheduler* scheduler = nullptr;       ///< Null: everything runs on the thread that calls step().
    const Collision* collision = nullptr; ///< Null: sight and sound follow straight walks on the navmesh.
    /// Whether its rays are measured from the world's origin. False for one that stays in the level's coordinates when
    /// the origin moves, as a LevelCollision does.
    bool collision_follows_origin = true;
    /// Where the agents' state lives. Null: the default resource. With a scheduler it must be thread-safe.
    std::pmr::memory_resource* memory = nullptr;

    void fields(auto& f) {
        f("seed", seed);
        f("tick_rate", tick_rate, Range{1, 1000}, Help{"Steps a simulated second"});
        f("searches_per_tick", searches_per_tick, Range{1, 100'000}, Help{"New path searches a step; the rest wait"});
        f("search_work_per_tick", search_work_per_tick, Range{1U, 1'000'000'000U},
          Help{"Polygons that a step's searches may visit; long ones go on in the next"});
        f("max_search_work", max_search_work, Range{1U, 1'000'000'000U},
          Help{"Polygons that one search may visit before its order ends as out_of_budget"});
        f("rays_per_tick", rays_per_tick, Range{1, 1'000'000},
          Help{"Rays for sight and hearing a step; the rest wait"});
        f("late_rays", late_rays, Help{"Whether those rays are answered a step after they are asked"});
        f("nodes_per_agent", nodes_per_agent, Range{1, 1'000'000'000},
          Help{"Nodes that one agent's behaviour may enter in a step; it goes on in the next"});
        f("query_work_per_agent", query_work_per_agent, Range{1, 1'000'000'000},
          Help{"Work that one agent's queries may do in a step: a distance is 1, a ray 10 and a path 60"});
        f("light", light, Range{0.0f, 1.0f}, Help{"The ambient light at the start"});
        f("detail", detail);
        f("trees_per_tick", trees_per_tick, Range{1, 1'000'000},
          Help{"Behaviours that may tick in a step; the rest take turns"});
    }
};

} // namespace troupe
