// The two programs that pick a velocity among bounds.
#pragma once

#include <troupe/core/inline_vector.h>
#include <troupe/core/math.h>

namespace troupe::motion::flight {

/// The velocities `v` for which dot(normal, v) >= least. The normal has length 1.
struct HalfSpace {
    Vec3 normal;
    float least = 0;
    float give = 0; ///< For compromise(): how far it is broken, for each unit by which it moves the velocity.

    float violation(Vec3 velocity) const { return least - dot(normal, velocity); }
};

using HalfSpaces = InlineVector<HalfSpace, 16>;

/// The velocity nearest to `wish` within all of them. Standing still must be within them.
Vec3 nearest_within(const HalfSpaces& bounds, Vec3 wish);

/// The velocity at which the pull of the wish balances the push of the bounds that it breaks. Unlike the least worst
/// violation, this changes smoothly when they cannot all hold.
Vec3 compromise(const HalfSpaces& bounds, Vec3 wish);

} // namespace troupe::motion::flight
