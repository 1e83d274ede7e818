// A scenario that is ready to step: its world, new or from a save, and its game's rules.
#pragma once

#include "io/console.h"
#include "options.h"

#include <troupe/inspect/recording.h>
#include <troupe/play/game.h>
#include <troupe/scenario/scenario.h>

namespace troupe::cli {

/// A game's name, or that of a scenario's folder or file.
std::string title_of(const MatchOptions& options);

struct Match {
    MatchOptions options;
    scenario::Scenario scenario;
    std::unique_ptr<play::Game> game;
    World world;

    /// The scheduler must outlive it.
    static Result<Match> open(const MatchOptions& options, Scheduler& scheduler);
    /// As a recording at `path` began, but for some more overrides.
    static Result<Match> reopen(const inspect::Recording& recording, const std::string& path,
                                std::span<const std::string> overrides, Scheduler& scheduler);
    /// The fewest that last this long.
    std::size_t ticks_in(double seconds) const;
    /// It reads the level again.
    inspect::Presentation presentation() const;
    Result<inspect::Recorder> record(const std::string& path, int detail, const inspect::Presentation& presentation);
};

} // namespace troupe::cli
