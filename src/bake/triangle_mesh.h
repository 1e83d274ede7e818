// A tile's ground as triangles that can be edited without ever folding over or tearing.
#pragma once

#include "grid.h"

#include <cstdint>
#include <vector>

namespace troupe::bake {

/// Triangle t has the edges 3t, 3t + 1 and 3t + 2, and lies to the right of each. Storeys may overlap.
class TriangleMesh {
public:
    struct Vertex {
        LatticePoint point{}; ///< From the field's corner.
        float height = 0;
        std::uint32_t rim = none; ///< The edge with no twin that starts here; `none` once the vertex is removed.
    };
    struct Edge {
        std::uint32_t from = none; ///< A vertex; `none` once the triangle is removed.
        std::uint32_t twin = none;
    };

    std::vector<Vertex> vertices;
    std::vector<Edge> edges;

    static std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static std::uint32_t previous(std::uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
    std::uint32_t end_of(std::uint32_t edge) const { return edges[next(edge)].from; }
    LatticePoint start_point(std::uint32_t edge) const { return vertices[edges[edge].from].point; }
    /// The neighbours of a vertex along the rim.
    std::uint32_t after(std::uint32_t vertex) const { return end_of(vertices[vertex].rim); }
    std::uint32_t before(std::uint32_t vertex) const { return edges[rim_into(vertex)].from; }

    /// Finds each vertex's rim, once the twins are set. Where the ground only touches itself, each side gets a vertex.
    void find_rims();
    /// Removes the pieces of ground that are smaller than `least_area`, in lattice units, and hold no kept vertex.
    void remove_scraps(double least_area, const std::vector<bool>& kept);
    /// Flips edges until the triangles are as plump as their rim allows (Lawson, 1977).
    void make_delaunay();
    /// These change nothing, and return false, if a triangle would fold over.
    bool move(std::uint32_t vertex, LatticePoint to);
    bool remove(std::uint32_t vertex);

private:
    std::uint32_t rim_into(std::uint32_t vertex) const;
    /// The next edge from the same vertex, turning away from its rim.
    std::uint32_t turned(std::uint32_t edge) const { return edges[previous(edge)].twin; }
    bool stays_upright(std::uint32_t vertex, LatticePoint at, std::uint32_t ignored_triangle) const;
    bool collapse(std::uint32_t edge, std::uint32_t removed, std::uint32_t kept);
    bool flip_if_better(std::uint32_t edge);
    void set_edge(std::uint32_t edge, Edge value);
};

} // namespace troupe::bake
