#include "run/reloader.h"

#include "io/console.h"

#include <fmt/core.h>

#include <map>

namespace troupe::cli {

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
    : scenario_(&scenario), world_(&world), watch_(scenario.reloadable_files()) {}

std::optional<Result<void>> Reloader::follow() {
    if (!watch_.has_changed()) return std::nullopt;
    return reload();
}

Result<void> Reloader::reload() {
    watch_.has_changed(true);
    Report warnings;
    const auto restarts = scenario_->reload(*world_, &warnings);
    watch_.turn_to(scenario_->reloadable_files());
    print_diagnostics(restarts ? warnings.diagnostics() : restarts.error().diagnostics());
    print_aside(restarts ? "Reloaded the behaviours and flow graphs.\n" : "The old version goes on.\n");
    if (!restarts) return restarts.error();
    tell_restarts(*restarts);
    return {};
}

} // namespace troupe::cli
