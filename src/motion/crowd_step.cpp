// One tick of a crowd.
#include "avoidance.h"
#include "crowd_state.h"
#include "following.h"
#include "scouting.h"

#include <troupe/core/detail/prefetch.h>

#include <algorithm>

namespace troupe::motion {
namespace {

constexpr std::size_t walkers_per_job = 128;
constexpr std::size_t reports_per_walker = 3;
constexpr float check_interval = 0.25f; // Seconds between looks at the next waypoint.
constexpr std::uint32_t far_checks = 4; // One of so many goes all the way, if that is long.
constexpr float long_way = 6;           // Metres.
constexpr float near_sight = 2;         // Metres.
constexpr float stuck_time = 10;
constexpr float min_footing = 0.3f;  // Metres.
constexpr float min_clearing = 0.6f; // Metres.
constexpr float widest_clearing = 2.5f;
static_assert(walkers_per_job % party_size == 0);

void walk(Body& body, const Terrain& terrain, float step) {
    const NavMesh& mesh = terrain.mesh;
    const float units_per_speed = step / terrain.unit;
    const LatticePoint from = body.location.point;
    const LatticePoint to = from + body.velocity * units_per_speed;
    if (to == from) return;
    Clearing& known = body.clearing;
    if (known.centre != body.location) known = {};
    const float stride = length(body.velocity) * step + 2 * terrain.unit;
    known.radius -= stride;
    known.footing.radius -= stride;
    if (known.footing.radius > 0) {
        known.centre.point = body.location.point = to;
        if (!known.footing.is_level) body.elevation = mesh.height(body.location);
        return;
    }
    known.centre = body.location = mesh.slide(body.location, to);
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
    if (!company.others.any_close(Trait::stays) || !has_joined_gathering(company, trip, body, step))
        return watch_headway(company, trip.headway, body, preferred, step) ? Milestone::blockage : Milestone::none;
    return end_trip(trip, body, trip.shortfall <= trip.order.tolerance);
}

// Walking and dodging ask the mesh at every tick, unless they know what it would say.
void survey_ground(Body& body, const Terrain& terrain, bool has_company) {
    const NavMesh& mesh = terrain.mesh;
    const float rounding = 2 * terrain.unit;
    Clearing& known = body.clearing;
    if (known.centre != body.location) known = {.centre = body.location, .footing = {}};
    if (known.footing.radius < min_footing) known.footing = mesh.footing(body.location);
    known.radius = std::max(known.radius, known.footing.radius - rounding);
    if (!has_company || known.radius >= min_clearing) return;
    const auto wall = mesh.nearest_wall(body.location, widest_clearing);
    known.radius = 0.99f * (wall ? wall->distance : widest_clearing) - rounding;
}

// How far a walker looks along its path in a tick.
enum class Check : std::uint8_t { none, near, far };

// What is the same for everyone in a tick.
struct Pace {
    explicit Pace(const Clock& clock)
        : step(clock.step()),
          stuck_ticks(clock.ticks(stuck_time)),
          check_ticks(std::max(static_cast<std::uint32_t>(clock.ticks(check_interval)), 1U)),
          phase(static_cast<std::uint32_t>(clock.now % (far_checks * check_ticks))) {}

    Check check(std::uint32_t slot) const {
        const std::uint32_t beat = slot + phase;
        if (beat % check_ticks != 0) return Check::none;
        return beat / check_ticks % far_checks == 0 ? Check::far : Check::near;
    }

    float step;
    Tick stuck_ticks;
    std::uint32_t check_ticks;
    std::uint32_t phase;
};

// One walker's parts.
struct Walker {
    Body& body;
    Trip& trip;
    Passage& passage;
    Tether& tether;
    const Terrain& terrain;
    Check check;

