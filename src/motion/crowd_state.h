// The arrays behind a Crowd.
#pragma once

#include "doorway_queues.h"
#include "link_queues.h"
#include "neighbour_grid.h"
#include "passage.h"
#include "planner.h"
#include "progress.h"
#include "tether.h"

#include <troupe/core/detail/outbox.h>
#include <troupe/core/jobs.h>

#include <atomic>

namespace troupe::motion {

/// The mesh's "crouching", or else the standard one.
ProfileId crouching_profile(const NavMesh& mesh);
bool has_limited_links(const NavMesh& mesh);

struct Crowd::State {
    struct Report {
        std::uint32_t entry; ///< In the grid.
        Milestone milestone;
    };

    State(const NavMesh& mesh, Scheduler* jobs, std::pmr::memory_resource* resource)
        : scheduler(jobs),
          memory(resource),
          terrains(terrains_of(mesh, memory)),
          crouching(crouching_profile(mesh)),
          has_queues(has_limited_links(mesh)),
          slots(memory),
          bodies(memory),
          trips(memory),
          passages(memory),
          tethers(memory),
          foci(memory),
          link_names(memory),
          planner(terrains.front().mesh, scheduler, memory),
          grid(memory),
          queues(memory),
          doorways(memory),
          bystanders(memory),
          reports(memory),
          arrivals(memory),
          dead_ends(memory),
          stuck(memory),
          blockages(memory),
          link_entries(memory),
          link_exits(memory),
          mesh_exits(memory),
          mesh_returns(memory) {}

    Pose pose(std::size_t slot) const;
    void note_bearing() { has_bearings.store(true, std::memory_order_relaxed); }
    void take_up_bearings();
    void change_stance(Body& body) const;
    void follow_focus(std::size_t slot);
    void move_entries(Chunk chunk, const Clock& clock);
    void prefetch_walker(std::uint32_t slot) const;
    bool set_down(std::uint32_t entry, float step);
    void publish_reports(float step);
    /// Of the link that a walker is on, or has just left.
    std::string_view link_name(std::size_t slot) const {
        return link_names.name(terrains.front().mesh, passages[slot].link);
    }

    Scheduler* scheduler;
    std::pmr::memory_resource* memory;
    std::pmr::vector<Terrain> terrains;
    ProfileId crouching;
    bool has_queues; ///< Some link has a capacity.
    /// False only while nobody has a focus, or a stance or a profile to take up. Orders set it from any thread.
    std::atomic<bool> has_bearings = true;

    SlotMap slots;
    std::pmr::vector<Body> bodies;
    std::pmr::vector<Trip> trips;
    std::pmr::vector<Passage> passages;
    std::pmr::vector<Tether> tethers;
    std::pmr::vector<Focus> foci;
    LinkNames link_names;
    Planner planner;

    // Scratch and results of one step.
    NeighbourGrid grid;
    LinkQueues queues;
    DoorwayQueues doorways;
    std::pmr::vector<const Body*> bystanders;
    Outbox<Report> reports;
    std::pmr::vector<EntityId> arrivals;
    std::pmr::vector<EntityId> dead_ends;
    std::pmr::vector<EntityId> stuck;
    std::pmr::vector<EntityId> blockages;
    std::pmr::vector<LinkUse> link_entries;
    std::pmr::vector<LinkUse> link_exits;
    std::pmr::vector<EntityId> mesh_exits;
    std::pmr::vector<EntityId> mesh_returns;
};

} // namespace troupe::motion
