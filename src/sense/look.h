// Whom one observer tries to see in one look.
#pragma once

#include "member_grid.h"
#include "members.h"

#include <troupe/core/inline_vector.h>

namespace troupe::sense {

/// A look tries those who are in view already, then the most important others, and then the rest by turns, so that
/// a crowd behind a wall cannot hide somebody in the open for good.
inline constexpr std::size_t max_glances = 12;
inline constexpr std::size_t glances_by_turns = 2;

/// One target in a look.
struct Glance {
    std::uint32_t target = 0; ///< A slot.
    std::uint32_t ray = 0;    ///< The one that decides.
};

struct Look {
    std::uint32_t observer = 0; ///< A slot.
    int points = 0;             ///< The rays that each glance may take.
    InlineVector<Glance, max_glances> glances{};
};

/// Somebody within an observer's range and field of view.
struct Candidate {
    Importance importance;
    std::uint32_t slot;
};

/// What one look at a target in view adds to the awareness of it; 1 or more if that sees it at once.
float awareness_gain(const Members& members, std::uint32_t observer, std::uint32_t target);

/// Fills a look's glances. `scratch` must have room for every member.
void choose_glances(Look& look, const Members& members, const MemberGrid& grid, std::pmr::vector<Candidate>& scratch);

} // namespace troupe::sense
