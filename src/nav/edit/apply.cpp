// The stages of an edit, in their order.
#include "edit/editing.h"

#include <troupe/core/archive.h>
#include <troupe/core/validate.h>

#include <fmt/core.h>

namespace troupe::nav {
namespace {

Error bad_place(TilePlace place, std::string_view cause) {
    return Error{fmt::format("the tile in column {}, row {} is not valid: {}", place.column, place.row, cause)};
}

Result<void> swap_tiles(NavMeshEdit& edit, Contents& contents, StaleTiles& stale) {
    const TileGrid& grid = contents.grid;
    for (TileDef& def : edit.tiles) {
        const TilePlace place{def.column, def.row};
        if (!grid.has(place)) return bad_place(place, "it lies outside the grid");
        const std::uint32_t tile = grid.index(place.column, place.row);
        if (!stale.try_emplace(tile, std::move(def)).second) return bad_place(place, "it is given twice");
        contents.slots[tile].is_loaded = true;
    }
    for (const TilePlace place : edit.unload_tiles) {
        if (!grid.has(place)) return bad_place(place, "it lies outside the grid");
        const std::uint32_t tile = grid.index(place.column, place.row);
        if (stale.try_emplace(tile, TileDef{}).second) contents.slots[tile].is_loaded = false;
    }
    return {};
}

Result<void> replace_cover(std::vector<CoverPoint> cover, Contents& contents) {
    contents.cover_hash = 0;
    for (const CoverPoint& point : cover) {
        if (const auto valid = validate(point); !valid) return Error{"in a cover point: " + valid.error().cause()};
        contents.cover_hash = mix(contents.cover_hash, hash_fields(point));
    }
    contents.cover = std::make_shared<const std::vector<CoverPoint>>(std::move(cover));
    return {};
}

} // namespace

Result<void> apply(NavMeshEdit edit, Contents& contents, Scheduler* scheduler) {
    StaleTiles stale;
    Result<void> done = edit_costs(edit, contents);
    if (done) done = swap_tiles(edit, contents, stale);
    if (done) done = edit_obstacles(edit, contents, stale);
    if (done && edit.cover) done = replace_cover(std::move(*edit.cover), contents);
    if (!done) return done;
    const auto new_tiles = remake_tiles(std::move(stale), contents, scheduler);
    if (!new_tiles) return new_tiles.error();
    return edit_links(edit, *new_tiles, contents);
}

} // namespace troupe::nav
