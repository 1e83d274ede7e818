// One tick of a crowd.
#include "avoidance.h"
#include "crowd_state.h"
#include "following.h"

#include <algorithm>

namespace troupe::motion {
namespace {

constexpr std::size_t walkers_per_job = 128;
constexpr std::size_t searches_per_job = 4;
constexpr float check_interval = 0.25f; // Seconds between looks at the next waypoint.
constexpr float least_tolerance = 0.01f;
constexpr float dead_end_tolerance = 0.1f;
constexpr float stall_distance = 0.5f;
constexpr float stall_time = 10;

void walk(Body& body, const NavMesh& mesh, float step) {
    const auto units_per_speed = static_cast<float>(step / mesh.lattice().unit);
    const LatticePoint from = body.location.point;
    const LatticePoint to = from + body.velocity * units_per_speed;
    if (to == from) return;
    body.location = mesh.slide(body.location, to);
    body.elevation = mesh.height(body.location);
    if (body.location.point != to) body.velocity = (body.location.point - from) * (1 / units_per_speed);
}

// A walker that stands, and is only nudged, keeps its facing.
void turn(Body& body, Vec2 preferred, float step) {
    const Vec2 way = preferred == Vec2{} ? Vec2{} : normalized(body.velocity + preferred * 0.5f);
    const Vec2 target = body.gaze == Vec2{} ? way : body.gaze;
    if (target == Vec2{} || target == body.facing) return;
    const float most = std::min(radians(body.def.turn_rate) * step, pi);
    // The chord is a little shorter than the arc, which nobody can see.
    if (length_squared(target - body.facing) <= square(most)) {
        body.facing = target;
    } else {
        body.facing = normalized(rotated(body.facing, unit_vector(cross(body.facing, target) >= 0 ? most : -most)));
    }
}

Milestone check_progress(Trip& trip, const Body& body, float unit, Tick stall_ticks) {
    if (trip.status == MoveStatus::moving && !trip.is_cut_short && !trip.wants_path) {
        const float tolerance = std::max(trip.order.tolerance, least_tolerance);
        const float left = distance_left(trip, body, unit, tolerance);
        const bool has_arrived = left + trip.shortfall <= tolerance;
        if (has_arrived ||
            (trip.shortfall > 0 && trip.shortfall + least_tolerance > tolerance && left <= dead_end_tolerance)) {
            trip.end(has_arrived ? MoveStatus::arrived : MoveStatus::dead_end);
            return has_arrived ? Milestone::arrival : Milestone::dead_end;
        }
    }
    if (length_squared((body.location.point - trip.anchor) * unit) >= square(stall_distance)) {
        trip.anchor = body.location.point;
        trip.ticks_near_anchor = 0;
        trip.is_stalled = false;
    } else if (++trip.ticks_near_anchor >= stall_ticks && !trip.is_stalled) {
        trip.is_stalled = true;
        return Milestone::stall;
    }
    return Milestone::none;
}

} // namespace

void Crowd::plan(int searches) {
    State& state = *state_;
    state.waiting.clear();
    state.waiting.reserve(state.trips.capacity());
    for (std::uint32_t slot = 0; slot < state.trips.size(); ++slot) {
        if (!state.trips[slot].wants_path) continue;
        ++state.trips[slot].ticks_waiting;
        state.waiting.push_back(slot);
    }
    const std::size_t count = std::min<std::size_t>(state.waiting.size(), std::max(searches, 0));
    const auto urgency = [&](std::uint32_t slot) { return std::pair{~state.trips[slot].ticks_waiting, slot}; };
    std::ranges::nth_element(state.waiting, state.waiting.begin() + static_cast<std::ptrdiff_t>(count), {}, urgency);
    parallel_for(state.scheduler, count, searches_per_job, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const std::uint32_t slot = state.waiting[i];
            plan_trip(state.trips[slot], state.bodies[slot], state.mesh, state.finders[chunk.worker]);
        }
    });
}

void Crowd::move(const Clock& clock) {
    State& state = *state_;
    const std::size_t count = state.bodies.size();
    const auto unit = static_cast<float>(state.mesh.lattice().unit);
    const float step = clock.step();
    const Tick stall_ticks = clock.ticks(stall_time);
    const auto check_ticks = std::max(static_cast<std::uint32_t>(clock.ticks(check_interval)), 1U);
    const auto phase = static_cast<std::uint32_t>(clock.now % check_ticks);

    state.grid.rebuild(state.bodies, state.trips, unit);
    state.reports.prepare(chunk_count(count, walkers_per_job), walkers_per_job);
    // Others are seen only through the grid, so each walker can move at once. The grid's order keeps the cache warm.
    parallel_for(state.scheduler, count, walkers_per_job, [&](Chunk chunk) {
        Avoidance avoidance{state.grid, state.mesh, step};
        for (auto entry = static_cast<std::uint32_t>(chunk.begin); entry < chunk.end; ++entry) {
            const std::uint32_t slot = state.grid.slot[entry];
            Body& body = state.bodies[slot];
            Trip& trip = state.trips[slot];
            track_waypoints(trip, body, state.mesh, slot % check_ticks == phase);
            const Vec2 preferred = preferred_velocity(trip, body, unit, step);
            avoidance.steer(entry, body, preferred, static_cast<float>(trip.ticks_near_anchor) * step);
            walk(body, state.mesh, step);
            turn(body, preferred, step);
            const Milestone reached =
                has_goal(trip.status) ? check_progress(trip, body, unit, stall_ticks) : Milestone::none;
            if (reached != Milestone::none) state.reports[chunk.index].push_back({state.slots.ids()[slot], reached});
        }
    });

    for (auto* list : {&state.arrivals, &state.dead_ends, &state.stalls}) {
        list->clear();
        list->reserve(state.bodies.capacity());
    }
    state.reports.drain([&](const State::Report& report) {
        if (report.milestone == Milestone::arrival) state.arrivals.push_back(report.walker);
        if (report.milestone == Milestone::dead_end) state.dead_ends.push_back(report.walker);
        if (report.milestone == Milestone::stall) state.stalls.push_back(report.walker);
    });
}

} // namespace troupe::motion
