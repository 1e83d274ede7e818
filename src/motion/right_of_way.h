// Who goes first where two cannot pass.
#pragma once

#include "avoidance_kernels.h"

#include <optional>

namespace troupe::motion {

/// Updates the body's claim. If it stands in the way of a stronger one, returns the velocity with which it makes room.
std::optional<Vec2> give_way(const NeighbourGrid& grid, std::uint32_t entry, const Neighbours& others, Body& body,
                             Vec2 preferred);

} // namespace troupe::motion
