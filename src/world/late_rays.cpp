// Rays of sight and hearing that the host answers between two steps.
#include "world_state.h"

#include <algorithm>

namespace troupe {
namespace {

// As a collision, the answers pass the occluders and any recorder as all others do.
class Answered final : public Collision {
public:
    explicit Answered(std::span<const RayHit> answers) : rest_(answers) {}

    void cast(std::span<const Ray> /*rays*/, std::span<RayHit> hits) const override {
        std::ranges::copy(rest_.first(hits.size()), hits.begin());
        rest_ = rest_.subspan(hits.size());
    }

private:
    mutable std::span<const RayHit> rest_;
};

} // namespace

void World::State::perceive_late() {
    const Answered answered{answers};
    if (!answers.empty()) solids.answer_with(answered);
    perception.step_late(clock, solids, def.scheduler, def.rays_per_tick);
    answers.clear();
    find_solids();
}

std::span<const Ray> World::open_rays() {
    State& state = *state_;
    state.open_rays.clear();
    for (const Ray& ray : state.perception.open_rays())
        state.open_rays.push_back({ray.from - state.origin, ray.to - state.origin});
    return state.open_rays;
}

Result<void> World::answer_rays(std::span<const RayHit> hits) {
    if (state_->is_locked) return locked();
    const std::size_t count = state_->perception.open_rays().size();
    if (hits.size() != count)
        return Error{std::to_string(hits.size()) + " answers were given for " + std::to_string(count) + " open rays"};
    if (!std::ranges::all_of(hits, [](RayHit hit) { return hit.fraction >= 0 && hit.fraction <= 1; }))
        return Error{"a ray's answer is a fraction from 0 to 1"};
    state_->answers.assign(hits.begin(), hits.end());
    return {};
}

} // namespace troupe
