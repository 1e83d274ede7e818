// Bakes a whole level: checks it, bakes its tiles side by side, and joins them.
#include "survey.h"
#include "tile_baker.h"

#include <troupe/bake/bake.h>
#include <troupe/core/text.h>
#include <troupe/core/validate.h>

#include <fmt/core.h>

#include <mutex>
#include <new>

namespace troupe::bake {
namespace {

struct TilePlace {
    int column = 0;
    int row = 0;
};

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

/// The tiles that hold ground, of which there is at least one.
Result<std::vector<TileDef>> bake_tiles(const TiledLevel& level, const Survey& survey, Scheduler* scheduler,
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

    std::vector<TileDef> tiles;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!results[i]) return failure_in(places[i], level.grid(), results[i].error());
        if (!results[i]->sides.empty()) tiles.push_back(std::move(*results[i]));
    }
    if (tiles.empty()) return Error{survey.explain_emptiness(std::ranges::any_of(bakers, &TileBaker::saw_floor))};
    return tiles;
}

Result<NavMesh> bake_checked(const Level& level, const BakeDef& def, Scheduler* scheduler, const Progress& progress,
                             Report& report) {
    const Survey survey{level.geometry, def};
    const auto grid = survey.plan_grid(report);
    if (!grid) return grid.error();
    auto tiles = bake_tiles(TiledLevel{level.geometry, survey.bounds(), *grid}, survey, scheduler, progress);
    if (!tiles) return tiles.error();
    auto mesh =
        NavMesh::build({.lattice = grid->lattice,
                        .agent = def.agent,
                        .tile_size = grid->tile_cells * units_per_cell,
                        .columns = grid->columns,
                        .rows = grid->rows,
                        .tiles = std::move(*tiles),
                        .markers = level.markers,
                        .geometry = def.keep_geometry ? std::make_shared<const Geometry>(level.geometry) : nullptr});
    if (mesh) survey.review(mesh->stats().area, report);
    return mesh;
}

} // namespace

Result<NavMesh> bake(const Level& level, const BakeDef& def, Scheduler* scheduler, const Progress& progress,
                     Report* warnings) {
    if (const auto valid = validate(def); !valid) return valid.error();
    if (const auto valid = level.geometry.check(); !valid) return valid.error();
    if (level.geometry.triangle_count() == 0) return Error{"the level has no triangles"};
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
