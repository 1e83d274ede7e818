// Adds simple solids to a level.
#pragma once

#include "frame.h"
#include "materials.h"

#include <troupe/core/geometry.h>

#include <span>

namespace troupe::games::village {

/// A box, in the terms of some frame.
struct Block {
    Material material{};
    Vec3 min{};
    Vec3 max{};
};

class Mason {
public:
    explicit Mason(Level& level);

    /// A convex polygon that faces up.
    void pave(Material material, std::initializer_list<Vec3> corners);
    void build(const Frame& frame, const Block& block);
    /// A block that narrows to a ridge, which runs from left to right.
    void roof(const Frame& frame, const Block& block);
    void plant_tree(Vec3 foot, Vec2 turn, float height);

private:
    std::uint32_t add(std::span<const Vec3> points);
    /// Of the vertices from `first` on, facing away from a point.
    void face(Material material, std::uint32_t first, std::initializer_list<std::uint32_t> corners, Vec3 inside);

    Level* level_;
};

} // namespace troupe::games::village
