// One of the games, stepped by a test that stages its agents.
#pragma once

#include "support/results.h"

#include <games/games.h>

namespace troupe::test {

/// For the village: some overrides, on a land that bakes in a second.
inline std::vector<std::string> small_land(std::vector<std::string> overrides = {}) {
    overrides.insert(overrides.begin(), {"size=520", "npcs=100"});
    return overrides;
}

struct Match {
    Match(std::string_view name, std::vector<std::string> overrides, Scheduler* scheduler = nullptr)
        : scenario(must(games::load(games::scenario_of(name), {.overrides = std::move(overrides),
                                                               .hooks = {.scheduler = scheduler, .warnings = &warnings},
                                                               .cache = TROUPE_TEST_CACHE}))),
          game(must(games::rules_of(scenario))),
          world(must(scenario.create_world())) {
        must(game->begin(world));
    }

    /// Steps until something holds, or the time is up. A fault ends the test.
    bool run_until(double seconds, FunctionRef<bool()> holds, const std::optional<play::Input>& input = {}) {
        for (const double end = world.time() + seconds; world.time() < end;) {
            game->step(world, input);
            for (const FaultEvent& fault : world.events().faults) throw std::runtime_error(std::string{fault.cause});
            if (holds()) return true;
        }
        return false;
    }
    void run(double seconds, const std::optional<play::Input>& input = {}) {
        run_until(seconds, [] { return false; }, input);
    }
    bool enters(std::string_view agent, std::string_view state, double seconds) {
        return run_until(seconds, [&] { return view(agent).state == state; });
    }
    AgentView view(std::string_view agent) const { return world.agent(world.find(agent)).value_or(AgentView{}); }
    AgentId put(std::string_view agent, Vec3 position, Vec3 facing = {}) {
        must(world.teleport(world.find(agent), position, facing));
        return world.find(agent);
    }
    /// It stands where it is put, and does nothing.
    AgentId dummy(std::string_view agent, Vec3 position) {
        must(world.pause(world.find(agent)));
        return put(agent, position);
    }

    Report warnings;
    scenario::Scenario scenario;
    std::unique_ptr<play::Game> game;
    World world;
};

} // namespace troupe::test
