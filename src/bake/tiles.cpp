// Bakes many tiles side by side.
#include "tiles.h"

#include "tile_baker.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <mutex>
#include <new>

namespace troupe::bake {
namespace {

Error failure_in(TilePlace place, const Grid& grid, const Error& error) {
    const int size = grid.tile_cells * units_per_cell;
    const Vec3 centre = grid.lattice.to_world({place.column * size + size / 2, place.row * size + size / 2}, 0);
    return Error{fmt::format("around x = {}, z = {}: {}", to_text(centre.x), to_text(centre.z), error.cause())};
}

} // namespace

Result<BakedTiles> bake_tiles(const TiledLevel& level, std::vector<TilePlace> places, Scheduler* scheduler,
                              const Progress& progress) {
    std::erase_if(places, [&](TilePlace place) { return level.triangles_near(place.column, place.row).empty(); });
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

    BakedTiles baked{.saw_floor = std::ranges::any_of(bakers, &TileBaker::saw_floor),
                     .saw_ban = std::ranges::any_of(bakers, &TileBaker::saw_ban)};
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!results[i]) return failure_in(places[i], level.grid(), results[i].error());
        if (!results[i]->sides.empty()) baked.tiles.push_back(std::move(*results[i]));
    }
    return baked;
}

} // namespace troupe::bake
