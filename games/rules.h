// What each game gives the list of games, and what they share.
#pragma once

#include <games/games.h>

namespace troupe::games {

using Rules = Result<std::unique_ptr<play::Game>>;

Rules arena_rules(const scenario::Scenario& scenario);
Listing arena_listing();
Rules flag_rules(const scenario::Scenario& scenario);
Listing flag_listing();
Rules village_rules(const scenario::Scenario& scenario);
Listing village_listing();
Result<scenario::MadeLevel> village_level(scenario::Variables variables);

/// From the variable `player`, which is "bot" or "none".
Result<bool> wants_player(const scenario::Scenario& scenario);
/// A variable that is a whole number from 0.
Result<std::uint32_t> count_in(scenario::Variables variables, std::string_view variable);
Result<std::uint32_t> count_in(const scenario::Scenario& scenario, std::string_view variable);

} // namespace troupe::games
