// Bakes a whole level: checks it, bakes its tiles side by side, and joins them.
#include "given_links.h"
#include "inquiry.h"
#include "places.h"
#include "seeds.h"
#include "sizes.h"
#include "survey.h"
#include "tiles.h"

#include <troupe/bake/bake.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <new>

namespace troupe::bake {
namespace {

Result<std::vector<PolygonId>> locate_seeds(const NavMesh& ground, std::span<const Marker> seeds, Explainer why) {
    Report report;
    std::vector<PolygonId> polygons;
    for (const Marker& seed : seeds) {
        if (const auto place = ground.locate(seed.position)) {
            polygons.push_back(place->polygon);
            continue;
        }
        const std::string name = seed.name.empty() ? "" : fmt::format("'{}' at ", seed.name);
        report.error({}, 0,
                     fmt::format("the seed point {}{} is not on walkable ground: {}", name, to_text(seed.position),
                                 is_finite(seed.position) ? why(seed.position).text : "it is not finite"));
    }
    if (const auto finished = report.finish(); !finished) return finished.error();
    return polygons;
}

void warn_of_dropped(std::span<const LinkDef> given, std::span<const LinkDef> kept, Report& report) {
    for (const LinkDef& link : given) {
        if (std::ranges::find(kept, link.name, &LinkDef::name) != kept.end()) continue;
        report.warning({}, 0, fmt::format("the link '{}' is left out, since no seed point leads to it", link.name));
    }
}

/// The steps that need the tiles joined. Of links, `parts` holds the given ones so far.
Result<void> add_features(const TiledLevel& level, const BakeDef& def, std::span<const Marker> seeds, NavMeshDef& parts,
                          Scheduler* scheduler, Report& report) {
    if (seeds.empty() && parts.links.empty() && !wants_features(def)) return {};
    const auto ground = open_ground(parts.tiles, level.grid(), scheduler);
    if (!ground) return ground.error();
    const auto why = [&](Vec3 point) {
        Explanation answer = inquire(level, def.wade, *ground, point);
        answer.text = put_in_words(answer, *ground, point);
        return answer;
    };
    const auto seeded = locate_seeds(*ground, seeds, why);
    if (!seeded) return seeded.error();
    for (const LinkDef& link : parts.links) check_ends(link, *ground, why, report);

    Features features = find_features(level, def, *ground, parts.tiles, all_places(level.grid()), scheduler);
    features.links.insert(features.links.begin(), parts.links.begin(), parts.links.end());
    if (!seeds.empty()) {
        if (auto kept = keep_reachable(*ground, *seeded, parts.tiles, features, scheduler); !kept) return kept;
        warn_of_dropped(parts.links, features.links, report);
    }
    parts.links = std::move(features.links);
    parts.cover = std::move(features.cover);
    return {};
}

/// Its areas and links are those of the mesh's own size, about which the warnings have been given.
Result<std::vector<TileDef>> bake_other_size(const Level& level, const BakeDef& def, const Marks& marks,
                                             std::vector<LinkDef> links, Scheduler* scheduler,
                                             const Progress& progress) {
    Report unheard;
    const Survey survey{level.geometry, def};
    const auto grid = survey.plan_grid(unheard);
    if (!grid) return grid.error();
    const TiledLevel tiled{level, survey.bounds(), *grid, marks, def};
    auto ground = bake_tiles(tiled, all_places(*grid), scheduler, progress);
    if (!ground) return ground.error();
    if (ground->tiles.empty()) return Error{survey.explain_emptiness(ground->saw_floor, ground->saw_ban)};
    NavMeshDef parts{.tiles = std::move(ground->tiles), .links = std::move(links)};
    const auto added =
        marks.seeds.empty() ? Result<void>{} : add_features(tiled, def, marks.seeds, parts, scheduler, unheard);
    if (!added) return added.error();
    return std::move(parts.tiles);
}

/// Tells of one of several passes over the tiles as a part of all.
Progress part_of(const Progress& progress, std::size_t pass, std::size_t passes) {
    if (!progress) return {};
    return [=](std::size_t done, std::size_t total) { progress(pass * total + done, passes * total); };
}

Result<NavMesh> bake_checked(const Level& level, const BakeDef& def, Scheduler* scheduler, const Progress& progress,
                             Report& report) {
    auto marks = gather_marks(level, def, &report);
    if (!marks) return marks.error();
    const Survey survey{level.geometry, def};
    const auto grid = survey.plan_grid(report);
    if (!grid) return grid.error();
    std::optional<TiledLevel> tiled{std::in_place, level, survey.bounds(), *grid, *marks, def};
    const std::vector<OtherSize> sizes = other_sizes(def);
    auto ground = bake_tiles(*tiled, all_places(*grid), scheduler, part_of(progress, 0, sizes.size() + 1));
    if (!ground) return ground.error();
    if (ground->tiles.empty()) return Error{survey.explain_emptiness(ground->saw_floor, ground->saw_ban)};

    NavMeshDef parts = grid->empty_mesh();
    parts.tiles = std::move(ground->tiles);
    parts.areas = with_link_areas(marks->areas.defs, def);
    const std::vector<LinkDef> given_links = parts.links = gather_links(level, def, report);
    if (const auto added = add_features(*tiled, def, marks->seeds, parts, scheduler, report); !added)
        return added.error();
    parts.profiles = profiles_for(marks->areas, def, parts.tiles);
    tiled.reset(); // Before the geometry is copied, which lowers the peak of memory.
    for (const OtherSize& size : sizes) {
        parts.other_sizes.push_back(size.def.agent);
        const std::size_t number = parts.other_sizes.size();
        auto tiles = bake_other_size(level, size.def, *marks, given_links, scheduler,
                                     part_of(progress, number, sizes.size() + 1));
        if (!tiles) return Error{fmt::format("for the profile '{}': {}", size.profile, tiles.error().cause())};
        for (TileDef& tile : *tiles) parts.tiles.emplace_back(std::move(tile)).size = static_cast<std::uint8_t>(number);
    }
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
