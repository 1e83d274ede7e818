// Grids of weighted cells, and the cheapest paths over them.
#pragma once

#include <troupe/core/math.h>
#include <troupe/core/result.h>
#include <troupe/nav/path.h>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace troupe {

namespace nav {
struct GridCells;
}

/// Columns run along x, and rows along z.
struct GridCell {
    std::int32_t column = 0;
    std::int32_t row = 0;

    bool operator==(const GridCell&) const = default;
};

struct GridDef {
    static constexpr float blocked = infinity;
    static constexpr float min_weight = 1e-3f;
    static constexpr float max_weight = 1e6f;
    static constexpr std::size_t max_cells = std::size_t{1} << 26;

    std::int32_t columns = 0;
    std::int32_t rows = 0;
    float cell = 1; ///< Metres.
    Vec3 origin{};  ///< The centre of the cell in column 0, row 0. The grid is level at this height.
    /// For each cell, row after row: the cost of a metre in it, or `blocked`.
    std::vector<float> weights{};
};

/// Immutable, cheap to copy, and safe to use from any number of threads. No query allocates.
class Grid {
public:
    /// A grid with no cells.
    Grid();

    /// Checks the sizes and the weights, and labels the islands.
    static Result<Grid> build(GridDef def);

    /// What it was built from. Copy and change it to build another.
    const GridDef& def() const;
    /// `GridDef::blocked` outside the grid.
    float weight(GridCell cell) const;
    bool is_open(GridCell cell) const { return weight(cell) != GridDef::blocked; }
    Vec3 centre(GridCell cell) const;
    /// The open cell under a point; failing that, the nearest. None if all of it is over `reach` metres away in 3D.
    std::optional<GridCell> locate(Vec3 point, float reach = snap_reach) const;

    /// Open cells are connected exactly if they share an island. None for a cell that is not open.
    std::optional<std::uint32_t> island(GridCell cell) const;
    std::size_t island_count() const;

private:
    friend class GridPathFinder;
    explicit Grid(std::shared_ptr<const nav::GridCells> cells) : cells_(std::move(cells)) {}

    std::shared_ptr<const nav::GridCells> cells_;
};

/// The spans belong to the GridPathFinder, and are valid until its next search.
struct GridPath {
    PathStatus status = PathStatus::off_mesh;
    std::span<const GridCell> cells{}; ///< The start, every turn, and the end.
    std::span<const Vec3> points{};    ///< Their centres.
    double cost = 0;                   ///< Metres, each times the weight of the cell that it lies in.
    std::uint32_t work = 0;            ///< Cells that the search visited.

    /// Metres along the points.
    float length() const { return Path{.points = points}.length(); }
};

/// The scratch memory of searches on one grid: 16 bytes a cell. Use one for each thread. It allocates only when a
/// search is larger than any before it.
class GridPathFinder {
public:
    explicit GridPathFinder(Grid grid, std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    GridPathFinder(GridPathFinder&&) noexcept;
    GridPathFinder& operator=(GridPathFinder&&) noexcept;
    ~GridPathFinder();

    /// Snaps both ends to open cells, and finds the cheapest way between them.
    GridPath find(Vec3 from, Vec3 to);
    /// Steps go to any of eight neighbours, but diagonally only between two open cells. The path is `off_mesh` if an
    /// end is not open, and `partial`, to the nearest cell that can be reached, if the goal is on another island.
    GridPath find_cells(GridCell from, GridCell to);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
