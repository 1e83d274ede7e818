// What a navmesh can tell without looking around.
#include "edit/editing.h"

#include <algorithm>

namespace troupe {

const NavMeshStats& NavMesh::stats() const { return mesh_->stats; }
const Lattice& NavMesh::lattice() const { return mesh_->lattice; }
const AgentSize& NavMesh::agent_size() const { return mesh_->agent; }
std::uint64_t NavMesh::fingerprint() const { return mesh_->ground->whole->fingerprint; }
const std::shared_ptr<const Geometry>& NavMesh::geometry() const { return mesh_->ground->geometry; }
std::span<const Marker> NavMesh::markers() const { return mesh_->ground->markers->items(); }
std::span<const CoverPoint> NavMesh::cover() const { return mesh_->ground->cover->items(); }

const Marker* NavMesh::find_marker(std::string_view name) const {
    const std::span<const std::uint32_t> places = mesh_->ground->markers->between(name, name);
    return places.empty() ? nullptr : &markers()[places.front()];
}

void NavMesh::for_each_cover(Vec3 centre, float radius, FunctionRef<void(const CoverPoint&)> visit) const {
    const std::span<const CoverPoint> all = cover();
    for (const std::uint32_t place : mesh_->ground->cover->between(centre.x - radius, centre.x + radius)) {
        if (distance(all[place].position, centre) <= radius) visit(all[place]);
    }
}

NavMesh NavMesh::with_profile(ProfileId profile) const {
    const auto& meshes = mesh_->ground->whole->meshes;
    const auto index = static_cast<std::size_t>(profile);
    return NavMesh{{mesh_, &meshes[index < meshes.size() ? index : 0]}};
}

NavMesh NavMesh::with_all_open() const {
    const auto& open = mesh_->ground->whole->all_open;
    return open ? NavMesh{{mesh_, &*open}} : with_profile(ProfileId::standard);
}

ProfileId NavMesh::profile() const { return mesh_->profile; }
std::span<const ProfileDef> NavMesh::profiles() const { return mesh_->ground->profiles; }
std::span<const AreaDef> NavMesh::areas() const { return mesh_->ground->areas; }
AreaId NavMesh::area(const Location& location) const {
    return mesh_->has_polygon(location.polygon) ? mesh_->face(location.polygon).area() : AreaId::ground;
}
float NavMesh::cost(AreaId area) const {
    return static_cast<std::size_t>(area) < max_areas ? mesh_->cost(area) : infinity;
}

Result<ProfileId> NavMesh::find_profile(std::string_view name) const {
    if (name.empty()) return ProfileId::standard;
    const std::span<const ProfileDef> all = profiles();
    const auto found = std::ranges::find(all, name, &ProfileDef::name);
    if (found == all.end()) return nav::unknown_name("profile", name, all, &ProfileDef::name);
    return static_cast<ProfileId>(found - all.begin());
}

std::size_t NavMesh::link_count() const { return mesh_->ground->links.size(); }
const LinkDef& NavMesh::link(LinkId id) const {
    static const LinkDef unknown{.open = false};
    const auto index = static_cast<std::size_t>(id);
    return index < link_count() ? mesh_->ground->links[index]->def : unknown;
}

LinkId NavMesh::find_link(std::string_view name) const {
    const auto index = find_feature(mesh_->ground->links, name);
    return index ? static_cast<LinkId>(*index) : LinkId::none;
}

void NavMesh::for_each_crossing(FunctionRef<void(const Crossing&)> visit) const {
    for (const nav::LinkEnd& end : mesh_->link_ends) {
        if (end.leads_out) visit({end.link, end.here, end.there});
    }
}

LinkId NavMesh::link_between(const Location& from, const Location& to) const {
    const nav::LinkEnd* end = mesh_->has_polygon(from.polygon) ? mesh_->link_between(from, to) : nullptr;
    return end != nullptr ? end->link : LinkId::none;
}

const nav::LinkEnd* nav::Mesh::link_between(const Location& from, const Location& to) const {
    const LinkEnd* best = nullptr;
    for (const LinkEnd& end : link_ends_in(from.polygon)) {
        if (end.leads_out && end.here == from && end.there == to && (best == nullptr || end.cost < best->cost))
            best = &end;
    }
    return best;
}

void NavMesh::for_each_obstacle(FunctionRef<void(const ObstacleDef&)> visit) const {
    for (const auto& obstacle : mesh_->ground->obstacles) visit(obstacle->def);
}

TileLayout NavMesh::layout() const { return {mesh_->grid.tile_size, mesh_->grid.columns, mesh_->grid.rows}; }

std::vector<TilePlace> NavMesh::tiles_in(const Bounds& box) const {
    std::vector<TilePlace> places;
    if (box.empty()) return places;
    const nav::TileGrid& grid = mesh_->grid;
    grid.around(lattice().to_lattice(box.min), lattice().to_lattice(box.max))
        .for_each(grid.columns, [&](std::uint32_t tile) { places.push_back(grid.place(tile)); });
    return places;
}

TileDef NavMesh::tile(TilePlace place) const {
    if (!mesh_->grid.has(place)) return {.column = place.column, .row = place.row};
    return mesh_->ground->source_of(mesh_->grid.index(place.column, place.row));
}

bool NavMesh::is_loaded(Vec3 point) const { return mesh_->ground->is_loaded(lattice().to_lattice(point)); }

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
        visit({face.id(), mesh_->island(face), face.area(), corners, neighbours});
    });
}

bool NavMesh::holds(const Location& location) const {
    return mesh_->has_place(location) && !mesh_->is_closed(mesh_->face(location.polygon));
}

float NavMesh::height(const Location& location) const {
    return mesh_->has_polygon(location.polygon) ? mesh_->face(location.polygon).height(location.point) : 0;
}

std::uint32_t NavMesh::island(const Location& location) const {
    return mesh_->has_polygon(location.polygon) ? mesh_->island(mesh_->face(location.polygon)) : no_island;
}

double NavMesh::island_area(std::uint32_t island) const {
    return island < mesh_->islands.sizes.size() ? mesh_->islands.sizes[island] : 0;
}

} // namespace troupe
