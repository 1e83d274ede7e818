// troupe bake: a level to a .nav file.
#include "commands/commands.h"
#include "commands/contents.h"
#include "commands/flight.h"
#include "commands/loading.h"
#include "commands/streaming.h"
#include "io/json.h"
#include "io/outputs.h"
#include "picture/map_pictures.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>
#include <troupe/level/level.h>

#include <fmt/core.h>

#include <array>
#include <chrono>

namespace troupe::cli {
namespace {

struct Baked {
    scenario::BakedLevel level;
    Bytes file;
    double seconds;
    std::size_t blocks = 0; ///< Files of tiles, if it was split.
};

std::string ground_summary(const NavMesh& mesh) {
    const NavMeshStats& stats = mesh.stats();
    return fmt::format("{:.0f} m² of ground in {} and {}", stats.area, counted(stats.polygons, "polygon"),
                       counted(stats.islands, "island"));
}

JsonObject as_json(const bake::Explanation& why) {
    JsonObject json;
    json.text("reason", name_of(why.reason))
        .point("ground", why.ground)
        .number("measured", why.measured, 4)
        .number("limit", why.limit, 4);
    if (why.reason == bake::Reason::walkable) json.integer("island", why.island);
    if (!why.volume.empty()) json.text("volume", why.volume);
    if (!why.area.empty()) json.text("area", why.area);
    return json.text("text", why.text);
}

std::string as_json(const Baked& baked) {
    const NavMeshStats& stats = baked.level.navmesh.stats();
    JsonObject json;
    json.integer("triangles", baked.level.triangles)
        .integer("tiles", stats.tiles)
        .integer("polygons", stats.polygons)
        .integer("islands", stats.islands)
        .number("area", stats.area, 3)
        .integer("bytes", baked.file.size())
        .number("seconds", baked.seconds, 4)
        .integer("markers", baked.level.navmesh.markers().size());
    add_contents(baked.level.navmesh, json);
    if (baked.blocks > 0) json.integer("blocks", baked.blocks);
    if (baked.level.why) json.object("why", as_json(*baked.level.why));
    return json.line();
}

std::string for_people(const BakeOptions& options, const Baked& baked) {
    const NavMesh& mesh = baked.level.navmesh;
    const NavMeshStats& stats = mesh.stats();
    std::string text = fmt::format("Baked {} in {:.2f} s: {}, {}, {}.\n{}", options.level, baked.seconds,
                                   counted(baked.level.triangles, "triangle"), counted(mesh.markers().size(), "marker"),
                                   counted(stats.tiles, "tile"), ground_summary(mesh));
    if (stats.islands > 1)
        text += fmt::format("; the largest has {:.0f}% of it", 100 * mesh.island_area(0) / stats.area);
    text += ".\n" + describe_contents(mesh);
    if (const auto& why = baked.level.why; why && options.why) {
        text += fmt::format("{} is {}walkable: {}.\n", to_text(*options.why),
                            why->reason == bake::Reason::walkable ? "" : "not ", why->text);
    }
    if (!options.output.empty()) text += fmt::format("Wrote {} ({})\n", options.output, byte_size(baked.file.size()));
    if (baked.blocks > 0)
        text += fmt::format("Wrote navmesh.nav and {} to {}\n", counted(baked.blocks, ".tiles file"), options.split);
    if (!options.picture.empty()) text += fmt::format("Wrote {}\n", options.picture);
    return text;
}

Result<Baked> bake(const BakeOptions& options, Scheduler& pool) {
    const auto start = std::chrono::steady_clock::now();
    const auto level = with_progress(
        pool, [&](const auto& hooks) { return scenario::bake_level(options.level, options.map, hooks, options.why); });
    if (!level) return level.error();
    Bytes file = level->navmesh.save();
    return Baked{*level, std::move(file),
                 std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
}

} // namespace

Result<void> run(const BakeOptions& options) {
    if (auto free = check_outputs(std::array{options.output, options.picture}, std::array{options.level}); !free)
        return free;
    const std::string extension = extension_of(options.output);
    if (extension == ".toml" || extension == ".xml" || level::is_level_extension(extension)) {
        return Error{options.output, 0,
                     fmt::format("a {} cannot be written to a {} file; name it {}",
                                 options.flight.wanted ? "flight volume" : "navmesh", extension,
                                 options.flight.wanted ? ".fly" : ".nav")};
    }
    if (options.flight.wanted) return run_flight(options);
    if (auto ready = options.split.empty() ? Result<void>{} : prepare_split(options.split); !ready) return ready;
    ThreadPool pool{options.threads};
    auto baked = bake(options, pool);
    if (!baked) return baked.error();

    Outputs outputs;
    if (!options.output.empty()) {
        if (auto added = outputs.add(options.output, ByteView{baked->file}); !added) return added;
    }
    if (!options.picture.empty()) {
        const NavMesh& mesh = baked->level.navmesh;
        const Caption caption{options.picture, fmt::format("Navmesh of {}", file_name(options.level)),
                              fmt::format("{}, for a radius of {} m and a height of {} m", ground_summary(mesh),
                                          mesh.agent_size().radius, mesh.agent_size().height)};
        if (auto added = outputs.add(options.picture, draw_navmesh(caption, mesh)); !added) return added;
    }
    if (!options.split.empty()) {
        const auto blocks = write_split(baked->level.navmesh, options.split, options.block, pool);
        if (!blocks) return blocks.error();
        baked->blocks = *blocks;
    }
    return outputs.commit(options.json ? as_json(*baked) : for_people(options, *baked));
}

} // namespace troupe::cli
