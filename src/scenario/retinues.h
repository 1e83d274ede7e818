// Who follows whom in a scenario.
#pragma once

#include "script.h"

namespace troupe::scenario {

/// Reports what is wrong with the roles' `formation` and `follows`.
void check_retinues(std::span<const Stated<Role>> roles, Problems& problems);

} // namespace troupe::scenario
