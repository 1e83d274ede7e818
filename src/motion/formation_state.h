// The state of one formation.
#pragma once

#include "trail.h"

#include <troupe/motion/formation_def.h>

namespace troupe::motion {

/// Seconds ahead at which a follower aims for its place. A fast one looks less far, or it would cut every corner.
inline float foresight(float speed, float step) { return std::max(1.4f / std::clamp(speed, 2.0f, 3.5f), 3 * step); }

struct Follower {
    EntityId id;
    bool is_straggling = false;
    bool is_resting = false;
    Vec2 course{};          ///< The velocity that it was last told to take.
    float seconds_late = 0; ///< Of the leader's patience that it has used up.
    float seconds_held = 0; ///< For which it has got no nearer to a place that stands.
    float rest_error = 0;   ///< Metres from its place at which it came to rest.

    void fields(auto& f) {
        f("id", id);
        f("is_straggling", is_straggling);
        f("is_resting", is_resting);
        f("course", course);
        f("seconds_late", seconds_late, Range{0.0f, 1e6f});
        f("seconds_held", seconds_held, Range{0.0f, 1e6f});
        f("rest_error", rest_error, Range{0.0f, infinity});
    }
};

/// A place of the shape as walls and the other places now leave it, in metres from the leader along its trail.
struct Post {
    float right = 0;
    float back = 0;

    bool operator==(const Post&) const = default;
    void fields(auto& f) {
        f("right", right, Range{-1e5f, 1e5f});
        f("back", back, Range{-1e5f, 1e5f});
    }
};

struct Formation {
    explicit Formation(std::pmr::memory_resource* memory) : followers(memory), posts(memory), trail(memory) {}

    EntityId leader;
    FormationDef def;
    std::pmr::vector<Follower> followers; ///< In the order of the shape's places.
    std::pmr::vector<Post> posts;         ///< Likewise. Empty while the places have to be given out anew.
    LeaderTrail trail;
    bool is_mirrored = false; ///< Left and right have changed places, so that an odd one out need not cross over.
    bool is_at_ease = false;  ///< Nothing moved at its last update, so it needs only an occasional one.
    float pace = 1;           ///< The share of its speed that the leader uses.

    void fields(auto& f) {
        f("leader", leader);
        f("def", def);
        f("followers", followers);
        f("posts", posts);
        f("is_mirrored", is_mirrored);
        f("is_at_ease", is_at_ease);
        f("pace", pace, Range{0.0f, 1.0f});
        f("trail", trail);
    }
};

} // namespace troupe::motion
