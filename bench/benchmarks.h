// Every benchmark, in the order in which they run.
#pragma once

#include "support/harness.h"

#include <array>

namespace troupe::bench {

Outcome bake_open_world();
Outcome find_short_paths();
Outcome move_crowd();

inline constexpr std::array benchmarks{
    Benchmark{"bake", "1 km2 of open world, beside Recast", bake_open_world},
    Benchmark{"path_short", "Paths of 10 to 50 m, beside Detour", find_short_paths},
    Benchmark{"crowd", "2,000 walkers among houses, beside DetourCrowd", move_crowd},
};

} // namespace troupe::bench
