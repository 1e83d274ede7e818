// Merges triangles into few convex polygons, by removing every edge that can go (Hertel and Mehlhorn, 1983).
#include <troupe/core/detail/disjoint_sets.h>
#include <troupe/nav/detail/polygons.h>

#include <utility>

namespace troupe::nav {
namespace {

constexpr int max_sides = 12;
constexpr std::uint32_t gone = TriangleMesh::none;

/// The edges of each polygon, as a ring.
class Rings {
public:
    explicit Rings(const TriangleMesh& mesh)
        : mesh_(mesh), polygons_(mesh.edges.size() / 3), sides_(mesh.edges.size() / 3, 3) {
        for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
            next_.push_back(mesh.edges[edge].from == gone ? gone : TriangleMesh::next(edge));
            previous_.push_back(TriangleMesh::previous(edge));
        }
    }

    void remove_if_convex(std::uint32_t edge) {
        const std::uint32_t twin = mesh_.edges[edge].twin;
        const int sides = sides_[polygons_.find(edge / 3)] + sides_[polygons_.find(twin / 3)] - 2;
        if (sides > max_sides || !is_convex(previous_[edge], next_[twin]) || !is_convex(previous_[twin], next_[edge])) {
            return;
        }
        chain(previous_[edge], next_[twin]);
        chain(previous_[twin], next_[edge]);
        next_[edge] = next_[twin] = gone;
        sides_[polygons_.join(edge / 3, twin / 3)] = sides;
    }

    /// Takes out the ring that holds an edge, if it is still there, and gives its vertices.
    template <class Visit>
    void take(std::uint32_t edge, Visit visit) {
        for (; next_[edge] != gone; edge = std::exchange(next_[edge], gone)) visit(mesh_.edges[edge].from);
    }

private:
    bool is_convex(std::uint32_t into, std::uint32_t out) const {
        const LatticePoint a = mesh_.start_point(into);
        const LatticePoint b = mesh_.start_point(out);
        const LatticePoint c = mesh_.start_point(TriangleMesh::next(out));
        return side(a, b, c) > 0 || (side(a, b, c) == 0 && dot(b - a, c - b) > 0);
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
        if (twin > edge || mesh.is_seam_or_rim(edge)) continue;
        inner.emplace_back(-length_squared(mesh.start_point(edge) - mesh.start_point(twin)), edge);
    }
    std::ranges::sort(inner);
    return inner;
}

} // namespace

void merge_triangles(const TriangleMesh& mesh, FunctionRef<void(std::span<const std::uint32_t>, std::uint32_t)> visit) {
    Rings rings{mesh};
    for (const auto& [order, edge] : inner_edges(mesh)) rings.remove_if_convex(edge);
    std::vector<std::uint32_t> vertices;
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
        vertices.clear();
        rings.take(edge, [&](std::uint32_t vertex) { vertices.push_back(vertex); });
        if (!vertices.empty()) visit(vertices, mesh.label_of(edge));
    }
}

void TileWriter::add(std::span<const std::uint32_t> vertices, std::uint16_t patch, AreaId area) {
    for (const std::uint32_t vertex : vertices) {
        if (numbers_[vertex] == TriangleMesh::none) {
            numbers_[vertex] = static_cast<std::uint32_t>(tile_.x.size());
            tile_.x.push_back(mesh_.vertices[vertex].point.x);
            tile_.z.push_back(mesh_.vertices[vertex].point.z);
            tile_.heights.push_back(mesh_.vertices[vertex].height);
        }
        tile_.corners.push_back(static_cast<std::uint16_t>(numbers_[vertex]));
    }
    tile_.sides.push_back(static_cast<std::uint8_t>(vertices.size()));
    tile_.patch_of.push_back(patch);
    tile_.area_of.push_back(area);
}

TileDef TileWriter::finish() {
    if (std::ranges::count(tile_.area_of, AreaId::ground) == std::ssize(tile_.area_of)) tile_.area_of = {};
    return std::move(tile_);
}

} // namespace troupe::nav
