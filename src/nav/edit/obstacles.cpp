// The list of obstacles. Cutting them into tiles is in carve/.
#include "edit/features.h"

#include <troupe/core/archive.h>

namespace troupe::nav {
namespace {

Result<Obstacle> lay_obstacle(const ObstacleDef& def, const Contents& contents) {
    if (def.corners.size() < 2) return Error{"it needs at least two corners"};
    std::optional<AreaId> area;
    if (!def.area.empty()) {
        const auto found = find_area(contents, def.area);
        if (!found) return found.error();
        area = *found;
    }
    Obstacle obstacle{def, hash_fields(def), footprint_of(def.corners, area, contents.lattice, contents.agent), {}};
    if (const auto& outline = obstacle.footprint.outline; !outline.empty()) {
        const auto [left, right] = std::ranges::minmax(outline, {}, &LatticePoint::x);
        const auto [near, far] = std::ranges::minmax(outline, {}, &LatticePoint::z);
        obstacle.tiles = contents.grid.around({left.x, near.z}, {right.x, far.z});
    }
    return obstacle;
}

} // namespace

Result<void> edit_obstacles(const NavMeshEdit& edit, Contents& contents, StaleTiles& stale) {
    const auto make = [&](const ObstacleDef& def) { return lay_obstacle(def, contents); };
    const auto on_change = [&](const Obstacle& obstacle) {
        obstacle.tiles.for_each(contents.grid.columns, [&](std::uint32_t tile) {
            if (contents.slots[tile].source_hash != 0) stale.try_emplace(tile);
        });
    };
    return edit_features("obstacle", edit.remove_obstacles, edit.obstacles, contents.obstacles, make, on_change);
}

} // namespace troupe::nav
