// Plays a player's body through the same inputs as a person.
#include <troupe/play/player.h>

namespace troupe::play {
namespace {

constexpr float bot_turn_rate = 400; // Degrees a second.

/// `from`, turned about the upright axis towards `to` by at most an angle.
Vec2 turned(Vec2 from, Vec2 to, float angle) {
    const Vec2 most = unit_vector(std::min(angle, pi));
    if (dot(from, to) >= most.x) return to;
    return rotated(from, {most.x, cross(from, to) < 0 ? -most.z : most.z});
}

/// Looks and fires, if there is anybody to fire at.
bool engage(World& world, AgentId player, Vec2 facing, Input& input) {
    const sense::Contact* const enemy = world.perception().attended(player);
    const combat::Combat& combat = world.combat();
    const std::optional<combat::FighterView> self = combat.fighter(player);
    const std::optional<combat::Body> body =
        enemy != nullptr && enemy->visible ? combat.body(enemy->target) : std::nullopt;
    if (!body || !self || self->weapon == nullptr) return false;
    const Clock clock{world.tick(), world.tick_rate()};
    // A flyer's place is its centre.
    const bool flies = world.agent(enemy->target).value_or(AgentView{}).flies;
    const Vec3 chest = enemy->extrapolated(clock, clock.now + 1) + (flies ? Vec3{} : body->chest() - body->feet);
    const std::string_view best = combat.best_weapon(player, distance(chest, self->body.feet));
    input.next_weapon = !best.empty() && best != self->weapon->name;
    const std::optional<Vec3> aim = combat.clear_shot(
        player, {.point = chest, .velocity = enemy->velocity, .target = enemy->target}, world.solids(),
        [&](AgentId other) { return world.perception().attitude(player, other) == sense::Attitude::hostile; });
    const Vec3 wanted = aim.value_or(normalized(chest - self->body.muzzle()));
    const Vec2 heading = normalized(flat(wanted), facing);
    const Vec2 reached = turned(facing, heading, radians(bot_turn_rate) * clock.step());
    input.look = lift(reached * length(flat(wanted)), wanted.y);
    input.fire = aim && reached == heading;
    return true;
}

} // namespace

Input bot_input(World& world, AgentId player) {
    Input input;
    const std::optional<AgentView> self = world.agent(player);
    if (!self) return input;
    const Vec2 facing = flat(self->facing);
    const Vec2 wish = flat(self->desired_velocity) * (1 / std::max(self->max_speed, 0.01f));
    if (!engage(world, player, facing, input)) {
        const sense::Contact* const hidden = world.perception().attended(player);
        const Vec2 interest = hidden != nullptr ? flat(hidden->position - world.origin() - self->position) : wish;
        input.look = lift(turned(facing, normalized(interest, facing),
                                 radians(bot_turn_rate) / static_cast<float>(world.tick_rate())));
        const combat::FighterView fighter = world.combat().fighter(player).value_or(combat::FighterView{});
        input.reload = fighter.weapon != nullptr && 2 * fighter.loaded < fighter.weapon->magazine;
    }
    const Vec2 ahead = normalized(flat(input.look), facing);
    input.forward = dot(wish, ahead);
    input.right = dot(wish, right_of(ahead));
    return input;
}

} // namespace troupe::play
