// One tick of a crowd.
#include "avoidance.h"
#include "crowd_state.h"
#include "following.h"

#include <algorithm>

namespace troupe::motion {
namespace {

constexpr std::size_t walkers_per_job = 128;
constexpr std::size_t reports_per_walker = 2;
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

struct Stride {
    std::uint32_t entry; // In the grid.
    float step;
    bool is_check_due;
};

Milestone move_on_foot(Passage& passage, Trip& trip, Body& body, const Terrain& terrain, Avoidance& avoidance,
                       Stride stride) {
    const auto [entry, step, is_check_due] = stride;
    track_waypoints(trip, body, terrain, step, is_check_due);
    const Vec2 preferred = preferred_velocity(trip, body, terrain.unit, step);
    avoidance.steer(entry, body, preferred, static_cast<float>(trip.ticks_near_anchor) * step);
    walk(body, terrain.mesh, step);
    turn(body, preferred, step);
    if (terrain.is_uneven && is_check_due) watch_cost(trip, body, terrain, !avoidance.has_company());
    const bool is_at_link = trip.is_bound_for_link() && has_reached_link(trip, body, avoidance, terrain.unit, step);
    return is_at_link && enter_link(passage, trip, body, terrain) ? Milestone::link_entry : Milestone::none;
}

// On a link, or waiting for its tile.
Milestone move_off_foot(Passage& passage, const Trip& trip, Body& body, float unit, float step) {
    if (!body.is_on_link) {
        body.velocity = body.intent = {};
        return Milestone::none;
    }
    const bool has_landed = cross_link(passage, trip, body, unit, step);
    turn(body, body.velocity, step);
    return has_landed ? Milestone::link_exit : Milestone::none;
}

Milestone check_progress(Trip& trip, const Body& body, float unit, Tick stall_ticks) {
    if (trip.status == MoveStatus::moving && body.is_on_foot() && !trip.is_cut_short && !trip.wants_path) {
        const float tolerance = std::max(trip.order.tolerance, least_tolerance);
        const float left = distance_left(trip, body, unit, std::max(tolerance, dead_end_tolerance));
        const bool has_arrived = left + trip.shortfall <= tolerance;
        if (has_arrived ||
            (trip.shortfall > 0 && trip.shortfall + least_tolerance > tolerance && left <= dead_end_tolerance)) {
            trip.end(has_arrived ? MoveStatus::arrived : trip.if_short);
            trip.is_hopeless = !has_arrived;
            trip.anchor = body.location.point;
            return has_arrived ? Milestone::arrival : Milestone::dead_end;
        }
    }
    const bool is_excused = !body.is_on_foot() || (trip.wants_path && (trip.wants_lane || trip.waypoints.empty()));
    if (is_excused || length_squared((body.location.point - trip.anchor) * unit) >= square(stall_distance)) {
        trip.anchor = body.location.point;
        trip.ticks_near_anchor = 0;
        trip.is_stalled = false;
    } else if (++trip.ticks_near_anchor >= stall_ticks && !trip.is_stalled) {
        trip.is_stalled = true;
        return Milestone::stall;
    }
    return Milestone::none;
}

// What is the same for everyone in a tick.
struct Pace {
    explicit Pace(const Clock& clock)
        : step(clock.step()),
          stall_ticks(clock.ticks(stall_time)),
          check_ticks(std::max(static_cast<std::uint32_t>(clock.ticks(check_interval)), 1U)),
          phase(static_cast<std::uint32_t>(clock.now % check_ticks)) {}

    bool is_check_due(std::uint32_t slot) const { return slot % check_ticks == phase; }

    float step;
    Tick stall_ticks;
    std::uint32_t check_ticks;
    std::uint32_t phase;
};

} // namespace

void Crowd::plan(const SearchBudget& budget) {
    State& state = *state_;
    state.change_profiles();
    state.planner.plan({state.slots, state.bodies, state.trips, state.terrains}, budget);
}

void Crowd::move(const Clock& clock) {
    State& state = *state_;
    const std::size_t count = state.bodies.size();
    const float unit = state.terrains.front().unit;
    const Pace pace{clock};
    const float step = pace.step;

    state.grid.rebuild(state.bodies, state.trips, unit);
    state.reports.prepare(chunk_count(count, walkers_per_job), reports_per_walker * walkers_per_job);
    // Others are seen only through the grid, so each walker can move at once. The grid's order keeps the cache warm.
    parallel_for(state.scheduler, count, walkers_per_job, [&](Chunk chunk) {
        Avoidance avoidance{state.grid, state.terrains, step};
        for (auto entry = static_cast<std::uint32_t>(chunk.begin); entry < chunk.end; ++entry) {
            const std::uint32_t slot = state.grid.slot[entry];
            Body& body = state.bodies[slot];
            Trip& trip = state.trips[slot];
            const auto report = [&](Milestone reached) {
                if (reached != Milestone::none) state.reports[chunk.index].push_back({slot, reached});
            };
            Passage& passage = state.passages[slot];
            const Terrain& terrain = terrain_of(state.terrains, body);
            report(body.is_on_foot()
                       ? move_on_foot(passage, trip, body, terrain, avoidance, {entry, step, pace.is_check_due(slot)})
                       : move_off_foot(passage, trip, body, unit, step));
            if (has_goal(trip.status)) report(check_progress(trip, body, unit, pace.stall_ticks));
        }
    });
    state.publish_reports();
}

void Crowd::State::publish_reports() {
    const auto empty = [&](auto&... lists) { ((lists.clear(), lists.reserve(bodies.capacity())), ...); };
    empty(arrivals, dead_ends, stalls, link_entries, link_exits);
    reports.drain([&](const Report& report) {
        const EntityId walker = slots.ids()[report.slot];
        switch (report.milestone) {
        case Milestone::arrival: arrivals.push_back(walker); break;
        case Milestone::dead_end: dead_ends.push_back(walker); break;
        case Milestone::stall: stalls.push_back(walker); break;
        case Milestone::link_entry: link_entries.push_back({walker, link_name(report.slot)}); break;
        case Milestone::link_exit: link_exits.push_back({walker, link_name(report.slot)}); break;
        case Milestone::none: break;
        }
    });
}

} // namespace troupe::motion
