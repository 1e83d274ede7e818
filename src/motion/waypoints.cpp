#include "waypoints.h"

namespace troupe::motion {
namespace {

constexpr float corner_margin = 0.2f; // Metres by which a turn swings wide, where there is room.

// Whether the way through `wide` costs no more than its extra metres explain.
bool keeps_cost(const Terrain& terrain, const Location& before, const Location& turn, const Location& wide,
                const Location& after) {
    const auto cost_through = [&](const Location& place) {
        return terrain.mesh.walk_cost(before, place) + terrain.mesh.walk_cost(place, after);
    };
    const float rate = terrain.cost_at(turn);
    const float dearest_end = std::max({rate, terrain.cost_at(before), terrain.cost_at(after)});
    const float allowance = 2 * length(wide.point - turn.point) * terrain.unit * dearest_end;
    return terrain.cost_at(wide) <= rate && cost_through(wide) <= cost_through(turn) + allowance;
}

// Cheapest paths touch the corners of the mesh and the rims of cheap areas, where any nudge puts a wall or dearer
// ground in the way.
Location swing_wide(const Terrain& terrain, const Location& before, const Location& turn, const Location& after) {
    const NavMesh& mesh = terrain.mesh;
    const Vec2 in = normalized(turn.point - before.point);
    const Vec2 out = normalized(after.point - turn.point);
    const Vec2 outwards = normalized((right_of(in) + right_of(out)) * (cross(in, out) > 0 ? -1.0f : 1.0f), in);
    const Vec2 room = outwards * static_cast<float>(2 * corner_margin / mesh.lattice().unit);
    const float free = mesh.ray_cast(turn, turn.point + room).fraction;
    for (const float share : {0.5f, 0.15f}) {
        const Location wide = mesh.ray_cast(turn, turn.point + room * (free * share)).end;
        if (!mesh.is_straight(before, wide) || !mesh.is_straight(wide, after)) continue;
        if (!terrain.is_uneven || keeps_cost(terrain, before, turn, wide, after)) return wide;
    }
    return turn;
}

void keep_waypoints(Trip& trip, const Terrain& terrain, const Path& path, bool with_start) {
    const auto places = path.locations;
    const auto is_link_end = [&](std::size_t i) { return i < places.size() && path.links[i] != LinkId::none; };
    std::size_t i = with_start || is_link_end(1) ? 0 : 1;
    for (; i < places.size() && !trip.waypoints.full(); ++i) {
        const bool is_fixed = i == 0 || i + 1 == places.size() || is_link_end(i) || is_link_end(i + 1);
        const Location before = trip.waypoints.empty() ? places[0] : trip.waypoints.back();
        if (is_link_end(i)) trip.links |= 1U << trip.waypoints.size();
        trip.waypoints.push_back(is_fixed ? places[i] : swing_wide(terrain, before, places[i], places[i + 1]));
    }
    trip.is_cut_short = i < places.size();
    for (; i < places.size(); ++i) trip.cost_beyond += terrain.leg_cost(places[i - 1], places[i], is_link_end(i));
}

// False if no waypoint is in view.
bool join_path(Trip& trip, const Body& body, const Terrain& terrain) {
    float least = infinity;
    float onward = 0;
    std::uint32_t best = 0;
    for (auto i = static_cast<std::uint32_t>(trip.waypoints.size()); i-- > 0;) {
        const float cost = terrain.mesh.walk_cost(body.location, trip.waypoints[i]) + onward;
        if (cost < least) {
            least = cost;
            best = i;
        }
        if (i > 0) onward += terrain.leg_cost(trip, i);
    }
    trip.head_for(best);
    return least < infinity;
}

float shortfall_of(const Path& path, const NavMesh& mesh, Vec3 goal) {
    if (path.status == PathStatus::complete) return 0;
    if (path.points.empty()) return infinity;
    const auto ground = mesh.is_loaded(goal) ? mesh.locate(goal) : std::nullopt;
    return distance(path.points.back(), ground ? mesh.position(*ground) : goal);
}

MoveStatus status_if_short(PathStatus status) {
    if (status == PathStatus::out_of_budget) return MoveStatus::out_of_budget;
    return status == PathStatus::not_loaded ? MoveStatus::not_loaded : MoveStatus::dead_end;
}

} // namespace

void take_path(Trip& trip, const Body& body, const Terrain& terrain, const Path& path, Vec3 goal) {
    trip.keep_first(0);
    trip.wants_path = trip.wants_lane = trip.is_cut_short = false;
    trip.ticks_waiting = 0;
    trip.cost_beyond = trip.drift = 0;
    trip.if_short = status_if_short(path.status);
    trip.shortfall = shortfall_of(path, terrain.mesh, goal);
    const bool has_moved = !path.locations.empty() && path.locations.front() != body.location;
    keep_waypoints(trip, terrain, path, has_moved);
    if (has_moved && !join_path(trip, body, terrain)) {
        trip.keep_first(0);
        trip.wants_path = true;
    }
    // A path to where a moving goal was will do for the meantime, and the lack of one is a verdict on the order.
    if (goal != trip.order.goal && !path.locations.empty()) trip.wants_path = true;
    if (!trip.wants_path) trip.status = MoveStatus::moving;
}

} // namespace troupe::motion
