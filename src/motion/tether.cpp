#include "tether.h"

#include "following.h"

namespace troupe::motion {
namespace {

// Metres. A body must come much nearer to be back than it may stray, so that events do not flicker.
constexpr float back_within = 0.15f;
constexpr float brushing = 0.2f; // Beyond the radius by which the mesh keeps off walls.
constexpr float standing_within = 0.5f;
constexpr float jumping_height = 1.5f;
constexpr float teleport_speed = 30; // Metres a second. A faster move says nothing about the next.

// Closing a gap in this time does not overshoot if the host is up to a third of it late.
float settling_time(float step) { return std::max(0.3f, 9 * step); }

bool is_within(const Tether& tether, const Location& ground, const Terrain& terrain, float across, float up) {
    return length(tether.point - ground.point) * terrain.unit <= across &&
           std::abs(tether.elevation - terrain.mesh.height(ground)) <= up;
}

bool stands_on(const Tether& tether, const Location& ground, const Terrain& terrain) {
    return is_within(tether, ground, terrain, back_within, standing_within);
}

} // namespace

void track_body(const Tether& tether, Trip& trip, Body& body, const Terrain& terrain) {
    const NavMesh& mesh = terrain.mesh;
    if (body.has_ground() && body.location.point != tether.point)
        body.location = mesh.slide(body.location, tether.point);
    if (body.has_ground() && stands_on(tether, body.location, terrain)) {
        if (body.is_off_mesh) trip.start_over();
        body.is_off_mesh = false;
    } else if (const auto ground = mesh.locate(mesh.lattice().to_world(tether.point, tether.elevation), 1);
               ground && stands_on(tether, *ground, terrain)) {
        // Only ground under its feet counts: the nearest can be another floor, or lie beyond a wall.
        body.location = *ground;
        body.is_off_mesh = false;
        trip.start_over();
    } else if (body.has_ground()) {
        const float leeway = mesh.agent_size().radius + brushing;
        body.is_off_mesh |= !is_within(tether, body.location, terrain, leeway, jumping_height);
    } else {
        body.location.point = tether.point;
        body.is_off_mesh = true;
    }
    body.elevation = body.has_ground() ? mesh.height(body.location) : tether.elevation;
}

void measure_velocity(Tether& tether, float unit, float step) {
    const Vec2 velocity = (tether.point - std::exchange(tether.earlier, tether.point)) * (unit / step);
    tether.velocity = length(velocity) <= teleport_speed ? velocity : Vec2{};
}

Vec2 allow_for_lag(Vec2 preferred, const Trip& trip, const Body& body, float unit, float step) {
    if (trip.waypoints.empty()) return preferred;
    const float time = settling_time(step);
    const float left = trip.is_bound_for_link() ? length(trip.waypoints[trip.next].point - body.location.point) * unit
                                                : distance_left(trip, body, unit, length(preferred) * time);
    return clamp_length(preferred, left / time);
}

Vec2 way_back(const Tether& tether, const Trip& trip, const Body& body, float unit, float step) {
    const float speed = has_goal(trip.status) ? cruising_speed(trip, body) : body.def.max_speed;
    return clamp_length((body.location.point - tether.point) * (unit / settling_time(step)), speed);
}

} // namespace troupe::motion
