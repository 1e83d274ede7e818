// One step of combat. All triggers are pulled before any damage is dealt, so no slot has the first shot.
#include "combat_state.h"

#include <algorithm>
#include <bit>

namespace troupe::combat {
namespace {

constexpr float jump_seconds = 0.7f;
constexpr float jump_top = 0.6f;   // Metres.
constexpr float near_miss = 1.5f;  // Metres from a body.
constexpr float last_drop = 1e-4f; // The share of health that counts as none: ten tenths do not add up to one.

/// Turns a direction by up to so many degrees each way.
Vec3 scattered(Vec3 direction, float sideways, float upwards, Random& random) {
    const Vec3 side = lift(right_of(normalized(flat(direction), Vec2{0, 1})));
    const Vec2 yaw = unit_vector(radians(random.between(-sideways, sideways)));
    const Vec2 pitch = unit_vector(radians(random.between(-upwards, upwards)));
    return (direction * yaw.x + side * yaw.z) * pitch.x + cross(side, direction) * pitch.z;
}

float distance_to_axis(const Body& body, Vec3 point) {
    return distance(point, {body.feet.x, std::clamp(point.y, body.feet.y, body.feet.y + body.height), body.feet.z});
}

Zone zone_at(const Fighter& fighter, Vec3 point) {
    const Body body = fighter.raised_body();
    const float share = (point.y - body.feet.y) / std::max(body.height, 1e-3f);
    return share > 1 - fighter.head.share ? Zone::head : share < fighter.legs.share ? Zone::legs : Zone::body;
}

} // namespace

float Fighter::jump_height() const {
    const float share = std::clamp(jump_time.value_or(0) / jump_seconds, 0.0f, 1.0f);
    return 4 * jump_top * share * (1 - share);
}

class Combat::State::Step {
public:
    Step(State& state, const Clock& clock, const Collision& collision, AreFriends are_friends)
        : state_(state), clock_(clock), collision_(collision), are_friends_(are_friends) {}

    void run() {
        const auto is_armed = [&](std::uint32_t slot) { return state_.fighters[slot].arms.get() != nullptr; };
        const std::size_t armed =
            std::bit_ceil(static_cast<std::size_t>(std::ranges::count_if(state_.present, is_armed)));
        const auto empty = [&](auto&... lists) { ((lists.clear(), lists.reserve(8 * armed)), ...); };
        empty(state_.shots, state_.impacts, state_.hits, state_.deaths, state_.takings, state_.near_misses,
              state_.blows);
        state_.projectiles.reserve(4 * armed);
        state_.now = clock_.now;
        state_.sort_bodies();
        for (const std::uint32_t slot : state_.present) pull_trigger(slot);
        std::size_t flying = 0;
        for (Projectile& projectile : state_.projectiles) {
            if (fly(projectile)) state_.projectiles[flying++] = projectile;
        }
        state_.projectiles.resize(flying);
        for (const Wound& wound : state_.wounds) take(wound);
        state_.wounds.clear();
        for (const Blow& blow : state_.blows) deal(blow);
        for (std::uint32_t slot = 0; slot < state_.pickups.size(); ++slot) offer(slot);
        for (const std::uint32_t slot : state_.present) go_on_jumping(state_.fighters[slot]);
    }

private:
    Source source_of(std::uint32_t slot, const WeaponDef* weapon) const {
        Fighter& fighter = state_.fighters[slot];
        return {state_.slots.ids()[slot], state_.score_of(fighter), fighter.side, weapon, fighter.body.feet};
    }

    void go_on_jumping(Fighter& fighter) const {
        if (std::exchange(fighter.wants_to_jump, false)) fighter.jump_time = 0;
        if (!fighter.jump_time) return;
        *fighter.jump_time += clock_.step();
        if (*fighter.jump_time >= jump_seconds) fighter.jump_time.reset();
    }

    void pull_trigger(std::uint32_t slot) {
        Fighter& fighter = state_.fighters[slot];
        const WeaponDef* const weapon = state_.drawn_weapon(fighter);
        if (weapon == nullptr) return;
        Arms& arms = *fighter.arms;
        const std::optional<Vec3> direction = std::exchange(arms.trigger, std::nullopt);
        if (!fighter.is_alive()) return;
        Carried& carried = arms.held();
        const double step = clock_.seconds(1);
        while (arms.wait < step * (1 - 1e-5)) {
            if (std::exchange(arms.is_reloading, false)) {
                const int rounds =
                    std::min(weapon->magazine - carried.loaded, weapon->spare ? carried.spare : weapon->magazine);
                carried.loaded += rounds;
                if (weapon->spare) carried.spare -= rounds;
            }
            if (weapon->magazine > 0 && carried.loaded == 0) {
                if (state_.begin_reload(arms)) continue;
                break;
            }
            if (!direction) break;
            shoot(slot, *weapon, *direction);
            if (weapon->magazine > 0) --carried.loaded;
            arms.wait += 1.0 / weapon->rate;
            if (weapon->burst > 0 && ++arms.burst_shots >= weapon->burst) {
                arms.burst_shots = 0;
                arms.wait += weapon->burst_pause;
            }
        }
        arms.wait = std::max(arms.wait - step, 0.0);
    }

