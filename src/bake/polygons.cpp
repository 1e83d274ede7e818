// Merges triangles into few convex polygons, by removing every edge that can go (Hertel and Mehlhorn, 1983).
#include "polygons.h"

#include <troupe/core/disjoint_sets.h>

#include <utility>

namespace troupe::bake {
namespace {

constexpr int most_sides = 12;

/// The edges of each polygon, as a ring.
class Rings {
public:
    explicit Rings(const TriangleMesh& mesh)
        : mesh_(mesh), polygons_(mesh.edges.size() / 3), sides_(mesh.edges.size() / 3, 3) {
        for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
            next_.push_back(mesh.edges[edge].from == none ? none : TriangleMesh::next(edge));
            previous_.push_back(TriangleMesh::previous(edge));
        }
    }

    void remove_if_convex(std::uint32_t edge) {
        const std::uint32_t twin = mesh_.edges[edge].twin;
        const int sides = sides_[polygons_.find(edge / 3)] + sides_[polygons_.find(twin / 3)] - 2;
        if (sides > most_sides || !is_convex(previous_[edge], next_[twin]) ||
            !is_convex(previous_[twin], next_[edge])) {
            return;
        }
        chain(previous_[edge], next_[twin]);
        chain(previous_[twin], next_[edge]);
        next_[edge] = next_[twin] = none;
        sides_[polygons_.join(edge / 3, twin / 3)] = sides;
    }

    /// Takes out the ring that holds an edge, if it is still there, and gives its vertices.
    template <class Visit>
    void take(std::uint32_t edge, Visit visit) {
        for (; next_[edge] != none; edge = std::exchange(next_[edge], none)) visit(mesh_.edges[edge].from);
    }

private:
    bool is_convex(std::uint32_t into, std::uint32_t out) const {
        return side(mesh_.start_point(into), mesh_.start_point(out), mesh_.start_point(TriangleMesh::next(out))) >= 0;
    }
    void chain(std::uint32_t first, std::uint32_t second) {
        next_[first] = second;
        previous_[second] = first;
    }

    const TriangleMesh& mesh_;
    DisjointSets polygons_;
    std::vector<int> sides_;
    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> previous_;
};

/// One of each pair of twins, longest first: removing those leaves plump polygons and short portals.
std::vector<std::pair<float, std::uint32_t>> inner_edges(const TriangleMesh& mesh) {
    std::vector<std::pair<float, std::uint32_t>> inner;
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
        const std::uint32_t twin = mesh.edges[edge].twin;
        if (twin < edge) inner.emplace_back(-length_squared(mesh.start_point(edge) - mesh.start_point(twin)), edge);
    }
    std::ranges::sort(inner);
    return inner;
}

} // namespace

TileDef merge_polygons(const TriangleMesh& mesh) {
    Rings rings{mesh};
    for (const auto& [order, edge] : inner_edges(mesh)) rings.remove_if_convex(edge);

    TileDef tile;
    std::vector<std::uint32_t> numbers(mesh.vertices.size(), none);
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
        const std::size_t first = tile.corners.size();
        rings.take(edge, [&](std::uint32_t vertex) {
            if (numbers[vertex] == none) {
                numbers[vertex] = static_cast<std::uint32_t>(tile.x.size());
                tile.x.push_back(mesh.vertices[vertex].point.x);
                tile.z.push_back(mesh.vertices[vertex].point.z);
                tile.heights.push_back(mesh.vertices[vertex].height);
            }
            tile.corners.push_back(static_cast<std::uint16_t>(numbers[vertex]));
        });
        if (tile.corners.size() > first) tile.sides.push_back(static_cast<std::uint8_t>(tile.corners.size() - first));
    }
    tile.patch_of.assign(tile.sides.size(), TileDef::no_patch);
    return tile;
}

} // namespace troupe::bake
