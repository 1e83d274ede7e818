// Cuts a tile's cells into few, large boxes that are all free or all blocked.
#pragma once

#include "air_tile.h"

namespace troupe::bake::flight {

/// A part of the tree, in the form of FlightVolumeDef.
struct AirTree {
    std::vector<FlightNode> nodes;
    std::vector<std::uint16_t> planes;

    void add_cut(int axis, int plane) {
        nodes.push_back(static_cast<FlightNode>(axis));
        planes.push_back(static_cast<std::uint16_t>(plane));
    }
};

AirTree cut_up(const AirTile& tile, const CellBox& box);

} // namespace troupe::bake::flight
