#include "bouts.h"

namespace troupe::inspect {

std::vector<Blade> blades_of(const World& world) {
    const combat::Combat& combat = world.combat();
    std::vector<Blade> blades;
    for (const AgentId agent : combat.duellists()) {
        if (world.agent(agent).value_or(AgentView{}).detail != Detail::full) continue;
        const combat::MeleeView melee = combat.melee(agent).value_or(combat::MeleeView{});
        const combat::FighterView fighter = combat.fighter(agent).value_or(combat::FighterView{});
        Blade& blade = blades.emplace_back(Blade{.agent = std::string{world.name(agent)},
                                                 .grip = melee.grip,
                                                 .tip = melee.tip,
                                                 .lives = fighter.health,
                                                 .max_lives = fighter.max_health});
        for (const auto& [move, spent_at, ready_at] : melee.kinds)
            blade.cooldowns.push_back({move->asked_as(), spent_at, ready_at});
        if (!melee.doing) continue;
        blade.move = melee.doing->move->name;
        blade.kind = melee.doing->move->asked_as();
        blade.phase = name_of(melee.doing->phase);
        blade.progress = melee.doing->progress;
    }
    return blades;
}

std::vector<Affliction> afflictions_of(const World& world) {
    std::vector<Affliction> afflictions;
    const auto effects = enum_names(combat::Effect{});
    for (const AgentId agent : world.combat().afflicted()) {
        for (std::size_t effect = 0; effect < effects.size(); ++effect) {
            if (world.combat().size_of(agent, static_cast<combat::Effect>(effect)) > 0)
                afflictions.push_back({std::string{world.name(agent)}, std::string{effects[effect]}});
        }
    }
    return afflictions;
}

} // namespace troupe::inspect
