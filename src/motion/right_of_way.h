// Who goes first where two cannot pass.
#pragma once

#include "hindrance.h"

#include <optional>

namespace troupe::motion {

/// A walker's own rank. One that gets nowhere draws again every few seconds, so that no wedge lasts.
std::uint32_t draw_rank(std::uint32_t slot, int priority, float seconds_without_progress);

/// Updates the body's claim. If it stands in the way of a stronger one, returns the velocity with which it makes room.
std::optional<Vec2> give_way(const Company& company, std::uint32_t rank, Body& body, Vec2 preferred);

/// The speed at which a walker keeps its place behind those who are held up on the same way; infinite with none.
float queueing_speed(const Company& company, Vec2 heading);

} // namespace troupe::motion
