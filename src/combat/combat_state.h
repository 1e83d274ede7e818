// The storage behind Combat.
#pragma once

#include "afflictions.h"
#include "duellist.h"

#include <troupe/combat/combat.h>
#include <troupe/core/collision.h>
#include <troupe/core/detail/sparing.h>
#include <troupe/core/entities.h>
#include <troupe/core/inline_vector.h>

#include <atomic>
#include <deque>
#include <map>

namespace troupe::combat {

inline constexpr std::uint32_t nobody = ~0U;

struct Carried {
    std::uint32_t weapon = 0;
    int loaded = 0;
    int spare = 0; ///< Only for a weapon that has a limit.

    bool operator==(const Carried&) const = default;
    static Carried full(std::uint32_t weapon, const WeaponDef& def) {
        return {weapon, def.magazine, def.spare.value_or(0)};
    }
    bool can_fire(const WeaponDef& def) const { return def.magazine == 0 || loaded > 0 || !def.spare || spare > 0; }

    void fields(auto& f) {
        f("weapon", weapon);
        f("loaded", loaded, Range{0, 1'000'000});
        f("spare", spare, Range{0, 1'000'000});
    }
};

/// What a fighter has once it carries a weapon.
struct Arms {
    InlineVector<Carried, max_carried> carried{};
    std::uint32_t drawn = 0;
    /// Seconds until it can fire. They are not whole ticks, so that the rate of fire does not depend on those.
    double wait = 0;
    int burst_shots = 0;
    bool is_reloading = false;
    std::optional<Vec3> trigger{};
    std::optional<float> damage{}; ///< In place of its weapons', like the speed.
    std::optional<float> speed{};

    Carried& held() { return carried[drawn]; }
    const Carried& held() const { return carried[drawn]; }

