// The arrays behind a Crowd.
#pragma once

#include "neighbour_grid.h"
#include "passage.h"
#include "planner.h"

#include <troupe/core/outbox.h>

namespace troupe::motion {

enum class Milestone : std::uint8_t { none, arrival, dead_end, stall, link_entry, link_exit };

struct Crowd::State {
    struct Report {
        std::uint32_t slot;
        Milestone milestone;
    };

    State(const NavMesh& mesh, Scheduler* jobs, std::pmr::memory_resource* resource)
        : scheduler(jobs),
          memory(resource),
          terrains(terrains_of(mesh, memory)),
          slots(memory),
          bodies(memory),
          trips(memory),
          passages(memory),
          link_names(memory),
          planner(terrains.front().mesh, scheduler, memory),
          grid(memory),
          reports(memory),
          arrivals(memory),
          dead_ends(memory),
          stalls(memory),
          link_entries(memory),
          link_exits(memory) {}

    void change_profiles();
    void publish_reports();
    /// Of the link that a walker is on, or has just left.
    std::string_view link_name(std::size_t slot) const {
        return link_names.name(terrains.front().mesh, passages[slot].link);
    }

    Scheduler* scheduler;
    std::pmr::memory_resource* memory;
    std::pmr::vector<Terrain> terrains;

    SlotMap slots;
    std::pmr::vector<Body> bodies;
    std::pmr::vector<Trip> trips;
    std::pmr::vector<Passage> passages;
    LinkNames link_names;
    Planner planner;

    // Scratch and results of one step.
    NeighbourGrid grid;
    Outbox<Report> reports;
    std::pmr::vector<EntityId> arrivals;
    std::pmr::vector<EntityId> dead_ends;
    std::pmr::vector<EntityId> stalls;
    std::pmr::vector<LinkUse> link_entries;
    std::pmr::vector<LinkUse> link_exits;
};

} // namespace troupe::motion
