// Spawning agents from templates.
#include "world_state.h"

#include <algorithm>

namespace troupe {

void World::add_template(const AgentTemplate& pattern) {
    if (state_->is_locked) return;
    state_->templates.insert_or_assign(pattern.def.name, pattern);
    add_behavior(pattern.def.behavior);
}

Result<AgentId> World::spawn_from(std::string_view template_name, std::optional<Vec3> position, std::string_view name) {
    if (state_->is_locked) return locked();
    const auto entry = state_->templates.find(template_name);
    if (entry == state_->templates.end()) return Error{"there is no template '" + std::string{template_name} + "'"};
    return state_->spawn_like(*this, entry->second, position, name);
}

Result<AgentId> World::State::spawn_like(World& world, const AgentTemplate& pattern, std::optional<Vec3> position,
                                         std::string_view name) {
    AgentDef own = pattern.def;
    own.position = position.value_or(own.position - origin);
    for (Vec3& waypoint : own.route) waypoint = waypoint - origin;
    own.template_name = pattern.def.name;
    own.name = name;
    // The dead keep their names.
    const auto is_taken = [&] {
        return entities.find(own.name) || std::ranges::count(respawns, own.name, &Respawn::name) > 0;
    };
    for (int number = 1; name.empty() && (number == 1 || is_taken()); ++number)
        own.name = own.template_name + "-" + std::to_string(number);
    auto agent = world.spawn(own);
    if (!agent) return agent;
    // A key that an edit of the behaviour has taken away is no reason not to spawn.
    for (const TemplateKey& key : pattern.keys)
        static_cast<void>(
            world.set_key(*agent, key.key, key.agent.empty() ? key.value : brain::Value{entities.find(key.agent)}));
    for (const auto& [relation, to, value] : pattern.relations)
        static_cast<void>(world.relate(*agent, relation, entities.find(to), value));
    if (const AgentId leader = world.find(pattern.leader)) static_cast<void>(world.join_formation(*agent, leader));
    if (pattern.goal) world.move_to(*agent, *pattern.goal - origin);
    return agent;
}

} // namespace troupe