    void fields(auto& f) {
        f("carried", carried);
        f("drawn", drawn);
        f("wait", wait, Range{0.0, 1e5});
        f("burst_shots", burst_shots, Range{0, 10'000});
        f("is_reloading", is_reloading);
        f("trigger", trigger);
        f("damage", damage, Range{0.0f, 1e9f});
        f("speed", speed, Range{0.1f, 10'000.0f});
    }
};

struct Fighter {
    Lazy<Arms> arms;
    std::string_view name{}; ///< Its entity's.
    Body body{};
    std::uint32_t score = nobody; ///< Most people of a peaceful world never need one.
    std::uint32_t side = 0;
    float health = 1;
    float max_health = 1;
    ZoneDef head{};
    ZoneDef legs{};
    float aim_error = 0;
    Random random{};
    float jump_time = 0;
    bool is_jumping = false;
    bool wants_to_jump = false;
    bool is_aside = false;
    bool is_immortal = false;

    bool is_alive() const { return health > 0; }
    float jump_height() const;
    Body raised_body() const { return {body.feet + Vec3{0, jump_height(), 0}, body.radius, body.height}; }

    void fields(auto& f) {
        f("body", body);
        f("score", score);
        f("side", side);
        f("health", health, Range{0.0f, 1e9f});
        f("max_health", max_health, Range{1e-3f, 1e9f});
        f("head", head);
        f("legs", legs);
        f("aim_error", aim_error, Range{0.0f, 80.0f});
        f("random", random);
        f("arms", arms);
        f("jump_time", jump_time);
        f("is_jumping", is_jumping);
        f("wants_to_jump", wants_to_jump);
        f("is_aside", is_aside);
        f("is_immortal", is_immortal);
    }
};

struct Pickup {
    PickupDef def{};
    std::optional<Tick> back_at = 0; ///< None if it is gone for good.

    void fields(auto& f) {
        def.fields(f);
        f("back_at", back_at);
    }
};

/// Damage, or a dose, from the host.
struct Wound {
    AgentId agent{};
    AgentId by{};
    float damage = 0;
    std::optional<Dose> dose{};

    void fields(auto& f) {
        f("agent", agent);
        f("by", by);
        f("damage", damage, Range{0.0f, 1e9f});
        f("dose", dose);
    }
};

/// Who is to blame for some damage.
struct Source {
    AgentId agent{};
    std::uint32_t score = nobody;
    std::uint32_t side = 0;
    const WeaponDef* weapon = nullptr;
    Vec3 from{};
    float damage = 0; ///< Of a shot.
    std::optional<Dose> dose{};
    const MoveDef* move = nullptr;
};

/// Damage that is still to be dealt in this step.
struct Blow {
    std::uint32_t slot = 0;
    Source source{};
    float damage = 0;
    Zone zone = Zone::body;
    Vec3 position{};
    bool counts_as_hit = false; ///< For accuracy.
};

/// The fraction at which a ball enters a body, whose corners count as square; above 1 if it does not.
float entry_into(const Body& body, const Ray& ray, float radius);
float distance_to_axis(const Body& body, Vec3 point);
/// The direction in which a weapon, at a speed, hits what is at an offset and moves; none if that is out of its range.
std::optional<Vec3> aim_of(const WeaponDef& weapon, float speed, Vec3 offset, Vec3 velocity);

struct Combat::State {
    State(Rules combat_rules, std::pmr::memory_resource* memory);

    /// Null for a stranger or the dead.
    Fighter* find(AgentId agent) {
        const std::uint32_t slot = slots.find(agent);
        return slot != SlotMap::none && fighters[slot].is_alive() ? &fighters[slot] : nullptr;
    }
    /// Null for the unarmed too.
    Arms* arms_of(AgentId agent) {
        Fighter* const fighter = find(agent);
        return fighter != nullptr ? fighter->arms.get() : nullptr;
    }
    /// `nobody` if there is none.
    std::uint32_t weapon_named(std::string_view name) const;
    /// Null if it carries none.
    const WeaponDef* drawn_weapon(const Fighter& fighter) const {
        const Arms* const arms = fighter.arms.get();
        return arms != nullptr ? &rules.weapons[arms->held().weapon] : nullptr;
    }
    static bool draw(Arms& arms, std::size_t place);
    bool begin_reload(Arms& arms) const;
    /// Whether it would do any good.
    bool can_give(const Fighter& fighter, std::uint32_t weapon) const;
    void give(Fighter& fighter, std::uint32_t weapon);
    /// Opens one if it has none.
    std::uint32_t score_of(Fighter& fighter);
    bool wants(const Fighter& fighter, const PickupDef& pickup) const {
        if (!pickup.faction.empty() && pickup.faction != teams[fighter.side]) return false;
        return (pickup.health > 0 && fighter.health < fighter.max_health) ||
               can_give(fighter, weapon_named(pickup.weapon));
    }

    /// That of the projectiles of its drawn weapon.
    float speed_of(const Fighter& fighter) const {
        const float own = drawn_weapon(fighter)->speed;
        return own > 0 ? fighter.arms.get()->speed.value_or(own) : 0;
    }
    /// With what its effects make of the damage.
    Source source_of(std::uint32_t slot, const WeaponDef* weapon, float damage = 0);

    // Skills and effects.
    /// Null if it has none of that name.
    Skill* skill_of(AgentId agent, std::string_view name);
    /// What the pair of effects that begins with a helpful one makes of something.
    float factor_of(AgentId agent, Effect helpful) const;
    void take_hold(AgentId agent, const Dose& dose, AgentId by);
    /// Heals, queues the blows of poison, and ends the effects whose time is up.
    void pulse();

    // Moves.
    /// `nobody` if there is none.
    std::uint32_t move_named(std::string_view name) const;
    Duellist* duellist(AgentId agent) {
        const std::uint32_t slot = duellist_slots.find(agent);
        return slot != SlotMap::none ? &duellists[slot] : nullptr;
    }
    /// The move that it is in the active phase of, or null.
    const MoveDef* active_move(AgentId agent);
    /// The move with which it would answer a request at the next advance; `nobody` if it has to wait.
    std::uint32_t answer(const Duellist& one, std::uint32_t known) const;
    void begin_move(AgentId agent, std::uint32_t move, Vec2 way, bool is_inflicted);
    void advance(AgentId agent);
    Vec2 clear_of_others(AgentId agent, Vec2 offset, bool slides) const;
    /// Queues the blows of all blades, and then forces moves on those who were hit or deflected.
    void swing_blades(const Collision& collision, AreFriends are_friends);

    /// The first living body, of the slots that count, that a ball meets, and at what fraction of the ray.
    std::pair<std::uint32_t, float> first_body(const Ray& ray, float radius,
                                               FunctionRef<bool(std::uint32_t)> counts) const;
    std::optional<Obstruction> first_on(const Ray& ray, float radius, AgentId except, const Collision& collision) const;
    /// Whether a shot of an armed fighter's could hurt itself, or anybody but an enemy.
    bool endangers(AgentId agent, Vec3 point, IsEnemy is_enemy) const;
    /// Visits the slots of the living who are within `reach` of a box, seen from above.
    void for_each_near(Vec3 corner, Vec3 other_corner, float reach, FunctionRef<void(std::uint32_t)> visit) const;
    void sort_bodies();
    void set_present(std::uint32_t slot, bool is_present);

    /// Its skills, effects and moves.
    void visit_extras(AgentId agent, auto& visitor) const;
    bool has_sound_extras() const;

    class Step;
    class Swing;

    Rules rules;
    BlockPool armoury;
    SlotMap slots;
    std::pmr::vector<Fighter> fighters;
    std::pmr::vector<std::uint32_t> present; ///< The slots of those who are not set aside, in order.
    SlotMap pickup_slots;
    std::pmr::vector<Pickup> pickups;
    std::pmr::vector<Projectile> projectiles;
    std::pmr::vector<Wound> wounds;
    std::vector<std::string> teams; ///< By side.
    std::deque<Score> scores;       ///< Events hold views of their names.
    std::map<std::string_view, std::uint32_t> score_by_name;
    SlotMap caster_slots;
    std::pmr::vector<Caster> casters;
    SlotMap afflicted_slots;
    std::pmr::vector<Afflictions> afflictions;
    SlotMap duellist_slots;
    std::pmr::vector<Duellist> duellists;
    std::pmr::vector<Threat> threats;
    Clock clock{}; ///< Of the last step.

    /// Each fighter's x and slot, in that order. It is of no use once a body has moved, until it is sorted again.
    std::pmr::vector<std::pair<float, std::uint32_t>> by_x;
    std::atomic<bool> is_sorted = true;
    float widest = 0;

    std::pmr::vector<Blow> blows;
    std::pmr::vector<Shot> shots;
    std::pmr::vector<Impact> impacts;
    std::pmr::vector<Hit> hits;
    std::pmr::vector<Hit> deaths;
    std::pmr::vector<Taking> takings;
    std::pmr::vector<NearMiss> near_misses;
    std::pmr::vector<Dosing> dosings;
    std::pmr::vector<Stride> strides;
    std::pmr::vector<MoveEvent> beginnings;
    std::pmr::vector<MoveEvent> notifies;
    std::pmr::vector<Parry> blocks;
    std::pmr::vector<Parry> evasions;
};

} // namespace troupe::combat
