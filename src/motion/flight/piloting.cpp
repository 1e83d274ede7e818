#include "piloting.h"

#include "charting.h"

namespace troupe::motion::flight {
namespace {

// The shares of its thrust that it plans with. The rest mends errors, and dodges.
constexpr float braking_share = 0.6f;
constexpr float turning_share = 0.5f;
constexpr float lost_time = 0.2f;        // Seconds out of sight of its path before it searches again.
constexpr float depth_of_arrival = 0.3f; // Metres inside a wide tolerance at which it aims to stop.
constexpr std::size_t spare_waypoints = 12;

float braking_of(const Flyer& flyer) { return braking_share * flyer.def.flying.thrust; }

void pass_waypoints(Course& course, Vec3 position, const FlightVolume& volume, float lookahead) {
    const auto& points = course.waypoints;
    for (; course.next + 1 < points.size(); ++course.next) {
        const Vec3 corner = points[course.next];
        const Vec3 after = points[course.next + 1];
        const Vec3 onwards = normalized(corner - points[course.next - 1]) + normalized(after - corner);
        const bool is_due = distance(position, corner) < 0.5f * lookahead || dot(position - corner, onwards) > 0;
        if (!is_due || !volume.is_clear(position, after)) return;
    }
}

// A point some way along the path that is in sight, which rounds the corners. None if the path is out of sight.
std::optional<Vec3> find_aim(const Course& course, Vec3 position, const FlightVolume& volume, float lookahead) {
    const Vec3 corner = course.waypoints[course.next];
    if (const float beyond = lookahead - distance(position, corner); beyond > 0) {
        for (const float share : {1.0f, 0.5f, 0.25f}) {
            const Vec3 aim = point_ahead(course, corner, beyond * share);
            if (volume.is_clear(position, aim)) return aim;
        }
    }
    return volume.is_clear(position, corner) ? std::optional{corner} : std::nullopt;
}

// The radius of the arc on which a corner can be flown: one that stays within the leeway, and fits between its legs.
float turning_radius(Vec3 leg_in, Vec3 leg_out, float leeway) {
    const float chord = distance(normalized(leg_in), normalized(leg_out));
    if (chord < 1e-3f) return infinity;
    const float half_cosine = std::sqrt(std::max(1 - square(chord / 2), 0.0f));
    const float within_leeway = leeway * half_cosine / std::max(1 - half_cosine, 1e-7f);
    return std::min(within_leeway, 0.5f * (length(leg_in) + length(leg_out)) / chord);
}

// The most from which it can still slow down for each corner ahead, and stop at the end.
float safe_speed(const Course& course, const Flyer& flyer, float leeway, float step) {
    const auto& points = course.waypoints;
    const float braking = braking_of(flyer);
    const float stand_off =
        course.is_cut_short ? 0 : std::max(course.tolerance() - course.shortfall - depth_of_arrival, 0.0f);
    float speed = std::min(course.order.speed, flyer.def.max_speed);
    const float horizon = speed * (speed / (2 * braking) + step) + stand_off;
    float metres = distance(flyer.position, points[course.next]);
    for (std::size_t i = course.next; i + 1 < points.size(); ++i) {
        if (metres > horizon) return speed;
        const Vec3 leg = points[i + 1] - points[i];
        const float radius = std::max(turning_radius(points[i] - points[i - 1], leg, leeway), 0.25f * leeway);
        const float spare = turning_share * radius / (2 * braking_share); // As a braking distance.
        if (spare < horizon) speed = std::min(speed, braking_speed(flyer, metres + spare, step));
        metres += length(leg);
    }
    return std::min(speed, braking_speed(flyer, metres - stand_off, step));
}

} // namespace

// It flies this step at that speed, and brakes from the next.
float braking_speed(const Flyer& flyer, float metres, float step) {
    if (metres <= 0) return 0;
    return 2 * metres / (step + std::sqrt(square(step) + 2 * metres / braking_of(flyer)));
}

float distance_left(const Course& course, Vec3 position, float limit) {
    if (!course.has_path()) return infinity;
    float metres = 0;
    for (const Vec3 point : std::span{course.waypoints}.subspan(course.next)) {
        metres += distance(position, point);
        if (metres > limit) return infinity;
        position = point;
    }
    return metres;
}

Vec3 point_ahead(const Course& course, Vec3 from, float metres) {
    for (const Vec3 point : std::span{course.waypoints}.subspan(course.next)) {
        const float leg = distance(from, point);
        if (leg > metres) return from + (point - from) * (metres / leg);
        metres -= leg;
        from = point;
    }
    return from;
}

Vec3 follow_path(Course& course, const Flyer& flyer, const FlightVolume& volume, float step) {
    if (!course.has_path()) return {};
    // In this time its thrust moves it by the leeway.
    const float seconds = std::sqrt(2 * leeway(volume) / flyer.def.flying.thrust);
    const float lookahead = std::max(leeway(volume), length(flyer.velocity) * std::max(seconds, step));
    pass_waypoints(course, flyer.position, volume, lookahead);
    const std::optional<Vec3> aim = find_aim(course, flyer.position, volume, lookahead);
    course.seconds_lost = aim ? 0 : course.seconds_lost + step;
    const bool is_running_out = course.is_cut_short && course.next + spare_waypoints >= course.waypoints.size();
    if (course.seconds_lost >= lost_time || is_running_out) course.wants_path = true;

    const Vec3 way = aim.value_or(course.waypoints[course.next]) - flyer.position;
    const float speed = safe_speed(course, flyer, leeway(volume), step);
    // Where it cannot see round a corner, a long step must not take it past.
    const bool is_blind = aim == course.waypoints[course.next];
    return normalized(way) * (is_blind ? std::min(speed, length(way) / step) : speed);
}

// Damping is integrated implicitly, which is stable at any tick rate.
Vec3 apply_thrust(const Flyer& flyer, Vec3 target, float step) {
    const float kept = 1 / (1 + flyer.def.flying.damping * step);
    const float most = flyer.def.flying.thrust * step * kept;
    const Vec3 coasting = flyer.velocity * kept;
    const Vec3 change = target - coasting;
    if (length_squared(change) <= square(most)) return target;
    const Vec3 heading = normalized(target);
    const float gain = dot(change, heading);
    if (gain <= 0 || dot(coasting, heading) < 0) return coasting + at_most(change, most);
    // Holding its line comes before gathering speed.
    const Vec3 steering = at_most(across(change, heading), most);
    const float spare = std::sqrt(std::max(square(most) - length_squared(steering), 0.0f));
    return coasting + steering + heading * std::min(gain, spare);
}

void turn_towards(Flyer& flyer, Vec2 target, float step) {
    if (target == Vec2{} || target == flyer.facing) return;
    const Vec2 most = unit_vector(std::min(radians(flyer.def.flying.turn_rate) * step, pi));
    if (length_squared(target - flyer.facing) <= length_squared(most - Vec2{1, 0})) {
        flyer.facing = target;
    } else {
        flyer.facing = normalized(rotated(flyer.facing, {most.x, cross(flyer.facing, target) >= 0 ? most.z : -most.z}));
    }
}

} // namespace troupe::motion::flight
