#include "link_queues.h"

#include "following.h"

#include <bit>
#include <tuple>

namespace troupe::motion {
namespace {

using Walkers = LinkQueues::Walkers;

constexpr std::uint32_t no_ticket_yet = ~0U;
constexpr float elbow_room = 0.25f;     // Metres between two bodies.
constexpr float joining_distance = 2;   // Metres behind the last place of a queue, beside the way that braking takes.
constexpr float near_enough = 0.1f;     // Metres from its place at which a waiter stands still.
constexpr float longest_silence = 10;   // Seconds that one may hang on a link before its queue counts as standing.
constexpr float shuffling_time = 0.35f; // Seconds in which a waiter would close the gap to its place.

float spacing(const Body& body) { return 2 * body.def.radius + elbow_room; }
// Leaves room to step off the link and pass between it and the first who waits.
float clearance(const Body& body) { return 2 * spacing(body); }

void excuse(Trip& trip, const Body& body) {
    trip.anchor = body.location.point;
    trip.ticks_near_anchor = 0;
    trip.is_stuck = false;
}

// Metres by which a waiter must move to be off the line along which somebody will leave the link.
Vec2 out_of_the_way(const Body& body, const Terrain& terrain, const Body& leaver, const Trip& onward) {
    if (onward.next + 1 >= onward.waypoints.size() || onward.is_bound_for_link()) return {};
    const Vec2 line = (onward.waypoints[onward.next + 1].point - leaver.location.point) * terrain.unit;
    const Vec2 here = (body.location.point - leaver.location.point) * terrain.unit;
    const Vec2 heading = normalized(line);
    const float room = body.def.radius + leaver.def.radius + elbow_room;
    const float along = dot(heading, here);
    const float aside = cross(heading, here);
    if (along <= 0 || along > length(line) + room || std::abs(aside) > room - near_enough) return {};
    for (const float side : {std::copysign(room, aside), -std::copysign(room, aside)}) {
        const Vec2 move = right_of(heading) * (side - aside);
        if (!terrain.mesh.ray_cast(body.location, body.location.point + move * (1 / terrain.unit)).blocked) return move;
    }
    return {};
}

// Each keeps to the line on which it came, so a queue takes the shape that the ground allows.
Vec2 to_place_in_queue(const Body& body, Vec2 to_start, float place) {
    const float metres = length(to_start);
    const float excess = metres - std::clamp(metres, clearance(body), place);
    return std::abs(excess) < near_enough ? Vec2{} : normalized(to_start, body.facing) * excess;
}

} // namespace

void LinkQueues::call(const Walkers& walkers, float step) {
    users_.clear();
    users_.reserve(std::bit_ceil(walkers.bodies.size()));
    for (std::uint32_t slot = 0; slot < walkers.bodies.size(); ++slot) enlist(walkers, slot);
    std::ranges::sort(users_, {}, [](const User& user) {
        return std::tuple{user.link, user.place.x, user.place.z, user.ticket, user.metres, user.slot};
    });
    for (auto first = users_.begin(); first != users_.end();) {
        const auto is_elsewhere = [&](const User& user) {
            return user.link != first->link || user.place != first->place;
        };
        const auto last = std::find_if(first, users_.end(), is_elsewhere);
        serve({first, last}, walkers, step);
        first = last;
    }
}

void LinkQueues::enlist(const Walkers& walkers, std::uint32_t slot) {
    const Body& body = walkers.bodies[slot];
    const Trip& trip = walkers.trips[slot];
    Passage& passage = walkers.passages[slot];
    const Terrain& terrain = terrain_of(walkers.terrains, body);
    const auto add = [&](User user) {
        if (static_cast<std::size_t>(user.link) >= terrain.mesh.link_count()) return false;
        const LinkDef& def = terrain.mesh.link(user.link);
        if (def.capacity == 0) return false;
        if (!def.from_end && !def.to_end) user.place = {};
        users_.push_back(user);
        return true;
    };
    if (body.is_on_link) {
        add({passage.link, passage.middle, 0, 0, slot, {}, false});
        return;
    }
    // A ticket outlasts a new path, and a corner that comes between its holder and the start.
    if (trip.links != 0 && body.is_on_foot() && (trip.is_bound_for_link() || passage.ticket != 0) &&
        cruising_speed(trip, body) > 0) {
        const auto end = static_cast<std::size_t>(std::countr_zero(trip.links));
        const Location& from = trip.waypoints[end - 1];
        const LatticePoint middle = middle_of(from, trip.waypoints[end]);
        const bool has_missed_turn = passage.turn == Turn::called && trip.is_stuck;
        if (middle != passage.middle || has_missed_turn) passage.ticket = 0;
        passage.middle = middle;
        const LinkId link = terrain.mesh.link_between(from, trip.waypoints[end]);
        const float metres = length(from.point - body.location.point) * terrain.unit;
        const std::uint32_t ticket = passage.ticket != 0 ? passage.ticket : no_ticket_yet;
        const auto order_of = [](const Location& at) { return std::tuple{at.polygon, at.point.x, at.point.z}; };
        if (add({link, middle, ticket, metres, slot, from.point, order_of(trip.waypoints[end]) < order_of(from)}))
            return;
    }
    passage.leave_queue();
}

void LinkQueues::serve(std::span<const User> queue, const Walkers& walkers, float step) {
    int room = walkers.terrains.front().mesh.link(queue.front().link).capacity;
    bool is_moving = false;
    std::uint32_t last_ticket = 0;
    std::array<float, 2> lengths{}; // In metres, of the files at the two ends.
    for (const User& user : queue) {
        const Body& body = walkers.bodies[user.slot];
        Trip& trip = walkers.trips[user.slot];
        Passage& passage = walkers.passages[user.slot];
        if (body.is_on_link) {
            --room;
            is_moving |= passage.seconds_still < longest_silence;
            continue;
        }
        const Terrain& terrain = terrain_of(walkers.terrains, body);
        const float speed = cruising_speed(trip, body);
        float& file = lengths[user.is_reversed ? 1 : 0];
        const float place = clearance(body) + file;
        if (passage.ticket == 0 && user.metres > place + joining_distance + square(speed) / body.def.acceleration) {
            passage.turn = Turn::none;
            continue;
        }
        if (passage.ticket == 0) passage.ticket = last_ticket + 1;
        last_ticket = passage.ticket;
        if (room-- > 0) {
            if (std::exchange(passage.turn, Turn::called) == Turn::waiting) excuse(trip, body);
            is_moving |= !trip.is_stuck;
            continue;
        }
        passage.turn = Turn::waiting;
        file += spacing(body);
        if (is_moving) excuse(trip, body);
        Vec2 move = to_place_in_queue(body, (user.start - body.location.point) * terrain.unit, place);
        const Body& first = walkers.bodies[queue.front().slot];
        const bool comes_this_way = first.is_on_link && first.location.point == user.start &&
                                    std::abs(first.elevation - body.elevation) < body.def.height;
        if (comes_this_way) move = move + out_of_the_way(body, terrain, first, walkers.trips[queue.front().slot]);
        passage.shuffle = clamp_length(move * (1 / std::max(shuffling_time, 2 * step)), speed);
    }
}

} // namespace troupe::motion
