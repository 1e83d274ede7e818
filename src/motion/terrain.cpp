#include "terrain.h"

namespace troupe::motion {

Terrain::Terrain(NavMesh view) : mesh(std::move(view)), unit(static_cast<float>(mesh.lattice().unit)) {
    float max_cost = 0;
    for (std::size_t area = 0; area < mesh.areas().size(); ++area) {
        const float cost = mesh.cost(static_cast<AreaId>(area));
        min_cost = std::min(min_cost, cost);
        if (cost < infinity) max_cost = std::max(max_cost, cost);
    }
    is_uneven = max_cost > min_cost;
}

float Terrain::leg_cost(const Location& from, const Location& to, bool is_link) const {
    if (!is_link) return mesh.walk_cost(from, to);
    const LinkId link = mesh.link_between(from, to);
    if (link == LinkId::none) return infinity;
    const auto area = std::ranges::find(mesh.areas(), mesh.link(link).area, &AreaDef::name);
    return link_length(link, from, to) * mesh.cost(static_cast<AreaId>(area - mesh.areas().begin()));
}

float Terrain::link_length(LinkId link, const Location& from, const Location& to) const {
    const Vec3 span = lift((to.point - from.point) * unit, mesh.height(to) - mesh.height(from));
    return mesh.link(link).length.value_or(length(span));
}

std::pmr::vector<Terrain> terrains_of(const NavMesh& mesh, std::pmr::memory_resource* memory) {
    std::pmr::vector<Terrain> terrains{memory};
    for (std::size_t profile = 0; profile < std::max<std::size_t>(mesh.profiles().size(), 1); ++profile) {
        terrains.emplace_back(mesh.with_profile(static_cast<ProfileId>(profile)));
    }
    return terrains;
}

} // namespace troupe::motion
