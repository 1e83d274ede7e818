// Grids, and their paths against a plain relaxation of every step.
#include "support/counting_memory.h"
#include "support/results.h"

#include <troupe/core/random.h>
#include <troupe/nav/grid.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::test {
namespace {

// `#` is blocked, `.` weighs 1, `-` weighs 0.1, and a digit weighs itself.
GridDef drawn(std::initializer_list<std::string_view> rows) {
    GridDef def{.columns = static_cast<int>(rows.begin()->size()), .rows = static_cast<int>(rows.size())};
    for (const std::string_view row : rows) {
        for (const char cell : row) {
            const float weight = cell == '.' ? 1 : (cell == '-' ? 0.1f : static_cast<float>(cell - '0'));
            def.weights.push_back(cell == '#' ? GridDef::blocked : weight);
        }
    }
    return def;
}

std::vector<GridCell> turns(const GridPath& path) { return {path.cells.begin(), path.cells.end()}; }

Grid random_grid(Random& random) {
    GridDef def{.columns = 1 + static_cast<int>(random.below(14)),
                .rows = 1 + static_cast<int>(random.below(14)),
                .cell = random.between(0.3f, 3)};
    const bool is_weighted = random.chance(0.7f);
    for (int i = 0; i < def.columns * def.rows; ++i) {
        const float weight = is_weighted ? random.between(0.05f, 4) : 1;
        def.weights.push_back(random.chance(0.3f) ? GridDef::blocked : weight);
    }
    return must(Grid::build(def));
}

std::vector<GridCell> open_cells(const Grid& grid) {
    std::vector<GridCell> cells;
    for (int i = 0; i < grid.def().columns * grid.def().rows; ++i) {
        const GridCell cell{i % grid.def().columns, i / grid.def().columns};
        if (grid.is_open(cell)) cells.push_back(cell);
    }
    return cells;
}

double gap(GridCell a, GridCell b) { return std::hypot(a.column - b.column, a.row - b.row); }

// Infinite if the step cannot be taken.
double step_cost(const Grid& grid, GridCell a, GridCell b) {
    if (gap(a, b) > 1.5 || !grid.is_open({a.column, b.row}) || !grid.is_open({b.column, a.row})) return infinity;
    return gap(a, b) * grid.def().cell * (double{grid.weight(a)} + grid.weight(b)) / 2;
}

// From the first cell to each.
std::vector<double> cheapest(const Grid& grid, const std::vector<GridCell>& cells) {
    std::vector<double> costs(cells.size(), infinity);
    costs[0] = 0;
    for (std::vector<std::size_t> changed{0}; !changed.empty(); changed.erase(changed.begin())) {
        for (std::size_t to = 0; to < cells.size(); ++to) {
            const double cost = costs[changed[0]] + step_cost(grid, cells[changed[0]], cells[to]);
            if (cost < costs[to]) changed.push_back(to);
            costs[to] = std::min(costs[to], cost);
        }
    }
    return costs;
}

// Of walking the path cell by cell. Infinite if it breaks a rule, or has a point where it does not turn.
double walked_cost(const Grid& grid, const GridPath& path) {
    double cost = 0;
    GridCell last_step{};
    for (std::size_t i = 1; i < path.cells.size(); ++i) {
        const GridCell to = path.cells[i];
        GridCell at = path.cells[i - 1];
        const GridCell step{std::clamp(to.column - at.column, -1, 1), std::clamp(to.row - at.row, -1, 1)};
        if (i > 1 && step == last_step) return infinity;
        for (last_step = step; at != to && std::isfinite(cost); at = {at.column + step.column, at.row + step.row}) {
            cost += step_cost(grid, at, {at.column + step.column, at.row + step.row});
        }
    }
    return cost;
}

TEST(Grid, PathsKeepOffCornersAndHavePointsOnlyAtTurns) {
    GridDef def = drawn({"....", "###.", "###."});
    def.cell = 2;
    def.origin = {10, 5, -20};
    GridPathFinder finder{must(Grid::build(def))};
    const GridPath path = finder.find({10.7f, 5.5f, -20.3f}, {16, 5, -16});
    EXPECT_EQ(path.status, PathStatus::complete);
    EXPECT_EQ(turns(path), (std::vector<GridCell>{{0, 0}, {3, 0}, {3, 2}}));
    EXPECT_EQ(path.points[1], (Vec3{16, 5, -20}));
    EXPECT_FLOAT_EQ(path.length(), 10);
    EXPECT_EQ(finder.find_cells({1, 0}, {1, 0}).points.size(), 2U);
}

TEST(Grid, ACheapRoadAttractsAndMudRepels) {
    GridPathFinder road{must(Grid::build(drawn({"........", "........", "--------"})))};
    EXPECT_EQ(turns(road.find_cells({0, 0}, {7, 0})), (std::vector<GridCell>{{0, 0}, {0, 2}, {7, 2}, {7, 0}}));
    GridPathFinder mud{must(Grid::build(drawn({".9.", "..."})))};
    EXPECT_EQ(turns(mud.find_cells({0, 0}, {2, 0})), (std::vector<GridCell>{{0, 0}, {1, 1}, {2, 0}}));
}

TEST(Grid, AGoalOutOfReachDoesNotFloodTheGrid) {
    GridDef def{.columns = 300, .rows = 300, .weights = std::vector<float>(90'000, 1)};
    for (int row = 0; row < 300; ++row) def.weights[row * 300 + 298] = GridDef::blocked;
    const Grid grid = must(Grid::build(def));
    EXPECT_EQ(grid.island_count(), 2U);
    GridPathFinder finder{grid};
    const GridPath path = finder.find_cells({0, 0}, {299, 120});
    EXPECT_EQ(path.status, PathStatus::partial);
    EXPECT_EQ(path.cells.back(), (GridCell{297, 120}));
    EXPECT_LT(path.work, 400U);
}

TEST(Grid, EndsSnapFromTwoMetres) {
    const Grid grid = must(Grid::build(drawn({"..#####"})));
    EXPECT_EQ(grid.locate({3.4f, 0, 0}), (GridCell{1, 0}));
    EXPECT_EQ(grid.locate({-2.4f, 0, 0}), (GridCell{0, 0}));
    EXPECT_EQ(grid.locate({1e6f, 0, 1e6f}, infinity), (GridCell{1, 0}));
    GridPathFinder finder{grid};
    for (const Vec3 far : {Vec3{3.6f, 0, 0}, Vec3{0, 2.1f, 0}, Vec3{0, 0, -1e30f}, Vec3{std::nanf(""), 0, 0}}) {
        EXPECT_EQ(finder.find({}, far).status, PathStatus::off_mesh);
    }
    EXPECT_EQ(finder.find_cells({0, 0}, {-1, 0}).status, PathStatus::off_mesh);
    EXPECT_EQ(GridPathFinder{Grid{}}.find({}, {}).status, PathStatus::off_mesh);
}

TEST(Grid, BadDefsAreRefused) {
    EXPECT_TRUE(fails_with(Grid::build({.columns = 2, .rows = 2, .weights = {1}}), "needs 4 weights"));
    EXPECT_TRUE(fails_with(Grid::build({.columns = -1, .rows = -1, .weights = {1}}), "negative"));
    EXPECT_TRUE(fails_with(Grid::build({.columns = 1 << 20, .rows = 1 << 20}), "has over"));
    EXPECT_TRUE(fails_with(Grid::build({.cell = 0}), "cell size"));
    for (const float weight : {0.0f, -1.0f, 1e9f, std::nanf("")}) {
        EXPECT_TRUE(fails_with(Grid::build({.columns = 2, .rows = 1, .weights = {1, weight}}), "column 1, row 0"));
    }
}

TEST(Grid, RandomPathsAreTheCheapest) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        const Grid grid = random_grid(random);
        std::vector<GridCell> cells = open_cells(grid);
        if (cells.empty()) continue;
        std::swap(cells[0], cells[random.below(static_cast<std::uint32_t>(cells.size()))]);
        const std::vector<double> costs = cheapest(grid, cells);
        GridPathFinder finder{grid};
        for (std::size_t goal = 0; goal < cells.size(); ++goal) {
            const GridPath path = finder.find_cells(cells[0], cells[goal]);
            ASSERT_EQ(path.status, std::isfinite(costs[goal]) ? PathStatus::complete : PathStatus::partial);
            ASSERT_NEAR(walked_cost(grid, path), path.cost, 1e-6);
            double nearest = infinity;
            for (std::size_t i = 0; i < cells.size(); ++i) {
                if (std::isfinite(costs[i])) nearest = std::min(nearest, gap(cells[i], cells[goal]));
            }
            ASSERT_DOUBLE_EQ(gap(path.cells.back(), cells[goal]), nearest);
            ASSERT_NEAR(path.cost, costs[std::ranges::find(cells, path.cells.back()) - cells.begin()], 1e-4);
        }
    }
}

TEST(Grid, AWarmFinderRepeatsItselfAndAllocatesNothing) {
    Random random{1};
    GridDef def{.columns = 400, .rows = 400};
    for (int i = 0; i < 160'000; ++i) def.weights.push_back(random.between(0.1f, 5));
    CountingMemory memory;
    GridPathFinder finder{must(Grid::build(def)), &memory};
    const std::vector<GridCell> first = turns(finder.find_cells({0, 0}, {399, 399}));
    EXPECT_GT(std::exchange(memory.allocations, 0), 0);
    finder.find_cells({9, 9}, {3, 30});
    EXPECT_EQ(turns(finder.find_cells({0, 0}, {399, 399})), first);
    EXPECT_EQ(memory.allocations, 0);
}

} // namespace
} // namespace troupe::test
