// The cast that `troupe new` writes: two guards and an intruder.
#pragma once

#include <troupe/scenario/map.h>
#include <troupe/sense/senses_def.h>

#include <array>
#include <string>
#include <vector>

namespace troupe::cli {

struct Stop {
    Vec3 point{};
    std::string marker{}; ///< If it has one, the scenario names that instead of the point.
};

using Route = std::vector<Stop>;

/// Everybody starts at the first stop of a route.
struct Cast {
    static constexpr float guard_speed = 2.6f;
    static constexpr float intruder_speed = 5;
    static constexpr std::array<std::string_view, 2> guard_names{"guard-1", "guard-2"};

    std::array<Route, 2> guards{};
    Route intruder{};
    float sight_range = 12; ///< The guards'.

    sense::SensesDef guard_senses() const { return {.sight_range = sight_range, .memory = 8}; }
    /// It notices a guard later than the guard notices it, or there would be no chase.
    sense::SensesDef intruder_senses() const {
        return {.sight_range = sight_range / 2, .lose_range = sight_range, .field_of_view = 360, .memory = 5};
    }
};

/// The direction from a route's first stop to its second, in round numbers.
Vec3 first_heading(const Route& route);

/// The text of scenario.toml. `level` is a path in valid UTF-8.
std::string scenario_text(const Cast& cast, std::string_view level, const scenario::MapDef& map);

} // namespace troupe::cli
