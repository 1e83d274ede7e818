// The arrays behind a Crowd.
#pragma once

#include "neighbour_grid.h"

#include <troupe/core/entities.h>
#include <troupe/core/jobs.h>
#include <troupe/core/outbox.h>
#include <troupe/nav/path.h>

namespace troupe::motion {

enum class Milestone : std::uint8_t { none, arrival, dead_end, stall };

struct Crowd::State {
    struct Report {
        EntityId walker;
        Milestone milestone;
    };

    State(NavMesh navmesh, Scheduler* jobs, std::pmr::memory_resource* memory)
        : mesh(std::move(navmesh)),
          scheduler(jobs),
          slots(memory),
          bodies(memory),
          trips(memory),
          finders(memory),
          waiting(memory),
          grid(memory),
          reports(memory),
          arrivals(memory),
          dead_ends(memory),
          stalls(memory) {
        for (int worker = 0; worker < worker_count(scheduler); ++worker) finders.emplace_back(mesh, memory);
    }

    NavMesh mesh;
    Scheduler* scheduler;

    SlotMap slots;
    std::pmr::vector<Body> bodies;
    std::pmr::vector<Trip> trips;

    // Scratch and results of one step.
    std::pmr::vector<PathFinder> finders;
    std::pmr::vector<std::uint32_t> waiting;
    NeighbourGrid grid;
    Outbox<Report> reports;
    std::pmr::vector<EntityId> arrivals;
    std::pmr::vector<EntityId> dead_ends;
    std::pmr::vector<EntityId> stalls;
};

} // namespace troupe::motion
