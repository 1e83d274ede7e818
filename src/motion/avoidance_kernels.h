// The parts of avoidance that run on SIMD lanes. Each lane does only exactly rounded operations, and results keep the
// order of their inputs, so every instruction set gives the same bits.
#pragma once

#include "neighbour_grid.h"

#include <array>

namespace troupe::motion {

/// How many others a walker minds at once.
inline constexpr std::size_t max_neighbours = 10;

/// Of those whom a walker avoids on its floor, the ones whose bodies are nearest, as seen from it, and the ORCA
/// half-plane for each.
struct Neighbours {
    using Lanes = std::array<float, (max_neighbours + max_lanes - 1) / max_lanes * max_lanes>;

    std::size_t count = 0;
    float furthest = 0; ///< Metres to the body of the last, if there were more than enough; else infinite.
    std::array<std::uint32_t, max_neighbours> entries;
    Lanes x, z;                 ///< Metres from the walker.
    Lanes closing_x, closing_z; ///< The walker's intent less theirs.
    Lanes reach;                ///< Both radii together.
    Lanes share;                ///< The walker's part of the dodging.

    Lanes distance;
    /// A velocity `v` is safe if dot(normal, v - intent) >= push.
    Lanes normal_x, normal_z, push;

    Vec2 offset(std::size_t i) const { return {x[i], z[i]}; }
    /// Metres between the two bodies.
    float gap(std::size_t i) const { return distance[i] - reach[i]; }
};

struct Horizons {
    float ahead = 0;    ///< Seconds for which a chosen velocity must be free of collisions.
    float separate = 0; ///< Seconds in which two that are too close should part.
    float margin = 0;   ///< Metres that two like to keep between them.
};

/// Fills in everything about those whose bodies are within `range` metres of an entry's centre.
void survey_neighbours(const NeighbourGrid& grid, std::uint32_t entry, float range, const Horizons& horizons,
                       Neighbours& neighbours);

} // namespace troupe::motion
