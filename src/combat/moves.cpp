// Asking for moves, and going through their timelines.
#include "combat_state.h"

#include <algorithm>

namespace troupe::combat {
namespace {

constexpr float patience = 0.25f;    // Seconds for which a request waits.
constexpr float min_overlap = 0.02f; // Metres.

BladePose between(const BladePose& from, const BladePose& to, float share) {
    return {from.grip + (to.grip - from.grip) * share, from.yaw + (to.yaw - from.yaw) * share,
            from.pitch + (to.pitch - from.pitch) * share};
}

std::uint32_t place_of(const Duellist& one, const Rules& rules, std::string_view kind) {
    const KnownMove* const found = std::ranges::find_if(
        one.moves, [&](const KnownMove& known) { return rules.moves[known.move].asked_as() == kind; });
    return found != one.moves.end() ? static_cast<std::uint32_t>(found - one.moves.begin()) : nobody;
}

} // namespace

Ray Duellist::blade_at(const BladePose& held, Vec3 feet) const {
    const Vec3 grip = feet + lift(right_of(heading) * held.grip.x + heading * held.grip.z, held.grip.y);
    const Vec2 pitch = unit_vector(radians(held.pitch));
    return {grip, grip + lift(rotated(heading, unit_vector(radians(held.yaw))) * pitch.x, pitch.z) * blade.length};
}

BladePose Duellist::pose_in(const MoveDef& move, const Timeline& timeline, float share) const {
    const std::span<const BladePose> swing = move.swing.empty() ? std::span{&blade.rest, 1} : std::span{move.swing};
    const float progress = timeline.progress(doing->elapsed, share);
    // It is raised quickly and then held, so that it can be read.
    if (timeline.phase(doing->elapsed) == MovePhase::wind_up)
        return between(doing->from, swing.front(), 1 - square(1 - progress) * (1 - progress));
    if (timeline.phase(doing->elapsed) == MovePhase::recovery)
        return between(swing.back(), blade.rest, square(progress) * (3 - 2 * progress));
    const float place = progress * static_cast<float>(swing.size() - 1);
    const auto first = std::min(static_cast<std::size_t>(place), swing.size() - 1);
    return between(swing[first], swing[std::min(first + 1, swing.size() - 1)], place - static_cast<float>(first));
}

std::uint32_t Combat::State::move_named(std::string_view name) const {
    const auto found = std::ranges::find(rules.moves, name, &MoveDef::name);
    return found != rules.moves.end() ? static_cast<std::uint32_t>(found - rules.moves.begin()) : nobody;
}

const MoveDef* Combat::State::active_move(AgentId agent) {
    const Duellist* const one = duellist(agent);
    if (one == nullptr || !one->doing || one->doing->elapsed < 0) return nullptr;
    const MoveDef& move = rules.moves[one->doing->move];
    return Timeline{move, clock}.phase(one->doing->elapsed) == MovePhase::active ? &move : nullptr;
}

std::uint32_t Combat::State::answer(const Duellist& one, std::uint32_t known) const {
    const std::uint32_t opening = one.moves[known].ready_at <= clock.now + 1 ? one.moves[known].move : nobody;
    if (!one.doing) return opening;
    const MoveDef& current = rules.moves[one.doing->move];
    const MoveDef& wanted = rules.moves[one.moves[known].move];
    const Timeline timeline{current, clock};
    const Tick elapsed = one.doing->elapsed + 1;
    if (elapsed >= timeline.end) return opening;
    if (one.doing->is_inflicted) return nobody;
    if (current.asked_as() != wanted.asked_as()) return wanted.cancels ? opening : nobody;
    return timeline.phase(elapsed) == MovePhase::recovery ? move_named(current.next) : nobody;
}

void Combat::State::begin_move(AgentId agent, std::uint32_t move, Vec2 way, bool is_inflicted) {
    Duellist& one = *duellist(agent);
    one.doing = {.move = move,
                 .elapsed = -1,
                 .way = rules.moves[move].steered ? normalized(way, -one.facing) : Vec2{},
                 .from = one.pose,
                 .is_inflicted = is_inflicted};
    one.heading = one.facing;
    one.request.reset();
    ++one.begun;
    beginnings.push_back({.agent = agent, .move = &rules.moves[move], .is_inflicted = is_inflicted});
}

// A lunge stops at a body, and a dodge slides round it. Of an overlap, each undoes half.
Vec2 Combat::State::clear_of_others(AgentId agent, Vec2 offset, bool slides) const {
    const std::uint32_t own = slots.find(agent);
    const Body& body = fighters[own].body;
    Vec2 push;
    for_each_near(body.feet, body.feet + lift(offset), body.radius, [&](std::uint32_t slot) {
        const Body& other = fighters[slot].body;
        const float above = other.feet.y - body.feet.y;
        if (slot == own || above >= body.height || -above >= other.height) return;
        const Vec2 towards = normalized(flat(other.feet - body.feet), Vec2{slot > own ? 1.0f : -1.0f, 0});
        const float gap = length(flat(other.feet - body.feet)) - body.radius - other.radius;
        const float closing = dot(offset, towards);
        if (const float room = std::max(gap, 0.0f); closing > room)
            offset = slides ? offset - towards * (closing - room) : offset * (room / closing);
        if (gap < -min_overlap) push = push + towards * (gap / 2);
    });
    return offset + push;
}

void Combat::State::advance(AgentId agent) {
    Duellist& one = *duellist(agent);
    if (const std::uint32_t move = one.request ? answer(one, one.request->known) : nobody; move != nobody) {
        KnownMove& known = one.moves[one.request->known];
        known = {known.move, clock.now + 1, clock.now + 1 + clock.ticks(rules.moves[move].cooldown)};
        begin_move(agent, move, one.request->way, false);
    }
    if (one.request && clock.now - one.request->asked_at >= clock.ticks(patience)) one.request.reset();
    if (one.doing && ++one.doing->elapsed >= Timeline{rules.moves[one.doing->move], clock}.end) one.doing.reset();
    Stride stride{agent};
    if (one.doing) {
        const MoveDef& move = rules.moves[one.doing->move];
        const Timeline timeline{move, clock};
        const MovePhase phase = timeline.phase(one.doing->elapsed);
        if (move.damage > 0 && phase != MovePhase::wind_up) stride.facing = one.heading;
        if (phase == MovePhase::active)
            stride.offset = (move.steered ? one.doing->way : one.heading) *
                            (move.advance / static_cast<float>(timeline.recovery_from - timeline.active_from));
        for (const NotifyDef& notify : move.notifies) {
            if (std::min(clock.ticks(notify.at), timeline.end - 1) == one.doing->elapsed)
                notifies.push_back({agent, &move, &notify, one.doing->is_inflicted});
        }
        one.pose = one.pose_in(move, timeline, 1);
    } else {
        one.pose = between(one.pose, one.blade.rest, std::min(12 * clock.step(), 1.0f));
    }
    if (stride.facing == Vec2{}) one.heading = one.facing;
    stride.offset = clear_of_others(agent, stride.offset, one.doing && one.doing->way != Vec2{});
    if (stride.offset != Vec2{} || stride.facing != Vec2{}) strides.push_back(stride);
}

std::span<const Stride> Combat::advance_moves(const Clock& clock) {
    State& state = *state_;
    const auto empty = [&](auto&... lists) { ((lists.clear(), lists.reserve(4 * state.duellists.size())), ...); };
    empty(state.strides, state.beginnings, state.notifies, state.blocks, state.evasions);
    if (state.duellists.empty()) return {};
    state.clock = {clock.now - 1, clock.tick_rate};
    sort_bodies();
    for (const AgentId agent : duellists()) {
        const Fighter* const fighter = state.find(agent);
        if (fighter != nullptr && !fighter->is_aside) {
            state.advance(agent);
            continue;
        }
        Duellist& one = *state.duellist(agent);
        one.doing.reset();
        one.request.reset();
        one.earlier_feet.reset();
    }
    return state.strides;
}

bool Combat::perform(AgentId agent, std::string_view kind, Vec2 way) {
    Duellist* const one = state_->find(agent) != nullptr ? state_->duellist(agent) : nullptr;
    const std::uint32_t known = one != nullptr ? place_of(*one, rules(), kind) : nobody;
    if (known == nobody || !is_finite(lift(way))) return false;
    one->request = {known, normalized(way), std::max<Tick>(state_->clock.now, 0)};
    return true;
}

void Combat::withdraw(AgentId agent) {
    if (Duellist* const one = state_->duellist(agent)) one->request.reset();
}

bool Combat::can_perform(AgentId agent, std::string_view kind) const {
    const Duellist* const one = state_->find(agent) != nullptr ? state_->duellist(agent) : nullptr;
    const std::uint32_t known = one != nullptr ? place_of(*one, rules(), kind) : nobody;
    return known != nobody && state_->answer(*one, known) != nobody;
}

std::span<const AgentId> Combat::duellists() const { return state_->duellist_slots.ids(); }

std::optional<MeleeView> Combat::melee(AgentId agent) const {
    const Duellist* const one = state_->duellist(agent);
    if (one == nullptr) return std::nullopt;
    const Ray blade = one->blade_at(one->pose, state_->fighters[state_->slots.find(agent)].raised_body().feet);
    MeleeView view{.grip = blade.from,
                   .tip = blade.to,
                   .doing = doing(agent),
                   .is_waiting = one->request.has_value(),
                   .number = one->begun};
    for (const KnownMove& known : one->moves)
        view.kinds.push_back({&rules().moves[known.move], known.spent_at, known.ready_at});
    return view;
}

std::optional<Doing> Combat::doing(AgentId agent) const {
    const Duellist* const one = state_->duellist(agent);
    if (one == nullptr || !one->doing) return std::nullopt;
    const MoveDef& move = rules().moves[one->doing->move];
    const Timeline timeline{move, state_->clock};
    const Tick elapsed = std::max<Tick>(one->doing->elapsed, 0);
    return Doing{&move, timeline.phase(elapsed), timeline.progress(elapsed, one->doing->elapsed < 0 ? 0 : 1),
                 one->doing->is_inflicted};
}

} // namespace troupe::combat
