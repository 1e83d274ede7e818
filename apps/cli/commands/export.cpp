// troupe export: any map's navmesh as a model or a .nav file.
#include "commands/commands.h"
#include "commands/flight.h"
#include "commands/loading.h"
#include "io/json.h"
#include "io/outputs.h"

#include <fmt/core.h>

#include <array>

namespace troupe::cli {

namespace {

Result<void> export_solids(const ExportOptions& options) {
    Report warnings;
    const auto level = level::load(options.map_file, options.map.import, &warnings);
    print_diagnostics(warnings.diagnostics());
    if (!level) return level.error();
    const Result<Bytes> file = exchange::write_level(*level, *options.format);
    Outputs outputs;
    if (auto added = outputs.add(options.output, file); !added) return added;
    const std::size_t triangles = level->geometry.triangle_count();
    if (options.json)
        return outputs.commit(JsonObject{}.integer("triangles", triangles).integer("bytes", file->size()).line());
    return outputs.commit(
        fmt::format("Wrote {} ({}): {}\n", options.output, byte_size(file->size()), counted(triangles, "triangle")));
}

} // namespace

Result<void> run(const ExportOptions& options) {
    if (auto free = check_outputs(std::array{options.output}, std::array{options.map_file}); !free) return free;
    if (options.solids) return export_solids(options);
    if (is_flight_file(options.map_file))
        return Error{options.map_file, 0, "this is a flight volume, and only a navmesh can be exported"};
    ThreadPool pool{options.threads};
    const auto mesh = with_progress(
        pool, [&](const auto& hooks) { return scenario::open_map(options.map_file, options.map, hooks); });
    if (!mesh) return mesh.error();
    const Result<Bytes> file = options.format ? exchange::write_model(*mesh, *options.format) : mesh->save();
    if (!file) return file.error().at(options.map_file);

    Outputs outputs;
    if (auto added = outputs.add(options.output, file); !added) return added;
    const NavMeshStats& stats = mesh->stats();
    if (options.json) {
        return outputs.commit(JsonObject{}
                                  .integer("polygons", stats.polygons)
                                  .integer("islands", stats.islands)
                                  .number("area", stats.area, 3)
                                  .integer("bytes", file->size())
                                  .line());
    }
    return outputs.commit(fmt::format("Wrote {} ({}): {:.0f} m² of ground in {}\n", options.output,
                                      byte_size(file->size()), stats.area, counted(stats.islands, "island")));
}

} // namespace troupe::cli
