// What a flight volume is built from. The baker fills it in; so can a host that has voxels of its own.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/math.h>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace troupe {

/// What a node of the tree does with its box of cells: cuts it in two across an axis, or says what all of it is.
enum class FlightNode : std::uint8_t { cut_x, cut_y, cut_z, free, blocked };

constexpr std::array<std::string_view, 5> enum_names(FlightNode /*unused*/) {
    return {"cut_x", "cut_y", "cut_z", "free", "blocked"};
}

/// A k-d tree over a grid of cubic cells. A cell is free if the body fits with its centre anywhere in it.
struct FlightVolumeDef {
    static constexpr int max_cells_across = 65'535;
    static constexpr int max_depth = 128;
    /// An island of fewer cells is dropped, unless it is the largest: a flyer that snapped to it would be trapped.
    static constexpr int min_island_cells = 27;

    Vec3 origin{}; ///< The grid's lowest corner.
    float cell = 0.3f;
    float radius = 0.3f;
    std::array<std::uint16_t, 3> size{1, 1, 1}; ///< Cells along x, y and z.
    /// Depth first: a cut is followed by the nodes of its lower part, then those of its upper part.
    std::vector<FlightNode> nodes{};
    /// For each cut in turn, where its upper part begins, in cells from the origin.
    std::vector<std::uint16_t> planes{};

    void fields(auto& f) {
        f("origin", origin);
        f("cell", cell, Range{0.001f, 1000.0f});
        f("radius", radius, Range{0.0f, 1000.0f});
        f("size", size);
        f("nodes", nodes);
        f("planes", planes);
    }
};

} // namespace troupe
