// Shares a tick's work out among the walkers that want a path.
#pragma once

#include "terrain.h"

#include <troupe/core/entities.h>
#include <troupe/core/jobs.h>
#include <troupe/nav/path.h>

#include <array>

namespace troupe::motion {

/// Every request first gets a short try on a worker's finder, which settles most. The rest queue for a few lanes, each
/// with a finder of its own, in which a search goes on for a slice a tick.
class Planner {
public:
    /// What it plans for.
    struct Walkers {
        const SlotMap& slots;
        std::span<const Body> bodies;
        std::span<Trip> trips;
        std::span<const Terrain> terrains;
    };

    Planner(const NavMesh& mesh, Scheduler* scheduler, std::pmr::memory_resource* memory);

    void plan(const Walkers& walkers, const SearchBudget& budget);
    /// Turns to another version, on which the searches under way begin again.
    void restart(const NavMesh& mesh);
    SearchStats stats() const { return stats_; }

    void describe(EntityId walker, Describer& describer) const;
    void save(Writer& writer) const;
    /// Runs each saved search up to where it was.
    void load(Reader& reader, std::span<const Terrain> terrains);

private:
    static constexpr std::size_t lane_count = 4;
    static constexpr std::uint32_t max_restarts = 31;

    /// All that a paused search's state depends on.
    struct Search {
        EntityId walker; ///< Null if the lane is free.
        ProfileId profile = ProfileId::standard;
        Location from;
        Vec3 goal;
        std::uint32_t granted = 0;  ///< 0 until it begins.
        std::uint32_t restarts = 0; ///< Each doubles its slices, so that it ends however often the mesh changes.

        void fields(auto& f) {
            f("walker", walker);
            f("profile", profile);
            f("from", from);
            f("goal", goal);
            f("granted", granted);
            f("restarts", restarts, Range{0U, max_restarts});
        }
    };
    struct Lane {
        Search search;
        std::optional<PathFinder> finder; ///< Made when it is first needed.
        std::uint32_t work = 0;           ///< That the search has done,
        std::uint32_t last_work = 0;      ///< and how much of it in its last slice.
    };
    struct Request {
        std::uint32_t slot = 0;
        std::uint32_t work = 0;
    };

    void free_lanes(const Walkers& walkers);
    std::span<Request> oldest(const Walkers& walkers, std::size_t count, FunctionRef<bool(std::uint32_t)> is_eligible);
    void make_first_tries(const Walkers& walkers, const SearchBudget& budget, std::uint32_t allowed);
    void fill_lanes(const Walkers& walkers);
    void run_lanes(const Walkers& walkers, const SearchBudget& budget, std::uint32_t allowed);
    void run_slice(Lane& lane, const Walkers& walkers, std::uint32_t slice, std::uint32_t max_work);
    Path begin(Lane& lane, const Terrain& terrain);

    Scheduler* scheduler_;
    std::pmr::memory_resource* memory_;
    std::array<Lane, lane_count> lanes_;

    // Scratch and results of one tick.
    std::pmr::vector<PathFinder> finders_;
    std::pmr::vector<Request> requests_;
    SearchStats stats_;
};

} // namespace troupe::motion
