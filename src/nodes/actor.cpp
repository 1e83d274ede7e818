#include <troupe/nodes/actor.h>

namespace troupe::nodes {

brain::Status Actor::follow_move() {
    if (stage_.crowd.is_stalled(id_)) stop();
    if (has_goal(move_status())) return brain::Status::running;
    return move_status() == motion::MoveStatus::arrived ? brain::Status::success : brain::Status::failure;
}

std::optional<Vec3> Actor::whereabouts(const std::optional<brain::Place>& place) const {
    if (!place) return std::nullopt;
    if (!place->agent) return place->point;
    if (const sense::Contact* known = contact(place->agent)) return known->position;
    const sense::Perception& perception = stage_.perception;
    const sense::Attitude attitude =
        perception.factions().attitude(perception.faction(id_), perception.faction(place->agent));
    if (!stage_.crowd.contains(place->agent) || attitude == sense::Attitude::hostile) return std::nullopt;
    return stage_.crowd.pose(place->agent).position;
}

float Actor::touching_distance(AgentId other) const {
    return stage_.crowd.contains(other) ? stage_.crowd.def(id_).radius + stage_.crowd.def(other).radius : 0;
}

} // namespace troupe::nodes
