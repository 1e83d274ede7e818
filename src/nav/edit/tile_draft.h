// A tile on its way from a TileDef to its packed form.
#pragma once

#include "surface.h"

#include <vector>

namespace troupe::nav {

/// A stretch of a border edge that has a polygon of the next tile beyond it.
struct Joint {
    std::uint32_t edge = 0; ///< An index in the tile's edges.
    LatticePoint from{};    ///< In the edge's direction.
    LatticePoint to{};
    PolygonId beyond = PolygonId::none;
    AreaId area_beyond = AreaId::ground;
};

struct TileDraft {
    std::uint32_t index = 0; ///< In the grid.
    LatticePoint corner{};
    std::vector<Polygon> polygons;
    std::vector<Edge> edges; ///< Those on the border are still walls.
    std::vector<LatticePoint> points;
    std::vector<float> heights;
    std::vector<HeightPatch> patches;
    std::vector<std::uint16_t> samples;
    std::vector<Part> parts;
    std::vector<Touch> touches; ///< With repeats.
    std::vector<Joint> joints;

    /// Enough of a Tile to make Faces, until the draft changes.
    Tile view() const;
};

/// Checks a definition, and links its polygons to each other.
Result<TileDraft> draft_tile(const TileDef& def, const TileGrid& grid, std::size_t areas);

/// Adds the joints between a tile and the one beyond its side `high_x` or `high_z` to both.
void join_tiles(TileDraft& low, TileDraft& high, int side, const Surface& surface);

/// Splits the border edges at their joints, indexes the polygons, and puts everything in one block.
Result<std::shared_ptr<const Tile>> pack_tile(TileDraft draft, const Surface& surface);

/// The definition from which a tile was made.
TileDef unpack_tile(const Tile& tile, const TileGrid& grid);

} // namespace troupe::nav
