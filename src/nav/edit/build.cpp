// Where versions of a NavMesh come from: a definition, or an edit of another.
#include "edit/editing.h"

#include <troupe/core/validate.h>

#include <fmt/core.h>

#include <bit>

namespace troupe {
namespace {

using nav::Contents;
using nav::Version;

Result<void> check_header(const NavMeshDef& def) {
    if (auto valid = validate(def.agent); !valid) return valid;
    if (def.other_sizes.size() >= max_profiles) return Error{"there are more sizes of agent than profiles can use"};
    for (const AgentSize& size : def.other_sizes) {
        if (auto valid = validate(size); !valid) return valid;
    }
    if (!is_finite(def.lattice.origin) || !(def.lattice.unit >= 1e-9 && def.lattice.unit <= 1)) {
        return Error{"the lattice needs a finite origin and a unit from 1e-9 to 1 m"};
    }
    if (def.tile_size < 1 || def.columns < 0 || def.rows < 0) return Error{"the grid of tiles has no size"};
    const auto tiles = static_cast<std::size_t>(def.columns) * static_cast<std::size_t>(def.rows);
    if (tiles > NavMeshDef::max_grid_tiles ||
        std::int64_t{std::max(def.columns, def.rows)} * def.tile_size > lattice_limit) {
        return Error{fmt::format("a grid of {} by {} tiles is too large", def.columns, def.rows)};
    }
    if (!def.areas.empty() && def.areas.front().name != "ground") return Error{"the first area must be 'ground'"};
    for (const Marker& marker : def.markers) {
        if (!validate(marker)) return Error{fmt::format("the marker '{}' is not at a finite place", marker.name)};
    }
    return def.geometry ? def.geometry->check() : Result<void>{};
}

std::vector<Contents> lay_out(NavMeshDef& def) {
    Contents contents;
    contents.grid = {def.tile_size, def.columns, def.rows};
    contents.grid.polygon_bits = std::min(15, 32 - static_cast<int>(std::bit_width(contents.grid.size())));
    contents.lattice = def.lattice;
    contents.agent = def.agent;
    contents.tiles.resize(contents.grid.size());
    contents.slots.resize(contents.grid.size());
    contents.markers = std::make_shared<const nav::Markers>(std::move(def.markers));
    contents.geometry = std::move(def.geometry);
    std::vector<Contents> sizes(def.other_sizes.size() + 1, contents);
    for (std::size_t i = 1; i < sizes.size(); ++i) {
        sizes[i].agent = def.other_sizes[i - 1];
        sizes[i].size = static_cast<std::uint8_t>(i);
    }
    return sizes;
}

template <class Def>
std::vector<Def> named(std::string_view kind, std::vector<Def> defs) {
    for (std::size_t i = 0; i < defs.size(); ++i) {
        if (defs[i].name.empty()) defs[i].name = fmt::format("{} {}", kind, i + 1);
    }
    return defs;
}

std::shared_ptr<const nav::Mesh> mesh_of(std::vector<Contents> contents, const Version* earlier, ProfileId profile,
                                         Scheduler* scheduler) {
    const auto version = std::make_shared<const Version>(std::move(contents), earlier, scheduler);
    return {version, &version->meshes[static_cast<std::size_t>(profile)]};
}

} // namespace

NavMesh::NavMesh() : mesh_(mesh_of({Contents{}}, nullptr, ProfileId::standard, nullptr)) {}

Result<NavMesh> NavMesh::build(NavMeshDef def, Scheduler* scheduler) {
    if (const auto checked = check_header(def); !checked) return checked.error();
    std::vector<Contents> contents = lay_out(def);
    std::erase_if(def.tiles, [](const TileDef& tile) { return tile.sides.empty(); });
    const auto applied = apply({.unload_tiles = std::move(def.unloaded),
                                .areas = std::move(def.areas),
                                .profiles = std::move(def.profiles),
                                .tiles = std::move(def.tiles),
                                .obstacles = named("obstacle", std::move(def.obstacles)),
                                .links = named("link", std::move(def.links)),
                                .cover = std::move(def.cover)},
                               contents, scheduler);
    if (!applied) return applied.error();
    return NavMesh{mesh_of(std::move(contents), nullptr, ProfileId::standard, scheduler)};
}

Result<NavMesh> NavMesh::edited(const NavMeshEdit& edit, Scheduler* scheduler) const {
    const Version& version = *mesh_->ground->whole;
    std::vector<Contents> contents{version.grounds.begin(), version.grounds.end()};
    if (const auto applied = apply(edit, contents, scheduler); !applied) return applied.error();
    return NavMesh{mesh_of(std::move(contents), &version, profile(), scheduler)};
}

} // namespace troupe
