// Changing a world's navmesh.
#include "world_state.h"

#include <troupe/core/archive.h>

namespace troupe {
namespace {

// Tiles lie on the lattice, which no origin moves.
NavMeshEdit in_level(NavMeshEdit edit, Vec3 origin) {
    const auto shift = [&](Vec3& point) { point = point + origin; };
    for (ObstacleDef& obstacle : edit.obstacles) std::ranges::for_each(obstacle.corners, shift);
    for (LinkDef& link : edit.links) {
        shift(link.from);
        shift(link.to);
        if (link.from_end) shift(*link.from_end);
        if (link.to_end) shift(*link.to_end);
    }
    if (edit.cover) std::ranges::for_each(*edit.cover, shift, &CoverPoint::position);
    return edit;
}

bool is_laid_out_alike(const NavMesh& one, const NavMesh& other) {
    const auto grid_of = [](const TileLayout& layout) {
        return std::array{layout.tile_size, layout.columns, layout.rows};
    };
    return hash_fields(one.lattice()) == hash_fields(other.lattice()) &&
           hash_fields(one.agent_size()) == hash_fields(other.agent_size()) &&
           grid_of(one.layout()) == grid_of(other.layout());
}

// Agents and tiles know areas and profiles by their numbers.
template <class Def>
bool keeps_names(std::span<const Def> before, std::span<const Def> after) {
    return after.size() >= before.size() &&
           std::ranges::equal(before, after.first(before.size()), {}, &Def::name, &Def::name);
}

} // namespace

const NavMesh& World::navmesh() const { return state_->movers.crowd().mesh(); }

Result<void> World::edit_navmesh(const NavMeshEdit& edit) {
    if (state_->is_locked) return locked();
    State& state = *state_;
    const NavMesh& latest = state.latest_mesh();
    auto version = state.origin == Vec3{} ? latest.edited(edit, state.def.scheduler)
                                          : latest.edited(in_level(edit, state.origin), state.def.scheduler);
    if (!version) return version.error();
    state.next_mesh = std::move(*version);
    return {};
}

Result<void> World::put_obstacle(const ObstacleDef& obstacle) { return edit_navmesh({.obstacles = {obstacle}}); }

Result<void> World::remove_obstacle(std::string_view name) {
    return edit_navmesh({.remove_obstacles = {std::string{name}}});
}

Result<void> World::set_link_open(std::string_view name, bool open) {
    return edit_navmesh({.switches = {{std::string{name}, open}}});
}

Result<void> World::set_navmesh(const NavMesh& version) {
    if (state_->is_locked) return locked();
    if (!is_laid_out_alike(version.with_profile(ProfileId::standard), navmesh())) {
        return Error{"this is no version of the world's navmesh: its lattice, its tiles or its agent differ"};
    }
    if (!keeps_names(navmesh().areas(), version.areas()) || !keeps_names(navmesh().profiles(), version.profiles())) {
        return Error{"this version lacks an area or a profile of the world's navmesh, or has them in another order"};
    }
    for (std::size_t number = 1; number < navmesh().profiles().size(); ++number) {
        const auto profile = static_cast<ProfileId>(number);
        if (version.with_profile(profile).agent_size() != navmesh().with_profile(profile).agent_size())
            return Error{"in this version the profile '" + version.profiles()[number].name + "' has another size"};
    }
    state_->next_mesh = version.with_profile(ProfileId::standard);
    return {};
}

void World::State::switch_links() {
    if (switches.empty()) return;
    // It cannot fail, for each link was looked up in this very version.
    auto version = latest_mesh().edited({.switches = std::exchange(switches, {})}, def.scheduler);
    if (version) next_mesh = std::move(*version);
}

void World::State::land_edits() {
    if (!next_mesh) return;
    const NavMesh version = *std::exchange(next_mesh, std::nullopt);
    movers.set_mesh(version);
    navmesh_collision = NavMeshCollision{version, def.flight_volume};
    show_poses();
}

} // namespace troupe
