// Every benchmark, in the order in which they run.
#pragma once

#include "support/harness.h"

#include <array>

namespace troupe::bench {

Outcome bake_open_world();
Outcome measure_nav_memory();
Outcome find_short_paths();
Outcome find_medium_paths();
Outcome find_long_paths();
Outcome find_paths_on_roads();
Outcome find_paths_across();
Outcome find_unreachable_paths();
Outcome move_crowd();
Outcome cross_among_pillars();
Outcome tick_reactive_trees();
Outcome live_at_each_detail();
Outcome tick_villages_in_full();
Outcome tick_a_hundred_thousand();
Outcome fight_wave_ten();
Outcome tick_with_an_inspector();

inline constexpr std::array benchmarks{
    Benchmark{"bake", "1 km2 of open world, beside Recast", bake_open_world},
    Benchmark{"nav_memory", "4 x 4 km loaded, beside Detour", measure_nav_memory},
    Benchmark{"path_short", "Paths of 10 to 50 m, beside Detour", find_short_paths},
    Benchmark{"path_medium", "Paths of 100 to 300 m, beside Detour", find_medium_paths},
    Benchmark{"path_long", "Paths of about 900 m, beside Detour", find_long_paths},
    Benchmark{"path_roads", "The same with roads preferred and doors closed", find_paths_on_roads},
    Benchmark{"path_across", "Paths of about 3.6 km, beside Detour", find_paths_across},
    Benchmark{"path_unreachable", "Goals on another island, beside Detour", find_unreachable_paths},
    Benchmark{"crowd", "2,000 walkers among houses, beside DetourCrowd", move_crowd},
    Benchmark{"avoidance", "10,000 walkers in four groups that cross among pillars; no peer", cross_among_pillars},
    Benchmark{"tree", "10,000 agents on a reactive tree of 30 nodes; no peer", tick_reactive_trees},
    Benchmark{"detail", "A morning of up to 100,000 people, at each level of detail; no peer", live_at_each_detail},
    Benchmark{"tick_600", "The whole tick of 600 villagers in full detail, beside DetourCrowd", tick_villages_in_full},
    Benchmark{"tick_100k", "The whole tick of 100,000 villagers on two threads, beside the peer of `crowd`",
              tick_a_hundred_thousand},
    Benchmark{"wave_10", "The whole tick of wave 10, with 311 enemies alive at once; no peer", fight_wave_ten},
    Benchmark{"inspector", "100 agents with an inspector and no browser, beside the same with none",
              tick_with_an_inspector},
};

} // namespace troupe::bench
