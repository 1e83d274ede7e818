// What a host sees of an entity.
#include "world_state.h"

#include <algorithm>

namespace troupe {
namespace {

void describe_query(const nodes::Asking& asking, Describer& describer) {
    if (asking.last_ticket == 0) return;
    const std::span<const query::Candidate> all = asking.run.candidates();
    describer.group("query", [&] {
        describer("name", asking.name);
        describer("outcome", asking.run.outcome());
        describer("option", asking.run.option());
        describer("points", all.size());
        describer("dropped", std::ranges::count_if(all, &query::Candidate::is_dropped));
        describer("work", asking.run.work());
        const std::span<const std::uint32_t> winners = asking.run.winners();
        if (!winners.empty() && winners.front() < all.size()) describer("winner", all[winners.front()]);
    });
}

} // namespace

std::optional<AgentView> World::agent(AgentId agent) const {
    const State& state = *state_;
    if (!state.agents.contains(agent)) return std::nullopt;
    const motion::Pose pose = state.movers.pose(agent);
    const bool flies = state.movers.flies(agent);
    return AgentView{
        .name = state.entities.name(agent),
        .position = pose.position - state.origin,
        .velocity = pose.velocity,
        .facing = pose.facing,
        .move_status = state.movers.status(agent),
        .is_blocked = state.movers.is_blocked(agent),
        .link = pose.link,
        .profile = flies ? std::string_view{}
                         : navmesh().profiles()[static_cast<std::size_t>(state.movers.walker(agent).profile)].name,
        .faction = state.perception.factions().name(state.perception.faction(agent)),
        .state = state.roles[state.agents.find(agent)].state,
        .desired_velocity = pose.desired_velocity,
        .link_end = pose.link.empty() ? Vec3{} : pose.link_end - state.origin,
        .stance = pose.stance,
        .is_off_mesh = pose.is_off_mesh,
        .leader = state_->with_formations(agent, [&](const auto& holder) { return holder.leader_of(agent); }),
        .is_straggling = state.formations.is_straggling(agent),
        .flies = flies,
        .max_speed = flies ? state.movers.flock().def(agent).max_speed
                           : state.movers.walker(agent).max_speed *
                                 (pose.stance == motion::Stance::crouch ? state.movers.walker(agent).crouch.speed : 1),
        .detail = state.roles[state.agents.find(agent)].standing.level,
        .is_corpse = state.lies_dead(agent)};
}

Result<Description> World::describe(EntityId entity) const {
    const State& state = *state_;
    if (!state.entities.alive(entity)) return stale_id();
    Description description{.name = std::string{name(entity)}};
    Describer describer{description, &state.entities};
    state.society.relations.describe(entity, describer);
    if (!state.agents.contains(entity)) {
        state.society.objects.describe(entity, describer);
        state.level.describe(entity, describer);
        state.fights.describe(entity, describer);
        return description;
    }
    const AgentId agent = entity;
    read_fields(state.roles[state.agents.find(agent)], describer);
    describer.group("brain", [&] { state.brains.describe(agent, describer); });
    describer.group("senses", [&] { state.perception.describe(agent, describer); });
    describer.group("motion", [&] { state.movers.describe(agent, describer); });
    state.describe_life(agent, describer);
    state.formations.describe(agent, describer);
    state.fights.describe(agent, describer);
    state.squads.describe(agent, describer);
    if (state.lies_dead(agent)) describer("remains", state.remains[state.lingerers.find(agent)]);
    if (const std::vector<Trait> rolled = traits(agent); !rolled.empty()) {
        Description& group = description.children.emplace_back(Description{.name = "traits"});
        for (const Trait& trait : rolled) group.children.push_back({.name = trait.name, .value = trait.value.text()});
    }
    if (const nodes::Asking* asking = state.roles[state.agents.find(agent)].asking.get())
        describe_query(*asking, describer);
    return description;
}

} // namespace troupe
