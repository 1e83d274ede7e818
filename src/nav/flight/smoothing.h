// Makes a clear line shorter and rounder. Every new piece is tested, so the line stays clear.
#pragma once

#include "box_search.h"

namespace troupe::nav::flight {

/// Pulls the line taut. `spare` is scratch.
void tighten(const Space& space, Polyline& line, Polyline& spare);
/// Replaces corners by curves, where there is room for them.
void round_corners(const Space& space, Polyline& line, Polyline& spare);

} // namespace troupe::nav::flight
