// Clear floors to triangles, through Recast's regions, contours and triangulation.
#pragma once

#include "floors.h"

#include <troupe/core/result.h>

namespace troupe::bake {

/// Triangles that cover exactly the clear floors of the tile's own cells.
Result<TriangleMesh> triangulate(const Floors& floors, const Grid& grid);

} // namespace troupe::bake
