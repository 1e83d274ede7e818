// Lays out the layers, fills them, and finds things in them.
#include "hierarchy/cells.h"
#include "version.h"

#include <troupe/core/jobs.h>

namespace troupe::nav {
namespace {

constexpr double radii_per_cell = 160; // A cell should hold a few houses, whatever the size of its people.
constexpr std::int32_t fewest_cells_across = 4;

Layer lay_out(const TileGrid& grid, std::int32_t tiles_across) {
    Layer layer{.tiles_across = tiles_across,
                .columns = (grid.columns + tiles_across - 1) / tiles_across,
                .rows = (grid.rows + tiles_across - 1) / tiles_across,
                .tile_columns = grid.columns,
                .cells = {},
                .pedigrees = {}};
    layer.cells.resize(static_cast<std::size_t>(layer.columns) * layer.rows);
    return layer;
}

// `signatures` are those of the finer squares, of which a cell is `factor` across.
void trace_pedigrees(Layer& layer, std::span<const std::uint64_t> signatures, std::int32_t factor, std::int32_t columns,
                     std::int32_t rows) {
    const auto sign = [&](Block block) {
        std::uint64_t hash = 0;
        block.for_each(columns, [&](std::uint32_t square) { hash = mix(hash, signatures[square]); });
        return hash;
    };
    layer.pedigrees.reserve(layer.cells.size());
    for (std::uint32_t cell = 0; cell < layer.cells.size(); ++cell) {
        const Block block = layer.block_of(cell, factor, columns, rows);
        layer.pedigrees.push_back({sign(block), sign(block.grown(columns, rows))});
    }
}

class LayerFiller {
public:
    LayerFiller(const Mesh& mesh, std::span<const Hierarchy* const> donors, Scheduler* scheduler)
        : mesh_(mesh), donors_(donors), scheduler_(scheduler), makers_(worker_count(scheduler)) {}

    void fill(Layer& layer, const Hierarchy& below) {
        const std::size_t level = below.size();
        std::vector<std::uint32_t> stale;
        for (std::uint32_t cell = 0; cell < layer.cells.size(); ++cell) {
            layer.cells[cell] = borrow(level, cell, [&](Layer::Pedigree pedigree, const Cell&) {
                return pedigree.around == layer.pedigrees[cell].around;
            });
            if (!layer.cells[cell]) stale.push_back(cell);
        }
        parallel_for(scheduler_, stale.size(), 1, [&](Chunk chunk) {
            const std::uint32_t cell = stale[chunk.index];
            layer.cells[cell] = make(layer, cell, below, makers_[chunk.worker]);
        });
    }

private:
    std::shared_ptr<const Cell> borrow(std::size_t level, std::uint32_t cell, const auto& is_same) const {
        for (const Hierarchy* donor : donors_) {
            const Layer& layer = (*donor)[level];
            if (is_same(layer.pedigrees[cell], *layer.cells[cell])) return layer.cells[cell];
        }
        return nullptr;
    }

    std::shared_ptr<const Cell> make(const Layer& layer, std::uint32_t cell, const Hierarchy& below,
                                     std::optional<CellMaker>& maker) const {
        Entrances entrances =
            below.empty() ? ground_entrances(mesh_, layer, cell) : upper_entrances(mesh_, layer, cell, below.back());
        if (entrances.places.empty()) return barren_;
        // What changed beside it may not have reached its border.
        auto same = borrow(below.size(), cell, [&](Layer::Pedigree pedigree, const Cell& other) {
            return pedigree.inside == layer.pedigrees[cell].inside && other.entrances == entrances;
        });
        if (same) return same;
        if (!maker) maker.emplace(mesh_);
        return std::make_shared<const Cell>(below.empty()
                                                ? maker->from_tiles(layer, cell, std::move(entrances))
                                                : maker->from_cells(layer, cell, below.back(), std::move(entrances)));
    }

