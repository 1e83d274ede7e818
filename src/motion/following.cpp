#include "following.h"

namespace troupe::motion {
namespace {

constexpr float turning_zone = 0.6f;    // Metres from a waypoint within which the next is looked for at every tick.
constexpr float on_the_spot = 0.1f;     // Metres from a waypoint at which it has been reached.
constexpr float crowded_out = 4;        // Metres more, for one that is fully impatient.
constexpr float astray = 1.5f;          // Metres by which the walk to a waypoint may grow dearer.
constexpr float longest_stretch = 1.5f; // Metres by which the end of a path may move at once.
constexpr float tolerated_drift = 0.1f; // Of the distance to the goal, before another way might be better.

// One that others keep from the very spot, or have steered past it, must not insist on it.
bool is_done_with(const Location& turn, const Location& later, const Body& body, float metres_to_it, float step) {
    const Vec2 beyond = body.location.point - turn.point;
    const Vec2 onward = later.point - turn.point;
    const bool has_passed = dot(beyond, onward) > std::abs(cross(beyond, onward)) && dot(beyond, body.velocity) > 0;
    const float leeway = crowded_out * std::max(body.impatience, has_passed ? 0.5f : 0);
    return metres_to_it <= std::max(on_the_spot, length(body.velocity) * step) + leeway;
}

bool can_skip_waypoint(const Trip& trip, const Body& body, const Terrain& terrain, float metres_to_it, float step) {
    const NavMesh& mesh = terrain.mesh;
    const Location& here = body.location;
    const Location& turn = trip.waypoints[trip.next];
    const Location& later = trip.waypoints[trip.next + 1];
    if (!terrain.is_uneven || is_done_with(turn, later, body, metres_to_it, step)) return mesh.is_straight(here, later);
    if (mesh.is_straight(here, later, std::min(terrain.cost_at(here), terrain.cost_at(turn)))) return true;
    if (metres_to_it >= turning_zone) return false;
    const float direct = mesh.walk_cost(here, later);
    return direct < infinity && direct <= mesh.walk_cost(here, turn) + mesh.walk_cost(turn, later);
}

bool is_on_course(const Body& body, Vec2 ahead) {
    return dot(body.velocity, ahead) > 0 && std::abs(cross(normalized(body.velocity), ahead)) < on_the_spot;
}

} // namespace

void track_waypoints(Trip& trip, const Body& body, const Terrain& terrain, float step, bool is_check_due) {
    const std::uint32_t before = trip.next;
    while (trip.next + 1 < trip.waypoints.size() && !trip.is_bound_for_link()) {
        const float squared = length_squared((trip.waypoints[trip.next].point - body.location.point) * terrain.unit);
        if (!is_check_due && squared >= square(turning_zone)) break;
        if (!can_skip_waypoint(trip, body, terrain, std::sqrt(squared), step)) break;
        const float planned = terrain.is_uneven ? terrain.mesh.walk_cost(body.location, trip.waypoints[trip.next]) +
                                                      terrain.leg_cost(trip, trip.next + 1)
                                                : infinity;
        trip.head_for(trip.next + 1);
        trip.cost_ahead = planned;
    }
    if (trip.is_cut_short && trip.next + 2 >= trip.waypoints.size()) trip.wants_path = true;
    if (!is_check_due || trip.next != before || trip.waypoints.empty()) return;
    if (!terrain.mesh.is_straight(body.location, trip.waypoints[trip.next])) trip.wants_path = true;
}

void watch_cost(Trip& trip, const Body& body, const Terrain& terrain, bool is_free) {
    if (trip.waypoints.empty()) return;
    const float cost = terrain.mesh.walk_cost(body.location, trip.waypoints[trip.next]);
    trip.cost_ahead = std::min(trip.cost_ahead, cost);
    if (is_free && cost > trip.cost_ahead + astray * terrain.cost_at(body.location)) trip.wants_path = true;
}

bool stretch_path(Trip& trip, const Body& body, const Terrain& terrain, Vec3 goal) {
    const bool is_whole = trip.status == MoveStatus::moving && !trip.wants_path && !trip.is_cut_short;
    if (!is_whole || trip.shortfall > 0 || trip.waypoints.empty() || !body.is_on_foot()) return false;
    const NavMesh& mesh = terrain.mesh;
    const std::size_t last = trip.waypoints.size() - 1;
    const float moved = distance(goal, trip.order.goal);
    if (moved > longest_stretch || trip.is_link_end(last) || !mesh.is_loaded(goal)) return false;
    // On even ground no walk beats a straight one.
    const bool is_direct = trip.next == last && !terrain.is_uneven;
    if (!is_direct && trip.drift + moved > tolerated_drift * distance(goal, mesh.position(body.location))) return false;
    const auto end = mesh.locate(goal);
    if (!end || !mesh.is_straight(trip.next == last ? body.location : trip.waypoints[last - 1], *end)) return false;
    trip.waypoints[last] = *end;
    trip.drift += moved;
    if (trip.next == last) trip.cost_ahead = infinity;
    return true;
}

Vec2 preferred_velocity(const Trip& trip, const Body& body, float unit, float step) {
    if (trip.waypoints.empty()) return {};
    const float cruising = cruising_speed(trip, body);
    const Vec2 ahead = (trip.waypoints[trip.next].point - body.location.point) * unit;
    // A goal that moves on is nothing to brake for.
    if (trip.is_endless && trip.waypoints.size() == 1) return clamp_length(ahead * (1 / step), cruising);
    // Braking at half the acceleration leaves the other half for steering, so that it cannot orbit its goal, nor the
    // start of a link that it is going to miss.
    const float left = trip.is_bound_for_link() && !is_on_course(body, ahead)
                           ? length(ahead)
                           : distance_left(trip, body, unit, square(cruising) / body.def.acceleration);
    return clamp_length(ahead * (1 / step), std::min(cruising, std::sqrt(body.def.acceleration * left)));
}

} // namespace troupe::motion
