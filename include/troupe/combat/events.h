// What a step of combat reports. Names are given beside ids, for a shot can outlive who fired it.
#pragma once

#include <troupe/combat/defs.h>
#include <troupe/core/ids.h>

#include <span>
#include <string_view>

namespace troupe::combat {

/// One pellet: a tracer from the muzzle to where it struck or gave out. A projectile's ends where it begins.
struct Shot {
    AgentId agent{};
    const WeaponDef* weapon = nullptr;
    Vec3 position{};
    Vec3 end{};
};

/// Where a pellet or a projectile met a solid, or a blast went off.
struct Impact {
    AgentId agent{}; ///< Who fired it.
    const WeaponDef* weapon = nullptr;
    Vec3 position{};
    bool is_blast = false;
};

struct Hit {
    AgentId agent{};
    AgentId by{}; ///< Null if nobody did it; stale if that one has gone.
    std::string_view by_name{};
    const WeaponDef* weapon = nullptr; ///< Null for damage from the host.
    float damage = 0;                  ///< Of the health that it had.
    Zone zone = Zone::body;
    Vec3 position{};
    Vec3 from{};                   ///< Where its attacker stood.
    const MoveDef* move = nullptr; ///< Null unless a blade did it.
    float force = 0;               ///< The whole damage, even beyond that health, as a share of its full health.
};

struct Taking {
    AgentId agent{};
    EntityId pickup{};
    Vec3 position{};
};

/// A shot has passed close by.
struct NearMiss {
    AgentId agent{};
    AgentId by{};
    Vec3 position{}; ///< Where its shooter stood.
};

/// A projectile has just been fired on a path that meets an agent who is no friend.
struct Threat {
    AgentId agent{};
    AgentId by{};
    Vec3 direction{};

    void fields(auto& f) {
        f("agent", agent);
        f("by", by);
        f("direction", direction);
    }
};

/// An effect has taken hold.
struct Dosing {
    AgentId agent{};
    AgentId by{};
    Dose dose{};
};

/// A move has begun, or has come to one of its notifies.
struct MoveEvent {
    AgentId agent{};
    const MoveDef* move = nullptr;
    const NotifyDef* notify = nullptr;
    bool is_inflicted = false;
};

/// A blade has met an agent, and done no harm.
struct Parry {
    AgentId agent{};
    AgentId by{};
    const MoveDef* move = nullptr; ///< The attacker's.
    Vec3 position{};
};

struct Events {
    std::span<const Shot> shots{};
    std::span<const Impact> impacts{};
    std::span<const Hit> hits{};
    std::span<const Hit> deaths{}; ///< The hits that killed.
    std::span<const Taking> takings{};
    std::span<const NearMiss> near_misses{};
    std::span<const Threat> threats{}; ///< These alone last through a save.
    std::span<const Dosing> dosings{};
    std::span<const MoveEvent> moves{};
    std::span<const MoveEvent> notifies{};
    std::span<const Parry> blocks{};
    std::span<const Parry> evasions{}; ///< Of the invulnerable.
};

/// One name's record, over all its lives.
struct Score {
    std::string name{};
    std::string team{};
    std::uint32_t kills = 0; ///< Of others than friends.
    std::uint32_t deaths = 0;
    std::uint32_t streak = 0; ///< Kills in this life.
    std::uint32_t best_streak = 0;
    std::uint32_t pellets = 0;
    std::uint32_t hits = 0; ///< Pellets that hurt somebody.
    std::uint32_t head_hits = 0;
    double damage = 0;

    void fields(auto& f) {
        f("name", name);
        f("team", team);
        f("kills", kills);
        f("deaths", deaths);
        f("streak", streak);
        f("best_streak", best_streak);
        f("pellets", pellets);
        f("hits", hits);
        f("head_hits", head_hits);
        f("damage", damage);
    }
};

} // namespace troupe::combat
