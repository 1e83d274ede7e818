// Bakes a whole level: checks it, bakes its tiles side by side, and joins them.
#include "inquiry.h"
#include "seeds.h"
#include "survey.h"
#include "tile_baker.h"

#include <troupe/bake/bake.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <mutex>
#include <new>

namespace troupe::bake {
namespace {

std::vector<TilePlace> occupied_tiles(const TiledLevel& level) {
    std::vector<TilePlace> places;
    for (int row = 0; row < level.grid().rows; ++row) {
        for (int column = 0; column < level.grid().columns; ++column) {
            if (!level.triangles_near(column, row).empty()) places.push_back({column, row});
        }
    }
    return places;
}

Error failure_in(TilePlace place, const Grid& grid, const Error& error) {
    const int size = grid.tile_cells * units_per_cell;
    const Vec3 centre = grid.lattice.to_world({place.column * size + size / 2, place.row * size + size / 2}, 0);
    return Error{fmt::format("around x = {}, z = {}: {}", to_text(centre.x), to_text(centre.z), error.cause())};
}

struct Ground {
    std::vector<TileDef> tiles{}; ///< Those that hold any, of which there is at least one, in the order of the grid.
    bool saw_ban = false;
};

Result<Ground> bake_tiles(const TiledLevel& level, const Survey& survey, Scheduler* scheduler,
                          const Progress& progress) {
    const std::vector<TilePlace> places = occupied_tiles(level);
    std::vector<Result<TileDef>> results(places.size(), TileDef{});
    std::vector<TileBaker> bakers(worker_count(scheduler));
    std::mutex progress_lock;
    std::size_t done = 0;
    parallel_for(scheduler, places.size(), 1, [&](Chunk chunk) {
        try {
            results[chunk.index] =
                bakers[chunk.worker].bake(level, places[chunk.index].column, places[chunk.index].row);
        } catch (const std::bad_alloc&) {
            results[chunk.index] = Error{"there is not enough memory; lower --tile or --threads"};
        }
        const std::scoped_lock lock{progress_lock};
        if (progress) progress(++done, places.size());
    });

    Ground ground{.saw_ban = std::ranges::any_of(bakers, &TileBaker::saw_ban)};
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!results[i]) return failure_in(places[i], level.grid(), results[i].error());
        if (!results[i]->sides.empty()) ground.tiles.push_back(std::move(*results[i]));
    }
    if (!ground.tiles.empty()) return ground;
    return Error{survey.explain_emptiness(std::ranges::any_of(bakers, &TileBaker::saw_floor), ground.saw_ban)};
}

/// For each island, whether a seed point is on it.
Result<std::vector<bool>> seeded_islands(const TiledLevel& level, float wade, const NavMesh& whole,
                                         std::span<const Marker> seeds) {
    Report report;
    std::vector<bool> seeded(whole.stats().islands);
    for (const Marker& seed : seeds) {
        if (const auto place = whole.locate(seed.position)) {
            seeded[whole.island(*place)] = true;
            continue;
        }
        const std::string name = seed.name.empty() ? "" : fmt::format("'{}' at ", seed.name);
        const std::string cause = is_finite(seed.position)
                                      ? put_in_words(inquire(level, wade, whole, seed.position), whole, seed.position)
                                      : "it is not finite";
        report.error(
            {}, 0,
            fmt::format("the seed point {}{} is not on walkable ground: {}", name, to_text(seed.position), cause));
    }
    if (const auto finished = report.finish(); !finished) return finished.error();
    return seeded;
}

Result<NavMesh> bake_checked(const Level& level, const BakeDef& def, Scheduler* scheduler, const Progress& progress,
                             Report& report) {
    auto marks = gather_marks(level, def, &report);
    if (!marks) return marks.error();
    const Survey survey{level.geometry, def};
    const auto grid = survey.plan_grid(report);
    if (!grid) return grid.error();
    std::optional<TiledLevel> tiled{std::in_place, level, survey.bounds(), *grid, *marks, def};
    auto ground = bake_tiles(*tiled, survey, scheduler, progress);
    if (!ground) return ground.error();

    NavMeshDef parts = grid->empty_mesh();
    parts.tiles = std::move(ground->tiles);
    parts.areas = marks->areas.defs;
    if (!marks->seeds.empty()) {
        auto whole = NavMesh::build(parts, scheduler);
        if (!whole) return whole.error();
        whole = whole->with_all_open();
        const auto seeded = seeded_islands(*tiled, def.wade, *whole, marks->seeds);
        if (!seeded) return seeded.error();
        keep_islands(parts.tiles, *whole, *seeded);
    }
    parts.profiles = profiles_for(marks->areas, def, parts.tiles);
    tiled.reset(); // Before the geometry is copied, which lowers the peak of memory.
    parts.markers = std::move(marks->markers);
    if (def.keep_geometry) parts.geometry = std::make_shared<const Geometry>(level.geometry);
    auto mesh = NavMesh::build(std::move(parts), scheduler);
    if (mesh) survey.review(mesh->stats().area, ground->saw_ban || !marks->seeds.empty(), report);
    return mesh;
}

} // namespace

Result<NavMesh> bake(const Level& level, const BakeDef& def, Scheduler* scheduler, const Progress& progress,
                     Report* warnings) {
    try {
        Report report;
        auto mesh = bake_checked(level, def, scheduler, progress, report);
        if (!mesh) report.add(mesh.error());
        if (const auto finished = report.finish(warnings); !finished) return finished.error();
        return mesh;
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough memory to bake the level; raise --cell, or check --scale"};
    }
}

} // namespace troupe::bake
