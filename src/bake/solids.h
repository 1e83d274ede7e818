// Finds the closed bodies in a triangle soup, so that no floor is baked inside them.
#pragma once

#include <troupe/core/geometry.h>

#include <vector>

namespace troupe::bake {

/// For each triangle, whether it belongs to a watertight shell. A shell around the whole level, such as a sky box,
/// does not count.
std::vector<bool> closed_triangles(const Geometry& geometry, const Bounds& bounds);

} // namespace troupe::bake
