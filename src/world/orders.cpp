// The host's orders to bodies.
#include "world_state.h"

namespace troupe {
namespace {

Error not_on_link() { return Error{"the agent is not on a link"}; }

} // namespace

Result<void> World::State::expect_walker(AgentId agent, std::string_view what) const {
    if (!agents.contains(agent)) return stale_id();
    if (!movers.flies(agent)) return {};
    return Error{"'" + std::string{entities.name(agent)} + "' flies, and flyers have no " + std::string{what}};
}

bool World::move_to(AgentId agent, Vec3 goal) { return give_order(agent, {.goal = goal}); }

bool World::give_order(AgentId agent, const motion::MoveOrder& order) {
    if (state_->is_locked) return false;
    motion::MoveOrder in_level = order;
    in_level.goal = order.goal + state_->origin;
    return state_->movers.move_to(agent, in_level);
}

bool World::stop(AgentId agent) {
    if (state_->is_locked) return false;
    if (!state_->agents.contains(agent)) return false;
    state_->movers.stop(agent);
    state_->wake(agent);
    return true;
}

Result<void> World::set_stance(AgentId agent, motion::Stance stance) {
    if (state_->is_locked) return locked();
    if (auto walks = state_->expect_walker(agent, "stances"); !walks) return walks;
    if (stance > motion::Stance::crouch) return Error{"there is no such stance"};
    state_->movers.set_stance(agent, stance);
    return {};
}

Result<void> World::set_focus(AgentId agent, const motion::Focus& focus) {
    if (state_->is_locked) return locked();
    if (!state_->agents.contains(agent)) return stale_id();
    motion::Focus in_level = focus;
    if (focus.point) in_level.point = *focus.point + state_->origin;
    if (!state_->movers.set_focus(agent, in_level)) return Error{"a focus is another living agent, or a finite point"};
    return {};
}

Result<void> World::report(AgentId agent, Vec3 position, Vec3 facing) {
    if (state_->is_locked) return locked();
    if (auto walks = state_->expect_walker(agent, "bodies that the host moves: teleport it"); !walks) return walks;
    if (state_->movers.travels(agent))
        return Error{"the host does not move this agent: make it host_driven, or teleport it"};
    auto reported = state_->movers.crowd().report(agent, position + state_->origin, facing);
    if (reported) state_->show_pose(agent);
    return reported;
}

Result<void> World::teleport(AgentId agent, Vec3 position, Vec3 facing) {
    if (state_->is_locked) return locked();
    if (!state_->agents.contains(agent)) return stale_id();
    auto moved = state_->movers.teleport(agent, position + state_->origin, facing);
    if (moved) state_->show_pose(agent);
    return moved;
}

Result<void> World::finish_link(AgentId agent) {
    if (state_->is_locked) return locked();
    if (auto walks = state_->expect_walker(agent, "links"); !walks) return walks;
    if (state_->movers.travels(agent)) return not_on_link();
    return state_->movers.crowd().finish_link(agent);
}

Result<void> World::abort_link(AgentId agent) {
    if (state_->is_locked) return locked();
    if (auto walks = state_->expect_walker(agent, "links"); !walks) return walks;
    if (state_->movers.travels(agent)) return not_on_link();
    return state_->movers.crowd().abort_link(agent);
}

Result<void> World::set_profile(AgentId agent, std::string_view profile) {
    if (state_->is_locked) return locked();
    if (auto walks = state_->expect_walker(agent, "profiles"); !walks) return walks;
    const auto id = navmesh().find_profile(profile);
    if (!id) return id.error();
    state_->movers.set_profile(agent, *id);
    return {};
}

} // namespace troupe
