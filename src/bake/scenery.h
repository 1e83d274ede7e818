// The level's real triangles around one tile, for asking what stands in the way.
#pragma once

#include "tiled_level.h"

#include <array>
#include <vector>

namespace troupe::bake {

/// The room that a body takes on a straight move: a box with upright sides, whose top and bottom slope with the move.
struct Passage {
    Vec3 from{}; ///< It must differ from `to`, seen from above.
    Vec3 to{};
    float half_width = 0;
    /// Metres above the line between the ends.
    float bottom = 0;
    float top = 0;
};

/// Points are in the world. A triangle is solid from both sides. It keeps its memory from tile to tile.
class Scenery {
public:
    /// Takes in all that lies within `margin` metres of a tile.
    void gather(const TiledLevel& level, TilePlace place, float margin);

    /// How far along the line the first triangle is, as a fraction; infinity if there is none.
    float cast(Vec3 from, Vec3 to) const;
    bool blocks(Vec3 from, Vec3 to) const;
    bool blocks(const Passage& passage) const;

private:
    using Corners = std::array<Vec3, 3>;
    struct Triangle {
        Corners corners;
        Bounds bounds;
    };
    static constexpr int buckets_across = 24;

    /// Calls `visit` with the number of each bucket under a box, until it returns true.
    bool any_bucket(const Bounds& box, const auto& visit) const;
    /// The same for the triangles that may meet it, some of which come more than once.
    bool any_triangle(const Bounds& box, const auto& visit) const;

    Bounds region_;
    std::vector<Triangle> triangles_;
    std::vector<std::vector<std::uint32_t>> buckets_;
};

} // namespace troupe::bake
