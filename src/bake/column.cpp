// The level's surfaces on one vertical line, exactly and not by cells.
#include "column.h"

#include <tuple>

namespace troupe::bake {
namespace {

constexpr float touching = 0.01f; ///< Metres between surfaces that count as one.

/// Whether a point is to the right of an edge. One on the edge belongs to exactly one of its two directions.
bool is_right_of(LatticePoint from, LatticePoint to, LatticePoint point) {
    const std::int64_t area = side(from, to, point);
    return area != 0 ? area > 0 : std::pair{to.z, from.x} < std::pair{from.z, to.x};
}

std::optional<Column::Surface> crossing(const TiledLevel& level, std::uint32_t triangle, LatticePoint point) {
    const LatticePoint a = level.point(triangle, 0);
    const LatticePoint b = level.point(triangle, 1);
    const LatticePoint c = level.point(triangle, 2);
    const auto area = static_cast<double>(side(a, b, c));
    const bool right = area > 0;
    if (area == 0 || is_right_of(a, b, point) != right || is_right_of(b, c, point) != right ||
        is_right_of(c, a, point) != right) {
        return std::nullopt;
    }
    const double to_b = level.height(triangle, 1) - level.height(triangle, 0);
    const double to_c = level.height(triangle, 2) - level.height(triangle, 0);
    const double along_x = (to_b * (c.z - a.z) - to_c * (b.z - a.z)) / area;
    const double along_z = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) / area;
    const double gradient = std::sqrt(along_x * along_x + along_z * along_z) / level.grid().lattice.unit;
    return Column::Surface{.height = level.height(triangle, 0) +
                                     static_cast<float>(along_x * (point.x - a.x) + along_z * (point.z - a.z)),
                           .slope = static_cast<float>(std::atan(gradient) / radians(1)),
                           .faces_up = !right,
                           .is_closed = level.is_closed(triangle)};
}

} // namespace

Column::Column(const TiledLevel& level, std::span<const std::uint32_t> triangles, LatticePoint point) {
    for (const std::uint32_t triangle : triangles) {
        if (const auto surface = crossing(level, triangle, point)) surfaces_.push_back(*surface);
    }
    std::ranges::sort(surfaces_, {},
                      [](const Surface& s) { return std::tuple{s.height, s.faces_up, s.is_closed, s.slope}; });
}

std::optional<Column::Surface> Column::ground_for(float height, float step) const {
    std::optional<Surface> ground;
    for (const Surface& surface : surfaces_) {
        if (surface.faces_up) {
            if (!ground || surface.height <= height + step) ground = surface;
        } else if (!surface.is_closed && surface.height <= height + touching) {
            // A flipped floor, unless it is the back of a true one.
            if (!ground || surface.height > ground->height + touching) ground = surface;
        }
    }
    if (!ground && !surfaces_.empty()) ground = surfaces_.front();
    return ground;
}

float Column::headroom(float height) const {
    const auto ceiling = std::ranges::upper_bound(surfaces_, height + touching, {}, &Surface::height);
    return ceiling == surfaces_.end() ? infinity : ceiling->height - height;
}

std::optional<float> Column::depth_in_solid(float height) const {
    int bodies = 0;
    float top = 0;
    for (std::size_t i = surfaces_.size(); i > 0 && surfaces_[i - 1].height > height + touching; --i) {
        const Surface& surface = surfaces_[i - 1];
        if (!surface.is_closed) continue;
        if (bodies == 0) top = surface.height;
        bodies += surface.faces_up ? 1 : -1;
    }
    return bodies > 0 ? std::optional{top - height} : std::nullopt;
}

} // namespace troupe::bake
