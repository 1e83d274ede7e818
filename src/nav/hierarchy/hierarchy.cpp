// Lays out the layers, and finds things in them.
#include "hierarchy/cells.h"

#include <troupe/core/jobs.h>

namespace troupe::nav {
namespace {

constexpr double radii_per_cell = 160; // A cell should hold a few houses, whatever the size of its people.
constexpr std::int32_t fewest_cells_across = 4;
constexpr std::size_t cells_per_job = 4;

Layer lay_out(const TileGrid& grid, std::int32_t tiles_across) {
    Layer layer{tiles_across,
                (grid.columns + tiles_across - 1) / tiles_across,
                (grid.rows + tiles_across - 1) / tiles_across,
                {}};
    layer.cells.resize(static_cast<std::size_t>(layer.columns) * layer.rows);
    return layer;
}

void fill(Layer& layer, Scheduler* scheduler, FunctionRef<Cell(std::uint32_t cell, int worker)> make) {
    const auto barren = std::make_shared<const Cell>();
    parallel_for(scheduler, layer.cells.size(), cells_per_job, [&](Chunk chunk) {
        for (auto index = static_cast<std::uint32_t>(chunk.begin); index < chunk.end; ++index) {
            Cell cell = make(index, chunk.worker);
            layer.cells[index] = cell.entrances.empty() ? barren : std::make_shared<const Cell>(std::move(cell));
        }
    });
}

} // namespace

Hierarchy build_hierarchy(const Mesh& mesh, Scheduler* scheduler) {
    const double tiles_wanted = radii_per_cell * mesh.agent.radius / (mesh.grid.tile_size * mesh.lattice.unit);
    std::vector<CellMaker> makers;
    Hierarchy layers;
    for (auto across = static_cast<std::int32_t>(std::clamp(tiles_wanted + 0.5, 1.0, 1024.0));;
         across *= layer_factor) {
        Layer layer = lay_out(mesh.grid, across);
        if (std::max(layer.columns, layer.rows) < fewest_cells_across) return layers;
        while (std::ssize(makers) < worker_count(scheduler)) makers.emplace_back(mesh);
        fill(layer, scheduler, [&](std::uint32_t cell, int worker) {
            return layers.empty() ? makers[worker].from_tiles(layer, cell)
                                  : makers[worker].from_cells(layer, cell, layers.back());
        });
        layers.push_back(std::move(layer));
    }
}

std::size_t memory_of(const Hierarchy& hierarchy) {
    const auto bytes_of = [](const auto&... lists) { return ((lists.capacity() * sizeof lists.front()) + ...); };
    std::size_t bytes = 0;
    for (const Layer& layer : hierarchy) {
        bytes += bytes_of(layer.cells);
        for (const auto& cell : layer.cells) {
            if (cell->entrances.empty()) continue;
            bytes += sizeof *cell + bytes_of(cell->entrances, cell->distances, cell->sources, cell->part_regions,
                                             cell->entrance_regions);
        }
    }
    return bytes;
}

std::uint32_t cell_of(const Mesh& mesh, const Layer& layer, PolygonId polygon) {
    const auto tile = static_cast<std::int32_t>(mesh.grid.tile_of(polygon));
    return tile / mesh.grid.columns / layer.tiles_across * layer.columns +
           tile % mesh.grid.columns / layer.tiles_across;
}

Block tiles_of(const Mesh& mesh, const Layer& layer, std::uint32_t cell) {
    return layer.block_of(cell, layer.tiles_across, mesh.grid.columns, mesh.grid.rows);
}

// `part_regions` begins with where each tile's parts start in it.
std::uint32_t region_of(const Mesh& mesh, const Layer& lowest, const Cell& cell, PolygonId polygon) {
    const auto tile = static_cast<std::int32_t>(mesh.grid.tile_of(polygon));
    const std::int32_t across = lowest.tiles_across;
    const std::int32_t in_cell = tile / mesh.grid.columns % across * across + tile % mesh.grid.columns % across;
    return cell.part_regions[cell.part_regions[in_cell] + mesh.face(polygon).part()];
}

} // namespace troupe::nav
