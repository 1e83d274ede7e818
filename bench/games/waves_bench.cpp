// `wave_10`: the whole tick of the wave shooter, with the tenth wave's budget spent on enemies of one point.
#include "benchmarks.h"

#include <games/games.h>

#include <numeric>

namespace troupe::bench {

Outcome fight_wave_ten() {
    constexpr std::size_t enemies = 311;
    constexpr int seconds = 60;
    // The players' shots are fired, foretold and dodged, but kill nobody.
    const scenario::Scenario scenario = must(games::load(
        games::scenario_of("waves"),
        {.overrides = {"first_wave=10", "waves.max_points=1", "waves.interval=0", "waves.boss_every=0",
                       "player=invincible", "agents.ally.fighter.immortal=true", "agents.ally.fighter.damage=0.001",
                       "weapons.rifle.damage=0.001", "weapons.launcher.damage=0.001"}}));
    const std::unique_ptr<play::Game> game = must(games::rules_of(scenario));
    World world = must(scenario.create_world());
    must(game->begin(world));
    const auto alive = [&] { return world.waves().value_or(WaveStatus{}).alive; };
    while (alive() < enemies && world.time() < 30) game->step(world);

    std::vector<double> ticks;
    std::size_t min_alive = alive();
    std::size_t projectiles = 0;
    std::size_t stuck = 0;
    for (int tick = 0; tick < seconds * world.tick_rate(); ++tick) {
        ticks.push_back(1e3 * processor_seconds_of([&] { game->step(world); }));
        min_alive = std::min(min_alive, alive());
        projectiles += world.combat().projectiles().size();
        stuck += world.events().stuck.size();
    }
    const auto count = static_cast<double>(ticks.size());
    Outcome outcome{.ours = std::accumulate(ticks.begin(), ticks.end(), 0.0) / count, .unit = "ms"};
    std::ranges::sort(ticks);
    outcome.note("p99_ms", ticks[ticks.size() * 99 / 100]);
    outcome.note("alive", static_cast<double>(min_alive));
    outcome.note("projectiles", static_cast<double>(projectiles) / count);
    outcome.require(min_alive == enemies, "not all 311 were alive throughout");
    outcome.require(stuck == 0, "somebody was stuck");
    return outcome;
}

} // namespace troupe::bench
