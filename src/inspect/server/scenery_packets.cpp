#include "scenery_packets.h"

#include "packet.h"

namespace troupe::inspect {
namespace {

/// For each corner its place, and whether the edge to the next is a wall; for each polygon its corners and its area.
void add_polygons(const NavMesh& mesh, FunctionRef<bool(Vec3)> is_near, Packet& packet) {
    std::vector<float> corners;
    std::vector<std::uint32_t> polygons;
    mesh.with_all_open().for_each_polygon([&](const PolygonView& polygon) {
        if (std::ranges::none_of(polygon.corners, is_near)) return;
        polygons.insert(polygons.end(),
                        {static_cast<std::uint32_t>(polygon.corners.size()), static_cast<std::uint32_t>(polygon.area)});
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            const Vec3 corner = polygon.corners[i];
            corners.insert(corners.end(),
                           {corner.x, corner.y, corner.z, polygon.neighbours[i] == PolygonId::none ? 1.0f : 0.0f});
        }
    });
    packet.array<float>("corners", corners);
    packet.array<std::uint32_t>("polygons", polygons);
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
    add_polygons(has_polygons ? mesh : NavMesh{}, is_near, packet);
    return packet.finish();
}

} // namespace troupe::inspect
