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

/// The side on which a walker goes round those who cannot move. It tries each once.
struct Skirting {
    bool has_begun = false;
    bool is_leftwards = false;
    std::uint8_t dead_ends = 0;

    void fields(auto& f) {
        f("has_begun", has_begun);
        f("is_leftwards", is_leftwards);
        f("dead_ends", dead_ends);
    }
};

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

/// What avoidance reads and writes at every tick.
struct Body {
    WalkerDef def;
    /// On a link, where it will come down. Without ground it has no polygon, and keeps its point.
    Location location;
    float elevation = 0; ///< Metres above the lattice's origin.
    Vec2 velocity;
    Vec2 facing{0, 1};
    Vec2 gaze; ///< Where it was told to face; zero if nowhere.
    /// The velocity that it shows to others. One that is held up shows what it would like to do, so that they react.
    Vec2 intent;
    float impatience = 0;     ///< From 0 to 1: how long others have held it up.
    float lookout = infinity; ///< Metres to the bodies within which it had all the neighbours that it can mind.

    Vec2 queueing_way; ///< Its direction while it goes at under half its speed; else zero.

    Claim claim;
    Skirting skirting;
    ProfileId profile = ProfileId::standard; ///< The one in force, which follows the def's at the next plan.
    bool is_on_link = false;
    bool is_off_mesh = false;  ///< The host has it away from its location.
    bool is_gaze_held = false; ///< The gaze overrules the focus.
    bool has_focus = false;
    Stance stance = Stance::stand;
    Stance wanted_stance = Stance::stand;

    bool has_ground() const { return location.polygon != PolygonId::none; }
    bool is_on_foot() const { return has_ground() && !is_on_link && !is_off_mesh; }
    float stature() const { return stance == Stance::crouch ? def.crouch.height : 1; }
    void hold_gaze(Vec2 direction) {
        gaze = direction;
        is_gaze_held = direction != Vec2{};
    }

    void fields(auto& f) {
        f("def", def);
        f("location", location);
        f("elevation", elevation);
        f("velocity", velocity);
        f("facing", facing);
        f("gaze", gaze);
        f("intent", intent);
        f("impatience", impatience, Range{0.0f, 1.0f});
        f("queueing_way", queueing_way);
        f("claim", claim);
        f("skirting", skirting);
        f("lookout", lookout, Range{0.0f, infinity});
        f("profile", profile);
        f("is_on_link", is_on_link);
        f("is_off_mesh", is_off_mesh);
        f("is_gaze_held", is_gaze_held);
        f("has_focus", has_focus);
        f("stance", stance);
        f("wanted_stance", wanted_stance);
    }
};

/// A walker's standing in the queue for a link.
enum class Turn : std::uint8_t { none, waiting, called };

constexpr std::array<std::string_view, 3> enum_names(Turn /*unused*/) { return {"none", "waiting", "called"}; }

/// A walker's wait for a link, and its way over it towards its body's location.
struct Passage {
    LinkId link = LinkId::none; ///< See LinkNames.
    LatticePoint point;
    float elevation = 0;
    float metres_left = 0; ///< Of the link's length, which need not be the true distance.
    float speed = 0;
    Vec3 origin;              ///< Where it entered.
    bool is_animated = false; ///< It stays on the link until the host reports the end.
    float seconds_still = 0;

    LatticePoint middle;      ///< Between the two ends, which tells an edge link's crossings apart.
    std::uint32_t ticket = 0; ///< The lowest goes first; 0 if it is in no queue.
    Turn turn = Turn::none;
    Vec2 shuffle; ///< The velocity that takes it to its place in the queue. Worked out anew in every step.

    void leave_queue() {
        ticket = 0;
        turn = Turn::none;
    }
    void finish() {
        is_animated = false;
        metres_left = 0;
    }

    void fields(auto& f) {
        f("link", link);
        f("point", point);
        f("elevation", elevation, Range{-1e9f, 1e9f});
        f("metres_left", metres_left, Range{0.0f, 1e9f});
        f("speed", speed, Range{0.0f, 100.0f});
        f("origin", origin);
        f("is_animated", is_animated);
        f("seconds_still", seconds_still, Range{0.0f, infinity});
        f("middle", middle);
        f("ticket", ticket);
        f("turn", turn);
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
    bool is_stalled = false;
    std::uint32_t next = 0;          ///< The waypoint ahead.
    std::uint32_t ticks_waiting = 0; ///< For a path.
    std::uint32_t ticks_near_anchor = 0;
    LatticePoint anchor;         ///< Where it last was seen to make progress.
    float shortfall = 0;         ///< Metres from the end of a partial path to the goal.
    float drift = 0;             ///< Metres that the goal has moved since the last search.
    float cost_beyond = 0;       ///< Of the part of the path that is not kept.
    float cost_ahead = infinity; ///< The least that the walk to the next waypoint has been seen to cost.
    std::uint32_t links = 0;     ///< A bit for each waypoint that is reached by a link. Never set for the next.
    Headway headway{};
    MoveOrder order;
    InlineVector<Location, max_waypoints> waypoints;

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
        f("is_stalled", is_stalled);
        f("headway", headway);
    }
};

} // namespace troupe::motion
