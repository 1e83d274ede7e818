// What leaves a weapon: pellets, projectiles, blasts and auras.
#include "step.h"

#include <algorithm>

namespace troupe::combat {
namespace {

constexpr float near_miss = 1.5f; // Metres from a body.

/// Turns a direction by up to so many degrees each way.
Vec3 scattered(Vec3 direction, float sideways, float upwards, Random& random) {
    const Vec3 side = lift(right_of(normalized(flat(direction), Vec2{0, 1})));
    const Vec2 yaw = unit_vector(radians(random.between(-sideways, sideways)));
    const Vec2 pitch = unit_vector(radians(random.between(-upwards, upwards)));
    return (direction * yaw.x + side * yaw.z) * pitch.x + cross(side, direction) * pitch.z;
}

Zone zone_at(const Fighter& fighter, Vec3 point) {
    const Body body = fighter.raised_body();
    const float share = (point.y - body.feet.y) / std::max(body.height, 1e-3f);
    return share > 1 - fighter.head.share ? Zone::head : share < fighter.legs.share ? Zone::legs : Zone::body;
}

bool is_helpful(const Source& source) { return source.dose && helps(source.dose->effect); }

} // namespace

void Combat::State::Step::shoot(std::uint32_t slot, const Source& source, float speed, Vec3 aim, AgentId quarry) {
    Fighter& fighter = state_.fighters[slot];
    const WeaponDef& weapon = *source.weapon;
    const Vec3 muzzle = fighter.raised_body().muzzle();
    const std::uint32_t counted = is_helpful(source) ? 0 : 1;
    if (weapon.aura > 0) {
        state_.scores[fighter.score].pellets += counted;
        return explode(fighter.raised_body().chest(), source);
    }
    aim = scattered(aim, fighter.aim_error, fighter.aim_error, fighter.random);
    if (weapon.homing > 0 && !quarry) quarry = find_quarry(source, muzzle, aim);
    for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
        const Vec3 direction = scattered(aim, weapon.spread_sideways, weapon.spread_upwards, fighter.random);
        state_.scores[fighter.score].pellets += counted;
        Vec3 end = muzzle;
        if (speed > 0) {
            const auto place = static_cast<std::uint32_t>(&weapon - state_.rules.weapons.data());
            state_.projectiles.push_back({source.agent, source.score, source.side, place, muzzle, direction * speed,
                                          source.from, weapon.range, source.damage, quarry, source.dose});
            if (!is_helpful(source)) foretell(state_.projectiles.back(), source);
        } else {
            end = muzzle + direction * weapon.range;
            strike({muzzle, end}, source, end);
        }
        state_.shots.push_back({source.agent, &weapon, muzzle, end});
    }
}

bool Combat::State::Step::is_friend(std::uint32_t slot, const Source& source) const {
    return state_.slots.ids()[slot] == source.agent || are_friends_(source.side, state_.fighters[slot].side);
}

bool Combat::State::Step::is_meant_for(std::uint32_t slot, const Source& source) const {
    if (is_helpful(source)) return is_friend(slot, source);
    const MoveDef* const move = state_.active_move(state_.slots.ids()[slot]);
    if (move != nullptr && move->invulnerable) return false;
    return !((source.dose || source.weapon->passes_friends) && is_friend(slot, source));
}

// The one nearest to its line, of those in view.
AgentId Combat::State::Step::find_quarry(const Source& source, Vec3 muzzle, Vec3 direction) const {
    constexpr float cosine_of_thirty_degrees = 0.866f;
    std::pair<float, std::uint32_t> best{cosine_of_thirty_degrees, nobody};
    state_.for_each_near(muzzle, muzzle, source.weapon->range, [&](std::uint32_t slot) {
        const Vec3 chest = state_.fighters[slot].raised_body().chest();
        const std::pair offer{dot(normalized(chest - muzzle), direction), slot};
        if (offer > best && !is_friend(slot, source) && distance(chest, muzzle) <= source.weapon->range &&
            !collision_.cast_one({muzzle, chest}).blocked())
            best = offer;
    });
    return best.second != nobody ? state_.slots.ids()[best.second] : AgentId{};
}

// All on its path are told, for the first may get out of the way.
void Combat::State::Step::foretell(const Projectile& projectile, const Source& source) {
    constexpr float max_seconds = 10;
    const WeaponDef& weapon = *source.weapon;
    const int legs = weapon.gravity > 0 ? 16 : 1;
    const float speed = weapon.gravity > 0 ? length(flat(projectile.velocity)) : length(projectile.velocity);
    const float seconds = std::min(weapon.range / std::max(speed, 1e-3f), max_seconds);
    const std::size_t first = state_.threats.size();
    Vec3 from = projectile.position;
    for (int leg = 1; leg <= legs; ++leg) {
        const float time = seconds * static_cast<float>(leg) / static_cast<float>(legs);
        const Vec3 to =
            projectile.position + projectile.velocity * time - Vec3{0, weapon.gravity * square(time) / 2, 0};
        const RayHit solid = collision_.cast_one({from, to});
        const Ray path{from, from + (to - from) * solid.fraction};
        state_.for_each_near(path.from, path.to, 0, [&](std::uint32_t slot) {
            const AgentId agent = state_.slots.ids()[slot];
            if (entry_into(state_.fighters[slot].raised_body(), path, 0) <= 1 && !is_friend(slot, source) &&
                std::ranges::count(std::span{state_.threats}.subspan(first), agent, &Threat::agent) == 0)
                state_.threats.push_back({agent, source.agent, normalized(to - from)});
        });
        if (solid.blocked()) return;
        from = to;
    }
}

