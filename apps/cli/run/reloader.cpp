#include "run/reloader.h"

#include "io/console.h"

#include <fmt/core.h>

#include <map>

namespace troupe::cli {
namespace {

constexpr std::chrono::milliseconds between_looks{190};

} // namespace

void tell_restarts(std::span<const brain::Restart> restarts) {
    std::map<std::string, std::size_t> agents_by_branch;
    for (const brain::Restart& restart : restarts) {
        if (!restart.agent) print_aside(fmt::format("Since the save, {}.\n", printable(restart.branch)));
        if (restart.agent)
            ++agents_by_branch[restart.tree.empty() ? "Since the save, " + restart.branch + ","
                                                    : "An edit restarts " + restart.tree + ": " + restart.branch];
    }
    for (const auto& [branch, agents] : agents_by_branch)
        print_aside(fmt::format("{} for {}.\n", printable(branch), counted(agents, "agent")));
}

Reloader::Reloader(scenario::Scenario& scenario, World& world)
    : scenario_(&scenario), world_(&world), loaded_(stamps()), seen_(loaded_) {}

Reloader::Stamps Reloader::stamps() const {
    Stamps all;
    std::error_code ignored;
    for (const std::string& file : scenario_->files()) all.push_back(std::filesystem::last_write_time(file, ignored));
    return all;
}

std::optional<Result<void>> Reloader::follow() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return std::nullopt;
    next_look_ = now + between_looks;
    // An editor may still be writing a file that has only just changed.
    if (const Stamps before = std::exchange(seen_, stamps()); seen_ != before || seen_ == loaded_) return std::nullopt;
    Report warnings;
    const auto restarts = scenario_->reload(*world_, &warnings);
    loaded_ = seen_;
    print_diagnostics(restarts ? warnings.diagnostics() : restarts.error().diagnostics());
    print_aside(restarts ? "Reloaded the behaviours and flow graphs.\n" : "The old version goes on.\n");
    if (!restarts) return restarts.error();
    tell_restarts(*restarts);
    return Result<void>{};
}

} // namespace troupe::cli
