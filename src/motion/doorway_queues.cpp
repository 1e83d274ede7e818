#include "doorway_queues.h"

#include "following.h"
#include "scouting.h"

#include <bit>

namespace troupe::motion {
namespace {

constexpr float turn_time = 10;        // Seconds for which one way may keep the other waiting.
constexpr float following_gap = 0.1f;  // Metres between two bodies in the file,
constexpr float following_time = 0.3f; // and seconds.
constexpr float passing_gap = 0.12f;   // Metres that two need between them to walk abreast.
constexpr float waiting_pitch = 4;     // Radii between those who wait, which lets others walk through.
constexpr float closing_up = 1;        // Metres that are worth setting off for.
constexpr float overlook_time = 1.5f;  // Seconds without progress after which nobody waits behind a walker,
constexpr float forfeit_time = 4;      // and after which it no longer holds the doorway.
constexpr std::uint32_t throng = 6;    // So many at one mouth take turns even where two could pass.
constexpr float widest_match = 2;      // Metres.

// Metres from the mouth at which the first waits.
float clearance(const Body& body) { return 1.2f + 2 * body.def.radius; }
float lanes_of(const Body& body) { return 1 + std::floor(body.doorway.width / (2 * body.def.radius + passing_gap)); }
int claim_of(const Body& body) {
    return body.def.manners.priority + static_cast<int>(std::min(body.doorway.seconds_held / turn_time, 1e3f));
}
std::uint32_t layer_of(const Body& body) { return 1U << body.def.manners.layer; }

// The speed from which it can stop in so many metres, with half its acceleration.
float stopping_speed(const Body& body, float metres) {
    return std::min(std::sqrt(body.def.acceleration * std::max(metres, 0.0f)), std::max(metres, 0.0f) / following_time);
}

bool is_ready(const Body& body, const Trip& trip, float metres) {
    return stopping_speed(body, metres - clearance(body) - closing_up) < cruising_speed(trip, body);
}

bool is_stuck(const Trip& trip, float seconds, float step) {
    return static_cast<float>(trip.ticks_near_anchor) * step >= seconds;
}

} // namespace

void DoorwayQueues::call(std::span<Body> bodies, std::span<Trip> trips, float unit, float step) {
    users_.clear();
    users_.reserve(std::bit_ceil(bodies.size()));
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        Body& body = bodies[slot];
        if (body.doorway.turn == Turn::none) continue;
        body.doorway.speed = infinity;
        body.is_waiting = false;
        if (body.is_on_foot() && !trips[slot].waypoints.empty() && cruising_speed(trips[slot], body) > 0) {
            users_.push_back({&body, &trips[slot]});
        } else {
            body.doorway = {};
            body.scouting.sight = 0;
        }
    }
    find_gates(unit);
    take_stock(unit, step);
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
        uses_.push_back({users_[i].body->doorway.entry.point.x, 2 * i});
        uses_.push_back({users_[i].body->doorway.exit.point.x, 2 * i + 1});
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
        Gate& entry = gates_[user.entry];
        const Vec2 beyond = (body.location.point - entry.mouth.point) * unit;
        const bool is_inside = body.doorway.detour == 0 && dot(beyond, entry.mouth.inwards) > 0;
        user.metres = is_inside ? -length(beyond) : length(beyond) + body.doorway.detour;
        if (user.metres < body.def.radius) body.doorway.turn = Turn::called;
        if (is_stuck(*user.trip, forfeit_time, step)) continue;
        if (body.doorway.turn == Turn::called) {
            gates_[user.exit].leavers |= layer_of(body);
        } else if (is_ready(body, *user.trip, user.metres)) {
            entry.claim = std::max(entry.claim, claim_of(body));
        }
    }
}

void DoorwayQueues::serve(std::span<const User> queue, float step) {
    const Gate& entry = gates_[queue.front().entry];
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
        // A formation makes its own file.
        const bool follows = leader != nullptr && !user.trip->is_endless && doorway.turn <= leader->body->doorway.turn;
        if (follows && (body.def.manners.avoids & layer_of(*leader->body)) != 0) {
            const float room = body.def.radius + leader->body->def.radius + following_gap;
            in_file = stopping_speed(body, (user.metres - leader->metres) * lanes - room);
        }
        if (doorway.turn == Turn::waiting) {
            const bool is_shut = (entry.leavers & body.def.manners.avoids) != 0;
            // A formation goes through in one turn.
            const bool may_go = !is_shut && (user.trip->is_endless || gates_[user.exit].claim <= claim_of(body));
            doorway.seconds_held = is_shut ? doorway.seconds_held + step : 0;
            if (may_go && (ahead == 0 || user.trip->is_endless) && in_file > 0 &&
                is_ready(body, *user.trip, user.metres)) {
                doorway.turn = Turn::called;
                gates_[user.exit].leavers |= layer_of(body);
            } else {
                const float spare = user.metres - clearance(body) - std::sqrt(ahead) * waiting_pitch * body.def.radius;
                const bool is_walking = length_squared(body.velocity) > square(cruising / 4);
                const float closing = spare > closing_up || is_walking ? stopping_speed(body, spare) : 0;
                in_file = may_go ? std::max(in_file, closing) : closing;
                if (is_shut && user.metres < clearance(body) - body.def.radius) in_file = -cruising / 2;
                ++ahead;
            }
        }
        doorway.speed = in_file;
        body.is_waiting = doorway.turn == Turn::waiting && in_file < cruising;
        if (in_file < cruising / 2) {
            user.trip->anchor = body.location.point;
            user.trip->ticks_near_anchor = 0;
            user.trip->is_stalled = false;
        }
        if (!user.trip->is_endless && !is_stuck(*user.trip, overlook_time, step)) leader = &user;
    }
}

Vec2 heed_doorway(const Body& body, Vec2 preferred) {
    if (body.doorway.speed >= 0) return clamp_length(preferred, body.doorway.speed);
    return normalized(body.doorway.entry.point - body.location.point) * body.doorway.speed;
}

} // namespace troupe::motion
