// What a walker makes of those who stay in its way: it goes round, settles beside them, or says that it is blocked.
#pragma once

#include "party.h"

namespace troupe::motion {

/// Seconds without headway after which a walker is blocked. One of the promised three is left for coming to a halt.
inline constexpr float blocked_time = 2;
/// Metres between two bodies.
inline constexpr float personal_space = 0.06f;
inline constexpr float arms_length = 0.6f;

/// A walker's neighbours as they stood when it was steered.
struct Company {
    const NeighbourGrid& grid;
    std::uint32_t entry; ///< The walker's own.
    Neighbours others;
    const NavMesh& mesh;
};

/// Whether somebody at arm's length stands still on a spot, which is given in metres from the walker.
bool is_kept_from(const Company& company, Vec2 spot);

/// Turns the preferred velocity along a row of those who will not move, in whose notches dodging would be caught.
/// The walk that it prefers is `metres_ahead` long.
Vec2 skirt_fixtures(const Company& company, Body& body, Vec2 preferred, float metres_ahead);

/// Whether the walker has come up to those who have arrived at its goal, and is as near to it as it will get.
bool has_joined_gathering(const Company& company, Trip& trip, const Body& body, float step);

/// Keeps count of the walker's progress after a step. True if it has just become blocked.
bool watch_headway(const Company& company, Headway& headway, const Body& body, Vec2 preferred, float step);

} // namespace troupe::motion