    void shoot(std::uint32_t slot, const WeaponDef& weapon, Vec3 aim) {
        Fighter& fighter = state_.fighters[slot];
        const Source source = source_of(slot, &weapon);
        const Vec3 muzzle = fighter.raised_body().muzzle();
        aim = scattered(aim, fighter.aim_error, fighter.aim_error, fighter.random);
        for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
            const Vec3 direction = scattered(aim, weapon.spread_sideways, weapon.spread_upwards, fighter.random);
            ++state_.scores[fighter.score].pellets;
            Vec3 end = muzzle;
            if (weapon.speed > 0) {
                state_.projectiles.push_back({source.agent, source.score, source.side, (*fighter.arms).held().weapon,
                                              muzzle, direction * weapon.speed, source.from, weapon.range});
            } else {
                end = muzzle + direction * weapon.range;
                strike({muzzle, end}, source, end);
            }
            state_.shots.push_back({source.agent, &weapon, muzzle, end});
        }
    }

    /// Returns whether it met anything. Sets `end` to where it did.
    bool strike(const Ray& ray, const Source& source, Vec3& end) {
        const RayHit solid = collision_.cast_one(ray);
        end = ray.from + (ray.to - ray.from) * solid.fraction;
        const auto [slot, fraction] = state_.first_body({ray.from, end}, 0, source.agent);
        end = ray.from + (end - ray.from) * fraction;
        warn_those_near({ray.from, end}, source, slot);
        if (source.weapon->blast > 0) return slot != nobody || solid.blocked();
        if (slot != nobody) {
            state_.blows.push_back(
                {slot, source, source.weapon->damage, zone_at(state_.fighters[slot], end), end, true});
        } else if (solid.blocked()) {
            state_.impacts.push_back({source.agent, source.weapon, end});
        }
        return slot != nobody || solid.blocked();
    }

    void warn_those_near(const Ray& ray, const Source& source, std::uint32_t struck) {
        const Vec3 way = normalized(ray.to - ray.from);
        state_.for_each_near(ray.from, ray.to, near_miss, [&](std::uint32_t slot) {
            const Fighter& fighter = state_.fighters[slot];
            const AgentId agent = state_.slots.ids()[slot];
            if (slot == struck || agent == source.agent || are_friends_(fighter.side, source.side)) return;
            const Vec3 chest = fighter.body.chest();
            const Vec3 nearest =
                ray.from + way * std::clamp(dot(chest - ray.from, way), 0.0f, distance(ray.from, ray.to));
            const bool is_told = !state_.near_misses.empty() && state_.near_misses.back().agent == agent &&
                                 state_.near_misses.back().by == source.agent;
            if (!is_told && distance(nearest, chest) <= near_miss + fighter.body.radius)
                state_.near_misses.push_back({agent, source.agent, source.from});
        });
    }

    /// False once it has ended.
    bool fly(Projectile& projectile) {
        const WeaponDef& weapon = state_.rules.weapons[projectile.weapon];
        const Source source{projectile.agent, projectile.score, projectile.side, &weapon, projectile.from};
        const Vec3 fall{0, -weapon.gravity * clock_.step(), 0};
        const Vec3 start = projectile.position;
        const Vec3 move = (projectile.velocity + fall * 0.5f) * clock_.step();
        const float metres = length(move);
        const bool has_struck =
            strike({start, start + move * std::min(1.0f, projectile.metres_left / std::max(metres, 1e-6f))}, source,
                   projectile.position);
        projectile.velocity = projectile.velocity + fall;
        // The range of an arc is measured along the ground, but one that goes straight up must end too.
        projectile.metres_left -=
            weapon.gravity > 0 ? std::max(length(flat(move)), 0.1f * weapon.speed * clock_.step()) : metres;
        if (!has_struck && projectile.metres_left > 0) return true;
        // From just before the surface, or that would shield everyone.
        if (weapon.blast > 0) explode(projectile.position - normalized(move) * 0.05f, source);
        return false;
    }

