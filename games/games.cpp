#include "rules.h"

#include <troupe/core/text.h>

#include <algorithm>
#include <cmath>

namespace troupe::games {
namespace {

struct Entry {
    std::string_view name;
    Rules (*rules)(const scenario::Scenario&);
    Listing (*listing)();
};

constexpr std::array all{Entry{"arena", arena_rules, arena_listing}, Entry{"flag", flag_rules, flag_listing}};

} // namespace

std::vector<std::string_view> names() {
    std::vector<std::string_view> list(all.size());
    std::ranges::transform(all, list.begin(), &Entry::name);
    return list;
}

Listing listing_of(std::string_view name) {
    const auto* const game = std::ranges::find(all, name, &Entry::name);
    return game != all.end() ? game->listing() : Listing{};
}

std::string scenario_of(std::string_view name) {
    return std::ranges::count(all, name, &Entry::name) > 0
               ? TROUPE_GAMES_FOLDER "/" + std::string{name} + "/scenario.toml"
               : "";
}

Rules rules_of(const scenario::Scenario& scenario) {
    if (scenario.game().empty()) return std::make_unique<play::Game>();
    const auto* const game = std::ranges::find(all, scenario.game(), &Entry::name);
    Rules rules = game != all.end()
                      ? game->rules(scenario)
                      : Error{"there is no game '" + scenario.game() + "'" + did_you_mean(scenario.game(), names())};
    if (!rules) return rules.error().at(scenario.files().front());
    return rules;
}

Result<bool> wants_player(const scenario::Scenario& scenario) {
    const std::string player = scenario.variable("player").text();
    if (player != "bot" && player != "none") return Error{"the variable 'player' is bot or none, not '" + player + "'"};
    return player == "bot";
}

Result<std::uint32_t> count_in(const scenario::Scenario& scenario, std::string_view variable) {
    const std::string text = scenario.variable(variable).text();
    const double count = parse_number(text).value_or(-1);
    if (count < 0 || count > 1e9 || count != std::floor(count))
        return Error{"the variable '" + std::string{variable} + "' is a whole number from 0, not '" + text + "'"};
    return static_cast<std::uint32_t>(count);
}

} // namespace troupe::games
