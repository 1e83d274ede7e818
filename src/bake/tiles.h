// Bakes many tiles side by side.
#pragma once

#include "tiled_level.h"

#include <troupe/bake/bake.h>

namespace troupe::bake {

struct BakedTiles {
    std::vector<TileDef> tiles{}; ///< Those that hold any ground, in the order of their places.
    // As a TileBaker's:
    bool saw_floor = false;
    bool saw_ban = false;
};

Result<BakedTiles> bake_tiles(const TiledLevel& level, std::vector<TilePlace> places, Scheduler* scheduler,
                              const Progress& progress = {});

} // namespace troupe::bake
