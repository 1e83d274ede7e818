// The top layer gives a corridor of cells, and each layer below searches only within the corridor from above.
#include "hierarchy/route_planner.h"

namespace troupe::nav {
namespace {

// Attaching the ends to a layer costs more than it saves unless they are this many of its cells apart.
constexpr std::int32_t fewest_cells_apart = 6;
constexpr std::size_t usual_waypoints = 256;
// In entrance spacings: how far a straight leg may pass from a waypoint, and how much it may have to go round.
constexpr float leg_width = 0.6f;
constexpr float leg_excess = 0.3f;

} // namespace

RoutePlanner::RoutePlanner(const Mesh& mesh, std::pmr::memory_resource* memory)
    : mesh_(&mesh),
      search_(memory),
      start_{.distances = std::pmr::vector<float>{memory}},
      goal_{.distances = std::pmr::vector<float>{memory}},
      corridor_(usual_waypoints / 4, memory),
      route_(memory) {
    start_.distances.reserve(usual_waypoints);
    goal_.distances.reserve(usual_waypoints);
    route_.reserve(usual_waypoints);
}

std::int32_t RoutePlanner::cells_between(const Location& from, const Location& to, std::size_t layer) const {
    if (layer >= mesh_->hierarchy.size()) return 0;
    const Layer& cells = mesh_->hierarchy[layer];
    const std::uint32_t a = cell_of(*mesh_, cells, from.polygon);
    const std::uint32_t b = cell_of(*mesh_, cells, to.polygon);
    return std::max(std::abs(cells.column_of(a) - cells.column_of(b)), std::abs(cells.row_of(a) - cells.row_of(b)));
}

float RoutePlanner::plan(const Location& from, const Location& to, Ends ends, FunnelSearch& ground) {
    const Hierarchy& layers = mesh_->hierarchy;
    std::size_t top = 0;
    while (cells_between(from, to, top + 1) >= fewest_cells_apart) ++top;
    attach(from, top, ends, ground, start_);
    attach(to, top, ends, ground, goal_);

    float length =
        search_.find(layers[top], start_[top], goal_[top], to.point, [](std::uint32_t) { return true; }, route_);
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
        length = search_.find(layer, start_[level], goal_[level], to.point, is_in_corridor, route_);
    }
    keep_bends(from.point, to.point, length);
    return length;
}

void RoutePlanner::attach(const Location& place, std::size_t top, Ends ends, FunnelSearch& ground,
                          Terminals& terminals) {
    const Hierarchy& layers = mesh_->hierarchy;
    for (std::size_t level = 0; level <= top; ++level) {
        const Layer& layer = layers[level];
        terminals.cells[level] = cell_of(*mesh_, layer, place.polygon);
        const Cell& cell = *layer.cells[terminals.cells[level]];
        terminals.starts[level + 1] = terminals.starts[level] + cell.entrances.size();
        terminals.distances.resize(terminals.starts[level + 1]);
        const std::span distances = std::span{terminals.distances}.subspan(terminals.starts[level]);
        if (distances.empty()) continue;
        if (level > 0) {
            const Layer& below = layers[level - 1];
            search_.flood(below, terminals[level - 1],
                          layer.block_of(terminals.cells[level], layer_factor, below.columns, below.rows));
            std::ranges::transform(cell.sources, distances.begin(),
                                   [&](Cell::Source source) { return search_.distance_to(source); });
        } else if (ends == Ends::measured) {
            measure_to_entrances(*mesh_, layer, place, cell.entrances, ground, distances);
        } else {
            const std::uint32_t region = region_of(*mesh_, layer, cell, place.polygon);
            for (std::size_t i = 0; i < distances.size(); ++i) {
                distances[i] =
                    cell.entrance_regions[i] == region ? length(cell.entrances[i].point - place.point) : infinity;
            }
        }
    }
}

// Entrances lie only roughly on the best way, so a path should be held to as few of them as will do.
void RoutePlanner::keep_bends(LatticePoint from, LatticePoint to, float route_length) {
    if (route_.empty()) return;
    const float spacing = entrance_spacing(*mesh_, mesh_->hierarchy[0]);
    // Those of the ends' own cells may rest on guesses.
    route_.back() = {.place = {.point = to}, .distance = route_length};
    Waypoint anchor{.place = {.point = from}};
    std::size_t kept = 0;
    for (std::size_t first = 1, end = 2; end < route_.size(); ++end) {
        const Vec2 leg = route_[end].place.point - anchor.place.point;
        const float straight = length(leg);
        bool is_straight = route_[end].distance - anchor.distance <= 1.002f * straight + leg_excess * spacing;
        for (std::size_t i = first; i < end && is_straight; ++i) {
            is_straight =
                std::abs(cross(leg, route_[i].place.point - anchor.place.point)) <= leg_width * spacing * straight;
        }
        if (is_straight) continue;
        anchor = route_[kept++] = route_[end - 1];
        first = end;
    }
    route_.resize(kept);
}

} // namespace troupe::nav
