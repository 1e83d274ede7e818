#include "scouting.h"

#include "doorway_queues.h"

#include <bit>

namespace troupe::motion {
namespace {

constexpr float usual_sight = 9;       // Metres, beside the way that braking takes.
constexpr float longest_sight = 30;    // Metres to a doorway, and as many through it.
constexpr float followers_sight = 5;   // Metres.
constexpr float players_notice = 2.5f; // Seconds.
constexpr float between_looks = 3;     // Metres.
constexpr float pace = 0.8f;           // Metres between the places at which the width is measured.
constexpr float passing_place = 2;     // Metres of wide ground that part one doorway from the next.
constexpr float spare_width = 2;       // Metres beside two bodies, beyond which a throng needs no order.
constexpr float facing_walls = -0.5f;  // The cosine of the angle between their normals.
constexpr float touch = 0.02f;         // Metres. Paths graze corners.
constexpr std::size_t max_walls = 16;

// The shortest line from wall to wall that a path crosses near one of its places.
struct Throat {
    Vec2 middle; // Metres from that place.
    Vec2 onwards;
    float width;
};

// A part of a path, in metres from a place on it.
struct Stretch {
    Vec2 way;
    float behind;
    float ahead;
};

std::optional<Throat> crossed(Vec2 one, Vec2 other, const Stretch& path) {
    const float width = length(other - one);
    const Vec2 across = normalized(other - one);
    const float slope = cross(path.way, across);
    if (std::abs(slope) < 0.1f) return std::nullopt;
    const float along_path = cross(one, across) / slope;
    const float along_throat = cross(one, path.way) / slope;
    if (along_path < -path.behind - touch || along_path > path.ahead + touch) return std::nullopt;
    if (along_throat < -touch || along_throat > width + touch) return std::nullopt;
    const Vec2 axis = right_of(across);
    return Throat{(one + other) * 0.5f, dot(axis, path.way) > 0 ? axis : -axis, width};
}

struct Sounding {
    std::optional<Throat> throat;
    float clearance; // Metres to the nearest wall, at the least.
};

Sounding sound(const Terrain& terrain, const Location& place, const Stretch& path, float widest) {
    std::array<Wall, max_walls> walls;
    const float radius = widest + pace / 2;
    const std::size_t count = terrain.mesh.walls_near(place, radius, walls);
    float clearance = count < max_walls ? radius : 0;
    std::array<Vec2, max_walls> nearest;
    std::array<Vec2, max_walls> normals;
    std::optional<Throat> best;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 from = (walls[i].from - place.point) * terrain.unit;
        const Vec2 run = (walls[i].to - walls[i].from) * terrain.unit;
        nearest[i] = from + run * std::clamp(-dot(from, run) / length_squared(run), 0.0f, 1.0f);
        clearance = std::min(clearance, length(nearest[i]));
        normals[i] = normalized(right_of(run));
        for (std::size_t j = 0; j < i; ++j) {
            const Vec2 between = nearest[j] - nearest[i];
            const bool are_facing = dot(normals[i], normals[j]) < facing_walls && dot(normals[i], between) > 0 &&
                                    dot(normals[j], between) < 0;
            if (!are_facing || length(between) >= (best ? best->width : widest)) continue;
            if (const auto throat = crossed(nearest[i], nearest[j], path)) best = throat;
        }
    }
    return {best, clearance};
}

// Calls `visit(place, stretch, metres)` at every pace from `resume` to `end` metres. It returns how many metres may be
// left out after that.
void pace_out(const Body& body, std::span<const Location> path, const Terrain& terrain, float resume, const float& end,
              const auto& visit) {
    Location start = body.location;
    float metres = 0;
    for (const Location& waypoint : path) {
        const Vec2 leg = waypoint.point - start.point;
        const float size = length(leg) * terrain.unit;
        const int paces = static_cast<int>(size / pace) + 1;
        const float stride = size / static_cast<float>(paces);
        Location place = start;
        for (int taken = 0; taken < paces; ++taken) {
            const float along = (static_cast<float>(taken) + 0.5f) * stride;
            if (metres + along > end) return;
            if (metres + along < resume) continue;
            place = terrain.mesh.ray_cast(place, start.point + leg * (along / std::max(size, touch))).end;
            const Stretch stretch{normalized(leg), std::min(along, pace), std::min(size - along, pace)};
            resume = metres + along + visit(place, stretch, metres + along);
        }
        metres += size;
        start = waypoint;
    }
}

Doorway find_doorway(const Body& body, std::span<const Location> path, const Terrain& terrain, float known,
                     float sight) {
    Doorway found;
    float end = sight;
    float start = 0;
    const float widest = 2 * body.def.radius + spare_width;
    pace_out(body, path, terrain, known, end, [&](const Location& place, const Stretch& stretch, float metres) {
        const auto [throat, clearance] = sound(terrain, place, stretch, widest);
        // Every place in a throat has a wall within half of its width.
        if (!throat) return clearance - widest / 2;
        found.exit = {place.point + throat->middle * (1 / terrain.unit), terrain.mesh.height(place), -throat->onwards};
        if (found.turn == Turn::none) {
            found.is_inside = metres < pace && sound(terrain, body.location, {stretch.way, 0, 0}, widest).throat;
            found.turn = found.is_inside ? Turn::called : Turn::waiting;
            start = metres;
            found.entry = {found.exit.point, found.exit.elevation, throat->onwards};
            found.width = throat->width;
            const float direct = length(place.point - body.location.point) * terrain.unit;
            found.detour = std::max(metres - direct - pace, 0.0f);
        }
        found.width = std::min(found.width, throat->width);
        found.length = metres - start;
        end = std::min(metres + passing_place, sight + longest_sight);
        return 0.0f;
    });
    return found;
}

Doorway next_doorway(const Body& body, const Trip& trip, const Terrain& terrain, float known, float sight) {
    if (trip.is_endless && trip.waypoints.size() == 1) {
        // A follower's goal is only its next step. It is likely to go straight on.
        const Vec2 onward =
            normalized(trip.waypoints[0].point - body.location.point) * (followers_sight / terrain.unit);
        const Location end = terrain.mesh.ray_cast(body.location, body.location.point + onward).end;
        return find_doorway(body, {&end, 1}, terrain, 0, sight);
    }
    const auto first_link = std::min<std::size_t>(std::countr_zero(trip.links), trip.waypoints.size());
    return find_doorway(body, std::span{trip.waypoints}.first(first_link).subspan(trip.next), terrain, known, sight);
}

// Metres ahead in which the last look found no doorway, unless the walker has left the line that it looked along.
float known_to_be_wide(const Body& body, LatticePoint waypoint, float unit) {
    const Scouting& last = body.scouting;
    if (body.doorway.turn != Turn::none || waypoint != last.waypoint) return 0;
    const Vec2 line = (waypoint - last.from) * unit;
    const Vec2 moved = (body.location.point - last.from) * unit;
    if (std::abs(cross(normalized(line), moved)) > pace || dot(line, moved) < 0) return 0;
    return std::min(last.sight, length(line)) - length(moved) - pace;
}

bool has_left(const Body& body, float unit) {
    const Vec2 beyond = (body.location.point - body.doorway.exit.point) * unit;
    return dot(beyond, body.doorway.exit.inwards) < 0 && length(beyond) < body.doorway.width + body.def.radius;
}

// A bend is no throat either, but there the way back turns.
bool has_room_behind(const Body& body, const Terrain& terrain) {
    const Vec2 back = body.doorway.entry.inwards * (-passing_place / 2 / terrain.unit);
    return !terrain.mesh.ray_cast(body.location, body.location.point + back).blocked;
}

} // namespace

