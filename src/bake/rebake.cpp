// Bakes again the tiles that a change to the level can affect, and looks along the walls around them.
#include "crop.h"
#include "ledges.h"
#include "places.h"
#include "seeds.h"
#include "sizes.h"
#include "survey.h"
#include "tiles.h"

#include <troupe/bake/rebake.h>
#include <troupe/core/archive.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <new>
#include <set>

namespace troupe::bake {
namespace {

Error mismatch(std::string_view what) {
    return Error{fmt::format("the navmesh was not baked with this def: {}", what)};
}

Result<Grid> grid_of(const NavMesh& mesh, const BakeDef& def, std::span<const AreaDef> areas) {
    Grid grid = lay_cells(def, mesh.lattice().origin);
    const TileLayout layout = mesh.layout();
    if (layout.columns == 0 || layout.rows == 0) return mismatch("it has no tiles");
    if (hash_fields(mesh.agent_size()) != hash_fields(def.agent))
        return mismatch("the agent's radius, height, climb or slope differs");
    if (mesh.lattice().unit != grid.lattice.unit) return mismatch("the cell differs");
    grid.tile_cells = layout.tile_size / units_per_cell;
    grid.columns = layout.columns;
    grid.rows = layout.rows;
    if (grid.columns * grid.rows > 1 ? grid.tile_cells != usual_tile_cells(def)
                                     : grid.tile_cells > usual_tile_cells(def))
        return mismatch("the tile differs");
    for (std::size_t i = 0; i < areas.size(); ++i) {
        if (i >= mesh.areas().size() || mesh.areas()[i].name != areas[i].name)
            return mismatch(fmt::format("the area '{}' is missing, or in another place in the list", areas[i].name));
    }
    return grid;
}

Result<void> check_changes(std::span<const Bounds> changed, const Bounds& level, const Grid& grid) {
    Bounds whole = bounds_of({}, grid);
    whole.max = bounds_of({grid.columns - 1, grid.rows - 1}, grid).max;
    const std::string extent = fmt::format("the navmesh's grid, which has x and z from {} to {}",
                                           to_text(flat(whole.min)), to_text(flat(whole.max)));
    whole = widened(whole, grid.cell / 2);
    for (const Bounds& box : changed) {
        const std::string name = fmt::format("the changed box from {} to {}", to_text(box.min), to_text(box.max));
        const Vec3 size = box.size();
        if (!(size.x >= 0 && size.y >= 0 && size.z >= 0)) return Error{name + " is empty, or is not a number"};
        if (!overlap(box, whole)) return Error{fmt::format("{} lies outside {}", name, extent)};
    }
    if (!overlap({level.min, level.min}, whole) || !overlap({level.max, level.max}, whole))
        return Error{fmt::format("the level now reaches beyond {}; bake it whole", extent)};
    return {};
}

/// Tiles in the order of the grid.
class Places {
public:
    /// Those within `margin` metres of some boxes.
    Places(std::span<const Bounds> boxes, float margin, const Grid& grid) {
        for (const Bounds& box : boxes) {
            const std::vector<TilePlace> some = places_in(widened(box, margin), grid);
            list_.insert(list_.end(), some.begin(), some.end());
            boxes_.push_back({bounds_of(some.front(), grid).min, bounds_of(some.back(), grid).max});
        }
        std::ranges::sort(list_, {}, grid_order);
        list_.erase(std::ranges::unique(list_).begin(), list_.end());
    }
    /// With all within `margin` metres of them.
    Places widened_by(float margin, const Grid& grid) const {
        return margin > 0 ? Places{boxes_, margin, grid} : *this;
    }

