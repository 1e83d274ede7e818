// What the commands share for reading levels and scenarios.
#pragma once

#include "io/console.h"
#include "io/progress_bar.h"

#include <troupe/brain/registry.h>
#include <troupe/scenario/map.h>

#include <string>

namespace troupe::cli {

/// Calls `load` with a JobHooks, showing a progress bar while it bakes and its warnings afterwards.
auto with_progress(Scheduler& scheduler, const auto& load) {
    Report warnings;
    auto result = [&] {
        ProgressBar bar{"Baking"};
        return load(scenario::JobHooks{&scheduler, [&](std::size_t done, std::size_t total) { bar.show(done, total); },
                                       &warnings});
    }();
    print_diagnostics(warnings.diagnostics());
    return result;
}

/// All nodes, with stand-ins for those of a game that a tree declares.
const brain::Registry& tool_nodes();
/// The same, and those that the scripts define.
Result<brain::Registry> nodes_with_scripts(std::span<const std::string> paths);

/// A folder stands for the scenario.toml in it, and a game's name for that game's unless a scenario has that path.
std::string scenario_file(const std::string& path);

} // namespace troupe::cli
