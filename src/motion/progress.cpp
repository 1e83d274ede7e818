#include "progress.h"

#include "following.h"

namespace troupe::motion {
namespace {

constexpr float min_tolerance = 0.01f;
constexpr float dead_end_tolerance = 0.1f;
constexpr float stuck_distance = 0.5f;
constexpr Tick longest_wait = 3; // Times the usual. However others get on, its own queue then does not move.
constexpr float cosine_of_a_degree = 0.99985f;

// Says whether the walker already faces as its order asks.
bool turn_as_ordered(const Trip& trip, Body& body) {
    const Vec2 facing = normalized(flat(trip.order.facing));
    if (facing == Vec2{}) return true;
    body.hold_gaze(facing);
    return dot(facing, body.facing) >= cosine_of_a_degree;
}

} // namespace

Milestone end_trip(Trip& trip, const Body& body, bool has_arrived) {
    trip.end(has_arrived ? MoveStatus::arrived : trip.if_short);
    trip.is_hopeless = !has_arrived;
    trip.anchor = body.location.point;
    return has_arrived ? Milestone::arrival : Milestone::dead_end;
}

Milestone check_progress(Trip& trip, Body& body, float unit, Tick stuck_ticks) {
    const bool can_end = trip.status == MoveStatus::moving && !trip.is_endless;
    if (can_end && body.is_on_foot() && !trip.is_cut_short && !trip.wants_path) {
        const float tolerance = std::max(trip.order.tolerance, min_tolerance);
        const float left = distance_left(trip, body, unit, std::max(tolerance, dead_end_tolerance));
        const bool has_arrived = left + trip.shortfall <= tolerance;
        if (has_arrived && !turn_as_ordered(trip, body)) return Milestone::none;
        if (has_arrived ||
            (trip.shortfall > 0 && trip.shortfall + min_tolerance > tolerance && left <= dead_end_tolerance))
            return end_trip(trip, body, has_arrived);
    }
    const bool is_excused =
        body.is_on_link || !body.has_ground() || (trip.wants_path && (trip.wants_lane || trip.waypoints.empty()));
    if (is_excused || length_squared((body.location.point - trip.anchor) * unit) >= square(stuck_distance)) {
        trip.anchor = body.location.point;
        trip.ticks_near_anchor = 0;
        trip.is_stuck = false;
        return Milestone::none;
    }
    const Tick patience = trip.headway.is_queueing ? longest_wait * stuck_ticks : stuck_ticks;
    if (++trip.ticks_near_anchor < patience || trip.is_stuck) return Milestone::none;
    trip.is_stuck = true;
    return Milestone::stuck;
}

} // namespace troupe::motion
