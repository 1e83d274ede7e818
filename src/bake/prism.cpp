// A volume laid on the grid.
#include "prism.h"

#include <troupe/nav/detail/carve.h>

namespace troupe::bake {
namespace {

double turn(GridPoint a, GridPoint b, GridPoint p) { return (b.x - a.x) * (p.z - a.z) - (b.z - a.z) * (p.x - a.x); }

} // namespace

Prism::Prism(const Volume& volume, const Grid& grid) {
    const Vec3 origin = grid.lattice.origin;
    const auto on_grid = [&](float x, float z) {
        return GridPoint{(double{x} - origin.x) / grid.cell, (double{z} - origin.z) / grid.cell};
    };
    Bounds box;
    for (const Vec3 corner : volume.corners) box.include(corner);
    bottom_ = box.min.y - origin.y;
    top_ = box.max.y - origin.y;
    if (volume.corners.size() == 1) return;
    min_ = on_grid(box.min.x, box.min.z);
    max_ = on_grid(box.max.x, box.max.z);
    for (const Vec2 corner : nav::outline_of(volume.corners)) outline_.push_back(on_grid(corner.x, corner.z));
}

Vec2 Prism::offset_of(GridPoint point) const {
    Vec2 nearest{};
    float least = infinity;
    for (std::size_t i = 0, before = outline_.size() - 1; i < outline_.size(); before = i++) {
        const GridPoint a = outline_[before];
        const GridPoint b = outline_[i];
        if (outline_.size() > 2 && turn(a, b, point) >= 0) continue;
        const GridPoint edge{b.x - a.x, b.z - a.z};
        const double size = edge.x * edge.x + edge.z * edge.z;
        const double along = (point.x - a.x) * edge.x + (point.z - a.z) * edge.z;
        const double part = size > 0 ? std::clamp(along / size, 0.0, 1.0) : 0;
        const Vec2 offset{static_cast<float>(point.x - a.x - edge.x * part),
                          static_cast<float>(point.z - a.z - edge.z * part)};
        if (length_squared(offset) >= least) continue;
        least = length_squared(offset);
        nearest = offset;
    }
    return nearest;
}

} // namespace troupe::bake
