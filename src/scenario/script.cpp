#include "script.h"

#include "air.h"
#include "retinues.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <map>
#include <set>

namespace troupe::scenario {
namespace {

constexpr std::size_t max_agents = 1'000'000;

bool is_layer(int number) { return number >= 0 && number <= motion::Manners::last_layer; }

void check_role(const Role& role, Problems& problems) {
    for (const auto& [layer, origin] : role.avoids.value_or(std::vector<Stated<int>>{})) {
        if (is_layer(layer)) continue;
        problems.error(origin,
                       fmt::format("'avoids' lists layers from 0 to {}, not {}", motion::Manners::last_layer, layer));
    }
    if (role.go_to && !role.behavior.value.empty()) {
        problems.error(role.go_to->origin, fmt::format("'{}' has a behavior, which decides where it goes, so it cannot "
                                                       "have 'go_to' too",
                                                       role.name));
    }
    if (role.facing && normalized(flat(role.facing->value.vector)) == Vec2{}) {
        problems.error(role.facing->origin, "'facing' is a direction along the ground, such as [0, 0, 1]");
    }
    if (!role.behavior.value.empty()) return;
    if (!role.blackboard.children.empty()) {
        problems.error(role.blackboard.origin, fmt::format("'{}' has no behavior, so it has no blackboard", role.name));
    }
    if (!role.route.empty()) {
        problems.warning(role.route.front().origin,
                         fmt::format("'{}' has no behavior, so nothing follows its route", role.name));
    }
}

void check_names(std::vector<Stated<Role>>& roles, Problems& problems) {
    std::map<std::string, int> line_of;
    std::size_t total = 0;
    for (auto& [role, origin] : roles) {
        total += role.count.value_or(1);
        if (total > max_agents) {
            problems.error(origin, fmt::format("a scenario can have at most {} agents", max_agents));
            role.count = 0;
        }
        for (std::string& name : role.names()) {
            const auto [first, is_new] = line_of.try_emplace(std::move(name), origin.line);
            if (is_new) continue;
            problems.error(origin, fmt::format("the agent on line {} is also named '{}'", first->second, first->first));
            break;
        }
    }
}

/// Two spellings of one faction would quietly be enemies.
void check_factions(std::span<const Stated<Role>> roles, Problems& problems) {
    std::map<std::string, std::string_view> spellings;
    for (const auto& [role, origin] : roles) {
        const std::string_view first = spellings.try_emplace(to_lower(trim(role.faction)), role.faction).first->second;
        if (first == role.faction) continue;
        problems.warning(origin, fmt::format("the faction '{}' is not the same as '{}'", role.faction, first));
    }
}

void arm(Script& script, Problems& problems) {
    combat::Rules& rules = script.world.combat;
    for (const auto& [weapon, origin] : script.weapons) {
        const Result<void> sound = combat::Combat::check(combat::Rules{.weapons = {weapon}});
        if (!sound && !weapon.name.empty()) problems.error(origin, sound.error().cause());
        if (std::ranges::count(rules.weapons, weapon.name, &combat::WeaponDef::name) > 0)
            problems.error(origin, fmt::format("an earlier weapon is also named '{}'", weapon.name));
        rules.weapons.push_back(weapon);
    }
    std::ranges::transform(script.moves, std::back_inserter(rules.moves), &Stated<combat::MoveDef>::value);
    for (const auto& [move, origin] : script.moves) {
        if (const Result<void> sound = combat::Combat::check(move, rules); !sound)
            problems.error(origin, sound.error().cause());
    }
    const combat::Combat combat{rules};
    const auto check = [&](const auto& stated) {
        if (const Result<void> sound = combat.check(stated.value); !sound)
            problems.error(stated.origin, sound.error().cause());
    };
    std::ranges::for_each(script.scenery.pickups, check);
    for (const auto& agent : script.agents) {
        if (agent.value.fighter) check(*agent.value.fighter);
    }
}

void check_markers(const Script& script, Problems& problems) {
    for (const auto& [marker, origin] : script.markers) {
        if (normalized(flat(marker.facing.vector)) == Vec2{})
            problems.error(origin, "'facing' is a direction along the ground, such as [0, 0, 1]");
    }
}

void check_routines(const Script& script, Problems& problems) {
    std::vector<std::string_view> known;
    known.reserve(script.living.routines.size());
    for (const auto& routine : script.living.routines) known.emplace_back(routine.value.name);
    for (const auto& [role, origin] : script.agents) {
        const auto& [name, place] = role.routine;
        if (!name.empty() && std::ranges::count(known, name) == 0)
            problems.error(place, fmt::format("there is no routine '{}'{}", name, did_you_mean(name, known)));
    }
}

std::vector<Stance> read_stances(const Script& script, Problems& problems) {
    std::set<std::string_view> used;
    for (const auto& agent : script.agents) used.insert(agent.value.faction);
    const auto check_name = [&](const Node& node) {
        if (node.key.empty()) problems.error(node.origin, "a faction needs a name");
        if (used.contains(node.key)) return;
        const std::vector<std::string_view> known{used.begin(), used.end()};
        problems.warning(node.origin,
                         fmt::format("no agent is in the faction '{}'{}", node.key, did_you_mean(node.key, known)));
    };

    std::vector<Stance> stances;
    for (const Node& faction : script.factions.table.children) {
        check_name(faction);
        if (faction.kind != Node::Kind::table) {
            problems.error(faction.origin,
                           fmt::format("an attitude is towards a faction: write {}.OTHER = \"neutral\"", faction.key));
            continue;
        }
        for (const Node& towards : faction.children) {
            check_name(towards);
            Stance& stance = stances.emplace_back(Stance{.faction = faction.key, .towards = towards.key});
            ValueReader{towards, faction.key + "." + towards.key, problems}.read(stance.attitude);
        }
    }
    return stances;
}

} // namespace

motion::Manners Role::manners() const {
    if (!avoids) return {.priority = priority, .layer = layer};
    std::uint32_t mask = 0;
    for (const Stated<int>& one : *avoids) mask |= is_layer(one.value) ? 1U << one.value : 0;
    return {.priority = priority, .layer = layer, .avoids = mask};
}

std::vector<std::string> Role::names() const {
    if (!count) return {name};
    std::vector<std::string> all;
    for (int number = 1; number <= *count; ++number) all.push_back(fmt::format("{}-{}", name, number));
    return all;
}

Script read_script(const Node& root, Problems& problems) {
    Script script;
    ValueReader{root, "", problems}.read(script);
    for (std::size_t index = 0; index < script.agents.size(); ++index) {
        Role& role = script.agents[index].value;
        if (role.name.empty()) role.name = fmt::format("agent{}", index);
        check_role(role, problems);
        if (role.leads && role.squad.empty())
            problems.error(script.agents[index].origin, fmt::format("'{}' leads, so it needs a squad", role.name));
    }
    check_names(script.agents, problems);
    check_retinues(script.agents, problems);
    check_flyers(script, problems);
    arm(script, problems);
    check_factions(script.agents, problems);
    check_routines(script, problems);
    check_markers(script, problems);
    script.stances = read_stances(script, problems);
    return script;
}

} // namespace troupe::scenario
