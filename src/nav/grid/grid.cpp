// Building a grid, and the questions that need no search.
#include "grid/cells.h"

#include <troupe/core/detail/disjoint_sets.h>

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <tuple>

namespace troupe {
namespace {

using nav::CellRun;
using nav::GridCells;

Result<void> check(const GridDef& def) {
    if (def.columns < 0 || def.rows < 0) return Error{"a grid cannot have a negative size"};
    const auto count = static_cast<std::size_t>(def.columns) * static_cast<std::size_t>(def.rows);
    if (count > GridDef::max_cells) {
        return Error{fmt::format("a grid of {} by {} has over {} cells", def.columns, def.rows, GridDef::max_cells)};
    }
    if (def.weights.size() != count) {
        return Error{fmt::format("a grid of {} by {} needs {} weights, not {}", def.columns, def.rows, count,
                                 def.weights.size())};
    }
    if (!is_finite(def.origin) || !(def.cell >= 1e-6f && def.cell <= 1e6f)) {
        return Error{"a grid needs a finite origin and a cell size from 1e-6 to 1e6 m"};
    }
    for (std::size_t i = 0; i < count; ++i) {
        const float weight = def.weights[i];
        if (weight == GridDef::blocked || (weight >= GridDef::min_weight && weight <= GridDef::max_weight)) continue;
        return Error{fmt::format("the weight in column {}, row {} is {}: it must be from {} to {}, or GridDef::blocked",
                                 i % def.columns, i / def.columns, weight, GridDef::min_weight, GridDef::max_weight)};
    }
    return {};
}

std::uint8_t exits_of(const GridCells& cells, GridCell from) {
    unsigned exits = 0;
    for (std::size_t i = 0; i < nav::grid_steps.size(); ++i) {
        const GridCell to{from.column + nav::grid_steps[i].column, from.row + nav::grid_steps[i].row};
        if (cells.is_open(to) && cells.is_open({from.column, to.row}) && cells.is_open({to.column, from.row})) {
            exits |= 1U << i;
        }
    }
    return static_cast<std::uint8_t>(exits);
}

void find_runs_and_exits(GridCells& cells) {
    cells.exits.resize(cells.def.weights.size());
    for (std::uint32_t index = 0; index < cells.exits.size(); ++index) {
        const GridCell cell = cells.cell(index);
        if (!cells.is_open(cell)) continue;
        cells.exits[index] = exits_of(cells, cell);
        if (!cells.is_open({cell.column - 1, cell.row})) cells.runs.push_back({.row = cell.row, .first = cell.column});
        cells.runs.back().last = cell.column;
    }
}

// No corner is cut, so diagonal steps connect nothing that straight ones do not.
void label_islands(GridCells& cells) {
    std::vector<CellRun>& runs = cells.runs;
    DisjointSets sets{runs.size()};
    cells.islands.resize(cells.def.weights.size()); // Each cell's run, until the islands are known.
    for (std::uint32_t run = 0; run < runs.size(); ++run) {
        for (std::int32_t column = runs[run].first; column <= runs[run].last; ++column) {
            cells.islands[cells.index({column, runs[run].row})] = run;
            const GridCell above{column, runs[run].row - 1};
            if (cells.is_open(above)) sets.join(run, cells.islands[cells.index(above)]);
        }
    }
    const std::vector<std::uint32_t> labels = sets.labels();
    for (std::uint32_t run = 0; run < runs.size(); ++run) {
        runs[run].island = labels[run];
        std::fill_n(cells.islands.begin() + cells.index({runs[run].first, runs[run].row}),
                    runs[run].last - runs[run].first + 1, labels[run]);
    }
    std::ranges::sort(runs, {}, [](const CellRun& run) { return std::tuple{run.island, run.row, run.first}; });
    cells.island_count = runs.empty() ? 0 : runs.back().island + 1;
}

std::int32_t nearest_line(double place, std::int32_t count) {
    return static_cast<std::int32_t>(std::clamp(std::floor(place + 0.5), 0.0, count - 1.0));
}

} // namespace

GridCell nav::GridCells::nearest_on_island(GridCell target, std::uint32_t island) const {
    GridCell best{};
    std::int64_t best_distance = std::numeric_limits<std::int64_t>::max();
    // False once the rows are too far away to hold anything nearer.
    const auto offer = [&](const CellRun& run) {
        const GridCell cell{std::clamp(target.column, run.first, run.last), run.row};
        const std::int64_t down = cell.row - target.row;
        const std::int64_t across = cell.column - target.column;
        if (down * down + across * across < best_distance) {
            best_distance = down * down + across * across;
            best = cell;
        }
        return down * down < best_distance;
    };
    const auto own = std::ranges::equal_range(runs, island, {}, &CellRun::island);
    const auto middle = std::ranges::lower_bound(own, target.row, {}, &CellRun::row);
    for (auto run = middle; run != own.end() && offer(*run);) ++run;
    for (auto run = middle; run != own.begin() && offer(*(run - 1));) --run;
    return best;
}

Grid::Grid() : cells_(std::make_shared<GridCells>()) {}

Result<Grid> Grid::build(GridDef def) {
    if (const auto checked = check(def); !checked) return checked.error();
    auto cells = std::make_shared<GridCells>();
    cells->def = std::move(def);
    find_runs_and_exits(*cells);
    label_islands(*cells);
    if (!cells->runs.empty()) cells->min_weight = std::ranges::min(cells->def.weights);
    return Grid{std::move(cells)};
}

const GridDef& Grid::def() const { return cells_->def; }

float Grid::weight(GridCell cell) const {
    return cells_->has(cell) ? def().weights[cells_->index(cell)] : GridDef::blocked;
}

Vec3 Grid::centre(GridCell cell) const {
    const double size = def().cell;
    const Vec3 origin = def().origin;
    return {static_cast<float>(origin.x + cell.column * size), origin.y,
            static_cast<float>(origin.z + cell.row * size)};
}

std::optional<GridCell> Grid::locate(Vec3 point, float reach) const {
    if (!is_finite(point) || !(reach >= 0) || cells_->runs.empty()) return std::nullopt;
    // Lengths are in cells here.
    const double size = def().cell;
    const double x = (double{point.x} - def().origin.x) / size;
    const double y = (double{point.y} - def().origin.y) / size;
    const double z = (double{point.z} - def().origin.z) / size;
    const GridCell under{nearest_line(x, def().columns), nearest_line(z, def().rows)};
    const auto gap_squared = [](double offset) {
        const double gap = std::max(std::abs(offset) - 0.5, 0.0);
        return gap * gap;
    };

    std::optional<GridCell> best;
    double best_distance = (reach / size) * (reach / size) - y * y;
    const auto offer = [&](GridCell cell) {
        const double distance = gap_squared(cell.column - x) + gap_squared(cell.row - z);
        if (!cells_->is_open(cell) || (best ? distance >= best_distance : distance > best_distance)) return;
        best = cell;
        best_distance = distance;
    };
    const std::int32_t rings = std::max(def().columns, def().rows);
    for (std::int32_t ring = 0; ring < rings && gap_squared(std::max(ring - 0.5, 0.0)) <= best_distance; ++ring) {
        const std::int32_t last_row = std::min(under.row + ring, def().rows - 1);
        for (std::int32_t row = std::max(under.row - ring, 0); row <= last_row; ++row) {
            if (std::abs(row - under.row) < ring) {
                offer({under.column - ring, row});
                offer({under.column + ring, row});
                continue;
            }
            const std::int32_t last = std::min(under.column + ring, def().columns - 1);
            for (std::int32_t column = std::max(under.column - ring, 0); column <= last; ++column) offer({column, row});
        }
    }
    return best;
}

std::optional<std::uint32_t> Grid::island(GridCell cell) const {
    return cells_->is_open(cell) ? std::optional{cells_->islands[cells_->index(cell)]} : std::nullopt;
}

std::size_t Grid::island_count() const { return cells_->island_count; }

} // namespace troupe
