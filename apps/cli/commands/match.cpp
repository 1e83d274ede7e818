#include "commands/match.h"

#include "commands/loading.h"
#include "run/watch.h"

#include <troupe/core/files.h>

#include <games/games.h>

#include <cmath>

namespace troupe::cli {
namespace {

/// Empty if none is asked for. It is checked at once, so that a damaged save does not wait for a bake.
Result<Bytes> read_save(const MatchOptions& options) {
    if (options.load.empty()) return Bytes{};
    auto file = read_file(options.load);
    if (!file) return file;
    if (const auto whole = World::check_save(*file); !whole) return whole.error().at(options.load);
    if (options.seed) print_aside("warning: a save goes on with its own seed, so --seed has no effect\n");
    if (!options.overrides.empty())
        print_aside("warning: a save goes on with its own agents and settings, so --set reaches only the level and the "
                    "behaviours\n");
    return file;
}

} // namespace

Result<Match> Match::open(const MatchOptions& options, Scheduler& scheduler) {
    const auto save = read_save(options);
    if (!save) return save.error();
    auto scenario = with_progress(scheduler, [&](const auto& workshop) {
        return scenario::Scenario::load(scenario_file(options.scenario),
                                        {.overrides = options.overrides, .workshop = workshop});
    });
    if (!scenario) return scenario.error();
    auto game = games::rules_of(*scenario);
    if (!game) return game.error();
    auto world = scenario->create_world(options.seed);
    if (!world) return world.error();
    std::vector<brain::Restart> restarts;
    if (const auto ready = save->empty() ? (*game)->begin(*world) : world->load(*save, &restarts); !ready)
        return ready.error().at(save->empty() ? scenario->files().front() : options.load);
    tell_restarts(restarts);
    return Match{std::move(*scenario), std::move(*game), std::move(*world)};
}

std::size_t Match::ticks_in(double seconds) const {
    return static_cast<std::size_t>(std::ceil(seconds * world.tick_rate() - 1e-6));
}

} // namespace troupe::cli