    void explode(Vec3 centre, const Source& source) {
        const WeaponDef& weapon = *source.weapon;
        state_.impacts.push_back({source.agent, &weapon, centre, true});
        bool is_first = true;
        state_.for_each_near(centre, centre, weapon.blast, [&](std::uint32_t slot) {
            const Body body = state_.fighters[slot].raised_body();

            const float share = 1 - std::max(distance_to_axis(body, centre) - body.radius, 0.0f) / weapon.blast;
            if (share <= 0 || collision_.cast_one({centre, body.chest()}).blocked()) return;
            const bool counts = state_.slots.ids()[slot] != source.agent && std::exchange(is_first, false);
            state_.blows.push_back({slot, source, weapon.damage * share, Zone::body, body.chest(), counts});
        });
    }

    void take(const Wound& wound) {
        const std::uint32_t slot = state_.slots.find(wound.agent);
        const std::uint32_t by = state_.slots.find(wound.by);
        if (slot == SlotMap::none) return;
        const Vec3 chest = state_.fighters[slot].body.chest();
        state_.blows.push_back({slot,
                                by != SlotMap::none ? source_of(by, nullptr) : Source{.agent = wound.by, .from = chest},
                                wound.damage, Zone::body, chest});
    }

    void deal(const Blow& blow) {
        Fighter& fighter = state_.fighters[blow.slot];
        const Source& source = blow.source;
        Score* const credit = source.score != nobody ? &state_.scores[source.score] : nullptr;
        const bool is_own = credit != nullptr && source.score == fighter.score;
        const bool is_friendly = credit != nullptr && (is_own || are_friends_(source.side, fighter.side));
        const float factor = blow.zone == Zone::head   ? fighter.head.factor
                             : blow.zone == Zone::legs ? fighter.legs.factor
                                                       : 1;
        const bool is_spared = is_friendly && !is_own && source.weapon != nullptr && !state_.rules.friendly_fire;
        if (!fighter.is_alive() || is_spared || blow.damage * factor <= 0) return;
        const bool kills = fighter.health - blow.damage * factor <= last_drop * fighter.max_health;
        const float damage = std::min(blow.damage * factor, fighter.health);
        fighter.health = kills ? 0 : fighter.health - damage;
        state_.hits.push_back({state_.slots.ids()[blow.slot], source.agent,
                               credit != nullptr ? credit->name : std::string_view{}, source.weapon, damage, blow.zone,
                               blow.position, source.from});
        if (kills) {
            state_.deaths.push_back(state_.hits.back());
            ++state_.scores[state_.score_of(fighter)].deaths;
        }
        if (credit == nullptr || is_friendly) return;
        credit->damage += damage;
        credit->hits += blow.counts_as_hit ? 1 : 0;
        credit->head_hits += blow.zone == Zone::head ? 1 : 0;
        credit->kills += kills ? 1 : 0;
        // A shot that outlives its shooter adds nothing to the next life.
        if (kills && state_.slots.contains(source.agent))
            credit->best_streak = std::max(credit->best_streak, ++credit->streak);
    }

    /// The nearest who wants it takes it.
    void offer(std::uint32_t pickup_slot) {
        Pickup& pickup = state_.pickups[pickup_slot];
        const PickupDef& def = pickup.def;
        if (!pickup.back_at || *pickup.back_at > clock_.now) return;
        std::pair<float, std::uint32_t> taker{def.radius, nobody};
        state_.for_each_near(def.position, def.position, def.radius, [&](std::uint32_t slot) {
            const Fighter& fighter = state_.fighters[slot];
            if (state_.wants(fighter, def))
                taker = std::min(taker, {distance_to_axis(fighter.body, def.position), slot});
        });
        if (taker.second == nobody) return;
        Fighter& fighter = state_.fighters[taker.second];
        fighter.health = std::min(fighter.health + def.health, fighter.max_health);
        state_.give(fighter, state_.weapon_named(def.weapon));
        pickup.back_at =
            def.respawn ? std::optional{clock_.now + std::max<Tick>(clock_.ticks(*def.respawn), 1)} : std::nullopt;
        state_.takings.push_back(
            {state_.slots.ids()[taker.second], state_.pickup_slots.ids()[pickup_slot], def.position});
    }

    State& state_;
    const Clock& clock_;
    const Collision& collision_;
    AreFriends are_friends_;
};

void Combat::step(const Clock& clock, const Collision& collision, AreFriends are_friends) {
    State::Step{*state_, clock, collision, are_friends}.run();
}

} // namespace troupe::combat
