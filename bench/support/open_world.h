// The benchmarks' level: rolling terrain on a 2 m grid with tree trunks, houses and long walls.
#pragma once

#include <troupe/bake/bake.h>
#include <troupe/core/geometry.h>

#include <cstdint>
#include <vector>

namespace troupe::bench {

struct OpenWorldDef {
    float size = 1000; ///< Metres a side, from the origin towards +x and +z.
    std::uint64_t seed = 1;
    // For each square kilometre:
    float trees = 8800;
    float houses = 150;
    float walls = 150;
    bool has_roads = false; ///< And a doorway in each wall.
};

/// A closed, turned block with a pitched roof that is too steep to walk on.
struct House {
    Vec2 centre{};
    Vec2 half_size{};
    Vec2 turn{1, 0}; ///< As rotated() takes it.
};

struct OpenWorld {
    OpenWorldDef def{};
    Level level{};
    std::vector<House> houses{};
    std::vector<Volume> roads{};
    std::vector<Volume> doorways{};

    /// The point of the terrain's triangles at a place.
    Vec3 ground(Vec2 place) const;
};

OpenWorld make_open_world(const OpenWorldDef& def = {});

/// How both sides bake it.
inline constexpr bake::BakeDef open_world_bake{.agent = {.radius = 0.4f}, .cell = 0.25f, .keep_geometry = false};

} // namespace troupe::bench
