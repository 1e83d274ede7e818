// Gives a running world the behaviours that are edited.
#pragma once

#include "run/file_watch.h"

#include <troupe/scenario/scenario.h>

namespace troupe::cli {

/// Says which branches have started again, each once, with its number of agents.
void tell_restarts(std::span<const brain::Restart> restarts);

class Reloader {
public:
    Reloader(scenario::Scenario& scenario, World& world);

    /// Between steps, at any rate. It prints what comes of a reload, and returns that too.
    std::optional<Result<void>> follow();
    /// The same, whether or not anything has changed.
    Result<void> reload();

private:
    scenario::Scenario* scenario_;
    World* world_;
    FileWatch watch_;
};

} // namespace troupe::cli
