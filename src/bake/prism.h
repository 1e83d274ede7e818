// A volume laid on the grid.
#pragma once

#include "grid.h"

#include <troupe/nav/volume.h>

#include <vector>

namespace troupe::bake {

/// Cells from the lattice's origin. In doubles, so that all tiles see a far or huge volume alike.
struct GridPoint {
    double x = 0;
    double z = 0;
};

class Prism {
public:
    /// A volume of one corner has no sides: it covers the whole grid.
    Prism(const Volume& volume, const Grid& grid);

    /// Metres above the lattice's origin.
    float bottom() const { return bottom_; }
    float top() const { return top_; }
    /// Whether its bounding rectangle meets another.
    bool may_meet(GridPoint min, GridPoint max) const {
        return min.x <= max_.x && max.x >= min_.x && min.z <= max_.z && max.z >= min_.z;
    }
    /// The way from the nearest point of its outline to a point, in cells; zero inside.
    Vec2 offset_of(GridPoint point) const;

private:
    std::vector<GridPoint> outline_; ///< Convex, with the inside to the right. It may be a line or a point.
    GridPoint min_{-infinity, -infinity};
    GridPoint max_{infinity, infinity};
    float bottom_ = 0;
    float top_ = 0;
};

} // namespace troupe::bake
