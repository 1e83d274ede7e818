// Keeps only the ground that is connected to a seed point.
#include "seeds.h"

#include "grid.h"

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

} // namespace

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

} // namespace troupe::bake
