// Spreading over the polygons near a place, on its own floor.
#pragma once

#include "surface.h"

#include <troupe/core/inline_vector.h>

namespace troupe::nav {

inline bool comes_within(Vec2 from, Vec2 to, float radius_squared) {
    const Vec2 run = to - from;
    const float ahead = -dot(from, run);
    if (ahead <= 0) return length_squared(from) <= radius_squared;
    if (ahead >= length_squared(run)) return length_squared(to) <= radius_squared;
    return square(cross(from, run)) <= radius_squared * length_squared(run);
}

/// Spreads through the edges within `radius` lattice units, nearest polygons first. `on_edge(face, edge)` is told of
/// each such edge, and may shrink the radius.
template <std::size_t max_visited = 48>
void look_around(const Surface& surface, const Location& centre, const float& radius, const auto& on_face,
                 const auto& on_edge) {
    InlineVector<PolygonId, max_visited> reached;
    reached.push_back(centre.polygon);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Face face = surface.face(reached[next]);
        on_face(face);
        int edge = face.sides() - 1;
        Vec2 from = face.point(edge) - centre.point;
        for (int corner = 0; corner < face.sides(); edge = corner++) {
            const Vec2 to = face.point(corner) - centre.point;
            const bool is_near = comes_within(from, to, square(radius));
            from = to;
            if (!is_near) continue;
            on_edge(face, edge);
            const PolygonId beyond = face.beyond(edge);
            if (beyond != PolygonId::none && !reached.full() && std::ranges::find(reached, beyond) == reached.end()) {
                reached.push_back(beyond);
            }
        }
    }
}

} // namespace troupe::nav
