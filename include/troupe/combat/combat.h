// The faculty of health, weapons, projectiles and pickups. docs/combat.md has its rules.
#pragma once

#include <troupe/combat/events.h>
#include <troupe/core/function_ref.h>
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

    void fields(auto& f) {
        f("agent", agent);
        f("score", score);
        f("side", side);
        f("weapon", weapon);
        f("position", position);
        f("velocity", velocity);
        f("from", from);
        f("metres_left", metres_left);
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
    void set_body(AgentId agent, const Body& body);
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

    /// Dealt in the next step, as a hit. A negative amount heals at once.
    bool hurt(AgentId agent, float damage, AgentId by = {});
    /// Gives a weapon, or refills it. False if that does no good.
    bool give(AgentId agent, std::string_view weapon);

    /// Shots, projectiles, damage and pickups. The dead stay, as if they were not there, until they are removed.
    void step(const Clock& clock, const Collision& collision, AreFriends are_friends);
    Events events() const;

    /// None for a stranger. Not while another thread gives that fighter an order.
    std::optional<FighterView> fighter(AgentId agent) const;
    /// None for a stranger or the dead.
    std::optional<Body> body(AgentId agent) const;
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
