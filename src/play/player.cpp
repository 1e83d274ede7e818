#include <troupe/play/player.h>

namespace troupe::play {
namespace {

constexpr float door_reach = 1.2f; // Metres from its middle.
constexpr float link_speed = 2.5f; // Metres a second.
constexpr float far_ahead = 1000;  // Metres.

/// Where a door that one walks into leads.
std::optional<Vec3> beyond_door(const World& world, Vec3 position, Vec2 heading) {
    const society::Objects& objects = world.society().objects;
    for (const auto& [name, id] : objects.doors()) {
        const society::Object& door = *objects.find(id);
        if (distance(door.position, position) > door_reach) continue;
        const LinkId link = world.navmesh().find_link(name);
        if (link == LinkId::none) continue;
        const LinkDef& ends = world.navmesh().link(link);
        const bool is_behind = dot(flat(position - door.position), door.facing) > 0;
        if (ends.open && dot(heading, is_behind ? -door.facing : door.facing) > 0.7f)
            return is_behind ? ends.from : ends.to;
    }
    return std::nullopt;
}

/// A link is crossed in a straight line whatever the input, once its door is open.
Vec3 along_link(World& world, AgentId player, const AgentView& self) {
    const society::Objects& objects = world.society().objects;
    const society::Object* const door = objects.find(objects.door_on(self.link));
    if (door != nullptr && door->openers == 0) return self.position;
    const float stride = std::min(self.max_speed, link_speed) / static_cast<float>(world.tick_rate());
    if (distance(self.position, self.link_end) > stride)
        return self.position + normalized(self.link_end - self.position) * stride;
    static_cast<void>(world.finish_link(player));
    return self.link_end;
}

/// A link begins at one point, which a person would miss, so one who walks into a door is led the last metre.
Vec2 led_to_door(World& world, AgentId player, const AgentView& self, Vec2 stride) {
    const Vec2 wanted = flat(self.desired_velocity) * (1 / static_cast<float>(world.tick_rate()));
    // A bot goes where it should anyway, and is spared the search of all doors.
    if (length(stride - wanted) < 0.001f) return stride;
    const Vec2 heading = normalized(stride, flat(self.facing));
    const std::optional<Vec3> beyond = beyond_door(world, self.position + world.origin(), heading);
    if (!beyond) return stride;
    if (has_goal(self.move_status)) return wanted;
    if (stride != Vec2{}) world.give_order(player, {.goal = *beyond - world.origin(), .tolerance = 0.5f});
    return stride;
}

Vec3 along_ground(World& world, AgentId player, const AgentView& self, Vec2 stride) {
    const NavMesh& mesh = world.navmesh_of(player);
    const Vec3 from = self.position + world.origin();
    const std::optional<Location> ground = mesh.locate(from);
    if (!ground) return self.position;
    const Vec3 goal = from + lift(led_to_door(world, player, self, stride));
    return mesh.position(mesh.slide(*ground, mesh.lattice().to_lattice(goal))) - world.origin();
}

/// Empty for none.
std::string_view move_for(const combat::Combat& combat, AgentId player, const Input& input) {
    const std::optional<combat::MeleeView> melee = combat.melee(player);
    if (!melee) return {};
    const bool is_armed = combat.fighter(player).value_or(combat::FighterView{}).weapon != nullptr;
    // A button that is held must not push aside one that was pressed a moment ago.
    const bool attacks = is_armed ? input.special : input.fire && !melee->is_waiting;
    for (const auto& [is_pressed, kind] :
         {std::pair{input.jump, "dodge"}, {input.block, "block"}, {input.special, "special"}, {attacks, "attack"}}) {
        for (const combat::Readiness& one : melee->kinds) {
            if (is_pressed && one.move->asked_as() == kind) return kind;
        }
    }
    return {};
}

} // namespace

Result<void> apply(World& world, AgentId player, const Input& input) {
    const std::optional<AgentView> before = world.agent(player);
    if (!before || !is_finite(input.look) || !std::isfinite(input.forward) || !std::isfinite(input.right))
        return Error{"an input is for a living agent, and is finite"};
    if (auto bent = world.set_stance(player, input.crouch ? motion::Stance::crouch : motion::Stance::stand); !bent)
        return bent;
    const Vec2 ahead = normalized(flat(input.look), flat(before->facing));
    const Vec2 stride = clamp_length(ahead * input.forward + right_of(ahead) * input.right, 1) *
                        (before->max_speed / static_cast<float>(world.tick_rate()));
    const Vec3 position =
        before->link.empty() ? along_ground(world, player, *before, stride) : along_link(world, player, *before);
    if (auto moved = world.report(player, position, lift(ahead)); !moved) return moved;
    // Or the step would turn it towards wherever its behaviour wants to go.
    if (auto held = world.set_focus(player, {.point = position + lift(ahead * far_ahead)}); !held) return held;
    if (!world.combat().body(player)) return {};
    const std::string_view move = move_for(world.combat(), player, input);
    const Vec3 look = normalized(input.look, lift(ahead));
    return world.fight(player, {.fire = input.fire ? std::optional{look} : std::nullopt,
                                .reload = input.reload,
                                .jump = input.jump && move != "dodge",
                                .draw_next = input.next_weapon,
                                .perform = move,
                                .way = lift(stride)});
}

} // namespace troupe::play
