// The parts of a frame that are about no one agent.
#pragma once

#include "frame.h"

namespace troupe::inspect {

std::vector<Thing> things_of(const World& world);
/// Triggers, occluders and sectors.
std::vector<Shape> shapes_of(World& world);
/// `rules` and `before` may be null. Without `ranks_everybody`, only those who have killed or died have a rank.
Standing standing_of(const World& world, const play::Game* rules, const Standing* before, bool ranks_everybody);
PlayerSheet player_of(World& world);
Date date_of(const World& world);

} // namespace troupe::inspect
