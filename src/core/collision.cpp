#include <troupe/core/collision.h>

#include <array>

namespace troupe {

RayHit Collision::sweep(const Sweep& sweep) const {
    const auto [from, to] = sweep.path;
    const Vec3 way = normalized(to - from);
    const Vec3 side = lift(right_of(normalized(flat(way), Vec2{1, 0}))) * sweep.radius;
    const Vec3 up = cross(side, way);
    std::array<Ray, 5> rays{};
    std::array<RayHit, 5> hits{};
    std::ranges::transform(std::array{Vec3{}, side, -side, up, -up}, rays.begin(),
                           [&](Vec3 offset) { return Ray{sweep.path.from + offset, sweep.path.to + offset}; });
    cast(rays, hits);
    return std::ranges::min(hits, {}, &RayHit::fraction);
}

} // namespace troupe
