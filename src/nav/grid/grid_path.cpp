// A* over a grid.
#include "grid/cells.h"
#include "search/scratch.h"

#include <numbers>

namespace troupe {
namespace {

constexpr std::size_t usual_open_cells = 4096;
constexpr std::size_t usual_turns = 256;
constexpr std::uint8_t first_diagonal = 4;
// Equal ways differ by rounding, which must not count as an improvement.
constexpr double clearly_less = 1 - 1e-12;

struct Node {
    double cost = 0;         // In cells, not metres.
    std::uint32_t round = 0; // Nodes of earlier rounds count as unreached.
    std::uint8_t step = 0;   // The one that led here.
    bool waiting = false;    // In the open list, where it may stand more than once.
};

double octile_distance(GridCell a, GridCell b) {
    const int across = std::abs(a.column - b.column);
    const int down = std::abs(a.row - b.row);
    return std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down);
}

} // namespace

struct GridPathFinder::State {
    State(Grid source, std::pmr::memory_resource* memory)
        : grid(std::move(source)),
          cells(grid.cells_.get()),
          nodes(cells->exits.size(), memory),
          open(usual_open_cells, memory),
          turns(memory),
          points(memory) {
        turns.reserve(usual_turns);
        points.reserve(usual_turns);
    }

    // The goal must be on the start's island. Returns the work.
    std::uint32_t search(GridCell start, GridCell goal) {
        if (++round == 0) {
            std::ranges::fill(nodes, Node{});
            round = 1;
        }
        open.clear();
        nodes[cells->index(start)] = {.round = round, .waiting = true};
        std::uint32_t work = 0;
        const std::uint32_t last = cells->index(goal);
        for (std::uint32_t index = cells->index(start); index != last; index = open.pop()) {
            if (!std::exchange(nodes[index].waiting, false)) continue;
            expand(index, goal);
            ++work;
        }
        return work;
    }

    void expand(std::uint32_t index, GridCell goal) {
        const GridCell from = cells->cell(index);
        const double cost_here = nodes[index].cost;
        const double weight_here = cells->def.weights[index];
        for (unsigned exits = cells->exits[index]; exits != 0; exits &= exits - 1) {
            const auto step = static_cast<std::uint8_t>(std::countr_zero(exits));
            const GridCell to{from.column + nav::grid_steps[step].column, from.row + nav::grid_steps[step].row};
            const std::uint32_t next = cells->index(to);
            const double half_step = step < first_diagonal ? 0.5 : std::numbers::sqrt2 / 2;
            const double cost = cost_here + half_step * (weight_here + cells->def.weights[next]);
            Node& node = nodes[next];
            if (node.round == round && cost >= node.cost * clearly_less) continue;
            node = {cost, round, step, true};
            open.push(static_cast<float>(cost + cells->min_weight * octile_distance(to, goal)), next);
        }
    }

    void trace_turns(GridCell start, GridCell goal) {
        turns.assign({goal});
        for (GridCell cell = goal; cell != start;) {
            const std::uint8_t step = nodes[cells->index(cell)].step;
            cell = {cell.column - nav::grid_steps[step].column, cell.row - nav::grid_steps[step].row};
            if (cell != start && nodes[cells->index(cell)].step != step) turns.push_back(cell);
        }
        turns.push_back(start);
        std::ranges::reverse(turns);
        points.clear();
        for (const GridCell cell : turns) points.push_back(grid.centre(cell));
    }

    Grid grid;
    const nav::GridCells* cells;
    std::pmr::vector<Node> nodes;
    nav::OpenList open;
    std::pmr::vector<GridCell> turns;
    std::pmr::vector<Vec3> points;
    std::uint32_t round = 0;
};

GridPathFinder::GridPathFinder(Grid grid, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(std::move(grid), memory)) {}
GridPathFinder::GridPathFinder(GridPathFinder&&) noexcept = default;
GridPathFinder& GridPathFinder::operator=(GridPathFinder&&) noexcept = default;
GridPathFinder::~GridPathFinder() = default;

GridPath GridPathFinder::find(Vec3 from, Vec3 to) {
    const auto start = state_->grid.locate(from);
    const auto goal = state_->grid.locate(to);
    return start && goal ? find_cells(*start, *goal) : GridPath{};
}

GridPath GridPathFinder::find_cells(GridCell from, GridCell to) {
    State& state = *state_;
    const auto island = state.grid.island(from);
    if (!island || !state.grid.is_open(to)) return {};
    const bool is_reachable = state.grid.island(to) == island;
    const GridCell end = is_reachable ? to : state.cells->nearest_on_island(to, *island);
    const std::uint32_t work = state.search(from, end);
    state.trace_turns(from, end);
    return {.status = is_reachable ? PathStatus::complete : PathStatus::partial,
            .cells = state.turns,
            .points = state.points,
            .cost = state.nodes[state.cells->index(end)].cost * state.grid.def().cell,
            .work = work};
}

} // namespace troupe
