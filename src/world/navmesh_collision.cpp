#include "navmesh_collision.h"

namespace troupe {

void NavMeshCollision::cast(std::span<const Ray> rays, std::span<RayHit> hits) const {
    // Rays run between points on bodies. From a little lower, the nearest ground is the body's own, not the floor
    // above.
    const float height = mesh_.agent_size().height;
    const auto ground_under = [&](Vec3 point) {
        return mesh_.locate(point - Vec3{0, 0.75f * height, 0}, height + snap_reach);
    };
    constexpr float nearly_there = 0.99f;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const auto from = ground_under(rays[i].from);
        const auto to = ground_under(rays[i].to);
        if (!from || !to) {
            hits[i].fraction = 0;
        } else if (mesh_.is_straight(*from, *to)) {
            hits[i].fraction = 1;
        } else {
            hits[i].fraction = std::min(mesh_.ray_cast(*from, to->point).fraction, nearly_there);
        }
    }
}

} // namespace troupe
