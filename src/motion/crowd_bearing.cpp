// How walkers hold themselves: their stances, and what they face.
#include "crowd_state.h"

namespace troupe::motion {

void Crowd::face(EntityId id, Vec3 direction) {
    if (!contains(id)) return;
    state_->bodies[state_->slots.find(id)].hold_gaze(is_finite(direction) ? normalized(flat(direction)) : Vec2{});
}

bool Crowd::set_focus(EntityId id, const Focus& focus) {
    if (!contains(id)) return false;
    if (focus.walker ? focus.walker == id || !contains(focus.walker) : !is_finite(focus.point.value_or(Vec3{})))
        return false;
    const std::uint32_t slot = state_->slots.find(id);
    state_->note_bearing();
    state_->foci[slot] = focus;
    state_->bodies[slot].has_focus = focus.walker || focus.point;
    state_->bodies[slot].hold_gaze({});
    return true;
}

void Crowd::move_focus(EntityId id, std::optional<Vec3> point) {
    if (!contains(id)) return;
    const std::uint32_t slot = state_->slots.find(id);
    state_->foci[slot] = {.point = point};
    state_->bodies[slot].has_focus = true; // The next plan() takes it up, or drops it.
    state_->note_bearing();
}

void Crowd::set_stance(EntityId id, Stance stance) {
    if (!contains(id)) return;
    const std::uint32_t slot = state_->slots.find(id);
    state_->note_bearing();
    if (std::exchange(state_->bodies[slot].wanted_stance, stance) != stance) state_->trips[slot].is_hopeless = false;
}

Pose Crowd::State::pose(std::size_t slot) const {
    const Body& body = bodies[slot];
    const Lattice& lattice = terrains.front().mesh.lattice();
    Pose pose{.position = lattice.to_world(body.location.point, body.elevation),
              .velocity = lift(body.velocity),
              .facing = lift(body.facing),
              .desired_velocity = lift(body.velocity),
              .stance = body.stance,
              .stature = body.stature(),
              .is_off_mesh = body.is_off_mesh};
    if (body.is_on_link) {
        pose.link_end = pose.position;
        pose.position = lattice.to_world(passages[slot].point, passages[slot].elevation);
        pose.link = link_name(slot);
    } else if (body.def.host_driven) {
        pose.position = lattice.to_world(tethers[slot].point, tethers[slot].elevation);
        pose.velocity = lift(tethers[slot].velocity);
    }
    return pose;
}

void Crowd::State::follow_focus(std::size_t slot) {
    Body& body = bodies[slot];
    Focus& focus = foci[slot];
    std::optional<Vec3> point = focus.point;
    if (focus.walker) {
        const std::uint32_t other = slots.find(focus.walker);
        point = other != SlotMap::none ? std::optional{pose(other).position} : std::nullopt;
    }
    body.has_focus = point.has_value();
    if (!point) focus = {};
    if (!body.is_gaze_held) body.gaze = point ? normalized(flat(*point - pose(slot).position), body.facing) : Vec2{};
}

// Under a low ceiling, standing up has to wait.
void Crowd::State::change_stance(Body& body) const {
    const bool is_hemmed_in = body.profile == crouching && body.def.profile != crouching && body.has_ground() &&
                              !terrains.front().mesh.carry_over(terrain_of(terrains, body).mesh, body.location);
    if (body.wanted_stance == Stance::crouch || !is_hemmed_in) body.stance = body.wanted_stance;
}

ProfileId crouching_profile(const NavMesh& mesh) {
    const std::span<const ProfileDef> profiles = mesh.profiles();
    const auto found = std::ranges::find(profiles, std::string_view{"crouching"}, &ProfileDef::name);
    return found == profiles.end() ? ProfileId::standard : static_cast<ProfileId>(found - profiles.begin());
}

} // namespace troupe::motion
