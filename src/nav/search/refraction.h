// Where a path crosses from ground of one cost to ground of another. Like light, it bends there.
#pragma once

#include "tile.h"

namespace troupe::nav {

/// A straight stretch between a fixed point and the border.
struct Leg {
    LatticePoint end;
    float rate = 1;
};

/// The fraction of the way from `left` to `right` at which the two legs together cost least. Each halving gives one
/// more bit of it.
inline float cheapest_crossing(Leg before, Leg after, LatticePoint left, LatticePoint right, int halvings) {
    const Vec2 run = right - left;
    const auto slope = [&](const Leg& leg, float fraction) {
        const Vec2 away = (left - leg.end) + run * fraction;
        return leg.rate * dot(away, run) / (length(away) + 1);
    };
    const auto rises_at = [&](float fraction) { return slope(before, fraction) + slope(after, fraction) > 0; };
    if (rises_at(0)) return 0;
    if (!rises_at(1)) return 1;
    float middle = 0.5f;
    for (float step = 0.25f; halvings-- > 0; step /= 2) middle += rises_at(middle) ? -step : step;
    return middle;
}

/// Metres by which a bend lies inside the cheaper ground, so that rounding cannot push a stretch along the border out
/// of it.
inline constexpr float border_margin = 0.01f;

/// A point of a polygon that is `margin` lattice units from a point on a line along its rim, and from the line's ends.
/// The polygon lies to the right of the line.
inline LatticePoint just_inside(const Face& face, LatticePoint left, LatticePoint right, float fraction, float margin) {
    const Vec2 run = right - left;
    const float share = margin / length(run);
    const float held = std::clamp(fraction, std::min(share, 0.5f), std::max(1 - share, 0.5f));
    return face.nearest(left + (run * held + right_of(run) * share));
}

} // namespace troupe::nav
