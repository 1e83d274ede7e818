// Who looks in a step, and what comes of it.
#pragma once

#include "look.h"
#include "ray_batch.h"

namespace troupe::sense {

inline constexpr int max_sight_points = 4;

inline Tick look_interval(const Clock& clock, const SensesDef& def) {
    return std::max<Tick>(1, std::lround(static_cast<float>(clock.tick_rate) / def.look_rate));
}

class Sight {
public:
    explicit Sight(std::pmr::memory_resource* memory) : looks_(memory), scratch_(memory) {}

    void reserve(std::size_t members);

    /// Lines up the members whose look is due, beginning with the first who had to wait. False if there are none.
    bool find_due(const Members& members, Tick now);
    /// Chooses targets for as many of them as are sure to fit in `ray_budget`, and adds the rays to the heads.
    void gather(Members& members, const MemberGrid& grid, const Clock& clock, Scheduler* scheduler,
                std::size_t ray_budget, RayBatch& rays);
    /// Once those are answered: adds a ray to the next point of each target that is still hidden.
    void gather_tries(int point, const Members& members, RayBatch& rays);

    /// The looks that were taken, in the order of their observers' slots.
    std::span<const Look> looks() const { return looks_; }
    /// For a caller that settles other looks than those just taken.
    std::pmr::vector<Look>& looks_to_replace() { return looks_; }
    /// For when their slots have come to mean others.
    void forget_looks() { looks_.clear(); }
    std::size_t waiting() const { return waiting_; }

    void fields(auto& f) { f("first_in_line", first_in_line_); }

private:
    void favour_the_engaged(const Members& members, std::size_t ray_budget);
    void choose(std::span<Look> looks, const Members& members, const MemberGrid& grid, Scheduler* scheduler);

    std::uint32_t first_in_line_ = 0; // A slot.
    std::size_t waiting_ = 0;
    std::pmr::vector<Look> looks_;
    std::pmr::vector<std::pmr::vector<Candidate>> scratch_; // One for each worker.
};

/// Writes an answered look into its observer's memory.
void settle_look(const Look& look, const Members& members, const RayBatch& rays, MemoryUpdate& update);

} // namespace troupe::sense
