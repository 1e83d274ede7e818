#include "short_search.h"

namespace troupe::nav {
namespace {

constexpr std::int32_t fewest_cells_for_route = 3;
constexpr std::uint32_t most_direct_work = 400; // Beyond this the ends only seemed near.
// A path that is this much longer than its route shows that the guesses at the ends were poor.
constexpr float most_surprise = 1.02f;

FunnelSearch::Tuning tuning_for(LatticePoint from, LatticePoint to) {
    return {.greed = 1.015f, .slack = 0.015f * length(to - from)};
}

float length_of(const ShortSearch::Places& path) {
    float total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) total += length(path[i].point - path[i - 1].point);
    return total;
}

// Whether a wall lies inside the bend, so that the turn cannot be cut.
bool is_taut(const Mesh& mesh, LatticePoint before, const Location& turn, LatticePoint after) {
    if (side(before, turn.point, after) < 0) std::swap(before, after);
    const auto is_inside = [&](LatticePoint end) {
        return side(before, turn.point, end) >= 0 && side(turn.point, after, end) >= 0;
    };
    const auto has_wall_inside = [&](const Face& face, int corner) {
        const int previous = face.previous(corner);
        return (face.is_wall(corner) && is_inside(face.point(face.next(corner)))) ||
               (face.is_wall(previous) && is_inside(face.point(previous)));
    };
    const Face face = mesh.face(turn.polygon);
    const int corner = face.corner_at(turn.point);
    return has_wall_inside(face, corner) || pivot(mesh, face, corner, has_wall_inside) != PolygonId::none;
}

} // namespace

std::uint32_t ShortSearch::find(Places& path, const Location& goal) {
    work_ = 0;
    const std::int32_t cells = planner_.cells_between(path.front(), goal);
    if (cells > 0 && cells < fewest_cells_for_route && search_directly(path, goal, most_direct_work)) return work_;
    if (cells == 0 || !search_along_route(path, goal)) search_directly(path, goal, unlimited_work);
    return work_;
}

bool ShortSearch::search_directly(Places& path, const Location& goal, std::uint32_t most_work) {
    ground_.start(path.front(), goal, tuning_for(path.front().point, goal.point));
    if (!run(most_work)) return false;
    ground_.append_path(path);
    return true;
}

bool ShortSearch::search_along_route(Places& path, const Location& goal) {
    using Ends = RoutePlanner::Ends;
    for (const Ends ends : {Ends::guessed, Ends::measured}) {
        const float planned = planner_.plan(path.front(), goal, ends, ground_);
        work_ += planner_.take_work();
        if (planned == infinity || !follow_route(path.front(), goal)) continue;
        ground_.append_path(path);
        if (ends == Ends::measured || length_of(path) <= most_surprise * planned) return true;
        path.resize(1);
    }
    return false;
}

// Each leg is nearly straight, so the search visits little more than the polygons under it.
bool ShortSearch::follow_route(const Location& start, const Location& goal) {
    const std::span<const Waypoint> bends = planner_.bends();
    LatticePoint from = start.point;
    for (std::size_t leg = 0; leg <= bends.size(); ++leg) {
        const Location& end = leg < bends.size() ? bends[leg].place : goal;
        const FunnelSearch::Tuning tuning = tuning_for(std::exchange(from, end.point), end.point);
        leg == 0 ? ground_.start(start, end, tuning) : ground_.go_on(end, tuning);
        if (!run(unlimited_work)) return false;
    }
    return true;
}

bool ShortSearch::run(std::uint32_t most_work) {
    std::uint32_t budget = most_work;
    const SearchOutcome outcome = ground_.run(budget);
    work_ += most_work - budget;
    return outcome == SearchOutcome::found;
}

void cut_loose_turns(const NavMesh& navmesh, const Mesh& mesh, ShortSearch::Places& path) {
    std::size_t kept = 1;
    for (std::size_t i = 1; i < path.size(); ++i) {
        while (kept >= 2 && !is_taut(mesh, path[kept - 2].point, path[kept - 1], path[i].point) &&
               navmesh.is_straight(path[kept - 2], path[i])) {
            --kept;
        }
        path[kept++] = path[i];
    }
    path.resize(kept);
}

} // namespace troupe::nav
