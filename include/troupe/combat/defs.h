// Weapons, fighters and pickups as data. docs/combat.md is the manual.
#pragma once

#include <troupe/combat/moves.h>
#include <troupe/combat/skills.h>
#include <troupe/core/fields.h>
#include <troupe/core/math.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace troupe::combat {

inline constexpr std::size_t max_carried = 6; ///< Weapons of one fighter.

struct WeaponDef {
    std::string name{};
    float damage = 0.1f;
    float range = 60;
    float rate = 5;
    float spread_sideways = 0;
    float spread_upwards = 0;
    int pellets = 1;
    int burst = 0;
    float burst_pause = 0.5f;
    int magazine = 0;
    std::optional<int> spare{};
    float reload = 2;
    float speed = 0;
    float gravity = 0;
    float blast = 0;
    float homing = 0;
    bool lobs = false;
    float aura = 0;
    bool passes_friends = false;
    bool self_loading = true;
    float noise = 40;
    float best_from = 0;
    std::optional<float> best_to{};

    void fields(auto& f) {
        f("name", name);
        f("damage", damage, Range{0.0f, 1e9f}, Help{"Of one pellet, or at the middle of a blast"});
        f("range", range, Range{0.1f, 10'000.0f}, Help{"Metres"});
        f("rate", rate, Range{0.01f, 200.0f}, Help{"Shots a second"});
        f("spread_sideways", spread_sideways, Range{0.0f, 80.0f}, Help{"Degrees either way"});
        f("spread_upwards", spread_upwards, Range{0.0f, 80.0f}, Help{"Degrees either way"});
        f("pellets", pellets, Range{1, 64}, Help{"In one shot"});
        f("burst", burst, Range{0, 10'000}, Help{"Shots before a pause; 0 for none"});
        f("burst_pause", burst_pause, Range{0.0f, 1e4f}, Help{"Seconds"});
        f("magazine", magazine, Range{0, 1'000'000}, Help{"Shots before reloading; 0 never needs it"});
        f("spare", spare, Range{0, 1'000'000}, Help{"Shots beside a full magazine; by default endless"});
        f("reload", reload, Range{0.0f, 1e4f}, Help{"Seconds"});
        f("self_loading", self_loading, Help{"Whether an empty magazine is filled without an order"});
        f("speed", speed, Range{0.0f, 10'000.0f}, Help{"Metres a second of a projectile; 0 hits at once"});
        f("gravity", gravity, Range{0.0f, 1000.0f}, Help{"Metres a second squared on a projectile"});
        f("blast", blast, Range{0.0f, 1000.0f}, Help{"Metres over which a projectile's damage falls to nothing"});
        f("homing", homing, Range{0.0f, 36'000.0f}, Help{"Degrees a second at which a projectile turns to its quarry"});
        f("lobs", lobs, Help{"Whether it is aimed along the higher of the two arcs"});
        f("aura", aura, Range{0.0f, 1000.0f}, Help{"Metres within which it strikes all around, instead of a shot"});
        f("passes_friends", passes_friends, Help{"Whether it goes through friends, and spares them"});
        f("noise", noise, Range{0.0f, 10'000.0f}, Help{"Metres at which a shot or a blast is heard"});
        f("best_from", best_from, Range{0.0f, 10'000.0f}, Help{"Metres from which a fighter chooses it"});
        f("best_to", best_to, Range{0.0f, 10'000.0f}, Help{"Metres up to which it does; by default the range"});
    }
};

enum class Zone : std::uint8_t { body, head, legs };

constexpr auto enum_names(Zone /*zone*/) { return std::array<std::string_view, 3>{"body", "head", "legs"}; }

/// A band of a body, which is an upright cylinder.
struct ZoneDef {
    float share = 0;
    float factor = 1;

    void fields(auto& f) {
        f("share", share, Range{0.0f, 1.0f}, Help{"Of the body's height"});
        f("factor", factor, Range{0.0f, 1000.0f}, Help{"Multiplies the damage of a hit there"});
    }
};

struct FighterDef {
    float health = 1;
    std::vector<std::string> weapons{};
    ZoneDef head{0.15f};
    ZoneDef legs{0.45f};
    float aim_error = 0;
    std::optional<float> respawn{};
    std::optional<float> remains{};
    bool immortal = false;
    std::optional<float> damage{};
    std::optional<float> projectile_speed{};
    std::vector<SkillDef> skills{};
    std::vector<std::string> moves{};
    BladeDef blade{};

    void fields(auto& f) {
        f("health", health, Range{1e-3f, 1e9f});
        f("weapons", weapons, Help{"It draws the first"});
        f("head", head);
        f("legs", legs);
        f("aim_error", aim_error, Range{0.0f, 80.0f}, Help{"Degrees that it adds to the spread"});
        f("respawn", respawn, Range{0.0f, 1e9f}, Help{"Seconds after which the dead return; by default never"});
        f("remains", remains, Range{0.0f, 1e9f}, Help{"Seconds for which its corpse lies, and can be revived"});
        f("immortal", immortal, Help{"Whether hits leave its health as it is"});
        f("damage", damage, Range{0.0f, 1e9f}, Help{"In place of its weapons' own"});
        f("projectile_speed", projectile_speed, Range{0.1f, 10'000.0f}, Help{"In place of its weapons' own"});
        f("skills", skills);
        f("moves", moves, Help{"Those that it can be asked for, one of each kind"});
        f("blade", blade);
    }
};

/// A fighter that comes within its radius takes it, if that does any good.
struct PickupDef {
    std::string name{};
    Vec3 position{};
    float health = 0;
    std::string weapon{};
    float radius = 1;
    std::optional<float> respawn{};
    std::string faction{};

    void fields(auto& f) {
        f("name", name);
        f("position", position);
        f("health", health, Range{0.0f, 1e9f}, Help{"That it restores"});
        f("weapon", weapon, Help{"That it gives, or refills"});
        f("radius", radius, Range{0.01f, 100.0f}, Help{"Metres"});
        f("respawn", respawn, Range{0.0f, 1e9f}, Help{"Seconds after which it is back; by default never"});
        f("faction", faction, Help{"The only one whose members can take it; by default any"});
    }
};

struct Rules {
    std::vector<WeaponDef> weapons{};
    bool friendly_fire = true;
    std::vector<MoveDef> moves{};

    void fields(auto& f) {
        f("weapons", weapons);
        f("friendly_fire", friendly_fire, Help{"Whether shots hurt the friends of who fired them"});
        f("moves", moves);
    }
};

} // namespace troupe::combat
