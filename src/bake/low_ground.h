// The ground on which an agent fits only when it crouches.
#pragma once

#include "ground_samples.h"

#include <troupe/nav/detail/carve.h>

namespace troupe::bake {

/// Whether some floor, or some step between two, has less headroom than `height`.
bool has_low_ceiling(const Floors& floors, float height);

/// Compares one field's floors for the two postures. It refers to both.
class LowGround {
public:
    LowGround(const Floors& crouching, const Floors& standing, const Grid& grid);

    bool empty() const { return counts_.back() == 0; }
    /// Gives an area to the part of the crouching agent's tile that the standing agent's lacks. `walls` are the
    /// latter's. All are placed from the field's corner.
    TileDef mark(TileDef crouching, const TileDef& standing, std::span<const nav::Divider> walls, AreaId area,
                 float crouch_height) const;

private:
    bool is_low(int x, int z, const Floor& floor) const;
    /// The cells within `reach` of a point's.
    CellBox around(Vec2 point, int reach) const;
    bool has_any(const CellBox& cells) const;
    bool is_near(Vec2 point, float height) const;
    void add_dividers(const nav::Divider& wall, std::vector<nav::Divider>& dividers) const;

    const Floors& crouching_;
    const Floors& standing_;
    const Grid& grid_;
    int reach_; ///< Cells within which low floors can shape the standing agent's walls.
    /// For each corner of cells, the low floors with a lesser x and z (Crow, 1984).
    std::vector<int> counts_;
};

} // namespace troupe::bake
