#include "hindrance.h"

namespace troupe::motion {
namespace {

constexpr float skirting_margin = 0.08f; // Metres that are left beside it.
constexpr float standing_speed = 0.05f;  // Metres a second.
constexpr float waiting_share = 0.1f;    // Of its speed, with which one that has found no way round leans on.
constexpr float joining_gap = 0.15f;     // Metres between two bodies.
constexpr float squarely = 0.8f;         // The cosine of the angle within which another is in front.
constexpr float full_share = 0.5f;       // Of the ground, covered by bodies.
constexpr float joining_time = 1.5f;     // Seconds without headway.
constexpr float finding_time = 3;        // Seconds at the rim, beside those for walking round it.
constexpr float gathering_haste = 0.3f;  // Time counts for less on the way round a gathering, to a free place.
constexpr float dead_end_haste = 2;      // It counts for more once one way round has proved shut.
constexpr float stride_time = 0.2f;      // Seconds' worth of walking that count as progress.
constexpr float deepest_setback = 1.5f;  // Metres that it must make good, however far it was pushed back.

// Those who will not make room: they cannot move, or have arrived where the walker is going.
bool is_fixture(const Company& company, std::uint32_t other) {
    const NeighbourGrid& grid = company.grid;
    if (grid.is_immovable(other)) return (grid.presence[other].traits & Trait::stays) != 0;
    return grid.has_arrived_for(other, company.entry);
}

// Whether the walker could touch a neighbour, who is otherwise behind a wall.
bool is_within_reach(const Company& company, const Body& body, std::size_t i) {
    const Neighbours& others = company.others;
    if (others.gap(i) < body.clearance()) return true;
    const LatticePoint there = body.location.point + others.offset(i) * (1 / company.grid.unit);
    return length(there - company.mesh.ray_cast(body.location, there).end.point) * company.grid.unit <
           others.reach(i) + joining_gap;
}

// A bit for each neighbour that is one, and is close.
std::uint32_t close_fixtures(const Company& company) {
    const Neighbours& others = company.others;
    std::uint32_t fixtures = 0;
    for (std::size_t i = 0; i < others.count(); ++i) {
        if (others.gap(i) < close_gap && is_fixture(company, others.entry(i))) fixtures |= 1U << i;
    }
    return fixtures;
}

// The first direction, turning to the right for a `hand` of 1 and to the left for -1, that passes all fixtures.
Vec2 first_clear_way(const Neighbours& others, std::uint32_t fixtures, Vec2 way, float metres_ahead, float hand) {
    // Each turn can bring another into the way.
    for (std::size_t turns = 0; turns < others.count(); ++turns) {
        const Vec2 before = way;
        for (std::size_t i = 0; i < others.count(); ++i) {
            if ((fixtures >> i & 1U) == 0 || others.gap(i) > metres_ahead) continue;
            const Vec2 towards = others.offset(i) * (1 / others.distance(i));
            const float sine = std::min((others.reach(i) + skirting_margin) / others.distance(i), 1.0f);
            const float cosine = std::sqrt(1 - square(sine));
            if (dot(way, towards) > cosine + 1e-4f) way = rotated(towards, {cosine, sine * hand});
        }
        if (way == before) break;
    }
    return way;
}

bool is_walled(const Company& company, const Body& body, std::uint32_t fixtures, Vec2 way) {
    const LatticePoint from = body.location.point;
    const float feeler = skirting_margin / company.grid.unit;
    const LatticePoint to = from + way * feeler;
    const LatticePoint reached = company.mesh.slide(body.location, to).point;
    if (reached == to) return false;
    // Gliding along the wall is no help if that leads into the wedge between it and a fixture.
    const Vec2 glide = normalized(reached - from);
    return dot(reached - from, way) < feeler / 2 ||
           first_clear_way(company.others, fixtures, glide, skirting_margin, 1) != glide;
}

// Whether one of those who have arrived is within `gap` metres, between the walker and the goal.
bool is_behind_gathering(const Company& company, const Body& body, Vec2 to_goal, float gap) {
    const Neighbours& others = company.others;
    for (std::size_t i = 0; i < others.count(); ++i) {
        if (others.gap(i) > gap || !company.grid.has_arrived_for(others.entry(i), company.entry)) continue;
        if (dot(others.offset(i), to_goal) < squarely * others.distance(i) * length(to_goal)) continue;
        if (is_within_reach(company, body, i)) return true;
    }
    return false;
}

// Square metres covered by the bodies of those who have arrived at the walker's goal, which is `metres` away.
float gathered_area(const Company& company, float metres) {
    const NeighbourGrid& grid = company.grid;
    float area = 0;
    grid.for_each_near(company.entry, 2 * metres, [&](std::uint32_t other) {
        if (grid.has_arrived_for(other, company.entry)) area += pi * square(grid.radius(other));
    });
    return area;
}

bool becomes_blocked(Headway& headway) {
    if (headway.is_blocked || headway.seconds < blocked_time) return false;
    headway = {.seconds = headway.seconds, .is_blocked = true};
    return true;
}

} // namespace

bool is_kept_from(const Company& company, Vec2 spot) {
    const Neighbours& others = company.others;
    for (std::size_t i = 0; i < others.count(); ++i) {
        const bool is_still = length(company.grid.presence[others.entry(i)].intent) < standing_speed;
        const bool is_on_it = length(spot - others.offset(i)) < others.reach(i) + personal_space;
        if (is_still && is_on_it && others.gap(i) < arms_length) return true;
    }
    return false;
}

Vec2 skirt_fixtures(const Company& company, Body& body, Vec2 preferred, float metres_ahead) {
    const Vec2 ahead = normalized(preferred);
    Skirting& skirting = body.skirting;
    std::uint32_t fixtures = close_fixtures(company);
    if (fixtures == 0) skirting = {};
    for (std::size_t i = 0; i < company.others.count(); ++i) {
        if ((fixtures >> i & 1U) != 0 && !is_within_reach(company, body, i)) fixtures ^= 1U << i;
    }
    const auto clear_way = [&](float hand) {
        return first_clear_way(company.others, fixtures, ahead, metres_ahead, hand);
    };
    const Vec2 right = clear_way(1);
    if (right == ahead) return preferred;
    const Vec2 left = clear_way(-1);
    if (!skirting.has_begun) skirting.is_leftwards = dot(left, ahead) > dot(right, ahead);
    skirting.has_begun = true;
    for (; skirting.dead_ends < 2; ++skirting.dead_ends, skirting.is_leftwards = !skirting.is_leftwards) {
        const Vec2 way = skirting.is_leftwards ? left : right;
        if (!is_walled(company, body, fixtures, way)) return way * length(preferred);
    }
    return preferred * waiting_share;
}

bool has_joined_gathering(const Company& company, Trip& trip, const Body& body, float step) {
    if (trip.status != MoveStatus::moving || trip.waypoints.empty() || trip.is_cut_short) return false;
    if (!is_behind_gathering(company, body, {}, close_gap)) return false;
    trip.seconds_at_gathering += step;
    // The goal itself may be off the ground, or out of reach.
    const Vec3 to_goal = company.mesh.position(trip.waypoints.back()) - company.mesh.position(body.location);
    const float metres = length(to_goal);
    // Latecomers who jostle each other seem to get on, so the time for finding a place is limited too.
    const bool has_waited = trip.headway.seconds >= joining_time ||
                            (trip.seconds_at_gathering - finding_time) * body.def.max_speed > 2 * metres;
    // A wall between the two can make any side the near one.
    if (!has_waited && !is_behind_gathering(company, body, flat(to_goal), joining_gap)) return false;
    const float area = gathered_area(company, metres);
    // Until the ground nearer to the goal is full it walks on round the rim, which keeps the gathering compact. Walls
    // can prevent that, and then it is enough that those ahead could make a file.
    if (area >= full_share * pi * square(std::max(metres - body.def.radius, 0.0f))) return true;
    return has_waited && area >= body.def.radius * metres;
}

bool watch_headway(const Company& company, Headway& headway, const Body& body, Vec2 preferred, float step) {
    if (body.is_in_line) {
        headway.seconds += step;
        headway.is_queueing = false;
        return becomes_blocked(headway);
    }
    const float speed = length(preferred);
    const float advance = speed > 0 ? dot(body.velocity, preferred) / speed : 0;
    headway.metres = std::max(headway.metres + advance * step, -deepest_setback);
    // The notches of a row allow a little headway that leads nowhere.
    const float stride = (body.skirting.has_begun ? 3 : 1) * stride_time * speed;
    if (speed == 0 || headway.metres >= stride) headway = {};
    // One that bears right round a throng gets on, though hardly along its way.
    if (advance >= speed / (body.swerve > 0 && body.impatience == 0 ? 4.0f : 2.0f)) return false;

    // Whoever waits behind others takes over their news, so a throng is blocked only once none of it gets on.
    const Neighbours& others = company.others;
    const float min_ahead = others.standstill(!body.claim.is_borrowed);
    float haste = body.skirting.dead_ends > 0 ? dead_end_haste : 1;
    for (std::size_t i = 0; others.any_close(Trait::stays) && i < others.count(); ++i) {
        if (others.gap(i) < close_gap && company.grid.has_arrived_for(others.entry(i), company.entry))
            haste = gathering_haste;
    }
    headway.seconds = others.min_gap() < close_gap ? std::min(headway.seconds, min_ahead) + haste * step : 0;
    headway.is_queueing = !headway.is_blocked && (min_ahead < blocked_time || haste < 1);
    return becomes_blocked(headway);
}

} // namespace troupe::motion
