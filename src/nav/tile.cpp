#include "tile.h"

#include <limits>

namespace troupe::nav {

LatticePoint Face::nearest(LatticePoint at) const {
    LatticePoint best = at;
    std::int64_t best_distance = std::numeric_limits<std::int64_t>::max();
    for (int edge = 0; edge < sides(); ++edge) {
        const LatticePoint from = point(edge);
        const LatticePoint to = point(next(edge));
        if (side(from, to, at) >= 0) continue;
        const double fraction = static_cast<double>(along(from, to, at)) / static_cast<double>(along(from, to, to));
        const LatticePoint on_edge = between(from, to, std::clamp(fraction, 0.0, 1.0));
        if (const std::int64_t distance = along(at, on_edge, on_edge); distance < best_distance) {
            best_distance = distance;
            best = on_edge;
        }
    }
    return best_distance == std::numeric_limits<std::int64_t>::max() ? at : pull_inside(best);
}

// Rounding can leave a point just outside: move it towards the middle, by as little as works.
LatticePoint Face::pull_inside(LatticePoint at) const {
    if (contains(at)) return at;
    std::int64_t sum_x = 0;
    std::int64_t sum_z = 0;
    for (int corner = 0; corner < sides(); ++corner) {
        sum_x += point(corner).x - at.x;
        sum_z += point(corner).z - at.z;
    }
    const LatticePoint middle{at.x + static_cast<std::int32_t>(sum_x / sides()),
                              at.z + static_cast<std::int32_t>(sum_z / sides())};
    const std::int64_t span = std::max(std::abs(middle.x - at.x), std::abs(middle.z - at.z));
    for (std::int64_t units = 1; units <= span; units *= 2) {
        const LatticePoint pulled = between(at, middle, static_cast<double>(units) / static_cast<double>(span));
        if (contains(pulled)) return pulled;
    }
    return contains(middle) ? middle : point(0);
}

float Face::height(LatticePoint at) const { return has_patch() ? patch_height(at) : fan_height(at); }

float Face::fan_height(LatticePoint at) const {
    const LatticePoint hub = point(0);
    for (int corner = 1; corner + 1 < sides(); ++corner) {
        const LatticePoint first = point(corner);
        const LatticePoint second = point(corner + 1);
        const std::int64_t whole = side(hub, first, second);
        const std::int64_t first_share = side(hub, at, second);
        if (whole == 0 || first_share < 0) continue;
        const float first_rise = (corner_height(corner) - corner_height(0)) * static_cast<float>(first_share);
        const float second_rise =
            (corner_height(corner + 1) - corner_height(0)) * static_cast<float>(side(hub, first, at));
        return corner_height(0) + (first_rise + second_rise) / static_cast<float>(whole);
    }
    return corner_height(0);
}

float Face::patch_height(LatticePoint at) const {
    const HeightPatch& patch = tile_->patches[polygon_.patch];
    const Vec2 grid = (at - patch.origin) * (1 / static_cast<float>(patch.spacing));
    const int column = static_cast<int>(std::clamp(grid.x, 0.0f, static_cast<float>(patch.columns - 2)));
    const int row = static_cast<int>(std::clamp(grid.z, 0.0f, static_cast<float>(patch.rows - 2)));
    const float across = std::clamp(grid.x - static_cast<float>(column), 0.0f, 1.0f);
    const float down = std::clamp(grid.z - static_cast<float>(row), 0.0f, 1.0f);
    const auto row_height = [&](int r) {
        const std::size_t first = patch.first_sample + static_cast<std::size_t>(r) * patch.columns + column;
        const auto left = static_cast<float>(tile_->samples[first]);
        return left + (static_cast<float>(tile_->samples[first + 1]) - left) * across;
    };
    const float near = row_height(row);
    return patch.base + (near + (row_height(row + 1) - near) * down) * HeightPatchDef::sample_step;
}

double Face::size() const {
    double twice = 0;
    for (int corner = 1; corner + 1 < sides(); ++corner) {
        twice += static_cast<double>(side(point(0), point(corner), point(corner + 1)));
    }
    return twice / 2;
}

} // namespace troupe::nav
