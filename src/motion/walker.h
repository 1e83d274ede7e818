// The state of one walker.
#pragma once

#include "trip.h"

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

/// One that is asked for room and has none comes out of its corner first, at a rank above the asker's.
struct Sally {
    static constexpr int max_repeats = 4;

    Vec2 heading; ///< For one that has no way of its own.
    std::uint32_t rank = 0;
    float seconds_left = 0;
    int repeats = 0; ///< In this doorway. Each is twice as long, or two could push each other to and fro for ever.

    void fields(auto& f) {
        f("heading", heading);
        f("rank", rank);
        f("seconds_left", seconds_left, Range{0.0f, 60.0f});
        f("repeats", repeats, Range{0, max_repeats});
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

/// A walker's standing in the queue for a link or a doorway.
enum class Turn : std::uint8_t { none, waiting, called };

constexpr std::array<std::string_view, 3> enum_names(Turn /*unused*/) { return {"none", "waiting", "called"}; }

/// One end of a doorway.
struct Mouth {
    LatticePoint point;
    float elevation = 0;
    Vec2 inwards; ///< A unit vector.

    void fields(auto& f) {
        f("point", point);
        f("elevation", elevation, Range{-1e9f, 1e9f});
        f("inwards", inwards);
    }
};

/// The next stretch of a walker's path that is too narrow for a throng: a door, a gap or a corridor.
struct Doorway {
    Turn turn = Turn::none; ///< `none` if there is no such stretch in sight.
    bool is_inside = false; ///< It has left the queue at the entry behind.
    Mouth entry;
    Mouth exit;
    float length = 0;       ///< Metres from one to the other.
    float width = 0;        ///< Metres between the walls of the mesh, at the least.
    float detour = 0;       ///< Metres by which the way to the entry is longer than a straight line.
    float seconds_held = 0; ///< Waiting for its turn.
    /// Metres a second that the queue allows; below zero to back away. Worked out anew in every step.
    float speed = infinity;

    void fields(auto& f) {
        f("turn", turn);
        f("is_inside", is_inside);
        f("entry", entry);
        f("exit", exit);
        f("length", length, Range{0.0f, 1e3f});
        f("width", width, Range{0.0f, 1e3f});
        f("detour", detour, Range{0.0f, 1e9f});
        f("seconds_held", seconds_held, Range{0.0f, infinity});
    }
};

/// Those who go through a doorway that is one wide, towards one exit. Worked out anew in every step.
struct File {
    static constexpr std::uint32_t most = 15; ///< That are counted.

    std::uint32_t exit = 0; ///< The same for all of them; 0 for one that is in no file.
    std::uint8_t size = 0;
    bool is_inside = false;
};

/// Where a walker last looked along its path for a doorway.
struct Scouting {
    LatticePoint from;
    LatticePoint waypoint;
    LatticePoint path_end;
    float sight = 0; ///< Metres; 0 if it has to look again.

    void fields(auto& f) {
        f("from", from);
        f("waypoint", waypoint);
        f("path_end", path_end);
        f("sight", sight, Range{0.0f, infinity});
    }
};

/// What is known of the ground round a place. It only spares queries whose answers it foretells, so it is not saved.
struct Clearing {
    Location centre;
    float radius = 0; ///< Metres in which there is no wall.
    Footing footing;
};

/// What avoidance reads and writes at every tick. A large crowd waits mostly for memory, so the fields that are used
/// together share cache lines.
struct alignas(64) Body {
    // What others see.
    WalkerDef def;
    /// On a link, where it will come down. Without ground it has no polygon, and keeps its point.
    Location location;
    float elevation = 0; ///< Metres above the lattice's origin.
    /// The velocity that it shows to others. One that is held up shows what it would like to do, so that they react.
    Vec2 intent;
    Vec2 ahead;        ///< Metres to its next waypoint, or towards it if that is far.
    Vec2 queueing_way; ///< Its direction while it goes at under half its speed; else zero.
    Claim claim;
    ProfileId profile = ProfileId::standard; ///< The one in force, which follows the def's at the next plan.
    Stance stance = Stance::stand;
    Stance wanted_stance = Stance::stand;
    /// Highest for one that stands in another, and one less for each body between it and such a one.
    std::uint8_t crush = 0;
    bool is_on_link = false;
    bool is_off_mesh = false;  ///< The host has it away from its location.
    bool is_gaze_held = false; ///< The gaze overrules the focus.
    bool has_focus = false;
    // Worked out anew in every step.
    bool is_waiting = false; ///< For its turn at a doorway.
    bool is_in_line = false; ///< The queue there holds it to under half its speed, before its turn or in it.
    File file;

    // What only it uses.
    Vec2 velocity;
    Vec2 facing{0, 1};
    Vec2 gaze;                ///< Where it was told to face; zero if nowhere.
    float impatience = 0;     ///< From 0 to 1: how long others have held it up.
    float swerve = 0;         ///< From 0 to 1: how far it bears right of its way, to get round a throng.
    float lookout = infinity; ///< Metres to the bodies within which it had all the neighbours that it can mind.
    Skirting skirting;
    Sally sally;
    Clearing clearing;
    Scouting scouting;
    Doorway doorway;

    bool has_ground() const { return location.polygon != PolygonId::none; }
    bool is_on_foot() const { return has_ground() && !is_on_link && !is_off_mesh; }
    /// Metres within which there is known to be no wall.
    float clearance() const { return clearing.centre == location ? clearing.radius : 0; }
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
        f("swerve", swerve, Range{0.0f, 1.0f});
        f("ahead", ahead);
        f("queueing_way", queueing_way);
        f("claim", claim);
        f("skirting", skirting);
        f("sally", sally);
        f("lookout", lookout, Range{0.0f, infinity});
        f("profile", profile);
        f("is_on_link", is_on_link);
        f("is_off_mesh", is_off_mesh);
        f("is_gaze_held", is_gaze_held);
        f("has_focus", has_focus);
        f("crush", crush);
        f("stance", stance);
        f("wanted_stance", wanted_stance);
        f("scouting", scouting);
        f("doorway", doorway);
    }
};

/// The host alone decides where it goes.
inline bool is_player(const Body& body, const Trip& trip) { return body.def.host_driven && !has_goal(trip.status); }

/// A walker's wait for a link, and its way over it towards its body's location.
struct Passage {
    LinkId link = LinkId::none; ///< See LinkNames.
    LatticePoint point;
    float elevation = 0;
    float metres_left = 0; ///< Of the link's length, which need not be the true distance.
    float speed = 0;
    Vec3 origin;              ///< Where it entered.
    bool is_animated = false; ///< It stays on the link until the host reports the end.
    bool is_held = false;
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
        is_animated = is_held = false;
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
        f("is_held", is_held);
        f("seconds_still", seconds_still, Range{0.0f, infinity});
        f("middle", middle);
        f("ticket", ticket);
        f("turn", turn);
    }
};

} // namespace troupe::motion
