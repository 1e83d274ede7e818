// Bakes a flight volume: sorts the triangles into tiles, bakes those side by side, and joins their trees.
#include "air_tree.h"
#include "solids.h"

#include <troupe/core/text.h>
#include <troupe/core/validate.h>

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <new>
#include <unordered_map>

namespace troupe::bake {
namespace flight {
namespace {

constexpr std::string_view out_of_memory =
    "there is not enough memory to bake the level; raise --cell, or check --scale";

struct Tile {
    CellBox box{};
    std::vector<std::uint32_t> triangles{};
    AirTree tree{};
};

/// The tiles that a triangle comes near.
std::vector<Tile> sort_into_tiles(const Geometry& geometry, const AirGrid& grid) {
    std::vector<Tile> tiles;
    std::unordered_map<std::int64_t, std::size_t> index_of;
    const auto tile_at = [&](int x, int z) -> Tile& {
        const auto [known, is_new] = index_of.try_emplace(std::int64_t{z} * grid.size[0] + x, tiles.size());
        if (!is_new) return tiles[known->second];
        const std::array max{std::min(x + tile_cells, grid.size[0]), grid.size[1],
                             std::min(z + tile_cells, grid.size[2])};
        return tiles.emplace_back(Tile{.box = {{x, 0, z}, max}});
    };
    for (std::uint32_t triangle = 0; triangle < geometry.triangle_count(); ++triangle) {
        const CellBox near = grid.cells_near(grid.corners(geometry, triangle));
        for (int z = near.min[2] / tile_cells * tile_cells; z < near.max[2]; z += tile_cells) {
            for (int x = near.min[0] / tile_cells * tile_cells; x < near.max[0]; x += tile_cells)
                tile_at(x, z).triangles.push_back(triangle);
        }
    }
    return tiles;
}

/// Halves a box of whole tiles until one tile is left, or none that holds anything.
void join(std::span<Tile> tiles, const CellBox& box, AirTree& whole) {
    const auto tiles_along = [&](int axis) { return (box.max[axis] - box.min[axis] + tile_cells - 1) / tile_cells; };
    const int axis = tiles_along(0) >= tiles_along(2) ? 0 : 2;
    if (tiles.empty()) {
        whole.nodes.push_back(FlightNode::free);
    } else if (tiles_along(axis) == 1) {
        const AirTree tree = std::move(tiles.front().tree);
        whole.nodes.insert(whole.nodes.end(), tree.nodes.begin(), tree.nodes.end());
        whole.planes.insert(whole.planes.end(), tree.planes.begin(), tree.planes.end());
    } else {
        const int plane = box.min[axis] + tiles_along(axis) / 2 * tile_cells;
        const std::size_t above =
            std::ranges::partition(tiles, [&](const Tile& tile) { return tile.box.min[axis] < plane; }).size();
        whole.add_cut(axis, plane);
        join(tiles.first(tiles.size() - above), box.below(axis, plane), whole);
        join(tiles.last(above), box.above(axis, plane), whole);
    }
}

Result<AirTree> bake_tree(const Geometry& geometry, const Bounds& bounds, const AirGrid& grid, Scheduler* scheduler,
                          const Progress& progress) {
    const std::vector<bool> closed = closed_triangles(geometry, bounds);
    std::vector<Tile> tiles = sort_into_tiles(geometry, grid);
    std::vector<AirTile> scratch(worker_count(scheduler), AirTile{geometry, closed, grid});
    std::atomic<bool> failed = false;
    std::mutex progress_lock;
    std::size_t done = 0;
    parallel_for(scheduler, tiles.size(), 1, [&](Chunk chunk) {
        if (failed) return;
        Tile& tile = tiles[chunk.index];
        try {
            scratch[chunk.worker].fill(tile.box, tile.triangles);
            tile.tree = cut_up(scratch[chunk.worker], tile.box);
        } catch (const std::bad_alloc&) {
            failed = true;
        }
        const std::scoped_lock lock{progress_lock};
        if (progress) progress(++done, tiles.size());
    });
    if (failed) return Error{std::string{out_of_memory}};
    AirTree whole;
    join(tiles, {.max = grid.size}, whole);
    return whole;
}

Result<FlightVolume> bake_checked(const Geometry& geometry, const FlightDef& def, Scheduler* scheduler,
                                  const Progress& progress) {
    const Bounds bounds = geometry.bounds();
    const auto grid = plan_grid(geometry, bounds, def);
    if (!grid) return grid.error();
    auto tree = bake_tree(geometry, bounds, *grid, scheduler, progress);
    if (!tree) return tree.error();
    const auto size = [&](int axis) { return static_cast<std::uint16_t>(grid->size[axis]); };
    auto volume = FlightVolume::build({.origin = grid->origin,
                                       .cell = grid->cell,
                                       .radius = def.radius,
                                       .size = {size(0), size(1), size(2)},
                                       .nodes = std::move(tree->nodes),
                                       .planes = std::move(tree->planes)});
    if (!volume) return Error{volume.error().cause() + "; raise --cell"};
    if (!volume->empty()) return volume;
    return Error{fmt::format("there is no air for a radius of {} m; raise --ceiling, or lower --radius or --cell",
                             to_text(def.radius))};
}

} // namespace
} // namespace flight

Result<FlightVolume> bake_flight(const Level& level, const FlightDef& def, Scheduler* scheduler,
                                 const Progress& progress) {
    if (const auto valid = validate(def); !valid) return valid.error();
    if (const auto valid = level.geometry.check(); !valid) return valid.error();
    if (level.geometry.triangle_count() == 0) return Error{"the level has no triangles"};
    try {
        return flight::bake_checked(level.geometry, def, scheduler, progress);
    } catch (const std::bad_alloc&) {
        return Error{std::string{flight::out_of_memory}};
    }
}

} // namespace troupe::bake
