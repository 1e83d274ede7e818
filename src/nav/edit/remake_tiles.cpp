// From definitions to cut, joined and packed tiles.
#include "edit/editing.h"
#include "edit/tile_draft.h"

#include <troupe/core/archive.h>
#include <troupe/core/jobs.h>

#include <fmt/core.h>

namespace troupe::nav {
namespace {

constexpr std::size_t tiles_per_job = 4;

/// How far from the edit a tile lies.
enum class Ring : std::uint8_t {
    stale,
    neighbour, ///< Its borders are split anew.
    witness,   ///< It stays, but the neighbours must be joined to it again.
};

struct Job {
    Ring ring = Ring::stale;
    std::optional<TileDef> given{};
    std::vector<const Footprint*> footprints{};
    Result<TileDraft> draft = TileDraft{};
};

using Jobs = std::map<std::uint32_t, Job>;

Jobs plan_jobs(StaleTiles stale, const Contents& contents) {
    Jobs jobs;
    for (auto& [tile, def] : stale) jobs[tile].given = std::move(def);
    for (const auto& obstacle : contents.obstacles) {
        obstacle->tiles.for_each(contents.grid.columns, [&](std::uint32_t tile) {
            if (const auto job = jobs.find(tile); job != jobs.end())
                job->second.footprints.push_back(&obstacle->footprint);
        });
    }
    for (const auto& [inner, outer] : {std::pair{Ring::stale, Ring::neighbour}, {Ring::neighbour, Ring::witness}}) {
        for (const auto& [tile, job] : jobs) {
            for (int side = 0; side < square_sides && job.ring == inner; ++side) {
                const auto next = contents.grid.beyond(tile, side);
                if (next && contents.tiles[*next]) jobs.try_emplace(*next, Job{.ring = outer});
            }
        }
    }
    return jobs;
}

// Definitions are dropped on the way, which halves the peak of memory when a mesh is built.
Result<TileDraft> draft_stale(std::uint32_t tile, Job& job, Contents& contents) {
    TileDef source = job.given ? *std::exchange(job.given, std::nullopt) : contents.source_of(tile);
    TileSlot& slot = contents.slots[tile];
    slot = {.uncut = nullptr, .bounds = {}, .is_loaded = slot.is_loaded};
    if (source.sides.empty()) return TileDraft{};
    auto draft = draft_tile(source, contents.grid, contents.areas.size());
    if (!draft) return draft;
    if (std::ranges::count(source.area_of, AreaId::ground) == std::ssize(source.area_of)) source.area_of.clear();
    slot.source_hash = hash_fields(source) | 1;
    if (job.footprints.empty()) return draft;
    slot.uncut = std::make_shared<const TileDef>(std::move(source));
    return draft_tile(carve(*slot.uncut, job.footprints, contents.lattice), contents.grid, contents.areas.size());
}

void draft_all(Jobs& jobs, Contents& contents, Scheduler* scheduler) {
    std::vector<Jobs::value_type*> list;
    for (auto& entry : jobs) list.push_back(&entry);
    parallel_for(scheduler, list.size(), tiles_per_job, [&](Chunk chunk) {
        for (Jobs::value_type* entry : std::span{list}.subspan(chunk.begin, chunk.end - chunk.begin)) {
            auto& [tile, job] = *entry;
            job.draft = job.ring == Ring::stale ? draft_stale(tile, job, contents)
                                                : draft_tile(unpack_tile(*contents.tiles[tile], contents.grid),
                                                             contents.grid, contents.areas.size());
        }
    });
}

Error in_tile(TilePlace place, const Error& error) {
    return Error{fmt::format("the tile in column {}, row {} is not valid: {}", place.column, place.row, error.cause())};
}

// Portals are left out: they change with the next tile's numbering, which bears on nothing inside this one.
std::uint64_t hash_shape(const Tile& tile) {
    const auto hash = [](const auto&... spans) {
        std::uint64_t sum = 0;
        ((sum = hash_bytes(std::as_bytes(spans), sum)), ...);
        return sum;
    };
    return hash(tile.polygons, tile.edges, tile.points, tile.heights, tile.portal_areas);
}

Result<void> install(std::uint32_t index, TileDraft draft, Contents& contents) {
    contents.tiles[index] = nullptr;
    if (draft.polygons.empty()) return {};
    auto tile = pack_tile(std::move(draft), contents.surface());
    if (!tile) return tile.error();
    TileSlot& slot = contents.slots[index];
    slot.shape_hash = mix(slot.source_hash, hash_shape(**tile));
    for (const Part& part : (*tile)->parts) {
        slot.areas |= only(part.area);
        slot.shape_hash = mix(slot.shape_hash, only(part.area));
    }
    slot.bounds = {};
    for (const Edge& edge : (*tile)->edges) {
        slot.bounds.include(contents.lattice.to_world((*tile)->points[edge.vertex], (*tile)->heights[edge.vertex]));
    }
    slot.bytes = (*tile)->bytes;
    slot.polygons = static_cast<std::uint16_t>((*tile)->polygons.size());
    contents.tiles[index] = std::move(*tile);
    return {};
}

} // namespace

Result<std::vector<bool>> remake_tiles(StaleTiles stale, Contents& contents, Scheduler* scheduler) {
    const TileGrid& grid = contents.grid;
    std::vector<bool> is_new(grid.size());
    if (stale.empty()) return is_new;
    Jobs jobs = plan_jobs(std::move(stale), contents);
    draft_all(jobs, contents, scheduler);
    for (const auto& [tile, job] : jobs) {
        if (!job.draft) return in_tile(grid.place(tile), job.draft.error());
    }
    for (auto& [tile, job] : jobs) {
        for (const int side : {high_x, high_z}) {
            const auto next = jobs.find(grid.beyond(tile, side).value_or(~0U));
            if (next != jobs.end()) join_tiles(*job.draft, *next->second.draft, side, contents.surface());
        }
        if (job.ring == Ring::witness) continue;
        is_new[tile] = true;
        if (const auto done = install(tile, std::move(*job.draft), contents); !done) {
            return in_tile(grid.place(tile), done.error());
        }
    }
    return is_new;
}

} // namespace troupe::nav