// Walkers who come from different sides find one mouth at different places and angles.
bool is_same_mouth(const Mouth& one, const Mouth& other, float radius, float unit) {
    const Vec2 apart = (one.point - other.point) * unit;
    const Vec2 inwards = normalized(one.inwards + other.inwards);
    const float along = std::abs(dot(inwards, apart));
    return dot(one.inwards, other.inwards) > 0 && std::abs(one.elevation - other.elevation) < 1 &&
           along < passing_place && std::abs(cross(inwards, apart)) < 2 * radius + along / 2;
}

void scout(Body& body, const Trip& trip, const Terrain& terrain, bool is_among_waiters) {
    Scouting& last = body.scouting;
    Doorway& doorway = body.doorway;
    if (trip.waypoints.empty()) {
        last.sight = 0;
        return;
    }
    const bool is_backing_out = body.claim.is_borrowed && body.file.is_inside;
    const float usual_stride = trip.is_endless ? pace : between_looks;
    const auto has_moved = [&](LatticePoint now, LatticePoint then) {
        return length_squared((now - then) * terrain.unit) > square(is_backing_out ? pace / 4 : usual_stride);
    };
    const bool has_doorway = doorway.turn != Turn::none;
    const bool is_due = last.sight == 0 || (is_among_waiters && !has_doorway && last.sight < longest_sight) ||
                        has_moved(body.location.point, last.from) ||
                        has_moved(trip.waypoints.back().point, last.path_end) ||
                        (has_doorway && has_left(body, terrain.unit));
    if (!is_due) return;
    // Nothing can be found along a path that it has been pushed away from, and a new one is on its way.
    if (has_doorway && !terrain.mesh.is_straight(body.location, trip.waypoints[trip.next])) return;
    const float braking = square(body.def.max_speed) / body.def.acceleration;
    const bool is_queueing = is_among_waiters || body.is_waiting;
    const LatticePoint waypoint = trip.waypoints[trip.next].point;
    const float known = known_to_be_wide(body, waypoint, terrain.unit);
    last = {body.location.point, waypoint, trip.waypoints.back().point,
            is_queueing ? longest_sight : std::min(usual_sight + braking, longest_sight)};
    const Doorway before = std::exchange(doorway, next_doorway(body, trip, terrain, known, last.sight));
    if (has_doorway && doorway.turn != Turn::none &&
        is_same_mouth(before.exit, doorway.exit, body.def.radius, terrain.unit)) {
        // One that has backed right out waits for its next turn.
        if (!is_backing_out || !has_room_behind(body, terrain)) {
            doorway.turn = std::max(doorway.turn, before.turn);
            doorway.is_inside |= before.is_inside;
        }
        doorway.seconds_held = before.seconds_held;
    }
    if (doorway.turn == Turn::none) leave_queue(body);
}

void scout_for_player(Body& body, const Terrain& terrain) {
    body.doorway = {};
    body.scouting.sight = 0;
    const float speed = length(body.intent);
    if (!body.is_on_foot() || speed == 0) return;
    const Vec2 onward = body.intent * (longest_sight / speed / terrain.unit);
    const Location end = terrain.mesh.ray_cast(body.location, body.location.point + onward).end;
    body.doorway = find_doorway(body, {&end, 1}, terrain, 0, std::min(players_notice * speed, longest_sight));
    if (body.doorway.turn != Turn::none) body.doorway.turn = Turn::called;
}

} // namespace troupe::motion
