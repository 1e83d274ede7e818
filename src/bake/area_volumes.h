// The volumes that mark areas, sorted by the tiles that they reach.
#pragma once

#include "area_plan.h"
#include "grid.h"

#include <troupe/nav/detail/carve.h>

#include <utility>

namespace troupe::bake {

class AreaVolumes {
public:
    AreaVolumes(std::span<const AreaVolume> volumes, const Grid& grid);

    /// In the order in which they were given.
    std::vector<const nav::Footprint*> in_tile(int column, int row) const;

private:
    int columns_;
    std::vector<nav::Footprint> footprints_;
    std::vector<std::pair<int, std::uint32_t>> entries_; ///< A tile and a footprint, sorted.
};

} // namespace troupe::bake
