// Cleans up after cuts: mends what rounding folded, and removes the vertices that shape nothing.
#include <troupe/nav/detail/triangle_mesh.h>

#include <utility>

namespace troupe::nav {
namespace {

constexpr float speck = 3;      ///< Lattice units that rounding can account for.
constexpr int max_rounds = 256; ///< A round takes each stray corner past one edge.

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

/// The middle corner of a folded triangle has strayed over its longest edge, so the ground beyond takes that corner in.
/// If it has strayed further still, a fold is left for the next round.
void mend(TriangleMesh& mesh, std::uint32_t edge) {
    for (const std::uint32_t each : {edge, edge + 1, edge + 2}) {
        if (mesh.length_of(each) <= speck && merge_ends(mesh, each)) return;
    }
    const std::uint32_t longest = mesh.longest_beside(edge);
    if (const std::uint32_t twin = mesh.edges[longest].twin; twin == TriangleMesh::none) {
        mesh.remove_triangle(longest);
    } else {
        if (!mesh.labels.empty()) mesh.labels[longest / 3] = mesh.labels[twin / 3];
        mesh.flip(longest);
    }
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
    bool found = true;
    for (int round = 1; std::exchange(found, false); ++round) {
        for (std::uint32_t edge = 0; edge < mesh.edges.size(); edge += 3) {
            if (mesh.is_removed(edge) || mesh.doubled_area(edge) > 0) continue;
            found = true;
            if (round < max_rounds) {
                mend(mesh, edge);
            } else {
                mesh.remove_triangle(edge); // The last resort leaves a slit, but a valid mesh.
            }
        }
    }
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
