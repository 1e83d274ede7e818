#include "scenery_packets.h"

#include "packet.h"

#include <troupe/exchange/writers.h>

namespace troupe::inspect {
namespace {

/// Pairs of ends: an edge of a polygon, through the vertices of its surface that lie on it.
void add_edge(Vec3 from, Vec3 to, const Geometry& surface, std::vector<Vec3>& ends) {
    const Vec2 way = normalized(flat(to - from));
    const auto along = [&](Vec3 point) { return dot(flat(point - from), way); };
    std::vector<Vec3> bends{to};
    std::ranges::copy_if(surface.vertices, std::back_inserter(bends), [&](Vec3 point) {
        return std::abs(cross(flat(point - from), way)) < 0.01f && along(point) > 0 && along(point) < along(to);
    });
    std::ranges::sort(bends, {}, along);
    Vec3 last = from;
    for (const Vec3 bend : bends) ends.insert(ends.end(), {std::exchange(last, bend), bend});
}

void add_polygons(const NavMesh& mesh, FunctionRef<bool(Vec3)> is_near, Packet& packet) {
    std::vector<Vec3> corners;
    std::vector<std::uint32_t> area_of;
    std::vector<Vec3> walls;
    std::vector<Vec3> seams;
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        if (std::ranges::none_of(polygon.corners, is_near)) return;
        const Geometry surface = exchange::surface_of(mesh, polygon);
        for (const std::uint32_t index : surface.indices) corners.push_back(surface.vertices[index]);
        area_of.insert(area_of.end(), surface.triangle_count(), static_cast<std::uint32_t>(polygon.area));
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            const PolygonId beyond = polygon.neighbours[i];
            if (beyond > polygon.id)
                add_edge(polygon.corners[i], polygon.corners[(i + 1) % polygon.corners.size()], surface,
                         beyond == PolygonId::none ? walls : seams);
        }
    });
    packet.array<Vec3>("corners", corners);
    packet.array<std::uint32_t>("area_of", area_of);
    packet.array<Vec3>("walls", walls);
    packet.array<Vec3>("seams", seams);
}

} // namespace

std::string stage_packet(const Stage& stage, bool is_recording) {
    const Geometry nothing;
    const Geometry& geometry = stage.geometry ? *stage.geometry : nothing;
    const std::vector<std::uint32_t> material_of{stage.material_of.begin(), stage.material_of.end()};
    Packet packet{"stage"};
    read_fields(stage, packet);
    packet("is_recording", is_recording);
    packet.array<Vec3>("vertices", geometry.vertices);
    packet.array<std::uint32_t>("indices", geometry.indices);
    packet.array<std::uint32_t>("material_of", material_of);
    return packet.finish();
}

std::string navmesh_packet(const NavMesh& mesh, std::optional<Vec3> focus, bool has_polygons) {
    const auto is_near = [&](Vec3 point) { return !focus || length(flat(point - *focus)) <= navmesh_reach; };
    std::vector<Shape> shapes;
    for (std::uint32_t id = 0; id < mesh.link_count(); ++id) {
        const LinkDef& link = mesh.link(LinkId{id});
        const char* const kind = !link.open ? "closed_link" : link.two_way ? "link" : "one_way_link";
        const Vec3 from = (link.from + link.from_end.value_or(link.from)) * 0.5f;
        const Vec3 to = (link.to + link.to_end.value_or(link.to)) * 0.5f;
        if (is_near(from) || is_near(to)) shapes.push_back({kind, link.name, {from, to}});
    }
    mesh.for_each_obstacle([&](const ObstacleDef& def) {
        if (def.area.empty() && std::ranges::any_of(def.corners, is_near))
            shapes.push_back({"obstacle", def.name, def.corners});
    });
    Packet packet{"navmesh"};
    packet("areas", mesh.areas());
    packet("shapes", shapes);
    packet("bounds", std::array{mesh.stats().bounds.min, mesh.stats().bounds.max});
    add_polygons(has_polygons ? mesh.with_all_open() : NavMesh{}, is_near, packet);
    return packet.finish();
}

} // namespace troupe::inspect
