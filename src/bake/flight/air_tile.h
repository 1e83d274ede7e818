// The cells of one tile: which are blocked, and how many in any box.
#pragma once

#include "obstacle.h"

#include <span>
#include <vector>

namespace troupe::bake::flight {

/// Holds only the layers near the tile's triangles: all above them is free, and all below is like the lowest.
/// It keeps its memory from one tile to the next.
class AirTile {
public:
    /// `closed` says for each triangle of the level whether it belongs to a closed body.
    AirTile(const Geometry& geometry, const std::vector<bool>& closed, const AirGrid& grid)
        : geometry_(&geometry), closed_(&closed), grid_(&grid) {}

    void fill(const CellBox& box, std::span<const std::uint32_t> triangles);

    /// The layers outside which nothing changes with height.
    Layers layers() const { return layers_; }
    /// In constant time, for a box within the tile.
    std::int64_t blocked_in(const CellBox& box) const;

private:
    /// Where a line up through a column enters (+1) or leaves (-1) a closed body.
    struct Crossing {
        std::uint32_t column = 0;
        int layer = 0;
        int change = 0;
    };

    std::uint32_t column_of(int x, int z) const { return (z - box_.min[2]) * tile_cells + (x - box_.min[0]); }
    std::span<std::uint8_t> cells_of(std::uint32_t column) {
        return std::span{blocked_}.subspan(column * height(), height());
    }
    std::size_t height() const { return layers_.high - layers_.low; }
    std::size_t sums_at(int x, int z) const { return (z * (tile_cells + 1) + x) * (height() + 1); }

    void add(const Obstacle& obstacle, bool is_closed);
    void fill_closed_bodies();
    void fill_underground();
    void sum_up();

    const Geometry* geometry_;
    const std::vector<bool>* closed_;
    const AirGrid* grid_;
    CellBox box_;
    Layers layers_;
    std::vector<std::uint8_t> blocked_;
    std::vector<Crossing> crossings_;
    std::vector<std::int32_t> sums_; // Of the blocked cells before each corner of the grid, on all three axes.
};

} // namespace troupe::bake::flight
