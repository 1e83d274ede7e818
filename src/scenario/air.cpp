#include "air.h"

#include <troupe/bake/flight.h>

#include <fmt/core.h>

#include <map>
#include <set>

namespace troupe::scenario {
namespace {

void check_flyer(const Script& script, const Stated<Role>& agent, Problems& problems) {
    const Role& role = agent.value;
    const auto refuse = [&](std::string_view key, const Origin& origin) {
        problems.error(origin, fmt::format("'{}' flies, so it cannot have '{}'", role.name, key));
    };
    if (!role.profile.value.empty()) refuse("profile", role.profile.origin);
    if (role.formation) refuse("formation", role.formation->origin);
    if (role.follows) refuse("follows", role.follows->origin);
    if (role.acceleration) refuse("acceleration", role.acceleration->origin);
    if (role.turn_rate) refuse("turn_rate", role.turn_rate->origin);
    if (role.fighter && role.fighter->value.remains) refuse("remains", role.fighter->origin);
    if (role.fighter && !role.fighter->value.moves.empty()) refuse("moves", role.fighter->origin);
    if (role.host_driven) refuse("host_driven", agent.origin);
    if (role.animates_links) refuse("animates_links", agent.origin);
    if (role.height) {
        problems.error(agent.origin, fmt::format("'{}' flies, so it is a ball with no 'height'; to set how high it "
                                                 "flies, write flying = {{ height = {} }}",
                                                 role.name, *role.height));
    }
    const std::optional<float> baked = script.flight ? script.flight->value.radius : std::nullopt;
    if (role.radius && baked && role.radius->value > *baked) {
        problems.error(role.radius->origin,
                       fmt::format("'{}' is wider than the radius of {} m in [flight]", role.name, *baked));
    }
    if (role.flying->damping * role.speed > role.flying->thrust) {
        problems.warning(agent.origin,
                         fmt::format("the thrust and damping of '{}' hold it to {:.3g} m/s, below its speed", role.name,
                                     role.flying->thrust / role.flying->damping));
    }
}

const Stated<Role>* first_flyer(const Script& script) {
    const auto found = std::ranges::find_if(script.agents, [](const auto& agent) { return !!agent.value.flying; });
    return found != script.agents.end() ? &*found : nullptr;
}

} // namespace

void check_flyers(const Script& script, Problems& problems) {
    std::set<std::string> flyers;
    for (const Stated<Role>& agent : script.agents) {
        if (!agent.value.flying) continue;
        check_flyer(script, agent, problems);
        for (std::string& name : agent.value.names()) flyers.insert(std::move(name));
    }
    for (const auto& [role, origin] : script.agents) {
        if (role.follows && flyers.contains(role.follows->value))
            problems.error(role.follows->origin,
                           fmt::format("'{}' flies, so it leads no formation", role.follows->value));
    }
    if (script.flight && first_flyer(script) == nullptr)
        problems.warning(script.flight->origin, "no agent has 'flying', so [flight] has no effect");
}

float flyer_radius(const Script& script, const Role& role) {
    if (role.radius) return role.radius->value;
    return (script.flight ? script.flight->value.radius : std::nullopt).value_or(motion::FlyerDef{}.radius);
}

std::optional<FlightVolume> bake_air(const Script& script, const NavMesh& mesh, const JobHooks& hooks,
                                     Problems& problems) {
    const Stated<Role>* flyer = first_flyer(script);
    if (flyer == nullptr) return FlightVolume{};
    if (!mesh.geometry()) {
        problems.error(flyer->origin, fmt::format("'{}' flies, which needs the level's triangles, and '{}' gives none: "
                                                  "use the level itself, or a .nav file that was baked with them",
                                                  flyer->value.name, script.level.value));
        return std::nullopt;
    }
    bake::FlightDef def; // Small flyers do not make it finer unasked, which could be too much for a large level.
    for (const auto& [role, origin] : script.agents) {
        if (!role.flying) continue;
        def.radius = std::max(def.radius, flyer_radius(script, role));
        def.ceiling = std::max(def.ceiling, role.flying->height + flyer_radius(script, role));
    }
    const Airspace stated = script.flight ? script.flight->value : Airspace{};
    def = {stated.radius.value_or(def.radius), stated.cell, stated.ceiling.value_or(def.ceiling)};
    const auto volume = bake::bake_flight({.geometry = *mesh.geometry()}, def, hooks.scheduler, hooks.progress);
    if (volume) return *volume;
    problems.error(script.flight ? script.flight->origin : flyer->origin,
                   "the air cannot be baked as [flight] is set: " + volume.error().cause());
    return std::nullopt;
}

// Grows over a cubic lattice by clear steps, so that it flows round walls but never through one.
std::vector<Vec3> spread_in_air(const FlightVolume& volume, Vec3 centre, const motion::FlyerDef& def, std::size_t count,
                                Occupancy& taken) {
    using Site = std::array<int, 3>;
    const motion::Flock flock{volume};
    const auto position_of = [&](const Site& site) {
        const auto metres = [&](int steps) { return 3 * def.radius * static_cast<float>(steps); };
        return centre + Vec3{metres(site[0]), metres(site[1]), metres(site[2])};
    };
    std::vector<Vec3> places;
    std::set<Site> seen{Site{}};
    std::multimap<float, Site> frontier{{0.0f, Site{}}};
    while (!frontier.empty() && places.size() < count) {
        const Site site = frontier.extract(frontier.begin()).mapped();
        const Vec3 position = position_of(site);
        // One that is below its height would be raised into another.
        const auto room = flock.find_room(position, def);
        if (room && distance(*room, position) < 0.1f * def.radius && taken.is_free(position, def.radius))
            places.push_back(position);
        for (std::size_t side = 0; side < 6; ++side) {
            Site next = site;
            next[side / 2] += side % 2 == 0 ? 1 : -1;
            if (seen.contains(next) || !volume.is_clear(position, position_of(next))) continue;
            seen.insert(next);
            frontier.emplace(distance(position_of(next), centre), next);
        }
    }
    for (const Vec3 place : places) taken.add(place, def.radius);
    return places;
}

} // namespace troupe::scenario
