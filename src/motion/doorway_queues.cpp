#include "doorway_queues.h"

#include "following.h"
#include "scouting.h"

#include <bit>

namespace troupe::motion {
namespace {

constexpr float turn_time = 10;        // Seconds for which one way may keep the other waiting.
constexpr float following_gap = 0.1f;  // Metres between two bodies in the file,
constexpr float following_time = 0.3f; // and seconds.
constexpr float yielding_gap = 0.15f;  // Metres to one who gives way.
constexpr float passing_gap = 0.12f;   // Metres that two need between them to walk abreast.
constexpr float waiting_pitch = 4;     // Radii between those who wait, which lets others walk through.
constexpr float closing_up = 1;        // Metres that are worth setting off for.
constexpr float overlook_time = 1.5f;  // Seconds without progress after which nobody waits behind a walker,
constexpr float forfeit_time = 4;      // and after which it no longer holds the doorway.
constexpr float plugging_time = 30;    // The same, for one that is inside where nobody can pass it.
constexpr std::uint32_t throng = 6;    // So many at one mouth take turns even where two could pass.
constexpr float threshold = 1;         // Metres before and beyond the entry that count as its mouth.
constexpr float widest_match = 3;      // Metres.

// Metres from the mouth at which the first waits.
float clearance(const Body& body) { return 1.2f + 2 * body.def.radius; }
float lanes_of(const Body& body) { return 1 + std::floor(body.doorway.width / (2 * body.def.radius + passing_gap)); }
float claim_of(const Body& body) {
    return static_cast<float>(body.def.manners.priority) * turn_time + body.doorway.seconds_held;
}
// A change of turns leaves a long corridor half empty, so there they last longer.
float turn_of(const Body& body) { return turn_time + 1.5f * body.doorway.length / body.def.max_speed; }
// A formation makes its own file.
bool is_in_file(const Body& body, const Trip& trip) {
    return lanes_of(body) == 1 && body.doorway.turn == Turn::called && !trip.is_endless;
}
std::uint32_t layer_of(const Body& body) { return 1U << body.def.manners.layer; }

// The speed from which it can stop in so many metres, with half its acceleration.
float stopping_speed(const Body& body, float metres) {
    return std::min(std::sqrt(body.def.acceleration * std::max(metres, 0.0f)), std::max(metres, 0.0f) / following_time);
}

// Negative beyond it. A mouth can be askew, so one that is far to its side is not past it.
float metres_to(const Mouth& entry, const Body& body, float unit) {
    const Vec2 beyond = (body.location.point - entry.point) * unit;
    const float depth = dot(beyond, entry.inwards);
    const bool is_past = depth > 0 && std::abs(cross(beyond, entry.inwards)) < depth + body.doorway.width;
    return is_past && body.doorway.detour == 0 ? -length(beyond) : length(beyond) + body.doorway.detour;
}

bool is_ready(const Body& body, const Trip& trip, float metres) {
    return stopping_speed(body, metres - clearance(body) - closing_up) < cruising_speed(trip, body);
}

// One that is shut out by somebody who stands in the mouth is not: the rest would fare no better.
bool is_stuck(const Body& body, const Trip& trip, float metres, float seconds, float step) {
    const bool is_shut_out = body.skirting.has_begun && metres < threshold && lanes_of(body) == 1;
    return static_cast<float>(trip.ticks_near_anchor) * step >= seconds && !is_shut_out;
}

// Those who wait are neither stuck nor blocked for as long as somebody gets through.
void wait_in_line(Trip& trip, const Body& body, float standstill) {
    trip.headway.seconds = std::min(trip.headway.seconds, standstill);
    if (trip.headway.seconds >= blocked_time) return;
    trip.headway.is_blocked = trip.is_stuck = false;
    trip.anchor = body.location.point;
    trip.ticks_near_anchor = 0;
}

} // namespace

void DoorwayQueues::call(std::span<Body> bodies, std::span<Trip> trips, float unit, float step) {
    users_.clear();
    users_.reserve(std::bit_ceil(bodies.size()));
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        Body& body = bodies[slot];
        if (body.doorway.turn == Turn::none) continue;
        leave_queue(body);
        const bool is_going = !trips[slot].waypoints.empty() && cruising_speed(trips[slot], body) > 0;
        if (body.is_on_foot() && (is_going || is_player(body, trips[slot]))) {
            users_.push_back({&body, &trips[slot]});
        } else {
            body.doorway = {};
            body.scouting.sight = 0;
        }
    }
    find_gates(unit);
    take_stock(unit, step);
    for (const User& user : users_) {
        if (!is_in_file(*user.body, *user.trip)) continue;
        const std::uint32_t size = std::min(gates_[user.exit].file_size, File::most);
        user.body->file = {user.exit + 1, static_cast<std::uint8_t>(size), user.body->doorway.is_inside};
    }
    std::erase_if(users_,
                  [](const User& user) { return user.body->file.is_inside || is_player(*user.body, *user.trip); });
    // Bodies lie in the order of their slots.
    std::ranges::sort(users_, {}, [](const User& user) { return std::tuple{user.entry, user.metres, user.body}; });
    for (auto first = users_.begin(); first != users_.end();) {
        const auto last =
            std::find_if(first, users_.end(), [&](const User& user) { return user.entry != first->entry; });
        serve({first, last}, step);
        first = last;
    }
}

