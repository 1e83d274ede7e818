// The drops, jumps and cover along the walls of baked tiles.
#include "wall_features.h"

#include "cover.h"
#include "ledges.h"
#include "places.h"

#include <memory>
#include <tuple>

namespace troupe::bake {
namespace {

constexpr float drop_cost = 1.5f;
constexpr float jump_cost = 2;

/// Scratch memory: use one for each thread.
class FeatureFinder {
public:
    FeatureFinder(const TiledLevel& level, const BakeDef& def, const NavMesh& ground)
        : level_(level), def_(def), ground_(ground), leaps_(level, def, ground, scenery_) {}

    Features find(TilePlace place, std::span<const WallEdge> walls) {
        const Grid& grid = level_.grid();
        const std::vector<Rim> rims = trace_rims(ground_, walls, grid);
        scenery_.gather(level_, place, feature_reach(def_, grid));
        Features found{.links = find_links(leaps_, ground_, rims, place, grid)};
        if (def_.cover) found.cover = find_cover(scenery_, ground_, rims, grid);
        // Where a point lies must tell which tile found it.
        std::erase_if(found.cover, [&](const CoverPoint& point) { return place_of(point.position, grid) != place; });
        return found;
    }

private:
    const TiledLevel& level_;
    const BakeDef& def_;
    const NavMesh& ground_;
    Scenery scenery_;
    LeapFinder leaps_;
};

} // namespace

float feature_reach(const BakeDef& def, const Grid& grid) {
    return std::max(def.drop > 0 || def.jump > 0 ? leap_reach(def, grid) : 0, def.cover ? cover_reach(grid) : 0);
}

Result<NavMesh> open_ground(std::vector<TileDef> tiles, const Grid& grid, Scheduler* scheduler) {
    NavMeshDef parts = grid.empty_mesh();
    parts.tiles = std::move(tiles);
    for (TileDef& tile : parts.tiles) tile.area_of.clear();
    return NavMesh::build(std::move(parts), scheduler);
}

Features find_features(const TiledLevel& level, const BakeDef& def, const NavMesh& ground,
                       std::span<const TileDef> tiles, std::span<const TilePlace> places, Scheduler* scheduler) {
    if (!wants_features(def)) return {};
    const auto walls = walls_by_tile(ground, tiles);
    std::vector<Features> found(tiles.size());
    std::vector<std::unique_ptr<FeatureFinder>> finders(worker_count(scheduler));
    parallel_for(scheduler, tiles.size(), 1, [&](Chunk chunk) {
        const TilePlace place{tiles[chunk.index].column, tiles[chunk.index].row};
        if (walls[chunk.index].empty() || !std::ranges::binary_search(places, grid_order(place), {}, grid_order))
            return;
        auto& finder = finders[chunk.worker];
        if (!finder) finder = std::make_unique<FeatureFinder>(level, def, ground);
        found[chunk.index] = finder->find(place, walls[chunk.index]);
    });
    Features all;
    for (Features& some : found) {
        std::ranges::move(some.links, std::back_inserter(all.links));
        all.cover.insert(all.cover.end(), some.cover.begin(), some.cover.end());
    }
    sort_cover(all.cover);
    return all;
}

void sort_cover(std::vector<CoverPoint>& cover) {
    std::ranges::sort(cover, {}, [](const CoverPoint& point) {
        return std::tuple{point.position.z, point.position.x, point.position.y, point.facing.z, point.facing.x};
    });
}

std::vector<AreaDef> with_link_areas(std::vector<AreaDef> areas, const BakeDef& def) {
    const auto add = [&](std::string_view name, float cost) {
        if (std::ranges::find(areas, name, &AreaDef::name) == areas.end()) areas.push_back({std::string{name}, cost});
    };
    if (def.drop > 0) add(drop_area, drop_cost);
    if (def.jump > 0) add(jump_area, jump_cost);
    return areas;
}

} // namespace troupe::bake
