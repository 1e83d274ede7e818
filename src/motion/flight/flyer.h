// The state of one flyer.
#pragma once

#include <troupe/core/inline_vector.h>
#include <troupe/motion/flyer_def.h>
#include <troupe/motion/move_status.h>

namespace troupe::motion::flight {

inline constexpr Vec3 up{0, 1, 0};

/// `a`, shortened to `limit` if it is longer.
inline Vec3 at_most(Vec3 a, float limit) {
    const float squared = length_squared(a);
    return squared > square(limit) ? a * (limit / std::sqrt(squared)) : a;
}

/// The part of `a` that is at right angles to a unit vector.
inline Vec3 across(Vec3 a, Vec3 direction) { return a - direction * dot(a, direction); }

/// A flyer's right of way. One that gives way borrows the other's, so that a whole file makes room.
struct Precedence {
    Vec3 heading{};              ///< The way it wants to go: a unit vector, or zero.
    Vec3 onwards{};              ///< Likewise, through the narrowest place ahead.
    std::uint64_t rank = 0;      ///< The higher goes first.
    std::uint8_t borrowings = 0; ///< How often the rank was handed on since its owner.
    bool is_pressed = false;     ///< It is held up, so those of lower rank must make room.

    void fields(auto& f) {
        f("heading", heading);
        f("onwards", onwards);
        f("rank", rank);
        f("borrowings", borrowings, Range{0, 100});
        f("is_pressed", is_pressed);
    }
};

struct Flyer {
    FlyerDef def;
    Vec3 position; ///< Always clear.
    Vec3 residue;  ///< What rounding took from the last move, so that slow flight works far from the origin.
    Vec3 velocity;
    Vec2 facing{0, 1};
    Vec2 gaze; ///< Where it was told to face, which overrules the focus; zero if nowhere.
    Focus focus;
    float impatience = 0;     ///< From 0 to 1: how long others have held it up.
    float lookout = infinity; ///< Metres between bodies within which it had all the neighbours that it can mind.
    Precedence precedence;
    Vec3 strait;                ///< In a crush, its way through the narrowest place ahead; else zero.
    std::uint64_t own_rank = 0; ///< That of its throng, also while it borrows another.

    void fields(auto& f) {
        f("def", def);
        f("position", position);
        f("residue", residue);
        f("velocity", velocity);
        f("facing", facing);
        f("gaze", gaze);
        f("focus", focus);
        f("impatience", impatience, Range{0.0f, 1.0f});
        f("lookout", lookout, Range{0.0f, infinity});
        f("precedence", precedence);
        f("strait", strait);
        f("own_rank", own_rank);
    }
};

/// How a flyer gets on with its order.
struct Advance {
    float metres = 0;          ///< Gained along its way since it last made progress.
    float seconds = 0;         ///< Since it did.
    float seconds_for_all = 0; ///< Since it did, or one in the same throng.
    float seconds_at_anchor = 0;
    Vec3 anchor; ///< Where it last was seen to have moved.
    bool is_blocked = false;
    bool is_stuck = false;

    void fields(auto& f) {
        f("metres", metres, Range{-1e3f, 1e3f});
        f("seconds", seconds, Range{0.0f, 1e9f});
        f("seconds_for_all", seconds_for_all, Range{0.0f, 1e9f});
        f("seconds_at_anchor", seconds_at_anchor, Range{0.0f, 1e9f});
        f("anchor", anchor);
        f("is_blocked", is_blocked);
        f("is_stuck", is_stuck);
    }
};

/// A goal and the way to it.
struct Course {
    /// A longer path is planned again before its kept part runs out.
    static constexpr std::size_t max_waypoints = 48;
    static constexpr float farthest = 1e9f; ///< Metres.

    MoveStatus status = MoveStatus::idle;
    MoveOrder order{};
    Vec3 goal{};            ///< The free air that stands for the order's goal.
    float out_of_air = 0;   ///< Metres from there to the order's goal, if that is beyond the volume's reach.
    float shortfall = 0;    ///< Metres from the end of the path to the goal, with `out_of_air`.
    float drift = 0;        ///< Metres that the goal has moved since the last search.
    float seconds_lost = 0; ///< For which the next waypoint has been out of sight.
    std::uint32_t ticks_waiting = 0;
    std::uint32_t next = 0; ///< The waypoint ahead. The first is where the path began, so this is from 1.
    bool wants_path = false;
    bool is_cut_short = false; ///< The path goes on beyond the last waypoint.
    bool is_hopeless = false;  ///< It fell short at the anchor.
    Advance advance{};
    InlineVector<Vec3, max_waypoints> waypoints{};

    bool has_path() const { return !waypoints.empty(); }
    float tolerance() const { return std::clamp(order.tolerance, 0.01f, farthest / 2); }
    void drop_path() {
        waypoints.clear();
        next = 0;
    }
    void end(MoveStatus outcome) { *this = {.status = outcome, .order = order, .goal = goal}; }

    void fields(auto& f) {
        f("status", status);
        f("order", order);
        f("goal", goal);
        f("out_of_air", out_of_air, Range{0.0f, farthest});
        f("shortfall", shortfall, Range{0.0f, infinity});
        f("drift", drift, Range{0.0f, infinity});
        f("seconds_lost", seconds_lost, Range{0.0f, infinity});
        f("ticks_waiting", ticks_waiting);
        f("next", next);
        f("wants_path", wants_path);
        f("is_cut_short", is_cut_short);
        f("is_hopeless", is_hopeless);
        f("advance", advance);
        f("waypoints", waypoints);
    }
};

} // namespace troupe::motion::flight
