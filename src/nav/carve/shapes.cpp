// What carving asks about a tile's polygons and patches.
#include "shapes.h"

namespace troupe::nav::carving {
namespace {

bool has_edge_that_parts(std::span<const LatticePoint> outline, std::span<const LatticePoint> other) {
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const auto is_inside = [&](LatticePoint point) { return side(outline[before], outline[i], point) > 0; };
        if (std::ranges::none_of(other, is_inside)) return true;
    }
    return false;
}

/// A place among a patch's samples: the cell, and how far across it.
struct PatchPlace {
    int column;
    int row;
    Vec2 part;
};

PatchPlace place_in(const HeightPatchDef& patch, LatticePoint at) {
    const auto rows = static_cast<int>(patch.samples.size() / patch.columns);
    const Vec2 grid = (at - patch.origin) * (1 / static_cast<float>(patch.spacing));
    const float x = std::clamp(grid.x, 0.0f, static_cast<float>(patch.columns - 1));
    const float z = std::clamp(grid.z, 0.0f, static_cast<float>(rows - 1));
    const int column = std::min(static_cast<int>(x), patch.columns - 2);
    const int row = std::min(static_cast<int>(z), rows - 2);
    return {column, row, {x - static_cast<float>(column), z - static_cast<float>(row)}};
}

float sample(const HeightPatchDef& patch, int column, int row) {
    const std::uint16_t steps = patch.samples[static_cast<std::size_t>(row) * patch.columns + column];
    return patch.base + static_cast<float>(steps) * HeightPatchDef::sample_step;
}

} // namespace

bool overlap(std::span<const LatticePoint> a, std::span<const LatticePoint> b) {
    return !has_edge_that_parts(a, b) && !has_edge_that_parts(b, a);
}

float height_in(const HeightPatchDef& patch, LatticePoint at) {
    const PatchPlace place = place_in(patch, at);
    const auto along = [&](int row) {
        return std::lerp(sample(patch, place.column, row), sample(patch, place.column + 1, row), place.part.x);
    };
    return std::lerp(along(place.row), along(place.row + 1), place.part.z);
}

HeightRange heights_in(const HeightPatchDef& patch, const LatticeBox& box) {
    const PatchPlace first = place_in(patch, box.min);
    const PatchPlace last = place_in(patch, box.max);
    HeightRange range;
    for (int row = first.row; row <= last.row + 1; ++row) {
        for (int column = first.column; column <= last.column + 1; ++column) range.include(sample(patch, column, row));
    }
    return range;
}

} // namespace troupe::nav::carving
