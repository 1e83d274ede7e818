// Straightens the staircase rim that cells leave into a few walls at the agent's radius from the real ones.
#include "outline.h"

#include "corners.h"

namespace troupe::bake {
namespace {

// How far a wall may stray from the true rim, in cells. Only a short one, which rounds a corner, may cut deep.
constexpr float deepest_cut = 0.8f;
constexpr float short_wall = 7;
constexpr float usual_error = 0.45f;

int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

class Outline {
public:
    Outline(TriangleMesh& mesh, const Floors& floors, const Grid& grid)
        : mesh_(mesh),
          floors_(floors),
          grid_(grid),
          low_(grid.border_cells),
          high_(grid.border_cells + grid.tile_cells),
          deepest_cut_(std::min(deepest_cut, grid.radius_in_cells() / 2)),
          corners_(mesh.vertices.size()) {}

    void simplify() {
        std::vector<bool> leads_out(corners_.size());
        for_each_corner([&](std::uint32_t vertex) { leads_out[vertex] = corners_[vertex].portal = is_portal(vertex); });
        mesh_.remove_scraps(double{min_island_cells} * units_per_cell * units_per_cell, leads_out);
        for_each_corner([&](std::uint32_t vertex) { corners_[mesh_.after(vertex)].after_portal = leads_out[vertex]; });
        for_each_corner([&](std::uint32_t vertex) { trace_guides(vertex); });
        // Small errors go first, so that the corners which survive are the real ones.
        for (const float share : {0.3f, 0.6f, 1.0f, 1.0f}) {
            for_each_corner([&](std::uint32_t vertex) { remove_if_needless(vertex, share); });
            mesh_.make_delaunay();
            for_each_corner([&](std::uint32_t vertex) { mesh_.move(vertex, corners_[vertex].target); });
        }
        mesh_.make_delaunay();
        square();
        for_each_corner([&](std::uint32_t vertex) {
            TriangleMesh::Vertex& corner = mesh_.vertices[vertex];
            corner.height = floors_.height_at(in_cells(corner.point), corner.height);
        });
    }

private:
    struct Corner {
        LatticePoint target{};
        bool portal = false; ///< Its rim edge lies on the tile's border, with ground beyond.
        bool after_portal = false;
        std::uint32_t first_guide = 0; ///< Of the rim edge that it had at first.
        std::uint32_t end_guide = 0;
        std::uint32_t follower = none; ///< The vertex that came after it at first.
    };

    template <class Visit>
    void for_each_corner(Visit visit) {
        for (std::uint32_t vertex = 0; vertex < corners_.size(); ++vertex) {
            if (mesh_.vertices[vertex].rim != none) visit(vertex);
        }
    }

    LatticePoint cell_corner(std::uint32_t vertex) const {
        return {mesh_.vertices[vertex].point.x / units_per_cell, mesh_.vertices[vertex].point.z / units_per_cell};
    }
    bool on_border(int coordinate) const { return coordinate == low_ || coordinate == high_; }

    bool is_portal(std::uint32_t vertex) const {
        const LatticePoint from = cell_corner(vertex);
        const LatticePoint to = cell_corner(mesh_.after(vertex));
        if (!(from.x == to.x && on_border(from.x)) && !(from.z == to.z && on_border(from.z))) return false;
        const int along_x = sign(to.x - from.x);
        const int along_z = sign(to.z - from.z);
        // The cell to the left of the edge's first step.
        const Floor* beyond = floors_.near(from.x + (along_x + along_z - 1) / 2, from.z + (along_z - along_x - 1) / 2,
                                           mesh_.vertices[vertex].height);
        return beyond != nullptr && floors_.is_clear(*beyond);
    }

    /// Notes where the true rim runs beside each cell of the vertex's edge, and where the vertex itself belongs.
    void trace_guides(std::uint32_t vertex) {
        Corner& corner = corners_[vertex];
        corner.follower = mesh_.after(vertex);
        corner.first_guide = static_cast<std::uint32_t>(guides_.size());
        corner.target = target_of(vertex);
        const LatticePoint end = cell_corner(corner.follower);
        float height = mesh_.vertices[vertex].height;
        for (LatticePoint at = cell_corner(vertex); !corner.portal && at != end;) {
            height = floors_.height_at({static_cast<float>(at.x), static_cast<float>(at.z)}, height);
            guides_.push_back(inside_tile(floors_.on_true_rim(at.x, at.z, height)));
            at = {at.x + sign(end.x - at.x), at.z + sign(end.z - at.z)};
        }
        corner.end_guide = static_cast<std::uint32_t>(guides_.size());
    }

