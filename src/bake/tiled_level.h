// A level's triangles, sorted by the tiles that they reach.
#pragma once

#include "area_volumes.h"
#include "bans.h"
#include "grid.h"

#include <troupe/core/geometry.h>

#include <span>
#include <vector>

namespace troupe::bake {

/// All that baking any one tile needs. It refers to the level, which must outlive it.
class TiledLevel {
public:
    TiledLevel(const Level& level, const Bounds& bounds, const Grid& grid, const Marks& marks, const BakeDef& def);

    const Grid& grid() const { return grid_; }
    std::span<const Ban> bans() const { return bans_; }
    const AreaPlan& areas() const { return areas_; }
    const AreaVolumes& area_volumes() const { return area_volumes_; }
    /// Metres of headroom that the agent needs, crouching if it can.
    float min_height() const { return min_height_; }
    /// Those that may touch the tile's field.
    std::span<const std::uint32_t> triangles_near(int column, int row) const;
    bool is_closed(std::uint32_t triangle) const { return closed_[triangle]; }
    Paint paint_of(std::uint32_t triangle) const {
        const bool has_one = triangle < material_of_.size() && material_of_[triangle] < areas_.paints.size();
        return has_one ? areas_.paints[material_of_[triangle]] : Paint{};
    }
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
    std::span<const std::uint16_t> material_of_;
    Grid grid_;
    std::vector<Ban> bans_;
    AreaPlan areas_;
    AreaVolumes area_volumes_;
    float min_height_;
    std::vector<bool> closed_;
    std::vector<LatticePoint> points_;
    std::vector<std::size_t> starts_; ///< For each tile, and one more: where its triangles begin.
    std::vector<std::uint32_t> triangles_;
};

} // namespace troupe::bake
