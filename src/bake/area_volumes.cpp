// The volumes that mark areas, sorted by the tiles that they reach.
#include "area_volumes.h"

namespace troupe::bake {
namespace {

/// From the least to the greatest x of a convex outline, between two z. The other way round if it is not there.
std::pair<double, double> width_between(std::span<const LatticePoint> outline, double near, double far) {
    std::pair<double, double> width{lattice_limit, -lattice_limit};
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const auto [a, b] = std::ranges::minmax(outline[before], outline[i], {}, &LatticePoint::z);
        if (a.z == b.z || b.z < near || a.z > far) continue;
        for (const double z : {std::max<double>(a.z, near), std::min<double>(b.z, far)}) {
            const double x = a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z);
            width = {std::min(width.first, x), std::max(width.second, x)};
        }
    }
    return width;
}

} // namespace

AreaVolumes::AreaVolumes(std::span<const AreaVolume> volumes, const Grid& grid) : columns_(grid.columns) {
    const double size = grid.tile_cells * units_per_cell;
    for (const auto& [volume, area] : volumes) {
        const auto index = static_cast<std::uint32_t>(footprints_.size());
        const std::span outline{
            footprints_.emplace_back(nav::footprint_of(volume.corners, area, grid.lattice, grid.agent)).outline};
        if (outline.empty()) continue;
        // Row by row, since the box around a long slanting road holds far more tiles than the road does.
        const auto [first, last] = std::ranges::minmax(outline, {}, &LatticePoint::z);
        for (int row = std::max(0, round_down(first.z / size)); row < grid.rows && row * size < last.z; ++row) {
            const auto [left, right] = width_between(outline, row * size, (row + 1) * size);
            for (int column = std::max(0, round_down(left / size)); column < grid.columns && column * size < right;
                 ++column) {
                entries_.emplace_back(row * grid.columns + column, index);
            }
        }
    }
    std::ranges::sort(entries_);
}

std::vector<const nav::Footprint*> AreaVolumes::in_tile(int column, int row) const {
    std::vector<const nav::Footprint*> found;
    const auto tile_of = [](const auto& entry) { return entry.first; };
    for (const auto& entry : std::ranges::equal_range(entries_, row * columns_ + column, {}, tile_of)) {
        found.push_back(&footprints_[entry.second]);
    }
    return found;
}

} // namespace troupe::bake
