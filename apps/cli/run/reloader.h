// Gives a running world the behaviours that are edited.
#pragma once

#include <troupe/scenario/scenario.h>

#include <chrono>
#include <filesystem>

namespace troupe::cli {

/// Says which branches have started again, each once, with its number of agents.
void tell_restarts(std::span<const brain::Restart> restarts);

class Reloader {
public:
    Reloader(scenario::Scenario& scenario, World& world);

    /// Between steps, at any rate. It prints what comes of a reload, and returns that too.
    std::optional<Result<void>> follow();

private:
    using Stamps = std::vector<std::filesystem::file_time_type>;

    Stamps stamps() const;

    scenario::Scenario* scenario_;
    World* world_;
    std::chrono::steady_clock::time_point next_look_;
    Stamps loaded_;
    Stamps seen_;
};

} // namespace troupe::cli
