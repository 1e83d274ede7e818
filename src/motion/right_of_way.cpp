// Priority inheritance (Okumura, Machida, Défago and Tamura, 2019), on open ground instead of a graph.
#include "right_of_way.h"

#include <troupe/core/random.h>

#include <bit>

namespace troupe::motion {
namespace {

constexpr float pressing_impatience = 0.6f;
constexpr float pressing_gap = 0.7f;   // Metres between two bodies within which one can ask for room.
constexpr float passing_margin = 0.1f; // Metres of room that it asks for beside its body.
constexpr float stepping_speed = 1.4f; // Metres a second at which one with no goal makes room.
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

// One that gets nowhere draws again every few seconds, so that no wedge lasts. Ranks lie far enough apart for one to
// be handed down a whole file.
std::uint32_t draw_rank(std::uint32_t slot, int priority, float seconds_without_progress) {
    const auto draws = static_cast<std::uint64_t>(seconds_without_progress / seconds_between_draws);
    const auto lot = static_cast<std::uint32_t>(Random{draws << 32 | slot}.next()) | (longest_file - 1);
    // Priority lapses where it has not helped: the other may have its back to a wall.
    if (draws >= draws_by_priority) return lot;
    const auto standing = static_cast<std::uint32_t>(priority + Manners::top_priority + 1);
    return standing << lot_bits | (lot & ((1U << lot_bits) - 1));
}

} // namespace

Vec2 give_way(const Company& company, float seconds_without_progress, Body& body, Vec2 preferred) {
    const auto& [grid, entry, others, mesh] = company;
    // Backing out of a doorway takes a while. In the open, a stream would sweep along one that kept on giving way.
    const bool was_giving_way = body.claim.is_borrowed && (body.doorway.turn != Turn::none || preferred == Vec2{});
    const std::uint32_t rank = draw_rank(grid.slot(entry), body.def.manners.priority, seconds_without_progress);
    Claim& claim = body.claim;
    claim.heading = normalized(preferred);
    claim.rank = preferred == Vec2{} ? 0 : rank;
    claim.is_borrowed = false;
    claim.is_pressed = body.impatience >= pressing_impatience;
    std::uint32_t rivals = was_giving_way ? (1U << others.count()) - 1 : others.pressers();
    if (rivals == 0) return {};
    const Claim own = claim;
    Vec2 retreat;
    for (; rivals != 0; rivals &= rivals - 1) {
        const auto i = static_cast<std::size_t>(std::countr_zero(rivals));
        const Claim& other = grid.bearings[others.entry(i)].claim;
        const Vec2 away = -others.offset(i);
        // The likeliest to fail comes first.
        if (std::min(dot(other.heading, away),
                     others.reach(i) + passing_margin - std::abs(cross(other.heading, away))) <= 0)
            continue;
        const bool is_stronger = other.rank > claim.rank && other.rank / longest_file != own.rank / longest_file;
        if (!is_stronger || other.rank % longest_file == 0) continue;
        if (others.gap(i) > (was_giving_way ? 2 : 1) * pressing_gap) continue;
        // Latecomers to its own goal settle beside it, unless they cannot.
        if (grid.has_arrived_for(entry, others.entry(i)) && grid.presence[others.entry(i)].standstill < blocked_time)
            continue;

        const Room room = make_room(own, other, away);
        claim = {.heading = room.heading,
                 .rank = other.rank - 1,
                 .is_borrowed = true,
                 .is_pressed = own.is_pressed || other.is_pressed};
        retreat = room.step;
    }
    if (!claim.is_borrowed) return {};
    return retreat * std::min(std::max(length(preferred), stepping_speed), body.def.max_speed);
}

} // namespace troupe::motion
