#include "commands/loading.h"

#include <troupe/brain/reference.h>
#include <troupe/core/files.h>
#include <troupe/scenario/nodes.h>

#include <games/games.h>

#include <filesystem>

namespace troupe::cli {

std::string scenario_file(const std::string& path) {
    std::error_code ignored;
    const std::string file =
        std::filesystem::is_directory(path, ignored) ? (std::filesystem::path{path} / "scenario.toml").string() : path;
    const std::string game = games::scenario_of(path);
    return game.empty() || std::filesystem::exists(file, ignored) ? file : game;
}

const brain::Registry& tool_nodes() {
    static const brain::Registry nodes = [] {
        brain::Registry registry = scenario::all_nodes();
        brain::stand_in_for_declared_nodes(registry);
        return registry;
    }();
    return nodes;
}

Result<brain::Registry> nodes_with_scripts(std::span<const std::string> paths) {
    brain::Registry registry = tool_nodes();
    Report report;
    for (const std::string& path : paths) {
        const auto text = read_text_file(path);
        if (!text) return text.error().at(path);
        if (!registry.load(path, *text, report)) return Error{path, 0, "only a .lua file can define nodes"};
    }
    if (const auto sound = report.finish(); !sound) return sound.error();
    return registry;
}

} // namespace troupe::cli
