// One tick of a crowd.
#include "avoidance.h"
#include "crowd_state.h"
#include "following.h"
#include "scouting.h"

#include <algorithm>

namespace troupe::motion {
namespace {

constexpr std::size_t walkers_per_job = 128;
constexpr std::size_t reports_per_walker = 3;
constexpr float check_interval = 0.25f; // Seconds between looks at the next waypoint.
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

Milestone heed_company(Trip& trip, const Body& body, const Company& company, Vec2 preferred, float step) {
    if (!has_joined_gathering(company, trip, body))
        return watch_headway(company, trip.headway, body, preferred, step) ? Milestone::blockage : Milestone::none;
    trip.end(MoveStatus::arrived);
    return Milestone::arrival;
}

struct Stride {
    std::uint32_t entry; // In the grid.
    float step;
    bool is_check_due;
};

Milestone move_on_foot(Passage& passage, const Tether& tether, Trip& trip, Body& body, const Terrain& terrain,
                       Avoidance& avoidance, Stride stride) {
    const auto [entry, step, is_check_due] = stride;
    track_waypoints(trip, body, terrain, step, is_check_due);
    const bool is_waiting = trip.is_bound_for_link() && passage.turn == Turn::waiting;
    Vec2 preferred = is_waiting ? passage.shuffle : preferred_velocity(trip, body, terrain.unit, step);
    if (body.def.host_driven) preferred = allow_for_lag(preferred, trip, body, terrain.unit, step);
    if (body.doorway.turn != Turn::none) preferred = heed_doorway(body, preferred);
    avoidance.steer(entry, body, trip, preferred);
    if (body.def.host_driven) {
        // Others must reckon with what it really does.
        body.intent = body.intent + tether.velocity - body.velocity;
        body.velocity =
            clamp_length(body.velocity + way_back(tether, trip, body, terrain.unit, step), body.def.max_speed);
    } else {
        walk(body, terrain.mesh, step);
    }
    turn(body, preferred, step);
    scout(body, trip, terrain, is_check_due && avoidance.is_among_waiters());
    if (terrain.is_uneven && is_check_due) watch_cost(trip, body, terrain, !avoidance.has_company());
    const bool is_at_link = trip.is_bound_for_link() && has_reached_link(trip, body, avoidance, terrain.unit, step);
    if (is_at_link && enter_link(passage, trip, body, terrain)) return Milestone::link_entry;
    const bool is_turning =
        trip.order.facing != Vec3{} && distance_left(trip, body, terrain.unit, trip.order.tolerance) < infinity;
    return heed_company(trip, body, avoidance.company(body), is_waiting || is_turning ? Vec2{} : preferred, step);
}

// Before a walker that the host drives is steered.
Milestone catch_up(Tether& tether, Trip& trip, Body& body, const Terrain& terrain, float step) {
    track_body(tether, trip, body, terrain);
    measure_velocity(tether, terrain.unit, step);
    if (std::exchange(tether.was_off_mesh, body.is_off_mesh) == body.is_off_mesh) return Milestone::none;
    return body.is_off_mesh ? Milestone::mesh_exit : Milestone::mesh_return;
}

// One that the host drives, and that has no path to follow: a player, or a body off the mesh.
void leave_to_host(const Tether& tether, const Trip& trip, Body& body, float unit, float step) {
    body.velocity = body.is_off_mesh ? way_back(tether, trip, body, unit, step) : Vec2{};
    body.intent = tether.velocity;
    body.impatience = 0;
    body.claim = {};
    turn(body, {}, step);
}

// On a link, or waiting for its tile.
Milestone move_off_foot(Passage& passage, Body& body, float unit, float step) {
    if (!body.is_on_link) {
        body.velocity = body.intent = {};
        return Milestone::none;
    }
    const bool is_at_end = cross_link(passage, body, unit, step);
    turn(body, body.velocity, step);
    return is_at_end ? Milestone::link_end : Milestone::none;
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
    state.take_up_bearings();
    state.planner.plan({state.slots, state.bodies, state.trips, state.terrains}, budget);
}

void Crowd::move(const Clock& clock) {
    State& state = *state_;
    const std::size_t count = state.bodies.size();
    const float unit = state.terrains.front().unit;
    const Pace pace{clock};
    const float step = pace.step;

    if (state.has_queues) state.queues.call({state.bodies, state.trips, state.passages, state.terrains}, step);
    state.doorways.call(state.bodies, state.trips, unit, step);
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
                if (reached != Milestone::none) state.reports[chunk.index].push_back({entry, reached});
            };
            Passage& passage = state.passages[slot];
            const Terrain& terrain = terrain_of(state.terrains, body);
            Tether& tether = state.tethers[slot];
            const bool is_driven = body.def.host_driven && !body.is_on_link;
            if (is_driven) report(catch_up(tether, trip, body, terrain, step));
            if (is_driven && (body.is_off_mesh || !has_goal(trip.status))) {
                leave_to_host(tether, trip, body, unit, step);
            } else if (body.is_on_foot()) {
                report(move_on_foot(passage, tether, trip, body, terrain, avoidance,
                                    {entry, step, pace.is_check_due(slot)}));
            } else {
                report(move_off_foot(passage, body, unit, step));
            }
            if (has_goal(trip.status)) report(check_progress(trip, body, unit, pace.stall_ticks));
        }
    });
    state.publish_reports(step);
}

