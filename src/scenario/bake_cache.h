// Keeps baked navmeshes in a folder, by all that went into them.
#pragma once

#include <troupe/scenario/map.h>

namespace troupe::scenario {

/// A folder that is empty as a name, or cannot be written, only costs time; so does a damaged file in it.
Result<NavMesh> bake_or_recall(const Level& level, const bake::BakeDef& def, const std::string& folder,
                               const JobHooks& hooks);

} // namespace troupe::scenario
