// Priority inheritance (Okumura, Machida, Défago and Tamura, 2019), on open ground instead of a graph: the strongest
// claim in a jam always gets through.
#include "right_of_way.h"

namespace troupe::motion {
namespace {

constexpr float pressing_impatience = 0.6f;
constexpr float pressing_gap = 0.7f;   // Metres between two bodies within which one can ask for room.
constexpr float stepping_speed = 1.4f; // Metres a second at which one with no goal makes room.
constexpr std::uint32_t longest_file = 16;

// Ranks lie far enough apart for one to be handed down a whole file. Without a goal there is none.
std::uint32_t own_rank(std::uint32_t slot, Vec2 preferred) {
    return preferred == Vec2{} ? 0 : (~slot << 4) | (longest_file - 1);
}

} // namespace

std::optional<Vec2> give_way(const NeighbourGrid& grid, std::uint32_t entry, const Neighbours& others, Body& body,
                             Vec2 preferred) {
    const bool was_giving_way = body.claim.is_borrowed;
    Claim& claim = body.claim;
    claim = {.heading = normalized(preferred),
             .rank = own_rank(grid.slot[entry], preferred),
             .is_pressed = body.impatience >= pressing_impatience};
    const Vec2 own_heading = claim.heading;
    const std::uint32_t rank_of_own = claim.rank;
    for (std::size_t i = 0; i < others.count; ++i) {
        if (others.distance[i] - others.reach[i] > pressing_gap) continue;
        const Claim& other = grid.claims[others.entries[i]];
        const bool is_stronger = other.rank > claim.rank && other.rank / longest_file != rank_of_own / longest_file;
        if (!is_stronger || other.rank % longest_file == 0 || !(other.is_pressed || was_giving_way)) continue;
        const Vec2 away = Vec2{others.x[i], others.z[i]} * -1;
        if (dot(other.heading, away) <= 0 || std::abs(cross(other.heading, away)) > others.reach[i] + 0.05f) continue;
        // Back, and off the other's line as soon as there is room beside it.
        const Vec2 aside = right_of(other.heading) * (cross(other.heading, away) > 0 ? 1.0f : -1.0f);
        const bool leads_on = dot(own_heading, other.heading) > 0.5f;
        claim.heading = leads_on ? own_heading : normalized(normalized(away) + aside * 0.5f);
        claim.rank = other.rank - 1;
        claim.is_borrowed = true;
        claim.is_pressed = claim.is_pressed || other.is_pressed;
    }
    if (!claim.is_borrowed) return std::nullopt;
    return claim.heading * std::min(std::max(length(preferred), stepping_speed), body.def.max_speed);
}

} // namespace troupe::motion
