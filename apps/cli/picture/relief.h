// A level's solids from above, as a dim shaded image.
#pragma once

#include "picture/sheet.h"

#include <troupe/core/geometry.h>

namespace troupe::cli {

/// One pixel for each of the view's. It is rasterised here because a million triangles are too many for a canvas.
Image render_relief(const Geometry& geometry, const View& view);

} // namespace troupe::cli
