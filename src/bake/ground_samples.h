// The height of the ground in each cell under a polygon.
#pragma once

#include "floors.h"

#include <span>
#include <vector>

namespace troupe::bake {

/// Cells or samples of a field. Both ends are included.
struct CellBox {
    int min_x = 1 << 20;
    int min_z = 1 << 20;
    int max_x = -1;
    int max_z = -1;

    int columns() const { return max_x - min_x + 1; }
    int rows() const { return max_z - min_z + 1; }
    CellBox joined(const CellBox& other) const {
        return {std::min(min_x, other.min_x), std::min(min_z, other.min_z), std::max(max_x, other.max_x),
                std::max(max_z, other.max_z)};
    }
};

/// Every cell that a convex polygon touches, row by row, on the polygon's own storey.
class GroundSamples {
public:
    struct Row {
        int z = 0;
        int first_x = 0;
        int count = 0;
        std::size_t start = 0;
    };

    /// Corners are in cells along x and z, and in metres along y.
    GroundSamples(std::span<const Vec3> corners, const Floors& floors);

    const CellBox& box() const { return box_; }
    std::span<const Row> rows() const { return rows_; }
    std::span<const float> heights(const Row& row) const { return std::span{heights_}.subspan(row.start, row.count); }
    /// Whether the fan of triangles from the first corner stays within `tolerance` metres of the ground.
    bool fits_fan(std::span<const Vec3> corners, float tolerance) const;

private:
    void add_row(const Floors& floors, Row row, int known_x, float known_height);
    bool fits_sliver(std::span<const Vec3, 3> corners, float twice_area, float tolerance) const;
    bool fits_triangle(std::span<const Vec3, 3> corners, float tolerance) const;

    CellBox box_;
    std::vector<Row> rows_;
    std::vector<float> heights_;
};

} // namespace troupe::bake
