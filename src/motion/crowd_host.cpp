// What the host does to a crowd's bodies: reports, teleports, shoves and the ends of links.
#include "crowd_state.h"
#include "strangers.h"

namespace troupe::motion {
namespace {

constexpr float farthest = 1e8f; // Metres.

Error not_on_link() { return Error{"the agent is not on a link"}; }

} // namespace

Result<void> Crowd::report(EntityId id, Vec3 position, Vec3 facing) {
    if (!contains(id)) return no_member();
    if (!(length(position) <= farthest) || !is_finite(facing))
        return Error{"the position or the facing is not finite, or is out of range"};
    const std::uint32_t slot = state_->slots.find(id);
    Body& body = state_->bodies[slot];
    Passage& passage = state_->passages[slot];
    if (!body.def.host_driven && !(body.is_on_link && body.def.animates_links))
        return Error{"the host does not move this agent: make it host_driven, or teleport it"};
    const Lattice& lattice = mesh().lattice();
    const LatticePoint point = lattice.to_lattice(position);
    const float elevation = position.y - lattice.origin.y;
    body.facing = normalized(flat(facing), body.facing);
    if (body.is_on_link) {
        if (point != passage.point || elevation != passage.elevation) passage.seconds_still = 0;
        passage.point = point;
        passage.elevation = elevation;
        return {};
    }
    Tether& tether = state_->tethers[slot];
    tether.point = point;
    tether.elevation = elevation;
    track_body(tether, state_->trips[slot], body, terrain_of(state_->terrains, body));
    return {};
}

Result<void> Crowd::teleport(EntityId id, Vec3 position, Vec3 facing) {
    if (!contains(id)) return no_member();
    if (!is_finite(facing)) return Error{"the facing is not finite"};
    const auto ground = mesh_of(id).snap(position);
    if (!ground) return ground.error();
    const std::uint32_t slot = state_->slots.find(id);
    Body& body = state_->bodies[slot];
    body.location = *ground;
    body.elevation = mesh_of(id).height(*ground);
    body.facing = normalized(flat(facing), body.facing);
    body.velocity = body.intent = {};
    body.impatience = 0;
    body.lookout = infinity;
    body.is_off_mesh = false;
    state_->tethers[slot].reel_in(body);
    state_->trips[slot].start_over();
    Passage& passage = state_->passages[slot];
    passage.point = ground->point;
    passage.elevation = body.elevation;
    passage.finish();
    return {};
}

void Crowd::shove(EntityId id, Vec2 offset, Vec2 facing) {
    if (!contains(id)) return;
    const std::uint32_t slot = state_->slots.find(id);
    Body& body = state_->bodies[slot];
    if (facing != Vec2{}) body.facing = facing;
    if (!body.is_on_foot() || offset == Vec2{}) return;
    const Terrain& terrain = terrain_of(state_->terrains, body);
    body.location = terrain.mesh.slide(body.location, body.location.point + offset * (1 / terrain.unit));
    body.elevation = terrain.mesh.height(body.location);
    state_->tethers[slot].point = body.location.point;
    state_->tethers[slot].elevation = body.elevation;
}

void Crowd::set_top_speed(EntityId id, float speed) {
    if (!contains(id)) return;
    state_->bodies[state_->slots.find(id)].def.max_speed = speed;
}

void Crowd::hold_on_link(EntityId id, bool is_held) {
    if (!contains(id)) return;
    state_->passages[state_->slots.find(id)].is_held = is_held;
}

Result<void> Crowd::finish_link(EntityId id) {
    if (!contains(id)) return no_member();
    const std::uint32_t slot = state_->slots.find(id);
    if (!state_->bodies[slot].is_on_link) return not_on_link();
    state_->passages[slot].finish();
    return {};
}

Result<void> Crowd::abort_link(EntityId id) {
    if (!contains(id)) return no_member();
    const std::uint32_t slot = state_->slots.find(id);
    if (!state_->bodies[slot].is_on_link) return not_on_link();
    auto returned = teleport(id, state_->passages[slot].origin);
    if (returned) stop(id);
    return returned;
}

} // namespace troupe::motion
