// What each game gives the list of games, and what they share.
#pragma once

#include <games/games.h>

namespace troupe::games {

using Rules = Result<std::unique_ptr<play::Game>>;

Rules arena_rules(const scenario::Scenario& scenario);
Listing arena_listing();
Rules flag_rules(const scenario::Scenario& scenario);
Listing flag_listing();
Rules waves_rules(const scenario::Scenario& scenario);
Listing waves_listing();
Rules duel_rules(const scenario::Scenario& scenario);
Listing duel_listing();
Rules classics_rules(const scenario::Scenario& scenario);
Listing classics_listing();
Rules village_rules(const scenario::Scenario& scenario);
Listing village_listing();
Result<scenario::MadeLevel> village_level(scenario::Variables variables);

/// All zeros before it has fought.
combat::Score score_of_player(const World& world);
/// A key of the flow graph `rules` that holds a whole number.
std::int64_t tally(const World& world, std::string_view key);

/// A variable that is one of some words.
Result<std::string> choice_in(const scenario::Scenario& scenario, std::string_view variable,
                              std::initializer_list<std::string_view> words);
/// From the variable `player`, which is "bot" or "none".
Result<bool> wants_player(const scenario::Scenario& scenario);
/// A variable that is a whole number from 0.
Result<std::uint32_t> count_in(scenario::Variables variables, std::string_view variable);
Result<std::uint32_t> count_in(const scenario::Scenario& scenario, std::string_view variable);

} // namespace troupe::games
