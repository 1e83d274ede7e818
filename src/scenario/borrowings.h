// What a scenario takes from CryEngine's files.
#pragma once

#include "script.h"

namespace troupe::scenario {

/// Fills what `[navmesh]` leaves out from the file that `navigation` names. Returns that file's path, if any.
std::optional<std::string> borrow_navigation(Node& root, Problems& problems);

/// Puts the attitudes of the file that `factions` names before the script's. Returns that file's path, if any.
std::optional<std::string> borrow_factions(Script& script, Problems& problems);

} // namespace troupe::scenario
