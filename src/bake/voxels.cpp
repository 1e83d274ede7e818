// Triangles to columns of solid spans.
#include "voxels.h"

#include <array>

namespace troupe::bake {
namespace {

/// Cells along x and z, metres along y.
struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// Both ends included.
struct CellRange {
    int first = 0;
    int last = -1;

    bool holds(int cell) const { return cell >= first && cell <= last; }
};

/// The cells of a field that a stretch overlaps. One without length still has a cell.
CellRange cells_between(double from, double to, int size) {
    const int first = round_down(from);
    return {std::max(first, 0), std::min(std::max(first, round_up(to) - 1), size - 1)};
}

/// What is left of a triangle after up to four cuts.
struct Piece {
    std::array<Point, 12> points{};
    int count = 0;

    std::pair<double, double> extent(double Point::* axis) const {
        std::pair range{points[0].*axis, points[0].*axis};
        for (int i = 1; i < count; ++i) {
            range = {std::min(range.first, points[i].*axis), std::max(range.second, points[i].*axis)};
        }
        return range;
    }
};

/// Keeps the part of a piece from `start` to `start + 1` along an axis.
void cut_slab(const Piece& whole, double Point::* axis, double start, Piece& part) {
    part.count = 0;
    for (int i = 0, before = whole.count - 1; i < whole.count; before = i++) {
        const Point& a = whole.points[before];
        const Point& b = whole.points[i];
        const bool rising = a.*axis < b.*axis;
        for (const double plane : {rising ? start : start + 1, rising ? start + 1 : start}) {
            if ((a.*axis - plane) * (b.*axis - plane) >= 0) continue;
            const double t = (plane - a.*axis) / (b.*axis - a.*axis);
            Point& crossing = part.points[part.count++];
            crossing = {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
            crossing.*axis = plane;
        }
        if (b.*axis >= start && b.*axis <= start + 1) part.points[part.count++] = b;
    }
}

/// The middle of a piece along an axis, within its cell.
std::uint8_t middle_of(const Piece& piece, double Point::* axis, int cell) {
    const auto [low, high] = piece.extent(axis);
    return static_cast<std::uint8_t>(round_down(std::clamp((low + high) / 2 - cell, 0.0, 1.0) * 255 + 0.5));
}

void absorb(Span& span, const Span& other) {
    span.bottom = std::min(span.bottom, other.bottom);
    span.top = std::max(span.top, other.top);
    span.rise = other.ground > span.ground ? other.rise : span.rise;
    span.ground = std::max(span.ground, other.ground);
    span.winding = static_cast<std::int16_t>(span.winding + other.winding);
    span.centre = std::max(span.centre, other.centre);
    if (other.walls.empty()) return;
    span.walls = {std::min(span.walls.min_x, other.walls.min_x), std::min(span.walls.min_z, other.walls.min_z),
                  std::max(span.walls.max_x, other.walls.max_x), std::max(span.walls.max_z, other.walls.max_z)};
}

} // namespace

struct Voxels::Triangle {
    std::array<Point, 3> corners{}; ///< By rising z.
    Point normal{};
    std::int16_t winding = 0;
    std::array<double, 3> slants{}; ///< dx/dz of the edges 0-2, 0-1 and 1-2.

    Triangle(const TiledLevel& level, std::uint32_t index, LatticePoint origin) {
        for (int i = 0; i < 3; ++i) {
            const LatticePoint point = level.point(index, i);
            corners[i] = {(point.x - origin.x) / double{units_per_cell}, level.height(index, i),
                          (point.z - origin.z) / double{units_per_cell}};
        }
        auto& [a, b, c] = corners;
        const Point u{b.x - a.x, b.y - a.y, b.z - a.z};
        const Point v{c.x - a.x, c.y - a.y, c.z - a.z};
        normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        if (level.is_closed(index)) winding = normal.y > 0 ? 1 : -1;
        if (b.z < a.z) std::swap(a, b);
        if (c.z < b.z) std::swap(b, c);
        if (b.z < a.z) std::swap(a, b);
        const auto slant = [](Point from, Point to) { return to.z > from.z ? (to.x - from.x) / (to.z - from.z) : 0; };
        slants = {slant(a, c), slant(a, b), slant(b, c)};
    }

    /// From least to greatest x, along a line that crosses the triangle.
    std::pair<double, double> crossing(double z) const {
        const auto& [a, b, c] = corners;
        const double on_long = a.x + (z - a.z) * slants[0];
        const double on_short = z < b.z ? a.x + (z - a.z) * slants[1] : b.x + (z - b.z) * slants[2];
        return {std::min(on_long, on_short), std::max(on_long, on_short)};
    }

    /// The cells of a row whose centres it holds. A centre on an edge goes to exactly one of the triangles there.
    CellRange centres(int row) const {
        const double z = row + 0.5;
        if (normal.y == 0 || z < corners[0].z || z >= corners[2].z) return {};
        const auto [left, right] = crossing(z);
        return {round_up(left - 0.5), round_up(right - 0.5) - 1};
    }

