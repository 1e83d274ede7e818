// sim --watch: keeps a run to real time, tells what its agents say, and reloads the files that are edited.
#pragma once

#include <troupe/scenario/scenario.h>

#include <chrono>
#include <filesystem>

namespace troupe::cli {

/// Says which branches have started again, each once, with its number of agents.
void tell_restarts(std::span<const brain::Restart> restarts);

class Watch {
public:
    Watch(scenario::Scenario& scenario, World& world);

    /// After each step.
    void follow();

private:
    using Stamps = std::vector<std::filesystem::file_time_type>;

    Stamps stamps() const;
    void tell_events() const;

    scenario::Scenario* scenario_;
    World* world_;
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now();
    Stamps loaded_;
    Stamps seen_;
};

} // namespace troupe::cli
