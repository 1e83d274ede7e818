// Bakes one tile, with no need of any other.
#include "tile_baker.h"

#include "height_patches.h"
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

void place(TileDef& tile, const Grid& grid, int column, int row) {
    const LatticePoint corner = grid.field_corner(column, row);
    tile.column = column;
    tile.row = row;
    for (std::int32_t& x : tile.x) x += corner.x;
    for (std::int32_t& z : tile.z) z += corner.z;
    for (HeightPatchDef& patch : tile.patches) patch.origin = {patch.origin.x + corner.x, patch.origin.z + corner.z};
}

} // namespace

Result<TileDef> TileBaker::bake(const TiledLevel& level, int column, int row) {
    const Grid& grid = level.grid();
    voxels_.rasterize(level, column, row);
    floors_.build(voxels_, level, column, row);
    saw_ban_ = saw_ban_ || floors_.lost_any();
    saw_floor_ = saw_floor_ || floors_.count() > 0;
    auto mesh = triangulate(floors_, grid);
    if (!mesh) return mesh.error();
    simplify_outline(*mesh, floors_, grid);
    TileDef tile = merge_polygons(*mesh);
    add_height_patches(tile, floors_);
    if (std::ranges::any_of(tile.patches, overflows)) {
        return Error{"the ground rises more than 500 m within one tile; lower --tile"};
    }
    place(tile, grid, column, row);
    return tile;
}

} // namespace troupe::bake
