#include "hierarchy/layer_search.h"

#include <troupe/core/detail/prefetch.h>

namespace troupe::nav {
namespace {

constexpr std::size_t usual_cells = 256;
constexpr float greed = 1.02f;
// A cell is not visited again for a gain that is less than this share of the cost.
constexpr float worthwhile = 1 - 1e-3f;

} // namespace

LayerSearch::LayerSearch(std::pmr::memory_resource* memory)
    : visits_(memory),
      costs_(memory),
      improved_(memory),
      visit_by_cell_(usual_cells, memory),
      open_(usual_cells, memory) {
    constexpr std::size_t usual_entrances = std::size_t{square_sides + 1} * entrances_per_side;
    visits_.reserve(usual_cells);
    costs_.resize(usual_cells * 3 * usual_entrances);
    improved_.reserve(usual_cells);
}

void LayerSearch::flood(const Layer& layer, Terminal start, Block block, Direction direction) {
    goal_ = {none, {}};
    aim_ = {{}, {.rate = 0}};
    direction_ = direction;
    run(layer, start, [&](std::uint32_t cell) { return block.has(layer.column_of(cell), layer.row_of(cell)); });
}

float LayerSearch::cost_of(Entrances::Source entrance) {
    const std::uint32_t visit = visit_by_cell_.get(entrance.cell, none);
    return visit == none ? infinity : reached(visits_[visit])[entrance.entrance];
}

float LayerSearch::find(const Layer& layer, Terminal start, Terminal goal, Aim aim, Filter may_enter,
                        std::pmr::vector<Waypoint>& route) {
    goal_ = goal;
    aim_ = aim;
    aim_.outlook.rate *= greed;
    direction_ = Direction::outwards;
    run(layer, start, may_enter);
    route.clear();
    if (best_ < infinity) trace_back(start, route);
    return best_;
}

void LayerSearch::run(const Layer& layer, Terminal start, Filter may_enter) {
    layer_ = &layer;
    best_ = infinity;
    visits_.clear();
    used_ = 0;
    visit_by_cell_.clear();
    open_.clear();
    if (start.costs.empty()) return;
    const std::uint32_t first = visit_of(start.cell);
    std::ranges::copy(start.costs, reached(visits_[first]));
    hand_on(first, may_enter);
    while (!open_.empty() && open_.least() < best_) {
        const float estimate = open_.least();
        const std::uint32_t next = open_.pop();
        if (estimate != visits_[next].queued) continue; // It was queued again since.
        visits_[next].queued = infinity;
        ++work_;
        for (int side = 0; side < square_sides; ++side) {
            const std::uint32_t beyond = layer.beyond(visits_[next].index, side);
            if (beyond < layer.cells.size()) prefetch(layer.cells[beyond].get(), sizeof(Cell));
        }
        carry_across(visits_[next]);
        hand_on(next, may_enter);
    }
}

std::uint32_t LayerSearch::visit_of(std::uint32_t cell) {
    const auto fresh = static_cast<std::uint32_t>(visits_.size());
    const std::uint32_t visit = visit_by_cell_.at(cell, fresh);
    if (visit != fresh) return visit;
    const Visit& added = visits_.emplace_back(Visit{layer_->cells[cell].get(), cell, used_, infinity});
    used_ += static_cast<std::uint32_t>(3 * added.cell->stride());
    if (used_ > costs_.size()) costs_.resize(2 * std::size_t{used_});
    for (std::size_t at = added.first; at < used_; at += Cell::lanes) std::fill_n(&costs_[at], Cell::lanes, infinity);
    return visit;
}

void LayerSearch::carry_across(const Visit& visit) {
    const Cell& cell = *visit.cell;
    const std::size_t stride = cell.stride();
    const float* const from = arrived(visit);
    const float* const within = reached(visit);
    float* const before = carried(visit);
    const std::uint16_t* steps = cell.matrix(direction_);
    if (improved_.size() < stride) improved_.resize(stride);
    Row* const rows = improved_.data();
    std::size_t count = 0;
    for (std::size_t entrance = 0, size = cell.entrances.size(); entrance < size; ++entrance, steps += stride) {
        if (from[entrance] >= before[entrance]) continue;
        before[entrance] = from[entrance];
        // One that is reached more cheaply from within has nothing to add.
        if (from[entrance] < within[entrance]) rows[count++] = {steps, from[entrance]};
    }
    if (count == 0) return;
    cell.is_compact ? carry_in_steps(visit, count) : carry_in_floats(visit, count);
}

void LayerSearch::carry_in_floats(const Visit& visit, std::size_t rows) {
    const Cell& cell = *visit.cell;
    const std::size_t stride = cell.stride();
    for (std::size_t column = 0; column < stride; column += Cell::lanes) {
        std::array<float, Cell::lanes> best{};
        std::copy_n(reached(visit) + column, Cell::lanes, best.begin());
        for (const Row& row : std::span{improved_}.first(rows)) {
            for (std::size_t lane = 0; lane < Cell::lanes; ++lane) {
                const std::uint16_t steps = row.steps[column + lane];
                // Infinity's bits are ORed in, since a branch here would keep the loop from being vectorised.
                const std::uint32_t wall = steps == Cell::no_way ? std::bit_cast<std::uint32_t>(infinity) : 0;
                const float total = row.cost + static_cast<float>(steps) * cell.step + std::bit_cast<float>(wall);
                best[lane] = total < best[lane] ? total : best[lane];
            }
        }
        std::ranges::copy(best, reached(visit) + column);
    }
}

// The same in 16 bits, counted from the cheapest arrival. One too dear for that can win nowhere.
void LayerSearch::carry_in_steps(const Visit& visit, std::size_t count) {
    const std::span rows = std::span{improved_}.first(count);
    const float step = visit.cell->step;
    float* const within = reached(visit);
    const float base = std::ranges::min(rows, {}, &Row::cost).cost;
    for (Row& row : rows) {
        row.head_start =
            static_cast<std::int16_t>(std::min((row.cost - base) / step + 1, float{Cell::max_compact_steps}));
    }
    for (std::size_t column = 0, stride = visit.cell->stride(); column < stride; column += Cell::lanes) {
        std::array<std::int16_t, Cell::lanes> best{};
        best.fill(2 * Cell::max_compact_steps);
        for (const Row& row : rows) {
            for (std::size_t lane = 0; lane < Cell::lanes; ++lane) {
                const auto total = static_cast<std::int16_t>(row.head_start + row.steps[column + lane]);
                best[lane] = total < best[lane] ? total : best[lane];
            }
        }
        float* const to = within + column;
        for (std::size_t lane = 0; lane < Cell::lanes; ++lane) {
            const float total = base + static_cast<float>(best[lane]) * step;
            to[lane] = total < to[lane] ? total : to[lane];
        }
    }
}

void LayerSearch::hand_on(std::uint32_t visit, Filter may_enter) {
    const Entrances& entrances = visits_[visit].cell->entrances;
    for (int side = 0; side < square_sides; ++side) {
        const Run run{entrances.side_starts[side], entrances.side_starts[side + 1] - entrances.side_starts[side]};
        const std::uint32_t beyond = layer_->beyond(visits_[visit].index, side);
        if (run.count == 0 || !may_enter(beyond)) continue;
        const std::uint32_t next = visit_of(beyond);
        hand_over(visit, run, next, visits_[next].cell->entrances.side_starts[opposite(side)], 0);
    }
    for (std::uint32_t entrance = entrances.first_hop(); entrance < entrances.size(); ++entrance) {
        const Hop& hop = entrances.hops[entrance - entrances.first_hop()];
        const std::uint32_t beyond = layer_->cell_of_tile(hop.far_tile);
        if (!hop.leads(direction_) || reached(visits_[visit])[entrance] == infinity || !may_enter(beyond)) continue;
        const std::uint32_t next = visit_of(beyond);
        hand_over(visit, {entrance, 1}, next, visits_[next].cell->entrances.of_hop(hop.key), hop.cost);
    }
}

inline void LayerSearch::hand_over(std::uint32_t visit, Run from, std::uint32_t next_visit, std::uint32_t next_first,
                                   float toll) {
    Visit& next = visits_[next_visit];
    const float* const came = arrived(visits_[visit]) + from.first;
    const float* const leaving = reached(visits_[visit]) + from.first;
    float* const entering = arrived(next) + next_first;
    // A side's points are the same in both cells, and this one's are in the cache.
    const Location* const places =
        toll == 0 ? &visits_[visit].cell->entrances.places[from.first] : &next.cell->entrances.places[next_first];
    const Aim aim = aim_;
    const bool is_goal = next.index == goal_.cell;
    float estimate = infinity;
    for (std::size_t i = 0; i < from.count; ++i) {
        const float cost = leaving[i] + toll;
        // Nothing is gained by going back out where it came in.
        if (leaving[i] >= came[i] || cost >= entering[i] * worthwhile) continue;
        entering[i] = cost;
        estimate = std::min(estimate, cost + aim.outlook.at(length(aim.point - places[i].point)));
        if (is_goal && cost + goal_.costs[next_first + i] < best_) {
            best_entrance_ = next_first + static_cast<std::uint32_t>(i);
            best_ = cost + goal_.costs[best_entrance_];
        }
    }
    if (estimate >= next.queued) return;
    open_.push(next.queued = estimate, next_visit);
    const std::size_t stride = next.cell->stride();
    prefetch(next.cell->matrix(direction_) + next_first * stride, from.count * stride * sizeof(std::uint16_t));
    prefetch(next.cell->entrances.places.data(), stride * sizeof(Location));
}

// No parents are kept: the entrance by which each cell was entered is found again as the one that explains the cost.
void LayerSearch::trace_back(Terminal start, std::pmr::vector<Waypoint>& route) {
    const Visit* visit = &visits_[visit_of(goal_.cell)];
    for (std::uint32_t entrance = best_entrance_; entrance != none;) {
        const Entrances& entered = visit->cell->entrances;
        const auto side =
            static_cast<int>(std::ranges::upper_bound(entered.side_starts, entrance) - entered.side_starts.begin()) - 1;
        const std::uint32_t in_side = entrance - entered.side_starts[side];
        const Hop* hop = side == square_sides ? &entered.hops[in_side] : nullptr;
        visit = &visits_[visit_of(hop != nullptr ? layer_->cell_of_tile(hop->far_tile)
                                                 : layer_->beyond(visit->index, side))];
        const Cell& cell = *visit->cell;
        const std::uint32_t exit =
            hop != nullptr ? cell.entrances.of_hop(hop->key) : cell.entrances.side_starts[opposite(side)] + in_side;
        float cost = visit->index == start.cell ? start.costs[exit] : infinity;
        entrance = none;
        for (std::uint32_t i = 0; i < cell.entrances.size(); ++i) {
            const float via = arrived(*visit)[i] + cell.cost(exit, i, Direction::inwards);
            if (i == exit || via >= cost) continue;
            cost = via;
            entrance = i;
        }
        route.push_back({visit->index, cell.entrances.places[exit], cost, cell.min_cost, cell.usual_cost});
        if (hop != nullptr) route.back().hop = hop->key;
    }
    std::ranges::reverse(route);
}

} // namespace troupe::nav
