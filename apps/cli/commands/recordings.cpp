#include "commands/recordings.h"

#include "commands/match.h"

#include <fmt/core.h>

namespace troupe::cli {
namespace {

std::string seconds_at(const inspect::Recording& recording, auto ticks) {
    return fmt::format("{:g} s", std::round(100.0 * static_cast<double>(ticks) / recording.tick_rate()) / 100);
}

std::string explain(const inspect::Recording& recording, const inspect::Divergence& first) {
    const std::string when = fmt::format("the run first differs from the recording at tick {} ({})", first.tick,
                                         seconds_at(recording, first.tick));
    if (first.agent.empty()) return when + ", in something other than an agent, such as a flow graph or a pickup";
    if (!first.faculty) return fmt::format("{}: the agent '{}' is in only one of them", when, printable(first.agent));
    return fmt::format("{}, in the {} of the agent '{}'", when, name_of(*first.faculty), printable(first.agent));
}

} // namespace

std::string flaw_of(const inspect::Recording& recording) {
    if (recording.flaw().empty()) return "";
    return fmt::format("the recording {} after {}; what comes before is whole", recording.flaw(),
                       seconds_at(recording, recording.ticks()));
}

Result<std::string> check_recording(const std::string& path, const CheckOptions& options,
                                    const scenario::JobHooks& hooks) {
    auto recording = inspect::Recording::open(path);
    if (!recording) return recording.error();
    if (recording->is_damaged()) return Error{path, 0, flaw_of(*recording)};
    if (!recording->flaw().empty()) hooks.warnings->warning(path, 0, flaw_of(*recording));
    const std::string content = "a recording of " + seconds_at(*recording, recording->ticks());
    if (recording->origin().scenario.empty() || recording->first_save().empty()) {
        if (const auto whole = recording->check(); !whole) return whole.error();
        return content + ", which only the game that made it can run again";
    }

    auto match = Match::reopen(*recording, path, options.overrides, *hooks.scheduler);
    if (!match) return match.error().at(path);
    const auto replay = recording->replay(match->world, [&](const inspect::Inputs& inputs) {
        if (!match->game->is_over(match->world)) match->game->step(match->world, inputs.player);
    });
    if (!replay) return replay.error();
    if (replay->is_loose)
        hooks.warnings->warning(path, 0, "the scenario or its behaviours have changed since it was made");
    if (replay->divergence) return Error{path, 0, explain(*recording, *replay->divergence)};
    return content + (replay->is_loose ? ", in which every agent senses and does the same when it runs again"
                                       : ", which runs again with the same hash at every tick");
}

} // namespace troupe::cli
