#include "avoidance.h"

#include "doorway_queues.h"
#include "right_of_way.h"

namespace troupe::motion {
namespace {

constexpr float agent_horizon = 1.2f;   // Seconds.
constexpr float wall_horizon = 0.15f;   // Short, because the mesh already keeps the body clear of walls.
constexpr float wall_standoff = 0.002f; // Metres. Right on a wall, rounding would nudge walkers into each other.
constexpr float parting_time = 0.3f;
constexpr float patience = 1.0f;       // Seconds of being held up until a walker is fully impatient.
constexpr float held_up_share = 0.4f;  // Of its preferred speed, below which a walker that dodges is held up.
constexpr float deep_overlap = 0.05f;  // Metres. Two that are so far into each other are parting, not meeting.
constexpr float inertia = 0.03f;       // Seconds by which dodging lags, or it would flip from side to side.
constexpr float orbiting_range = 2.5f; // Metres.
constexpr float furthest_ahead = 30;   // Metres.
constexpr float widest_detour = radians(60);
constexpr float swerving_time = 0.3f;   // Seconds in which it bears fully right,
constexpr float straightening_time = 1; // and back.
constexpr int deepest_crush = 6;
constexpr std::size_t max_walls = max_half_planes - 2 * max_neighbours;

// From 0 at `low` to 1 at `high`.
float ramp(float value, float low, float high) { return std::clamp((value - low) * (1 / (high - low)), 0.0f, 1.0f); }

// One lane of a half-plane.
struct Limit {
    Vec2 normal;
    float least;
};

// Takes no more than the wall's horizon to reach its nearest point. One that is seen edge on is no hindrance, or a
// walker right on a straight wall would stop at each joint of it.
std::optional<Limit> keep_off(const Wall& wall, LatticePoint place, float unit, float horizon) {
    const Vec2 from = (wall.from - place) * unit;
    const Vec2 run = (wall.to - wall.from) * unit;
    const float along = -dot(from, run) / length_squared(run);
    const Vec2 inwards = normalized(right_of(run));
    const Vec2 nearest = from + run * std::clamp(along, 0.0f, 1.0f);
    const bool is_beside = along >= 0 && along <= 1;
    if (!is_beside && -dot(from, inwards) < wall_standoff) return std::nullopt;
    const Vec2 normal = is_beside ? inwards : normalized(-nearest, inwards);
    return Limit{normal, -std::max(length(nearest) - wall_standoff, 0.0f) / horizon};
}

// Bearing right with a free way to a near spot would be an orbit.
bool is_anyone_before(const Neighbours& others, Vec2 spot) {
    if (length_squared(spot) > square(orbiting_range)) return true;
    const Vec2 way = normalized(spot);
    for (std::size_t i = 0; i < others.count(); ++i) {
        const Vec2 offset = others.offset(i);
        const Vec2 nearest = way * std::min(dot(offset, way), length(spot));
        if (dot(offset, way) > 0 && length(offset - nearest) < others.reach(i)) return true;
    }
    return false;
}

// ORCA alone stands still for ever where a meeting is symmetric. Whoever is held up bears right, as the other will too,
// unless a wall is in the way.
Vec2 detour(const Company& company, const Body& body, Vec2 preferred) {
    if (body.clearance() <= body.def.radius / 2) {
        const Vec2 feeler = right_of(normalized(preferred)) * (body.def.radius / 2 / company.grid.unit);
        if (company.mesh.ray_cast(body.location, body.location.point + feeler).blocked) return preferred;
    }
    return rotated(preferred, unit_vector(std::max(body.swerve, square(body.impatience)) * widest_detour));
}

} // namespace

Avoidance::Avoidance(const NeighbourGrid& grid, std::span<const Terrain> terrains, float step)
    : grid_(grid),
      terrains_(terrains),
      step_(step),
      horizons_{std::max(agent_horizon, step), std::max(parting_time, step), personal_space} {}

void Avoidance::begin(std::uint32_t first) {
    party_.first = first;
    party_.range = top_speeds_ = {};
    party_.preferred = wishes_ = {};
    firm_ = 0;
    for (Member& member : members_) member.body = nullptr;
}

void Avoidance::join(std::size_t member, Body& body, const Trip& trip, Vec2 preferred) {
    members_[member].body = &body;
    members_[member].trip = &trip;
    members_[member].mesh = &terrain_of(terrains_, body).mesh;
    const float touching = body.def.radius + personal_space;
    const float closing = body.def.max_speed + grid_.largest_speed;
    const float within_step = touching + closing * step_;
    const float within_horizon = touching + std::min(closing, 2 * body.def.max_speed) * horizons_.ahead;
    party_.range[member] = std::max(std::min(body.lookout, within_horizon), within_step);
    party_.preferred.set(member, preferred);
    const Vec2 ahead = trip.waypoints.empty() ? Vec2{} : trip.waypoints[trip.next].point - body.location.point;
    body.ahead = clamp_length(ahead * grid_.unit, furthest_ahead);
}

void Avoidance::steer() {
    find_neighbours(grid_, party_);
    survey_neighbours(grid_, horizons_, party_, std::span{planes_}.subspan<first_soft>());
    for (std::size_t member = 0; member < party_size; ++member) {
        if (members_[member].body == nullptr) continue;
        take_aim(member);
        add_firm_planes(member);
    }
    const Vec2Lanes velocities = safe_velocities();
    for (std::size_t member = 0; member < party_size; ++member) {
        if (members_[member].body != nullptr) take_velocity(member, short_of_the_rest(member, velocities[member]));
    }
}

inline void Avoidance::take_aim(std::size_t member) {
    Member& own = members_[member];
    Body& body = *own.body;
    const Company company = this->company(member);
    own.onward = party_.preferred[member];
    if (!company.others.any_close(Trait::stays)) {
        body.skirting = {};
    } else if (own.onward != Vec2{}) {
        const bool ends_there = own.trip->next + 1 == own.trip->waypoints.size() || own.trip->is_bound_for_link();
        // Going round one who stands on the very end would be an orbit.
        if (!ends_there || !is_kept_from(company, body.ahead))
            own.onward = skirt_fixtures(company, body, own.onward, length(body.ahead));
    }
    own.aim = own.granted = take_turns(member);
    update_swerve(member);
    const bool bears_right = body.impatience + body.swerve > 0 && !body.claim.is_borrowed && !body.skirting.has_begun;
    if (bears_right && is_anyone_before(company.others, body.ahead)) own.aim = detour(company, body, own.granted);
    body.crush = 0;
    if (!has_goal(own.trip->status) && own.aim == Vec2{}) overlook_bystanders(member);

    const Vec2 wish = body.velocity + clamp_length(own.aim - body.velocity, body.def.acceleration * step_);
    const float usual_speed = std::sqrt(std::max({length_squared(own.granted), length_squared(wish), 1.0f}));
    wishes_.set(member, wish);
    top_speeds_[member] = std::min(usual_speed, body.def.max_speed);
}

// Gives way to the stronger, or else keeps its place in a queue for as long as that moves.
inline Vec2 Avoidance::take_turns(std::size_t member) const {
    const auto& [body, trip, mesh, onward, granted, aim] = members_[member];
    const Company company = this->company(member);
    if (trip->is_planted()) {
        body->claim = {};
        return {};
    }
    const float seconds_without_progress = static_cast<float>(trip->ticks_near_anchor) * step_;
    const Vec2 retreat = give_way(company, seconds_without_progress, step_, *body, onward);
    const float in_file = body->file.exit == 0 ? infinity : speed_in_file(company, *body);
    if (body->claim.is_borrowed || retreat != Vec2{}) return clamp_length(retreat, in_file);
    const float in_throng = trip->headway.seconds < patience ? party_.queueing_speed[member] : infinity;
    return clamp_length(onward, std::min(in_file, in_throng));
}

// Where many ways converge, all bear right before they meet, which makes a roundabout of what would be a jam. At a
// doorway the queue does better, and a formation follows its leader.
inline void Avoidance::update_swerve(std::size_t member) const {
    Body& body = *members_[member].body;
    const float speed = length(members_[member].onward);
    const float need =
        ramp(party_.crossers[member], 4, 6) * ramp(party_.pressure[member] / std::max(speed, 1.0f), 0.05f, 0.35f);
    const float target = speed == 0 || body.doorway.turn != Turn::none || members_[member].trip->is_endless ? 0 : need;
    body.swerve =
        std::clamp(target, body.swerve - step_ * (1 / straightening_time), body.swerve + step_ * (1 / swerving_time));
}

// One that stands does not shuffle for others who stand, nor for latecomers to its own goal, so groups come to rest.
// It does make room for two who overlap, and for those whom they push.
void Avoidance::overlook_bystanders(std::size_t member) {
    const auto& [grid, entry, others, mesh] = company(member);
    int crush = others.min_gap() < -wall_standoff ? deepest_crush : 0;
    for (std::size_t i = 0; i < others.count(); ++i) {
        if (others.gap(i) < personal_space / 2) crush = std::max(crush, grid.bearings[others.entry(i)].crush - 1);
    }
    members_[member].body->crush = static_cast<std::uint8_t>(crush);
    for (std::size_t i = 0; i < others.count(); ++i) {
        const std::uint32_t other = others.entry(i);
        const bool is_bystander = grid.presence[other].standstill == infinity || grid.has_arrived_for(entry, other);
        const bool needs_room = others.gap(i) < -wall_standoff || grid.bearings[other].crush > crush;
        if ((is_bystander && !needs_room) || members_[member].trip->is_planted())
            planes_[first_soft + i].least[member] = -infinity;
    }
}

void Avoidance::add_firm_planes(std::size_t member) {
    const Body& body = *members_[member].body;
    const Neighbours others{party_, member};
    const std::span soft = std::span{planes_}.subspan(first_soft, others.count());
    const float top_speed = top_speeds_[member];
    std::size_t count = 0;
    // Neither of two may use more than half of the gap between them in one step. Unlike ORCA's half-planes these can
    // always be met, so bodies never overlap however hard the crowd presses.
    const float within_step = 2 * step_ * top_speed;
    for (std::size_t i = 0; others.min_gap() < within_step && i < others.count(); ++i) {
        if (others.gap(i) >= within_step) continue;
        add_firm_plane(member, count++, others.offset(i) * (-1 / others.distance(i)),
                       std::max(others.gap(i), 0.0f) / (-2 * step_));
    }
    const float horizon = std::max(wall_horizon, step_);
    const auto rules_out_wish = [&](const HalfPlanes& plane) { return plane.violation(member, wishes_[member]) > 0; };
    // The path itself keeps off the walls.
    if (body.clearance() <= top_speed * horizon && (count > 0 || std::ranges::any_of(soft, rules_out_wish))) {
        std::array<Wall, max_walls> walls;
        const std::size_t found = members_[member].mesh->walls_near(body.location, top_speed * horizon, walls);
        for (const Wall& wall : std::span{walls}.first(found)) {
            if (side(wall.from, wall.to, body.location.point) < 0) continue;
            if (const auto limit = keep_off(wall, body.location.point, grid_.unit, horizon))
                add_firm_plane(member, count++, limit->normal, limit->least);
        }
    }
    // In a jam the claims decide who moves where, and looking ahead would only hold everyone still.
    if (!body.claim.is_pressed) return;
    for (HalfPlanes& plane : soft) plane.least[member] = -infinity;
}

inline void Avoidance::add_firm_plane(std::size_t member, std::size_t index, Vec2 normal, float least) {
    HalfPlanes& plane = planes_[first_soft - 1 - index];
    if (index == firm_) {
        plane.least.fill(-infinity);
        ++firm_;
    }
    plane.normal.set(member, normal);
    plane.least[member] = least;
}

Vec2Lanes Avoidance::safe_velocities() const {
    if (party_.most == 0) return wishes_;
    const std::span planes = std::span{planes_}.subspan(first_soft - firm_, firm_ + party_.most);
    Vec2Lanes best = choose_velocities(planes, firm_, wishes_, top_speeds_);
    const float lag = inertia / (inertia + step_);
    for (std::size_t member = 0; member < party_size; ++member) {
        // One that is free needs all of its acceleration, or it could orbit its goal.
        if (party_.min_gap[member] >= arms_length || best[member] == wishes_[member]) continue;
        best.set(member, best[member] + (members_[member].body->velocity - best[member]) * lag);
    }
    return choose_velocities(planes.first(firm_), firm_, best, top_speeds_);
}

// More can be within a step than it minds, as around a giant. It slows down so as to leave those their half of the gap.
inline Vec2 Avoidance::short_of_the_rest(std::size_t member, Vec2 velocity) const {
    const float radius = members_[member].body->def.radius;
    const float range = radius + 2 * step_ * top_speeds_[member];
    if (party_.furthest[member] >= range) return velocity;
    const std::uint32_t entry = company(member).entry;
    grid_.for_each_near(entry, range + grid_.largest_radius, [&](std::uint32_t other) {
        const auto is_it = [&](const Party::Rank& rank) { return std::cmp_equal(rank.entry[member], other); };
        if (!grid_.avoids(entry, other) || std::ranges::any_of(party_.ranks, is_it)) return;
        const Vec2 offset = grid_.offset(entry, other);
        const float gap = length(offset) - radius - grid_.radius(other);
        const float closing = 2 * step_ * dot(velocity, normalized(offset));
        if (gap > -deep_overlap && closing > std::max(gap, 0.0f)) velocity = velocity * (std::max(gap, 0.0f) / closing);
    });
    return velocity;
}

inline void Avoidance::take_velocity(std::size_t member, Vec2 velocity) {
    const auto& [body, trip, mesh, onward, granted, aim] = members_[member];
    const float along_aim = dot(velocity, aim);
    const bool is_slowed = std::max(dot(velocity, granted), along_aim) < held_up_share * length_squared(granted);
    const bool is_held_up = is_slowed && velocity != wishes_[member];
    body->velocity = velocity;
    body->impatience = std::clamp(body->impatience + (is_held_up ? step_ : -step_) / patience, 0.0f, 1.0f);
    body->intent = velocity + (granted - velocity) * body->impatience;
    const bool is_queueing = std::max(dot(velocity, onward), along_aim) < length_squared(onward) / 2;
    body->queueing_way = is_queueing ? normalized(onward) : Vec2{};
    // In a throng the next search need be only a little wider than this one's result.
    body->lookout = std::min(party_.furthest[member], party_.range[member]) * 1.05f + 2 * grid_.largest_speed * step_;
}

} // namespace troupe::motion
