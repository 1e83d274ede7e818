// Blades, and the timelines of what can be done with them. docs/melee.md is the manual.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/math.h>

#include <array>
#include <string>
#include <vector>

namespace troupe::combat {

inline constexpr std::size_t max_moves = 8; ///< That one fighter can be asked for.

/// How a blade is held, in its fighter's frame.
struct BladePose {
    Vec3 grip{0.3f, 1.1f, 0.35f};
    float yaw = 0;
    float pitch = 50;

    void fields(auto& f) {
        f("grip", grip, Help{"Metres to the right of, above and ahead of the feet"});
        f("yaw", yaw, Range{-720.0f, 720.0f}, Help{"Degrees to the right of ahead"});
        f("pitch", pitch, Range{-720.0f, 720.0f}, Help{"Degrees above level"});
    }
};

struct BladeDef {
    float length = 1;
    float margin = 0.08f;
    BladePose rest{};

    void fields(auto& f) {
        f("length", length, Range{0.0f, 50.0f}, Help{"Metres from the grip to the tip"});
        f("margin", margin, Range{0.0f, 10.0f}, Help{"Metres by which its hit box is larger all round"});
        f("rest", rest);
    }
};

/// A named moment of a move, for a sound or an effect.
struct NotifyDef {
    std::string name{};
    float at = 0;

    void fields(auto& f) {
        f("name", name);
        f("at", at, Range{0.0f, 1e3f}, Help{"Seconds from the start"});
    }
};

enum class MovePhase : std::uint8_t { wind_up, active, recovery };

constexpr auto enum_names(MovePhase /*phase*/) {
    return std::array<std::string_view, 3>{"wind_up", "active", "recovery"};
}

/// Each phase lasts the fewest whole ticks that cover it.
struct MoveDef {
    std::string name{};
    std::string kind{};
    float wind_up = 0;
    float active = 0.2f;
    float recovery = 0;
    float cooldown = 0;
    float damage = 0;
    std::vector<BladePose> swing{};
    float advance = 0;
    bool steered = false;
    float pace = 1;
    bool invulnerable = false;
    float guard = 0;
    bool cancels = false;
    bool steady = false;
    std::string inflicts{};
    std::string next{};
    std::vector<NotifyDef> notifies{};

    const std::string& asked_as() const { return kind.empty() ? name : kind; }
    void fields(auto& f) {
        f("name", name);
        f("kind", kind, Help{"What it is asked for as, such as attack; by default its name"});
        f("wind_up", wind_up, Range{0.0f, 300.0f}, Help{"Seconds"});
        f("active", active, Range{0.001f, 300.0f}, Help{"Seconds"});
        f("recovery", recovery, Range{0.0f, 300.0f}, Help{"Seconds"});
        f("cooldown", cooldown, Range{0.0f, 1e6f}, Help{"Seconds from its start until its kind can begin anew"});
        f("damage", damage, Range{0.0f, 1e9f}, Help{"To each whom the blade meets while it is active"});
        f("swing", swing, Help{"The poses that the blade passes through meanwhile"});
        f("advance", advance, Range{-100.0f, 100.0f}, Help{"Metres that it carries the body meanwhile"});
        f("steered", steered, Help{"Whether that is the way that is asked for, or else backwards, instead of ahead"});
        f("pace", pace, Range{0.0f, 1.0f}, Help{"The share of its speed at which the fighter can walk"});
        f("invulnerable", invulnerable, Help{"Whether nothing touches it while it is active"});
        f("guard", guard, Range{0.0f, 360.0f}, Help{"Degrees ahead from which it deflects blades while it is active"});
        f("cancels", cancels, Help{"Whether it can cut short any move of another kind that was not inflicted"});
        f("steady", steady, Help{"Whether it goes on through a hit"});
        f("inflicts", inflicts, Help{"The move that it forces on whom it hits or deflects"});
        f("next", next, Help{"The move that its kind leads to during its recovery: a combo"});
        f("notifies", notifies);
    }
};

} // namespace troupe::combat
