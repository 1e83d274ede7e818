#include "starter/rehearsal.h"

#include "starter/behaviors.h"
#include "starter/stage.h"

#include <troupe/brain/compile.h>
#include <troupe/collision/level_collision.h>
#include <troupe/nodes/nodes.h>
#include <troupe/world/world.h>

#include <algorithm>

namespace troupe::cli {
namespace {

constexpr std::size_t proposals = 48;
constexpr std::uint64_t seeds = 6;
constexpr double minute = 60;

/// Follows one guard through patrol, chase, search and back to patrol.
class Arc {
public:
    void enter(std::string_view state, double time) {
        constexpr double shortest_patrol = 8;
        if (state == "chase" && ++chases_ == 1) opens_calmly_ = time >= shortest_patrol;
        if (state_ == "chase") chased_ += time - since_;
        if (state == "patrol" && state_ == "search" && chased_ > 0) complete_ = true;
        state_ = state;
        since_ = time;
    }

    bool is_complete() const { return complete_ && opens_calmly_; }
    /// From 0 to 1: a chase that lasts a while is easy to make out in a picture.
    double clarity() const {
        constexpr double good_chase = 8;
        return is_complete() ? std::min(1.0, chased_ / good_chase) : 0;
    }
    /// What crowds a picture: every chase, and an ending that is left open.
    int clutter() const { return chases_ + (state_ == "patrol" ? 0 : 1); }

private:
    std::string state_;
    double since_ = 0;
    double chased_ = 0;
    int chases_ = 0;
    bool opens_calmly_ = false;
    bool complete_ = false;
};

/// 0 if no guard's story is complete; else from 1 to 2, for how plainly it is told.
double merit(const std::array<Arc, 2>& arcs) {
    if (!arcs[0].is_complete() && !arcs[1].is_complete()) return 0;
    return 1 + std::max(arcs[0].clarity(), arcs[1].clarity()) / (arcs[0].clutter() + arcs[1].clutter());
}

struct Theatre {
    WorldDef world;
    brain::Tree guard;
    brain::Tree intruder;

    AgentDef actor(std::string_view name, const Route& route) const {
        AgentDef def{.name = std::string{name},
                     .position = world.navmesh.position(world.navmesh.locate(route.front().point).value()),
                     .facing = first_heading(route),
                     .radius = world.navmesh.agent_size().radius,
                     .height = world.navmesh.agent_size().height};
        for (const Stop& stop : route) def.route.push_back(stop.point);
        return def;
    }

    /// The world that scenario_text() describes.
    std::optional<World> set_up(const Cast& cast, std::uint64_t seed) const {
        WorldDef def = world;
        def.seed = seed;
        auto made = World::create(def);
        if (!made) return std::nullopt;
        for (std::size_t i = 0; i <= cast.guards.size(); ++i) {
            const bool is_guard = i < cast.guards.size();
            AgentDef agent = is_guard ? actor(Cast::guard_names[i], cast.guards[i]) : actor("intruder", cast.intruder);
            agent.max_speed = is_guard ? Cast::guard_speed : Cast::intruder_speed;
            agent.faction = is_guard ? "watch" : "thieves";
            agent.senses = is_guard ? cast.guard_senses() : cast.intruder_senses();
            agent.behavior = is_guard ? guard : intruder;
            if (!made->spawn(agent)) return std::nullopt;
        }
        return std::move(*made);
    }

    /// The merit of the first minute; negative if anybody gets stuck in `seconds`.
    double perform(const Cast& cast, std::uint64_t seed, double seconds) const {
        auto show = set_up(cast, seed);
        std::array<Arc, 2> arcs;
        while (show && show->time() < seconds) {
            show->step();
            const Events events = show->events();
            if (!events.stuck.empty()) return -1;
            for (const TextEvent& event : show->time() < minute ? events.states : std::span<const TextEvent>{}) {
                for (std::size_t i = 0; i < arcs.size(); ++i) {
                    if (event.agent == show->agents()[i]) arcs[i].enter(event.text, show->time());
                }
            }
        }
        return show ? merit(arcs) : -1;
    }

    /// Positive only if the story is told with the scenario's own seed, which counts most.
    double review(const Cast& cast) const {
        constexpr double own_seed_weight = 5;
        double total = own_seed_weight * perform(cast, 1, 2 * minute);
        if (total <= 0) return total;
        for (std::uint64_t seed = 2; seed <= seeds; ++seed) total += std::max(0.0, perform(cast, seed, minute));
        return total;
    }
};

} // namespace

Result<Production> rehearse(const NavMesh& mesh, Scheduler& scheduler) {
    const brain::Registry nodes = nodes::standard_nodes();
    const auto guard = brain::compile(guard_xml, nodes, {.file = "guard.xml"});
    if (!guard) return guard.error();
    const auto intruder = brain::compile(intruder_xml, nodes, {.file = "intruder.xml"});
    if (!intruder) return intruder.error();
    const auto solids = collision::LevelCollision::create(mesh.geometry());
    if (!solids && mesh.geometry()) return solids.error();
    const WorldDef world{.navmesh = mesh, .collision = solids ? &*solids : nullptr};
    const Theatre theatre{world, *guard, *intruder};

    Stage stage{mesh};
    Random random{1};
    std::vector<Cast> casts;
    while (casts.size() < proposals) casts.push_back(stage.propose(random));
    std::vector<double> reviews(casts.size());
    parallel_for(&scheduler, casts.size(), 1,
                 [&](Chunk chunk) { reviews[chunk.index] = theatre.review(casts[chunk.index]); });
    const auto best = std::ranges::max_element(reviews);
    return Production{.cast = casts[best - reviews.begin()], .island = stage.island(), .tells_story = *best > 0};
}

} // namespace troupe::cli
