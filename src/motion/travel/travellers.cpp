// The members of Travellers, their orders, and saves.
#include "travellers_state.h"
#include "trip.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/detail/growth.h>
#include <troupe/core/validate.h>

namespace troupe::motion {

Travellers::State::State(const NavMesh& mesh, Scheduler* jobs, std::pmr::memory_resource* resource)
    : scheduler(jobs),
      memory(resource),
      paths(resource),
      defs(resource),
      slots(memory),
      all(memory),
      leaders(memory),
      retinues(memory),
      news(memory),
      searches(memory),
      arrivals_due(memory),
      filings(memory),
      grid(memory),
      finders(memory),
      arrivals(memory),
      dead_ends(memory) {
    use(mesh);
}

void Travellers::State::use(const NavMesh& mesh) {
    meshes.clear();
    for (std::size_t profile = 0; profile < mesh.profiles().size(); ++profile)
        meshes.push_back(mesh.with_profile(static_cast<ProfileId>(profile)));
    for (PathFinder& finder : finders) finder.use(mesh);
}

void Travellers::State::enrol(EntityId id) {
    extend_to(news, static_cast<std::uint32_t>(news_count + all.size()));
    if ((*this)[id].has_news) news[news_count++] = id;
    schedule(id);
}

Traveller& Travellers::State::change(EntityId id) {
    Traveller& one = (*this)[id];
    if (!std::exchange(one.has_news, true)) news[news_count.fetch_add(1, std::memory_order_relaxed)] = id;
    return one;
}

void Travellers::State::start_over(Traveller& one) const {
    one.halt(clock, mesh_of(one));
    one.is_hopeless = false;
    if (one.status != MoveStatus::moving) return;
    one.status = MoveStatus::planning;
    one.asked_at = clock.now;
}

Travellers::Travellers(const NavMesh& mesh, Scheduler* scheduler, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(mesh, scheduler, memory)), slots_(&state_->slots) {}
Travellers::Travellers(Travellers&&) noexcept = default;
Travellers& Travellers::operator=(Travellers&&) noexcept = default;
Travellers::~Travellers() = default;

Result<void> Travellers::admit(EntityId id, const Portable& walker) {
    State& state = *state_;
    if (!id || contains(id)) return Error{"the id is null, or already travels"};
    if (auto valid = validate(walker.def); !valid) return valid;
    if (!is_finite(walker.facing) || !is_valid(walker.order)) return Error{"the facing or the order is not valid"};
    if (static_cast<std::size_t>(walker.def.profile) >= state.meshes.size())
        return Error{"the navmesh has no such profile"};
    const NavMesh& mesh = state.meshes[static_cast<std::size_t>(walker.def.profile)];
    const Result<Location> ground = mesh.snap(walker.position);
    if (!ground) return ground.error();
    state.slots.add(id);
    make_room_sparingly(state.all);
    Traveller& one = state.all.emplace_back(&state.paths);
    one.def = state.defs.share(walker.def);
    one.position = mesh.position(*ground);
    one.facing = normalized(flat(walker.facing), one.facing);
    one.stance = walker.stance;
    one.wishes = {.stance = one.stance, .profile = one.def->profile};
    one.order = walker.order;
    one.status = has_goal(walker.status) ? MoveStatus::planning : walker.status;
    one.asked_at = state.clock.now;
    state.enrol(id);
    return {};
}

void Travellers::remove(EntityId id) {
    State& state = *state_;
    if (!contains(id)) return;
    static_cast<void>(disband(id));
    for (Agenda* const agenda : {&state.searches, &state.arrivals_due, &state.filings}) agenda->set(id, never);
    state.grid.remove(id.index);
    remove_slot(state.slots.remove(id), state.all);
}

Portable Travellers::portable(EntityId id) const {
    const Traveller& one = (*state_)[id];
    const Pose now = pose(id);
    Portable walker{*one.def, now.position, now.facing, now.velocity, one.wishes.stance, one.status, one.order};
    walker.def.profile = one.wishes.profile;
    if (!one.walks()) return walker;
    if (const Progress progress = one.progress_at(one.metres_at(state_->clock)); progress.ahead->ends_link)
        walker.position = progress.share < 0.5f ? progress.behind().point : progress.ahead->point;
    return walker;
}

bool Travellers::move_to(EntityId id, const MoveOrder& order) {
    if (!is_valid(order) || !contains(id)) return false;
    Traveller& one = state_->change(id);
    // One that is given order after order keeps its place in the queue.
    if (std::exchange(one.status, MoveStatus::planning) != MoveStatus::planning) one.asked_at = state_->clock.now;
    one.wishes.halts = true;
    one.is_hopeless = false;
    one.leader = {};
    one.order = order;
    one.order.speed = std::min(order.speed, one.def->gaits.speed_of(order.gait));
    return true;
}

bool Travellers::would_fail_again(EntityId id, const MoveOrder& order) const {
    const Traveller& one = (*state_)[id];
    return one.is_hopeless && order.goal == one.order.goal && order.tolerance <= one.order.tolerance;
}

void Travellers::set_speed(EntityId id, float speed, Gait gait) {
    if (!(speed >= 0) || gait > Gait::sprint) return;
    Traveller& one = (*state_)[id];
    one.order.speed = std::min(speed, one.def->gaits.speed_of(gait));
    one.order.gait = gait;
    if (one.status == MoveStatus::moving && one.speed != one.speed_for(one.order)) state_->change(id);
}

void Travellers::stop(EntityId id) {
    Traveller& one = state_->change(id);
    one.status = MoveStatus::idle;
    one.leader = {};
    one.is_hopeless = false;
    one.wishes.halts = true;
}

void Travellers::face(EntityId id, Vec3 direction) {
    if (is_finite(direction) && flat(direction) != Vec2{})
        state_->change(id).wishes.facing = normalized(flat(direction));
}

void Travellers::set_stance(EntityId id, Stance stance) { state_->change(id).wishes.stance = stance; }

bool Travellers::set_profile(EntityId id, ProfileId profile) {
    if (static_cast<std::size_t>(profile) >= state_->meshes.size()) return false;
    state_->change(id).wishes.profile = profile;
    return true;
}

Result<void> Travellers::teleport(EntityId id, Vec3 position, Vec3 facing) {
    if (!is_finite(facing)) return Error{"the facing is not finite"};
    const Result<Location> ground = mesh_of(id).snap(position);
    if (!ground) return ground.error();
    Traveller& one = state_->change(id);
    state_->start_over(one);
    one.position = mesh_of(id).position(*ground);
    one.facing = normalized(flat(facing), one.facing);
    state_->file(id);
    return {};
}

const WalkerDef& Travellers::def(EntityId id) const { return *(*state_)[id].def; }
Vec3 Travellers::rough_position(EntityId id) const { return (*state_)[id].rough_position(state_->clock); }
const NavMesh& Travellers::mesh_of(EntityId id) const { return state_->mesh_of((*state_)[id]); }
std::optional<Location> Travellers::location(EntityId id) const { return mesh_of(id).locate(portable(id).position); }
MoveStatus Travellers::status(EntityId id) const { return (*state_)[id].status; }

Tick Travellers::ticks_waiting(EntityId id) const {
    return status(id) == MoveStatus::planning ? state_->clock.now - (*state_)[id].asked_at : 0;
}

Pose Travellers::pose(EntityId id) const {
    const Traveller& one = (*state_)[id];
    const NavMesh& mesh = state_->mesh_of(one);
    Pose pose{.position = one.exact_position(state_->clock, mesh),
              .facing = lift(one.facing),
              .stance = one.stance,
              .stature = one.stance == Stance::crouch ? one.def->crouch.height : 1};
    if (!one.walks()) return pose;
    const Progress progress = one.progress_at(one.metres_at(state_->clock));
    pose.facing = lift(progress.heading(one.facing));
    pose.desired_velocity = pose.velocity = pose.facing * one.speed;
    if (!progress.ahead->ends_link) return pose;
    pose.link = "link"; // A path keeps no names, since those can go.
    pose.link_end = progress.ahead->point;
    return pose;
}

std::vector<Vec3> Travellers::path(EntityId id) const {
    const Traveller& one = (*state_)[id];
    if (!one.walks()) return {};
    const std::span ahead{one.progress_at(one.metres_at(state_->clock)).ahead, &one.path.back() + 1};
    std::vector<Vec3> points(ahead.size());
    std::ranges::transform(ahead, points.begin(), &Milepost::point);
    return points;
}

void Travellers::for_each_near(Vec3 centre, float radius, FunctionRef<void(EntityId, Vec3)> visit) const {
    state_->grid.for_each_near(centre, radius, [&](std::uint32_t index) {
        const EntityId id = state_->slots.with_index(index);
        const Vec3 position = rough_position(id);
        if (length_squared(flat(position - centre)) <= square(radius)) visit(id, position);
    });
}

void Travellers::describe(EntityId id, Describer& describer) const {
    describer("position", pose(id).position);
    describer.group("traveller", [&] { (*state_)[id].tell(describer); });
    if (formation(id) != nullptr) describer("formation", state_->retinues[state_->leaders.find(id)]);
}

void Travellers::save_member(EntityId id, Writer& writer) const { (*state_)[id].tell(writer); }

void Travellers::save(Writer& writer) const {
    const State& state = *state_;
    writer("now", state.clock.now);
    writer("tick_rate", state.clock.tick_rate);
    state.slots.save(writer);
    writer.groups("travellers", state.all.size(), [&](std::size_t slot) { state.all[slot].tell(writer); });
    writer.group("leaders", [&] { state.leaders.save(writer); });
    writer("retinues", state.retinues);
}

void Travellers::load(Reader& reader, const Entities& entities) {
    State& state = *state_;
    reader("now", state.clock.now, Range{Tick{0}, Tick{1} << 60});
    reader("tick_rate", state.clock.tick_rate, Range{1, 1000});
    state.slots.load(reader, entities);
    reader.groups("travellers", [&](std::size_t) {
        WalkerDef def;
        reader("def", def);
        Traveller& one = state.all.emplace_back(&state.paths);
        one.def = state.defs.share(def);
        one.fields(reader);
    });
    reader.group("leaders", [&] { state.leaders.load(reader, entities); });
    reader("retinues", state.retinues);
    const auto is_sound = [&](const Traveller& one) {
        std::size_t superiors = 0;
        for (EntityId above = one.leader; contains(above) && superiors <= state.all.size(); ++superiors)
            above = state[above].leader;
        return one.is_sound() &&
               static_cast<std::size_t>(std::max(one.def->profile, one.wishes.profile)) < state.meshes.size() &&
               superiors <= state.all.size() && (!one.leader || state.leaders.contains(one.leader));
    };
    const bool is_whole = state.all.size() == state.slots.size() && state.retinues.size() == state.leaders.size() &&
                          std::ranges::all_of(state.leaders.ids(), [&](EntityId id) { return contains(id); });
    if (!reader.require(is_whole && std::ranges::all_of(state.all, is_sound), "its travellers are damaged")) return;
    for (const EntityId id : members()) state.enrol(id);
}

} // namespace troupe::motion
