// Incremental linear programming (de Berg and others, Computational Geometry, chapter 4): when a half-plane rules out
// the best velocity so far, the new best lies on its rim.
#include "velocity_program.h"

#include <array>
#include <optional>

namespace troupe::motion {
namespace {

constexpr float negligible = 1e-5f;

// The best point on the rim of the last half-plane that the earlier ones allow. `pick(direction)` gives the best
// distance along the rim from its point nearest to zero.
std::optional<Vec2> best_on_rim(std::span<const HalfPlane> planes, float top_speed, const auto& pick) {
    const HalfPlane& rim = planes.back();
    const float room = square(top_speed) - square(rim.least);
    if (room < 0) return std::nullopt;
    const Vec2 foot = rim.normal * rim.least;
    const Vec2 direction = right_of(rim.normal);
    float high = std::sqrt(room);
    float low = -high;
    bool is_shut = false;
    for (const HalfPlane& other : planes.first(planes.size() - 1)) {
        const float slope = dot(other.normal, direction);
        const float shortfall = other.violation(foot);
        const bool is_parallel = std::abs(slope) <= negligible;
        const float crossing = shortfall / (is_parallel ? 1 : slope);
        low = std::max(low, slope > negligible ? crossing : -infinity);
        high = std::min(high, slope < -negligible ? crossing : infinity);
        is_shut |= is_parallel && shortfall > negligible;
    }
    if (is_shut || low > high + negligible) return std::nullopt;
    return foot + direction * std::min(std::max(pick(direction), low), high);
}

// Returns how many half-planes could be met. `velocity` comes in as the best with none, and meets those.
std::size_t optimise(std::span<const HalfPlane> planes, float top_speed, const auto& pick, Vec2& velocity) {
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (planes[i].violation(velocity) <= 0) continue;
        const std::optional<Vec2> best = best_on_rim(planes.first(i + 1), top_speed, pick);
        if (!best) return i;
        velocity = *best;
    }
    return planes.size();
}

// The same method one dimension up, with the worst violation as the third axis. A half-plane that becomes the worst is
// eased as far as the others allow without becoming worse than it.
Vec2 least_bad(std::span<const HalfPlane> planes, std::size_t firm, std::size_t met, float top_speed, Vec2 velocity) {
    std::array<HalfPlane, max_half_planes> bounds{};
    std::ranges::copy(planes.first(firm), bounds.begin());
    float worst = 0;
    for (std::size_t i = met; i < planes.size(); ++i) {
        const HalfPlane& eased = planes[i];
        if (eased.violation(velocity) <= worst) continue;
        std::size_t count = firm;
        for (const HalfPlane& other : planes.subspan(firm, i - firm)) {
            const Vec2 difference = other.normal - eased.normal;
            const float size = length(difference);
            if (size > negligible) bounds[count++] = {difference * (1 / size), (other.least - eased.least) / size};
        }
        const auto furthest = [&](Vec2 direction) { return dot(direction, eased.normal) > 0 ? infinity : -infinity; };
        Vec2 better = eased.normal * top_speed;
        // Only rounding can make this fail, since the velocity so far is within the bounds.
        if (optimise(std::span{bounds}.first(count), top_speed, furthest, better) == count) velocity = better;
        worst = eased.violation(velocity);
    }
    return velocity;
}

} // namespace

Vec2 choose_velocity(std::span<const HalfPlane> planes, std::size_t firm, Vec2 wish, float top_speed) {
    Vec2 velocity = clamp_length(wish, top_speed);
    const std::size_t met = optimise(planes, top_speed, [&](Vec2 direction) { return dot(wish, direction); }, velocity);
    if (met == planes.size()) return velocity;
    return met < firm ? Vec2{} : least_bad(planes, firm, met, top_speed, velocity);
}

} // namespace troupe::motion
