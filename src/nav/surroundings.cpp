// What lies within a step or two of a place, on its own floor.
#include "surroundings.h"

#include "mesh.h"

namespace troupe {

using nav::Face;

Location NavMesh::slide(const Location& from, LatticePoint to) const {
    if (!mesh_->has_polygon(from.polygon) || !is_on_lattice(to)) return from;
    if (mesh_->face(from.polygon).contains(to)) return {from.polygon, to};
    const WalkHit hit = ray_cast(from, to);
    if (!hit.blocked) return hit.end;
    Location best = hit.end;
    const auto try_face = [&](const Face& face) {
        const LatticePoint point = face.nearest(to);
        if (nav::along(to, point, point) < nav::along(to, best.point, best.point)) best = {face.id(), point};
    };
    look_around(*mesh_, hit.end, length(to - hit.end.point), try_face, [](const Face&, int) {});
    return best;
}

Footing NavMesh::footing(const Location& place) const {
    if (!mesh_->has_polygon(place.polygon)) return {};
    const Face face = mesh_->face(place.polygon);
    float least_squared = infinity;
    bool is_level = !face.has_patch();
    LatticePoint from = face.point(face.sides() - 1);
    for (int corner = 0; corner < face.sides(); ++corner) {
        const LatticePoint to = face.point(corner);
        least_squared = std::min(least_squared,
                                 square(static_cast<float>(side(from, to, place.point))) / length_squared(to - from));
        is_level &= face.corner_height(corner) == face.corner_height(0);
        from = to;
    }
    return {0.999f * mesh_->metres(std::sqrt(least_squared)), is_level};
}

std::size_t NavMesh::walls_near(const Location& centre, float radius, std::span<Wall> walls) const {
    if (!mesh_->has_polygon(centre.polygon)) return 0;
    std::size_t count = 0;
    const auto keep = [&](const Face& face, int edge) {
        if (face.is_wall(edge) && count < walls.size())
            walls[count++] = {face.point(edge), face.point(face.next(edge))};
    };
    look_around(*mesh_, centre, mesh_->units(radius), [](const Face&) {}, keep);
    return count;
}

std::optional<WallDistance> NavMesh::nearest_wall(const Location& centre, float radius) const {
    constexpr std::size_t max_visited = 1024;
    if (!mesh_->has_polygon(centre.polygon)) return std::nullopt;
    std::optional<WallDistance> best;
    float reach = mesh_->units(radius);
    const auto try_edge = [&](const Face& face, int edge) {
        if (!face.is_wall(edge)) return;
        const LatticePoint from = face.point(edge);
        const Vec2 run = face.point(face.next(edge)) - from;
        const Vec2 foot = run * std::clamp(dot(centre.point - from, run) / length_squared(run), 0.0f, 1.0f);
        const Vec2 away = (centre.point - from) - foot;
        reach = length(away);
        const Vec2 inwards = normalized(right_of(run));
        best = {mesh_->metres(reach), {face.id(), face.nearest(from + foot)}, reach > 2 ? normalized(away) : inwards};
    };
    nav::look_around<max_visited>(*mesh_, centre, reach, [](const Face&) {}, try_edge);
    return best;
}

} // namespace troupe
