// A tile's ground as triangles that can be edited without ever folding over or tearing.
#include <troupe/core/detail/disjoint_sets.h>
#include <troupe/nav/detail/triangle_mesh.h>

namespace troupe::nav {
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

void TriangleMesh::remove_scraps(double min_area, const std::vector<bool>& kept) {
    DisjointSets pieces{vertices.size()};
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) pieces.join(edges[edge].from, end_of(edge));
    std::vector<double> areas(vertices.size());
    for (std::uint32_t edge = 0; edge < edges.size(); edge += 3) {
        areas[pieces.find(edges[edge].from)] += static_cast<double>(doubled_area(edge)) / 2;
    }
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (kept[vertex]) areas[pieces.find(vertex)] = min_area;
    }
    for (Edge& edge : edges) {
        if (areas[pieces.find(edge.from)] >= min_area) continue;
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
        if (is_seam_or_rim(edge) || !is_worth_flipping(edge)) continue;
        flip(edge);
        for (const std::uint32_t outer : {next(edge), previous(edge), next(twin), previous(twin)}) {
            if (edges[outer].twin != none) suspects.push_back(outer);
        }
    }
}

bool TriangleMesh::can_flip(std::uint32_t edge) const {
    const LatticePoint c = start_point(previous(edge));
    const LatticePoint d = start_point(previous(edges[edge].twin));
    return side(d, c, start_point(edge)) > 0 && side(c, d, start_point(next(edge))) > 0;
}

bool TriangleMesh::is_worth_flipping(std::uint32_t edge) const {
    if (!can_flip(edge)) return false;
    const std::uint32_t twin = edges[edge].twin;
    const LatticePoint a = start_point(edge);
    const LatticePoint b = start_point(twin);
    const LatticePoint c = start_point(previous(edge));
    const LatticePoint d = start_point(previous(twin));
    return side(a, b, c) <= 0 || side(b, a, d) <= 0 || in_circle(a, b, c, d);
}

void TriangleMesh::flip(std::uint32_t edge) {
    const std::uint32_t twin = edges[edge].twin;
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

std::uint32_t TriangleMesh::first_spoke(std::uint32_t spoke) const {
    std::uint32_t first = spoke;
    while (edges[first].twin != none && next(edges[first].twin) != spoke) first = next(edges[first].twin);
    return first;
}

/// Whether a vertex can go to a point, leaving aside the triangles beside `lost_edge`.
bool TriangleMesh::stays_upright(std::uint32_t first, LatticePoint at, std::uint32_t lost_edge) const {
    const std::uint32_t lost_twin = lost_edge == none ? none : edges[lost_edge].twin;
    bool upright = true;
    for_each_spoke(first, [&](std::uint32_t spoke) {
        if (!upright || spoke / 3 == lost_edge / 3 || spoke / 3 == lost_twin / 3) return;
        upright = side(at, start_point(next(spoke)), start_point(previous(spoke))) > 0;
    });
    return upright;
}

bool TriangleMesh::move(std::uint32_t vertex, LatticePoint to) {
    if (!stays_upright(vertices[vertex].rim, to, none)) return false;
    vertices[vertex].point = to;
    return true;
}

bool TriangleMesh::remove(std::uint32_t vertex) {
    const std::uint32_t incoming = rim_into(vertex);
    const std::uint32_t outgoing = vertices[vertex].rim;
    const std::uint32_t earlier = edges[incoming].from;
    const std::uint32_t later = after(vertex);
    if (after(later) == earlier) return false; // A hole or an island needs three corners.
    return collapse(outgoing, outgoing) || collapse(incoming, outgoing);
}

bool TriangleMesh::collapse(std::uint32_t edge, std::uint32_t spoke) {
    const LatticePoint kept = start_point(edges[edge].from == edges[spoke].from ? next(edge) : edge);
    if (!stays_upright(spoke, kept, edge)) return false;
    contract(edge, spoke);
    return true;
}

void TriangleMesh::contract(std::uint32_t edge, std::uint32_t spoke) {
    const std::uint32_t twin = edges[edge].twin;
    const std::uint32_t removed = edges[spoke].from;
    const std::uint32_t kept = edges[edge].from == removed ? end_of(edge) : edges[edge].from;
    if (twin == none) vertices[kept].rim = vertices[end_of(edge)].rim;
    vertices[removed].rim = none;
    for_each_spoke(spoke, [&](std::uint32_t each) { edges[each].from = kept; });
    close_up(edge);
    if (twin != none) close_up(twin);
}

/// Removes the triangle of an edge that has no length, and joins its other two neighbours.
void TriangleMesh::close_up(std::uint32_t edge) {
    const std::uint32_t left = edges[previous(edge)].twin;
    const std::uint32_t right = edges[next(edge)].twin;
    edges[edge] = edges[next(edge)] = edges[previous(edge)] = {};
    if (left != none && !is_removed(left)) set_edge(left, {edges[left].from, right});
    if (right != none && !is_removed(right)) set_edge(right, {edges[right].from, left});
}

void TriangleMesh::split(std::uint32_t edge, LatticePoint at, float height) {
    const auto vertex = static_cast<std::uint32_t>(vertices.size());
    const std::uint32_t twin = edges[edge].twin;
    vertices.push_back({.point = at, .height = height});
    const std::uint32_t rest = split_triangle(edge, vertex);
    set_edge(rest, {vertex, twin});
    if (twin != none) set_edge(split_triangle(twin, vertex), {vertex, edge});
}

/// Ends an edge at a vertex, and returns the rest of it, which lies in a new triangle and has no twin yet.
std::uint32_t TriangleMesh::split_triangle(std::uint32_t edge, std::uint32_t vertex) {
    const auto rest = static_cast<std::uint32_t>(edges.size());
    edges.resize(edges.size() + 3);
    if (!labels.empty()) labels.push_back(label_of(edge));
    set_edge(rest + 1, edges[next(edge)]);
    edges[rest + 2].from = edges[previous(edge)].from;
    set_edge(next(edge), {vertex, rest + 2});
    return rest;
}

void TriangleMesh::remove_triangle(std::uint32_t edge) {
    for (const std::uint32_t own : {edge, next(edge), previous(edge)}) {
        if (const std::uint32_t twin = edges[own].twin; twin != none) set_edge(twin, {edges[twin].from, none});
        edges[own] = {};
    }
}

void TriangleMesh::compact() {
    std::uint32_t count = 0;
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
        if (is_removed(edge)) continue;
        if (!labels.empty()) labels[count / 3] = labels[edge / 3];
        set_edge(count++, edges[edge]);
    }
    edges.resize(count);
    if (!labels.empty()) labels.resize(count / 3);
}

} // namespace troupe::nav