    const Mesh& mesh_;
    std::span<const Hierarchy* const> donors_;
    Scheduler* scheduler_;
    std::vector<std::optional<CellMaker>> makers_;
    std::shared_ptr<const Cell> barren_ = std::make_shared<const Cell>();
};

} // namespace

Hierarchy build_hierarchy(const Mesh& mesh, std::vector<std::uint64_t> signatures,
                          std::span<const Hierarchy* const> donors, Scheduler* scheduler) {
    const double tiles_wanted = radii_per_cell * mesh.agent.radius / (mesh.grid.tile_size * mesh.lattice.unit);
    LayerFiller filler{mesh, donors, scheduler};
    Hierarchy layers;
    for (auto across = static_cast<std::int32_t>(std::clamp(tiles_wanted + 0.5, 1.0, 1024.0));;
         across *= layer_factor) {
        Layer layer = lay_out(mesh.grid, across);
        if (std::max(layer.columns, layer.rows) < fewest_cells_across) return layers;
        if (layers.empty()) {
            trace_pedigrees(layer, signatures, across, mesh.grid.columns, mesh.grid.rows);
        } else {
            trace_pedigrees(layer, signatures, layer_factor, layers.back().columns, layers.back().rows);
        }
        filler.fill(layer, layers);
        signatures.resize(layer.cells.size());
        for (std::size_t cell = 0; cell < signatures.size(); ++cell) {
            signatures[cell] = mix(layer.pedigrees[cell].inside, layer.cells[cell]->entrances_hash);
        }
        layers.push_back(std::move(layer));
    }
}

std::size_t memory_of(const Hierarchy& hierarchy, const Hierarchy* shared) {
    const auto bytes_of = [](const auto&... lists) { return ((lists.capacity() * sizeof lists.front()) + ...); };
    std::size_t bytes = 0;
    for (std::size_t level = 0; level < hierarchy.size(); ++level) {
        const Layer& layer = hierarchy[level];
        bytes += bytes_of(layer.cells, layer.pedigrees);
        for (std::size_t index = 0; index < layer.cells.size(); ++index) {
            const Cell& cell = *layer.cells[index];
            const Entrances& entrances = cell.entrances;
            if (entrances.places.empty() || (shared != nullptr && (*shared)[level].cells[index].get() == &cell))
                continue;
            bytes += sizeof cell + bytes_of(entrances.places, entrances.rates, entrances.hops, entrances.sources,
                                            cell.steps, cell.steps_back, cell.part_regions, cell.entrance_regions);
        }
    }
    return bytes;
}

std::uint32_t cell_of(const Mesh& mesh, const Layer& layer, PolygonId polygon) {
    return layer.cell_of_tile(mesh.grid.tile_of(polygon));
}

std::int32_t cells_between(const Mesh& mesh, const Location& from, const Location& to, std::size_t layer) {
    if (layer >= mesh.hierarchy.size()) return 0;
    const Layer& cells = mesh.hierarchy[layer];
    const std::uint32_t a = cell_of(mesh, cells, from.polygon);
    const std::uint32_t b = cell_of(mesh, cells, to.polygon);
    return std::max(std::abs(cells.column_of(a) - cells.column_of(b)), std::abs(cells.row_of(a) - cells.row_of(b)));
}

Block tiles_of(const Mesh& mesh, const Layer& layer, std::uint32_t cell) {
    return layer.block_of(cell, layer.tiles_across, mesh.grid.columns, mesh.grid.rows);
}

// `part_regions` begins with where each tile's parts start in it.
std::uint32_t region_of(const Mesh& mesh, const Layer& lowest, const Cell& cell, PolygonId polygon) {
    const TilePlace tile = mesh.grid.place(mesh.grid.tile_of(polygon));
    const std::int32_t across = lowest.tiles_across;
    return cell
        .part_regions[cell.part_regions[tile.row % across * across + tile.column % across] + mesh.face(polygon).part()];
}

} // namespace troupe::nav
