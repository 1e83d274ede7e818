#include "run/watch.h"

#include "io/console.h"

#include <fmt/core.h>

#include <map>
#include <thread>

namespace troupe::cli {
namespace {

constexpr int looks_per_second = 5;
constexpr std::size_t most_lines = 10; // Of one kind, in one tick or one reload.

} // namespace

void tell_restarts(std::span<const brain::Restart> restarts) {
    std::map<std::string, std::size_t> agents_by_branch;
    for (const brain::Restart& restart : restarts) ++agents_by_branch[restart.tree + ": " + restart.branch];
    for (const auto& [branch, agents] : agents_by_branch)
        print_aside(fmt::format("An edit restarts {} for {}.\n", printable(branch), counted(agents, "agent")));
}

Watch::Watch(scenario::Scenario& scenario, World& world)
    : scenario_(&scenario), world_(&world), loaded_(stamps()), seen_(loaded_) {}

Watch::Stamps Watch::stamps() const {
    Stamps all;
    std::error_code ignored;
    for (const std::string& file : scenario_->files()) all.push_back(std::filesystem::last_write_time(file, ignored));
    return all;
}

void Watch::tell_events() const {
    const Events events = world_->events();
    for (const auto& [kind, list] :
         {std::pair{"is in", events.states}, {"logs", events.logs}, {"shows", events.notices}}) {
        for (const TextEvent& event : list.first(std::min(list.size(), most_lines)))
            print_aside(fmt::format("{:8.2f} s  {} {} '{}'\n", world_->time(), printable(world_->name(event.agent)),
                                    kind, printable(event.text)));
    }
}

void Watch::follow() {
    tell_events();
    const auto now = std::chrono::steady_clock::now();
    due_ = std::max(due_ + std::chrono::microseconds{1'000'000 / world_->tick_rate()}, now);
    std::this_thread::sleep_until(due_);
    if (world_->tick() % std::max(world_->tick_rate() / looks_per_second, 1) != 0) return;
    // An editor may still be writing a file that has only just changed.
    if (const Stamps before = std::exchange(seen_, stamps()); seen_ != before || seen_ == loaded_) return;
    Report warnings;
    const auto restarts = scenario_->reload(*world_, &warnings);
    loaded_ = seen_;
    print_diagnostics(restarts ? warnings.diagnostics() : restarts.error().diagnostics());
    print_aside(restarts ? "Reloaded the behaviours and flow graphs.\n" : "The old version goes on.\n");
    if (restarts) tell_restarts(*restarts);
}

} // namespace troupe::cli
