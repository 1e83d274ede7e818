// Marks the cells of a tile that are near a triangle, inside a body or under the level.
#include "air_tile.h"

#include <algorithm>
#include <limits>

namespace troupe::bake::flight {

void AirTile::fill(const CellBox& box, std::span<const std::uint32_t> triangles) {
    box_ = box;
    const auto obstacle = [&](std::uint32_t triangle) {
        return Obstacle{grid_->corners(*geometry_, triangle), *grid_};
    };
    layers_ = {std::numeric_limits<int>::max(), 0};
    for (const std::uint32_t triangle : triangles) {
        const Layers near = obstacle(triangle).layers(box.min[0], box.min[2], tile_cells);
        if (near.low < near.high) layers_ = {std::min(layers_.low, near.low), std::max(layers_.high, near.high)};
    }
    if (layers_.high == 0) layers_ = {0, 1};

    blocked_.assign(height() * tile_cells * tile_cells, 0);
    crossings_.clear();
    for (const std::uint32_t triangle : triangles) add(obstacle(triangle), (*closed_)[triangle]);
    fill_closed_bodies();
    fill_underground();
    sum_up();
}

void AirTile::add(const Obstacle& obstacle, bool is_closed) {
    const CellBox& near = obstacle.bounds();
    for (int z = std::max(near.min[2], box_.min[2]); z < std::min(near.max[2], box_.max[2]); ++z) {
        for (int x = std::max(near.min[0], box_.min[0]); x < std::min(near.max[0], box_.max[0]); ++x) {
            const std::span<std::uint8_t> cells = cells_of(column_of(x, z));
            const Layers layers = obstacle.layers(x, z);
            for (int y = std::max(layers.low, layers_.low); y < std::min(layers.high, layers_.high); ++y) {
                std::uint8_t& cell = cells[y - layers_.low];
                if (cell == 0 && obstacle.blocks(x, y, z)) cell = 1;
            }
            if (const auto y = is_closed ? obstacle.crossing(x, z) : std::nullopt) {
                const int layer = std::clamp(static_cast<int>(*y), layers_.low, layers_.high) - layers_.low;
                crossings_.push_back({column_of(x, z), layer, obstacle.faces_up() ? -1 : 1});
            }
        }
    }
}

void AirTile::fill_closed_bodies() {
    std::ranges::sort(crossings_, {}, [](const Crossing& at) { return std::pair{at.column, at.layer}; });
    int depth = 0;
    for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
        const Crossing& here = crossings_[i];
        const Crossing& next = crossings_[i + 1];
        depth = next.column == here.column ? depth + here.change : 0;
        if (depth > 0) std::ranges::fill(cells_of(here.column).subspan(here.layer, next.layer - here.layer), 1);
    }
}

// Terrain is a sheet, and a flyer could otherwise dive round its rim. A column with nothing in it stays free.
void AirTile::fill_underground() {
    for (std::uint32_t column = 0; column < tile_cells * tile_cells; ++column) {
        const std::span<std::uint8_t> cells = cells_of(column);
        if (const auto lowest = std::ranges::find(cells, 1); lowest != cells.end()) std::fill(cells.begin(), lowest, 1);
    }
}

void AirTile::sum_up() {
    sums_.assign(sums_at(0, tile_cells + 1), 0);
    for (int z = 0; z < tile_cells; ++z) {
        for (int x = 0; x < tile_cells; ++x) {
            const std::span<const std::uint8_t> cells = cells_of(z * tile_cells + x);
            const std::int32_t* before_both = &sums_[sums_at(x, z)];
            const std::int32_t* before_x = &sums_[sums_at(x, z + 1)];
            const std::int32_t* before_z = &sums_[sums_at(x + 1, z)];
            std::int32_t* sums = &sums_[sums_at(x + 1, z + 1)];
            std::int32_t in_column = 0;
            for (std::size_t y = 1; y <= cells.size(); ++y) {
                in_column += cells[y - 1];
                sums[y] = in_column + before_x[y] + before_z[y] - before_both[y];
            }
        }
    }
}

std::int64_t AirTile::blocked_in(const CellBox& box) const {
    const auto corner = [&](int x, int z) { return &sums_[sums_at(x - box_.min[0], z - box_.min[2])]; };
    const std::array corners{corner(box.min[0], box.min[2]), corner(box.max[0], box.max[2]),
                             corner(box.min[0], box.max[2]), corner(box.max[0], box.min[2])};
    const auto held = [&](int layers) -> std::int64_t {
        return corners[0][layers] + corners[1][layers] - corners[2][layers] - corners[3][layers];
    };
    const auto up_to = [&](int y) {
        return y < layers_.low ? (y - layers_.low) * held(1) : held(std::min(y, layers_.high) - layers_.low);
    };
    return up_to(box.max[1]) - up_to(box.min[1]);
}

} // namespace troupe::bake::flight
