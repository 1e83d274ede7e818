// String pulling: the shortest line through a corridor.
#pragma once

#include "corridor_search.h"

namespace troupe::nav {

/// Appends the turns between two places, without the places themselves.
void pull_string(LatticePoint from, std::span<const Gate> gates, LatticePoint to, std::pmr::vector<Location>& turns);

} // namespace troupe::nav
