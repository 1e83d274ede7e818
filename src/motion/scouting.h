// Finding the doorways on a walker's path. The mesh does not mark them, and what is narrow depends on who asks.
#pragma once

#include "terrain.h"

namespace troupe::motion {

/// Whether two mouths are the same, as nearly as different walkers of this radius find them.
bool is_same_mouth(const Mouth& one, const Mouth& other, float radius, float unit);

/// Keeps the body's doorway up to date. It looks every few strides, and further if `is_among_waiters`, since a queue
/// can reach beyond its usual sight.
void scout(Body& body, const Trip& trip, const Terrain& terrain, bool is_among_waiters);

/// The player has no path, and waits for nobody: it has the turn at a doorway just ahead of its measured velocity.
void scout_for_player(Body& body, const Terrain& terrain);

} // namespace troupe::motion
