// Spawning agents from templates.
#include "world_state.h"

#include <troupe/core/validate.h>

#include <algorithm>

namespace troupe {
namespace {

/// The lowest that is free, unless there are gaps. Counting up from 1 would make spawning a multitude quadratic.
std::size_t free_number(FunctionRef<bool(std::size_t)> is_taken) {
    std::size_t taken = 0;
    std::size_t free = 1;
    for (; is_taken(free); free *= 2) taken = free;
    while (free - taken > 1) {
        const std::size_t middle = (taken + free) / 2;
        (is_taken(middle) ? taken : free) = middle;
    }
    return free;
}

} // namespace

Result<void> World::add_template(const AgentTemplate& pattern) {
    if (state_->is_locked) return locked();
    if (pattern.def.name.empty()) return Error{"a template needs a name"};
    if (auto valid = validate(pattern.def); !valid) return valid;
    state_->templates.insert_or_assign(pattern.def.name, pattern);
    add_behavior(pattern.def.behavior);
    return {};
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
    const auto numbered = [&](std::size_t number) { return own.template_name + "-" + std::to_string(number); };
    // The dead keep their names.
    const auto is_taken = [&](std::size_t number) {
        const std::string tried = numbered(number);
        return entities.find(tried) || std::ranges::count(respawns, tried, &Respawn::name) > 0;
    };
    own.name = name.empty() ? numbered(free_number(is_taken)) : name;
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
