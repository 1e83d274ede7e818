// Bakes one tile, with no need of any other.
#include "tile_baker.h"

#include "height_patches.h"
#include "low_ground.h"
#include "outline.h"
#include "triangulate.h"

#include <troupe/nav/detail/polygons.h>

namespace troupe::bake {
namespace {

bool overflows(const HeightPatchDef& patch) { return std::ranges::max(patch.samples) == 0xffff; }

TileDef merge_polygons(const TriangleMesh& mesh) {
    nav::TileWriter writer{mesh};
    nav::merge_triangles(mesh, [&](std::span<const std::uint32_t> vertices, std::uint32_t label) {
        writer.add(vertices, TileDef::no_patch, static_cast<AreaId>(label));
    });
    return writer.finish();
}

/// A tile's ground before it has areas, placed from the field's corner.
struct Shape {
    TileDef tile{};
    TriangleMesh triangles{};

    std::vector<nav::Divider> walls() const {
        std::vector<nav::Divider> walls;
        for (const TriangleMesh::Vertex& vertex : triangles.vertices) {
            if (vertex.rim != none)
                walls.push_back({vertex.point, triangles.start_point(TriangleMesh::next(vertex.rim))});
        }
        return walls;
    }
};

Result<Shape> shape_of(const Floors& floors, const Grid& grid) {
    auto mesh = triangulate(floors, grid);
    if (!mesh) return mesh.error();
    simplify_outline(*mesh, floors, grid);
    TileDef tile = merge_polygons(*mesh);
    add_height_patches(tile, floors);
    if (std::ranges::any_of(tile.patches, overflows)) {
        return Error{"the ground rises more than 500 m within one tile; lower --tile"};
    }
    return Shape{std::move(tile), std::move(*mesh)};
}

void shift(TileDef& tile, LatticePoint by) {
    for (std::int32_t& x : tile.x) x += by.x;
    for (std::int32_t& z : tile.z) z += by.z;
    for (HeightPatchDef& patch : tile.patches) patch.origin = {patch.origin.x + by.x, patch.origin.z + by.z};
}

/// Volumes lie on the whole lattice, so the tile goes there and back.
void mark_volumes(TileDef& tile, const TiledLevel& level, int column, int row) {
    const std::vector<const nav::Footprint*> footprints = level.area_volumes().in_tile(column, row);
    if (footprints.empty()) return;
    const LatticePoint corner = level.grid().field_corner(column, row);
    shift(tile, corner);
    tile = nav::carve(tile, footprints, level.grid().lattice);
    shift(tile, {-corner.x, -corner.z});
}

} // namespace

void TileBaker::find_floors(const TiledLevel& level, int column, int row, float height) {
    voxels_.rasterize(level, column, row, height);
    floors_.build(voxels_, level, column, row);
    saw_ban_ = saw_ban_ || floors_.lost_any();
    saw_floor_ = saw_floor_ || floors_.count() > 0;
}

Result<TileDef> TileBaker::bake(const TiledLevel& level, int column, int row) {
    const Grid& grid = level.grid();
    // Where no ceiling is low, the floors for crouching are those for standing too.
    find_floors(level, column, row, level.min_height());
    std::optional<LowGround> low;
    if (level.min_height() < grid.agent.height && has_low_ceiling(floors_, grid.agent.height)) {
        std::swap(floors_, crouching_);
        find_floors(level, column, row, grid.agent.height);
        crouching_.clear_like(floors_);
        if (low.emplace(crouching_, floors_, grid).empty()) low.reset();
    }
    const Floors& floors = low ? crouching_ : floors_;
    auto shape = shape_of(floors, grid);
    if (!shape) return shape.error();
    TileDef tile = std::move(shape->tile);

    if (!level.areas().paints.empty()) painter_.paint(tile, floors, level, column, row);
    mark_volumes(tile, level, column, row);
    if (low) {
        const auto standing = shape_of(floors_, grid);
        if (!standing) return standing.error();
        const AreaId area = level.areas().find("low").value_or(AreaId::ground);
        tile = low->mark(std::move(tile), standing->tile, standing->walls(), area, level.min_height());
    }
    shift(tile, grid.field_corner(column, row));
    tile.column = column;
    tile.row = row;
    return tile;
}

} // namespace troupe::bake
