// Navmeshes drawn as text, so that tests know the exact ground.
#pragma once

#include "support/results.h"

#include <troupe/core/random.h>
#include <troupe/nav/edit.h>
#include <troupe/nav/path.h>

#include <string>
#include <vector>

namespace troupe::test {

inline constexpr std::int32_t units_per_metre = 1024;

/// Each '.' is a square metre of ground. A letter's column is x, and its row is z.
using Drawing = std::vector<std::string>;

inline void add_rectangle(TileDef& tile, int x0, int z0, int x1, int z1, float height = 0) {
    for (const LatticePoint corner : {LatticePoint{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}}) {
        const std::int32_t x = corner.x * units_per_metre;
        const std::int32_t z = corner.z * units_per_metre;
        std::size_t vertex = 0;
        const auto is_here = [&] {
            return tile.x[vertex] == x && tile.z[vertex] == z && tile.heights[vertex] == height;
        };
        while (vertex < tile.x.size() && !is_here()) ++vertex;
        if (vertex == tile.x.size()) {
            tile.x.push_back(x);
            tile.z.push_back(z);
            tile.heights.push_back(height);
        }
        tile.corners.push_back(static_cast<std::uint16_t>(vertex));
    }
    tile.sides.push_back(4);
    tile.patch_of.push_back(TileDef::no_patch);
}

/// A tile that is all ground becomes one polygon, so that its border must be split to meet its neighbours'.
inline NavMeshDef drawn_def(const Drawing& drawing, int tile_metres) {
    const auto depth = static_cast<int>(drawing.size());
    const auto width = static_cast<int>(drawing[0].size());
    NavMeshDef def{.lattice = {.unit = 1.0 / units_per_metre},
                   .tile_size = tile_metres * units_per_metre,
                   .columns = (width + tile_metres - 1) / tile_metres,
                   .rows = (depth + tile_metres - 1) / tile_metres};
    for (int index = 0; index < def.columns * def.rows; ++index) {
        TileDef tile{.column = index % def.columns, .row = index / def.columns};
        const int x0 = tile.column * tile_metres;
        const int z0 = tile.row * tile_metres;
        for (int z = z0; z < std::min(z0 + tile_metres, depth); ++z) {
            for (int x = x0; x < std::min(x0 + tile_metres, width); ++x) {
                if (drawing[z][x] == '.') add_rectangle(tile, x, z, x + 1, z + 1);
            }
        }
        if (std::ssize(tile.sides) == std::ptrdiff_t{tile_metres} * tile_metres) {
            tile = {.column = tile.column, .row = tile.row};
            add_rectangle(tile, x0, z0, x0 + tile_metres, z0 + tile_metres);
        }
        def.tiles.push_back(tile);
    }
    return def;
}

inline NavMesh drawn(const Drawing& drawing, int tile_metres = 3) {
    return must(NavMesh::build(drawn_def(drawing, tile_metres)));
}

inline Drawing scattered_walls(std::uint64_t seed, std::uint32_t width, std::uint32_t depth, std::uint32_t walls,
                               std::uint32_t longest) {
    Random random{seed};
    Drawing drawing(depth, std::string(width, '.'));
    for (std::uint32_t wall = 0; wall < walls; ++wall) {
        const bool across = random.chance(0.5f);
        std::uint32_t x = random.below(width);
        std::uint32_t z = random.below(depth);
        for (std::uint32_t left = 1 + random.below(longest); left > 0 && x < width && z < depth; --left) {
            drawing[z][x] = '#';
            ++(across ? x : z);
        }
    }
    return drawing;
}

inline float flat_length(const Path& path) {
    float metres = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i) metres += length(flat(path.points[i] - path.points[i - 1]));
    return metres;
}

inline Location at(const NavMesh& mesh, float x, float z, float y = 0) { return must(mesh.snap({x, y, z})); }

} // namespace troupe::test
