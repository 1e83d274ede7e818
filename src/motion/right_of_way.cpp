// Priority inheritance (Okumura, Machida, Défago and Tamura, 2019), on open ground instead of a graph.
#include "right_of_way.h"

#include <troupe/core/random.h>

namespace troupe::motion {
namespace {

constexpr float pressing_impatience = 0.6f;
constexpr float pressing_gap = 0.7f;    // Metres between two bodies within which one can ask for room.
constexpr float passing_margin = 0.1f;  // Metres of room that it asks for beside its body.
constexpr float stepping_speed = 1.4f;  // Metres a second at which one with no goal makes room.
constexpr float queueing_space = 0.15f; // Metres that it leaves to the one ahead,
constexpr float queueing_time = 0.5f;   // and seconds.
constexpr float seconds_between_draws = 4;
constexpr std::uint64_t draws_by_priority = 2;
constexpr int lot_bits = 28;
constexpr std::uint32_t longest_file = 16;

struct Room {
    Vec2 step;    // Where the walker moves,
    Vec2 heading; // and the line along which it asks others for room in turn.
};

Room make_room(const Claim& own, const Claim& other, Vec2 away) {
    if (dot(own.heading, away) > 0) return {own.heading, own.heading};
    const Vec2 aside = right_of(other.heading) * (cross(other.heading, away) > 0 ? 1.0f : -1.0f);
    if (dot(own.heading, other.heading) <= 0.5f) {
        // Back, and off the other's line as soon as there is room beside it.
        const Vec2 back = normalized(other.heading * 3 + normalized(away));
        return {normalized(back + aside), back};
    }
    // The two are closing in on one way, shoulder to shoulder, as before a door.
    const Vec2 step = own.is_pressed ? normalized(aside - other.heading * 0.5f) : own.heading;
    return {step, step};
}

} // namespace

// Ranks lie far enough apart for one to be handed down a whole file.
std::uint32_t draw_rank(std::uint32_t slot, int priority, float seconds_without_progress) {
    const auto draws = static_cast<std::uint64_t>(seconds_without_progress / seconds_between_draws);
    const auto lot = static_cast<std::uint32_t>(Random{draws << 32 | slot}.next()) | (longest_file - 1);
    // Priority lapses where it has not helped: the other may have its back to a wall.
    if (draws >= draws_by_priority) return lot;
    const auto standing = static_cast<std::uint32_t>(priority + Manners::top_priority + 1);
    return standing << lot_bits | (lot & ((1U << lot_bits) - 1));
}

std::optional<Vec2> give_way(const Company& company, std::uint32_t rank, Body& body, Vec2 preferred) {
    const auto& [grid, entry, others, mesh] = company;
    const bool was_giving_way = body.claim.is_borrowed;
    const Claim own{.heading = normalized(preferred),
                    .rank = preferred == Vec2{} ? 0 : rank,
                    .is_pressed = body.impatience >= pressing_impatience};
    Claim& claim = body.claim = own;
    Vec2 retreat;
    for (std::size_t i = 0; i < others.count; ++i) {
        const Claim& other = grid.bearings[others.entries[i]].claim;
        if (!other.is_pressed && !was_giving_way) continue;
        const bool is_stronger = other.rank > claim.rank && other.rank / longest_file != own.rank / longest_file;
        if (!is_stronger || other.rank % longest_file == 0) continue;
        if (others.gap(i) > (was_giving_way ? 2 : 1) * pressing_gap) continue;
        // Latecomers to its own goal settle beside it, unless they cannot.
        if (grid.has_arrived_for(entry, others.entries[i]) &&
            grid.bearings[others.entries[i]].standstill < blocked_time)
            continue;
        const Vec2 away = -others.offset(i);
        const float off_line = cross(other.heading, away);
        if (dot(other.heading, away) <= 0 || std::abs(off_line) > others.reach[i] + passing_margin) continue;

        const Room room = make_room(own, other, away);
        claim = {.heading = room.heading,
                 .rank = other.rank - 1,
                 .is_borrowed = true,
                 .is_pressed = own.is_pressed || other.is_pressed};
        retreat = room.step;
    }
    if (!claim.is_borrowed) return std::nullopt;
    return retreat * std::min(std::max(length(preferred), stepping_speed), body.def.max_speed);
}

float queueing_speed(const Company& company, Vec2 heading) {
    const Neighbours& others = company.others;
    float speed = infinity;
    for (std::size_t i = 0; i < others.count; ++i) {
        const Vec2 way = company.grid.bearings[others.entries[i]].queueing_way;
        if (dot(way, heading) < 0.5f) continue;
        const Vec2 offset = others.offset(i);
        if (dot(heading, offset) <= 0 || std::abs(cross(heading, offset)) > others.reach[i]) continue;
        // Measured along both ways at once, only one of two can be ahead.
        if (dot(way + heading, offset) <= 0) continue;
        speed = std::min(speed, std::max(others.gap(i) - queueing_space, 0.0f) / queueing_time);
    }
    return speed;
}

} // namespace troupe::motion
