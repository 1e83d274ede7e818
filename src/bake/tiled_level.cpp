// A level's triangles, sorted by the tiles that they reach.
#include "tiled_level.h"

#include "solids.h"

#include <numeric>

namespace troupe::bake {

template <class Visit>
void TiledLevel::for_each_tile_of(std::uint32_t triangle, Visit visit) const {
    const LatticePoint a = point(triangle, 0);
    const LatticePoint b = point(triangle, 1);
    const LatticePoint c = point(triangle, 2);
    const int margin = grid_.border_cells * units_per_cell;
    const int size = grid_.tile_cells * units_per_cell;
    const int first_column = std::max(0, std::min({a.x, b.x, c.x}) - margin) / size;
    const int last_column = std::min(grid_.columns - 1, (std::max({a.x, b.x, c.x}) + margin) / size);
    const int first_row = std::max(0, std::min({a.z, b.z, c.z}) - margin) / size;
    const int last_row = std::min(grid_.rows - 1, (std::max({a.z, b.z, c.z}) + margin) / size);
    for (int row = first_row; row <= last_row; ++row) {
        for (int column = first_column; column <= last_column; ++column) visit(row * grid_.columns + column);
    }
}

TiledLevel::TiledLevel(const Level& level, const Bounds& bounds, const Grid& grid, const Marks& marks,
                       const BakeDef& def)
    : geometry_(level.geometry),
      material_of_(level.material_of),
      grid_(grid),
      bans_(lay_bans(marks, def.wade, grid)),
      areas_(marks.areas),
      area_volumes_(marks.areas.volumes, grid),
      min_height_(def.crouch_height.value_or(def.agent.height)),
      closed_(closed_triangles(geometry_, bounds)),
      starts_(static_cast<std::size_t>(grid.columns) * grid.rows + 1) {
    points_.reserve(geometry_.vertices.size());
    for (const Vec3 position : geometry_.vertices) points_.push_back(grid.lattice.to_lattice(position));

    // A counting sort: each tile's start is first its end, and is counted down as the tile fills.
    const auto count = static_cast<std::uint32_t>(geometry_.triangle_count());
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        for_each_tile_of(triangle, [&](int tile) { ++starts_[tile]; });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    triangles_.resize(starts_.back());
    for (std::uint32_t triangle = count; triangle-- > 0;) {
        for_each_tile_of(triangle, [&](int tile) { triangles_[--starts_[tile]] = triangle; });
    }
}

std::span<const std::uint32_t> TiledLevel::triangles_near(int column, int row) const {
    const int tile = row * grid_.columns + column;
    return std::span{triangles_}.subspan(starts_[tile], starts_[tile + 1] - starts_[tile]);
}

} // namespace troupe::bake
