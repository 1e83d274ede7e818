// Gives polygons whose corners do not tell the ground's shape a shared grid of heights, as coarse as will do.
#pragma once

#include "floors.h"

namespace troupe::bake {

/// The tile is still placed from the field's corner, and so are the patches.
void add_height_patches(TileDef& tile, const Floors& floors);

} // namespace troupe::bake
