// troupe play and troupe edit: games and scenarios in real time, for a browser.
#include "commands/arcade.h"
#include "commands/commands.h"
#include "commands/loading.h"
#include "commands/serving.h"
#include "io/outputs.h"
#include "run/interruption.h"

#include <troupe/scenario/queries.h>

#include <filesystem>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

Result<void> serve(const PlayOptions& options, FunctionRef<Result<void>(Arcade&)> open) {
    auto inspector = inspect::Inspector::open({.port = options.serving.port, .waits_for_page = true});
    if (!inspector) return inspector.error();
    Arcade arcade{options, *inspector};
    if (auto opened = open(arcade); !opened) return opened;
    catch_interruptions();
    if (auto told = announce(*inspector, options.serving, options.json); !told) return told;
    return arcade.run();
}

/// The scenario to run beside a file; empty if there is none.
Result<std::string> scenario_beside(const std::string& file, const std::string& named) {
    std::error_code ignored;
    const std::string extension = extension_of(file);
    const fs::path folder = fs::path{file}.parent_path();
    const bool exists = fs::exists(file, ignored);
    const bool is_part = extension == ".xml" || extension == ".lua" || (exists && scenario::is_query_file(file));
    if (!exists && (extension != ".xml" || !fs::is_directory(folder / ".", ignored)))
        return Error{file, 0, "there is no such file or game; 'troupe new' makes a scenario"};
    if (!is_part && extension == ".toml" && named.empty()) return file;
    if (!named.empty()) {
        if (!fs::exists(scenario_file(named), ignored)) return Error{named, 0, "there is no such scenario"};
        if (is_part || extension == ".toml") return named;
    }
    if (!is_part)
        return Error{file, 0, "the editor opens scenarios and queries (.toml), behaviours (.xml) and scripts (.lua)"};
    const fs::path usual = folder / "scenario.toml";
    return fs::exists(usual, ignored) ? usual.string() : "";
}

} // namespace

Result<void> run(const PlayOptions& options) {
    if (auto free = check_outputs({&options.record, 1}, {&options.load, 1}); !free) return free;
    return serve(options, [](Arcade& arcade) { return arcade.open_to_play(); });
}

Result<void> run(const EditOptions& options) {
    const std::string file = scenario_file(options.file);
    const Result<std::string> scenario = scenario_beside(file, options.scenario);
    if (!scenario) return scenario.error();
    PlayOptions play;
    static_cast<MatchOptions&>(play) = options;
    play.scenario = *scenario;
    play.serving = options.serving;
    return serve(play, [&](Arcade& arcade) {
        arcade.open_to_edit(file);
        return Result<void>{};
    });
}

} // namespace troupe::cli
