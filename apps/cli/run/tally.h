// The figures of a run: what each agent did, and how long the steps took.
#pragma once

#include "run/roll_call.h"

#include <troupe/core/jobs.h>

#include <map>
#include <set>

namespace troupe::cli {

struct AgentTally {
    double walked = 0; ///< Metres.
    std::size_t arrivals = 0;
    std::size_t sightings = 0;
    bool stuck = false;    ///< At any time.
    bool off_mesh = false; ///< At any time.
    std::optional<Vec3> position{};
};

class Tally {
public:
    /// Notes where everybody is. Whether that is on the mesh is asked of the mesh, not taken from the world's word.
    /// A flyer, or an agent on a link, need not be.
    void add_positions(const World& world, const RollCall& roll, Scheduler& scheduler);
    /// Each fault is told on standard error, once.
    void add_events(const Events& events);
    std::size_t faults() const { return faults_; }
    std::size_t troubles() const { return troubles_; }

    /// The agent must have been in a roll call.
    const AgentTally& of(AgentId agent) const { return *agents_.find(agent); }
    std::size_t stuck() const { return agents_.count(&AgentTally::stuck); }
    std::size_t off_mesh() const { return agents_.count(&AgentTally::off_mesh); }

private:
    ByAgent<AgentTally> agents_;
    std::set<std::string> told_faults_;
    std::size_t faults_ = 0;
    std::size_t troubles_ = 0;
};

/// Milliseconds a step, in memory that does not grow with the run.
class TickTimes {
public:
    void add(double milliseconds);

    std::size_t count() const { return count_; }
    double total() const { return total_; }
    double mean() const { return count_ > 0 ? total_ / static_cast<double>(count_) : 0; }
    /// Too high by at most 1%.
    double p99() const;
    double max() const { return max_; }

private:
    std::map<int, std::size_t> histogram_;
    std::size_t count_ = 0;
    double total_ = 0;
    double max_ = 0;
};

} // namespace troupe::cli
