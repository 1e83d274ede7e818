// A tile's ground as triangles that can be edited without ever folding over or tearing. Shared with the baker;
// not for games to use.
#pragma once

#include <troupe/nav/lattice.h>

#include <cstdint>
#include <vector>

namespace troupe::nav {

/// Triangle t has the edges 3t, 3t + 1 and 3t + 2, and lies to the right of each. Storeys may overlap.
class TriangleMesh {
public:
    static constexpr std::uint32_t none = ~0U;

    struct Vertex {
        LatticePoint point{};
        float height = 0;
        std::uint32_t rim = none; ///< The edge with no twin that starts here; `none` once the vertex is removed.
        bool pinned = false;      ///< Something beyond this mesh needs it.
    };
    struct Edge {
        std::uint32_t from = none; ///< A vertex; `none` once the triangle is removed.
        std::uint32_t twin = none;
    };

    std::vector<Vertex> vertices;
    std::vector<Edge> edges;
    /// For each triangle, or empty if all are alike. An edge between two labels is a *seam*, which is never flipped.
    std::vector<std::uint32_t> labels;

    static std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static std::uint32_t previous(std::uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
    std::uint32_t end_of(std::uint32_t edge) const { return edges[next(edge)].from; }
    LatticePoint start_point(std::uint32_t edge) const { return vertices[edges[edge].from].point; }
    bool is_removed(std::uint32_t edge) const { return edges[edge].from == none; }
    /// Twice the area of an edge's triangle; not positive if it is folded.
    std::int64_t doubled_area(std::uint32_t edge) const {
        return side(start_point(edge), start_point(next(edge)), start_point(previous(edge)));
    }
    float length_of(std::uint32_t edge) const { return length(start_point(next(edge)) - start_point(edge)); }
    /// The longest edge of an edge's triangle.
    std::uint32_t longest_beside(std::uint32_t edge) const {
        return std::ranges::max({edge, next(edge), previous(edge)}, {},
                                [this](std::uint32_t one) { return length_of(one); });
    }
    std::uint32_t label_of(std::uint32_t edge) const { return labels.empty() ? 0 : labels[edge / 3]; }
    bool is_seam_or_rim(std::uint32_t edge) const {
        return edges[edge].twin == none || label_of(edge) != label_of(edges[edge].twin);
    }
    /// The neighbours of a vertex along the rim.
    std::uint32_t after(std::uint32_t vertex) const { return end_of(vertices[vertex].rim); }
    std::uint32_t before(std::uint32_t vertex) const { return edges[rim_into(vertex)].from; }

    /// Finds each vertex's rim, once the twins are set. Where the ground only touches itself, each side gets a vertex.
    void find_rims();
    /// Removes the pieces of ground that are smaller than `min_area`, in lattice units, and hold no kept vertex.
    void remove_scraps(double min_area, const std::vector<bool>& kept);
    /// Flips edges until the triangles are as plump as their rim allows (Lawson, 1977).
    void make_delaunay();
    /// These change nothing, and return false, if a triangle would fold over.
    bool move(std::uint32_t vertex, LatticePoint to);
    bool remove(std::uint32_t vertex);

    /// A vertex's *spokes* are the edges that start at it. The first is the one on the rim, if there is one.
    std::uint32_t first_spoke(std::uint32_t spoke) const;
    template <class Visit>
    void for_each_spoke(std::uint32_t first, Visit visit) const {
        for (std::uint32_t spoke = first; spoke != none; spoke = turned(spoke) == first ? none : turned(spoke)) {
            visit(spoke);
        }
    }
    /// Shrinks an edge, which takes its triangles away, unless another would fold over. The end that goes is given by
    /// its first spoke.
    bool collapse(std::uint32_t edge, std::uint32_t spoke);
    bool can_flip(std::uint32_t edge) const;

    // These can fold a triangle over, which mend_folds() undoes.
    void contract(std::uint32_t edge, std::uint32_t spoke);
    void flip(std::uint32_t edge);
    /// Adds a vertex in an edge. One triangle is appended for the edge's, then one for its twin's.
    void split(std::uint32_t edge, LatticePoint at, float height);

    /// Leaves a hole.
    void remove_triangle(std::uint32_t edge);
    /// Closes the gaps that removed triangles leave, which renumbers the edges.
    void compact();

private:
    std::uint32_t rim_into(std::uint32_t vertex) const;
    /// The next edge from the same vertex, turning away from its rim.
    std::uint32_t turned(std::uint32_t edge) const { return edges[previous(edge)].twin; }
    bool stays_upright(std::uint32_t first, LatticePoint at, std::uint32_t lost_edge) const;
    bool is_worth_flipping(std::uint32_t edge) const;
    void close_up(std::uint32_t edge);
    std::uint32_t split_triangle(std::uint32_t edge, std::uint32_t vertex);
    void set_edge(std::uint32_t edge, Edge value);
};

/// Gets rid of the triangles that rounding left flat or folded, moving no ground by more than a few lattice units.
void mend_folds(TriangleMesh& mesh);

/// Removes those of the `suspects` that are not pinned and shape no rim or seam by more than `tolerance` lattice units.
void remove_needless_vertices(TriangleMesh& mesh, std::vector<bool> suspects, double tolerance);

} // namespace troupe::nav
