#include <troupe/core/archive.h>
#include <troupe/core/files.h>
#include <troupe/scenario/map.h>

namespace troupe::scenario {
namespace {

Result<NavMesh> load_baked(std::string_view path, ByteView file, const MapDef& def, Report* warnings) {
    auto mesh = NavMesh::load(file);
    if (!mesh) return mesh.error().at(path);
    if (warnings != nullptr && hash_fields(def) != hash_fields(MapDef{})) {
        warnings->warning(path, 0, "this navmesh is baked already, so the options for baking have no effect");
    }
    return mesh;
}

} // namespace

Result<BakedLevel> bake_level(std::string_view path, const MapDef& def, const Workshop& workshop,
                              std::optional<Vec3> why) {
    Report report;
    const auto level = level::load(path, def.import, &report);
    if (!level) return level.error().at(path);

    Report doubts;
    const auto mesh = bake::bake(*level, def.bake, workshop.scheduler, workshop.progress, &doubts);
    if (!mesh) report.add(mesh.error().at(path));
    for (const Diagnostic& doubt : doubts.diagnostics()) report.warning(path, 0, doubt.cause);
    if (const auto done = report.finish(workshop.warnings); !done) return done.error();
    BakedLevel baked{.navmesh = *mesh, .triangles = level->geometry.triangle_count()};
    if (!why) return baked;
    const auto answer = bake::explain(*level, def.bake, *mesh, *why);
    if (!answer) return answer.error().at(path);
    baked.why = *answer;
    return baked;
}

Result<NavMesh> open_map(std::string_view path, const MapDef& def, const Workshop& workshop) {
    const std::string extension = extension_of(path);
    if (!level::is_level_extension(extension)) {
        const auto file = read_file(path);
        if (!file) return file.error();
        if (extension == ".nav" || NavMesh::recognizes(*file)) return load_baked(path, *file, def, workshop.warnings);
    }
    const auto baked = bake_level(path, def, workshop);
    if (!baked) return baked.error();
    return baked->navmesh;
}

} // namespace troupe::scenario
