// Where paths may pass from one cell to another.
#include "hierarchy/cells.h"

#include <tuple>

namespace troupe::nav {
namespace {

// An edge on the border, as seen from the cell on its low side, so that both cells see the same.
struct Portal {
    LatticePoint from; // Lower along the border than `to`.
    LatticePoint to;
    PolygonId low;
    PolygonId high;
};

// Portals that follow one another on one floor, with the same ground all along each side.
using Stretch = std::vector<Portal>;

std::int32_t place_of(LatticePoint point) { return point.x + point.z; } // One of the two is the same all along.

void add_portals(const Mesh& mesh, std::uint32_t tile, std::uint32_t next_tile, std::vector<Portal>& portals) {
    mesh.for_each_face_in(tile, [&](const Face& face) {
        if (mesh.is_closed(face)) return;
        for (int edge = 0; edge < face.sides(); ++edge) {
            if (face.is_wall(edge) || mesh.grid.tile_of(face.beyond(edge)) != next_tile) continue;
            Portal& portal = portals.emplace_back(
                Portal{face.point(edge), face.point(face.next(edge)), face.id(), face.beyond(edge)});
            if (place_of(portal.from) > place_of(portal.to)) std::swap(portal.from, portal.to);
        }
    });
}

// Whether the corner between two portals has no wall at it, as seen from the first.
bool continues(const Mesh& mesh, const Portal& first, const Portal& second) {
    const auto costs_the_same = [&](PolygonId a, PolygonId b) {
        return mesh.cost(mesh.face(a)) == mesh.cost(mesh.face(b));
    };
    if (first.to != second.from || !costs_the_same(first.low, second.low) || !costs_the_same(first.high, second.high))
        return false;
    const Face face = mesh.face(first.low);
    const auto has_wall = [](const Face& other, int corner) {
        return other.is_wall(corner) || other.is_wall(other.previous(corner));
    };
    const int corner = face.corner_at(first.to);
    if (has_wall(face, corner) || pivot(mesh, face, corner, has_wall) != PolygonId::none) return false;
    return first.low == second.low || pivot(mesh, face, corner, [&](const Face& other, int) {
                                          return other.id() == second.low;
                                      }) != PolygonId::none;
}

std::vector<Stretch> find_stretches(const Mesh& mesh, Block tiles, bool runs_along_z) {
    std::vector<Portal> portals;
    const std::int32_t count = runs_along_z ? tiles.last_row - tiles.first_row : tiles.last_column - tiles.first_column;
    for (std::int32_t i = 0; i <= count; ++i) {
        const std::uint32_t tile = runs_along_z ? mesh.grid.index(tiles.last_column, tiles.first_row + i)
                                                : mesh.grid.index(tiles.first_column + i, tiles.last_row);
        add_portals(mesh, tile, tile + (runs_along_z ? 1 : mesh.grid.columns), portals);
    }
    std::ranges::sort(portals, {}, [](const Portal& one) { return std::tuple{place_of(one.from), one.low, one.high}; });
    std::vector<Stretch> stretches;
    for (const Portal& portal : portals) {
        const auto open = std::ranges::find_if(
            stretches, [&](const Stretch& stretch) { return continues(mesh, stretch.back(), portal); });
        (open != stretches.end() ? *open : stretches.emplace_back()).push_back(portal);
    }
    return stretches;
}

void add_side(const Mesh& mesh, const Layer& lowest, std::uint32_t cell, int side, Entrances& entrances) {
    const bool runs_along_z = side < 2;
    const bool is_low_cell = side % 2 == 1;
    const std::int32_t place = runs_along_z ? lowest.column_of(cell) : lowest.row_of(cell);
    if (place == (is_low_cell ? (runs_along_z ? lowest.columns : lowest.rows) - 1 : 0)) return;

    const Block low_tiles = tiles_of(mesh, lowest, is_low_cell ? cell : lowest.beyond(cell, side));
    for (const Stretch& stretch : find_stretches(mesh, low_tiles, runs_along_z)) {
        const LatticePoint from = stretch.front().from;
        const LatticePoint to = stretch.back().to;
        const int count = 1 + static_cast<int>(0.95f * length(to - from) / entrance_spacing(mesh, lowest));
        auto portal = stretch.begin();
        for (int i = 0; i < count; ++i) {
            const LatticePoint point = between(from, to, (i + 0.5) / count);
            while (place_of(portal->to) < place_of(point)) ++portal;
            entrances.places.push_back({is_low_cell ? portal->low : portal->high, point});
            entrances.rates.push_back(std::min(mesh.cost(mesh.face(portal->low)), mesh.cost(mesh.face(portal->high))));
        }
    }
}

// Of the entrances on one side of a lower cell, keeps so few that each is within `reach` on foot of a kept one whose
// ground is no dearer, on both sides of the border. So nothing is cut off, and the cell beyond keeps the same ones.
void thin_out(const Layer& below, std::uint32_t index, int side, float reach, Entrances& upper) {
    const Cell& own = *below.cells[index];
    const std::uint32_t first = own.entrances.side_starts[side];
    const std::uint32_t count = own.entrances.side_starts[side + 1] - first;
    if (count == 0) return;
    const Cell& other = *below.cells[below.beyond(index, side)];
    const std::uint32_t other_first = other.entrances.side_starts[opposite(side)];
    const auto rates = std::span{own.entrances.rates}.subspan(first, count);
    const auto serves = [&](std::uint32_t a, std::uint32_t b) {
        return rates[a] <= rates[b] && std::max({own.cost(first + a, first + b), own.cost(first + b, first + a),
                                                 other.cost(other_first + a, other_first + b),
                                                 other.cost(other_first + b, other_first + a)}) <= reach * rates[b];
    };
    std::vector<bool> is_served(count);
    for (std::uint32_t next = 0; next < count; ++next) {
        if (is_served[next]) continue;
        std::uint32_t kept = count - 1;
        while (is_served[kept] || !serves(kept, next)) --kept;
        for (std::uint32_t i = next; i < count; ++i) is_served[i] = is_served[i] || serves(kept, i);
        upper.places.push_back(own.entrances.places[first + kept]);
        upper.rates.push_back(rates[kept]);
        upper.sources.push_back({index, first + kept});
    }
}

Block rim_of(Block block, int side) {
    if (side == 0) block.last_column = block.first_column;
    if (side == 1) block.first_column = block.last_column;
    if (side == 2) block.last_row = block.first_row;
    if (side == 3) block.first_row = block.last_row;
    return block;
}

} // namespace

Entrances ground_entrances(const Mesh& mesh, const Layer& lowest, std::uint32_t cell) {
    Entrances entrances;
    for (int side = 0; side < square_sides; ++side) {
        add_side(mesh, lowest, cell, side, entrances);
        entrances.side_starts[side + 1] = static_cast<std::uint32_t>(entrances.size());
    }
    const Block tiles = tiles_of(mesh, lowest, cell);
    std::vector<const LinkEnd*> leaving;
    tiles.for_each(mesh.grid.columns, [&](std::uint32_t tile) {
        for (const LinkEnd& end : mesh.link_ends_in(tile)) {
            if (!mesh.is_in(tiles, end.there.polygon)) leaving.push_back(&end);
        }
    });
    std::ranges::sort(leaving, {}, &LinkEnd::key);
    for (const LinkEnd* end : leaving) {
        entrances.places.push_back(end->here);
        entrances.hops.push_back(
            {end->key, mesh.grid.tile_of(end->there.polygon), end->cost, end->leads_out, end->leads_in});
    }
    entrances.places.shrink_to_fit();
    entrances.rates.shrink_to_fit();
    return entrances;
}

Entrances upper_entrances(const Mesh& mesh, const Layer& layer, std::uint32_t cell, const Layer& below) {
    const float reach = 0.6f * entrance_spacing(mesh, layer);
    const Block block = layer.block_of(cell, layer_factor, below.columns, below.rows);
    Entrances entrances;
    for (int side = 0; side < square_sides; ++side) {
        rim_of(block, side).for_each(below.columns, [&](std::uint32_t lower) {
            thin_out(below, lower, side, reach, entrances);
        });
        entrances.side_starts[side + 1] = static_cast<std::uint32_t>(entrances.size());
    }
    std::vector<std::pair<Hop, std::uint32_t>> leaving;
    block.for_each(below.columns, [&](std::uint32_t lower) {
        for (const Hop& hop : below.cells[lower]->entrances.hops) {
            if (layer.cell_of_tile(hop.far_tile) != cell) leaving.emplace_back(hop, lower);
        }
    });
    std::ranges::sort(leaving, {}, [](const auto& entry) { return entry.first.key; });
    for (const auto& [hop, lower] : leaving) {
        const Entrances& source = below.cells[lower]->entrances;
        entrances.places.push_back(source.places[source.of_hop(hop.key)]);
        entrances.sources.push_back({lower, source.of_hop(hop.key)});
        entrances.hops.push_back(hop);
    }
    return entrances;
}

} // namespace troupe::nav
