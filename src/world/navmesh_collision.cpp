#include "navmesh_collision.h"

namespace troupe {

void NavMeshCollision::cast(std::span<const Ray> rays, std::span<RayHit> hits) const {
    // Rays run between points on bodies. From a little lower, the nearest ground is the body's own, not the floor
    // above.
    const float height = mesh_.agent_size().height;
    const auto ground_under = [&](Vec3 point) {
        return mesh_.locate(point - Vec3{0, 0.75f * height, 0}, height + snap_reach);
    };
    const auto is_aloft = [&](Vec3 point, const std::optional<Location>& ground) {
        return !ground || point.y - mesh_.position(*ground).y > 1.25f * height;
    };
    constexpr float nearly_there = 0.99f;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const auto from = ground_under(rays[i].from);
        const auto to = ground_under(rays[i].to);
        if (!air_.empty() && (is_aloft(rays[i].from, from) || is_aloft(rays[i].to, to))) {
            const auto start = air_.locate(rays[i].from);
            const auto end = air_.locate(rays[i].to);
            const FlightHit hit =
                start && end ? air_.ray_cast(*start, *end) : FlightHit{.blocked = true, .fraction = 0};
            hits[i].fraction = hit.blocked ? std::min(hit.fraction, nearly_there) : 1;
        } else if (!from || !to) {
            hits[i].fraction = 0;
        } else if (mesh_.is_straight(*from, *to)) {
            hits[i].fraction = 1;
        } else {
            hits[i].fraction = std::min(mesh_.ray_cast(*from, to->point).fraction, nearly_there);
        }
    }
}

} // namespace troupe
