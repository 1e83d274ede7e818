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
    contents.cover = std::make_shared<const Cover>(std::move(cover));
    return {};
}

Result<void> check_sizes(const NavMeshEdit& edit, std::span<const Contents> sizes) {
    for (const TileDef& tile : edit.tiles) {
        if (tile.size >= sizes.size())
            return bad_place({tile.column, tile.row}, "the navmesh has no such size of agent");
    }
    for (const ProfileDef& profile : edit.profiles) {
        const AgentSize size = sizes.front().agent.of(profile);
        if (profile.name == "standard" && size != sizes.front().agent)
            return Error{"the profile 'standard' has the navmesh's own radius and height"};
        if (std::ranges::count(sizes, size, &Contents::agent) == 0) {
            return Error{
                fmt::format("the navmesh has no ground for the profile '{}', with a radius of {} m and a height "
                            "of {} m; give the profile to the bake",
                            profile.name, to_text(size.radius), to_text(size.height))};
        }
    }
    return {};
}

Result<void> apply_to(NavMeshEdit edit, Contents& contents, Scheduler* scheduler) {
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

} // namespace

Result<void> apply(NavMeshEdit edit, std::span<Contents> sizes, Scheduler* scheduler) {
    if (auto known = check_sizes(edit, sizes); !known) return known;
    std::vector<TileDef> tiles = std::exchange(edit.tiles, {});
    for (Contents& contents : sizes) {
        NavMeshEdit own = edit;
        for (TileDef& tile : tiles) {
            if (tile.size == contents.size) own.tiles.push_back(std::move(tile));
        }
        if (auto done = apply_to(std::move(own), contents, scheduler); !done) return done;
    }
    return {};
}

} // namespace troupe::nav
