#include "populate.h"

#include "air.h"
#include "spread.h"

#include <fmt/core.h>

namespace troupe::scenario {
namespace {

/// Those who stand alone keep their exact places, and groups make room for them.
Occupancy loners(const NavMesh& mesh, std::span<const Part> parts) {
    float cell = 4 * mesh.agent_size().radius;
    for (const Part& part : parts) cell = std::max(cell, part.def.radius / 4);
    Occupancy taken{cell, mesh.agent_size().height};
    for (const Part& part : parts) {
        if (part.names.size() == 1 && !part.def.flying)
            taken.add(mesh.with_profile(part.profile).position(part.place), part.def.radius);
    }
    return taken;
}

motion::FlyerDef flyer_of(const Part& part) { return {.radius = part.def.radius, .flying = *part.def.flying}; }

Vec3 start_of_flyer(const FlightVolume& air, const Part& part) {
    const auto room = motion::Flock{air}.find_room(part.def.position, flyer_of(part));
    return room ? *room : part.def.position;
}

Occupancy lone_flyers(const FlightVolume& air, std::span<const Part> parts) {
    float widest = 0;
    for (const Part& part : parts) widest = std::max(widest, part.def.flying ? 2 * part.def.radius : 0);
    Occupancy taken{2 * widest, widest};
    for (const Part& part : parts) {
        if (part.names.size() == 1 && part.def.flying) taken.add(start_of_flyer(air, part), part.def.radius);
    }
    return taken;
}

std::vector<Vec3> places_in_air(const FlightVolume& air, const Part& part, Occupancy& taken) {
    if (part.names.size() == 1) return {part.def.position};
    return spread_in_air(air, start_of_flyer(air, part), flyer_of(part), part.names.size(), taken);
}

AgentTemplate template_of(const Part& part, const World& world) {
    AgentTemplate kind{.def = part.def, .goal = part.goal, .leader = part.leader};
    if (!part.def.flying) kind.def.position = world.navmesh().with_profile(part.profile).position(part.place);
    for (const InitialKey& key : part.keys) kind.keys.push_back({key.key, key.value, key.agent});
    for (const auto& relation : part.relations) kind.relations.push_back(relation.value);
    return kind;
}

void spawn(World& world, const Part& part, std::span<const Vec3> places, Problems& problems) {
    if (places.size() < part.names.size()) {
        problems.error(part.origin, fmt::format("the {} around '{}' has room for about {} agents, not {}",
                                                part.def.flying ? "air" : "ground", part.def.name, places.size(),
                                                part.names.size()));
        return;
    }
    if (const auto added = world.add_template(template_of(part, world)); !added)
        return problems.error(part.origin, added.error().cause());
    AgentDef def = part.def;
    for (std::size_t i = 0; i < places.size(); ++i) {
        def.name = part.names[i];
        def.position = places[i];
        const auto agent = world.spawn(def);
        if (!agent) {
            problems.error(part.origin, agent.error().cause());
            return;
        }
        if (part.goal) world.move_to(*agent, *part.goal);
    }
}

void fill_blackboards(World& world, const Part& part, Problems& problems) {
    for (const InitialKey& key : part.keys) {
        const brain::Value value = key.agent.empty() ? key.value : brain::Value{world.find_entity(key.agent)};
        for (const std::string& name : part.names) {
            const auto set = world.set_key(world.find(name), key.key, value);
            if (set) continue;
            problems.error(key.origin, set.error().cause());
            break;
        }
    }
}

void form_up(World& world, const Part& part, Problems& problems) {
    for (const std::string& name : part.names) {
        Result<void> done;
        if (part.formation) done = world.lead_formation(world.find(name), *part.formation);
        if (done && !part.leader.empty()) done = world.join_formation(world.find(name), world.find(part.leader));
        if (done) continue;
        problems.error(part.origin, done.error().cause());
        break;
    }
}

} // namespace

void populate(World& world, std::span<const Part> parts, std::uint64_t seed, Problems& problems) {
    Occupancy taken = loners(world.navmesh(), parts);
    Occupancy taken_air = lone_flyers(world.flight_volume(), parts);
    for (const Part& part : parts) {
        if (part.def.flying) {
            spawn(world, part, places_in_air(world.flight_volume(), part, taken_air), problems);
            continue;
        }
        const NavMesh mesh = world.navmesh().with_profile(part.profile);
        const Group group{.centre = part.place, .radius = part.def.radius, .count = part.names.size()};
        const std::vector<Vec3> places =
            group.count == 1 ? std::vector{mesh.position(part.place)}
                             : spread(mesh, group, taken, Random::stream(seed, "spread " + part.def.name));
        spawn(world, part, places, problems);
    }
    if (problems.report().failed()) return;
    for (const Part& part : parts) fill_blackboards(world, part, problems);
    for (const Part& part : parts) form_up(world, part, problems);
}

} // namespace troupe::scenario
