#include "half_spaces.h"

#include <span>

namespace troupe::motion::flight {
namespace {

constexpr float negligible = 1e-5f;
constexpr int max_sweeps = 16;
constexpr float settled = 1e-3f; // Metres a second.

// The incremental method (de Berg and others, Computational Geometry, chapter 4): when a bound rules out the best so
// far, the new best lies on its rim, which leaves the same problem with a dimension less.
Vec3 nearest_on_line(std::span<const HalfSpace> bounds, Vec3 foot, Vec3 direction) {
    float low = -infinity;
    float high = infinity;
    for (const HalfSpace& bound : bounds) {
        const float slope = dot(bound.normal, direction);
        if (slope > negligible) low = std::max(low, bound.violation(foot) / slope);
        if (slope < -negligible) high = std::min(high, bound.violation(foot) / slope);
    }
    return foot + direction * std::min(std::max(0.0f, low), high);
}

Vec3 nearest_on_plane(std::span<const HalfSpace> bounds, const HalfSpace& rim, Vec3 wish) {
    const Vec3 foot = wish + rim.normal * rim.violation(wish);
    Vec3 best = foot;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        if (bounds[i].violation(best) <= negligible) continue;
        const Vec3 uphill = bounds[i].normal - rim.normal * dot(bounds[i].normal, rim.normal);
        const float slope = length_squared(uphill);
        if (slope < square(negligible)) continue;
        const Vec3 on_both = foot + uphill * (bounds[i].violation(foot) / slope);
        best = nearest_on_line(bounds.first(i), on_both, normalized(cross(rim.normal, uphill)));
    }
    return best;
}

} // namespace

Vec3 nearest_within(const HalfSpaces& bounds, Vec3 wish) {
    Vec3 best = wish;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        if (bounds[i].violation(best) > 0) best = nearest_on_plane(std::span{bounds}.first(i), bounds[i], wish);
    }
    // Only rounding, between bounds that are nearly parallel, can leave one broken.
    const float slack = 100 * negligible * (1 + length(wish));
    const auto holds = [&](const HalfSpace& bound) { return bound.violation(best) <= slack; };
    return length(best) <= length(wish) + slack && std::ranges::all_of(bounds, holds) ? best : Vec3{};
}

// Coordinate ascent on the dual of the quadratic program (Hildreth, 1957).
Vec3 compromise(const HalfSpaces& bounds, Vec3 wish) {
    std::array<float, HalfSpaces::max_size()> pushes{};
    Vec3 velocity = wish;
    for (int sweep = 0; sweep < max_sweeps; ++sweep) {
        float largest = 0;
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            const HalfSpace& bound = bounds[i];
            const float change =
                std::max((bound.violation(velocity) - bound.give * pushes[i]) / (1 + bound.give), -pushes[i]);
            pushes[i] += change;
            velocity = velocity + bound.normal * change;
            largest = std::max(largest, std::abs(change));
        }
        if (largest < settled) break;
    }
    return velocity;
}

} // namespace troupe::motion::flight
