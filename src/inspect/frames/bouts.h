// Blades, moves and effects, for the few who have any.
#pragma once

#include <troupe/world/world.h>

namespace troupe::inspect {

struct Cooldown {
    std::string kind{};
    Tick spent_at = 0;
    Tick ready_at = 0;

    bool operator==(const Cooldown&) const = default;
    void fields(auto& f) {
        f("kind", kind);
        f("spent_at", spent_at);
        f("ready_at", ready_at);
    }
};

struct Blade {
    std::string agent{};
    Vec3 grip{};
    Vec3 tip{};
    std::string move{}; ///< Empty between moves.
    std::string kind{};
    std::string phase{};
    float progress = 0; ///< Through that phase.
    float lives = 0;
    float max_lives = 0;
    std::vector<Cooldown> cooldowns{};

    bool operator==(const Blade&) const = default;
    void fields(auto& f) {
        f("agent", agent);
        f("grip", grip);
        f("tip", tip);
        f("move", move);
        f("kind", kind);
        f("phase", phase);
        f("progress", progress);
        f("lives", lives);
        f("max_lives", max_lives);
        f("cooldowns", cooldowns);
    }
};

struct Affliction {
    std::string agent{};
    std::string effect{};

    bool operator==(const Affliction&) const = default;
    void fields(auto& f) {
        f("agent", agent);
        f("effect", effect);
    }
};

/// Of those in full detail.
std::vector<Blade> blades_of(const World& world);
std::vector<Affliction> afflictions_of(const World& world);

} // namespace troupe::inspect
