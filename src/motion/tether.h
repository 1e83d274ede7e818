// Walkers whose bodies the host moves. The crowd steers a stand-in on the mesh, which is dragged after the real body.
#pragma once

#include "terrain.h"

namespace troupe::motion {

/// Where the host has a walker's body. It means nothing for one that the crowd moves.
struct Tether {
    LatticePoint point;
    float elevation = 0;
    LatticePoint earlier;      ///< The point at the last step.
    Vec2 velocity;             ///< At which it really moved.
    bool was_off_mesh = false; ///< As the host was last told.

    /// Puts it on its stand-in, with no speed from the jump.
    void reel_in(const Body& body) {
        point = earlier = body.location.point;
        elevation = body.elevation;
    }

    void fields(auto& f) {
        f("point", point);
        f("elevation", elevation, Range{-1e9f, 1e9f});
        f("earlier", earlier);
        f("velocity", velocity);
        f("was_off_mesh", was_off_mesh);
    }
};

/// Drags the stand-in after the body, and decides whether that is off the mesh.
void track_body(const Tether& tether, Trip& trip, Body& body, const Terrain& terrain);

/// Once a step.
void measure_velocity(Tether& tether, float unit, float step);

/// A velocity along the path, slowed near its end so that a host that is late does not overshoot.
Vec2 allow_for_lag(Vec2 preferred, const Trip& trip, const Body& body, float unit, float step);

/// The velocity that takes the body back to its stand-in.
Vec2 way_back(const Tether& tether, const Trip& trip, const Body& body, float unit, float step);

} // namespace troupe::motion
