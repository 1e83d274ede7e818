// A crowd's members, orders and saves.
#include "crowd_state.h"
#include "following.h"
#include "strangers.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>

namespace troupe::motion {
namespace {

constexpr float same_place = 0.5f; // Metres. One that stops short can coast a little way.

bool is_sound(const Body& body, const Trip& trip, std::span<const Terrain> terrains) {
    if (static_cast<std::size_t>(std::max(body.profile, body.def.profile)) >= terrains.size()) return false;
    const NavMesh& mesh = terrain_of(terrains, body).mesh;
    const bool is_placed = body.has_ground() ? mesh.holds(body.location) : trip.waypoints.empty();
    const auto is_modest = [](Vec2 vector) { return length(vector) <= 1000; };
    return is_placed && std::isfinite(body.elevation) && is_modest(body.velocity) && is_modest(body.intent) &&
           is_modest(body.facing) && is_modest(body.gaze) && is_modest(body.claim.heading) &&
           is_modest(body.sally.heading) && is_modest(body.queueing_way) &&
           trip.next < std::max<std::size_t>(trip.waypoints.size(), 1) && !trip.is_link_end(trip.next) &&
           trip.links >> trip.waypoints.size() == 0 && is_finite(trip.order.goal) && is_finite(trip.order.facing) &&
           !trip.is_link_end(0) && !has_goal(trip.if_short) && (has_goal(trip.status) || !trip.wants_path) &&
           (trip.wants_path || !trip.wants_lane) &&
           std::ranges::all_of(trip.waypoints, [&](const Location& place) { return mesh.holds(place); });
}

} // namespace

Crowd::Crowd(const NavMesh& mesh, Scheduler* scheduler, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(mesh, scheduler, memory)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

Result<void> Crowd::add(EntityId id, Vec3 position, Vec3 facing, const WalkerDef& def) {
    if (!id || contains(id)) return Error{"the id is null, or already in the crowd"};
    if (auto valid = validate(def); !valid) return valid;
    if (!is_finite(facing)) return Error{"the facing is not finite"};
    if (static_cast<std::size_t>(def.profile) >= state_->terrains.size())
        return Error{"the navmesh has no such profile"};
    const auto location = mesh(def.profile).snap(position);
    if (!location) return location.error();
    state_->slots.add(id);
    state_->trips.emplace_back();
    state_->passages.emplace_back();
    Body& body = state_->bodies.emplace_back();
    body.def = def;
    body.profile = def.profile;
    body.location = *location;
    body.elevation = mesh(def.profile).height(*location);
    body.facing = normalized(flat(facing), body.facing);
    state_->tethers.emplace_back().reel_in(body);
    state_->foci.emplace_back();
    return {};
}

Result<void> Crowd::admit(EntityId id, const Portable& walker) {
    if (!is_finite(walker.velocity) || !is_valid(walker.order)) return Error{"the velocity or the order is not valid"};
    if (auto added = add(id, walker.position, walker.facing, walker.def); !added) return added;
    if (walker.stance != Stance::stand) set_stance(id, walker.stance);
    Body& body = state_->bodies.back();
    body.velocity = body.intent = clamp_length(flat(walker.velocity), body.def.max_speed);
    state_->trips.back().order = walker.order;
    has_goal(walker.status) ? static_cast<void>(move_to(id, walker.order)) : state_->trips.back().end(walker.status);
    return {};
}

Portable Crowd::portable(EntityId id) const {
    if (!contains(id)) return {};
    const Body& body = state_->bodies[state_->slots.find(id)];
    const Trip& trip = state_->trips[state_->slots.find(id)];
    const Pose now = pose(id);
    const MoveStatus status = trip.is_endless ? MoveStatus::idle : trip.status;
    return {
        body.def,  body.is_on_link ? now.link_end : now.position, now.facing, now.velocity, body.wanted_stance, status,
        trip.order};
}

void Crowd::remove(EntityId id) {
    State& state = *state_;
    if (contains(id))
        remove_slot(state.slots.remove(id), state.bodies, state.trips, state.passages, state.tethers, state.foci);
}

bool Crowd::contains(EntityId id) const { return state_->slots.contains(id); }
std::span<const EntityId> Crowd::members() const { return state_->slots.ids(); }

bool Crowd::move_to(EntityId id, const MoveOrder& order) {
    if (!is_valid(order) || !contains(id)) return false;
    Body& body = state_->bodies[state_->slots.find(id)];
    Trip& trip = state_->trips[state_->slots.find(id)];
    if (!has_goal(trip.status)) trip.anchor = body.location.point;
    if (order.goal != trip.order.goal) trip.wants_lane = false;
    if (!has_goal(trip.status) || body.skirting.dead_ends > 1) body.skirting = {};
    if (!stretch_path(trip, body, terrain_of(state_->terrains, body), order.goal)) {
        trip.status = MoveStatus::planning;
        trip.wants_path = true;
    }
    trip.is_hopeless = trip.is_endless = false;
    trip.order = order;
    set_speed(id, order.speed, order.gait);
    body.hold_gaze({});
    return true;
}

bool Crowd::would_fail_again(EntityId id, const MoveOrder& order) const {
    if (!contains(id)) return false;
    const Trip& trip = state_->trips[state_->slots.find(id)];
    const Vec2 strayed = state_->bodies[state_->slots.find(id)].location.point - trip.anchor;
    return trip.is_hopeless && order.goal == trip.order.goal && order.tolerance <= trip.order.tolerance &&
           length(strayed) * state_->terrains.front().unit < same_place;
}

void Crowd::set_speed(EntityId id, float speed, Gait gait) {
    if (!contains(id)) return;
    if (!(speed >= 0) || gait > Gait::sprint) return;
    MoveOrder& order = state_->trips[state_->slots.find(id)].order;
    order.speed = std::min(speed, def(id).gaits.speed_of(gait));
    order.gait = gait;
}

void Crowd::stop(EntityId id) {
    if (!contains(id)) return;
    state_->trips[state_->slots.find(id)].end(MoveStatus::idle);
}

Pose Crowd::pose(EntityId id) const {
    if (!contains(id)) return {};
    return state_->pose(state_->slots.find(id));
}

const NavMesh& Crowd::mesh_of(EntityId id) const {
    if (!contains(id)) return mesh();
    return mesh(state_->bodies[state_->slots.find(id)].profile);
}

std::optional<Location> Crowd::location(EntityId id) const {
    if (!contains(id)) return {};
    const Body& body = state_->bodies[state_->slots.find(id)];
    return body.has_ground() ? std::optional{body.location} : std::nullopt;
}

const WalkerDef& Crowd::def(EntityId id) const {
    if (!contains(id)) return blank<WalkerDef>;
    return state_->bodies[state_->slots.find(id)].def;
}
MoveStatus Crowd::status(EntityId id) const {
    if (!contains(id)) return {};
    return state_->trips[state_->slots.find(id)].status;
}
const MoveOrder& Crowd::order(EntityId id) const {
    if (!contains(id)) return blank<MoveOrder>;
    return state_->trips[state_->slots.find(id)].order;
}
bool Crowd::is_stuck(EntityId id) const {
    if (!contains(id)) return false;
    return state_->trips[state_->slots.find(id)].is_stuck;
}
bool Crowd::is_blocked(EntityId id) const {
    if (!contains(id)) return false;
    return state_->trips[state_->slots.find(id)].headway.is_blocked;
}

bool Crowd::is_queueing(EntityId id) const {
    if (!contains(id)) return false;
    return state_->trips[state_->slots.find(id)].headway.is_queueing;
}

std::span<const Location> Crowd::path(EntityId id) const {
    if (!contains(id)) return {};
    const Trip& trip = state_->trips[state_->slots.find(id)];
    return std::span{trip.waypoints}.subspan(trip.next);
}

MoveEvents Crowd::events() const {
    return {state_->arrivals,     state_->dead_ends,  state_->stuck,      state_->blockages,
            state_->link_entries, state_->link_exits, state_->mesh_exits, state_->mesh_returns};
}

SearchStats Crowd::search_stats() const { return state_->planner.stats(); }

void Crowd::describe(EntityId id, Describer& describer) const {
    if (!contains(id)) return;
    const std::uint32_t slot = state_->slots.find(id);
    const Body& body = state_->bodies[slot];
    describer("position", pose(id).position);
    describer("profile", mesh().profiles()[static_cast<std::size_t>(body.profile)].name);
    if (body.has_ground())
        describer("area", mesh().areas()[static_cast<std::size_t>(mesh_of(id).area(body.location))].name);
    const Passage& passage = state_->passages[slot];
    if (body.is_on_link) describer("link", state_->link_name(slot));
    if (body.is_on_link || passage.ticket != 0) describer("passage", passage);
    if (body.def.host_driven) describer("tether", state_->tethers[slot]);
    if (body.has_focus) describer("focus", state_->foci[slot]);
    describer("body", body);
    describer("trip", state_->trips[slot]);
    state_->planner.describe(id, describer);
}

void Crowd::save_member(EntityId id, Writer& writer) const {
    if (!contains(id)) return;
    const std::uint32_t slot = state_->slots.find(id);
    writer("body", state_->bodies[slot]);
    writer("trip", state_->trips[slot]);
    writer("passage", state_->passages[slot]);
    writer("tether", state_->tethers[slot]);
    writer("focus", state_->foci[slot]);
}

void Crowd::save(Writer& writer) const {
    state_->slots.save(writer);
    writer("bodies", state_->bodies);
    writer("trips", state_->trips);
    writer("passages", state_->passages);
    writer("tethers", state_->tethers);
    writer("foci", state_->foci);
    writer("link_names", state_->link_names);
    state_->planner.save(writer);
}

void Crowd::load(Reader& reader, const Entities& entities) {
    State& state = *state_;
    state.note_bearing();
    state.slots.load(reader, entities);
    reader("bodies", state.bodies);
    reader("trips", state.trips);
    const std::size_t count = state.slots.size();
    state.passages.resize(count);
    reader("passages", state.passages);
    state.tethers.resize(count);
    reader("tethers", state.tethers);
    state.foci.resize(count);
    reader("foci", state.foci);
    reader("link_names", state.link_names);
    reader.require(state.bodies.size() == count && state.trips.size() == count && state.passages.size() == count &&
                       state.tethers.size() == count && state.foci.size() == count,
                   "the walkers do not match their ids");
    for (std::size_t slot = 0; slot < count && !reader.failed(); ++slot) {
        reader.require(is_sound(state.bodies[slot], state.trips[slot], state.terrains), "a walker is off the navmesh");
        reader.require(length(state.tethers[slot].velocity) <= 1000 && is_finite(state.passages[slot].origin) &&
                           is_finite(state.foci[slot].point.value_or(Vec3{})),
                       "a walker has a place or a speed that is out of range");
        reader.require(!state.bodies[slot].is_on_link || state.link_names.knows(mesh(), state.passages[slot].link),
                       "a walker is on an unknown link");
    }
    state.planner.load(reader, state.terrains);
}

} // namespace troupe::motion
