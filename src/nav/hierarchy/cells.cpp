#include "hierarchy/cells.h"

#include <troupe/core/disjoint_sets.h>

namespace troupe::nav {
namespace {

// `measure(from, row)` gives the distances from one entrance to all.
void store_distances(Cell& cell, const auto& measure) {
    const std::size_t count = cell.entrances.size();
    std::vector<float> exact(count * count);
    float longest = 1;
    for (std::size_t from = 0; from < count; ++from) measure(from, std::span{exact}.subspan(from * count, count));
    for (const float distance : exact) longest = std::max(longest, distance < infinity ? distance : 0);
    cell.distance_unit = longest / (Cell::no_way - 2);
    cell.distances.assign(count * cell.stride(), Cell::no_way);
    for (std::size_t from = 0; from < count; ++from) {
        for (std::size_t to = 0; to < count; ++to) {
            const float distance = std::min(exact[from * count + to], exact[to * count + from]);
            // Rounded up, so that no step between two entrances is free.
            const float steps = from == to ? 0 : distance / cell.distance_unit + 1;
            if (distance < infinity) cell.distances[from * cell.stride() + to] = static_cast<std::uint16_t>(steps);
        }
    }
}

// See region_of() for the layout.
std::vector<std::uint32_t> label_regions(const Mesh& mesh, Block tiles, std::int32_t across) {
    std::vector<std::uint32_t> starts(static_cast<std::size_t>(across) * across);
    auto total = static_cast<std::uint32_t>(starts.size());
    const auto start_of = [&](std::uint32_t tile) -> std::uint32_t& {
        return starts[tile / mesh.grid.columns % across * across + tile % mesh.grid.columns % across];
    };
    const auto for_each_tile = [&](const auto& visit) {
        for (std::int32_t row = tiles.first_row; row <= tiles.last_row; ++row) {
            for (std::int32_t column = tiles.first_column; column <= tiles.last_column; ++column) {
                if (const std::uint32_t tile = mesh.grid.index(column, row); mesh.tiles[tile])
                    visit(tile, *mesh.tiles[tile]);
            }
        }
    };
    for_each_tile([&](std::uint32_t index, const Tile& tile) {
        start_of(index) = std::exchange(total, total + static_cast<std::uint32_t>(tile.part_areas.size()));
    });
    DisjointSets sets{total};
    const auto part_of = [&](const Face& face) { return start_of(mesh.grid.tile_of(face.id())) + face.part(); };
    for_each_tile([&](std::uint32_t index, const Tile& tile) {
        for (std::uint32_t polygon = 0; polygon < tile.polygons.size(); ++polygon) {
            const Face face{tile, mesh.grid.first_id(index), polygon};
            for (int edge = 0; edge < face.sides(); ++edge) {
                if (face.is_wall(edge) || mesh.grid.tile_of(face.beyond(edge)) <= index ||
                    !mesh.is_in(tiles, face.beyond(edge)))
                    continue;
                sets.join(part_of(face), part_of(mesh.face(face.beyond(edge))));
            }
        }
    });
    std::vector<std::uint32_t> regions = sets.labels();
    std::ranges::copy(starts, regions.begin());
    return regions;
}

// Of the entrances on one side of a lower cell, keeps so few that each is within `reach` on foot of a kept one, on both
// sides of the border. So nothing is cut off, and the cell beyond keeps the same ones.
void thin_out(const Layer& below, std::uint32_t index, int side, float reach, Cell& upper) {
    const Cell& own = *below.cells[index];
    const std::uint32_t first = own.side_starts[side];
    const std::uint32_t count = own.side_starts[side + 1] - first;
    if (count == 0) return;
    const Cell& other = *below.cells[below.beyond(index, side)];
    const std::uint32_t other_first = other.side_starts[opposite(side)];
    const auto are_near = [&](std::uint32_t a, std::uint32_t b) {
        return std::max(own.distance(first + a, first + b), other.distance(other_first + a, other_first + b)) <= reach;
    };
    std::vector<bool> is_served(count);
    for (std::uint32_t next = 0; next < count; ++next) {
        if (is_served[next]) continue;
        std::uint32_t kept = count - 1;
        while (is_served[kept] || !are_near(next, kept)) --kept;
        for (std::uint32_t i = next; i < count; ++i) is_served[i] = is_served[i] || are_near(kept, i);
        upper.entrances.push_back(own.entrances[first + kept]);
        upper.sources.push_back({index, first + kept});
    }
}

} // namespace

void measure_to_entrances(const Mesh& mesh, const Layer& lowest, const Location& from,
                          std::span<const Location> entrances, FunnelSearch& search, std::span<float> distances) {
    constexpr float slack_share = 0.1f;
    search.flood(from, tiles_of(mesh, lowest, cell_of(mesh, lowest, from.polygon)),
                 slack_share * entrance_spacing(mesh, lowest));
    for (std::size_t to = 0; to < entrances.size(); ++to) distances[to] = search.distance_to(entrances[to]);
}

Cell CellMaker::from_tiles(const Layer& lowest, std::uint32_t index) {
    Cell cell;
    for (int side = 0; side < cell_sides; ++side) {
        add_ground_entrances(*mesh_, lowest, index, side, cell.entrances);
        cell.side_starts[side + 1] = static_cast<std::uint32_t>(cell.entrances.size());
    }
    if (cell.entrances.empty()) return cell;
    cell.entrances.shrink_to_fit();
    cell.part_regions = label_regions(*mesh_, tiles_of(*mesh_, lowest, index), lowest.tiles_across);
    cell.entrance_regions.reserve(cell.entrances.size());
    for (const Location& entrance : cell.entrances)
        cell.entrance_regions.push_back(region_of(*mesh_, lowest, cell, entrance.polygon));
    store_distances(cell, [&](std::size_t from, std::span<float> row) {
        measure_to_entrances(*mesh_, lowest, cell.entrances[from], cell.entrances, ground_, row);
    });
    return cell;
}

Cell CellMaker::from_cells(const Layer& layer, std::uint32_t index, const Layer& below) {
    constexpr float reach_share = 0.6f;
    const Block block = layer.block_of(index, layer_factor, below.columns, below.rows);
    Cell cell;
    for (int side = 0; side < cell_sides; ++side) {
        Block rim = block;
        if (side == 0) rim.last_column = block.first_column;
        if (side == 1) rim.first_column = block.last_column;
        if (side == 2) rim.last_row = block.first_row;
        if (side == 3) rim.first_row = block.last_row;
        for (std::int32_t row = rim.first_row; row <= rim.last_row; ++row) {
            for (std::int32_t column = rim.first_column; column <= rim.last_column; ++column) {
                thin_out(below, row * below.columns + column, side, reach_share * entrance_spacing(*mesh_, layer),
                         cell);
            }
        }
        cell.side_starts[side + 1] = static_cast<std::uint32_t>(cell.entrances.size());
    }
    std::vector<float> seeds;
    store_distances(cell, [&](std::size_t from, std::span<float> row) {
        const Cell::Source source = cell.sources[from];
        const Cell& first = *below.cells[source.cell];
        seeds.resize(first.entrances.size());
        for (std::size_t to = 0; to < seeds.size(); ++to) seeds[to] = first.distance(source.entrance, to);
        below_.flood(below, {source.cell, seeds}, block);
        for (std::size_t to = 0; to < row.size(); ++to) row[to] = below_.distance_to(cell.sources[to]);
    });
    return cell;
}

} // namespace troupe::nav
