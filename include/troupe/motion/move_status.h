// How far an agent has come with its goal.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace troupe::motion {

enum class MoveStatus : std::uint8_t {
    idle,     ///< It has no goal.
    planning, ///< It waits for its first path to this goal.
    moving,
    arrived,
    dead_end,      ///< It stopped at the reachable point nearest to its goal, or the goal is off the mesh.
    out_of_budget, ///< The search took more than the most work that one may.
    not_loaded,    ///< It went as far as it could, and the rest of the way may lie on tiles that are not loaded.
};

constexpr std::array<std::string_view, 7> enum_names(MoveStatus /*unused*/) {
    return {"idle", "planning", "moving", "arrived", "dead_end", "out_of_budget", "not_loaded"};
}

/// Whether the agent is still on its way.
constexpr bool has_goal(MoveStatus status) { return status == MoveStatus::planning || status == MoveStatus::moving; }

} // namespace troupe::motion
