// The faculty of health, weapons, skills, blades and pickups. docs/combat.md and docs/melee.md have its rules.
#pragma once

#include <troupe/combat/events.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/inline_vector.h>
#include <troupe/core/random.h>
#include <troupe/core/result.h>

#include <memory>
#include <memory_resource>

namespace troupe {
class Collision;
class Describer;
class Entities;
class Reader;
class Writer;
} // namespace troupe

namespace troupe::combat {

/// An upright cylinder.
struct Body {
    Vec3 feet{};
    float radius = 0.3f;
    float height = 1.8f;

    /// Where shots are aimed.
    Vec3 chest() const { return feet + Vec3{0, 0.62f * height, 0}; }
    /// Where they come from.
    Vec3 muzzle() const { return feet + Vec3{0, 0.8f * height, 0}; }
    void fields(auto& f) {
        f("feet", feet);
        f("radius", radius, Range{0.0f, 100.0f});
        f("height", height, Range{0.0f, 200.0f});
    }
};

struct FighterView {
    float health = 0;
    float max_health = 0;
    const WeaponDef* weapon = nullptr; ///< The one in its hands, if any.
    int loaded = 0;                    ///< 0 if that has no magazine.
    std::optional<int> spare{};        ///< None if endless.
    bool is_reloading = false;
    Body body{}; ///< Raised by any jump.
    float jump_height = 0;
    const Score* score = nullptr; ///< Null until it has been armed, has done harm or has died.
};

/// One of the kinds of move that a fighter can be asked for.
struct Readiness {
    const MoveDef* move = nullptr;
    Tick spent_at = 0;
    Tick ready_at = 0;
};

/// A move that is under way.
struct Doing {
    const MoveDef* move = nullptr;
    MovePhase phase{};
    float progress = 0; ///< Through that phase, up to 1.
    bool is_inflicted = false;
};

/// A fighter that has moves.
struct MeleeView {
    Vec3 grip{};
    Vec3 tip{};
    std::optional<Doing> doing{};
    bool is_waiting = false;  ///< It has been asked for a move that it has yet to begin.
    std::uint32_t number = 0; ///< Counts the moves that it has begun.
    InlineVector<Readiness, max_moves> kinds{};
};

/// What its move does to a fighter's body in a step.
struct Stride {
    AgentId agent{};
    Vec2 offset{};
    Vec2 facing{}; ///< Zero: as it is.
};

struct PickupView {
    EntityId id{};
    const PickupDef* def = nullptr;
    bool is_there = true;
};

struct Projectile {
    AgentId agent{};
    std::uint32_t score = 0; ///< Of who fired it, among scores().
    std::uint32_t side = 0;
    std::uint32_t weapon = 0;
    Vec3 position{};
    Vec3 velocity{};
    Vec3 from{}; ///< Where that one stood.
    float metres_left = 0;
    float damage = 0;
    AgentId quarry{};           ///< What it homes on.
    std::optional<Dose> dose{}; ///< A skill's.

