// A tile's clear floors in Recast's form, less the rows and columns in which nothing changes.
#pragma once

#include "floors.h"

#include <troupe/core/result.h>

#include <recastnavigation/Recast.h>

namespace troupe::bake {

/// Regions and contours depend only on which floors touch, so open ground can be squeezed to a few cells.
class RecastField {
public:
    RecastField(const Floors& floors, const Grid& grid);

    Result<void> fill();
    rcCompactHeightfield& cells() { return field_; }
    /// Where a corner of Recast's contours lies, in cells of the whole field and in metres.
    int whole_x(int x) const { return columns_[x + field_.borderSize]; }
    int whole_z(int z) const { return rows_[z + field_.borderSize]; }
    float height(int y) const { return base_ + static_cast<float>(y) * step_; }

private:
    void scale_heights();
    Result<void> copy_rows(std::size_t room);
    int runs_in(int row) const;
    bool copy_cell(int column, int row, unsigned char band);
    void link_back(std::uint32_t floor, int direction, int steps, int cell_behind, int layer);

    const Floors& floors_;
    std::vector<int> columns_; ///< Those of the whole field that are kept.
    std::vector<int> rows_;
    std::vector<std::uint8_t> layers_; ///< Each copied floor's place among its cell's spans.
    float base_ = infinity;
    float step_ = 0;
    rcCompactHeightfield field_;
};

} // namespace troupe::bake
