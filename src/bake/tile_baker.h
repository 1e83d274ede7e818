// Bakes one tile, with no need of any other.
#pragma once

#include "floors.h"
#include "painter.h"
#include "voxels.h"

#include <troupe/core/result.h>

namespace troupe::bake {

/// Scratch memory: use one for each thread.
class TileBaker {
public:
    Result<TileDef> bake(const TiledLevel& level, int column, int row);
    /// Whether any tile so far had a place to stand, however narrow.
    bool saw_floor() const { return saw_floor_; }
    /// Whether any lost a floor to a volume or to water.
    bool saw_ban() const { return saw_ban_; }
    /// Of the last tile, for the agent as it stands.
    const Floors& floors() const { return floors_; }

private:
    void find_floors(const TiledLevel& level, int column, int row, float height);
    Voxels voxels_;
    Floors floors_;
    Floors crouching_; ///< Only of a tile with a low ceiling.
    Painter painter_;
    bool saw_floor_ = false;
    bool saw_ban_ = false;
};

} // namespace troupe::bake
