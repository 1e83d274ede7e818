// Stands for an engine's animated character, whose walk moves it: root motion.
#pragma once

#include <troupe/core/ids.h>
#include <troupe/core/math.h>

struct Character {
    /// The walk eases towards the wanted velocity, and surges with each stride.
    void animate(troupe::Vec3 wanted, float seconds) {
        constexpr float blend_time = 0.1f;
        constexpr float stride = 0.7f;
        gait = gait + (wanted - gait) * std::min(1.0f, seconds / blend_time);
        walked += length(gait) * seconds;
        const float surge = 1 + 0.2f * troupe::unit_vector(2 * troupe::pi * walked / stride).x;
        position = position + gait * (surge * seconds);
    }

    troupe::AgentId agent{};
    troupe::Vec3 position{};
    troupe::Vec3 gait{};
    float walked = 0;
};
