// Straight walks over the mesh. Every decision is an exact integer test, and a wall's rim counts as ground: a ray may
// graze a corner or run along a wall, as shortest paths do.
#include "version.h"

namespace troupe {
namespace {

using nav::Face;
using nav::Surface;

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

double fraction_to_edge(const Face& face, int edge, LatticePoint from, LatticePoint to) {
    const LatticePoint a = face.point(edge);
    const LatticePoint b = face.point(face.next(edge));
    const auto inside = static_cast<double>(side(a, b, from));
    return inside / (inside - static_cast<double>(side(a, b, to)));
}

WalkHit hit_edge(const Face& face, int edge, LatticePoint from, LatticePoint to) {
    const double fraction = fraction_to_edge(face, edge, from, to);
    const LatticePoint end = face.nearest(nav::between(from, to, fraction));
    return {{face.id(), end},
            true,
            static_cast<float>(fraction),
            inward_normal(face.point(edge), face.point(face.next(edge)))};
}

WalkHit hit_corner(const Surface& surface, const Face& face, int corner, LatticePoint from, LatticePoint to) {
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
    if (!finds_wall(face, corner)) pivot(surface, face, corner, finds_wall);
    return {{face.id(), hub}, true, length(hub - from) / length(to - from), normal};
}

// `on_leaving` is told of each polygon that the walk leaves, and where.
WalkHit walk(const Surface& surface, const Location& from, LatticePoint to, const auto& on_leaving) {
    if (from.point == to) return {.end = from};
    for (Face face = surface.face(from.polygon);;) {
        const Exit exit = find_exit(face, from.point, to);
        const LatticePoint corner = face.point(exit.index);
        PolygonId onward = PolygonId::none;
        if (exit.at_corner) {
            if (nav::along(to, from.point, corner) <= 0) return {.end = {face.id(), to}};
            onward = pivot(surface, face, exit.index, [&](const Face& other, int at) {
                return side(corner, other.point(other.next(at)), to) >= 0 &&
                       side(other.point(other.previous(at)), corner, to) >= 0;
            });
            if (onward == PolygonId::none) return hit_corner(surface, face, exit.index, from.point, to);
        } else {
            if (side(corner, face.point(face.next(exit.index)), to) >= 0) return {.end = {face.id(), to}};
            onward = face.beyond(exit.index);
            if (onward == PolygonId::none) return hit_edge(face, exit.index, from.point, to);
        }
        on_leaving(face, exit);
        face = surface.face(onward);
    }
}

WalkHit walk(const Surface& surface, const Location& from, LatticePoint to) {
    return walk(surface, from, to, [](const Face&, Exit) {});
}

bool ends_at(const Surface& surface, const WalkHit& hit, const Location& to) {
    if (hit.blocked) return false;
    if (hit.end.polygon == to.polygon) return true;
    // A point on an edge or a corner belongs to every polygon that meets there.
    const Face face = surface.face(hit.end.polygon);
    if (const int corner = face.corner_at(to.point); corner >= 0) {
        return pivot(surface, face, corner, [&](const Face& other, int) { return other.id() == to.polygon; }) ==
               to.polygon;
    }
    for (int edge = 0; edge < face.sides(); ++edge) {
        if (face.beyond(edge) == to.polygon) return true;
    }
    return false;
}

// A walk along an edge may keep to the cheaper side.
float cost_across(const nav::Mesh& mesh, const Face& face, LatticePoint from, LatticePoint to) {
    float cost = mesh.cost(face);
    for (int edge = 0; edge < face.sides(); ++edge) {
        if (!face.is_wall(edge) && mesh.cost_beyond(face, edge) < cost && side(from, to, face.point(edge)) == 0 &&
            side(from, to, face.point(face.next(edge))) == 0) {
            cost = mesh.cost_beyond(face, edge);
        }
    }
    return cost;
}

} // namespace

bool nav::is_straight(const Mesh& mesh, const Location& from, const Location& to, float max_cost) {
    if (max_cost == infinity || mesh.costs.is_even) {
        return (!mesh.costs.is_even || mesh.costs.even <= max_cost) && ends_at(mesh, walk(mesh, from, to.point), to);
    }
    Surface cheap = static_cast<const Surface&>(mesh);
    for (std::size_t area = 0; area < mesh.ground->areas.size(); ++area) {
        if (mesh.costs.of_area[area] > max_cost) cheap.closed |= only(static_cast<AreaId>(area));
    }
    return !cheap.is_closed(cheap.face(from.polygon)) && ends_at(mesh, walk(cheap, from, to.point), to);
}

float nav::walk_cost(const Mesh& mesh, const Location& from, const Location& to) {
    const float whole = length(to.point - from.point);
    if (mesh.costs.is_even) return is_straight(mesh, from, to) ? whole * mesh.costs.even : infinity;
    // Summed up to the fraction `walked`, which moves on only where the cost may change.
    double walked = 0;
    double cost = 0;
    const WalkHit hit = walk(mesh, from, to.point, [&](const Face& face, Exit exit) {
        if (!exit.at_corner && mesh.cost_beyond(face, exit.index) == mesh.cost(face)) return;
        const LatticePoint corner = face.point(exit.index);
        const double reached = exit.at_corner ? length(corner - from.point) / whole
                                              : fraction_to_edge(face, exit.index, from.point, to.point);
        cost += (reached - std::exchange(walked, reached)) *
                (exit.at_corner ? cost_across(mesh, face, from.point, to.point) : mesh.cost(face));
    });
    if (!ends_at(mesh, hit, to)) return infinity;
    return whole * static_cast<float>(cost + (1 - walked) *
                                                 cost_across(mesh, mesh.face(hit.end.polygon), from.point, to.point));
}

WalkHit NavMesh::ray_cast(const Location& from, LatticePoint to) const {
    if (!mesh_->has_place(from) || !is_on_lattice(to)) return {.end = from, .blocked = true, .fraction = 0};
    return walk(*mesh_, from, to);
}

bool NavMesh::is_straight(const Location& from, const Location& to, float max_cost) const {
    return mesh_->has_place(from) && is_on_lattice(to.point) && nav::is_straight(*mesh_, from, to, max_cost);
}

float NavMesh::walk_cost(const Location& from, const Location& to) const {
    if (!mesh_->has_place(from) || !is_on_lattice(to.point)) return infinity;
    return mesh_->metres(nav::walk_cost(*mesh_, from, to));
}

} // namespace troupe
