// The games that come with Troupe. docs/games.md describes them.
#pragma once

#include <troupe/play/game.h>
#include <troupe/scenario/scenario.h>

#include <memory>

namespace troupe::games {

std::vector<std::string_view> names();
/// The scenario file of the game with this name; empty if there is none.
std::string scenario_of(std::string_view name);
/// The rules that a scenario asks for with `game`, or plain ones if it asks for none.
Result<std::unique_ptr<play::Game>> rules_of(const scenario::Scenario& scenario);

} // namespace troupe::games
