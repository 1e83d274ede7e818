// The arrays behind Travellers.
#pragma once

#include "travel_grid.h"
#include "traveller.h"

#include <troupe/core/detail/agenda.h>
#include <troupe/core/detail/sparing.h>
#include <troupe/motion/detail/travellers.h>
#include <troupe/nav/path.h>

#include <atomic>

namespace troupe::motion {

struct Retinue {
    FormationDef def{};
    std::vector<EntityId> followers{}; ///< Some may have left: each one's own `leader` decides.

    void fields(auto& f) {
        f("def", def);
        f("followers", followers);
    }
};

struct Travellers::State {
    State(const NavMesh& mesh, Scheduler* jobs, std::pmr::memory_resource* resource);

    Traveller& operator[](EntityId id) { return all[slots.find(id)]; }
    const NavMesh& mesh_of(const Traveller& one) const { return meshes[static_cast<std::size_t>(one.def->profile)]; }
    void use(const NavMesh& mesh);
    void enrol(EntityId id);

    /// From any thread, for its own traveller, which an order is about to change.
    Traveller& change(EntityId id);
    /// Stops it where it is, to search again if it has a goal.
    void start_over(Traveller& one) const;
    void find_ground(Traveller& one) const;
    void resettle(EntityId id);
    void take_news();
    void grant_wishes(Traveller& one);
    /// After any change to its walk.
    void schedule(EntityId id);
    void file(EntityId id);
    void search(std::span<const EntityId> wave, std::span<std::uint32_t> work, std::uint32_t max_work);
    void take_path(Traveller& one, const Path& path) const;
    void bring_followers(EntityId leader);
    void arrive(EntityId id);

    Scheduler* scheduler;
    std::pmr::memory_resource* memory;
    BlockPool paths;
    Sharer<WalkerDef> defs;
    std::vector<NavMesh> meshes; ///< By profile.
    Clock clock;                 ///< Of the last move.
    SlotMap slots;
    std::pmr::vector<Traveller> all;
    SlotMap leaders;
    std::pmr::vector<Retinue> retinues;

    // What follows from those.
    std::pmr::vector<EntityId> news; ///< The first `news_count` have some, or have gone.
    std::atomic<std::size_t> news_count = 0;
    Agenda searches;
    Agenda arrivals_due;
    Agenda filings;
    TravelGrid grid;

    // Scratch and results of one step.
    std::pmr::vector<PathFinder> finders;
    SearchStats stats;
    std::pmr::vector<EntityId> arrivals;
    std::pmr::vector<EntityId> dead_ends;
};

} // namespace troupe::motion
