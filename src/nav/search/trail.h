// A path while it is being made.
#pragma once

#include <troupe/nav/navmesh.h>

#include <memory_resource>
#include <vector>

namespace troupe::nav {

struct Step {
    Location place;
    LinkId link = LinkId::none; ///< By which it is reached from the step before.
    bool is_settled = false;    ///< Tidying has found nothing to gain, and its neighbours have not moved since.

    bool is_walked() const { return link == LinkId::none; }
};

using Trail = std::pmr::vector<Step>;

/// What a search takes for granted about the way that is still to go, in lattice units.
struct Outlook {
    float rate = 1;       ///< No unit of it costs less than this,
    float cap = infinity; ///< unless it takes a shortcut; and then it costs at least this.

    float at(float distance) const { return std::min(rate * distance, cap); }
};

} // namespace troupe::nav
