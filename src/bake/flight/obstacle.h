// A triangle, grown by the flyer's radius.
#pragma once

#include "air_grid.h"

#include <optional>

namespace troupe::bake::flight {

/// Cells of a column, from `low` up to, but without, `high`.
struct Layers {
    int low = 0;
    int high = 0;
};

/// A cell is let off only if some plane parts it from the triangle by the radius, so no mistake can make it free. The
/// planes tried are the axes' (bounds()), the triangle's own (layers()) and that at its nearest point (blocks()).
class Obstacle {
public:
    Obstacle(const Corners& corners, const AirGrid& grid);

    const CellBox& bounds() const { return bounds_; }
    /// The cells within the bounds that are near the triangle's plane, in `width` by `width` columns from x and z.
    Layers layers(int x, int z, int width = 1) const;
    bool blocks(int x, int y, int z) const;

    bool faces_up() const { return normal_.y > 0; }
    /// The height at which a line up through a column, close to its middle, meets the triangle.
    std::optional<double> crossing(int x, int z) const;

private:
    /// From the triangle's nearest point to this one.
    Point offset_of(Point point) const;

    Corners corners_;
    Point normal_; // Of length 1, or zero if the triangle is as thin as a line.
    std::array<Point, 3> edges_{};
    std::array<Point, 3> outwards_{}; // Across each edge, in the plane.
    std::array<double, 3> inverse_squares_{};
    double radius_;
    CellBox bounds_;
};

} // namespace troupe::bake::flight
