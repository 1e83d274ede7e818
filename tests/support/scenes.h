// Small baked levels for tests. Link troupe::bake.
#pragma once

#include "support/results.h"

#include <troupe/bake/bake.h>
#include <troupe/core/random.h>

#include <vector>

namespace troupe::test {

/// The footprint of a wall that is 3 m high.
struct Block {
    float x0, z0, x1, z1;

    float distance_to(Vec3 point) const {
        return length(Vec2{std::max({x0 - point.x, 0.0f, point.x - x1}), std::max({z0 - point.z, 0.0f, point.z - z1})});
    }
};

/// A square floor at height 0, centred on the origin.
inline Level floor_with(const std::vector<Block>& blocks, float half_size = 20) {
    Level level;
    level.geometry.add_box({-half_size, -1, -half_size}, {half_size, 0, half_size});
    for (const Block& block : blocks) level.geometry.add_box({block.x0, 0, block.z0}, {block.x1, 3, block.z1});
    return level;
}

inline std::vector<Block> random_blocks(std::uint64_t seed, int count, float half_size = 20) {
    Random random{seed};
    std::vector<Block> blocks;
    for (int i = 0; i < count; ++i) {
        const float x = random.between(-half_size, half_size - 4);
        const float z = random.between(-half_size, half_size - 4);
        blocks.push_back({x, z, x + random.between(0.3f, 4), z + random.between(0.3f, 4)});
    }
    return blocks;
}

inline NavMesh baked(const Level& level, const bake::BakeDef& def = {}) { return must(bake::bake(level, def)); }

/// A random point of the largest island.
inline Vec3 somewhere(const NavMesh& mesh, Random& random) {
    return mesh.position(mesh.random_location(0, random).value_or(Location{}));
}

} // namespace troupe::test
