// Who goes first where two cannot pass.
#pragma once

#include "hindrance.h"

namespace troupe::motion {

/// Updates the body's claim. If it stands in the way of a stronger one, and so borrows that, returns the velocity with
/// which it makes room.
Vec2 give_way(const Company& company, float seconds_without_progress, Body& body, Vec2 preferred);

} // namespace troupe::motion
