// The data behind a Grid.
#pragma once

#include <troupe/nav/grid.h>

#include <array>

namespace troupe::nav {

/// The straight steps, then the diagonal ones.
inline constexpr std::array<GridCell, 8> grid_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Open cells side by side in a row.
struct CellRun {
    std::uint32_t island = 0;
    std::int32_t row = 0;
    std::int32_t first = 0; ///< Columns, both included.
    std::int32_t last = 0;
};

struct GridCells {
    GridDef def;
    float min_weight = 1;
    std::size_t island_count = 0;
    std::vector<std::uint32_t> islands; ///< For each cell that is open.
    std::vector<std::uint8_t> exits;    ///< For each cell, a bit for each of `grid_steps` that can be taken from it.
    std::vector<CellRun> runs;          ///< By island, then by row.

    std::uint32_t index(GridCell cell) const { return cell.row * def.columns + cell.column; }
    GridCell cell(std::uint32_t index) const {
        const auto signed_index = static_cast<std::int32_t>(index);
        return {signed_index % def.columns, signed_index / def.columns};
    }
    bool has(GridCell cell) const {
        return cell.column >= 0 && cell.column < def.columns && cell.row >= 0 && cell.row < def.rows;
    }
    bool is_open(GridCell cell) const { return has(cell) && def.weights[index(cell)] != GridDef::blocked; }

    /// The cell of an island that is nearest to a cell of the grid.
    GridCell nearest_on_island(GridCell target, std::uint32_t island) const;
};

} // namespace troupe::nav
