// Bakes one tile, with no need of any other.
#pragma once

#include "floors.h"
#include "voxels.h"

#include <troupe/core/result.h>

namespace troupe::bake {

/// Scratch memory: use one for each thread.
class TileBaker {
public:
    Result<TileDef> bake(const TiledLevel& level, int column, int row);
    /// Whether any tile so far had a place to stand, however narrow.
    bool saw_floor() const { return saw_floor_; }

private:
    Voxels voxels_;
    Floors floors_;
    bool saw_floor_ = false;
};

} // namespace troupe::bake
