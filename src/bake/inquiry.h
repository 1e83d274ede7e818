// Finds out why a spot is walkable or not, by baking its tile again and looking at each stage.
#pragma once

#include "tiled_level.h"

#include <troupe/bake/explain.h>

namespace troupe::bake {

/// `mesh` was baked from `level`, and the point is finite. The answer has no text yet.
Explanation inquire(const TiledLevel& level, float wade, const NavMesh& mesh, Vec3 point);

/// An explanation's sentence. `point` is the one that was asked about.
std::string put_in_words(const Explanation& answer, const NavMesh& mesh, Vec3 point);

} // namespace troupe::bake
