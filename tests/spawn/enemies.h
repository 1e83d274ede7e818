// A wave shooter's enemies.
#pragma once

#include "support/results.h"

#include <troupe/spawn/generator.h>

namespace troupe::test {

inline spawn::GeneratorDef enemies() {
    return {.stats = {{"health"}, {"speed"}, {"damage"}, {"cooldown", -0.5f}},
            .types = {{"fast", {{25, 35}, {2.5f, 3.5f}, {3, 7}, {1, 2}}, 2},
                      {"deadly", {{5, 15}, {1, 2}, {20, 40}, {2, 3}}},
                      {"tough", {{50, 70}, {0.3f, 0.8f}, {10, 20}, {2}}},
                      {"unused", {{1}, {1}, {1}, {1}}, 0}},
            .archetypes = {{"assault", "speed"}, {"tank", "health"}, {"gunner", "cooldown", 0.5f}},
            .traits = {{"movement", {{"ground"}, {"teleport"}, {"flight"}}}},
            .targets = {{"player"}, {"ally"}, {"self", true}, {"fellow", true}},
            .carriers = {{"homing", {"player", "ally", "fellow"}}, {"exploding", {"player", "ally"}}, {"aura"}},
            .effects = {{"heal", true, {5, 10}}, {"haste", true, {1.2f, 2}, {2, 4}}, {"burn", false, {1, 3}, {3, 6}}}};
}

} // namespace troupe::test