    const std::vector<TilePlace>& list() const { return list_; }
    /// Boxes that cover the same tiles.
    std::span<const Bounds> boxes() const { return boxes_; }
    bool has(TilePlace place) const { return std::ranges::binary_search(list_, grid_order(place), {}, grid_order); }

private:
    std::vector<TilePlace> list_;
    std::vector<Bounds> boxes_;
};

class Rebaker {
public:
    Rebaker(const BakeDef& def, const Marks& marks, const NavMesh& mesh, const Grid& grid,
            std::span<const Bounds> changed, Scheduler* scheduler)
        : def_(def),
          marks_(marks),
          mesh_(mesh),
          grid_(grid),
          scheduler_(scheduler),
          changed_(changed, border(), grid),
          walked_(changed_.widened_by(feature_reach(def, grid), grid)),
          seen_(walked_.widened_by(std::max(feature_reach(def, grid), marks.seeds.empty() ? 0 : grid.cell), grid)) {}

    Result<NavMeshEdit> rebake(const Level& level, const Bounds& bounds) {
        std::vector<Bounds> needed;
        for (const Bounds& box : seen_.boxes()) needed.push_back(widened(box, border()));
        const std::optional<Level> part = crop(level, needed);
        const TiledLevel tiled{part ? *part : level, bounds, grid_, marks_, def_};
        if (const auto gathered = gather_tiles(tiled); !gathered) return gathered.error();
        const auto features = find_and_thin(tiled);
        if (!features) return features.error();

        NavMeshEdit edit;
        add_tiles(edit);
        add_links(features->links, edit);
        add_cover(features->cover, edit);
        return edit;
    }

private:
    /// Metres from a tile within which triangles bear on its ground.
    float border() const { return static_cast<float>(grid_.border_cells + 1) * grid_.cell; }

    bool is_loaded(TilePlace place) const {
        const Bounds box = bounds_of(place, grid_);
        return mesh_.is_loaded(lift((flat(box.min) + flat(box.max)) * 0.5f));
    }
    bool needs_baking(TilePlace place) const { return changed_.has(place) || !is_loaded(place); }

    Result<void> gather_tiles(const TiledLevel& level) {
        std::vector<TilePlace> fresh;
        for (const TilePlace place : seen_.list()) {
            if (needs_baking(place)) {
                fresh.push_back(place);
            } else if (TileDef tile = mesh_.tile(place); !tile.sides.empty()) {
                tiles_.emplace_back(std::move(tile)).size = 0; // The mesh that they are joined in has only one.
            }
        }
        auto baked = bake_tiles(level, fresh, scheduler_);
        if (!baked) return baked.error();
        std::ranges::move(baked->tiles, std::back_inserter(tiles_));
        std::ranges::sort(tiles_, {}, grid_order);
        return {};
    }

    Result<Features> find_and_thin(const TiledLevel& level) {
        if (tiles_.empty() || (marks_.seeds.empty() && !wants_features(def_))) return Features{};
        const auto ground = open_ground(tiles_, grid_, scheduler_);
        if (!ground) return ground.error();
        Features features = find_features(level, def_, *ground, tiles_, walked_.list(), scheduler_);
        if (marks_.seeds.empty()) return features;
        std::vector<PolygonId> seeds = old_ground(*ground);
        const auto add_seed = [&](Vec3 point, float reach) {
            if (const auto place = ground->locate(point, reach)) seeds.push_back(place->polygon);
        };
        for (const Marker& seed : marks_.seeds) add_seed(seed.position, snap_reach);
        for (std::uint32_t id = 0; id < mesh_.link_count(); ++id) {
            const LinkDef& link = mesh_.link(LinkId{id});
            if (origin_of(link)) continue;
            add_seed(link.to, link.reach);
            if (link.two_way) add_seed(link.from, link.reach);
        }
        if (const auto kept = keep_reachable(*ground, seeds, tiles_, features, scheduler_); !kept) return kept.error();
        return features;
    }

