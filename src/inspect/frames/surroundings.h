// The parts of a frame that are about no one agent.
#pragma once

#include "frame.h"

namespace troupe::inspect {

std::vector<Thing> things_of(const World& world);
/// Triggers and occluders.
std::vector<Shape> shapes_of(World& world);
/// `rules` and `before` may be null.
Standing standing_of(const World& world, const play::Game* rules, const Standing* before);
PlayerSheet player_of(World& world);

} // namespace troupe::inspect
