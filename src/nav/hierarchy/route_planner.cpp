// The top layer gives a corridor of cells, and each layer below searches only within the corridor from above.
#include "hierarchy/route_planner.h"

namespace troupe::nav {
namespace {

// Attaching the ends to a layer costs more than it saves unless they are this many of its cells apart.
constexpr std::int32_t fewest_cells_apart = 6;
// Few routes keep to the cheapest ground all the way, and a search that counts on it spreads wide.
constexpr float mixed_greed = 1.14f;
constexpr float end_slack = 0.008f; // Of the whole way, by which an end's flood may miss.
constexpr std::size_t usual_waypoints = 256;
// In entrance spacings: how far a straight leg may pass from a waypoint, and how much it may have to go round.
constexpr float leg_width = 0.6f;
constexpr float leg_excess = 0.3f;

} // namespace

RoutePlanner::RoutePlanner(std::pmr::memory_resource* memory)
    : search_(memory),
      start_{.costs = std::pmr::vector<float>{memory}},
      goal_{.direction = Direction::inwards, .costs = std::pmr::vector<float>{memory}},
      corridor_(usual_waypoints / 4, memory),
      route_(memory) {
    start_.costs.reserve(usual_waypoints);
    goal_.costs.reserve(usual_waypoints);
    route_.reserve(usual_waypoints);
}

float RoutePlanner::plan(const Mesh& mesh, const Request& request, FunnelSearch& ground) {
    mesh_ = &mesh;
    slack_ = end_slack * request.outlook.at(length(request.to.point - request.from.point));
    const Hierarchy& layers = mesh.hierarchy;
    std::size_t top = 0;
    while (cells_between(mesh, request.from, request.to, top + 1) >= fewest_cells_apart) ++top;
    attach(request.from, top, request.measured.start, ground, start_);
    attach(request.to, top, request.measured.goal, ground, goal_);

    LayerSearch::Aim aim{request.to.point, request.outlook};
    if (!mesh.costs.is_even) aim.outlook.rate *= mixed_greed;
    float cost = search_.find(layers[top], start_[top], goal_[top], aim, [](std::uint32_t) { return true; }, route_);
    for (std::size_t level = top; level-- > 0;) {
        corridor_.clear();
        corridor_.at(goal_.cells[level + 1], true);
        for (const Waypoint& waypoint : route_) corridor_.at(waypoint.cell, true);
        const Layer& layer = layers[level];
        const auto is_in_corridor = [&](std::uint32_t cell) {
            return corridor_.get(layer.row_of(cell) / layer_factor * layers[level + 1].columns +
                                     layer.column_of(cell) / layer_factor,
                                 false);
        };
        cost = search_.find(layer, start_[level], goal_[level], aim, is_in_corridor, route_);
    }
    if (cost == infinity) return cost;
    const Cell& last = *layers[0].cells[goal_.cells[0]];
    route_.push_back({goal_.cells[0], request.to, cost, last.min_cost, last.usual_cost});
    drop_guesses();
    keep_bends(request.from.point);
    return cost;
}

void RoutePlanner::attach(const Location& place, std::size_t top, bool is_measured, FunnelSearch& ground,
                          Terminals& terminals) {
    const Hierarchy& layers = mesh_->hierarchy;
    for (std::size_t level = 0; level <= top; ++level) {
        const Layer& layer = layers[level];
        terminals.cells[level] = cell_of(*mesh_, layer, place.polygon);
        const Cell& cell = *layer.cells[terminals.cells[level]];
        terminals.starts[level + 1] = terminals.starts[level] + cell.entrances.size();
        terminals.costs.resize(terminals.starts[level + 1]);
        const std::span costs = std::span{terminals.costs}.subspan(terminals.starts[level]);
        if (costs.empty()) continue;
        if (level > 0) {
            const Layer& below = layers[level - 1];
            search_.flood(below, terminals[level - 1],
                          layer.block_of(terminals.cells[level], layer_factor, below.columns, below.rows),
                          terminals.direction);
            std::ranges::transform(cell.entrances.sources, costs.begin(),
                                   [&](Entrances::Source source) { return search_.cost_of(source); });
        } else if (is_measured || !cell.is_even) {
            ground_work_ +=
                measure_to_entrances(*mesh_, cell, {layer, place, terminals.direction, slack_}, ground, costs);
        } else {
            const std::uint32_t region = region_of(*mesh_, layer, cell, place.polygon);
            for (std::size_t i = 0; i < costs.size(); ++i) {
                const float straight = cell.min_cost * length(cell.entrances.places[i].point - place.point);
                costs[i] = cell.entrance_regions[i] == region ? straight : infinity;
            }
        }
    }
}

// Where the route leaves the start's cell and enters the goal's may rest on guesses, and is left to the search.
void RoutePlanner::drop_guesses() {
    const auto drop = [&](std::size_t index, std::uint32_t end_cell) {
        if (route_[index].hop || !mesh_->hierarchy[0].cells[end_cell]->is_even) return;
        route_[index + 1].min_cost = std::min(route_[index + 1].min_cost, route_[index].min_cost);
        route_.erase(route_.begin() + static_cast<std::ptrdiff_t>(index));
    };
    drop(route_.size() - 2, goal_.cells[0]);
    if (route_.size() >= 2) drop(0, start_.cells[0]);
}

// Entrances lie only roughly on the best way, so a path should be held to as few of them as will do.
void RoutePlanner::keep_bends(LatticePoint from) {
    const float spacing = entrance_spacing(*mesh_, mesh_->hierarchy[0]);
    Waypoint anchor{.place = {.point = from}};
    std::size_t kept = 0;
    for (std::size_t first = 0, end = 1; end < route_.size(); ++end) {
        const Vec2 leg = route_[end].place.point - anchor.place.point;
        const float straight = length(leg);
        const float rate = std::min(route_[end].min_cost, route_[end - 1].min_cost);
        bool is_straight = !anchor.hop && !route_[end - 1].hop &&
                           route_[end].cost - anchor.cost <= rate * (1.002f * straight + leg_excess * spacing);
        for (std::size_t i = first; i < end && is_straight; ++i) {
            is_straight =
                std::abs(cross(leg, route_[i].place.point - anchor.place.point)) <= leg_width * spacing * straight;
        }
        if (is_straight) {
            route_[end].min_cost = rate;
        } else {
            anchor = route_[kept++] = route_[end - 1];
            first = end;
        }
    }
    route_[kept] = route_.back();
    route_.resize(kept + 1);
}

} // namespace troupe::nav