// A sweep along X, in which each mouth is compared only with the gates that lie just behind.
void DoorwayQueues::find_gates(float unit) {
    uses_.clear();
    uses_.reserve(2 * users_.capacity());
    gates_.clear();
    gates_.reserve(2 * users_.capacity());
    for (std::uint32_t i = 0; i < users_.size(); ++i) {
        const Doorway& doorway = users_[i].body->doorway;
        // Inside, what it takes for the entry is just the next step.
        if (!doorway.is_inside || !is_in_file(*users_[i].body, *users_[i].trip))
            uses_.push_back({doorway.entry.point.x, 2 * i});
        uses_.push_back({doorway.exit.point.x, 2 * i + 1});
    }
    std::ranges::sort(uses_, {}, [](const Use& use) { return std::pair{use.x, use.index}; });
    auto nearby = gates_.size();
    for (const Use& use : uses_) {
        User& user = users_[use.index / 2];
        const bool is_exit = use.index % 2 != 0;
        const Mouth& mouth = is_exit ? user.body->doorway.exit : user.body->doorway.entry;
        while (nearby < gates_.size() && (mouth.point - gates_[nearby].mouth.point).x * unit > widest_match) ++nearby;
        auto gate = static_cast<std::uint32_t>(nearby);
        while (gate < gates_.size() && !is_same_mouth(gates_[gate].mouth, mouth, user.body->def.radius, unit)) ++gate;
        if (gate == gates_.size()) gates_.push_back({mouth});
        ++gates_[gate].users;
        (is_exit ? user.exit : user.entry) = gate;
    }
}

void DoorwayQueues::take_stock(float unit, float step) {
    for (User& user : users_) {
        Body& body = *user.body;
        Doorway& doorway = body.doorway;
        Gate& exit = gates_[user.exit];
        Gate& entry = user.entry == User::none ? exit : gates_[user.entry];
        user.metres = user.entry == User::none ? -infinity : metres_to(entry.mouth, body, unit);
        if (user.metres < 0) doorway.turn = Turn::called;
        if (user.metres < -threshold) doorway.is_inside = true;
        // Where one is stuck in a passage that is one wide, any who came the other way would only wedge it in.
        const bool is_plug = doorway.is_inside && lanes_of(body) == 1;
        if (is_stuck(body, *user.trip, user.metres, is_plug ? plugging_time : forfeit_time, step)) continue;
        if (doorway.turn == Turn::called) {
            exit.leavers |= layer_of(body);
            exit.file_size += static_cast<std::uint32_t>(lanes_of(body) == 1);
            const float seconds = user.trip->headway.seconds;
            const Traffic own{seconds, doorway.is_inside || user.metres < body.def.radius ? seconds : infinity};
            entry.traffic.include(own);
            exit.traffic.include(own);
        } else if (doorway.seconds_held > 0 || is_ready(body, *user.trip, user.metres)) {
            entry.claim = std::max(entry.claim, claim_of(body));
        }
    }
}

