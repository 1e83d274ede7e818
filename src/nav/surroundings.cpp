// What lies within a step or two of a place, on its own floor.
#include "mesh.h"

#include <troupe/core/inline_vector.h>

namespace troupe {
namespace {

using nav::Face;

bool comes_within(Vec2 from, Vec2 to, float radius_squared) {
    const Vec2 run = to - from;
    const float ahead = -dot(from, run);
    if (ahead <= 0) return length_squared(from) <= radius_squared;
    if (ahead >= length_squared(run)) return length_squared(to) <= radius_squared;
    return square(cross(from, run)) <= radius_squared * length_squared(run);
}

// Spreads from a place through the edges within `radius` lattice units of it, nearest polygons first.
void flood(const nav::Mesh& mesh, const Location& centre, float radius, const auto& on_face, const auto& on_wall) {
    constexpr std::size_t most_polygons = 48;
    InlineVector<PolygonId, most_polygons> reached;
    reached.push_back(centre.polygon);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Face face = mesh.face(reached[next]);
        on_face(face);
        int edge = face.sides() - 1;
        Vec2 from = face.point(edge) - centre.point;
        for (int corner = 0; corner < face.sides(); edge = corner++) {
            const Vec2 to = face.point(corner) - centre.point;
            const bool is_near = comes_within(from, to, square(radius));
            from = to;
            if (!is_near) continue;
            if (face.is_wall(edge)) {
                on_wall(Wall{face.point(edge), face.point(corner)});
            } else if (!reached.full() && std::ranges::find(reached, face.beyond(edge)) == reached.end()) {
                reached.push_back(face.beyond(edge));
            }
        }
    }
}

} // namespace

Location NavMesh::slide(const Location& from, LatticePoint to) const {
    const WalkHit hit = ray_cast(from, to);
    if (!hit.blocked) return hit.end;
    Location best = hit.end;
    const auto try_face = [&](const Face& face) {
        const LatticePoint point = face.nearest(to);
        if (nav::along(to, point, point) < nav::along(to, best.point, best.point)) best = {face.id(), point};
    };
    flood(*mesh_, hit.end, length(to - hit.end.point), try_face, [](const Wall&) {});
    return best;
}

std::size_t NavMesh::walls_near(const Location& centre, float radius, std::span<Wall> walls) const {
    std::size_t count = 0;
    const auto keep = [&](const Wall& wall) {
        if (count < walls.size()) walls[count++] = wall;
    };
    flood(*mesh_, centre, mesh_->units(radius), [](const Face&) {}, keep);
    return count;
}

} // namespace troupe
