// What carving asks about a tile's polygons and patches.
#pragma once

#include <troupe/nav/navmesh_def.h>

#include <span>

namespace troupe::nav::carving {

struct HeightRange {
    float low = infinity;
    float high = -infinity;

    void include(float height) { *this = {std::min(low, height), std::max(high, height)}; }
};

/// A rectangle along the axes.
struct LatticeBox {
    LatticePoint min{lattice_limit, lattice_limit};
    LatticePoint max{-lattice_limit, -lattice_limit};

    explicit LatticeBox(std::span<const LatticePoint> points) {
        for (const LatticePoint point : points) {
            min = {std::min(min.x, point.x), std::min(min.z, point.z)};
            max = {std::max(max.x, point.x), std::max(max.z, point.z)};
        }
    }
    LatticeBox within(LatticeBox other) const {
        other.min = {std::max(min.x, other.min.x), std::max(min.z, other.min.z)};
        other.max = {std::min(max.x, other.max.x), std::min(max.z, other.max.z)};
        return other;
    }
    bool overlaps(const LatticeBox& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.z < other.max.z && other.min.z < max.z;
    }
};

/// Whether two convex outlines share more than their edges.
bool overlap(std::span<const LatticePoint> a, std::span<const LatticePoint> b);

float height_in(const HeightPatchDef& patch, LatticePoint at);
/// It may be wider than the truth by what one more sample on each side adds.
HeightRange heights_in(const HeightPatchDef& patch, const LatticeBox& box);

inline AreaId area_of(const TileDef& tile, std::size_t polygon) {
    return tile.area_of.empty() ? AreaId::ground : tile.area_of[polygon];
}

/// Gives each polygon's index and vertices.
template <class Visit>
void for_each_polygon(const TileDef& tile, Visit visit) {
    std::size_t first = 0;
    for (std::uint32_t polygon = 0; polygon < tile.sides.size(); first += tile.sides[polygon++]) {
        visit(polygon, std::span{tile.corners}.subspan(first, tile.sides[polygon]));
    }
}

} // namespace troupe::nav::carving
