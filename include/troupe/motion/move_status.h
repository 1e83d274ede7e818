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
    dead_end, ///< It stopped at the reachable point nearest to its goal, or the goal is off the mesh.
};

constexpr std::array<std::string_view, 5> enum_names(MoveStatus /*unused*/) {
    return {"idle", "planning", "moving", "arrived", "dead_end"};
}

/// Whether the agent is still on its way.
constexpr bool has_goal(MoveStatus status) { return status == MoveStatus::planning || status == MoveStatus::moving; }

} // namespace troupe::motion
