// Gives a tile areas of any shape: slices it along their edges, then asks which area each piece has.
#include "workpiece.h"

namespace troupe::nav {
namespace {

using namespace carving;
using Vertex = TriangleMesh::Vertex;
using Triangle = std::array<Vertex, 3>;

Triangle fan_triangle(const TileDef& tile, std::span<const std::uint16_t> vertices, std::size_t last) {
    const auto vertex = [&](std::size_t corner) {
        const std::uint16_t index = vertices[corner];
        return Vertex{.point = {tile.x[index], tile.z[index]}, .height = tile.heights[index]};
    };
    return {vertex(0), vertex(last - 1), vertex(last)};
}

std::int64_t doubled_area(const Triangle& triangle) {
    return side(triangle[0].point, triangle[1].point, triangle[2].point);
}

const HeightPatchDef* patch_of(const TileDef& tile, std::uint32_t polygon) {
    return tile.patch_of[polygon] == TileDef::no_patch ? nullptr : &tile.patches[tile.patch_of[polygon]];
}

float height_on(const Triangle& triangle, const HeightPatchDef* patch, LatticePoint at) {
    if (patch != nullptr) return height_in(*patch, at);
    const auto& [a, b, c] = triangle;
    const auto whole = static_cast<float>(doubled_area(triangle));
    // Rounding can put a point outside a sliver.
    const auto share = [&](std::int64_t part) { return std::clamp(static_cast<float>(part) / whole, 0.0f, 1.0f); };
    return a.height + (b.height - a.height) * share(side(c.point, a.point, at)) +
           (c.height - a.height) * share(side(a.point, b.point, at));
}

/// Three points vote, so that a speck between dividers cannot decide for a long triangle.
std::optional<AreaId> area_in(const Triangle& triangle, const HeightPatchDef* patch, AreaAt area_at) {
    const auto ask = [&](std::size_t corner) {
        const LatticePoint from = triangle[corner].point;
        const Vec2 inwards = (triangle[(corner + 1) % 3].point - from) + (triangle[(corner + 2) % 3].point - from);
        const LatticePoint at = from + inwards * 0.2f;
        return area_at(at, height_on(triangle, patch, at));
    };
    const std::optional<AreaId> first = ask(0);
    return first == ask(1) ? first : ask(2);
}

/// Sets the areas of the polygons that no divider passes through, and returns which the others are.
std::vector<bool> label_whole_polygons(TileDef& tile, std::span<const Divider> dividers, AreaAt area_at) {
    std::vector<bool> touched(tile.sides.size());
    std::vector<LatticePoint> outline;
    tile.area_of.resize(tile.sides.size(), AreaId::ground);
    for_each_polygon(tile, [&](std::uint32_t polygon, std::span<const std::uint16_t> vertices) {
        outline.clear();
        for (const std::uint16_t vertex : vertices) outline.push_back({tile.x[vertex], tile.z[vertex]});
        touched[polygon] = std::ranges::any_of(dividers, [&](const Divider& line) { return overlap(line, outline); });
        if (touched[polygon]) return;
        Triangle largest = fan_triangle(tile, vertices, 2);
        for (std::size_t last = 3; last < vertices.size(); ++last) {
            largest = std::ranges::max({largest, fan_triangle(tile, vertices, last)}, {}, doubled_area);
        }
        tile.area_of[polygon] = area_in(largest, patch_of(tile, polygon), area_at).value_or(tile.area_of[polygon]);
    });
    return touched;
}

} // namespace

TileDef divide(TileDef tile, std::span<const Divider> dividers, AreaAt area_at, const Lattice& lattice) {
    Workpiece piece{tile, label_whole_polygons(tile, dividers, area_at)};
    for (const Divider& line : dividers) slice(piece, line, snap_on(lattice));
    TriangleMesh& mesh = piece.mesh();
    mesh.compact();
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); edge += 3) {
        std::uint32_t& label = mesh.labels[edge / 3];
        if (!piece.may_change(label)) continue;
        const auto vertex = [&](std::uint32_t corner) { return mesh.vertices[mesh.edges[edge + corner].from]; };
        const auto area = area_in({vertex(0), vertex(1), vertex(2)}, piece.patch_of(label), area_at);
        if (area) label = Workpiece::with_area(label, *area);
    }
    remove_needless_vertices(mesh, std::vector<bool>(mesh.vertices.size(), true), snap_on(lattice));
    mesh.make_delaunay();
    return piece.finish();
}

bool has_ground(const TileDef& tile, LatticePoint point, float height, float reach) {
    bool found = false;
    for_each_polygon(tile, [&](std::uint32_t polygon, std::span<const std::uint16_t> vertices) {
        for (std::size_t last = 2; !found && last < vertices.size(); ++last) {
            const Triangle triangle = fan_triangle(tile, vertices, last);
            const auto& [a, b, c] = triangle;
            if (side(b.point, c.point, point) < 0) return;
            if (side(a.point, b.point, point) < 0 || side(c.point, a.point, point) < 0 || doubled_area(triangle) == 0)
                continue;
            found = std::abs(height_on(triangle, patch_of(tile, polygon), point) - height) <= reach;
        }
    });
    return found;
}

} // namespace troupe::nav
