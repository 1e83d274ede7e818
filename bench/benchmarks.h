// Every benchmark, in the order in which they run.
#pragma once

#include "support/harness.h"

#include <array>

namespace troupe::bench {

Outcome bake_open_world();

inline constexpr std::array benchmarks{
    Benchmark{"bake", "1 km2 of open world, beside Recast", bake_open_world},
};

} // namespace troupe::bench