void DoorwayQueues::serve(std::span<const User> queue, float step) {
    const Gate& entry = gates_[queue.front().entry];
    // The first may be waiting for traffic that comes no further than its exit.
    Traffic traffic = gates_[queue.front().exit].traffic;
    traffic.include(entry.traffic);
    const User* leader = nullptr;
    float ahead = 0; // How many wait nearer to the mouth.
    for (const User& user : queue) {
        Body& body = *user.body;
        Doorway& doorway = body.doorway;
        const float cruising = cruising_speed(*user.trip, body);
        const float lanes = lanes_of(body);
        if (lanes > 1 && entry.users < throng) {
            if (is_ready(body, *user.trip, user.metres)) doorway.turn = Turn::called;
            continue;
        }
        float in_file = infinity;
        const bool follows = leader != nullptr && !user.trip->is_endless && doorway.turn <= leader->body->doorway.turn;
        if (follows && (body.def.manners.avoids & layer_of(*leader->body)) != 0) {
            const float room = body.def.radius + leader->body->def.radius + following_gap;
            in_file = stopping_speed(body, (user.metres - leader->metres) * lanes - room);
        }
        if (doorway.turn == Turn::waiting) in_file = call_or_hold(user, ahead, in_file);
        if (doorway.turn == Turn::waiting) ++ahead;
        doorway.speed = in_file;
        body.is_waiting = doorway.turn == Turn::waiting && in_file < cruising;
        body.is_in_line = in_file < cruising / 2;
        if (body.is_waiting) doorway.seconds_held += step;
        // That the next has a try is no news to one who is blocked.
        if (body.is_in_line)
            wait_in_line(*user.trip, body, user.trip->headway.is_blocked ? traffic.passing : traffic.called);
        if (!user.trip->is_endless && !is_stuck(body, *user.trip, user.metres, overlook_time, step)) leader = &user;
    }
}

float DoorwayQueues::call_or_hold(const User& user, float ahead, float in_file) {
    Body& body = *user.body;
    const Gate& entry = gates_[user.entry];
    Gate& exit = gates_[user.exit];
    const bool is_shut = (entry.leavers & body.def.manners.avoids) != 0;
    // The head of a queue speaks for all behind it. A formation goes through in one turn.
    const float claim = std::max(entry.claim, claim_of(body)) + (exit.leavers != 0 ? turn_of(body) : 0);
    const bool may_go = !is_shut && (user.trip->is_endless || claim >= exit.claim);
    if (may_go && (ahead == 0 || user.trip->is_endless) && in_file > 0 && is_ready(body, *user.trip, user.metres)) {
        body.doorway.turn = Turn::called;
        exit.leavers |= layer_of(body);
        return in_file;
    }
    const float cruising = cruising_speed(*user.trip, body);
    if (is_shut && user.metres < clearance(body) - body.def.radius) return -cruising / 2;
    const float spare = user.metres - clearance(body) - std::sqrt(ahead) * waiting_pitch * body.def.radius;
    const bool is_walking = length_squared(body.velocity) > square(cruising / 4);
    const float closing = spare > closing_up || is_walking ? stopping_speed(body, spare) : 0;
    return may_go ? std::max(in_file, closing) : closing;
}

void leave_queue(Body& body) {
    body.doorway.speed = infinity;
    body.is_waiting = body.is_in_line = false;
    body.file = {};
}

Vec2 heed_doorway(const Body& body, Vec2 preferred) {
    if (body.doorway.speed >= 0) return clamp_length(preferred, body.doorway.speed);
    return normalized(body.doorway.entry.point - body.location.point) * body.doorway.speed;
}

float speed_in_file(const Company& company, const Body& body) {
    const auto& [grid, entry, others, mesh] = company;
    const Vec2 heading = normalized(grid.presence[entry].ahead);
    float spare = infinity;
    for (std::size_t i = 0; i < others.count(); ++i) {
        const NeighbourGrid::Bearing& bearing = grid.bearings[others.entry(i)];
        const NeighbourGrid::Presence& other = grid.presence[others.entry(i)];
        if (!bearing.file.is_inside || other.standstill >= plugging_time) continue;
        // One that backs away from it needs room to turn at a bend.
        if (bearing.claim.is_borrowed && bearing.claim.rank + 1 == body.claim.rank)
            spare = std::min(spare, others.gap(i) - yielding_gap);
        if (bearing.file.exit != body.file.exit || body.claim.is_borrowed) continue;
        // Measured along both ways at once, only one of two can be ahead.
        if (!body.file.is_inside || dot(heading + normalized(other.ahead), others.offset(i)) > 0)
            spare = std::min(spare, others.gap(i) - following_gap);
    }
    return stopping_speed(body, spare);
}

} // namespace troupe::motion
