// troupe new: a folder with a scenario that runs at once.
#include "commands/commands.h"
#include "commands/loading.h"
#include "io/json.h"
#include "io/outputs.h"
#include "starter/behaviors.h"
#include "starter/rehearsal.h"
#include "starter/yard.h"

#include <troupe/core/archive.h>

#include <fmt/core.h>

#include <filesystem>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view yard_file = "yard.obj";

std::vector<std::string> files_to_write(const NewOptions& options) {
    std::vector<std::string> paths;
    for (const std::string_view name :
         {std::string_view{"scenario.toml"}, {"guard.xml"}, {"intruder.xml"}, yard_file}) {
        if (name != yard_file || options.level.empty()) paths.push_back((fs::path{options.folder} / name).string());
    }
    return paths;
}

Result<void> check_folder(const NewOptions& options) {
    Report report;
    std::error_code ignored;
    if (fs::exists(options.folder, ignored) && !fs::is_directory(options.folder, ignored)) {
        report.error(options.folder, 0, "this is a file, not a folder");
    }
    for (const std::string& path : files_to_write(options)) {
        if (fs::exists(fs::symlink_status(path, ignored)))
            report.error(path, 0, "this file exists already; choose another folder");
    }
    return report.finish();
}

/// Relative if the two share a folder, so that they can move together.
Result<std::string> level_as_seen_from_folder(const NewOptions& options) {
    const fs::path given = fs::absolute(options.level);
    const fs::path level = fs::weakly_canonical(given.parent_path()) / given.filename();
    const fs::path folder = fs::weakly_canonical(fs::absolute(options.folder));
    const auto shared = std::distance(level.begin(), std::ranges::mismatch(level, folder).in1);
    const std::string path = (shared > 1 ? level.lexically_relative(folder) : level).generic_string();
    if (printable(path) != path) return Error{options.level, 0, "a scenario can only name a path that is plain UTF-8"};
    return path;
}

Result<std::string> scenario_on_level(const NewOptions& options) {
    ThreadPool pool{options.threads};
    const auto mesh =
        with_progress(pool, [&](const auto& hooks) { return scenario::open_map(options.level, options.map, hooks); });
    if (!mesh) return mesh.error();
    if (mesh->empty()) return Error{options.level, 0, "the navmesh has no ground"};
    const auto level = level_as_seen_from_folder(options);
    if (!level) return level.error();
    const auto production = rehearse(*mesh, pool);
    if (!production) return production.error();

    Report notes;
    if (production->island != 0)
        notes.warning(options.level, 0, "the largest island looks like a roof, so the cast stands on a smaller one");
    if (!production->tells_story) {
        notes.warning(
            options.level, 0,
            "no routes were found on which the guards spot the intruder and then lose it; the level may be too small");
    }
    print_diagnostics(notes.diagnostics());
    return scenario_text(production->cast, *level, options.map);
}

Result<std::string> scenario_on_yard(const NewOptions& options) {
    if (hash_fields(options.map.import) != hash_fields(level::ImportDef{})) {
        return Error{"--scale and --up describe your own level, so they need --level"};
    }
    return scenario_text(yard_cast(), yard_file, options.map);
}

std::string closing_words(const NewOptions& options, std::span<const std::string> paths) {
    if (options.json) return JsonObject{}.text("scenario", paths.front()).line();
    std::string text;
    for (const std::string& path : paths) text += fmt::format("Wrote {}\n", path);
    return text + fmt::format("\nNext, run it for a minute and open the picture:\n  troupe sim {} --picture {}\n",
                              shell_word(paths.front()), shell_word((fs::path{options.folder} / "run.png").string()));
}

} // namespace

Result<void> run(const NewOptions& options) {
    if (auto free = check_folder(options); !free) return free;
    const auto scenario = options.level.empty() ? scenario_on_yard(options) : scenario_on_level(options);
    if (!scenario) return scenario.error();

    std::error_code failure;
    fs::create_directories(options.folder, failure);
    if (failure) return Error{options.folder, 0, "cannot make the folder: " + failure.message()};
    const std::vector<std::string> paths = files_to_write(options);
    const std::array<std::string, 4> contents{*scenario, std::string{guard_xml}, std::string{intruder_xml}, yard_obj()};
    Outputs outputs;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (auto added = outputs.add(paths[i], as_bytes(contents[i])); !added) return added;
    }
    return outputs.commit(closing_words(options, paths));
}

} // namespace troupe::cli
