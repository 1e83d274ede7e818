// Finds the polygons that footprints touch, and has them cut.
#include "workpiece.h"

namespace troupe::nav {
namespace {

using namespace carving;

constexpr std::size_t max_carved_corners = TileDef::max_corners * 7 / 8; ///< Joining tiles adds some.

/// Gives each polygon and footprint that may meet, with the footprints in their order.
template <class Visit>
void for_each_touch(const TileDef& tile, std::span<const Footprint* const> footprints, Visit visit) {
    std::vector<LatticeBox> boxes;
    boxes.reserve(footprints.size());
    for (const Footprint* footprint : footprints) boxes.emplace_back(footprint->outline);
    std::vector<LatticePoint> outline;
    for_each_polygon(tile, [&](std::uint32_t polygon, std::span<const std::uint16_t> vertices) {
        outline.clear();
        HeightRange corners;
        for (const std::uint16_t vertex : vertices) {
            outline.push_back({tile.x[vertex], tile.z[vertex]});
            corners.include(tile.heights[vertex]);
        }
        const LatticeBox box{outline};
        const std::uint16_t patch = tile.patch_of[polygon];
        for (std::size_t i = 0; i < footprints.size(); ++i) {
            if (!box.overlaps(boxes[i]) || !overlap(outline, footprints[i]->outline)) continue;
            const HeightRange range =
                patch == TileDef::no_patch ? corners : heights_in(tile.patches[patch], box.within(boxes[i]));
            if (range.low <= footprints[i]->highest && range.high >= footprints[i]->lowest) visit(polygon, i);
        }
    });
}

/// For a tile with no room for more corners: a polygon that a footprint touches counts as covered.
TileDef carve_whole_polygons(const TileDef& tile, std::span<const Footprint* const> footprints) {
    std::vector<std::optional<AreaId>> areas;
    areas.reserve(tile.sides.size());
    for (std::size_t polygon = 0; polygon < tile.sides.size(); ++polygon) areas.emplace_back(area_of(tile, polygon));
    for_each_touch(tile, footprints, [&](std::uint32_t polygon, std::size_t footprint) {
        if (areas[polygon]) areas[polygon] = footprints[footprint]->area;
    });
    TileDef rest{.column = tile.column,
                 .row = tile.row,
                 .x = tile.x,
                 .z = tile.z,
                 .heights = tile.heights,
                 .patches = tile.patches};
    for_each_polygon(tile, [&](std::uint32_t polygon, std::span<const std::uint16_t> vertices) {
        const std::optional<AreaId> area = areas[polygon];
        if (!area) return;
        rest.corners.insert(rest.corners.end(), vertices.begin(), vertices.end());
        rest.sides.push_back(tile.sides[polygon]);
        rest.patch_of.push_back(tile.patch_of[polygon]);
        rest.area_of.push_back(*area);
    });
    return rest;
}

} // namespace

TileDef carve(const TileDef& tile, std::span<const Footprint* const> footprints, const Lattice& lattice) {
    std::vector<bool> touched(tile.sides.size());
    std::vector<bool> touches(footprints.size());
    for_each_touch(tile, footprints, [&](std::uint32_t polygon, std::size_t footprint) {
        touched[polygon] = true;
        touches[footprint] = true;
    });
    if (std::ranges::count(touches, true) == 0) return tile;

    Workpiece piece{tile, touched};
    for (std::size_t i = 0; i < footprints.size(); ++i) {
        if (touches[i]) cut(piece, *footprints[i], snap_on(lattice));
    }
    TileDef carved = piece.finish();
    if (carved.corners.size() > std::max(max_carved_corners, tile.corners.size()))
        return carve_whole_polygons(tile, footprints);
    return carved;
}

} // namespace troupe::nav
