// Cuts one footprint into a workpiece, by clipping its triangles to one side after another (Sutherland and Hodgman,
// 1974). Which side a triangle is on follows from its vertices alone, so rounding can bend a cut but never tear it.
#include "workpiece.h"

#include <array>

namespace troupe::nav::carving {
namespace {

constexpr double height_snap = 1e-3; ///< Metres.
constexpr float finest_edge = 100;   ///< Snaps. Bumpy ground is not divided further.

class Cut {
public:
    Cut(Workpiece& piece, const Footprint& footprint, double snap)
        : piece_(piece),
          mesh_(piece.mesh()),
          footprint_(footprint),
          snap_(snap),
          old_vertices_(mesh_.vertices.size()) {}

    void make() {
        select();
        if (inside_.empty()) return;
        const std::span outline{footprint_.outline};
        for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
            const double per_unit = 1 / double{length(outline[i] - outline[before])};
            clip(snap_, [&](const Vertex& vertex) {
                return static_cast<double>(side(outline[before], outline[i], vertex.point)) * per_unit;
            });
        }
        divide_bumps();
        clip(height_snap, [&](const Vertex& vertex) { return double{vertex.height} - footprint_.lowest; });
        clip(height_snap, [&](const Vertex& vertex) { return double{footprint_.highest} - vertex.height; });
        std::vector<bool> suspects = relabel();
        mend_folds(mesh_);
        remove_needless_vertices(mesh_, std::move(suspects), snap_);
        mesh_.compact();
        mesh_.make_delaunay();
    }

private:
    using Vertex = TriangleMesh::Vertex;

    std::array<LatticePoint, 3> corners_of(std::uint32_t triangle) const {
        return {mesh_.start_point(3 * triangle), mesh_.start_point(3 * triangle + 1),
                mesh_.start_point(3 * triangle + 2)};
    }

    void select() {
        const LatticeBox box{footprint_.outline};
        is_inside_.resize(mesh_.labels.size());
        for (std::uint32_t triangle = 0; triangle < mesh_.labels.size(); ++triangle) {
            const std::uint32_t label = mesh_.labels[triangle];
            if (mesh_.is_removed(3 * triangle) || !piece_.may_change(label) || label == new_label(label)) continue;
            const auto corners = corners_of(triangle);
            if (!box.overlaps(LatticeBox{corners}) || !overlap(corners, footprint_.outline)) continue;
            is_inside_[triangle] = true;
            inside_.push_back(triangle);
        }
    }

    /// Keeps the ground on which `depth` is not negative, and calls nothing else inside any more.
    template <class Depth>
    void clip(double snap, Depth depth) {
        const std::size_t first_new = mesh_.vertices.size();
        const auto depth_at = [&](std::uint32_t edge) {
            const std::uint32_t vertex = mesh_.edges[edge].from;
            const double value = vertex < first_new ? depth(mesh_.vertices[vertex]) : 0;
            return std::abs(value) > snap ? value : 0;
        };
        for (std::size_t i = 0; i < inside_.size(); ++i) { // NOLINT(modernize-loop-convert): splitting adds to it.
            for (std::uint32_t edge = 3 * inside_[i]; edge < 3 * inside_[i] + 3; ++edge) {
                const double from = depth_at(edge);
                const double to = depth_at(TriangleMesh::next(edge));
                if (from * to < 0) split(edge, from / (from - to));
            }
        }
        std::erase_if(inside_, [&](std::uint32_t triangle) {
            const std::uint32_t edge = 3 * triangle;
            is_inside_[triangle] = std::min({depth_at(edge), depth_at(edge + 1), depth_at(edge + 2)}) >= 0;
            return !is_inside_[triangle];
        });
    }

    void split(std::uint32_t edge, double fraction) {
        const std::uint32_t twin = mesh_.edges[edge].twin;
        const Vertex from = mesh_.vertices[mesh_.edges[edge].from];
        const Vertex to = mesh_.vertices[mesh_.end_of(edge)];
        const LatticePoint at{round_to_lattice(from.point.x + (to.point.x - from.point.x) * fraction),
                              round_to_lattice(from.point.z + (to.point.z - from.point.z) * fraction)};
        // A plane on either side needs the vertex in it, whereas a patch has its heights with any vertices.
        const std::uint32_t beyond = twin == TriangleMesh::none ? Workpiece::taken_away : mesh_.label_of(twin);
        const HeightPatchDef* patch = piece_.patch_of(mesh_.label_of(edge));
        const bool follows_patch =
            patch != nullptr && (beyond == Workpiece::taken_away || piece_.patch_of(beyond) != nullptr);
        mesh_.split(edge, at,
                    follows_patch ? height_in(*patch, at)
                                  : std::lerp(from.height, to.height, static_cast<float>(fraction)));
        for (const std::uint32_t parent : {edge, twin}) {
            if (parent == TriangleMesh::none) continue;
            const bool inside = is_inside_[parent / 3];
            if (inside) inside_.push_back(static_cast<std::uint32_t>(is_inside_.size()));
            is_inside_.push_back(inside);
        }
    }

    /// Halves the triangles in which a patch may pass the top or the bottom, until their corners tell where it does.
    void divide_bumps() {
        const auto length_of = [&](std::uint32_t edge) {
            return length(mesh_.start_point(TriangleMesh::next(edge)) - mesh_.start_point(edge));
        };
        for (std::size_t i = 0; i < inside_.size();) {
            const std::uint32_t first = 3 * inside_[i];
            const std::uint32_t longest = std::ranges::max({first, first + 1, first + 2}, {}, length_of);
            if (length_of(longest) > finest_edge * snap_ && may_pass_a_limit(inside_[i])) {
                split(longest, 0.5);
            } else {
                ++i;
            }
        }
    }

    bool may_pass_a_limit(std::uint32_t triangle) const {
        const HeightPatchDef* patch = piece_.patch_of(mesh_.labels[triangle]);
        if (patch == nullptr) return false;
        const HeightRange range = heights_in(*patch, LatticeBox{corners_of(triangle)});
        const auto passes = [&](float limit) { return range.low < limit && limit < range.high; };
        return passes(footprint_.lowest) || passes(footprint_.highest);
    }

    std::uint32_t new_label(std::uint32_t label) const {
        return footprint_.area ? Workpiece::with_area(label, *footprint_.area) : Workpiece::taken_away;
    }

    /// Returns the vertices that may have become needless.
    std::vector<bool> relabel() {
        std::vector<bool> suspects(old_vertices_);
        suspects.resize(mesh_.vertices.size(), true);
        for (const std::uint32_t triangle : inside_) {
            mesh_.labels[triangle] = new_label(mesh_.labels[triangle]);
            for (std::uint32_t corner = 0; corner < 3; ++corner)
                suspects[mesh_.edges[3 * triangle + corner].from] = true;
        }
        return suspects;
    }

    Workpiece& piece_;
    TriangleMesh& mesh_;
    const Footprint& footprint_;
    double snap_;
    std::size_t old_vertices_;
    std::vector<std::uint32_t> inside_; ///< The triangles that may still be.
    std::vector<bool> is_inside_;
};

} // namespace

void cut(Workpiece& piece, const Footprint& footprint, double snap) { Cut{piece, footprint, snap}.make(); }

} // namespace troupe::nav::carving
