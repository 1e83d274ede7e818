#include <troupe/core/random.h>
#include <troupe/play/visit.h>
#include <troupe/world/probe.h>

namespace troupe::play {
namespace {

constexpr int places_tried = 64;
constexpr float wanted_distance = 15; // Metres from the nearest agent.
constexpr float walking_speed = 4;
constexpr float respawn_seconds = 3;

Marker entrance(const World& world) {
    const NavMesh& mesh = world.navmesh();
    if (const Marker* const marker = mesh.find_marker(player_name)) return *marker;
    std::vector<Vec3> others;
    for (const AgentId agent : world.agents()) others.push_back(world.agent(agent)->position + world.origin());
    Random random{1};
    const std::optional<Location> first = others.empty() ? std::nullopt : mesh.locate(others.front());
    const Location centre = first ? *first : mesh.random_location(0, random).value_or(Location{});
    Marker best{.position = mesh.position(centre)};
    float min_miss = infinity;
    for (int i = 0; i < places_tried && !others.empty(); ++i) {
        const Vec3 place = mesh.position(mesh.random_location_near(centre, 2 * wanted_distance, random));
        const Vec3 nearest = std::ranges::min(others, {}, [&](Vec3 other) { return distance(other, place); });
        const float miss = std::abs(distance(nearest, place) - wanted_distance);
        if (miss >= min_miss) continue;
        min_miss = miss;
        best = {.position = place, .facing = lift(normalized(flat(nearest - place), {0, 1}))};
    }
    return best;
}

AgentDef visitor(const World& world, bool is_intruder) {
    const Marker start = entrance(world);
    AgentDef def{.name = std::string{player_name},
                 .position = start.position - world.origin(),
                 .facing = start.facing,
                 .max_speed = walking_speed,
                 .radius = std::max(world.navmesh().agent_size().radius, 0.1f),
                 .height = world.navmesh().agent_size().height,
                 .senses = {.sight_range = 0, .hearing = 0},
                 .host_driven = true,
                 .template_name = std::string{player_name},
                 .prominence = {.observer = true}};
    if (!is_intruder) return def;
    def.faction = player_name;
    const std::vector<combat::WeaponDef>& weapons = world.combat().rules().weapons;
    if (!weapons.empty()) def.fighter = {.respawn = respawn_seconds};
    for (const combat::WeaponDef& weapon : std::span{weapons}.first(std::min(weapons.size(), combat::max_carried)))
        def.fighter->weapons.push_back(weapon.name);
    return def;
}

} // namespace

Result<void> Visit::begin(World& world) const {
    if (!Probe{world}.has_template(player_name)) {
        if (auto added = world.add_template({visitor(world, is_intruder_)}); !added) return added;
    }
    if (Probe{world}.respawn_tick(player_name)) return {};
    const Result<AgentId> player =
        world.find(player_name) ? world.find(player_name) : world.spawn_from(player_name, {}, player_name);
    if (!player) return player.error();
    if (!Probe{world}.steering(*player).is_host_driven)
        return Error{"the agent 'player' can be played only if it has host_driven = true"};
    return {};
}

} // namespace troupe::play
