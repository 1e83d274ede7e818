// Distances between cells and a triangle.
#include "obstacle.h"

#include <limits>

namespace troupe::bake::flight {
namespace {

/// How far a cell reaches from its centre along a direction, times that direction's length.
double reach_along(Point direction) {
    return (std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z)) / 2;
}

} // namespace

Obstacle::Obstacle(const Corners& corners, const AirGrid& grid)
    : corners_(corners),
      normal_(cross(corners[1] - corners[0], corners[2] - corners[0])),
      radius_(grid.radius),
      bounds_(grid.cells_near(corners)) {
    double longest_squared = 0;
    for (int i = 0; i < 3; ++i) {
        edges_[i] = corners[(i + 1) % 3] - corners[i];
        const double squared = dot(edges_[i], edges_[i]);
        inverse_squares_[i] = squared > 0 ? 1 / squared : 0;
        longest_squared = std::max(longest_squared, squared);
    }
    const double size = std::sqrt(dot(normal_, normal_));
    normal_ = size > 1e-8 * longest_squared ? Point{normal_.x / size, normal_.y / size, normal_.z / size} : Point{};
    for (int i = 0; i < 3; ++i) outwards_[i] = cross(edges_[i], normal_);
}

Layers Obstacle::layers(int x, int z, int width) const {
    const Point middle{x + width / 2.0, corners_[0].y, z + width / 2.0};
    const double offset = dot(normal_, middle - corners_[0]);
    const double reach = radius_ + (std::abs(normal_.x) + std::abs(normal_.z)) * width / 2;
    if (std::abs(normal_.y) < 1e-12)
        return std::abs(offset) < reach ? Layers{bounds_.min[1], bounds_.max[1]} : Layers{};

    const double height = middle.y - offset / normal_.y;
    const double half = reach / std::abs(normal_.y);
    const auto held = [&](double y) { return static_cast<int>(std::clamp<double>(y, bounds_.min[1], bounds_.max[1])); };
    return {held(std::floor(height - half)), held(std::ceil(height + half))};
}

bool Obstacle::blocks(int x, int y, int z) const {
    const Point offset = offset_of({x + 0.5, y + 0.5, z + 0.5});
    const double squared = dot(offset, offset);
    return squared <= radius_ * radius_ || squared - reach_along(offset) < radius_ * std::sqrt(squared);
}

Point Obstacle::offset_of(Point point) const {
    Point best = normal_ * dot(normal_, point - corners_[0]);
    double least = std::numeric_limits<double>::infinity();
    for (int i = 0; i < 3; ++i) {
        const Point from_corner = point - corners_[i];
        if (dot(from_corner, outwards_[i]) < 0) continue;
        const double share = std::clamp(dot(from_corner, edges_[i]) * inverse_squares_[i], 0.0, 1.0);
        const Point offset = from_corner - edges_[i] * share;
        if (dot(offset, offset) >= least) continue;
        least = dot(offset, offset);
        best = offset;
    }
    return best;
}

std::optional<double> Obstacle::crossing(int x, int z) const {
    // Off the middle, which diagonals tend to pass through. Two triangles get exactly opposite weights for their edge.
    const Point line{x + 0.5141421356237, 0, z + 0.4826794919243};
    std::array<double, 3> weights{};
    for (int i = 0; i < 3; ++i) weights[i] = cross(corners_[(i + 1) % 3] - line, corners_[(i + 2) % 3] - line).y;
    const auto [least, most] = std::ranges::minmax(weights);
    if (least <= 0 && most >= 0) return std::nullopt;
    return (weights[0] * corners_[0].y + weights[1] * corners_[1].y + weights[2] * corners_[2].y) /
           (weights[0] + weights[1] + weights[2]);
}

} // namespace troupe::bake::flight
