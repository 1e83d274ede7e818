// A first-person body, and a bot that plays it through the same inputs as a person.
#pragma once

#include <troupe/world/world.h>

namespace troupe::play {

/// What a player does in one tick.
struct Input {
    float forward = 0; ///< From -1 to 1, like `right`.
    float right = 0;
    Vec3 look{}; ///< A direction. Zero: as it was.
    bool crouch = false;
    bool fire = false;
    bool reload = false;
    bool jump = false;
    bool next_weapon = false;
    bool use = false; ///< What it does is up to the game.
    bool special = false;
    bool block = false;

    void fields(auto& f) {
        f("forward", forward);
        f("right", right);
        f("look", look);
        f("crouch", crouch);
        f("fire", fire);
        f("reload", reload);
        f("jump", jump);
        f("next_weapon", next_weapon);
        f("use", use);
        f("special", special);
        f("block", block);
    }
};

/// Before a step: walks a `host_driven` agent over the navmesh at up to its top speed, through any door that it
/// walks into, and works its weapon. One that has moves is asked for `attack` by `fire`, for `dodge` by `jump`, and
/// for `special` and `block`. With a weapon, `fire` fires that, and `special` can stand for `attack`.
Result<void> apply(World& world, AgentId player, const Input& input);

/// What a bot does. It walks where the agent's behaviour wants to go, and shoots at whoever has its attention and is in
/// view. It keeps no state, so a save loses nothing.
Input bot_input(World& world, AgentId player);

} // namespace troupe::play
