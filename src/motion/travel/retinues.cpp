// Travellers who follow others.
#include "travellers_state.h"

namespace troupe::motion {
namespace {

Error stranger() { return Error{"there is no such agent: the id is null, or the agent was removed"}; }

/// Gives a follower what is left of its leader's path, from where it stands itself.
void fall_in(Traveller& follower, const Traveller& leader, float gap, const Clock& clock) {
    const float along = leader.metres_at(clock);
    const Progress progress = leader.progress_at(along);
    const float behind = length(flat(progress.point() - follower.position));
    follower.path.push_back({follower.position});
    follower.path.push_back({progress.point(), behind});
    for (const Milepost* post = progress.ahead; post <= &leader.path.back(); ++post)
        follower.path.push_back({post->point, behind + std::max(post->metres - along, 0.0f), post->ends_link});
    follower.end = std::max(behind + leader.end - along - gap, 0.0f);
    follower.speed = leader.speed;
    // It lets the leader get ahead first.
    follower.since = clock.now + (leader.speed > 0 ? clock.ticks((gap - behind) / leader.speed) : 0);
}

} // namespace

void Travellers::State::bring_followers(EntityId leader) {
    if (!leaders.contains(leader)) return;
    Retinue& retinue = retinues[leaders.find(leader)];
    std::erase_if(retinue.followers, [&](EntityId id) { return !slots.contains(id) || (*this)[id].leader != leader; });
    float gap = 0;
    for (const EntityId id : retinue.followers) {
        Traveller& follower = (*this)[id];
        gap += retinue.def.spacing;
        // With the leader at rest, they go on to their places behind it.
        if (!(*this)[leader].walks() && (*this)[leader].status >= MoveStatus::arrived) continue;
        follower.halt(clock, mesh_of(follower));
        if ((*this)[leader].walks()) fall_in(follower, (*this)[leader], gap, clock);
        schedule(id);
        bring_followers(id);
    }
}

Result<void> Travellers::lead(EntityId leader, const FormationDef& def) {
    State& state = *state_;
    if (!contains(leader)) return stranger();
    if (auto valid = check(def); !valid) return valid;
    if (!state.leaders.contains(leader)) {
        state.leaders.add(leader);
        state.retinues.emplace_back();
    }
    state.retinues[state.leaders.find(leader)].def = def;
    return {};
}

Result<void> Travellers::join(EntityId follower, EntityId leader) {
    State& state = *state_;
    if (!contains(follower) || !contains(leader)) return stranger();
    if (leader_of(follower) == leader) return {};
    for (EntityId above = leader; above; above = leader_of(above)) {
        if (above == follower) return Error{"an agent cannot follow itself, or one who follows it"};
    }
    if (formation(leader) == nullptr) static_cast<void>(lead(leader));
    std::vector<EntityId>& followers = state.retinues[state.leaders.find(leader)].followers;
    std::erase_if(followers, [&](EntityId id) { return leader_of(id) != leader; });
    if (followers.size() >= FormationDef::max_followers)
        return Error{"a formation has at most " + std::to_string(FormationDef::max_followers) + " followers"};
    stop(follower);
    state[follower].leader = leader;
    followers.push_back(follower);
    state.change(leader);
    return {};
}

Result<void> Travellers::leave(EntityId follower) {
    if (!leader_of(follower)) return Error{"the agent follows nobody"};
    stop(follower);
    return {};
}

Result<void> Travellers::disband(EntityId leader) {
    if (formation(leader) == nullptr) return Error{"the agent has no formation"};
    for_each_follower(leader, [&](EntityId follower) { stop(follower); });
    remove_slot(state_->leaders.remove(leader), state_->retinues);
    return {};
}

EntityId Travellers::leader_of(EntityId follower) const {
    return contains(follower) ? (*state_)[follower].leader : EntityId{};
}

const FormationDef* Travellers::formation(EntityId leader) const {
    const std::uint32_t slot = state_->leaders.find(leader);
    return slot != SlotMap::none ? &state_->retinues[slot].def : nullptr;
}

void Travellers::for_each_follower(EntityId leader, FunctionRef<void(EntityId)> visit) const {
    if (formation(leader) == nullptr) return;
    for (const EntityId id : state_->retinues[state_->leaders.find(leader)].followers) {
        if (leader_of(id) == leader) visit(id);
    }
}

} // namespace troupe::motion
