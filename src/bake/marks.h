// The volumes, areas and seed points of a bake, gathered from its def and from the level's markers.
#pragma once

#include "area_plan.h"

#include <troupe/bake/bake.h>

#include <string>
#include <vector>

namespace troupe::bake {

struct Marks {
    std::vector<Volume> exclusions{};
    std::vector<Volume> waters{};  ///< One with a single corner is a level of water that lies everywhere.
    std::vector<Marker> seeds{};   ///< Those given as points have no name.
    std::vector<Marker> markers{}; ///< The level's, without the corners of volumes.
    AreaPlan areas{};
};

/// Checks everything that a bake is given, and reports all that is wrong with the volumes and seeds at once.
Result<Marks> gather_marks(const Level& level, const BakeDef& def, Report* warnings);

} // namespace troupe::bake
