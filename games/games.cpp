#include "rules.h"

#include <troupe/core/text.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>

namespace troupe::games {
namespace {

struct Entry {
    std::string_view name;
    Rules (*rules)(const scenario::Scenario&);
    Listing (*listing)();
    Result<scenario::MadeLevel> (*level)(scenario::Variables) = nullptr;
};

constexpr std::array all{Entry{"arena", arena_rules, arena_listing},
                         Entry{"flag", flag_rules, flag_listing},
                         Entry{"waves", waves_rules, waves_listing},
                         Entry{"duel", duel_rules, duel_listing},
                         Entry{"classics", classics_rules, classics_listing},
                         Entry{"village", village_rules, village_listing, village_level}};

Result<scenario::MadeLevel> make_level(std::string_view name, scenario::Variables variables) {
    const auto* const game = std::ranges::find(all, name, &Entry::name);
    if (game != all.end() && game->level != nullptr) return game->level(variables);
    return Error{"only a scenario with game = \"village\" can have a generated level"};
}

std::string data_folder() {
    std::error_code unknown; // Then loading says which file it missed.
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
    return std::filesystem::weakly_canonical(program.parent_path() / TROUPE_BIN_TO_GAMES, unknown).string();
}

std::string usual_cache() {
    // NOLINTBEGIN(concurrency-mt-unsafe): nothing in the program sets a variable.
    const char* const caches = std::getenv("XDG_CACHE_HOME");
    const char* const home = std::getenv("HOME");
    // NOLINTEND(concurrency-mt-unsafe)
    if (caches != nullptr && *caches != '\0') return std::string{caches} + "/troupe";
    return home != nullptr && *home != '\0' ? std::string{home} + "/.cache/troupe" : "";
}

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
    return std::ranges::count(all, name, &Entry::name) > 0 ? data_folder() + "/" + std::string{name} + "/scenario.toml"
                                                           : "";
}

Result<scenario::Scenario> load(std::string_view path, scenario::LoadOptions options) {
    options.make_level = make_level;
    if (options.cache.empty()) options.cache = usual_cache();
    return scenario::Scenario::load(path, options);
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

combat::Score score_of_player(const World& world) {
    for (std::size_t i = 0; i < world.combat().score_count(); ++i) {
        if (world.combat().score(i).name == play::player_name) return world.combat().score(i);
    }
    return {};
}

std::int64_t tally(const World& world, std::string_view key) {
    const Result<brain::Value> points = world.key(world.find_entity("rules"), key);
    return points ? static_cast<std::int64_t>(parse_number(points->text()).value_or(0)) : 0;
}

Result<std::string> choice_in(const scenario::Scenario& scenario, std::string_view variable,
                              std::initializer_list<std::string_view> words) {
    std::string chosen = scenario.variable(variable).text();
    if (std::ranges::count(words, chosen) > 0) return chosen;
    std::string cause = "the variable '" + std::string{variable} + "' is ";
    for (const std::string_view& word : words)
        cause.append(&word == words.begin() ? "" : &word + 1 == words.end() ? " or " : ", ").append(word);
    return Error{cause + ", not '" + chosen + "'"};
}

Result<bool> wants_player(const scenario::Scenario& scenario) {
    const Result<std::string> player = choice_in(scenario, "player", {"bot", "none"});
    if (!player) return player.error();
    return *player == "bot";
}

Result<std::uint32_t> count_in(const scenario::Scenario& scenario, std::string_view variable) {
    return count_in([&](std::string_view name) { return scenario.variable(name); }, variable);
}

Result<std::uint32_t> count_in(scenario::Variables variables, std::string_view variable) {
    const std::string text = variables(variable).text();
    const double count = parse_number(text).value_or(-1);
    if (count < 0 || count > 1e9 || count != std::floor(count))
        return Error{"the variable '" + std::string{variable} + "' is a whole number from 0, not '" + text + "'"};
    return static_cast<std::uint32_t>(count);
}

} // namespace troupe::games
