#include "making_room.h"

namespace troupe::motion {
namespace {

constexpr float warning_time = 1; // Seconds before it would be run into at which one that stands steps aside.
constexpr float touching = 0.02f; // Metres between two bodies.

const Claim& claim_of(const Company& company, std::size_t i) {
    return company.grid.bearings[company.others.entry(i)].claim;
}

bool is_free(const Company& company, const Body& body, Vec2 metres) {
    return !company.mesh.ray_cast(body.location, body.location.point + metres * (1 / company.grid.unit)).blocked;
}

// The step that leaves it so many metres to the right of the line on which a neighbour goes.
Vec2 step_beside(Vec2 way, Vec2 offset, float metres) { return right_of(way) * (metres + cross(way, offset)); }

// Where walls turn a step of so many metres; zero if they leave less than a share of it.
Vec2 along_walls(const Company& company, const Body& body, Vec2 way, float metres, float min_share) {
    const float feeler = metres / company.grid.unit;
    const LatticePoint to = body.location.point + way * feeler;
    const LatticePoint reached = company.mesh.slide(body.location, to).point;
    if (reached == to) return way;
    const Vec2 gone = reached - body.location.point;
    return length(gone) < min_share * feeler ? Vec2{} : normalized(gone);
}

Vec2 far_along_walls(const Company& company, const Body& body, Vec2 way) {
    return along_walls(company, body, way, 3 * body.def.radius, 0.7f);
}

// The direction near `way` in which a passage goes on, which turns before a bend's outer corner.
Vec2 down_the_passage(const Company& company, const Body& body, Vec2 way) {
    constexpr int widest_turn = 14; // Seven to each side.
    const float sight = 4 * body.def.radius / company.grid.unit;
    Vec2 best = way;
    float furthest = 0;
    for (int turn = 0; turn <= widest_turn && furthest < 0.9f * sight; ++turn) {
        const int steps = turn % 2 == 0 ? -turn / 2 : (turn + 1) / 2;
        const Vec2 tried = rotated(way, unit_vector(static_cast<float>(steps) * radians(15)));
        const LatticePoint from = body.location.point;
        const float free = length(company.mesh.ray_cast(body.location, from + tried * sight).end.point - from);
        if (free > furthest) best = tried;
        furthest = std::max(furthest, free);
    }
    return best;
}

Room in_the_open(const Company& company, const Body& body, std::size_t asker, Vec2 away) {
    const Claim& own = body.claim;
    const Vec2 way = claim_of(company, asker).heading;
    if (own.heading != Vec2{} && dot(own.heading, away) > (own.is_pressed ? 0 : -0.3f))
        return {own.heading, own.heading};
    const float side = cross(way, away) > 0 ? 1 : -1;
    if (dot(own.heading, way) > 0.5f) {
        // The two are closing in on one way, shoulder to shoulder, as before a door.
        const Vec2 step = own.is_pressed ? normalized(right_of(way) * side - way * 0.5f) : own.heading;
        return {step, step};
    }
    // A niche that is too shallow for the other to pass would be a trap.
    const Vec2 aside = step_beside(way, company.others.offset(asker), side * company.others.reach(asker));
    if (body.file.is_inside && !is_free(company, body, aside)) {
        const Vec2 back = down_the_passage(company, body, way);
        return {back, back};
    }
    // Back, and off the other's line as soon as there is room beside it.
    const Vec2 back = normalized(way * 3 + away);
    return {normalized(back + right_of(way) * side), back};
}

} // namespace

// A retreat into a wall turns along it, or round a bend, and those behind must know.
std::optional<Room> make_room(const Company& company, const Body& body, std::size_t asker) {
    const Vec2 away = normalized(-company.others.offset(asker));
    const Room room = in_the_open(company, body, asker, away);
    if (body.clearance() > body.def.radius) return room;
    const auto is_retreat = [&](Vec2 way) {
        if (way == Vec2{} || dot(way, away) <= std::min(dot(room.step, away), 0.0f) - 0.2f) return false;
        // Its very first centimetres may lead into the other.
        return company.others.gap(asker) > touching || dot(along_walls(company, body, way, 0.03f, 0.2f), away) > 0;
    };
    for (const Vec2 wanted : {room.step, room.heading}) {
        const Vec2 way = along_walls(company, body, wanted, body.def.radius, 0.3f);
        if (way == room.step) return room;
        if (is_retreat(way)) return Room{way, way};
    }
    for (const Vec2 wanted : {right_of(away), -right_of(away)}) {
        if (const Vec2 way = far_along_walls(company, body, wanted); is_retreat(way)) return Room{way, way};
    }
    return std::nullopt;
}

Vec2 way_out_of_corner(const Company& company, const Body& body, std::size_t asker) {
    const Vec2 towards = company.others.offset(asker);
    const Vec2 one = far_along_walls(company, body, normalized(towards - right_of(towards)));
    const Vec2 other = far_along_walls(company, body, normalized(towards + right_of(towards)));
    const bool is_better = one != Vec2{} && dot(one - other, claim_of(company, asker).heading) > 0;
    return other == Vec2{} || is_better ? one : other;
}

Vec2 get_out_of_the_way(const Company& company, const Body& body, Vec2 preferred) {
    const Neighbours& others = company.others;
    for (std::size_t i = 0; i < others.count(); ++i) {
        const NeighbourGrid::Presence& other = company.grid.presence[others.entry(i)];
        if ((other.traits & Trait::barges) == 0) continue;
        const Vec2 way = normalized(other.intent);
        const float ahead = -dot(way, others.offset(i));
        const float beside = -cross(way, others.offset(i));
        const float room = others.reach(i) + passing_margin;
        if (ahead <= 0 || std::abs(beside) >= room || dot(preferred, way) > 0) continue;
        const float closing = length(other.intent) - dot(preferred, way);
        const float seconds = (ahead - std::sqrt(square(room) - square(beside))) / closing;
        // One who only shuffles will hardly keep on.
        if (seconds > warning_time * std::min(length(other.intent) / stepping_speed, 1.0f)) continue;
        // To the nearer side, else to the other, else back.
        Vec2 step = step_beside(way, others.offset(i), std::copysign(room, beside));
        if (!is_free(company, body, step)) step = step_beside(way, others.offset(i), -std::copysign(room, beside));
        if (!is_free(company, body, step)) step = down_the_passage(company, body, way) * room;
        const float haste = 2 * length(step) / std::max(seconds, 0.01f);
        return normalized(step) * std::min(std::max(haste, stepping_speed / 2), body.def.max_speed);
    }
    return {};
}

} // namespace troupe::motion
