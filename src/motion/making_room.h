// Where a walker steps when somebody else is to go first.
#pragma once

#include "hindrance.h"

namespace troupe::motion {

/// Metres a second at which one with no goal makes room.
inline constexpr float stepping_speed = 1.4f;

/// Two unit vectors.
struct Room {
    Vec2 step;    ///< Where the walker moves,
    Vec2 heading; ///< and the line along which it asks others for room in turn.
};

/// How the walker, whose claim is still its own, gives way to a neighbour. None if walls and that one corner it.
std::optional<Room> make_room(const Company& company, const Body& body, std::size_t asker);

/// A direction along a wall, and by choice not towards where the neighbour comes from. Zero if there is none.
Vec2 way_out_of_corner(const Company& company, const Body& body, std::size_t asker);

/// The velocity that takes the walker off the line of somebody who barges towards it, or zero.
Vec2 get_out_of_the_way(const Company& company, const Body& body, Vec2 preferred);

} // namespace troupe::motion