    /// The polygons that were not baked again, which seed points have kept before.
    std::vector<PolygonId> old_ground(const NavMesh& ground) const {
        std::vector<PolygonId> polygons;
        for_each_polygon_of(ground, tiles_, [&](std::size_t tile, const PolygonView& polygon) {
            if (!needs_baking({tiles_[tile].column, tiles_[tile].row})) polygons.push_back(polygon.id);
        });
        return polygons;
    }

    void add_tiles(NavMeshEdit& edit) const {
        for (const TilePlace place : changed_.list()) {
            const auto found = std::ranges::equal_range(tiles_, grid_order(place), {}, grid_order);
            edit.tiles.push_back(found.empty() ? TileDef{.column = place.column, .row = place.row} : found.front());
        }
    }

    /// A link that is found again as it was is left alone, and so stays closed if the game has closed it.
    void add_links(std::span<const LinkDef> found, NavMeshEdit& edit) const {
        std::set<std::string_view> names;
        for (const LinkDef& link : found) {
            names.insert(link.name);
            const LinkId id = mesh_.find_link(link.name);
            LinkDef old = id == LinkId::none ? LinkDef{} : mesh_.link(id);
            old.open = true;
            if (old != link) edit.links.push_back(link);
        }
        for (std::uint32_t id = 0; id < mesh_.link_count(); ++id) {
            const LinkDef& link = mesh_.link(LinkId{id});
            const auto origin = origin_of(link);
            if (origin && walked_.has(*origin) && !names.contains(link.name)) edit.remove_links.push_back(link.name);
        }
    }

    void add_cover(std::vector<CoverPoint> cover, NavMeshEdit& edit) const {
        if (!def_.cover) return;
        std::ranges::copy_if(mesh_.cover(), std::back_inserter(cover),
                             [&](const CoverPoint& point) { return !walked_.has(place_of(point.position, grid_)); });
        sort_cover(cover);
        if (!std::ranges::equal(cover, mesh_.cover())) edit.cover = std::move(cover);
    }

    const BakeDef& def_;
    const Marks& marks_;
    const NavMesh& mesh_;
    const Grid& grid_;
    Scheduler* scheduler_;
    Places changed_;             ///< Whose ground can differ.
    Places walked_;              ///< Whose links and cover can.
    Places seen_;                ///< All that finding those can look at.
    std::vector<TileDef> tiles_; ///< Those of `seen_` that hold ground.
};

Result<NavMeshEdit> rebake_size(const Level& level, const BakeDef& def, const Marks& marks, const NavMesh& mesh,
                                std::span<const Bounds> changed, Scheduler* scheduler) {
    const auto grid = grid_of(mesh, def, with_link_areas(marks.areas.defs, def));
    if (!grid) return grid.error();
    const Bounds bounds = level.geometry.bounds();
    if (const auto inside = check_changes(changed, bounds, *grid); !inside) return inside.error();
    return Rebaker{def, marks, mesh, *grid, changed, scheduler}.rebake(level, bounds);
}

} // namespace

Result<NavMeshEdit> rebake(const Level& level, const BakeDef& def, const NavMesh& mesh, std::span<const Bounds> changed,
                           Scheduler* scheduler) {
    try {
        const auto marks = gather_marks(level, def, nullptr);
        if (!marks) return marks.error();
        auto edit = rebake_size(level, def, *marks, mesh.with_profile(ProfileId::standard), changed, scheduler);
        if (!edit) return edit;
        for (const OtherSize& size : other_sizes(def)) {
            const auto profile = mesh.find_profile(size.profile);
            if (!profile) return mismatch(profile.error().cause());
            const NavMesh own = mesh.with_profile(*profile);
            auto more = rebake_size(level, size.def, *marks, own, changed, scheduler);
            if (!more) return more;
            const std::uint8_t number = own.tile({}).size;
            for (TileDef& tile : more->tiles) edit->tiles.emplace_back(std::move(tile)).size = number;
        }
        return edit;
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough memory to bake the level again"};
    }
}

} // namespace troupe::bake
