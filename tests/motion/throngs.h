// The scenes in which crowds jam.
#pragma once

#include "walk.h"

namespace troupe::test {

inline void send_across_circle(Walk& walk, int count, float radius, float first_angle = 0) {
    for (int i = 0; i < count; ++i) {
        const float angle = first_angle + 2 * pi * static_cast<float>(i) / static_cast<float>(count);
        const Vec3 start = lift(unit_vector(angle) * radius);
        walk.send(start, -start);
    }
}

/// A wall along the Z axis, with a gap at the origin.
inline NavMesh wall_with_gap(float width, float depth) {
    return baked(floor_with({{-depth / 2, -20, depth / 2, -width / 2}, {-depth / 2, width / 2, depth / 2, 20}}));
}

/// A wall that is 8 m thick, with a passage that turns twice.
inline NavMesh wall_with_bends(float width) {
    const float half = width / 2;
    return baked(floor_with({{-4, -20, 4, -2 - half},
                             {half, -2 - half, 4, 2 - half},
                             {-4, -2 + half, -half, 2 + half},
                             {-4, 2 + half, 4, 20}}));
}

/// Sends walkers through either wall, from random places on each side.
inline void send_through_gap(Walk& walk, float depth, std::size_t from_left, std::size_t from_right, std::uint64_t seed,
                             int top_priority = 0) {
    Random random{seed};
    for (std::size_t sent = 0; sent < from_left + from_right;) {
        const float side = sent < from_left ? -1 : 1;
        const Vec3 start{side * (depth / 2 + random.between(2, 7)), 0, random.between(-5, 5)};
        const auto is_near = [&](EntityId id) { return distance(walk.position(id), start) < 0.8f; };
        if (std::ranges::any_of(walk.crowd.members(), is_near)) continue;
        motion::WalkerDef def;
        if (top_priority > 0) def.manners.priority = static_cast<int>(random.below(top_priority + 1));
        walk.send(start, {-1.5f * start.x, 0, 2 * start.z}, def);
        ++sent;
    }
}

} // namespace troupe::test
