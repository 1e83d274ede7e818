// A step's events as a frame holds them.
#pragma once

#include "frame.h"
#include "names.h"
#include "viewfinder.h"

namespace troupe::inspect {

/// In the order of the step's phases. Their types are those of `troupe sim --events`, and shot, impact, blast and
/// noise.
std::vector<Happening> happenings_of(const World& world, const Names& names, const Viewfinder& viewfinder);

} // namespace troupe::inspect
