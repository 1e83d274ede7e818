// Keeps only the ground that can be reached from a seed point.
#include "seeds.h"

#include <troupe/nav/edit.h>

#include <set>

namespace troupe::bake {
namespace {

/// The polygons that are kept, with only the vertices and patches that they use. `first` is the tile's place in `kept`.
TileDef thinned(TileDef tile, const std::vector<bool>& kept, std::size_t first) {
    TileDef rest{.column = tile.column, .row = tile.row};
    std::vector<std::uint32_t> vertices(tile.x.size(), none);
    std::vector<std::uint16_t> patches(tile.patches.size(), TileDef::no_patch);
    for (std::size_t polygon = 0, corner = 0; polygon < tile.sides.size(); corner += tile.sides[polygon++]) {
        if (!kept[first + polygon]) continue;
        for (const std::uint16_t vertex : std::span{tile.corners}.subspan(corner, tile.sides[polygon])) {
            if (vertices[vertex] == none) {
                vertices[vertex] = static_cast<std::uint32_t>(rest.x.size());
                rest.x.push_back(tile.x[vertex]);
                rest.z.push_back(tile.z[vertex]);
                rest.heights.push_back(tile.heights[vertex]);
            }
            rest.corners.push_back(static_cast<std::uint16_t>(vertices[vertex]));
        }
        const std::uint16_t patch = tile.patch_of[polygon];
        if (patch != TileDef::no_patch && patches[patch] == TileDef::no_patch) {
            patches[patch] = static_cast<std::uint16_t>(rest.patches.size());
            rest.patches.push_back(std::move(tile.patches[patch]));
        }
        rest.sides.push_back(tile.sides[polygon]);
        if (!tile.area_of.empty()) rest.area_of.push_back(tile.area_of[polygon]);
        rest.patch_of.push_back(patch == TileDef::no_patch ? patch : patches[patch]);
    }
    return rest;
}

void keep_islands(std::vector<TileDef>& tiles, const NavMesh& whole, const std::vector<bool>& kept) {
    // A mesh lists its polygons in the order in which its tiles gave them.
    std::vector<bool> polygons;
    whole.for_each_polygon([&](const PolygonView& polygon) { polygons.push_back(kept[polygon.island]); });
    std::size_t first = 0;
    for (TileDef& tile : tiles) {
        const std::size_t count = tile.sides.size();
        tile = thinned(std::move(tile), polygons, first);
        first += count;
    }
}

std::vector<bool> reachable_islands(const NavMesh& mesh, std::span<const PolygonId> seeds) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> ways;
    mesh.for_each_crossing([&](const Crossing& way) { ways.emplace(mesh.island(way.from), mesh.island(way.to)); });
    std::vector<bool> reached(mesh.stats().islands);
    std::vector<std::uint32_t> waiting;
    const auto reach = [&](std::uint32_t island) {
        if (!reached[island]) waiting.push_back(island);
        reached[island] = true;
    };
    const std::set<PolygonId> seeded{seeds.begin(), seeds.end()};
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        if (seeded.contains(polygon.id)) reach(polygon.island);
    });
    while (!waiting.empty()) {
        const std::uint32_t island = waiting.back();
        waiting.pop_back();
        for (auto way = ways.lower_bound({island, 0}); way != ways.end() && way->first == island; ++way)
            reach(way->second);
    }
    return reached;
}

/// A link that finds no ground at all stays: an edit may yet give it some.
void keep_links(std::vector<LinkDef>& links, const NavMesh& mesh, const std::vector<bool>& kept) {
    std::vector<bool> usable(mesh.link_count());
    std::vector<bool> reached(mesh.link_count());
    mesh.for_each_crossing([&](const Crossing& way) {
        usable[static_cast<std::size_t>(way.link)] = true;
        if (kept[mesh.island(way.from)]) reached[static_cast<std::size_t>(way.link)] = true;
    });
    std::erase_if(links, [&](const LinkDef& link) {
        const auto index = static_cast<std::size_t>(mesh.find_link(link.name));
        return usable[index] && !reached[index];
    });
}

} // namespace

Result<void> keep_reachable(const NavMesh& ground, std::span<const PolygonId> seeds, std::vector<TileDef>& tiles,
                            Features& features, Scheduler* scheduler) {
    NavMeshEdit all_open{.links = features.links};
    for (LinkDef& link : all_open.links) {
        link.open = true;
        link.area = LinkDef{}.area;
    }
    // Links leave the polygons as they are, so the seeds hold for both meshes.
    const auto linked = all_open.links.empty() ? ground : ground.edited(all_open, scheduler);
    if (!linked) return linked.error();
    const std::vector<bool> kept = reachable_islands(*linked, seeds);
    keep_islands(tiles, *linked, kept);
    keep_links(features.links, *linked, kept);
    std::erase_if(features.cover, [&](const CoverPoint& point) {
        const auto place = linked->locate(point.position);
        return !place || !kept[linked->island(*place)];
    });
    return {};
}

} // namespace troupe::bake
