// A level's triangles, sorted by the tiles that they reach.
#pragma once

#include "bans.h"
#include "grid.h"

#include <troupe/core/geometry.h>

#include <span>
#include <vector>

namespace troupe::bake {

/// All that baking any one tile needs. It refers to the geometry, which must outlive it.
class TiledLevel {
public:
    TiledLevel(const Geometry& geometry, const Bounds& bounds, const Grid& grid, std::vector<Ban> bans);

    const Grid& grid() const { return grid_; }
    std::span<const Ban> bans() const { return bans_; }
    /// Those that may touch the tile's field.
    std::span<const std::uint32_t> triangles_near(int column, int row) const;
    bool is_closed(std::uint32_t triangle) const { return closed_[triangle]; }
    LatticePoint point(std::uint32_t triangle, int corner) const { return points_[vertex(triangle, corner)]; }
    /// Metres above the lattice's origin.
    float height(std::uint32_t triangle, int corner) const {
        return geometry_.vertices[vertex(triangle, corner)].y - grid_.lattice.origin.y;
    }

private:
    std::uint32_t vertex(std::uint32_t triangle, int corner) const {
        return geometry_.indices[std::size_t{3} * triangle + corner];
    }
    template <class Visit>
    void for_each_tile_of(std::uint32_t triangle, Visit visit) const;

    const Geometry& geometry_;
    Grid grid_;
    std::vector<Ban> bans_;
    std::vector<bool> closed_;
    std::vector<LatticePoint> points_;
    std::vector<std::size_t> starts_; ///< For each tile, and one more: where its triangles begin.
    std::vector<std::uint32_t> triangles_;
};

} // namespace troupe::bake