bool Combat::State::Step::strike(const Ray& ray, const Source& source, Vec3& end) {
    const RayHit solid = collision_.cast_one(ray);
    end = ray.from + (ray.to - ray.from) * solid.fraction;
    const auto [slot, fraction] = state_.first_body({ray.from, end}, 0, [&](std::uint32_t other) {
        return state_.slots.ids()[other] != source.agent && is_meant_for(other, source);
    });
    end = ray.from + (end - ray.from) * fraction;
    if (!is_helpful(source)) warn_those_near({ray.from, end}, source, slot);
    if (source.weapon->blast > 0) return slot != nobody || solid.blocked();
    if (slot != nobody) {
        state_.blows.push_back({slot, source, source.damage, zone_at(state_.fighters[slot], end), end, true});
    } else if (solid.blocked()) {
        state_.impacts.push_back({source.agent, source.weapon, end});
    }
    return slot != nobody || solid.blocked();
}

void Combat::State::Step::warn_those_near(const Ray& ray, const Source& source, std::uint32_t struck) {
    const Vec3 way = normalized(ray.to - ray.from);
    state_.for_each_near(ray.from, ray.to, near_miss, [&](std::uint32_t slot) {
        const Fighter& fighter = state_.fighters[slot];
        const AgentId agent = state_.slots.ids()[slot];
        if (slot == struck || agent == source.agent || are_friends_(fighter.side, source.side)) return;
        const Vec3 chest = fighter.body.chest();
        const Vec3 nearest = ray.from + way * std::clamp(dot(chest - ray.from, way), 0.0f, distance(ray.from, ray.to));
        const bool is_told = !state_.near_misses.empty() && state_.near_misses.back().agent == agent &&
                             state_.near_misses.back().by == source.agent;
        if (!is_told && distance(nearest, chest) <= near_miss + fighter.body.radius)
            state_.near_misses.push_back({agent, source.agent, source.from});
    });
}

void Combat::State::Step::steer(Projectile& projectile, const WeaponDef& weapon) const {
    const Fighter* const quarry = weapon.homing > 0 ? state_.find(projectile.quarry) : nullptr;
    if (quarry == nullptr || quarry->is_aside) return;
    const Vec3 ahead = normalized(projectile.velocity);
    const Vec3 wanted = normalized(quarry->raised_body().chest() - projectile.position, ahead);
    const Vec2 most = unit_vector(std::min(radians(weapon.homing) * clock_.step(), pi));
    const Vec3 aside = normalized(wanted - ahead * dot(wanted, ahead), lift(right_of(flat(ahead))));
    const Vec3 turned = dot(ahead, wanted) >= most.x ? wanted : normalized(ahead * most.x + aside * most.z, ahead);
    projectile.velocity = turned * length(projectile.velocity);
}

bool Combat::State::Step::fly(Projectile& projectile) {
    const WeaponDef& weapon = state_.rules.weapons[projectile.weapon];
    const Source source{projectile.agent, projectile.score,  projectile.side, &weapon,
                        projectile.from,  projectile.damage, projectile.dose};
    steer(projectile, weapon);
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

// A blast weakens towards its rim. An aura does not, and never harms its holder.
void Combat::State::Step::explode(Vec3 centre, const Source& source) {
    const WeaponDef& weapon = *source.weapon;
    const float radius = std::max(weapon.blast, weapon.aura);
    state_.impacts.push_back({source.agent, &weapon, centre, true});
    bool is_first = true;
    state_.for_each_near(centre, centre, radius, [&](std::uint32_t slot) {
        const Body body = state_.fighters[slot].raised_body();
        const bool is_own = state_.slots.ids()[slot] == source.agent;
        const float share = 1 - std::max(distance_to_axis(body, centre) - body.radius, 0.0f) / radius;
        if (share <= 0 || !is_meant_for(slot, source) || (is_own && weapon.aura > 0 && !is_helpful(source)) ||
            collision_.cast_one({centre, body.chest()}).blocked())
            return;
        state_.blows.push_back({slot, source, source.damage * (weapon.aura > 0 ? 1 : share), Zone::body, body.chest(),
                                !is_own && std::exchange(is_first, false)});
    });
}

} // namespace troupe::combat
