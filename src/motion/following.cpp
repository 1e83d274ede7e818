#include "following.h"

namespace troupe::motion {
namespace {

constexpr float corner_margin = 0.2f; // Metres by which a turn swings wide, where there is room.
constexpr float turning_zone = 0.6f;  // Metres from a waypoint within which the next is looked for at every tick.

// Shortest paths touch the corners of the mesh, where any nudge puts a wall in the way.
Location swing_wide(const NavMesh& mesh, const Location& before, const Location& turn, const Location& after) {
    const Vec2 in = normalized(turn.point - before.point);
    const Vec2 out = normalized(after.point - turn.point);
    const Vec2 outwards = normalized((right_of(in) + right_of(out)) * (cross(in, out) > 0 ? -1.0f : 1.0f), in);
    const Vec2 room = outwards * static_cast<float>(2 * corner_margin / mesh.lattice().unit);
    const float free = mesh.ray_cast(turn, turn.point + room).fraction;
    for (const float share : {0.5f, 0.15f}) {
        const Location wide = mesh.ray_cast(turn, turn.point + room * (free * share)).end;
        if (mesh.is_straight(before, wide) && mesh.is_straight(wide, after)) return wide;
    }
    return turn;
}

} // namespace

void plan_trip(Trip& trip, const Body& body, const NavMesh& mesh, PathFinder& finder) {
    trip.status = MoveStatus::moving;
    trip.wants_path = trip.is_cut_short = false;
    trip.shortfall = infinity;
    trip.next = trip.ticks_waiting = 0;
    trip.waypoints.clear();
    const auto goal = mesh.locate(trip.order.goal);
    if (!goal) return;

    const Path path = finder.find(body.location, *goal);
    const auto places = path.locations;
    trip.shortfall = path.status == PathStatus::complete ? 0 : distance(path.points.back(), mesh.position(*goal));
    trip.is_cut_short = places.size() - 1 > Trip::max_waypoints;
    for (std::size_t i = 1; i < places.size() && !trip.waypoints.full(); ++i) {
        const Location before = i == 1 ? body.location : trip.waypoints.back();
        trip.waypoints.push_back(i + 1 < places.size() ? swing_wide(mesh, before, places[i], places[i + 1])
                                                       : places[i]);
    }
}

void track_waypoints(Trip& trip, const Body& body, const NavMesh& mesh, bool is_check_due) {
    const auto is_near = [&](const Location& place) {
        return length_squared(place.point - body.location.point) <
               square(static_cast<float>(turning_zone / mesh.lattice().unit));
    };
    const std::uint32_t before = trip.next;
    while (trip.next + 1 < trip.waypoints.size() && (is_check_due || is_near(trip.waypoints[trip.next])) &&
           mesh.is_straight(body.location, trip.waypoints[trip.next + 1])) {
        ++trip.next;
    }
    if (trip.is_cut_short && trip.next + 2 >= trip.waypoints.size()) trip.wants_path = true;
    if (!is_check_due || trip.next != before || trip.waypoints.empty()) return;
    if (!mesh.is_straight(body.location, trip.waypoints[trip.next])) trip.wants_path = true;
}

float distance_left(const Trip& trip, const Body& body, float unit, float enough) {
    float metres = 0;
    LatticePoint from = body.location.point;
    for (std::size_t i = trip.next; i < trip.waypoints.size() && metres <= enough; ++i) {
        metres += length(trip.waypoints[i].point - from) * unit;
        from = trip.waypoints[i].point;
    }
    return metres;
}

Vec2 preferred_velocity(const Trip& trip, const Body& body, float unit, float step) {
    if (trip.waypoints.empty()) return {};
    const float cruising = std::min(trip.order.speed, body.def.max_speed);
    // Braking at half the acceleration leaves the other half for steering, so that it cannot orbit its goal.
    const float left = distance_left(trip, body, unit, square(cruising) / body.def.acceleration);
    const float speed = std::min(cruising, std::sqrt(body.def.acceleration * left));
    const Vec2 ahead = (trip.waypoints[trip.next].point - body.location.point) * unit;
    return clamp_length(ahead * (1 / step), speed);
}

} // namespace troupe::motion
