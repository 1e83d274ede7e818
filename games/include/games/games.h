// The games that come with Troupe. docs/games.md describes them.
#pragma once

#include <troupe/play/game.h>
#include <troupe/scenario/scenario.h>

#include <memory>

namespace troupe::games {

/// One way to play a game.
struct Mode {
    std::string_view name{};
    std::vector<std::string> overrides{};
};

/// What a menu says of a game.
struct Listing {
    std::string_view summary{};
    std::vector<Mode> modes{};
    std::vector<Mode> difficulties{};
    std::vector<std::string> played{}; ///< Overrides that hold in a browser, unless a mode or the user says otherwise.
};

std::vector<std::string_view> names();
/// Empty if there is no such game.
Listing listing_of(std::string_view name);
/// The scenario file of the game with this name; empty if there is none.
std::string scenario_of(std::string_view name);
/// As Scenario::load(), for a program that knows the games. A level that one generates is baked once, and then kept in
/// `$XDG_CACHE_HOME/troupe` or `~/.cache/troupe`, unless the options name another folder.
Result<scenario::Scenario> load(std::string_view path, scenario::LoadOptions options = {});
/// The rules that a scenario asks for with `game`, or plain ones if it asks for none.
Result<std::unique_ptr<play::Game>> rules_of(const scenario::Scenario& scenario);

} // namespace troupe::games
