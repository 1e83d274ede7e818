// Everything behind a World.
#pragma once

#include "navmesh_collision.h"

#include <troupe/brain/brains.h>
#include <troupe/core/entities.h>
#include <troupe/core/outbox.h>
#include <troupe/core/random.h>
#include <troupe/nodes/actor.h>
#include <troupe/world/world.h>

namespace troupe {

/// What an agent has beside its faculties.
struct Role {
    explicit Role(std::pmr::memory_resource* memory) : state(memory), route(memory) {
        constexpr std::size_t longest_usual_name = 31;
        state.reserve(longest_usual_name);
    }

    Random random;
    std::pmr::string state;
    std::pmr::vector<Vec3> route;

    void fields(auto& f) {
        f("state", state);
        f("route", route);
        f("random", random);
    }
};

struct World::State {
    explicit State(WorldDef world_def);

    // The phases of a step, in their order.
    void take_commands();
    void sense();
    void think();
    void settle_acts();
    void move();
    void publish_events();

    void show_pose(AgentId agent);
    void make_noise(const nodes::Act& act);
    nodes::Actor::Stage stage(std::pmr::vector<nodes::Act>& list) { return {def.navmesh, crowd, perception, list}; }

    void save(Writer& writer) const;
    /// Fills a new state whose `def` and `behaviors` are in place.
    void load(Reader& reader);

    WorldDef def; ///< `memory` is never null here.
    NavMeshCollision navmesh_collision;
    std::pmr::vector<brain::Tree> behaviors;

    Clock clock;
    Entities entities;
    SlotMap agents;
    std::pmr::vector<Role> roles;
    std::pmr::vector<AgentId> newcomers; ///< Spawned since the last step.
    motion::Crowd crowd;
    sense::Perception perception;
    brain::Brains brains;

    // Results of the last step.
    Outbox<nodes::Act> acts;
    std::pmr::vector<AgentEvent> spawns;
    std::pmr::vector<AgentEvent> arrivals;
    std::pmr::vector<AgentEvent> dead_ends;
    std::pmr::vector<AgentEvent> stalls;
    std::pmr::vector<TextEvent> states;
    std::pmr::vector<TextEvent> logs;
};

} // namespace troupe
