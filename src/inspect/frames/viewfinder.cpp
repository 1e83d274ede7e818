#include "viewfinder.h"

#include <troupe/world/probe.h>

namespace troupe::inspect {
namespace {

constexpr float leeway = 20; // Metres that the focus can move before others are chosen.

using Candidates = std::vector<std::pair<float, EntityId>>;

/// Returns the others.
std::span<const Candidates::value_type> put_nearest_first(Candidates& all, std::size_t count) {
    const auto end = all.begin() + static_cast<std::ptrdiff_t>(std::min(count, all.size()));
    std::nth_element(all.begin(), end, all.end());
    return {end, all.end()};
}

} // namespace

bool Viewfinder::has_strayed(std::optional<Vec3> focus) const {
    const bool has_all = has_everybody() && objects_.size() == every_object_.size();
    return !has_all && focus && distance(*focus, centre_) > leeway;
}

bool Viewfinder::aim(World& world, const Interest& interest, bool must) {
    const bool is_same_world =
        std::ranges::equal(world.agents(), everybody_) && std::ranges::equal(world.objects(), every_object_);
    if (!must && is_same_world && interest.watched == watched_ && !has_strayed(interest.focus)) return false;
    everybody_.assign(world.agents().begin(), world.agents().end());
    every_object_.assign(world.objects().begin(), world.objects().end());
    watched_ = interest.watched;
    // Small moves of the focus would send the page nearly the same lists again and again.
    if (interest.focus && distance(*interest.focus, centre_) > leeway) centre_ = *interest.focus;
    std::vector<EntityId> watched;
    watched.reserve(watched_.size());
    for (const std::string& name : watched_) watched.push_back(world.find_entity(name));
    choose_cast(world, watched);
    choose_objects(world, watched);
    return true;
}

void Viewfinder::choose_cast(World& world, std::span<const EntityId> watched) {
    Candidates lowered;
    Probe{world}.for_each_agent([&](AgentId agent, Vec3 position, Detail detail) {
        if (detail != Detail::full && std::ranges::count(watched, agent) == 0)
            lowered.emplace_back(length_squared(position - centre_), agent);
    });
    left_out_.clear();
    for (const auto& [far, agent] : put_nearest_first(lowered, max_lowered)) {
        if (left_out_.size() <= agent.index) left_out_.resize(2 * std::size_t{agent.index} + 1);
        left_out_[agent.index] = true;
    }
    cast_.clear();
    std::ranges::copy_if(everybody_, std::back_inserter(cast_), [&](AgentId agent) { return !leaves_out(agent); });
}

void Viewfinder::choose_objects(const World& world, std::span<const EntityId> watched) {
    Candidates all;
    for (const EntityId id : every_object_) {
        const society::Object& object = *world.society().objects.find(id);
        const bool is_watched = std::ranges::count(watched, id) > 0;
        all.emplace_back(is_watched ? -infinity : distance(object.position, centre_) - object.radius, id);
    }
    all.resize(all.size() - put_nearest_first(all, max_objects).size());
    objects_.clear();
    for (const auto& [far, id] : all) objects_.push_back(id);
    std::ranges::sort(objects_);
}

} // namespace troupe::inspect