// One at a time, and after everyone has moved, so that no two take the same spot.
bool Crowd::State::set_down(std::uint32_t entry, float step) {
    const std::uint32_t slot = grid.slot[entry];
    Body& body = bodies[slot];
    const Terrain& terrain = terrain_of(terrains, body);
    bystanders.clear();
    // The grid is a step old, and others may have been set down beside their places in it.
    const float range = 2 * landing_range(body, grid.largest_radius) + grid.largest_speed * step;
    grid.for_runs_near(entry, range, [&](std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t near = begin; near < end; ++near) {
            const Body& other = bodies[grid.slot[near]];
            const float above = other.elevation - body.elevation;
            const bool is_avoided = (body.def.manners.avoids >> other.def.manners.layer & 1U) != 0;
            if (is_avoided && other.is_on_foot() && above < body.def.height && -above < other.def.height)
                bystanders.push_back(&other);
        }
    });
    const std::optional<Location> spot = find_landing(trips[slot], body, terrain, bystanders);
    if (!spot) return false;
    if (*spot != body.location) {
        body.location = *spot;
        body.elevation = terrain.mesh.height(*spot);
    }
    leave_link(passages[slot], trips[slot], body, terrain.unit, step);
    tethers[slot].reel_in(body);
    return true;
}

void Crowd::State::publish_reports(float step) {
    const auto empty = [&](auto&... lists) { ((lists.clear(), lists.reserve(bodies.capacity())), ...); };
    empty(arrivals, dead_ends, stalls, blockages, link_entries, link_exits, mesh_exits, mesh_returns, bystanders);
    reports.drain([&](const Report& report) {
        const std::uint32_t slot = grid.slot[report.entry];
        const EntityId walker = slots.ids()[slot];
        switch (report.milestone) {
        case Milestone::arrival: arrivals.push_back(walker); break;
        case Milestone::dead_end: dead_ends.push_back(walker); break;
        case Milestone::stall: stalls.push_back(walker); break;
        case Milestone::blockage: blockages.push_back(walker); break;
        case Milestone::link_entry: link_entries.push_back({walker, link_name(slot)}); break;
        case Milestone::link_end:
            if (set_down(report.entry, step)) link_exits.push_back({walker, link_name(slot)});
            break;
        case Milestone::mesh_exit: mesh_exits.push_back(walker); break;
        case Milestone::mesh_return: mesh_returns.push_back(walker); break;
        case Milestone::none: break;
        }
    });
}

} // namespace troupe::motion
