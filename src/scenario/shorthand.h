// What a scenario can say once instead of many times.
#pragma once

#include "document.h"

namespace troupe::scenario {

/// Gives each `[[agents]]` table with `like` what it leaves out from the earlier table of that name, and replaces each
/// text "$name" with that value of `[variables]`.
void expand_shorthand(Node& root, Problems& problems);

/// An override of a variable needs only its name. Returns the override with its full key.
std::string qualified(const Node& root, const std::string& setting, Problems& problems);

} // namespace troupe::scenario
