// Labels what is connected, from the tiles' parts and portals.
#include "mesh.h"

#include <troupe/core/disjoint_sets.h>

#include <utility>

namespace troupe::nav {

void label_islands(Mesh& mesh) {
    std::vector<float> part_areas;
    mesh.first_part.clear();
    for (const auto& tile : mesh.tiles) {
        mesh.first_part.push_back(static_cast<std::uint32_t>(part_areas.size()));
        if (tile) part_areas.insert(part_areas.end(), tile->part_areas.begin(), tile->part_areas.end());
    }

    DisjointSets sets{part_areas.size()};
    const auto part_of = [&](const Face& face) { return mesh.first_part[mesh.grid.tile_of(face.id())] + face.part(); };
    mesh.for_each_face([&](const Face& face) {
        for (int edge = 0; edge < face.sides(); ++edge) {
            if (face.is_wall(edge) || mesh.grid.tile_of(face.beyond(edge)) <= mesh.grid.tile_of(face.id())) continue;
            sets.join(part_of(face), part_of(mesh.face(face.beyond(edge))));
        }
    });
    mesh.part_islands = sets.labels();

    std::vector<double> areas;
    for (std::size_t part = 0; part < part_areas.size(); ++part) {
        if (mesh.part_islands[part] == areas.size()) areas.push_back(0);
        areas[mesh.part_islands[part]] += part_areas[part];
    }
    std::vector<std::uint32_t> largest_first(areas.size());
    std::iota(largest_first.begin(), largest_first.end(), 0U);
    std::ranges::sort(largest_first, {}, [&](std::uint32_t label) { return std::pair{-areas[label], label}; });
    std::vector<std::uint32_t> rank(areas.size());
    mesh.island_areas.clear();
    for (const std::uint32_t label : largest_first) {
        rank[label] = static_cast<std::uint32_t>(mesh.island_areas.size());
        mesh.island_areas.push_back(areas[label]);
    }
    for (std::uint32_t& island : mesh.part_islands) island = rank[island];
}

} // namespace troupe::nav
