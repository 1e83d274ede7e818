// Clear floors to triangles, through Recast's regions, contours and triangulation.
#include "triangulate.h"

#include "recast_field.h"

#include <recastnavigation/Recast.h>

namespace troupe::bake {
namespace {

TriangleMesh from_recast(const rcPolyMesh& source, const RecastField& field) {
    TriangleMesh mesh;
    for (int vertex = 0; vertex < source.nverts; ++vertex) {
        const unsigned short* xyz = &source.verts[std::ptrdiff_t{3} * vertex];
        mesh.vertices.push_back(
            {.point = {xyz[0] * units_per_cell, xyz[2] * units_per_cell}, .height = field.height(xyz[1])});
    }
    // Recast lists three corners, which turn the other way, then the triangle beyond each edge.
    const auto listed = [&](std::uint32_t edge, std::uint32_t place) { return source.polys[edge / 3 * 6 + place]; };
    mesh.edges.resize(std::size_t{3} * source.npolys);
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) mesh.edges[edge].from = listed(edge, 2 - edge % 3);
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
        const std::uint32_t beyond = listed(edge, 3 + (4 - edge % 3) % 3);
        if (beyond >= static_cast<std::uint32_t>(source.npolys)) continue;
        for (std::uint32_t twin = 3 * beyond; twin < 3 * beyond + 3; ++twin) {
            if (mesh.edges[twin].from == mesh.end_of(edge)) mesh.edges[edge].twin = twin;
        }
    }
    mesh.find_rims();
    return mesh;
}

/// Takes contours from the squeezed field to the whole one, where alone a diagonal can be judged.
void expand(rcContourSet& contours, const RecastField& field) {
    for (const rcContour& contour : std::span{contours.conts, static_cast<std::size_t>(contours.nconts)}) {
        for (int index = 0; index < contour.nverts; ++index) {
            int* corner = &contour.verts[std::ptrdiff_t{4} * index];
            corner[0] = field.whole_x(corner[0]);
            corner[2] = field.whole_z(corner[2]);
            corner[3] &= ~RC_BORDER_VERTEX; // Recast would remove these, which the outline does more safely.
        }
    }
    contours.borderSize = 0;
}

} // namespace

Result<TriangleMesh> triangulate(const Floors& floors, const Grid& grid) {
    RecastField field{floors, grid};
    if (const auto filled = field.fill(); !filled) return filled.error();
    if (field.cells().spanCount == 0) return TriangleMesh{};

    // Monotone regions are the quickest, and their thin shapes do not last: the triangles are flipped afterwards. The
    // contours keep every corner, since Recast's own simplification can close a narrow passage.
    constexpr float exact = 1e-4f;
    rcContext context{false};
    rcContourSet contours;
    rcPolyMesh triangles;
    const Error too_intricate{"the ground is too intricate for one tile; lower --tile"};
    if (!rcBuildRegionsMonotone(&context, field.cells(), field.cells().borderSize, 0, 0)) return too_intricate;
    if (!rcBuildContours(&context, field.cells(), exact, 0, contours)) return too_intricate;
    if (contours.nconts == 0) return TriangleMesh{};
    expand(contours, field);
    if (!rcBuildPolyMesh(&context, contours, 3, triangles) || triangles.npolys >= 0x8000) return too_intricate;
    return from_recast(triangles, field);
}

} // namespace troupe::bake
