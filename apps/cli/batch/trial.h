// One run of a batch, from a new world to its row.
#pragma once

#include "batch/table.h"

#include <troupe/play/game.h>
#include <troupe/scenario/scenario.h>

#include <memory>

namespace troupe::cli {

/// One combination's scenario and rules, which all of its runs share.
struct Setup {
    scenario::Scenario scenario;
    std::unique_ptr<play::Game> game;

    Result<World> begin(std::uint64_t seed) const;
};

struct Trial {
    Row row{};                        ///< Only what the run found out; the plan labels it.
    std::vector<Diagnostic> faults{}; ///< The first few.
};

/// A game's numbers, and the kills of each team.
std::map<std::string, double> own_measures(const play::Game& game, const World& world);
/// On the calling thread alone. It fails if the program is interrupted.
Result<Trial> run_trial(const Setup& setup, std::uint64_t seed, double seconds);

} // namespace troupe::cli
