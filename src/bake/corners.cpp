// Lays the long walls of a simplified rim on the straight lines that they stand for, and joins them in clean corners.
#include "corners.h"

#include <optional>

namespace troupe::bake {
namespace {

// In cells.
constexpr float straightness = 0.13f; ///< How far the guides of a straight wall can lie from its line.
constexpr float shortest_line = 2.5f;
constexpr float allowance = 0.45f;

constexpr float level_enough = 0.1f; ///< Metres.

constexpr float min_turn = 0.35f;       ///< The sine of the least angle at which two lines make a corner.
constexpr float sharpest_turn = -0.26f; ///< The cosine of the greatest, beyond which the corner would be a spike.

struct Line {
    Vec2 point{};
    Vec2 along{};

    /// Positive on the ground's side.
    float offset_of(Vec2 other) const { return cross(along, other - point); }
    Vec2 nearest_to(Vec2 other) const { return point + along * dot(along, other - point); }
};

Vec2 mean_of(std::span<const Vec2> points) {
    Vec2 sum{};
    for (const Vec2 point : points) sum = sum + (point - points.front());
    return points.front() + sum * (1 / static_cast<float>(points.size()));
}

/// The line that guides follow, apart from up to `loose` at each end, which bend around corners.
std::optional<Line> line_through(std::span<const Vec2> guides, std::size_t loose) {
    while (guides.size() >= 4 && length(guides.back() - guides.front()) >= shortest_line) {
        const Vec2 start = mean_of(guides.first(guides.size() / 2));
        const Line line{start, normalized(mean_of(guides.last(guides.size() / 2)) - start, {1, 0})};
        const auto error = [&](Vec2 guide) { return std::abs(line.offset_of(guide)); };
        if (std::ranges::all_of(guides, [&](Vec2 guide) { return error(guide) <= straightness; })) return line;
        if (loose-- == 0) break;
        guides = error(guides.front()) > error(guides.back()) ? guides.subspan(1) : guides.first(guides.size() - 1);
    }
    return std::nullopt;
}

class Corners {
public:
    Corners(TriangleMesh& mesh, std::span<const RimEdge> rim, const Floors& floors, const Grid& grid)
        : mesh_(mesh), rim_(rim), floors_(floors), grid_(grid), lines_(rim.size()), targets_(rim.size()) {
        const auto loose = static_cast<std::size_t>(2 * grid.radius_in_cells()) + 2;
        for (std::size_t vertex = 0; vertex < rim.size(); ++vertex)
            lines_[vertex] = line_through(rim[vertex].guides, loose);
    }

    void square() {
        for (std::uint32_t vertex = 0; vertex < rim_.size(); ++vertex) {
            if (!rim_[vertex].is_pinned) plan(vertex);
        }
        // A thin triangle can stand in a move's way until it is flipped.
        for (int round = 0; round < 3 && std::ranges::any_of(targets_, &Target::is_due); ++round) {
            for (std::uint32_t vertex = 0; vertex < rim_.size(); ++vertex) carry_out(vertex);
            mesh_.make_delaunay();
        }
    }

private:
    struct Target {
        bool is_due = false;
        Vec2 point{};
        bool is_spare = false; ///< The vertex can go once it lies in the middle of a wall.
    };

    Vec2 position(std::uint32_t vertex) const { return in_cells(mesh_.vertices[vertex].point); }

    void plan(std::uint32_t vertex) {
        if (targets_[vertex].is_spare) return;
        const std::optional<Line>& in = lines_[mesh_.before(vertex)];
        const std::optional<Line>& out = lines_[vertex];
        const Vec2 at = position(vertex);
        if (in && out) {
            const auto corner = corner_of(*in, *out, vertex);
            const Vec2 between = (in->nearest_to(at) + out->nearest_to(at)) * 0.5f;
            aim(vertex, corner.value_or(between), std::abs(cross(in->along, out->along)) < min_turn);
        } else if (out) {
            aim(vertex, out->nearest_to(at));
        } else if (in) {
            aim(vertex, in->nearest_to(at));
            restore_corner(vertex, *in);
        }
    }

