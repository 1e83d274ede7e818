// The drops, jumps and cover along the walls of baked tiles.
#pragma once

#include "tiled_level.h"

#include <troupe/bake/bake.h>

namespace troupe::bake {

struct Features {
    std::vector<LinkDef> links{};
    std::vector<CoverPoint> cover{};
};

inline bool wants_features(const BakeDef& def) { return def.drop > 0 || def.jump > 0 || def.cover; }
/// Metres from a tile within which the level and the mesh can bear on its features; 0 if none are wanted.
float feature_reach(const BakeDef& def, const Grid& grid);

/// The tiles with all of their ground open, and nothing else. Its polygons come in the order of the tiles' own.
Result<NavMesh> open_ground(std::vector<TileDef> tiles, const Grid& grid, Scheduler* scheduler);

/// Looks along the walls of those `tiles` that are at `places`. Both lists are in the order of the grid, and `ground`
/// is open_ground() of the tiles.
Features find_features(const TiledLevel& level, const BakeDef& def, const NavMesh& ground,
                       std::span<const TileDef> tiles, std::span<const TilePlace> places, Scheduler* scheduler);

/// Into an order that does not depend on how they were found.
void sort_cover(std::vector<CoverPoint>& cover);

/// Adds the areas of the links that the def has the baker find, unless they are there.
std::vector<AreaDef> with_link_areas(std::vector<AreaDef> areas, const BakeDef& def);

} // namespace troupe::bake
