// Merges triangles into few convex polygons. Shared with the baker; not for games to use.
#pragma once

#include <troupe/core/function_ref.h>
#include <troupe/nav/detail/triangle_mesh.h>
#include <troupe/nav/navmesh_def.h>

#include <span>

namespace troupe::nav {

/// Gives each polygon's vertices and label. None reaches across a seam.
void merge_triangles(const TriangleMesh& mesh, FunctionRef<void(std::span<const std::uint32_t>, std::uint32_t)> visit);

/// Fills a tile with polygons, and with just those vertices of a mesh that they use.
class TileWriter {
public:
    explicit TileWriter(const TriangleMesh& mesh) : mesh_(mesh), numbers_(mesh.vertices.size(), TriangleMesh::none) {}

    void add(std::span<const std::uint32_t> vertices, std::uint16_t patch, AreaId area);
    /// It has no patches yet, and no place.
    TileDef finish();

private:
    const TriangleMesh& mesh_;
    std::vector<std::uint32_t> numbers_;
    TileDef tile_;
};

} // namespace troupe::nav
