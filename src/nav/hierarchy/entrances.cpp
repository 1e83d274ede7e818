// Where paths may cross the border between two cells of the lowest layer.
#include "hierarchy/cells.h"

#include <tuple>

namespace troupe::nav {
namespace {

// An edge on the border, as seen from the cell on its low side, so that both cells see the same.
struct Crossing {
    LatticePoint from; // Lower along the border than `to`.
    LatticePoint to;
    PolygonId low;
    PolygonId high;
};

// Crossings that follow one another on one floor, with ground all along both sides.
using Stretch = std::vector<Crossing>;

std::int32_t place_of(LatticePoint point) { return point.x + point.z; } // One of the two is the same all along.

void add_crossings(const Mesh& mesh, std::uint32_t tile, std::uint32_t next_tile, std::vector<Crossing>& crossings) {
    if (!mesh.tiles[tile]) return;
    for (std::uint32_t index = 0; index < mesh.tiles[tile]->polygons.size(); ++index) {
        const Face face{*mesh.tiles[tile], mesh.grid.first_id(tile), index};
        for (int edge = 0; edge < face.sides(); ++edge) {
            if (face.is_wall(edge) || mesh.grid.tile_of(face.beyond(edge)) != next_tile) continue;
            Crossing& crossing = crossings.emplace_back(
                Crossing{face.point(edge), face.point(face.next(edge)), face.id(), face.beyond(edge)});
            if (place_of(crossing.from) > place_of(crossing.to)) std::swap(crossing.from, crossing.to);
        }
    }
}

// Whether the corner between two crossings has no wall at it, as seen from the first.
bool continues(const Mesh& mesh, const Crossing& first, const Crossing& second) {
    if (first.to != second.from) return false;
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
    std::vector<Crossing> crossings;
    const std::int32_t count = runs_along_z ? tiles.last_row - tiles.first_row : tiles.last_column - tiles.first_column;
    for (std::int32_t i = 0; i <= count; ++i) {
        const std::uint32_t tile = runs_along_z ? mesh.grid.index(tiles.last_column, tiles.first_row + i)
                                                : mesh.grid.index(tiles.first_column + i, tiles.last_row);
        add_crossings(mesh, tile, tile + (runs_along_z ? 1 : mesh.grid.columns), crossings);
    }
    std::ranges::sort(crossings, {},
                      [](const Crossing& one) { return std::tuple{place_of(one.from), one.low, one.high}; });
    std::vector<Stretch> stretches;
    for (const Crossing& crossing : crossings) {
        const auto open = std::ranges::find_if(
            stretches, [&](const Stretch& stretch) { return continues(mesh, stretch.back(), crossing); });
        (open != stretches.end() ? *open : stretches.emplace_back()).push_back(crossing);
    }
    return stretches;
}

} // namespace

void add_ground_entrances(const Mesh& mesh, const Layer& lowest, std::uint32_t cell, int side,
                          std::vector<Location>& entrances) {
    const bool runs_along_z = side < 2;
    const bool is_low_cell = side % 2 == 1;
    const std::int32_t place = runs_along_z ? lowest.column_of(cell) : lowest.row_of(cell);
    if (place == (is_low_cell ? (runs_along_z ? lowest.columns : lowest.rows) - 1 : 0)) return;

    const Block low_tiles = tiles_of(mesh, lowest, is_low_cell ? cell : lowest.beyond(cell, side));
    for (const Stretch& stretch : find_stretches(mesh, low_tiles, runs_along_z)) {
        const LatticePoint from = stretch.front().from;
        const LatticePoint to = stretch.back().to;
        const int count = 1 + static_cast<int>(0.95f * length(to - from) / entrance_spacing(mesh, lowest));
        auto crossing = stretch.begin();
        for (int i = 0; i < count; ++i) {
            const LatticePoint point = between(from, to, (i + 0.5) / count);
            while (place_of(crossing->to) < place_of(point)) ++crossing;
            entrances.push_back({is_low_cell ? crossing->low : crossing->high, point});
        }
    }
}

} // namespace troupe::nav
