// Orders for a goal that moves at every tick.
#include "crowd_state.h"

namespace troupe::motion {
namespace {

constexpr float same_floor = 0.5f;      // Metres of height.
constexpr float within_call = 6;        // Metres over which a straight walk will do, whatever it costs.
constexpr float min_drift = 0.75f;      // Metres that a goal out of view moves before it is searched for again,
constexpr float tolerated_drift = 0.2f; // or this share of its distance.

std::optional<Location> straight_way(const Body& body, const Terrain& terrain, Vec3 goal) {
    if (!body.is_on_foot()) return std::nullopt;
    const WalkHit hit = terrain.mesh.ray_cast(body.location, goal);
    const Vec3 missed = terrain.mesh.position(hit.end) - goal;
    // Rounding can put a goal that is on a wall just beyond it.
    if (length(flat(missed)) > 0.02f || std::abs(missed.y) > same_floor) return std::nullopt;
    const bool may_be_dear =
        terrain.is_uneven && length(hit.end.point - body.location.point) * terrain.unit > within_call;
    return may_be_dear ? std::nullopt : std::optional{hit.end};
}

void walk_straight(Trip& trip, const Location& end) {
    trip.keep_first(0);
    trip.waypoints.push_back(end);
    trip.status = MoveStatus::moving;
    trip.wants_path = trip.wants_lane = trip.is_cut_short = false;
    trip.ticks_waiting = 0;
    trip.shortfall = trip.drift = trip.cost_beyond = 0;
}

// Whether the path that it has, or waits for, will do for a goal that has moved here.
bool still_serves(const Trip& trip, Vec3 here, Vec3 goal) {
    const float metres_to_go = std::min(distance(here, goal), distance(here, trip.order.goal));
    const float moved = distance(goal, trip.order.goal);
    const bool is_used_up = metres_to_go < min_drift && moved > 0 && !trip.wants_path;
    return !is_used_up && moved <= std::max(min_drift, tolerated_drift * metres_to_go);
}

} // namespace

bool Crowd::keep_up(EntityId id, const MoveOrder& order) {
    if (!is_valid(order) || !contains(id)) return false;
    const std::uint32_t slot = state_->slots.find(id);
    Body& body = state_->bodies[slot];
    Trip& trip = state_->trips[slot];
    const bool is_under_way = trip.is_endless && has_goal(trip.status);
    if (!is_under_way) {
        trip.anchor = body.location.point;
        body.hold_gaze({});
    }
    if (!is_under_way || body.skirting.dead_ends > 1) body.skirting = {};
    const Terrain& terrain = terrain_of(state_->terrains, body);
    Vec3 goal = order.goal;
    if (const auto end = straight_way(body, terrain, goal)) {
        walk_straight(trip, *end);
    } else if (is_under_way && still_serves(trip, state_->pose(slot).position, goal)) {
        goal = trip.order.goal;
    } else {
        if (!has_goal(trip.status)) trip.status = MoveStatus::planning;
        trip.wants_path = true;
    }
    trip.is_endless = true;
    trip.is_hopeless = false;
    trip.order = order;
    trip.order.goal = goal;
    // An order with a facing joins no gathering, which would end it.
    if (order.facing == Vec3{}) trip.order.facing = lift(body.facing);
    set_speed(id, order.speed, order.gait);
    return true;
}

void Crowd::stand_by(EntityId id, Vec3 facing) {
    if (!contains(id)) return;
    const std::uint32_t slot = state_->slots.find(id);
    state_->trips[slot].end(MoveStatus::idle);
    state_->trips[slot].is_endless = true;
    if (!state_->bodies[slot].has_focus) face(id, facing);
}

bool Crowd::is_keeping_up(EntityId id) const {
    if (!contains(id)) return false;
    return state_->trips[state_->slots.find(id)].is_endless;
}

void Crowd::set_pace(EntityId id, float share) {
    if (!contains(id)) return;
    if (share >= 0 && share <= 1) state_->trips[state_->slots.find(id)].pace = share;
}

} // namespace troupe::motion
