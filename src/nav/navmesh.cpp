// What a navmesh can tell without looking around.
#include "mesh.h"

#include <algorithm>

namespace troupe {

NavMesh::NavMesh() : mesh_(std::make_shared<const nav::Mesh>()) {}

const NavMeshStats& NavMesh::stats() const { return mesh_->stats; }
const Lattice& NavMesh::lattice() const { return mesh_->lattice; }
const AgentSize& NavMesh::agent_size() const { return mesh_->agent; }
std::uint64_t NavMesh::fingerprint() const { return mesh_->fingerprint; }
const std::shared_ptr<const Geometry>& NavMesh::geometry() const { return mesh_->geometry; }
std::span<const Marker> NavMesh::markers() const { return mesh_->markers; }

const Marker* NavMesh::find_marker(std::string_view name) const {
    const auto marker = std::ranges::find(mesh_->markers, name, &Marker::name);
    return marker == mesh_->markers.end() ? nullptr : &*marker;
}

void NavMesh::for_each_polygon(FunctionRef<void(const PolygonView&)> visit) const {
    std::vector<Vec3> corners;
    std::vector<PolygonId> neighbours;
    mesh_->for_each_face([&](const nav::Face& face) {
        corners.clear();
        neighbours.clear();
        for (int corner = 0; corner < face.sides(); ++corner) {
            corners.push_back(mesh_->lattice.to_world(face.point(corner), face.height(face.point(corner))));
            neighbours.push_back(face.beyond(corner));
        }
        visit({face.id(), mesh_->island(face), AreaId::ground, corners, neighbours});
    });
}

bool NavMesh::holds(const Location& location) const {
    const std::uint32_t tile = mesh_->grid.tile_of(location.polygon);
    return is_on_lattice(location.point) && tile < mesh_->tiles.size() && mesh_->tiles[tile] &&
           mesh_->grid.index_in_tile(location.polygon) < mesh_->tiles[tile]->polygons.size() &&
           mesh_->face(location.polygon).contains(location.point);
}

float NavMesh::height(const Location& location) const { return mesh_->face(location.polygon).height(location.point); }

std::uint32_t NavMesh::island(const Location& location) const { return mesh_->island(mesh_->face(location.polygon)); }

double NavMesh::island_area(std::uint32_t island) const {
    return island < mesh_->island_areas.size() ? mesh_->island_areas[island] : 0;
}

} // namespace troupe
