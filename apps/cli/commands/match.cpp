#include "commands/match.h"

#include "commands/loading.h"
#include "run/reloader.h"

#include <troupe/core/files.h>
#include <troupe/play/visit.h>

#include <games/games.h>

#include <cmath>
#include <filesystem>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

/// Empty if none is asked for. It is checked at once, so that a damaged save does not wait for a bake.
Result<Bytes> read_save(const MatchOptions& options) {
    if (options.load.empty()) return Bytes{};
    auto file = read_file(options.load);
    if (!file) return file;
    if (const auto whole = World::check_save(*file); !whole) return whole.error().at(options.load);
    if (options.seed) print_aside("warning: a save goes on with its own seed, so --seed has no effect\n");
    const std::vector<std::string> saved = World::notes_in_save(*file);
    if (std::ranges::any_of(options.overrides,
                            [&](const std::string& one) { return std::ranges::count(saved, one) == 0; }))
        print_aside("warning: a save goes on with its own agents and settings, so --set reaches only the level, the "
                    "behaviours, the game's rules and those who have yet to spawn\n");
    return file;
}

Result<std::unique_ptr<play::Game>> rules_for(const scenario::Scenario& scenario, Visitor visitor) {
    if (visitor == Visitor::none) return games::rules_of(scenario);
    if (!scenario.game().empty()) return Error{"--visitor is for a scenario that is no game; a game has --set player="};
    return std::unique_ptr<play::Game>{std::make_unique<play::Visit>(visitor == Visitor::hostile)};
}

Result<Match> open_with(const MatchOptions& options, ByteView save, Scheduler& scheduler) {
    auto scenario = with_progress(scheduler, [&](const auto& hooks) {
        return games::load(scenario_file(options.scenario),
                           {.overrides = options.overrides, .nodes = &tool_nodes(), .hooks = hooks});
    });
    if (!scenario) return scenario.error();
    auto game = rules_for(*scenario, options.visitor);
    if (!game) return game.error();
    auto world = scenario->create_world(options.seed);
    if (!world) return world.error();
    if (!save.empty()) {
        std::vector<brain::Restart> restarts;
        if (const auto loaded = world->load(save, &restarts); !loaded) return loaded.error().at(options.load);
        tell_restarts(restarts);
    }
    if (save.empty() || options.visitor != Visitor::none) {
        if (const auto begun = (*game)->begin(*world); !begun) return begun.error().at(scenario->files().front());
    }
    return Match{options, std::move(*scenario), std::move(*game), std::move(*world)};
}

/// The name of the game whose own scenario this is; empty if none.
std::string game_at(const std::string& file) {
    for (const std::string_view name : games::names()) {
        if (games::scenario_of(name) == file) return std::string{name};
    }
    return "";
}

} // namespace

std::string title_of(const MatchOptions& options) {
    std::error_code ignored;
    const fs::path file = fs::weakly_canonical(fs::absolute(scenario_file(options.scenario), ignored), ignored);
    return (file.filename() == "scenario.toml" ? file.parent_path().filename() : file.stem()).string();
}

Result<Match> Match::open(const MatchOptions& options, Scheduler& scheduler) {
    const auto save = read_save(options);
    if (!save) return save.error();
    MatchOptions as_saved = options;
    as_saved.overrides = World::notes_in_save(*save);
    if (as_saved.overrides.empty()) return open_with(options, *save, scheduler);
    for (const std::string& setting : options.overrides) {
        std::erase(as_saved.overrides, setting);
        as_saved.overrides.push_back(setting);
    }
    if (auto match = open_with(as_saved, *save, scheduler)) return match;
    auto match = open_with(options, *save, scheduler);
    if (match)
        print_aside("warning: the --set with which the save was made no longer fits the scenario, and is left out\n");
    return match;
}

Result<Match> Match::reopen(const inspect::Recording& recording, const std::string& path,
                            std::span<const std::string> overrides, Scheduler& scheduler) {
    const inspect::Origin& origin = recording.origin();
    std::error_code ignored;
    MatchOptions options;
    options.scenario = origin.beside.empty() ? games::scenario_of(origin.scenario) : path_beside(path, origin.beside);
    if (!fs::exists(options.scenario, ignored)) options.scenario = origin.scenario;
    if (!fs::exists(options.scenario, ignored))
        return Error{"its scenario, " + printable(origin.scenario) + ", is not there, so it cannot be run again"};
    options.seed = origin.seed;
    options.overrides = origin.overrides;
    options.overrides.insert(options.overrides.end(), overrides.begin(), overrides.end());
    options.load = path;
    for (const Visitor visitor : {Visitor::neutral, Visitor::hostile}) {
        if (origin.visitor == name_of(visitor)) options.visitor = visitor;
    }
    return open_with(options, origin.is_loaded ? recording.first_save() : ByteView{}, scheduler);
}

inspect::Presentation Match::presentation() const {
    inspect::Presentation shown{.title = title_of(options), .game = scenario.game(), .rules = game.get()};
    if (const auto level = scenario.level()) shown.level = *level;
    return shown;
}

Result<inspect::Recorder> Match::record(const std::string& path, int detail,
                                        const inspect::Presentation& presentation) {
    const std::string& file = scenario.files().front();
    inspect::Origin origin{.scenario = game_at(file),
                           .overrides = options.overrides,
                           .seed = options.seed,
                           .visitor = std::string{name_of(options.visitor)},
                           .is_loaded = !options.load.empty() || world.tick() > 0};
    if (origin.scenario.empty()) {
        std::error_code ignored;
        origin.scenario = fs::weakly_canonical(fs::absolute(file, ignored), ignored).string();
        origin.beside =
            fs::proximate(origin.scenario, fs::absolute(path, ignored).parent_path(), ignored).generic_string();
    }
    return inspect::Recorder::create(path, world, {presentation, origin, detail});
}

std::size_t Match::ticks_in(double seconds) const {
    return static_cast<std::size_t>(std::ceil(seconds * world.tick_rate() - 1e-6));
}

} // namespace troupe::cli
