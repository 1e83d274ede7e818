// Triangles to columns of solid spans. Unlike Recast's voxels, these keep exact heights, where in its cell a wall
// stands, and which spans lie inside a closed body.
#pragma once

#include "tiled_level.h"

#include <troupe/core/function_ref.h>

#include <cstdint>
#include <vector>

namespace troupe::bake {

/// A rectangle within a cell, in 255ths of it. Empty by default.
struct Footprint {
    std::uint8_t min_x = 255;
    std::uint8_t min_z = 255;
    std::uint8_t max_x = 0;
    std::uint8_t max_z = 0;

    bool empty() const { return min_x > max_x; }
};

/// A stretch of a column that has no gap as high as the agent. Heights are metres above the lattice's origin.
struct Span {
    float bottom = infinity;
    float top = -infinity;
    float ground = -infinity;   ///< The highest surface that is level enough to walk on.
    float centre = -infinity;   ///< The highest that passes through the cell's centre, and does not merely graze it.
    float rise = 0;             ///< How much the ground climbs from one cell to the next.
    std::uint32_t above = none; ///< The next span of the column.
    Footprint walls{};          ///< Around the steep surfaces.
    std::int16_t winding = 0;   ///< Closed bodies entered, less those left, going down through the cell's centre.

    bool empty() const { return top < bottom; }
};

/// One tile's field. It keeps its memory from tile to tile.
class Voxels {
public:
    /// `height` is the agent's, as it stands or crouches.
    void rasterize(const TiledLevel& level, int column, int row, float height);
    /// Gives each cell of a tile's field whose centre lies under a triangle that faces up, and the height there.
    static void for_each_centre(const TiledLevel& level, int column, int row, std::uint32_t index,
                                FunctionRef<void(int, float)> visit);

    /// Metres of the least gap between spans.
    float headroom() const { return headroom_; }
    /// The lowest span of a cell, which is numbered `z * field_cells + x`; null if there is none.
    const Span* lowest(int cell) const { return spans_[cell].empty() ? nullptr : &spans_[cell]; }
    const Span* above(const Span& span) const { return span.above == none ? nullptr : &spans_[span.above]; }

private:
    struct Triangle;
    void add_gentle(const Triangle& triangle);
    void add_steep(const Triangle& triangle);
    void add(int cell, const Span& span);
    void insert(int cell, Span span);

    int size_ = 0;
    float headroom_ = 0;
    std::vector<Span> spans_; ///< Each cell's lowest, then all others.
};

} // namespace troupe::bake