    void fields(auto& f) {
        f("agent", agent);
        f("score", score);
        f("side", side);
        f("weapon", weapon);
        f("position", position);
        f("velocity", velocity);
        f("from", from);
        f("metres_left", metres_left);
        f("damage", damage, Range{0.0f, infinity});
        f("quarry", quarry);
        f("dose", dose);
    }
};

/// What a shot would meet first.
struct Obstruction {
    AgentId fighter{}; ///< Null for a solid.
    Vec3 position{};
};

/// What a fighter would like to hit.
struct Mark {
    Vec3 point{}; ///< Of a fighter, the chest.
    Vec3 velocity{};
    AgentId target{};
    float sweep = 0;          ///< The radius of the ball that tries the line of fire.
    bool only_target = false; ///< Otherwise another enemy may be in the way.
};

using IsEnemy = FunctionRef<bool(AgentId other)>;
/// Whether those of one side regard those of another as friends.
using AreFriends = FunctionRef<bool(std::uint32_t side, std::uint32_t other)>;

/// Orders to different fighters, and the const functions, may come from several threads at once between steps.
/// Pointers and spans are valid until the next add, remove, step or load.
class Combat {
public:
    /// The rules must pass check().
    explicit Combat(Rules rules = {}, std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Combat(Combat&&) noexcept;
    Combat& operator=(Combat&&) noexcept;
    ~Combat();

    static Result<void> check(const Rules& rules);
    /// One of the rules' own.
    static Result<void> check(const MoveDef& move, const Rules& rules);
    static Result<void> check(const Dose& dose);
    Result<void> check(const FighterDef& def) const;
    Result<void> check(const PickupDef& def) const;
    const Rules& rules() const;

    struct Identity {
        std::string_view name{}; ///< It must last as long as the fighter.
        std::string_view team{}; ///< The same for all of one side.
        std::uint32_t side = 0;
        Random random{};
    };
    /// Each def must pass check().
    void add(AgentId agent, const FighterDef& def, const Identity& who);
    void add(EntityId pickup, const PickupDef& def);
    /// A fighter or a pickup. Does nothing to a stranger.
    void remove(EntityId id);
    std::span<const AgentId> fighters() const;
    bool is_fighter(AgentId agent) const;
    /// Whether it is a dead fighter. Not while a step runs.
    bool is_corpse(AgentId agent) const;
    /// Only blades need the facing, a unit vector.
    void set_body(AgentId agent, const Body& body, Vec2 facing = {0, 1});
    /// One that is set aside has no body: it cannot fire or be shot, and takes no pickups. hurt() still reaches it.
    void set_aside(AgentId agent, bool is_aside);
    /// Makes line_of_fire() fast again after bodies have moved. A step does so itself.
    void sort_bodies();

    // Orders. Each is false for a stranger or the dead.
    /// Holds the trigger for the next step. False too with no weapon, or nothing left to fire.
    bool fire(AgentId agent, Vec3 direction);
    bool reload(AgentId agent);
    /// False too if it does not carry that.
    bool draw(AgentId agent, std::string_view weapon);
    /// Its next weapon, or the first.
    bool draw_next(AgentId agent);

    /// False too in mid-jump. Only its body in fights leaves the ground.
    bool jump(AgentId agent);

    /// Uses a skill, or with no name the first, in the next step. False too if that is not ready, or the mark is out of
    /// its range. An aura needs no mark.
    bool cast(AgentId agent, std::string_view skill, const std::optional<Mark>& mark);
    /// Asks for a kind of move, which begins as soon as it can within a quarter of a second. `way` steers one that is
    /// steered. False too if it has no such move.
    bool perform(AgentId agent, std::string_view kind, Vec2 way = {});
    /// Takes back a request that is still waiting.
    void withdraw(AgentId agent);

    // These need the faculty to itself.
    /// Dealt in the next step, as a hit. A negative amount heals at once.
    bool hurt(AgentId agent, float damage, AgentId by = {});
    /// Gives a weapon, or refills it. False if that does no good.
    bool give(AgentId agent, std::string_view weapon);

    /// In the next step, whoever's friend it is.
    bool afflict(AgentId agent, const Dose& dose, AgentId by = {});
    /// With a share of its health. False unless it is a dead fighter.
    bool revive(AgentId agent, float share = 1);

    /// Before each step, if anybody has moves: begins and advances those. Apply the strides, and set the bodies again.
    std::span<const Stride> advance_moves(const Clock& clock);
    /// Shots, blades, effects, damage and pickups. The dead stay, as if they were not there, until they are removed.
    void step(const Clock& clock, const Collision& collision, AreFriends are_friends);
    Events events() const;

    /// None for a stranger. Not while another thread gives that fighter an order.
    std::optional<FighterView> fighter(AgentId agent) const;
    /// What is left of its health; 1 for a stranger.
    float health_share(AgentId agent) const;
    /// None for a stranger or the dead.
    std::optional<Body> body(AgentId agent) const;
    /// None between moves.
    std::optional<Doing> doing(AgentId agent) const;
    /// None unless it has moves. Not while another thread gives that fighter an order.
    std::optional<MeleeView> melee(AgentId agent) const;
    /// Whether perform() would begin that kind at the next step.
    bool can_perform(AgentId agent, std::string_view kind) const;
    /// Those who have moves.
    std::span<const AgentId> duellists() const;
    /// With no name, the first. Null if it has no such skill, or that is not ready.
    const SkillDef* ready_skill(AgentId agent, std::string_view skill) const;
    /// The size of an effect that it is under; 0 if it is not.
    float size_of(AgentId agent, Effect effect) const;
    /// Those who are under any.
    std::span<const AgentId> afflicted() const;
    /// What its effects and its move make of its speed, as a factor.
    float pace(AgentId agent) const;
    /// Of its weapons that suit a distance, the one that does most damage in a second; empty if it can fire none.
    std::string_view best_weapon(AgentId agent, float metres) const;
    /// The direction in which the drawn weapon hits a point that moves; none if that is out of its range.
    std::optional<Vec3> aim(AgentId agent, Vec3 point, Vec3 velocity = {}) const;
    /// Sweeps a ball from a fighter's muzzle to a point, along the drawn weapon's line or arc.
    std::optional<Obstruction> line_of_fire(AgentId agent, Vec3 point, float radius, const Collision& collision) const;
    /// The direction in which to fire at a mark's chest or else its head; none if both are covered, or if the shot's
    /// spread or blast could hurt anybody but an enemy.
    std::optional<Vec3> clear_shot(AgentId agent, const Mark& mark, const Collision& collision, IsEnemy is_enemy) const;
    /// Whether a fighter would take it.
    bool wants(AgentId agent, const PickupDef& pickup) const;
    void for_each_pickup(FunctionRef<void(const PickupView&)> visit) const;
    std::size_t pickup_count() const;
    std::span<const Projectile> projectiles() const;
    /// In the order in which the names first fought.
    std::size_t score_count() const;
    const Score& score(std::size_t index) const;

    void describe(EntityId id, Describer& describer) const;
    void save(Writer& writer) const;
    /// One fighter's share of that, to be hashed; nothing for a stranger.
    void save_member(AgentId agent, Writer& writer) const;
    /// Replaces the rules, and fills an empty faculty. Inconsistent data fails the reader.
    void load(Reader& reader, const Entities& entities);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::combat
