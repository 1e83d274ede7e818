// Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2019), on open ground instead of a
// graph.
#include "right_of_way.h"

#include "making_room.h"

#include <troupe/core/random.h>

#include <bit>

namespace troupe::motion {
namespace {

constexpr float pressing_impatience = 0.6f;
constexpr float pressing_gap = 0.7f; // Metres between two bodies within which one can ask for room.
constexpr float seconds_between_draws = 4;
constexpr std::uint64_t draws_by_priority = 2;
constexpr int lot_bits = 24;
constexpr std::uint32_t longest_file = File::most + 1;
constexpr float sally_time = 3;   // Seconds for which one that was cornered goes first,
constexpr float sally_length = 1; // or metres.

// One that gets nowhere draws again every few seconds, so that no wedge lasts. Ranks lie far enough apart for one to
// be handed down a whole file.
std::uint32_t draw_rank(std::uint32_t slot, const Body& body, float seconds_without_progress) {
    const auto draws = static_cast<std::uint64_t>(seconds_without_progress / seconds_between_draws);
    const auto lot = static_cast<std::uint32_t>(Random{draws << 32 | slot}.next()) | (longest_file - 1);
    // Priority lapses where it has not helped: the other may have its back to a wall.
    if (draws >= draws_by_priority) return lot;
    // In a doorway the longer file goes on, and those who have strayed in against it back out.
    const std::uint32_t standing =
        (body.def.manners.priority + Manners::top_priority + 1) * longest_file + body.file.size;
    return standing << lot_bits | (lot & ((1U << lot_bits) - 1));
}

// Field by field: a record that is put together first and then copied stalls the processor.
void renew_claim(std::uint32_t slot, float seconds_without_progress, float step, Body& body, Vec2 preferred) {
    Claim& claim = body.claim;
    Sally& sally = body.sally;
    claim.heading = normalized(preferred);
    claim.rank = preferred == Vec2{} ? 0 : draw_rank(slot, body, seconds_without_progress);
    claim.is_borrowed = false;
    claim.is_pressed = body.impatience >= pressing_impatience;
    if (sally.seconds_left == 0) {
        if (body.doorway.turn == Turn::none) sally.repeats = 0;
        return;
    }
    sally.seconds_left =
        std::max(sally.seconds_left - step * (1 + length(body.velocity) * sally_time / sally_length), 0.0f);
    if (sally.seconds_left == 0) return;
    if (preferred == Vec2{}) claim.heading = sally.heading;
    claim.rank = sally.rank;
    claim.is_pressed = true;
}

// Of the rivals, which are a bit for each neighbour, the strongest in whose way the walker stands.
std::optional<std::size_t> strongest_asker(const Company& company, std::uint32_t rivals, std::uint32_t own_rank,
                                           float gap) {
    const auto& [grid, entry, others, mesh] = company;
    std::optional<std::size_t> strongest;
    for (std::uint32_t rank = own_rank | (longest_file - 1); rivals != 0; rivals &= rivals - 1) {
        const auto i = static_cast<std::size_t>(std::countr_zero(rivals));
        const Claim& other = grid.bearings[others.entry(i)].claim;
        const Vec2 away = -others.offset(i);
        // One test in place of three that are hard to predict.
        const float margin = std::min({dot(other.heading, away), gap - others.gap(i),
                                       others.reach(i) + passing_margin - std::abs(cross(other.heading, away))});
        if ((margin > 0 ? other.rank : 0) <= rank || other.rank % longest_file == 0) continue;
        const std::uint32_t file = grid.bearings[entry].file.exit;
        const bool only_follows = !other.is_pressed && !other.is_borrowed && file != 0;
        if (only_follows && grid.bearings[others.entry(i)].file.exit == file) continue;
        // Latecomers to its own goal settle beside it, unless they cannot.
        if (grid.has_arrived_for(entry, others.entry(i)) && grid.presence[others.entry(i)].standstill < blocked_time)
            continue;
        strongest = i;
        rank = other.rank;
    }
    return strongest;
}

} // namespace

Vec2 give_way(const Company& company, float seconds_without_progress, float step, Body& body, Vec2 preferred) {
    const auto& [grid, entry, others, mesh] = company;
    // One that walks in the open dodges the player as it does anybody else.
    if (others.any(Trait::barges) && (preferred == Vec2{} || body.doorway.turn != Turn::none)) {
        if (const Vec2 aside = get_out_of_the_way(company, body, preferred); aside != Vec2{}) {
            body.claim = {.heading = normalized(aside), .rank = ~0U, .is_borrowed = true, .is_pressed = true};
            return aside;
        }
    }
    // Backing out of a doorway takes a while. In the open, a stream would sweep along one that kept on giving way.
    const bool was_giving_way = body.claim.is_borrowed && (body.doorway.turn != Turn::none || preferred == Vec2{});
    renew_claim(grid.slot(entry), seconds_without_progress, step, body, preferred);
    Claim& claim = body.claim;
    const auto speed = [&] { return std::min(std::max(length(preferred), stepping_speed), body.def.max_speed); };
    const auto asker = strongest_asker(company, was_giving_way ? (1U << others.count()) - 1 : others.pressers(),
                                       claim.rank, was_giving_way ? 2 * pressing_gap : pressing_gap);
    if (!asker) {
        if (body.sally.seconds_left == 0) return {};
        return preferred == Vec2{} ? claim.heading * speed() : preferred;
    }
    const Claim& other = grid.bearings[others.entry(*asker)].claim;
    const std::optional<Room> room = make_room(company, body, *asker);
    if (!room && body.sally.seconds_left == 0) {
        body.sally = {.heading = way_out_of_corner(company, body, *asker),
                      .rank = (std::min(other.rank, ~longest_file) + longest_file) | (longest_file - 1),
                      .seconds_left = sally_time * static_cast<float>(1 << body.sally.repeats),
                      .repeats = std::min(body.sally.repeats + 1, Sally::max_repeats)};
    }
    claim = {.heading = room.value_or(Room{}).heading,
             .rank = other.rank - 1,
             .is_borrowed = true,
             .is_pressed = claim.is_pressed || other.is_pressed};
    return room.value_or(Room{}).step * speed();
}

} // namespace troupe::motion
