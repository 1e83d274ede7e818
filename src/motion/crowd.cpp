// A crowd's members, orders and saves.
#include "crowd_state.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>

namespace troupe::motion {
namespace {

bool is_sound(const Body& body, const Trip& trip, const NavMesh& mesh) {
    const auto is_modest = [](Vec2 vector) { return length(vector) <= 1000; };
    return mesh.holds(body.location) && is_modest(body.velocity) && is_modest(body.intent) && is_modest(body.facing) &&
           is_modest(body.gaze) && is_modest(body.claim.heading) &&
           trip.next < std::max<std::size_t>(trip.waypoints.size(), 1) &&
           std::ranges::all_of(trip.waypoints, [&](const Location& place) { return mesh.holds(place); });
}

} // namespace

Crowd::Crowd(NavMesh mesh, Scheduler* scheduler, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(std::move(mesh), scheduler, memory)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

Result<void> Crowd::add(EntityId id, Vec3 position, Vec3 facing, const WalkerDef& def) {
    if (!id || contains(id)) return Error{"the id is null, or already in the crowd"};
    if (auto valid = validate(def); !valid) return valid;
    if (!is_finite(facing)) return Error{"the facing is not finite"};
    const auto location = state_->mesh.snap(position);
    if (!location) return location.error();
    state_->slots.add(id);
    state_->trips.emplace_back();
    Body& body = state_->bodies.emplace_back();
    body.def = def;
    body.location = *location;
    body.elevation = state_->mesh.height(*location);
    body.facing = normalized(flat(facing), body.facing);
    return {};
}

void Crowd::remove(EntityId id) {
    if (contains(id)) remove_slot(state_->slots.remove(id), state_->bodies, state_->trips);
}

bool Crowd::contains(EntityId id) const { return state_->slots.contains(id); }
std::span<const EntityId> Crowd::members() const { return state_->slots.ids(); }

bool Crowd::move_to(EntityId id, const MoveOrder& order) {
    const bool is_valid = is_finite(order.goal) && order.speed >= 0 && order.tolerance >= 0;
    if (!is_valid || !contains(id)) return false;
    Body& body = state_->bodies[state_->slots.find(id)];
    Trip& trip = state_->trips[state_->slots.find(id)];
    if (!has_goal(trip.status)) trip.anchor = body.location.point;
    trip.status = MoveStatus::planning;
    trip.wants_path = true;
    trip.order = order;
    body.gaze = {};
    return true;
}

void Crowd::set_speed(EntityId id, float speed) {
    if (speed >= 0) state_->trips[state_->slots.find(id)].order.speed = speed;
}

void Crowd::stop(EntityId id) { state_->trips[state_->slots.find(id)].end(MoveStatus::idle); }

void Crowd::face(EntityId id, Vec3 direction) {
    state_->bodies[state_->slots.find(id)].gaze = is_finite(direction) ? normalized(flat(direction)) : Vec2{};
}

Pose Crowd::pose(EntityId id) const {
    const Body& body = state_->bodies[state_->slots.find(id)];
    return {state_->mesh.lattice().to_world(body.location.point, body.elevation), lift(body.velocity),
            lift(body.facing)};
}

const WalkerDef& Crowd::def(EntityId id) const { return state_->bodies[state_->slots.find(id)].def; }
const Location& Crowd::location(EntityId id) const { return state_->bodies[state_->slots.find(id)].location; }
MoveStatus Crowd::status(EntityId id) const { return state_->trips[state_->slots.find(id)].status; }
bool Crowd::is_stalled(EntityId id) const { return state_->trips[state_->slots.find(id)].is_stalled; }

std::span<const Location> Crowd::path(EntityId id) const {
    const Trip& trip = state_->trips[state_->slots.find(id)];
    return std::span{trip.waypoints}.subspan(trip.next);
}

MoveEvents Crowd::events() const { return {state_->arrivals, state_->dead_ends, state_->stalls}; }

void Crowd::describe(EntityId id, Describer& describer) const {
    describer("position", pose(id).position);
    describer("body", state_->bodies[state_->slots.find(id)]);
    describer("trip", state_->trips[state_->slots.find(id)]);
}

void Crowd::save(Writer& writer) const {
    state_->slots.save(writer);
    writer("bodies", state_->bodies);
    writer("trips", state_->trips);
}

void Crowd::load(Reader& reader, const Entities& entities) {
    State& state = *state_;
    state.slots.load(reader, entities);
    reader("bodies", state.bodies);
    reader("trips", state.trips);
    const std::size_t count = state.slots.size();
    reader.require(state.bodies.size() == count && state.trips.size() == count, "the walkers do not match their ids");
    for (std::size_t slot = 0; slot < count && !reader.failed(); ++slot) {
        reader.require(is_sound(state.bodies[slot], state.trips[slot], state.mesh), "a walker is off the navmesh");
    }
}

} // namespace troupe::motion
