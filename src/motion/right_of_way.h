// Who goes first where two cannot pass.
#pragma once

#include "hindrance.h"

namespace troupe::motion {

/// Updates the body's claim. Returns the velocity with which it makes room for a stronger one, whose claim it then
/// borrows, gets out of the player's way or comes out of a corner; else zero.
Vec2 give_way(const Company& company, float seconds_without_progress, float step, Body& body, Vec2 preferred);

} // namespace troupe::motion
