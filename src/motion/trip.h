// A walker's goal, and how far it has come with it.
#pragma once

#include <troupe/core/inline_vector.h>
#include <troupe/motion/move_status.h>
#include <troupe/motion/orders.h>
#include <troupe/nav/navmesh.h>

namespace troupe::motion {

inline bool is_valid(const MoveOrder& order) {
    return is_finite(order.goal) && is_finite(order.facing) && order.gait <= Gait::sprint && order.speed >= 0 &&
           order.tolerance >= 0;
}

/// How a walker gets on among others.
struct Headway {
    float metres = 0;  ///< Gained along its way since it last made progress.
    float seconds = 0; ///< Since it, or one whom it waits behind, last did.
    bool is_blocked = false;
    bool is_queueing = false; ///< It waits behind others who get on.

    void fields(auto& f) {
        f("metres", metres, Range{-1e3f, 1e3f});
        f("seconds", seconds, Range{0.0f, infinity});
        f("is_blocked", is_blocked);
        f("is_queueing", is_queueing);
    }
};

/// A goal and the way to it. Waypoints take the place of a polygon corridor: they are few, and a ray cast tells
/// whether the next one is still in view.
struct Trip {
    /// A longer path is planned again before its kept part runs out.
    static constexpr std::size_t max_waypoints = 24;

    MoveStatus status = MoveStatus::idle;
    MoveStatus if_short = MoveStatus::dead_end; ///< What it ends as if the path falls short of the goal.
    bool wants_path = false;
    bool wants_lane = false;   ///< A first try at the search ran out of work.
    bool is_hopeless = false;  ///< It fell short at `anchor`, on the mesh as it still is.
    bool is_cut_short = false; ///< The path goes on beyond the last waypoint.
    bool is_stuck = false;
    bool is_endless = false;         ///< It keeps up with a moving goal, or stands by to.
    float pace = 1;                  ///< The share of the order's speed that it may use.
    std::uint32_t next = 0;          ///< The waypoint ahead.
    std::uint32_t ticks_waiting = 0; ///< For a path.
    std::uint32_t ticks_near_anchor = 0;
    LatticePoint anchor;            ///< Where it last was seen to make progress.
    float shortfall = 0;            ///< Metres from the end of a partial path to the goal.
    float drift = 0;                ///< Metres that the goal has moved since the last search.
    float cost_beyond = 0;          ///< Of the part of the path that is not kept.
    float cost_ahead = infinity;    ///< The least that the walk to the next waypoint has been seen to cost.
    std::uint32_t links = 0;        ///< A bit for each waypoint that is reached by a link. Never set for the next.
    float seconds_at_gathering = 0; ///< Beside those who have arrived at its goal.
    Headway headway{};
    MoveOrder order;
    InlineVector<Location, max_waypoints> waypoints;

    bool is_planted() const { return status == MoveStatus::arrived && order.stay_put; }
    /// It has arrived, or is as near to its goal as it can get.
    bool is_there() const { return status == MoveStatus::arrived || is_hopeless; }
    bool is_link_end(std::size_t waypoint) const { return (links >> waypoint & 1U) != 0; }
    /// Whether a link begins at the next waypoint.
    bool is_bound_for_link() const { return is_link_end(next + 1); }
    /// Makes a waypoint the next, however it would have been reached.
    void head_for(std::uint32_t waypoint) {
        next = waypoint;
        links &= ~0U << (waypoint + 1);
        cost_ahead = infinity;
    }
    /// Drops the waypoints from `count` on.
    void keep_first(std::size_t count) {
        waypoints.resize(count);
        links &= (1U << count) - 1;
        if (next < count) return;
        waypoints.clear();
        links = 0;
        head_for(0);
    }
    /// For a walker that is no longer where its path began.
    void start_over() {
        keep_first(0);
        wants_path = has_goal(status);
        is_hopeless = false;
    }
    void end(MoveStatus outcome) { *this = {.status = outcome, .anchor = {}, .order = order, .waypoints = {}}; }

    void fields(auto& f) {
        f("status", status);
        f("order", order);
        f("is_endless", is_endless);
        f("pace", pace, Range{0.0f, 1.0f});
        f("wants_path", wants_path);
        f("wants_lane", wants_lane);
        f("ticks_waiting", ticks_waiting);
        f("waypoints", waypoints);
        f("links", links);
        f("next", next);
        f("cost_ahead", cost_ahead);
        f("cost_beyond", cost_beyond);
        f("drift", drift, Range{0.0f, infinity});
        f("shortfall", shortfall, Range{0.0f, infinity});
        f("if_short", if_short);
        f("is_hopeless", is_hopeless);
        f("is_cut_short", is_cut_short);
        f("anchor", anchor);
        f("ticks_near_anchor", ticks_near_anchor);
        f("is_stuck", is_stuck);
        f("seconds_at_gathering", seconds_at_gathering, Range{0.0f, infinity});
        f("headway", headway);
    }
};

} // namespace troupe::motion
