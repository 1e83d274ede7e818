// Coarse views of a mesh, for long searches: layers of ever larger square cells, each of which knows the walking
// distance between every two of its entrances (after Botea, Müller and Schaeffer, 2004, and Delling and others, 2011).
#pragma once

#include <troupe/nav/navmesh.h>

#include <array>
#include <memory>
#include <vector>

namespace troupe {
class Scheduler;
}

namespace troupe::nav {

struct Mesh;

/// A cell's sides are numbered low x, high x, low z, high z.
inline constexpr int cell_sides = 4;
constexpr int opposite(int side) { return side ^ 1; }

/// A cell of one layer is this many cells of the layer below across.
inline constexpr int layer_factor = 4;
/// On open ground a side has this many entrances. A route through them is then 0.1% longer than a straight line.
inline constexpr int entrances_per_side = 8;

/// A function of the tiles in it and along its borders alone, so an edit changes only the cells that it touches.
struct Cell {
    static constexpr std::uint16_t no_way = 0xffff;
    static constexpr std::size_t lanes = 8;

    /// Where an entrance of an upper layer is in the layer below.
    struct Source {
        std::uint32_t cell = 0;
        std::uint32_t entrance = 0;
    };

    /// Side after side. The next cell lists the same points, in the same order, for its opposite side.
    std::vector<Location> entrances;
    std::array<std::uint32_t, cell_sides + 1> side_starts{};
    /// From each entrance to each, within the cell. Rows are padded to whole lanes.
    std::vector<std::uint16_t> distances;
    float distance_unit = 1; ///< In lattice units.

    std::vector<Source> sources; ///< Upper layers only.
    /// Lowest layer only: what is connected within the cell, for each part of each of its tiles, and for each entrance.
    std::vector<std::uint32_t> part_regions;
    std::vector<std::uint32_t> entrance_regions;

    std::size_t stride() const { return (entrances.size() + lanes - 1) / lanes * lanes; }
    float distance(std::size_t from, std::size_t to) const {
        const std::uint16_t steps = distances[from * stride() + to];
        return steps == no_way ? infinity : static_cast<float>(steps) * distance_unit;
    }
};

/// A rectangle of tiles or cells, with both ends included.
struct Block {
    std::int32_t first_column = 0;
    std::int32_t first_row = 0;
    std::int32_t last_column = 0;
    std::int32_t last_row = 0;

    bool has(std::int32_t column, std::int32_t row) const {
        return column >= first_column && column <= last_column && row >= first_row && row <= last_row;
    }
};

struct Layer {
    std::int32_t tiles_across = 1; ///< Of a cell.
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    std::vector<std::shared_ptr<const Cell>> cells; ///< Row after row; never null.

    std::int32_t column_of(std::uint32_t cell) const { return static_cast<std::int32_t>(cell % columns); }
    std::int32_t row_of(std::uint32_t cell) const { return static_cast<std::int32_t>(cell / columns); }
    /// The cell beyond a side that has entrances.
    std::uint32_t beyond(std::uint32_t cell, int side) const {
        const std::int32_t step = side < 2 ? 1 : columns;
        return side % 2 == 0 ? cell - step : cell + step;
    }
    /// What a cell covers of a grid that is `factor` times as fine and has this size.
    Block block_of(std::uint32_t cell, std::int32_t factor, std::int32_t fine_columns, std::int32_t fine_rows) const {
        const std::int32_t column = column_of(cell) * factor;
        const std::int32_t row = row_of(cell) * factor;
        return {column, row, std::min(column + factor, fine_columns) - 1, std::min(row + factor, fine_rows) - 1};
    }
};

/// Finest first. A mesh that is only a few cells across has none.
using Hierarchy = std::vector<Layer>;

Hierarchy build_hierarchy(const Mesh& mesh, Scheduler* scheduler);
std::size_t memory_of(const Hierarchy& hierarchy);

/// The cell of a layer in which a polygon lies.
std::uint32_t cell_of(const Mesh& mesh, const Layer& layer, PolygonId polygon);
/// The tiles of a cell.
Block tiles_of(const Mesh& mesh, const Layer& layer, std::uint32_t cell);
/// The region of a polygon within its cell of the lowest layer.
std::uint32_t region_of(const Mesh& mesh, const Layer& lowest, const Cell& cell, PolygonId polygon);

} // namespace troupe::nav
