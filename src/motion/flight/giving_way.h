// Who goes first where flyers cannot pass each other.
#pragma once

#include "dodging.h"

namespace troupe::motion::flight {

/// Whether so little room is left between two that one can hold the other up.
inline bool is_close(const Neighbour& other) { return other.gap < 1.5f * other.reach; }

enum class Turn : std::uint8_t { shared, first, second };

/// Whether a flyer goes before a neighbour, or after it. In free flight neither does. The neighbour gets the opposite.
Turn turn_of(const Blip& own, const Neighbour& other);

/// The velocity that it should want among others: its own wish, slowed in a crush, or a retreat before one who has the
/// right of way.
Vec3 give_way(const Surroundings& around, Flyer& flyer, const Course& course, Vec3 wish);

} // namespace troupe::motion::flight
