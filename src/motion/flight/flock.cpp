// A flock's members, orders and saves.
#include "charting.h"
#include "flock_state.h"
#include "strangers.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>

namespace troupe::motion {
namespace {

using flight::Course;
using flight::Flyer;

constexpr float same_place = 0.5f; // Metres. One that stops short can coast a little way.

bool is_sound(const Flyer& flyer, const Course& course, const FlightVolume& volume) {
    const auto is_modest = [](Vec3 vector) { return length(vector) <= 1000; };
    const auto is_clear = [&](Vec3 point) { return volume.is_clear(point); };
    const bool is_path_sound = course.has_path() ? course.next > 0 && course.next < course.waypoints.size() &&
                                                       std::ranges::all_of(course.waypoints, is_clear)
                                                 : course.next == 0;
    const bool is_aimed = has_goal(course.status) ? is_clear(course.goal) : !course.wants_path && !course.has_path();
    return is_path_sound && is_aimed && is_clear(flyer.position) && flyer.def.radius <= volume.radius() &&
           is_modest(flyer.residue) && is_modest(flyer.velocity) && is_modest(lift(flyer.facing)) &&
           is_modest(lift(flyer.gaze)) && is_modest(flyer.precedence.heading) && is_modest(flyer.precedence.onwards) &&
           is_modest(flyer.strait) && is_finite(flyer.focus.point.value_or(Vec3{})) && is_finite(course.order.goal) &&
           is_finite(course.order.facing) && is_finite(course.goal) && is_finite(course.advance.anchor);
}

} // namespace

Flock::Flock(const FlightVolume& volume, Scheduler* scheduler, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(volume, scheduler, memory)) {}
Flock::Flock(Flock&&) noexcept = default;
Flock& Flock::operator=(Flock&&) noexcept = default;
Flock::~Flock() = default;

const FlightVolume& Flock::volume() const { return state_->volume; }

Result<Vec3> Flock::find_room(Vec3 position, const FlyerDef& def) const {
    if (const auto valid = validate(def); !valid) return valid.error();
    if (volume().empty()) return Error{"a flyer needs a flight volume, and there is none"};
    if (def.radius > volume().radius()) {
        return Error{"the flyer's radius is " + to_text(def.radius) + " m, but the flight volume was baked for " +
                     to_text(volume().radius()) + " m"};
    }
    auto air = volume().snap(position);
    if (!air) return air;
    return flight::raised(volume(), position, *air, def.flying.height);
}

Result<void> Flock::add(EntityId id, Vec3 position, Vec3 facing, const FlyerDef& def) {
    if (!id || contains(id)) return Error{"the id is null, or already in the flock"};
    if (!is_finite(facing)) return Error{"the facing is not finite"};
    const auto room = find_room(position, def);
    if (!room) return room.error();
    state_->slots.add(id);
    state_->courses.emplace_back();
    state_->outcomes.emplace_back();
    Flyer& flyer = state_->flyers.emplace_back();
    flyer.def = def;
    flyer.position = *room;
    flyer.facing = normalized(flat(facing), flyer.facing);
    return {};
}

void Flock::remove(EntityId id) {
    if (contains(id)) remove_slot(state_->slots.remove(id), state_->flyers, state_->courses, state_->outcomes);
}

bool Flock::contains(EntityId id) const { return state_->slots.contains(id); }
std::span<const EntityId> Flock::members() const { return state_->slots.ids(); }

bool Flock::move_to(EntityId id, const MoveOrder& order) {
    const bool is_valid = is_finite(order.goal) && is_finite(order.facing) && order.gait <= Gait::sprint &&
                          order.speed >= 0 && order.tolerance >= 0;
    if (!is_valid || !contains(id)) return false;
    Flyer& flyer = state_->flyer(id);
    Course& course = state_->course(id);
    if (!has_goal(course.status)) course.advance = {.anchor = flyer.position};
    flight::set_goal(course, flyer, volume(), order.goal);
    course.is_hopeless = false;
    course.order = order;
    set_speed(id, order.speed, order.gait);
    flyer.gaze = {};
    return true;
}

std::optional<Vec3> Flock::place_for(EntityId id, Vec3 goal) const {
    if (!contains(id)) return {};
    const std::optional<Vec3> air = volume().locate(goal);
    return air ? std::optional{flight::raised(volume(), goal, *air, def(id).flying.height)} : std::nullopt;
}

bool Flock::would_fail_again(EntityId id, const MoveOrder& order) const {
    if (!contains(id)) return false;
    const Course& course = state_->course(id);
    return course.is_hopeless && order.goal == course.order.goal && order.tolerance <= course.order.tolerance &&
           distance(state_->flyer(id).position, course.advance.anchor) < same_place;
}

void Flock::set_speed(EntityId id, float speed, Gait gait) {
    if (!contains(id)) return;
    if (!(speed >= 0) || gait > Gait::sprint) return;
    MoveOrder& order = state_->course(id).order;
    order.speed = std::min(speed, def(id).gaits.speed_of(gait));
    order.gait = gait;
}

void Flock::set_top_speed(EntityId id, float speed) {
    if (!contains(id)) return;
    state_->flyer(id).def.max_speed = speed;
}

void Flock::stop(EntityId id) {
    if (!contains(id)) return;
    state_->course(id).end(MoveStatus::idle);
}

void Flock::face(EntityId id, Vec3 direction) {
    if (!contains(id)) return;
    state_->flyer(id).gaze = is_finite(direction) ? normalized(flat(direction)) : Vec2{};
}

bool Flock::set_focus(EntityId id, const Focus& focus) {
    if (!contains(id)) return false;
    if (!is_finite(focus.point.value_or(Vec3{})) || (focus.walker && (focus.walker == id || !contains(focus.walker))))
        return false;
    state_->flyer(id).focus = focus;
    state_->flyer(id).gaze = {};
    return true;
}

void Flock::move_focus(EntityId id, std::optional<Vec3> point) {
    if (!contains(id)) return;
    state_->flyer(id).focus = {.point = point};
}

Result<void> Flock::teleport(EntityId id, Vec3 position, Vec3 facing) {
    if (!contains(id)) return no_member();
    if (!is_finite(facing)) return Error{"the facing is not finite"};
    const auto room = find_room(position, def(id));
    if (!room) return room.error();
    Flyer& flyer = state_->flyer(id);
    flyer.position = *room;
    flyer.facing = normalized(flat(facing), flyer.facing);
    flyer.velocity = flyer.residue = {};
    flyer.impatience = 0;
    flyer.lookout = infinity;
    flyer.precedence = {};
    flyer.strait = {};
    Course& course = state_->course(id);
    course.drop_path();
    course.wants_path = has_goal(course.status);
    course.is_hopeless = false;
    if (has_goal(course.status)) course.advance = {.anchor = *room};
    return {};
}

const FlyerDef& Flock::def(EntityId id) const {
    if (!contains(id)) return blank<FlyerDef>;
    return state_->flyer(id).def;
}

Pose Flock::pose(EntityId id) const {
    if (!contains(id)) return {};
    const Flyer& flyer = state_->flyer(id);
    return {.position = flyer.position,
            .velocity = flyer.velocity,
            .facing = lift(flyer.facing),
            .desired_velocity = flyer.velocity};
}

MoveStatus Flock::status(EntityId id) const {
    if (!contains(id)) return {};
    return state_->course(id).status;
}
bool Flock::is_stuck(EntityId id) const {
    if (!contains(id)) return false;
    return state_->course(id).advance.is_stuck;
}
bool Flock::is_blocked(EntityId id) const {
    if (!contains(id)) return false;
    return state_->course(id).advance.is_blocked;
}

std::span<const Vec3> Flock::path(EntityId id) const {
    if (!contains(id)) return {};
    const Course& course = state_->course(id);
    return std::span{course.waypoints}.subspan(course.next);
}

MoveEvents Flock::events() const {
    return {.arrivals = state_->arrivals,
            .dead_ends = state_->dead_ends,
            .stuck = state_->stuck,
            .blockages = state_->blockages};
}

SearchStats Flock::search_stats() const { return state_->stats; }

void Flock::describe(EntityId id, Describer& describer) const {
    if (!contains(id)) return;
    describer("position", state_->flyer(id).position);
    describer("flyer", state_->flyer(id));
    describer("trip", state_->course(id));
}

void Flock::save_member(EntityId id, Writer& writer) const {
    if (!contains(id)) return;
    writer("flyer", state_->flyer(id));
    writer("course", state_->course(id));
}

void Flock::save(Writer& writer) const {
    state_->slots.save(writer);
    writer("flyers", state_->flyers);
    writer("courses", state_->courses);
}

void Flock::load(Reader& reader, const Entities& entities) {
    State& state = *state_;
    state.slots.load(reader, entities);
    reader("flyers", state.flyers);
    reader("courses", state.courses);
    const std::size_t count = state.slots.size();
    state.outcomes.resize(count);
    reader.require(state.flyers.size() == count && state.courses.size() == count, "the flyers do not match their ids");
    for (std::size_t slot = 0; slot < count && !reader.failed(); ++slot) {
        reader.require(is_sound(state.flyers[slot], state.courses[slot], state.volume),
                       "a flyer is outside the flight volume, or has a place or a speed that is out of range");
    }
}

} // namespace troupe::motion
