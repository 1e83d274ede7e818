// Cuts a face into triangles.
#pragma once

#include <troupe/core/geometry.h>

#include <span>

namespace troupe::level {

/// Adds triangles that cover a face of three or more of the geometry's vertices, which need not be convex.
void add_face(Geometry& geometry, std::span<const std::uint32_t> corners);

} // namespace troupe::level
