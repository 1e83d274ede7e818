// A tile's ground as triangles that can be edited without ever folding over or tearing.
#include "triangle_mesh.h"

#include <troupe/core/disjoint_sets.h>

namespace troupe::bake {
namespace {

/// Whether `d` is clearly inside the circle through a triangle. The margin stops flips back and forth.
bool in_circle(LatticePoint a, LatticePoint b, LatticePoint c, LatticePoint d) {
    const auto term = [d](LatticePoint p, LatticePoint q, LatticePoint r) {
        const double x = p.x - d.x;
        const double z = p.z - d.z;
        return (x * x + z * z) * static_cast<double>(side(d, q, r));
    };
    const double first = term(a, b, c);
    const double second = term(b, c, a);
    const double third = term(c, a, b);
    return first + second + third > 1e-12 * (std::abs(first) + std::abs(second) + std::abs(third));
}

} // namespace

void TriangleMesh::find_rims() {
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
        if (edges[edge].twin != none) continue;
        if (const Vertex shared = vertices[edges[edge].from]; shared.rim != none) {
            const auto copy = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(shared);
            for (std::uint32_t spoke = edge; spoke != none; spoke = turned(spoke)) edges[spoke].from = copy;
        }
        vertices[edges[edge].from].rim = edge;
    }
}

void TriangleMesh::remove_scraps(double least_area, const std::vector<bool>& kept) {
    DisjointSets pieces{vertices.size()};
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) pieces.join(edges[edge].from, end_of(edge));
    std::vector<double> areas(vertices.size());
    for (std::uint32_t edge = 0; edge < edges.size(); edge += 3) {
        const std::int64_t doubled = side(start_point(edge), start_point(edge + 1), start_point(edge + 2));
        areas[pieces.find(edges[edge].from)] += static_cast<double>(doubled) / 2;
    }
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (kept[vertex]) areas[pieces.find(vertex)] = least_area;
    }
    for (Edge& edge : edges) {
        if (areas[pieces.find(edge.from)] >= least_area) continue;
        vertices[edge.from].rim = none;
        edge = {};
    }
}

void TriangleMesh::make_delaunay() {
    std::vector<std::uint32_t> suspects;
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
        if (edges[edge].twin < edge) suspects.push_back(edge);
    }
    while (!suspects.empty()) {
        const std::uint32_t edge = suspects.back();
        const std::uint32_t twin = edges[edge].twin;
        suspects.pop_back();
        if (twin == none || !flip_if_better(edge)) continue;
        for (const std::uint32_t outer : {next(edge), previous(edge), next(twin), previous(twin)}) {
            if (edges[outer].twin != none) suspects.push_back(outer);
        }
    }
}

bool TriangleMesh::flip_if_better(std::uint32_t edge) {
    const std::uint32_t twin = edges[edge].twin;
    const LatticePoint a = start_point(edge);
    const LatticePoint b = start_point(twin);
    const LatticePoint c = start_point(previous(edge));
    const LatticePoint d = start_point(previous(twin));
    if (side(d, c, a) <= 0 || side(c, d, b) <= 0) return false;
    if (side(a, b, c) > 0 && side(b, a, d) > 0 && !in_circle(a, b, c, d)) return false;
    const Edge b_to_c = edges[next(edge)];
    const Edge c_to_a = edges[previous(edge)];
    const Edge a_to_d = edges[next(twin)];
    const Edge d_to_b = edges[previous(twin)];
    edges[edge].from = d_to_b.from;
    edges[twin].from = c_to_a.from;
    set_edge(next(edge), c_to_a);
    set_edge(previous(edge), a_to_d);
    set_edge(next(twin), d_to_b);
    set_edge(previous(twin), b_to_c);
    return true;
}

void TriangleMesh::set_edge(std::uint32_t edge, Edge value) {
    edges[edge] = value;
    if (value.twin == none) {
        vertices[value.from].rim = edge;
    } else {
        edges[value.twin].twin = edge;
    }
}

std::uint32_t TriangleMesh::rim_into(std::uint32_t vertex) const {
    std::uint32_t spoke = vertices[vertex].rim;
    while (turned(spoke) != none) spoke = turned(spoke);
    return previous(spoke);
}

bool TriangleMesh::stays_upright(std::uint32_t vertex, LatticePoint at, std::uint32_t ignored_triangle) const {
    for (std::uint32_t spoke = vertices[vertex].rim; spoke != none; spoke = turned(spoke)) {
        if (spoke / 3 == ignored_triangle) continue;
        if (side(at, start_point(next(spoke)), start_point(previous(spoke))) <= 0) return false;
    }
    return true;
}

bool TriangleMesh::move(std::uint32_t vertex, LatticePoint to) {
    if (!stays_upright(vertex, to, none)) return false;
    vertices[vertex].point = to;
    return true;
}

bool TriangleMesh::remove(std::uint32_t vertex) {
    const std::uint32_t incoming = rim_into(vertex);
    const std::uint32_t earlier = edges[incoming].from;
    const std::uint32_t later = after(vertex);
    if (after(later) == earlier) return false; // A hole or an island needs three corners.
    return collapse(vertices[vertex].rim, vertex, later) || collapse(incoming, vertex, earlier);
}

/// Shrinks a rim edge to one of its ends, which takes its triangle away.
bool TriangleMesh::collapse(std::uint32_t edge, std::uint32_t removed, std::uint32_t kept) {
    if (!stays_upright(removed, vertices[kept].point, edge / 3)) return false;
    const std::uint32_t onward = vertices[end_of(edge)].rim;
    for (std::uint32_t spoke = vertices[removed].rim; spoke != none; spoke = turned(spoke)) edges[spoke].from = kept;
    vertices[removed].rim = none;
    vertices[kept].rim = onward;
    const std::uint32_t left = edges[previous(edge)].twin;
    const std::uint32_t right = edges[next(edge)].twin;
    edges[edge] = edges[next(edge)] = edges[previous(edge)] = {};
    if (left != none) set_edge(left, {edges[left].from, right});
    if (right != none) set_edge(right, {edges[right].from, left});
    return true;
}

} // namespace troupe::bake
