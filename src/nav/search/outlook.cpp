#include "search/outlook.h"

namespace troupe::nav {

Outlook first_outlook(const Mesh& mesh, LatticePoint from, LatticePoint to) {
    constexpr std::int32_t max_tiles = 100;
    if (mesh.costs.min_in_tile.empty()) return {mesh.costs.least};
    const Block tiles = mesh.grid.around(from, to, 1);
    if (tiles.size() > max_tiles) return {mesh.costs.least};
    float rate = infinity;
    tiles.for_each(mesh.grid.columns, [&](std::uint32_t tile) { rate = std::min(rate, mesh.costs.min_in_tile[tile]); });
    return {rate};
}

// A better path must get to some bargain, and away from some, at the first outlook's rate.
std::optional<Outlook> wider_outlook(const Mesh& mesh, LatticePoint from, LatticePoint to, Outlook first, float cost) {
    if (first.rate <= mesh.costs.least && mesh.shortcuts.empty()) return std::nullopt;
    const float reach = cost / first.rate;
    float way_in = infinity;
    float way_out = infinity;
    if (first.rate > mesh.costs.least) {
        mesh.grid.around(from, to, reach).for_each(mesh.grid.columns, [&](std::uint32_t tile) {
            if (mesh.costs.min_in_tile[tile] >= first.rate) return;
            way_in = std::min(way_in, length(mesh.grid.nearest(tile, from) - from));
            way_out = std::min(way_out, length(mesh.grid.nearest(tile, to) - to));
        });
    }
    Outlook wider{std::min(way_in, way_out) < reach ? mesh.costs.least : first.rate};
    for (const std::uint32_t index : mesh.shortcuts) {
        const LinkEnd& link = mesh.link_ends[index];
        const float beyond = length(to - link.there.point);
        way_in = std::min(way_in, length(link.here.point - from));
        if (link.cost + wider.rate * beyond >= cost) continue;
        wider.cap = std::min(wider.cap, link.cost + wider.rate * beyond);
        way_out = std::min(way_out, beyond);
    }
    return way_in + way_out < reach ? std::optional{wider} : std::nullopt;
}

} // namespace troupe::nav
