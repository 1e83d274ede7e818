// The arrays behind a Flock.
#pragma once

#include "air_grid.h"
#include "outcomes.h"

#include <troupe/core/entities.h>
#include <troupe/motion/flock.h>

namespace troupe::motion {

struct Flock::State {
    State(FlightVolume air, Scheduler* jobs, std::pmr::memory_resource* resource)
        : volume(std::move(air)),
          scheduler(jobs),
          memory(resource),
          slots(memory),
          flyers(memory),
          courses(memory),
          finders(memory),
          waiting(memory),
          grid(memory),
          outcomes(memory),
          arrivals(memory),
          dead_ends(memory),
          stuck(memory),
          blockages(memory) {}

    flight::Flyer& flyer(EntityId id) { return flyers[slots.find(id)]; }
    flight::Course& course(EntityId id) { return courses[slots.find(id)]; }
    /// Returns its work.
    std::uint32_t search(std::uint32_t slot, FlightPathFinder& finder, std::uint32_t max_work);
    void follow_foci();
    void publish_outcomes();

    FlightVolume volume;
    Scheduler* scheduler;
    std::pmr::memory_resource* memory;

    SlotMap slots;
    std::pmr::vector<flight::Flyer> flyers;
    std::pmr::vector<flight::Course> courses;

    // Scratch and results of one step.
    std::pmr::vector<FlightPathFinder> finders; ///< One for each worker, once there is a flyer.
    std::pmr::vector<std::uint32_t> waiting;
    SearchStats stats;
    flight::AirGrid grid;
    std::pmr::vector<flight::Outcome> outcomes; ///< By slot.
    std::pmr::vector<EntityId> arrivals;
    std::pmr::vector<EntityId> dead_ends;
    std::pmr::vector<EntityId> stuck;
    std::pmr::vector<EntityId> blockages;
};

} // namespace troupe::motion