    CellRange touched(int row, int size) const {
        const auto near = crossing(std::max<double>(row, corners[0].z));
        const auto far = crossing(std::min<double>(row + 1, corners[2].z));
        const double bend = corners[1].z >= row && corners[1].z <= row + 1 ? corners[1].x : near.first;
        return cells_between(std::min({near.first, far.first, bend}), std::max({near.second, far.second, bend}), size);
    }
};

void Voxels::rasterize(const TiledLevel& level, int column, int row, float height) {
    const Grid& grid = level.grid();
    size_ = grid.field_cells();
    headroom_ = height - rounding;
    spans_.assign(static_cast<std::size_t>(size_) * size_, Span{});
    const Vec2 limit = unit_vector(radians(grid.agent.slope + slope_allowance));
    const double steepest = double{limit.z} / limit.x * grid.cell;
    for (const std::uint32_t index : level.triangles_near(column, row)) {
        const Triangle triangle{level, index, grid.field_corner(column, row)};
        const Point normal = triangle.normal;
        const double sideways = normal.x * normal.x + normal.z * normal.z;
        if (sideways < normal.y * normal.y * steepest * steepest) {
            add_gentle(triangle);
        } else if (sideways > 0) {
            add_steep(triangle);
        }
    }
}

void Voxels::for_each_centre(const TiledLevel& level, int column, int row, std::uint32_t index,
                             FunctionRef<void(int, float)> visit) {
    const Triangle triangle{level, index, level.grid().field_corner(column, row)};
    if (triangle.normal.y <= 0) return;
    const int size = level.grid().field_cells();
    const Point a = triangle.corners[0];
    const CellRange rows = cells_between(a.z, triangle.corners[2].z, size);
    for (int z = rows.first; z <= rows.last; ++z) {
        const CellRange centres = triangle.centres(z);
        for (int x = std::max(centres.first, 0); x <= std::min(centres.last, size - 1); ++x) {
            const double fall = (x + 0.5 - a.x) * triangle.normal.x + (z + 0.5 - a.z) * triangle.normal.z;
            visit(z * size + x, static_cast<float>(a.y - fall / triangle.normal.y));
        }
    }
}

inline void Voxels::add(int cell, const Span& span) {
    Span& first = spans_[cell];
    if (first.empty()) {
        first = span;
    } else if (first.above == none && span.bottom - first.top < headroom_ && first.bottom - span.top < headroom_) {
        absorb(first, span);
    } else {
        insert(cell, span);
    }
}

/// A floor or a ceiling is one height in each cell that it touches, so cracks narrower than a cell close.
void Voxels::add_gentle(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const double along_x = -triangle.normal.x / triangle.normal.y;
    const double along_z = -triangle.normal.z / triangle.normal.y;
    const auto lowest_y = static_cast<float>(std::min({a.y, b.y, c.y}));
    const auto highest_y = static_cast<float>(std::max({a.y, b.y, c.y}));
    const auto rise = static_cast<float>(std::max(std::abs(along_x), std::abs(along_z)));
    const float unwalkable = triangle.normal.y > 0 ? 0 : infinity;
    const CellRange rows = cells_between(a.z, c.z, size_);
    for (int z = rows.first; z <= rows.last; ++z) {
        const CellRange cells = triangle.touched(z, size_);
        const CellRange centres = triangle.centres(z);
        const double row_height = a.y + (z + 0.5 - a.z) * along_z;
        for (int x = cells.first; x <= cells.last; ++x) {
            const float y = std::clamp(static_cast<float>(row_height + (x + 0.5 - a.x) * along_x), lowest_y, highest_y);
            const bool central = centres.holds(x);
            add(z * size_ + x, {.bottom = y,
                                .top = y,
                                .ground = y - unwalkable,
                                .centre = central ? y - unwalkable : -infinity,
                                .rise = rise,
                                .winding = central ? triangle.winding : std::int16_t{0}});
        }
    }
}

void Voxels::add_steep(const Triangle& triangle) {
    const Piece whole{.points = {triangle.corners[0], triangle.corners[1], triangle.corners[2]}, .count = 3};
    Piece strip;
    Piece piece;
    const CellRange rows = cells_between(triangle.corners[0].z, triangle.corners[2].z, size_);
    for (int z = rows.first; z <= rows.last; ++z) {
        cut_slab(whole, &Point::z, z, strip);
        const auto [left, right] = strip.extent(&Point::x);
        const CellRange cells = cells_between(left, right, size_);
        const CellRange centres = triangle.centres(z);
        for (int x = cells.first; x <= cells.last; ++x) {
            cut_slab(strip, &Point::x, x, piece);
            const auto [bottom, top] = piece.extent(&Point::y);
            const std::uint8_t wall_x = middle_of(piece, &Point::x, x);
            const std::uint8_t wall_z = middle_of(piece, &Point::z, z);
            add(z * size_ + x, {.bottom = static_cast<float>(bottom),
                                .top = static_cast<float>(top),
                                .walls = {wall_x, wall_z, wall_x, wall_z},
                                .winding = centres.holds(x) ? triangle.winding : std::int16_t{0}});
        }
    }
}

void Voxels::insert(int cell, Span span) {
    auto at = static_cast<std::uint32_t>(cell);
    const auto is_below = [&](const Span& lower, const Span& upper) { return upper.bottom - lower.top >= headroom_; };
    while (is_below(spans_[at], span) && spans_[at].above != none) at = spans_[at].above;
    if (is_below(spans_[at], span) || is_below(span, spans_[at])) {
        // The lower of the two takes the place in the list.
        if (is_below(span, spans_[at])) std::swap(span, spans_[at]);
        spans_[at].above = static_cast<std::uint32_t>(spans_.size());
        spans_.push_back(span);
        return;
    }
    Span& merged = spans_[at];
    absorb(merged, span);
    while (merged.above != none && !is_below(merged, spans_[merged.above])) {
        absorb(merged, spans_[merged.above]);
        merged.above = spans_[merged.above].above;
    }
}

} // namespace troupe::bake
