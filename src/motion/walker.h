// The state of one walker.
#pragma once

#include <troupe/core/inline_vector.h>
#include <troupe/motion/crowd.h>

namespace troupe::motion {

/// A walker's right of way. One that gives way borrows the other's, so that a whole file makes room.
struct Claim {
    Vec2 heading;           ///< The way it wants to go: a unit vector, or zero.
    std::uint32_t rank = 0; ///< The higher goes first.
    bool is_borrowed = false;
    bool is_pressed = false; ///< It is held up, so those of lower rank must make room.

    void fields(auto& f) {
        f("heading", heading);
        f("rank", rank);
        f("is_borrowed", is_borrowed);
        f("is_pressed", is_pressed);
    }
};

/// What avoidance reads and writes at every tick.
struct Body {
    WalkerDef def;
    Location location;
    float elevation = 0; ///< Metres above the lattice's origin.
    Vec2 velocity;
    Vec2 facing{0, 1};
    Vec2 gaze; ///< Where it was told to face; zero if nowhere.
    /// The velocity that it shows to others. One that is held up shows what it would like to do, so that they react.
    Vec2 intent;
    float impatience = 0;     ///< From 0 to 1: how long others have held it up.
    float lookout = infinity; ///< Metres within which it had all the neighbours that it can mind.

    Claim claim;

    void fields(auto& f) {
        f("def", def);
        f("location", location);
        f("elevation", elevation);
        f("velocity", velocity);
        f("facing", facing);
        f("gaze", gaze);
        f("intent", intent);
        f("impatience", impatience, Range{0.0f, 1.0f});
        f("claim", claim);
        f("lookout", lookout, Range{0.0f, infinity});
    }
};

/// A goal and the way to it. Waypoints take the place of a polygon corridor: they are few, and a ray cast tells
/// whether the next one is still in view.
struct Trip {
    /// A longer path is planned again before its kept part runs out.
    static constexpr std::size_t max_waypoints = 24;

    MoveStatus status = MoveStatus::idle;
    bool wants_path = false;
    bool is_cut_short = false; ///< The path goes on beyond the last waypoint.
    bool is_stalled = false;
    std::uint32_t next = 0;          ///< The waypoint ahead.
    std::uint32_t ticks_waiting = 0; ///< For a path.
    std::uint32_t ticks_near_anchor = 0;
    LatticePoint anchor; ///< Where it last was seen to make progress.
    float shortfall = 0; ///< Metres from the end of a partial path to the goal.
    MoveOrder order;
    InlineVector<Location, max_waypoints> waypoints;

    void end(MoveStatus outcome) { *this = {.status = outcome, .anchor = {}, .order = order, .waypoints = {}}; }

    void fields(auto& f) {
        f("status", status);
        f("order", order);
        f("wants_path", wants_path);
        f("ticks_waiting", ticks_waiting);
        f("waypoints", waypoints);
        f("next", next);
        f("shortfall", shortfall, Range{0.0f, infinity});
        f("is_cut_short", is_cut_short);
        f("anchor", anchor);
        f("ticks_near_anchor", ticks_near_anchor);
        f("is_stalled", is_stalled);
    }
};

} // namespace troupe::motion
