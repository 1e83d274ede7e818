// Chooses the starter cast's routes on an unknown level by trying some out.
#pragma once

#include "starter/cast.h"

#include <troupe/core/jobs.h>

namespace troupe::cli {

struct Production {
    Cast cast{};
    std::uint32_t island = 0;
    /// Whether, with the scenario's own seed, a guard patrols, chases, searches and patrols again within a minute.
    bool tells_story = false;
};

/// The same mesh always gives the same cast. It must not be empty.
Result<Production> rehearse(const NavMesh& mesh, Scheduler& scheduler);

} // namespace troupe::cli
