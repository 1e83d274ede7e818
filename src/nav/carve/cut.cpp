// Cuts one footprint into a workpiece, by clipping its triangles to one side after another (Sutherland and Hodgman,
// 1974). Which side a triangle is on follows from its vertices alone, so rounding can bend a cut but never tear it.
#include "workpiece.h"

#include <array>
#include <utility>

namespace troupe::nav::carving {
namespace {

constexpr double height_snap = 1e-3; ///< Metres.
constexpr float finest_edge = 100;   ///< Snaps. Bumpy ground is not divided further.
constexpr int max_halvings = 32;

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
        for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++)
            clip_to(outline[before], outline[i]);
        divide_bumps();
        clip(height_snap, [&](const Vertex& vertex) { return double{vertex.height} - footprint_.lowest; });
        clip(height_snap, [&](const Vertex& vertex) { return double{footprint_.highest} - vertex.height; });
        remove_needless_vertices(mesh_, relabel(), snap_);
        mesh_.compact();
        mesh_.make_delaunay();
    }

    /// For an outline that is only a line.
    void slice() {
        select();
        clip_to(footprint_.outline[0], footprint_.outline[1]);
        for (const std::uint32_t triangle : inside_) mesh_.labels[triangle] &= ~Workpiece::chosen;
    }

private:
    using Vertex = TriangleMesh::Vertex;

    std::array<LatticePoint, 3> corners_of(std::uint32_t triangle) const {
        return {mesh_.start_point(3 * triangle), mesh_.start_point(3 * triangle + 1),
                mesh_.start_point(3 * triangle + 2)};
    }

    bool is_inside(std::uint32_t triangle) const {
        const std::uint32_t label = mesh_.labels[triangle];
        return label != Workpiece::taken_away && (label & Workpiece::chosen) != 0 && !mesh_.is_removed(3 * triangle);
    }

    void select() {
        const LatticeBox box{footprint_.outline};
        for (std::uint32_t triangle = 0; triangle < mesh_.labels.size(); ++triangle) {
            std::uint32_t& label = mesh_.labels[triangle];
            if (mesh_.is_removed(3 * triangle) || !piece_.may_change(label) || label == new_label(label)) continue;
            const auto corners = corners_of(triangle);
            if (!box.overlaps(LatticeBox{corners}) || !overlap(corners, footprint_.outline)) continue;
            label |= Workpiece::chosen;
            inside_.push_back(triangle);
        }
    }

    /// Folds are easiest to mend one by one, before further cuts make clusters of them.
    void mend() {
        if (!std::exchange(has_folds_, false)) return;
        mend_folds(mesh_);
        inside_.clear();
        for (std::uint32_t triangle = 0; triangle < mesh_.labels.size(); ++triangle) {
            if (is_inside(triangle)) inside_.push_back(triangle);
        }
    }

    void clip_to(LatticePoint from, LatticePoint to) {
        const double per_unit = 1 / double{length(to - from)};
        clip(snap_, [&](const Vertex& vertex) { return static_cast<double>(side(from, to, vertex.point)) * per_unit; });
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
            if (std::min({depth_at(edge), depth_at(edge + 1), depth_at(edge + 2)}) >= 0) return false;
            mesh_.labels[triangle] &= ~Workpiece::chosen;
            return true;
        });
        mend();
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
        auto child = static_cast<std::uint32_t>(mesh_.labels.size());
        mesh_.split(edge, at,
                    follows_patch ? height_in(*patch, at)
                                  : std::lerp(from.height, to.height, static_cast<float>(fraction)));
        for (const std::uint32_t parent : {edge, twin}) {
            if (parent == TriangleMesh::none) continue;
            if (is_inside(child)) inside_.push_back(child);
            has_folds_ = has_folds_ || mesh_.doubled_area(parent) <= 0 || mesh_.doubled_area(3 * child) <= 0;
            ++child;
        }
    }

    /// Halves the triangles in which a patch may pass the top or the bottom, until their corners tell where it does.
    void divide_bumps() {
        for (int round = 0; round < max_halvings; ++round) {
            const std::size_t count = inside_.size();
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint32_t longest = mesh_.longest_beside(3 * inside_[i]);
                if (mesh_.length_of(longest) > finest_edge * snap_ && may_pass_a_limit(inside_[i])) split(longest, 0.5);
            }
            if (inside_.size() == count) return;
            mend();
            mesh_.make_delaunay();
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
            mesh_.labels[triangle] = new_label(mesh_.labels[triangle] & ~Workpiece::chosen);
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
    bool has_folds_ = false;
};

} // namespace

void cut(Workpiece& piece, const Footprint& footprint, double snap) { Cut{piece, footprint, snap}.make(); }

void slice(Workpiece& piece, const Divider& line, double snap) {
    if (line[0] != line[1]) Cut{piece, {.outline = {line[0], line[1]}, .area = {}}, snap}.slice();
}

} // namespace troupe::nav::carving
