// Fighters on open ground, with no world.
#pragma once

#include "support/results.h"

#include <troupe/combat/combat.h>
#include <troupe/core/archive.h>
#include <troupe/core/collision.h>
#include <troupe/core/entities.h>

namespace troupe::combat {

using test::fails_with;
using test::must;

/// The ground, a roof, and perhaps a wall across z.
struct Ground final : Collision {
    std::optional<float> wall;
    float wall_height = 100;
    float roof = 100;

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const auto [from, to] = rays[i];
            hits[i] = {};
            if (to.y < 0) hits[i].fraction = from.y / (from.y - to.y);
            if (to.y > roof) hits[i].fraction = (roof - from.y) / (to.y - from.y);
            if (!wall || (from.z < *wall) == (to.z < *wall)) continue;
            const float fraction = (*wall - from.z) / (to.z - from.z);
            if (std::lerp(from.y, to.y, fraction) < wall_height)
                hits[i].fraction = std::min(hits[i].fraction, fraction);
        }
    }
};

/// A shooter at the origin, and a target 10 m along z.
struct Gallery {
    explicit Gallery(WeaponDef weapon, const FighterDef& victim = {}, bool friendly_fire = true)
        : combat(rules_with(std::move(weapon), friendly_fire)) {
        shooter = add("shooter", 1, {}, {.weapons = {"gun"}});
        target = add("target", 2, {0, 0, 10}, victim);
    }
    static Rules rules_with(WeaponDef weapon, bool friendly_fire) {
        weapon.name = "gun";
        return {{weapon, {.name = "knife", .damage = 1, .range = 2}}, friendly_fire};
    }
    AgentId add(std::string_view name, std::uint32_t side, Vec3 feet, const FighterDef& def = {}) {
        const AgentId agent = must(entities.create(name));
        combat.add(agent, def, {.name = entities.name(agent), .side = side, .random = Random{side}});
        combat.set_body(agent, {feet});
        return agent;
    }
    void step() {
        combat.step(clock, ground, [](std::uint32_t side, std::uint32_t other) { return side == other; });
        ++clock.now;
        std::ranges::copy(combat.events().hits, std::back_inserter(hits));
        std::ranges::copy(combat.events().shots, std::back_inserter(shots));
    }
    void wait(float seconds) {
        for (Tick left = clock.ticks(seconds); left > 0; --left) step();
    }
    void fire(float seconds, Vec3 at = {0, 1.1f, 10}, Vec3 velocity = {}) {
        for (Tick left = std::max<Tick>(clock.ticks(seconds), 1); left > 0; --left) {
            combat.fire(shooter, combat.aim(shooter, at, velocity).value());
            step();
        }
    }
    float health(AgentId agent) const { return combat.fighter(agent)->health; }
    Bytes save() const {
        Writer writer;
        combat.save(writer);
        return {writer.bytes().begin(), writer.bytes().end()};
    }

    Entities entities;
    Combat combat;
    Ground ground;
    Clock clock;
    AgentId shooter;
    AgentId target;
    std::vector<Hit> hits;
    std::vector<Shot> shots;
};

} // namespace troupe::combat
