// Everything behind a World.
#pragma once

#include "event_lists.h"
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
    void land_edits();
    void take_commands();
    void sense();
    void think();
    void settle_acts();
    void plan();
    void move();
    void publish_events();

    /// An error for a stale id, or a flyer, which has no `what`.
    Result<void> expect_walker(AgentId agent, std::string_view what) const;
    /// Makes the entity and its body, or neither.
    Result<AgentId> embody(const AgentDef& agent);
    void show_poses();
    void show_pose(AgentId agent);
    void settle(const nodes::Act& act);
    void settle_formation(const nodes::Act& act);
    /// Makes one edit of the links that agents have opened and closed.
    void switch_links();
    /// The version on which the next edit is made.
    const NavMesh& latest_mesh() const { return next_mesh ? *next_mesh : movers.crowd().mesh(); }
    nodes::Actor::Stage stage(std::pmr::vector<nodes::Act>& list) { return {movers, formations, perception, list}; }

    /// All that is hashed. Versions of the mesh are only named.
    void save(Writer& writer) const;
    /// Fills a new state whose `def` and `behaviors` are in place.
    void load(Reader& reader);
    void load_meshes(Reader& reader);

    WorldDef def; ///< `memory` is never null here, and `navmesh` stays the version that it was created with.
    Vec3 origin;
    std::optional<NavMesh> next_mesh; ///< What the edits since the last step have made.
    NavMeshCollision navmesh_collision;
    std::pmr::vector<brain::Tree> behaviors;

    Clock clock;
    Entities entities;
    SlotMap agents;
    std::pmr::vector<Role> roles;
    std::pmr::vector<AgentId> newcomers; ///< Spawned since the last step.
    motion::Movers movers;
    motion::Formations formations;
    sense::Perception perception;
    brain::Brains brains;

    // Scratch and results of the last step.
    Outbox<nodes::Act> acts;
    std::vector<LinkSwitch> switches;
    EventLists events;
};

} // namespace troupe
