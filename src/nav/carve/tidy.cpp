// Cleans up after cuts: mends what rounding folded, and removes the vertices that shape nothing.
#include <troupe/nav/detail/triangle_mesh.h>

namespace troupe::nav {
namespace {

constexpr float speck = 3;      ///< Lattice units that rounding can account for.
constexpr int most_rounds = 64; ///< A row of flat triangles may be mended only one a round.

float length_of(const TriangleMesh& mesh, std::uint32_t edge) {
    return length(mesh.start_point(TriangleMesh::next(edge)) - mesh.start_point(edge));
}

/// Merges the ends of a very short edge. One on the rim stays if it can, for it may lie on the tile's border.
bool merge_ends(TriangleMesh& mesh, std::uint32_t edge) {
    const auto importance = [&](std::uint32_t spoke) {
        if (mesh.vertices[mesh.edges[spoke].from].pinned) return 2;
        return mesh.edges[spoke].twin == TriangleMesh::none ? 1 : 0;
    };
    const std::uint32_t spoke =
        std::ranges::min(mesh.first_spoke(edge), mesh.first_spoke(TriangleMesh::next(edge)), {}, importance);
    if (importance(spoke) == 2) return false;
    mesh.contract(edge, spoke);
    return true;
}

/// Gives a flat triangle to the neighbour beyond its longest edge, which thereby gains its middle corner.
bool give_away(TriangleMesh& mesh, std::uint32_t edge) {
    const std::uint32_t twin = mesh.edges[edge].twin;
    if (twin == TriangleMesh::none) {
        mesh.remove_triangle(edge);
        return true;
    }
    const float size = length_of(mesh, edge);
    const Vec2 across = mesh.start_point(TriangleMesh::previous(edge)) - mesh.start_point(TriangleMesh::previous(twin));
    const bool both_are_flat = static_cast<float>(mesh.doubled_area(twin)) < speck * size;
    if (!mesh.can_flip(edge) && !(both_are_flat && length(across) < size)) return false;
    if (!mesh.labels.empty()) mesh.labels[edge / 3] = mesh.labels[twin / 3];
    mesh.flip(edge);
    return true;
}

bool mend(TriangleMesh& mesh, std::uint32_t first_edge) {
    const auto [shortest, longest] = std::ranges::minmax({first_edge, first_edge + 1, first_edge + 2}, {},
                                                         [&](std::uint32_t edge) { return length_of(mesh, edge); });
    return (length_of(mesh, shortest) <= speck && merge_ends(mesh, shortest)) || give_away(mesh, longest);
}

/// The edges around one vertex.
class Star {
public:
    explicit Star(TriangleMesh& mesh) : mesh_(mesh) {}

    void look_at(std::uint32_t spoke) {
        first_ = mesh_.first_spoke(spoke);
        free_.clear();
        bound_.clear();
        std::uint32_t last = first_;
        mesh_.for_each_spoke(first_, [&](std::uint32_t each) {
            (mesh_.is_seam_or_rim(each) ? bound_ : free_).push_back(each);
            last = each;
        });
        if (mesh_.edges[first_].twin == TriangleMesh::none) bound_.push_back(TriangleMesh::previous(last));
    }

    bool is_needless(double tolerance) const {
        if (bound_.size() != 2) return bound_.empty();
        const LatticePoint at = mesh_.start_point(first_);
        const LatticePoint a = far_end(bound_[0]);
        const LatticePoint b = far_end(bound_[1]);
        return dot(a - at, b - at) < 0 && std::abs(static_cast<double>(side(a, b, at))) <= tolerance * length(b - a);
    }

    /// Each flip takes a spoke away, until the vertex can slide along one of those that are left.
    void remove() {
        const auto collapses = [&](std::uint32_t edge) { return mesh_.collapse(edge, first_); };
        while (std::ranges::none_of(bound_.empty() ? free_ : bound_, collapses)) {
            const auto spoke = std::ranges::find_if(free_, [&](std::uint32_t edge) { return mesh_.can_flip(edge); });
            if (spoke == free_.end()) return;
            mesh_.flip(*spoke);
            look_at(TriangleMesh::previous(*spoke));
        }
    }

private:
    LatticePoint far_end(std::uint32_t edge) const {
        return mesh_.start_point(mesh_.edges[edge].from == mesh_.edges[first_].from ? TriangleMesh::next(edge) : edge);
    }

    TriangleMesh& mesh_;
    std::uint32_t first_ = 0;
    std::vector<std::uint32_t> free_;
    std::vector<std::uint32_t> bound_; ///< Seams and rims. The last may run towards the vertex.
};

} // namespace

void mend_folds(TriangleMesh& mesh) {
    const auto for_each_fold = [&](auto visit) {
        for (std::uint32_t edge = 0; edge < mesh.edges.size(); edge += 3) {
            if (!mesh.is_removed(edge) && mesh.doubled_area(edge) <= 0) visit(edge);
        }
    };
    bool changed = true;
    for (int round = 0; changed && round < most_rounds; ++round) {
        changed = false;
        for_each_fold([&](std::uint32_t edge) { changed = mend(mesh, edge) || changed; });
    }
    for_each_fold([&](std::uint32_t edge) { mesh.remove_triangle(edge); });
}

void remove_needless_vertices(TriangleMesh& mesh, std::vector<bool> suspects, double tolerance) {
    Star star{mesh};
    // Flips move edges about, so a vertex can slip past one sweep. And its neighbours' going can free it.
    for (bool changed = true; changed;) {
        changed = false;
        std::vector<bool> due = suspects;
        for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
            const std::uint32_t vertex = mesh.edges[edge].from;
            if (vertex == TriangleMesh::none || !due[vertex] || mesh.vertices[vertex].pinned) continue;
            due[vertex] = false;
            star.look_at(edge);
            if (!star.is_needless(tolerance)) continue;
            star.remove();
            suspects[vertex] = false;
            changed = true;
        }
    }
}

} // namespace troupe::nav
