#include "hierarchy/cells.h"

#include "version.h"

#include <troupe/core/detail/disjoint_sets.h>

namespace troupe::nav {
namespace {

Cell with_entrances(Entrances entrances) {
    Cell cell;
    cell.entrances = std::move(entrances);
    for (const auto bytes :
         {std::as_bytes(std::span{cell.entrances.places}), std::as_bytes(std::span{cell.entrances.rates}),
          std::as_bytes(std::span{cell.entrances.sources})}) {
        cell.entrances_hash = hash_bytes(bytes, cell.entrances_hash);
    }
    for (const std::uint32_t start : cell.entrances.side_starts) cell.entrances_hash = mix(cell.entrances_hash, start);
    return cell;
}

// `measure(from, row)` gives the costs from one entrance to all. `crossing_cost` is the least from side to side.
void store_costs(Cell& cell, float crossing_cost, const auto& measure) {
    const std::size_t count = cell.entrances.size();
    std::vector<float> exact(count * count);
    float dearest = 1;
    for (std::size_t from = 0; from < count; ++from) measure(from, std::span{exact}.subspan(from * count, count));
    for (const float cost : exact) dearest = std::max(dearest, cost < infinity ? cost : 0);
    constexpr float max_range = 4; // Beyond it, so few steps would be too coarse for the cheap ways.
    cell.is_compact = std::ranges::count(exact, infinity) == 0 && dearest <= max_range * crossing_cost;
    cell.step = dearest / static_cast<float>((cell.is_compact ? Cell::max_compact_steps : Cell::no_way) - 2);
    cell.steps.assign(count * cell.stride(), Cell::no_way);
    if (cell.has_one_way_link) cell.steps_back = cell.steps;
    for (std::size_t from = 0; from < count; ++from) {
        for (std::size_t to = 0; to < count; ++to) {
            float cost = exact[from * count + to];
            if (!cell.has_one_way_link) cost = std::min(cost, exact[to * count + from]);
            if (cost == infinity) continue;
            // Rounded up, so that no step between two entrances is free.
            const auto steps = static_cast<std::uint16_t>(from == to ? 0 : cost / cell.step + 1);
            cell.steps[from * cell.stride() + to] = steps;
            if (cell.has_one_way_link) cell.steps_back[to * cell.stride() + from] = steps;
        }
    }
}

// See region_of() for the layout.
std::vector<std::uint32_t> label_regions(const Mesh& mesh, Block tiles, std::int32_t across) {
    std::vector<std::uint32_t> starts(static_cast<std::size_t>(across) * across);
    auto total = static_cast<std::uint32_t>(starts.size());
    const auto start_of = [&](std::uint32_t tile) -> std::uint32_t& {
        return starts[mesh.grid.place(tile).row % across * across + mesh.grid.place(tile).column % across];
    };
    tiles.for_each(mesh.grid.columns, [&](std::uint32_t tile) {
        if (mesh.tiles[tile]) start_of(tile) = std::exchange(total, total + mesh.tiles[tile]->parts.size());
    });
    DisjointSets sets{total};
    const auto part_at = [&](const Location& place) {
        return start_of(mesh.grid.tile_of(place.polygon)) + mesh.face(place.polygon).part();
    };
    const auto is_open = [&](std::uint32_t tile, std::uint32_t part) {
        return !has(mesh.closed, mesh.tiles[tile]->parts[part].area);
    };
    tiles.for_each(mesh.grid.columns, [&](std::uint32_t tile) {
        if (!mesh.tiles[tile]) return;
        for (const Touch& touch : mesh.tiles[tile]->touches) {
            const TilePlace other = mesh.grid.place(touch.other_tile);
            if (tiles.has(other.column, other.row) && is_open(tile, touch.part) &&
                is_open(touch.other_tile, touch.other_part)) {
                sets.join(start_of(tile) + touch.part, start_of(touch.other_tile) + touch.other_part);
            }
        }
        for (const LinkEnd& end : mesh.link_ends_in(tile)) {
            if (mesh.is_in(tiles, end.there.polygon)) sets.join(part_at(end.here), part_at(end.there));
        }
    });
    std::vector<std::uint32_t> regions = sets.labels();
    std::ranges::copy(starts, regions.begin());
    return regions;
}

void survey_costs(const Mesh& mesh, Block tiles, Cell& cell) {
    float most = 0;
    float largest = 0;
    cell.min_cost = infinity;
    tiles.for_each(mesh.grid.columns, [&](std::uint32_t tile) {
        if (!mesh.tiles[tile]) return;
        for (const Part& part : mesh.tiles[tile]->parts) {
            if (has(mesh.closed, part.area)) continue;
            cell.min_cost = std::min(cell.min_cost, mesh.cost(part.area));
            most = std::max(most, mesh.cost(part.area));
            if (part.size > largest) cell.usual_cost = mesh.cost(part.area);
            largest = std::max(largest, part.size);
        }
        for (const LinkEnd& end : mesh.link_ends_in(tile)) {
            cell.has_one_way_link = cell.has_one_way_link || end.leads_in != end.leads_out;
            if (mesh.is_in(tiles, end.there.polygon))
                cell.min_cost = std::min(cell.min_cost, end.is_shortcut ? 0 : end.rate);
        }
    });
    cell.is_even = cell.min_cost == most;
}

} // namespace

std::uint32_t measure_to_entrances(const Mesh& mesh, const Cell& cell, const Measurement& what, FunnelSearch& search,
                                   std::span<float> costs) {
    const Layer& lowest = what.lowest;
    const float slack = std::max(what.slack, 0.1f * cell.min_cost * entrance_spacing(mesh, lowest));
    const Block tiles = tiles_of(mesh, lowest, cell_of(mesh, lowest, what.place.polygon));
    const std::uint32_t work = search.flood(mesh, what.place, tiles, slack, what.direction);
    for (std::size_t to = 0; to < costs.size(); ++to) costs[to] = search.cost_of(cell.entrances.places[to]);
    return work;
}

Cell CellMaker::from_tiles(const Layer& lowest, std::uint32_t index, Entrances entrances) {
    Cell cell = with_entrances(std::move(entrances));
    const Block tiles = tiles_of(*mesh_, lowest, index);
    survey_costs(*mesh_, tiles, cell);
    cell.part_regions = label_regions(*mesh_, tiles, lowest.tiles_across);
    cell.entrance_regions.reserve(cell.entrances.size());
    for (const Location& entrance : cell.entrances.places)
        cell.entrance_regions.push_back(region_of(*mesh_, lowest, cell, entrance.polygon));
    store_costs(cell, cell.min_cost * width_of(*mesh_, lowest), [&](std::size_t from, std::span<float> row) {
        measure_to_entrances(*mesh_, cell, {lowest, cell.entrances.places[from], Direction::outwards}, ground_, row);
    });
    return cell;
}

Cell CellMaker::from_cells(const Layer& layer, std::uint32_t index, const Layer& below, Entrances entrances) {
    Cell cell = with_entrances(std::move(entrances));
    const Block block = layer.block_of(index, layer_factor, below.columns, below.rows);
    cell.min_cost = infinity;
    block.for_each(below.columns, [&](std::uint32_t lower) {
        cell.min_cost = std::min(cell.min_cost, below.cells[lower]->min_cost);
        cell.has_one_way_link = cell.has_one_way_link || below.cells[lower]->has_one_way_link;
    });
    std::vector<float> seeds;
    store_costs(cell, cell.min_cost * width_of(*mesh_, layer), [&](std::size_t from, std::span<float> row) {
        const Entrances::Source source = cell.entrances.sources[from];
        const Cell& first = *below.cells[source.cell];
        seeds.resize(first.entrances.size());
        for (std::size_t to = 0; to < seeds.size(); ++to) seeds[to] = first.cost(source.entrance, to);
        below_.flood(below, {source.cell, seeds}, block, Direction::outwards);
        for (std::size_t to = 0; to < row.size(); ++to) row[to] = below_.cost_of(cell.entrances.sources[to]);
    });
    return cell;
}

} // namespace troupe::nav
