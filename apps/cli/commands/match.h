// A scenario that is ready to step: its world, new or from a save, and its game's rules.
#pragma once

#include "io/console.h"
#include "options.h"

#include <troupe/play/game.h>
#include <troupe/scenario/scenario.h>

namespace troupe::cli {

struct Match {
    scenario::Scenario scenario;
    std::unique_ptr<play::Game> game;
    World world;

    /// The scheduler must outlive it.
    static Result<Match> open(const MatchOptions& options, Scheduler& scheduler);
    /// The fewest that last this long.
    std::size_t ticks_in(double seconds) const;
};

} // namespace troupe::cli
