// Priority inheritance (Okumura, Machida, Défago and Tamura, 2019), on open ground instead of a graph: the strongest
// claim in a jam gets through.
#include "right_of_way.h"

namespace troupe::motion {
namespace {

constexpr float pressing_impatience = 0.6f;
constexpr float pressing_gap = 0.7f;   // Metres between two bodies within which one can ask for room.
constexpr float passing_margin = 0.1f; // Metres of room that it asks for beside its body.
constexpr float stepping_speed = 1.4f; // Metres a second at which one with no goal makes room.
constexpr std::uint32_t longest_file = 16;

// Ranks lie far enough apart for one to be handed down a whole file. Without a goal there is none.
std::uint32_t own_rank(std::uint32_t slot, Vec2 preferred) {
    return preferred == Vec2{} ? 0 : ~slot * longest_file + (longest_file - 1);
}

} // namespace

std::optional<Vec2> give_way(const NeighbourGrid& grid, std::uint32_t entry, const Neighbours& others, Body& body,
                             Vec2 preferred) {
    const bool was_giving_way = body.claim.is_borrowed;
    const Claim own{.heading = normalized(preferred),
                    .rank = own_rank(grid.slot[entry], preferred),
                    .is_pressed = body.impatience >= pressing_impatience};
    Claim& claim = body.claim = own;
    Vec2 retreat;
    for (std::size_t i = 0; i < others.count; ++i) {
        if (others.distance[i] - others.reach[i] > (was_giving_way ? 2 : 1) * pressing_gap) continue;
        const Claim& other = grid.claims[others.entries[i]];
        const bool is_stronger = other.rank > claim.rank && other.rank / longest_file != own.rank / longest_file;
        if (!is_stronger || other.rank % longest_file == 0 || !(other.is_pressed || was_giving_way)) continue;
        const Vec2 away{-others.x[i], -others.z[i]};
        const float off_line = cross(other.heading, away);
        if (dot(other.heading, away) <= 0 || std::abs(off_line) > others.reach[i] + passing_margin) continue;

        // One that is going the same way goes on. Any other backs off, and steps aside as soon as there is room.
        const bool leads_on = dot(own.heading, other.heading) > 0.5f;
        claim = {.heading = leads_on ? own.heading : normalized(other.heading * 3 + normalized(away)),
                 .rank = other.rank - 1,
                 .is_borrowed = true,
                 .is_pressed = own.is_pressed || other.is_pressed};
        retreat = leads_on ? own.heading
                           : normalized(claim.heading + right_of(other.heading) * (off_line > 0 ? 1.0f : -1.0f));
    }
    if (!claim.is_borrowed) return std::nullopt;
    return retreat * std::min(std::max(length(preferred), stepping_speed), body.def.max_speed);
}

} // namespace troupe::motion