    /// Just off the border, where a wall could be taken for a way into the next tile.
    Vec2 inside_tile(Vec2 point) const {
        const float low = static_cast<float>(low_) + 0.01f;
        const float high = static_cast<float>(high_) - 0.01f;
        return {std::clamp(point.x, low, high), std::clamp(point.z, low, high)};
    }

    LatticePoint target_of(std::uint32_t vertex) const {
        const Corner& corner = corners_[vertex];
        const TriangleMesh::Vertex& start = mesh_.vertices[vertex];
        const LatticePoint at = cell_corner(vertex);
        const bool ends_portal = corner.portal || corner.after_portal;
        if ((corner.portal && corner.after_portal) || (ends_portal && on_border(at.x) && on_border(at.z))) {
            return start.point;
        }
        const Vec2 ideal = floors_.on_true_rim(at.x, at.z, start.height);
        if (!ends_portal) return LatticePoint{} + inside_tile(ideal) * units_per_cell;
        // A portal's end glides along the border, by under half a cell so that the portal cannot close.
        const Vec2 shift = ideal - in_cells(start.point);
        const Vec2 border = on_border(at.x) ? Vec2{0, 1} : Vec2{1, 0};
        if (std::abs(dot(shift, border)) <= 0.2f * length(shift)) return start.point;
        const float glide = std::clamp(length_squared(shift) / dot(shift, border), -0.45f, 0.45f);
        return start.point + border * (glide * units_per_cell);
    }

    void remove_if_needless(std::uint32_t vertex, float share) {
        const Corner& corner = corners_[vertex];
        if (corner.portal != corner.after_portal) return;
        const std::uint32_t from = mesh_.before(vertex);
        const std::uint32_t to = mesh_.after(vertex);
        const bool needless = corner.portal ? side(corners_[from].target, corners_[to].target, corner.target) == 0
                                            : fits(from, to, share);
        if (needless) mesh_.remove(vertex);
    }

    void square() {
        std::vector<RimEdge> rim(corners_.size());
        std::vector<Vec2> guides;
        guides.reserve(guides_.size()); // So that the spans stay valid.
        for_each_corner([&](std::uint32_t from) {
            const std::size_t first = guides.size();
            for (std::uint32_t vertex = from; vertex != mesh_.after(from); vertex = corners_[vertex].follower) {
                guides.insert(guides.end(), guides_.begin() + corners_[vertex].first_guide,
                              guides_.begin() + corners_[vertex].end_guide);
            }
            rim[from] = {std::span{guides}.subspan(first), corners_[from].portal || corners_[from].after_portal};
        });
        square_corners(mesh_, rim, floors_, grid_);
    }

    /// Whether one wall between two vertices follows the true rim closely enough.
    bool fits(std::uint32_t from, std::uint32_t to, float share) const {
        const Vec2 start = in_cells(corners_[from].target);
        const Vec2 wall = in_cells(corners_[to].target) - start;
        const float size = length(wall);
        const Vec2 along = normalized(wall, {1, 0});
        const float max_lost = share * usual_error;
        const float max_cut = share * (size < short_wall ? deepest_cut_ : std::min(usual_error, deepest_cut_));
        for (std::uint32_t vertex = from; vertex != to; vertex = corners_[vertex].follower) {
            for (std::uint32_t guide = corners_[vertex].first_guide; guide < corners_[vertex].end_guide; ++guide) {
                if (guide == corners_[from].first_guide) continue;
                const Vec2 offset = guides_[guide] - start;
                const float cut = cross(along, offset);
                const float beyond_ends = std::max(-dot(along, offset), dot(along, offset) - size);
                if (cut > max_cut || -cut > max_lost || beyond_ends > usual_error) return false;
            }
        }
        return true;
    }

    TriangleMesh& mesh_;
    const Floors& floors_;
    const Grid& grid_;
    int low_; ///< The tile's own cells in the field.
    int high_;
    float deepest_cut_;
    std::vector<Corner> corners_;
    std::vector<Vec2> guides_; ///< Points of the true rim, in cells.
};

} // namespace

void simplify_outline(TriangleMesh& mesh, const Floors& floors, const Grid& grid) {
    Outline{mesh, floors, grid}.simplify();
}

} // namespace troupe::bake