    /// If the edge from a vertex only cuts off the corner of two straight walls, aims both its ends at that corner.
    void restore_corner(std::uint32_t vertex, const Line& in) {
        const std::uint32_t next = mesh_.after(vertex);
        const std::optional<Line>& out = lines_[next];
        if (!out || rim_[next].is_pinned) return;
        const auto corner = corner_of(in, *out, vertex);
        if (!corner || !replaces(rim_[vertex].guides, in, *out)) return;
        // Whichever end gets there first leaves the other in the middle of a wall.
        aim(vertex, *corner, true);
        aim(next, *corner, true);
    }

    void aim(std::uint32_t vertex, Vec2 point, bool is_spare = false) {
        if (!is_in_tile(point)) return;
        // On stairs a corner belongs to its own step, and on a spiral a moved one could lose its storey.
        const float height = mesh_.vertices[vertex].height;
        const Floor* floor = floors_.near(round_down(point.x), round_down(point.z), height);
        if (floor == nullptr) return;
        const float rise = floor->rise * (length(point - position(vertex)) + 1.5f);
        if (std::abs(floor->height - height) <= rise + level_enough) targets_[vertex] = {true, point, is_spare};
    }

    bool is_in_tile(Vec2 point) const {
        return std::min(point.x, point.z) > static_cast<float>(grid_.border_cells) + 0.01f &&
               std::max(point.x, point.z) < static_cast<float>(grid_.border_cells + grid_.tile_cells) - 0.01f;
    }

    /// Where two lines meet, if that is a fair corner for a vertex.
    std::optional<Vec2> corner_of(const Line& in, const Line& out, std::uint32_t vertex) const {
        const float turn = cross(in.along, out.along);
        if (std::abs(turn) < min_turn || dot(in.along, out.along) < sharpest_turn) return std::nullopt;
        const Vec2 corner = in.point + in.along * (cross(out.point - in.point, out.along) / turn);
        if (!is_in_tile(corner) || length(corner - position(vertex)) > 2 * grid_.radius_in_cells() + 1)
            return std::nullopt;
        // Around an obstacle, the corner takes ground, and must leave a way past. In a room's corner it gains some.
        const Vec2 probe = corner + normalized(right_of(in.along + out.along)) * (turn < 0 ? 1.5f : 1.0f);
        const Floor* floor = floors_.near(round_down(probe.x), round_down(probe.z), mesh_.vertices[vertex].height);
        return floor != nullptr && floors_.is_clear(*floor) ? std::optional{corner} : std::nullopt;
    }

    /// Whether the corner of two lines can stand for the true rim between them, without covering what is no ground.
    bool replaces(std::span<const Vec2> guides, const Line& in, const Line& out) const {
        const bool around_obstacle = cross(in.along, out.along) < 0;
        return std::ranges::all_of(guides, [&](Vec2 guide) {
            const auto [least, most] = std::minmax({in.offset_of(guide), out.offset_of(guide)});
            const float cut = around_obstacle ? most : least;
            return cut < allowance && -cut < 0.3f * grid_.radius_in_cells() + allowance;
        });
    }

    void carry_out(std::uint32_t vertex) {
        Target& target = targets_[vertex];
        if (!target.is_due) return;
        const bool can_go = target.is_spare && is_in_line(vertex);
        if (can_go && mesh_.remove(vertex)) {
            target.is_due = false;
        } else if (mesh_.move(vertex, LatticePoint{} + target.point * units_per_cell)) {
            target.is_due = target.is_spare;
        }
    }

    bool is_in_line(std::uint32_t vertex) const {
        const Vec2 from = position(mesh_.before(vertex));
        const Line wall{from, normalized(position(mesh_.after(vertex)) - from)};
        return std::abs(wall.offset_of(targets_[vertex].point)) < straightness;
    }

    TriangleMesh& mesh_;
    std::span<const RimEdge> rim_;
    const Floors& floors_;
    const Grid& grid_;
    std::vector<std::optional<Line>> lines_; ///< Of the edge that starts at each vertex, if it is a straight wall.
    std::vector<Target> targets_;
};

} // namespace

void square_corners(TriangleMesh& mesh, std::span<const RimEdge> rim, const Floors& floors, const Grid& grid) {
    Corners{mesh, rim, floors, grid}.square();
}

} // namespace troupe::bake
