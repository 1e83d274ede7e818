// The level's surfaces on one vertical line, exactly and not by cells.
#pragma once

#include "tiled_level.h"

#include <optional>
#include <vector>

namespace troupe::bake {

/// Heights are metres above the lattice's origin.
class Column {
public:
    struct Surface {
        float height = 0;
        float slope = 0; ///< Degrees, for showing only: it comes from the C library.
        bool faces_up = false;
        bool is_closed = false;
    };

    /// `triangles` are all that may cross the line.
    Column(const TiledLevel& level, std::span<const std::uint32_t> triangles, LatticePoint point);

    /// What somebody means by a height: the highest floor up to `step` above it, or else the lowest one over that.
    std::optional<Surface> ground_for(float height, float step) const;
    /// From a height up to the next surface; infinity under the sky.
    float headroom(float height) const;
    /// From a height up to the top of the closed bodies that it is in; none if it is in none.
    std::optional<float> depth_in_solid(float height) const;

private:
    std::vector<Surface> surfaces_; ///< Upwards.
};

} // namespace troupe::bake
