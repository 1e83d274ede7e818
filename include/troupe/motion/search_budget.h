// How much searching a tick may do, and how much it did.
#pragma once

#include <cstdint>

namespace troupe::motion {

/// Work is counted as in Path::work: polygons, and cells of the hierarchy, that a search visits.
struct SearchBudget {
    int searches = 64;                  ///< New searches a tick; the rest wait.
    std::uint32_t work = 40'000;        ///< For all searches of a tick. A long one goes on in the next.
    std::uint32_t max_work = 2'000'000; ///< For one search. Beyond it the order ends as `out_of_budget`.
};

/// The searches of one tick.
struct SearchStats {
    int started = 0;
    int waiting = 0; ///< Walkers that were left without the path that they want.
    std::uint64_t work = 0;
};

} // namespace troupe::motion