    bool waits_for_link() const { return trip.is_bound_for_link() && passage.turn == Turn::waiting; }
};

// Before a walker that the host drives is steered.
Milestone catch_up(const Walker& walker, float step) {
    const auto& [body, trip, passage, tether, terrain, check] = walker;
    track_body(tether, trip, body, terrain);
    measure_velocity(tether, terrain.unit, step);
    if (std::exchange(tether.was_off_mesh, body.is_off_mesh) == body.is_off_mesh) return Milestone::none;
    return body.is_off_mesh ? Milestone::mesh_exit : Milestone::mesh_return;
}

bool is_steered(const Walker& walker) { return walker.body.is_on_foot() && !is_player(walker.body, walker.trip); }

// One that is on a link, is left to the host as a player or a body off the mesh is, or waits for its tile.
Milestone move_unsteered(const Walker& walker, float step) {
    const auto& [body, trip, passage, tether, terrain, check] = walker;
    if (body.is_on_link) {
        const bool is_at_end = cross_link(passage, body, terrain.unit, step);
        turn(body, body.velocity, step);
        return is_at_end ? Milestone::link_end : Milestone::none;
    }
    body.velocity = body.intent = {};
    if (!body.def.host_driven) return Milestone::none;
    if (body.is_off_mesh) body.velocity = way_back(tether, trip, body, terrain.unit, step);
    body.intent = tether.velocity;
    body.impatience = 0;
    body.claim = {};
    if (check != Check::none && !has_goal(trip.status)) scout_for_player(body, terrain);
    turn(body, {}, step);
    return Milestone::none;
}

// Long rays are dear, and what comes between a walker and a far waypoint can wait until it is near.
bool needs_look(const Walker& walker) {
    const Body& body = walker.body;
    if (length_squared(body.ahead) < square(long_way)) return true;
    const LatticePoint soon = body.location.point + normalized(body.ahead) * (near_sight / walker.terrain.unit);
    return body.clearance() <= near_sight && walker.terrain.mesh.ray_cast(body.location, soon).blocked;
}

// The velocity that it would take if nobody were near.
Vec2 set_out(const Walker& walker, float step) {
    const auto& [body, trip, passage, tether, terrain, check] = walker;
    track_waypoints(trip, body, terrain, step, check == Check::far || (check == Check::near && needs_look(walker)));
    Vec2 preferred = walker.waits_for_link() ? passage.shuffle : preferred_velocity(trip, body, terrain.unit, step);
    if (body.def.host_driven) preferred = allow_for_lag(preferred, trip, body, terrain.unit, step);
    return body.doorway.turn != Turn::none ? heed_doorway(body, preferred) : preferred;
}

// Once it has been steered.
Milestone move_on_foot(const Walker& walker, const Company& company, Vec2 preferred, float step) {
    const auto& [body, trip, passage, tether, terrain, check] = walker;
    if (body.def.host_driven) {
        // Others must reckon with what it really does.
        body.intent = body.intent + tether.velocity - body.velocity;
        body.velocity =
            clamp_length(body.velocity + way_back(tether, trip, body, terrain.unit, step), body.def.max_speed);
    } else {
        walk(body, terrain, step);
    }
    turn(body, preferred, step);
    if (check != Check::none || body.doorway.turn != Turn::none || body.scouting.sight == 0)
        scout(body, trip, terrain, company.others.any(Trait::waits));
    if (check != Check::none) {
        if (preferred != Vec2{}) survey_ground(body, terrain, company.others.count() > 0);
        if (terrain.is_uneven) watch_cost(trip, body, terrain, company.others.min_gap() >= arms_length);
    }
    const bool is_at_link = trip.is_bound_for_link() && has_reached_link(trip, body, company, terrain.unit, step);
    if (is_at_link && enter_link(passage, trip, body, terrain)) return Milestone::link_entry;
    const bool is_turning =
        trip.order.facing != Vec3{} && distance_left(trip, body, terrain.unit, trip.order.tolerance) < infinity;
    return heed_company(trip, body, company, walker.waits_for_link() || is_turning ? Vec2{} : preferred, step);
}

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
    const float step = clock.step();
    if (state.has_queues) state.queues.call({state.bodies, state.trips, state.passages, state.terrains}, step);
    state.doorways.call(state.bodies, state.trips, unit, step);
    state.grid.rebuild(state.bodies, state.trips, unit, state.scheduler);
    state.reports.prepare(chunk_count(count, walkers_per_job), reports_per_walker * walkers_per_job);
    // Others are seen only through the grid, so each walker can move at once.
    parallel_for(state.scheduler, count, walkers_per_job, [&](Chunk chunk) { state.move_entries(chunk, clock); });
    state.publish_reports(step);
}

void Crowd::State::move_entries(Chunk chunk, const Clock& clock) {
    const Pace pace{clock};
    Avoidance avoidance{grid, terrains, pace.step};
    const auto walker_at = [&](std::uint32_t entry) -> Walker {
        const std::uint32_t slot = grid.slot(entry);
        Body& body = bodies[slot];
        return {body, trips[slot], passages[slot], tethers[slot], terrain_of(terrains, body), pace.check(slot)};
    };
    const auto report = [&](std::uint32_t entry, Milestone reached) {
        if (reached != Milestone::none) reports[chunk.index].push_back({entry, reached});
    };
    for (auto first = static_cast<std::uint32_t>(chunk.begin); first < chunk.end; first += party_size) {
        const auto end = static_cast<std::uint32_t>(std::min(first + party_size, chunk.end));
        avoidance.begin(first);
        grid.prefetch_beyond(first);
        Lanes<std::optional<Walker>> party;
        for (std::uint32_t entry = first; entry < end; ++entry) {
            prefetch_walker(grid.slot(entry + party_size));
            const Walker& walker = party[entry - first].emplace(walker_at(entry));
            if (walker.body.def.host_driven && !walker.body.is_on_link) report(entry, catch_up(walker, pace.step));
            if (is_steered(walker)) avoidance.join(entry - first, walker.body, walker.trip, set_out(walker, pace.step));
        }
        avoidance.steer();
        for (std::uint32_t entry = first; entry < end; ++entry) {
            const Walker& walker = *party[entry - first];
            report(entry, is_steered(walker) ? move_on_foot(walker, avoidance.company(entry - first),
                                                            avoidance.preferred(entry - first), pace.step)
                                             : move_unsteered(walker, pace.step));
            if (has_goal(walker.trip.status))
                report(entry, check_progress(walker.trip, walker.body, grid.unit, pace.stuck_ticks));
        }
    }
}

// The grid's order is not that of the slots. Its padding can name a slot that has gone.
void Crowd::State::prefetch_walker(std::uint32_t slot) const {
    if (slot >= bodies.size()) return;
    prefetch(&bodies[slot], offsetof(Body, doorway) + 1);
    prefetch(&trips[slot], offsetof(Trip, waypoints) + 4 * sizeof(Location));
    prefetch(reinterpret_cast<const char*>(&trips[slot] + 1) - 1, 1);
}

// One at a time, and after everyone has moved, so that no two take the same spot.
bool Crowd::State::set_down(std::uint32_t entry, float step) {
    const std::uint32_t slot = grid.slot(entry);
    Body& body = bodies[slot];
    const Terrain& terrain = terrain_of(terrains, body);
    bystanders.clear();
    // The grid is a step old, and others may have been set down beside their places in it.
    const float range = 2 * landing_range(body, grid.largest_radius) + grid.largest_speed * step;
    grid.for_each_near(entry, range, [&](std::uint32_t near) {
        const Body& other = bodies[grid.slot(near)];
        const float above = other.elevation - body.elevation;
        const bool is_avoided = (body.def.manners.avoids >> other.def.manners.layer & 1U) != 0;
        if (is_avoided && other.is_on_foot() && above < body.def.height && -above < other.def.height)
            bystanders.push_back(&other);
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
    empty(arrivals, dead_ends, stuck, blockages, link_entries, link_exits, mesh_exits, mesh_returns, bystanders);
    reports.drain([&](const Report& report) {
        const std::uint32_t slot = grid.slot(report.entry);
        const EntityId walker = slots.ids()[slot];
        switch (report.milestone) {
        case Milestone::arrival: arrivals.push_back(walker); break;
        case Milestone::dead_end: dead_ends.push_back(walker); break;
        case Milestone::stuck: stuck.push_back(walker); break;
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
