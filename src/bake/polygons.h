// Merges triangles into few convex polygons.
#pragma once

#include "triangle_mesh.h"

namespace troupe::bake {

/// A tile with its vertices and polygons, still placed from the field's corner.
TileDef merge_polygons(const TriangleMesh& mesh);

} // namespace troupe::bake
