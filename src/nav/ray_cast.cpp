// Straight walks over the mesh. Every decision is an exact integer test, and a wall's rim counts as ground: a ray may
// graze a corner or run along a wall, as shortest paths do.
#include "mesh.h"

namespace troupe {
namespace {

using nav::Face;
using nav::Mesh;

// Where a line leaves a polygon: through the inside of an edge, or through a corner.
struct Exit {
    int index = 0;
    bool at_corner = false;
};

Exit find_exit(const Face& face, LatticePoint from, LatticePoint to) {
    int edge = face.sides() - 1;
    std::int64_t before = side(from, to, face.point(edge));
    for (int corner = 0; corner < face.sides(); edge = corner++) {
        const std::int64_t after = side(from, to, face.point(corner));
        if (before < 0 && after > 0) return {edge, false};
        before = after;
    }
    Exit furthest{0, true};
    std::int64_t reach = -1;
    for (int corner = 0; corner < face.sides(); ++corner) {
        const std::int64_t ahead = nav::along(from, to, face.point(corner));
        if (side(from, to, face.point(corner)) != 0 || ahead <= reach) continue;
        reach = ahead;
        furthest.index = corner;
    }
    return furthest;
}

Vec2 inward_normal(LatticePoint from, LatticePoint to) { return normalized(right_of(to - from)); }

WalkHit hit_edge(const Face& face, int edge, LatticePoint from, LatticePoint to) {
    const LatticePoint a = face.point(edge);
    const LatticePoint b = face.point(face.next(edge));
    const auto inside = static_cast<double>(side(a, b, from));
    const double fraction = inside / (inside - static_cast<double>(side(a, b, to)));
    const LatticePoint end = face.nearest(nav::between(from, to, fraction));
    return {{face.id(), end}, true, static_cast<float>(fraction), inward_normal(a, b)};
}

WalkHit hit_corner(const Mesh& mesh, const Face& face, int corner, LatticePoint from, LatticePoint to) {
    const LatticePoint hub = face.point(corner);
    Vec2 normal = normalized(from - to);
    const auto finds_wall = [&](const Face& other, int at) {
        const LatticePoint before = other.point(other.previous(at));
        const LatticePoint after = other.point(other.next(at));
        const bool ahead = other.is_wall(at) && side(hub, after, to) < 0;
        const bool behind = other.is_wall(other.previous(at)) && side(before, hub, to) < 0;
        if (ahead || behind) normal = ahead ? inward_normal(hub, after) : inward_normal(before, hub);
        return ahead || behind;
    };
    if (!finds_wall(face, corner)) pivot(mesh, face, corner, finds_wall);
    return {{face.id(), hub}, true, length(hub - from) / length(to - from), normal};
}

} // namespace

WalkHit NavMesh::ray_cast(const Location& from, LatticePoint to) const {
    if (from.point == to) return {.end = from};
    for (Face face = mesh_->face(from.polygon);;) {
        const Exit exit = find_exit(face, from.point, to);
        const LatticePoint corner = face.point(exit.index);
        if (exit.at_corner) {
            if (nav::along(to, from.point, corner) <= 0) return {.end = {face.id(), to}};
            const PolygonId onward = pivot(*mesh_, face, exit.index, [&](const Face& other, int at) {
                return side(corner, other.point(other.next(at)), to) >= 0 &&
                       side(other.point(other.previous(at)), corner, to) >= 0;
            });
            if (onward == PolygonId::none) return hit_corner(*mesh_, face, exit.index, from.point, to);
            face = mesh_->face(onward);
        } else {
            if (side(corner, face.point(face.next(exit.index)), to) >= 0) return {.end = {face.id(), to}};
            if (face.is_wall(exit.index)) return hit_edge(face, exit.index, from.point, to);
            face = mesh_->face(face.beyond(exit.index));
        }
    }
}

bool NavMesh::is_straight(const Location& from, const Location& to, float /*most_cost*/) const {
    const WalkHit hit = ray_cast(from, to.point);
    if (hit.blocked) return false;
    if (hit.end.polygon == to.polygon) return true;
    // A point on an edge or a corner belongs to every polygon that meets there.
    const Face face = mesh_->face(hit.end.polygon);
    if (const int corner = face.corner_at(to.point); corner >= 0) {
        return pivot(*mesh_, face, corner, [&](const Face& other, int) { return other.id() == to.polygon; }) ==
               to.polygon;
    }
    for (int edge = 0; edge < face.sides(); ++edge) {
        if (face.beyond(edge) == to.polygon) return true;
    }
    return false;
}

} // namespace troupe
