// Whether a shot is worth firing: what its path meets, and whom its spread or its blast could hurt.
#include "combat_state.h"

#include <troupe/core/collision.h>

namespace troupe::combat {
namespace {

constexpr float chest_to_head = 0.3f; // Of a body's height.
constexpr int arc_segments = 6;

} // namespace

std::optional<Obstruction> Combat::State::first_on(const Ray& ray, float radius, AgentId except,
                                                   const Collision& collision) const {
    const Fighter& shooter = fighters[slots.find(except)];
    const bool passes_friends = drawn_weapon(shooter) != nullptr && drawn_weapon(shooter)->passes_friends;
    const auto [slot, fraction] = first_body(ray, radius, [&](std::uint32_t other) {
        return slots.ids()[other] != except && !(passes_friends && fighters[other].side == shooter.side);
    });
    const Vec3 end = ray.from + (ray.to - ray.from) * fraction;
    const RayHit solid = radius > 0 ? collision.sweep({{ray.from, end}, radius}) : collision.cast_one({ray.from, end});
    if (solid.blocked()) return Obstruction{.position = ray.from + (end - ray.from) * solid.fraction};
    return slot != nobody ? std::optional{Obstruction{slots.ids()[slot], end}} : std::nullopt;
}

std::optional<Obstruction> Combat::line_of_fire(AgentId agent, Vec3 point, float radius,
                                                const Collision& collision) const {
    const Fighter* const fighter = state_->find(agent);
    const std::optional<Vec3> direction = aim(agent, point);
    if (fighter == nullptr) return Obstruction{};
    const Vec3 muzzle = fighter->raised_body().muzzle();
    const WeaponDef* const weapon = state_->drawn_weapon(*fighter);
    if (!direction || weapon->gravity == 0) return state_->first_on({muzzle, point}, radius, agent, collision);
    const float seconds =
        length(flat(point - muzzle)) / std::max(state_->speed_of(*fighter) * length(flat(*direction)), 1e-3f);
    Vec3 from = muzzle;
    for (int segment = 1; segment <= arc_segments; ++segment) {
        const float share = static_cast<float>(segment) / arc_segments;
        const Vec3 to =
            muzzle + (point - muzzle) * share + Vec3{0, weapon->gravity * square(seconds) * share * (1 - share) / 2, 0};
        if (const auto first = state_->first_on({std::exchange(from, to), to}, radius, agent, collision)) return first;
    }
    return std::nullopt;
}

bool Combat::State::endangers(AgentId agent, Vec3 point, IsEnemy is_enemy) const {
    const Fighter& shooter = fighters[slots.find(agent)];
    const WeaponDef& weapon = *drawn_weapon(shooter);
    const Vec3 muzzle = shooter.raised_body().muzzle();
    if (weapon.passes_friends) return false;
    if (distance(muzzle, point) < weapon.blast) return true;
    if (!rules.friendly_fire) return false;
    const float metres = distance(muzzle, point);
    const Vec3 way = normalized(point - muzzle);
    const Vec2 edge = unit_vector(radians(std::min(weapon.spread_sideways + shooter.aim_error, 60.0f)));
    const float widening = edge.z / edge.x;
    bool is_endangered = false;
    for_each_near(muzzle, point, std::max(weapon.blast, metres * widening), [&](std::uint32_t slot) {
        const Body& body = fighters[slot].body;
        const float along = dot(body.chest() - muzzle, way);
        const Vec3 aside = body.chest() - (muzzle + way * along);
        const bool is_in_cone = along > 0 && along < metres && length(flat(aside)) < body.radius + along * widening &&
                                std::abs(aside.y) < body.height;
        const bool is_in_blast = distance(body.chest(), point) < weapon.blast;
        if ((is_in_cone || is_in_blast) && slots.ids()[slot] != agent && !is_enemy(slots.ids()[slot]))
            is_endangered = true;
    });
    return is_endangered;
}

std::optional<Vec3> Combat::clear_shot(AgentId agent, const Mark& mark, const Collision& collision,
                                       IsEnemy is_enemy) const {
    const std::optional<Body> victim = body(mark.target);
    const auto may_be_hit = [&](AgentId other) { return other == mark.target || is_enemy(other); };
    for (int attempt = 0; attempt < (victim ? 2 : 1); ++attempt) {
        const Vec3 point = mark.point + Vec3{0, attempt > 0 ? chest_to_head * victim->height : 0, 0};
        const std::optional<Vec3> direction = aim(agent, point, mark.velocity);
        if (!direction || state_->endangers(agent, point, may_be_hit)) return std::nullopt;
        const std::optional<Obstruction> first = line_of_fire(agent, point, mark.sweep, collision);
        const bool is_clear =
            !first ? !mark.only_target || !victim
                   : first->fighter && (mark.only_target ? first->fighter == mark.target : may_be_hit(first->fighter));
        if (is_clear) return direction;
    }
    return std::nullopt;
}

} // namespace troupe::combat
