// Who goes first where two cannot pass.
#pragma once

#include "avoidance_kernels.h"

#include <optional>

namespace troupe::motion {

/// A walker's own rank. One that gets nowhere draws again every few seconds, so that no wedge lasts.
std::uint32_t draw_rank(std::uint32_t slot, float seconds_without_progress);

/// Updates the body's claim. If it stands in the way of a stronger one, returns the velocity with which it makes room.
std::optional<Vec2> give_way(const NeighbourGrid& grid, std::uint32_t rank, const Neighbours& others, Body& body,
                             Vec2 preferred);

} // namespace troupe::motion
