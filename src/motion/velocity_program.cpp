// Incremental linear programming (de Berg and others, Computational Geometry, chapter 4): when a half-plane rules out
// the best velocity so far, the new best lies on its rim.
#include "velocity_program.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "velocity_program.cpp"
#include <hwy/foreach_target.h>
#include "lanes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace troupe::motion::HWY_NAMESPACE {
namespace {

constexpr float negligible = 1e-5f;

struct Problem {
    std::span<const HalfPlanes> planes;
    std::size_t lane;
    Floats top_speed;
    Vec2s wish; // One that is far beyond the top speed asks for the furthest velocity in its direction.
};

struct Solution {
    Vec2s velocity;
    Mask is_open; // It meets all half-planes so far.
};

HWY_INLINE Floats violation(const HalfPlanes& plane, std::size_t lane, const Vec2s& velocity) {
    return load(plane.least, lane) - dot(load(plane.normal, lane), velocity);
}

// The best point on the rim of a half-plane that the earlier ones allow.
HWY_INLINE Solution best_on_rim(const Problem& problem, std::size_t rim) {
    const Vec2s normal = load(problem.planes[rim].normal, problem.lane);
    const Floats least = load(problem.planes[rim].least, problem.lane);
    const Floats room = problem.top_speed * problem.top_speed - least * least;
    const Vec2s foot = normal * least;
    const Vec2s direction = right_of(normal);
    Floats high = hn::Sqrt(hn::Max(room, all(0.0f)));
    Floats low = hn::Neg(high);
    for (const HalfPlanes& other : problem.planes.first(rim)) {
        const Floats slope = dot(load(other.normal, problem.lane), direction);
        // Tilted a little, a parallel rim crosses far off: on the open side, unless it shuts this one out.
        const Mask is_falling = slope < all(0.0f);
        const Floats steepness = hn::Max(hn::Abs(slope), all(negligible * negligible));
        const Floats crossing = (violation(other, problem.lane, foot) - all(negligible)) / steepness;
        low = hn::Max(low, pick(is_falling, low, crossing));
        high = hn::Min(high, pick(is_falling, hn::Neg(crossing), high));
    }
    return {foot + direction * hn::Min(hn::Max(dot(problem.wish, direction), low), high),
            both(room >= all(0.0f), low <= high)};
}

// Goes on from a solution that meets the half-planes before `begin`. One that fails keeps its last velocity.
HWY_INLINE Solution optimise(const Problem& problem, std::size_t begin, std::size_t end, Solution best) {
    for (std::size_t i = begin; i < end; ++i) {
        const Mask is_ruled_out =
            both(best.is_open, violation(problem.planes[i], problem.lane, best.velocity) > all(0.0f));
        if (!any(is_ruled_out)) continue;
        const Solution on_rim = best_on_rim(problem, i);
        best = {pick(both(is_ruled_out, on_rim.is_open), on_rim.velocity, best.velocity),
                hn::AndNot(hn::AndNot(on_rim.is_open, is_ruled_out), best.is_open)};
    }
    return best;
}

// The same method one dimension up, with the worst violation as the third axis. A half-plane that becomes the worst is
// eased as far as the others allow without becoming worse than it.
Vec2s least_bad(const Problem& problem, std::size_t firm, Mask is_shut, Vec2s velocity) {
    const std::size_t lane = problem.lane;
    std::array<HalfPlanes, max_half_planes> bounds; // NOLINT(*-member-init): written before they are read.
    std::ranges::copy(problem.planes.first(firm), bounds.begin());
    Floats worst = all(2 * negligible);
    for (std::size_t i = firm; i < problem.planes.size(); ++i) {
        const HalfPlanes& eased = problem.planes[i];
        const Mask is_worst = both(is_shut, violation(eased, lane, velocity) > worst);
        if (!any(is_worst)) continue;
        const Vec2s normal = load(eased.normal, lane);
        for (std::size_t j = firm; j < i; ++j) {
            const Vec2s difference = load(problem.planes[j].normal, lane) - normal;
            const Floats size = length(difference);
            const Floats scale = all(1.0f) / hn::Max(size, all(negligible));
            const Floats least = (load(problem.planes[j].least, lane) - load(eased.least, lane)) * scale;
            store(difference * scale, bounds[j].normal, lane);
            store(pick(size > all(negligible), least, all(-infinity)), bounds[j].least, lane);
        }
        const Problem bounded{bounds, lane, problem.top_speed, normal * all(1 / negligible / negligible)};
        // Only rounding can make this fail, since the velocity so far is within the bounds.
        const Solution better = optimise(bounded, 0, i, {normal * problem.top_speed, is_worst});
        velocity = pick(better.is_open, better.velocity, velocity);
        worst = pick(is_worst, violation(eased, lane, velocity), worst);
    }
    return velocity;
}

void choose(std::span<const HalfPlanes> planes, std::size_t firm, const Vec2Lanes& wish, const Lanes<float>& top_speed,
            Vec2Lanes& chosen) {
    for (std::size_t lane = 0; lane < party_size; lane += width) {
        const Problem problem{planes, lane, load(top_speed, lane), load(wish, lane)};
        const Floats speed = length(problem.wish);
        const Vec2s within = pick(speed > problem.top_speed, problem.wish * (problem.top_speed / speed), problem.wish);
        const Solution sure = optimise(problem, 0, firm, {within, hn::FirstN(FloatTag{}, width)});
        Solution best = optimise(problem, firm, planes.size(), sure);
        const Mask is_shut = hn::AndNot(best.is_open, sure.is_open);
        if (any(is_shut)) best.velocity = least_bad(problem, firm, is_shut, best.velocity);
        store(pick(sure.is_open, best.velocity, {all(0.0f), all(0.0f)}), chosen, lane);
    }
}

} // namespace
} // namespace troupe::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::motion {

HWY_EXPORT(choose);

Vec2Lanes choose_velocities(std::span<const HalfPlanes> planes, std::size_t firm, const Vec2Lanes& wish,
                            const Lanes<float>& top_speed) {
    Vec2Lanes chosen; // NOLINT(*-member-init)
    HWY_DYNAMIC_DISPATCH(choose)(planes, firm, wish, top_speed, chosen);
    return chosen;
}

} // namespace troupe::motion
#endif
