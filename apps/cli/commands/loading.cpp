#include "commands/loading.h"

#include <troupe/core/files.h>
#include <troupe/scenario/nodes.h>

namespace troupe::cli {

Result<brain::Registry> nodes_with_scripts(std::span<const std::string> paths) {
    brain::Registry registry = scenario::all_nodes();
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
