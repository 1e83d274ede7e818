#include "open_map.h"

#include <troupe/core/archive.h>
#include <troupe/core/files.h>
#include <troupe/exchange/readers.h>

namespace troupe::scenario {
namespace {

void warn_of_options(std::string_view path, const MapDef& def, Report* warnings) {
    if (warnings != nullptr && hash_fields(def) != hash_fields(MapDef{})) {
        warnings->warning(path, 0, "this map is baked already, so the options for baking have no effect");
    }
}

Result<NavMesh> built(Result<NavMeshDef> def) { return def ? NavMesh::build(std::move(*def)) : def.error(); }

// Ogre's models share Polyanya's extension.
bool is_ogre_model(ByteView file) {
    return as_text(file).substr(0, 20).find("[MeshSerializer") != std::string_view::npos;
}

// None if the file is to be read as a level.
std::optional<Result<NavMesh>> read_navmesh(std::string_view path, const JobHooks& hooks) {
    const std::string extension = extension_of(path);
    if (is_grid_file(path)) {
        const auto grid = open_grid(path);
        return grid ? built(exchange::ground_of(*grid)) : grid.error();
    }
    if (extension != ".mesh" && level::is_level_extension(extension)) return std::nullopt;
    const auto file = read_file(path);
    if (!file) return file.error();
    if (NavMesh::recognizes(*file)) return NavMesh::load(*file, hooks.scheduler);
    if (extension == ".bin" || exchange::recognizes_detour(*file)) {
        return built(exchange::read_detour(*file, path, hooks.warnings));
    }
    if (extension == ".nav") return NavMesh::load(*file, hooks.scheduler);
    if (extension != ".mesh" || is_ogre_model(*file)) return std::nullopt;
    return built(exchange::read_polyanya(*file, path, hooks.warnings));
}

Result<BakedLevel> read_and_bake(std::string_view path, const level::ImportDef& import, const JobHooks& hooks,
                                 std::optional<Vec3> why, FunctionRef<Result<bake::BakeDef>(Level&)> options_for) {
    Report report;
    auto level = level::load(path, import, &report);
    if (!level) {
        const auto map = read_navmesh(path, {});
        if (!map || !*map) return level.error().at(path);
        return Error{path, 0, "this map needs no baking; 'troupe export' converts it"};
    }

    const auto def = options_for(*level);
    if (!def) return def.error();

    Report doubts;
    const auto mesh = bake::bake(*level, *def, hooks.scheduler, hooks.progress, &doubts);
    if (!mesh) report.add(mesh.error().at(path));
    for (const Diagnostic& doubt : doubts.diagnostics()) report.warning(path, 0, doubt.cause);
    if (const auto done = report.finish(hooks.warnings); !done) return done.error();
    BakedLevel baked{.navmesh = *mesh, .triangles = level->geometry.triangle_count()};
    if (!why) return baked;
    const auto answer = bake::explain(*level, *def, *mesh, *why);
    if (!answer) return answer.error().at(path);
    baked.why = *answer;
    return baked;
}

} // namespace

Result<BakedLevel> bake_level(std::string_view path, const MapDef& def, const JobHooks& hooks,
                              std::optional<Vec3> why) {
    return read_and_bake(path, def.import, hooks, why, [&](const Level&) { return Result{def.bake}; });
}

Result<NavMesh> open_map(std::string_view path, const MapDef& def, const JobHooks& hooks) {
    return open_map(path, def, hooks, [&](const Level&) { return Result{def.bake}; });
}

Result<NavMesh> open_map(std::string_view path, const MapDef& def, const JobHooks& hooks,
                         FunctionRef<Result<bake::BakeDef>(Level&)> options_for) {
    if (const auto mesh = read_navmesh(path, hooks)) {
        if (!*mesh) return mesh->error().at(path);
        warn_of_options(path, def, hooks.warnings);
        return *mesh;
    }
    const auto baked = read_and_bake(path, def.import, hooks, {}, options_for);
    if (!baked) return baked.error();
    return baked->navmesh;
}

bool is_grid_file(std::string_view path) { return extension_of(path) == ".map"; }

Result<Grid> open_grid(std::string_view path, const MapDef& def, const JobHooks& hooks) {
    const auto file = read_file(path);
    if (!file) return file.error();
    auto cells = exchange::read_moving_ai_map(*file, path);
    if (!cells) return cells.error();
    auto grid = Grid::build(std::move(*cells));
    if (!grid) return grid.error().at(path);
    warn_of_options(path, def, hooks.warnings);
    return grid;
}

} // namespace troupe::scenario
