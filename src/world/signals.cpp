#include "signals.h"

#include <utility>

namespace troupe {
namespace {

// Metres. The gap keeps a target at the edge from coming close again and again.
constexpr float close_within = 2;
constexpr float close_no_more = 3;

brain::Message about(brain::Name topic, AgentId target, Vec3 position) {
    return {.topic = topic, .sender = target, .value = brain::to_cell(position)};
}

} // namespace

void signal_percepts(const sense::Perception& perception, SignalTo post) {
    const auto is_hostile = [&](const sense::Percept& percept) {
        return perception.attitude(percept.observer, percept.target) == sense::Attitude::hostile;
    };
    const auto tell = [&](brain::Name topic, const sense::Percept& percept) {
        post(percept.observer, about(topic, percept.target, percept.position));
    };
    const sense::Percepts percepts = perception.percepts();
    for (const sense::Percept& glimpsed : percepts.suspected) tell("OnSomethingSeen", glimpsed);
    for (const sense::Percept& seen : percepts.seen) {
        if (is_hostile(seen)) tell("OnEnemySeen", seen);
    }
    for (const sense::Percept& heard : percepts.heard)
        is_hostile(heard) ? tell("OnThreateningSoundHeard", heard) : tell("OnInterestingSoundHeard", heard);
    for (const sense::Percept& lost : percepts.lost) {
        // Not while another enemy in view has its attention. A target that is gone has no faction any more.
        const sense::Contact* const attended = perception.attended(lost.observer);
        if (attended != nullptr && !attended->visible && is_hostile(lost)) tell("OnLostSightOfTarget", lost);
    }
}

void signal_moves(const motion::MoveEvents& moves, SignalTo post) {
    for (const AgentId agent : moves.arrivals) post(agent, {.topic = "OnArrived"});
    for (const AgentId agent : moves.dead_ends) post(agent, {.topic = "OnNoPathFound"});
}

void signal_changes(const nodes::Actor& actor, Signalled& told, FunctionRef<void(const brain::Message&)> post) {
    const sense::Contact* const contact = actor.attended();
    const AgentId target = contact != nullptr ? contact->target : AgentId{};
    if (const AgentId before = std::exchange(told.attended, target); before != target) {
        told.is_close = false;
        if (contact == nullptr && !actor.is_alive(before)) post({.topic = "OnLostSightOfTarget", .sender = before});
        post(contact != nullptr ? about("OnNewAttentionTarget", target, contact->position)
                                : brain::Message{.topic = "OnNoTarget", .sender = before});
    }
    const bool is_close =
        contact != nullptr && contact->visible &&
        distance(contact->position, actor.pose().position) <= (told.is_close ? close_no_more : close_within);
    if (!std::exchange(told.is_close, is_close) && is_close) post(about("OnCloseContact", target, contact->position));
    const bool is_moving = actor.move_status() == motion::MoveStatus::moving;
    if (!std::exchange(told.is_moving, is_moving) && is_moving) post({.topic = "OnPathFound"});
}

} // namespace troupe
