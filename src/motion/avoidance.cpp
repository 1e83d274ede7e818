#include "avoidance.h"

#include "right_of_way.h"
#include "velocity_program.h"

namespace troupe::motion {
namespace {

constexpr float agent_horizon = 1.2f;   // Seconds.
constexpr float wall_horizon = 0.15f;   // Short, because the mesh already keeps the body clear of walls.
constexpr float wall_standoff = 0.002f; // Metres. Right on a wall, rounding would nudge walkers into each other.
constexpr float parting_time = 0.3f;
constexpr float personal_space = 0.06f; // Metres.
constexpr float arms_length = 0.6f;     // Metres between two bodies.
constexpr float standing_speed = 0.05f; // Metres a second.
constexpr float patience = 1.0f;        // Seconds of being held up until a walker is fully impatient.
constexpr float held_up_share = 0.4f;   // Of its preferred speed, below which a walker that dodges is held up.
constexpr float deep_overlap = 0.05f;   // Metres. Two that are so far into each other are parting, not meeting.
constexpr float inertia = 0.03f;        // Seconds by which dodging lags, or it would flip from side to side.
constexpr float orbiting_range = 2.5f;  // Metres.
constexpr float widest_detour = radians(75);
constexpr std::size_t max_walls = max_half_planes - 2 * max_neighbours;

// Takes no more than the wall's horizon to reach its nearest point. One that is seen edge on is no hindrance, or a
// walker right on a straight wall would stop at each joint of it.
std::optional<HalfPlane> keep_off(const Wall& wall, LatticePoint place, float unit, float horizon) {
    const Vec2 from = (wall.from - place) * unit;
    const Vec2 run = (wall.to - wall.from) * unit;
    const float along = -dot(from, run) / length_squared(run);
    const Vec2 inwards = normalized(right_of(run));
    const Vec2 nearest = from + run * std::clamp(along, 0.0f, 1.0f);
    const bool is_beside = along >= 0 && along <= 1;
    if (!is_beside && -dot(from, inwards) < wall_standoff) return std::nullopt;
    const Vec2 normal = is_beside ? inwards : normalized(-nearest, inwards);
    return HalfPlane{normal, -std::max(length(nearest) - wall_standoff, 0.0f) / horizon};
}

} // namespace

Avoidance::Avoidance(const NeighbourGrid& grid, std::span<const Terrain> terrains, float step)
    : grid_(grid),
      terrains_(terrains),
      step_(step),
      horizons_{std::max(agent_horizon, step), std::max(parting_time, step), personal_space} {}

void Avoidance::steer(std::uint32_t entry, Body& body, const Trip& trip, Vec2 preferred) {
    entry_ = entry;
    look_around(body);
    const Vec2 ahead =
        trip.waypoints.empty() ? Vec2{} : (trip.waypoints[trip.next].point - body.location.point) * grid_.unit;
    if (grid_.has_fixtures && preferred != Vec2{}) {
        const bool ends_there = trip.next + 1 == trip.waypoints.size() || trip.is_bound_for_link();
        // Going round one who stands on the very end would be an orbit.
        if (!ends_there || !is_kept_from(ahead))
            preferred = skirt_fixtures(company(body), body, preferred, length(ahead));
    }
    const Vec2 onward = preferred;
    preferred = take_turns(body, trip, preferred);
    const bool bears_right = body.impatience > 0 && !body.claim.is_borrowed && !body.skirting.has_begun;
    const Vec2 aim = bears_right && is_anyone_before(ahead) ? detour(body, preferred) : preferred;
    if (aim == Vec2{} && !has_goal(trip.status)) overlook_bystanders();
    const Vec2 wish = body.velocity + clamp_length(aim - body.velocity, body.def.acceleration * step_);
    const float usual_speed = std::max({length(preferred), length(wish), 1.0f});
    body.velocity = short_of_the_rest(safe_velocity(body, wish, std::min(usual_speed, body.def.max_speed)));

    const bool is_held_up =
        body.velocity != wish && dot(body.velocity, preferred) < held_up_share * length_squared(preferred);
    body.impatience = std::clamp(body.impatience + (is_held_up ? step_ : -step_) / patience, 0.0f, 1.0f);
    body.intent = body.velocity + (preferred - body.velocity) * body.impatience;
    body.queueing_way = dot(body.velocity, onward) < length_squared(onward) / 2 ? normalized(onward) : Vec2{};
}

// Gives way to the stronger, or else keeps its place in a queue for as long as that moves.
Vec2 Avoidance::take_turns(Body& body, const Trip& trip, Vec2 preferred) const {
    const float seconds_without_progress = static_cast<float>(trip.ticks_near_anchor) * step_;
    const std::uint32_t rank = draw_rank(grid_.slot[entry_], body.def.manners.priority, seconds_without_progress);
    if (const auto retreat = give_way(company(body), rank, body, preferred)) return along_walls(body, *retreat);
    if (trip.headway.seconds >= patience) return preferred;
    return clamp_length(preferred, queueing_speed(company(body), body.claim.heading));
}

// One that stands does not shuffle for others who stand, nor for latecomers to its own goal, so groups come to rest.
void Avoidance::overlook_bystanders() {
    for (std::size_t i = 0; i < neighbours_.count; ++i) {
        const std::uint32_t other = neighbours_.entries[i];
        const bool is_bystander = grid_.bearings[other].standstill == infinity || grid_.has_arrived_for(entry_, other);
        if (is_bystander && neighbours_.gap(i) >= -wall_standoff) neighbours_.push[i] = -infinity;
    }
}

bool Avoidance::has_company() const {
    for (std::size_t i = 0; i < neighbours_.count; ++i) {
        if (neighbours_.gap(i) < arms_length) return true;
    }
    return false;
}

bool Avoidance::is_among_waiters() const {
    return std::ranges::any_of(std::span{neighbours_.entries}.first(neighbours_.count),
                               [&](std::uint32_t other) { return grid_.bearings[other].is_waiting; });
}

bool Avoidance::is_kept_from(Vec2 spot) const {
    const Neighbours& others = neighbours_;
    for (std::size_t i = 0; i < others.count; ++i) {
        const bool is_still = length(grid_.presence[others.entries[i]].intent) < standing_speed;
        const bool is_on_it = length(spot - others.offset(i)) < others.reach[i] + personal_space;
        if (is_still && is_on_it && others.gap(i) < arms_length) return true;
    }
    return false;
}

// Bearing right with a free way to a near spot would be an orbit.
bool Avoidance::is_anyone_before(Vec2 spot) const {
    const Vec2 way = normalized(spot);
    const float metres = length(spot);
    if (metres > orbiting_range) return true;
    for (std::size_t i = 0; i < neighbours_.count; ++i) {
        const Vec2 offset = neighbours_.offset(i);
        const Vec2 nearest = way * std::min(dot(offset, way), metres);
        if (dot(offset, way) > 0 && length(offset - nearest) < neighbours_.reach[i]) return true;
    }
    return false;
}

// A retreat into a wall turns along it.
Vec2 Avoidance::along_walls(const Body& body, Vec2 velocity) const {
    const Vec2 feeler = normalized(velocity) * (body.def.radius / grid_.unit);
    const Location reached = mesh_of(body).slide(body.location, body.location.point + feeler);
    return normalized(reached.point - body.location.point) * length(velocity);
}

// ORCA alone stands still for ever where a meeting is symmetric. Whoever is held up bears right, as the other will too,
// unless a wall is in the way.
Vec2 Avoidance::detour(const Body& body, Vec2 preferred) const {
    const Vec2 turn = unit_vector(square(body.impatience) * widest_detour);
    const Vec2 feeler = right_of(normalized(preferred)) * (body.def.radius / 2 / grid_.unit);
    const bool is_right_free = !mesh_of(body).ray_cast(body.location, body.location.point + feeler).blocked;
    return is_right_free ? rotated(preferred, turn) : preferred;
}

void Avoidance::look_around(Body& body) {
    const float touching = body.def.radius + personal_space;
    const float closing = body.def.max_speed + grid_.largest_speed;
    const float within_step = touching + closing * step_;
    const float within_horizon = touching + std::min(closing, 2 * body.def.max_speed) * horizons_.ahead;
    const float range = std::max(std::min(body.lookout, within_horizon), within_step);
    survey_neighbours(grid_, entry_, range, horizons_, neighbours_);
    // In a throng the next search need be only a little wider than this one's result.
    body.lookout = 1.15f * std::clamp(neighbours_.furthest, 0.0f, range);
}

Vec2 Avoidance::safe_velocity(const Body& body, Vec2 wish, float top_speed) const {
    const Neighbours& others = neighbours_;
    std::array<HalfPlane, max_half_planes> planes; // NOLINT(*-member-init): only those up to `count` are read.
    std::size_t count = 0;
    // Neither of two may use more than half of the gap between them in one step. Unlike ORCA's half-planes these can
    // always be met, so bodies never overlap however hard the crowd presses.
    bool is_free = true;
    for (std::size_t i = 0; i < others.count; ++i) {
        const float allowed = std::max(others.gap(i), 0.0f) / (2 * step_);
        if (allowed < top_speed) planes[count++] = {others.offset(i) * (-1 / others.distance[i]), -allowed};
        is_free &= dot({others.normal_x[i], others.normal_z[i]}, wish - body.intent) >= others.push[i];
    }
    // The path itself keeps off the walls.
    if (is_free && count == 0) return wish;

    const float horizon = std::max(wall_horizon, step_);
    std::array<Wall, max_walls> walls;
    for (const Wall& wall :
         std::span{walls}.first(mesh_of(body).walls_near(body.location, top_speed * horizon, walls))) {
        if (side(wall.from, wall.to, body.location.point) < 0) continue;
        if (const auto plane = keep_off(wall, body.location.point, grid_.unit, horizon)) planes[count++] = *plane;
    }
    const std::size_t firm = count;
    // In a jam the claims decide who moves where, and looking ahead would only hold everyone still.
    for (std::size_t i = 0; i < others.count && !body.claim.is_pressed; ++i) {
        if (others.push[i] == -infinity) continue;
        const Vec2 normal{others.normal_x[i], others.normal_z[i]};
        planes[count++] = {normal, dot(normal, body.intent) + others.push[i]};
    }
    const Vec2 best = choose_velocity(std::span{planes}.first(count), firm, wish, top_speed);
    // One that is free needs all of its acceleration, or it could orbit its goal.
    if (best == wish || !has_company()) return best;
    const Vec2 eased = best + (body.velocity - best) * (inertia / (inertia + step_));
    return choose_velocity(std::span{planes}.first(firm), firm, eased, top_speed);
}

// More can be within a step than it minds, as around a giant. It slows down so as to leave those their half of the gap.
Vec2 Avoidance::short_of_the_rest(Vec2 velocity) const {
    const float radius = grid_.radius[entry_];
    const float range = radius + 2 * step_ * length(velocity);
    if (neighbours_.furthest >= range) return velocity;
    const std::span minded = std::span{neighbours_.entries}.first(neighbours_.count);
    grid_.for_runs_near(entry_, range + grid_.largest_radius, [&](std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t other = begin; other < end; ++other) {
            if (!grid_.avoids(entry_, other) || std::ranges::count(minded, other) > 0) continue;
            const Vec2 offset = grid_.offset(entry_, other);
            const float gap = length(offset) - radius - grid_.radius[other];
            const float closing = 2 * step_ * dot(velocity, normalized(offset));
            if (gap > -deep_overlap && closing > std::max(gap, 0.0f))
                velocity = velocity * (std::max(gap, 0.0f) / closing);
        }
    });
    return velocity;
}

} // namespace troupe::motion
