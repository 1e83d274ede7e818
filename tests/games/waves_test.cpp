// The wave shooter's enemies, staged.
#include "match.h"

#include <troupe/core/collision.h>

#include <map>
#include <set>

namespace troupe::test {
namespace {

/// A first wave of some enemies, against a player who does nothing.
std::vector<std::string> pit(int enemies, std::vector<std::string> overrides = {}) {
    overrides.insert(overrides.begin(), {"player=invincible", "allies=0", "waves.max_points=1", "waves.interval=0",
                                         "waves.budget=" + std::to_string(enemies)});
    return overrides;
}

std::string trait_of(const World& world, AgentId agent, std::string_view name) {
    const std::vector<Trait> traits = world.traits(agent);
    const auto found = std::ranges::find(traits, name, &Trait::name);
    return found != traits.end() ? found->value.text() : "";
}

std::vector<AgentId> enemies_in(const World& world) {
    std::vector<AgentId> enemies;
    std::ranges::copy_if(world.agents(), std::back_inserter(enemies),
                         [&](AgentId one) { return !world.traits(one).empty(); });
    return enemies;
}

TEST(WaveShooter, WavesSpendTheirBudgetsAndTheTenthHasABoss) {
    Match match{"waves",
                {"player=invincible", "first_wave=9", "waves=10", "weapons.rifle.damage=200", "waves.interval=0.1"}};
    std::map<std::string, int> spent;
    std::set<std::string> movements;
    int bosses = 0;
    ASSERT_TRUE(match.run_until(900, [&] {
        for (const AgentEvent& spawn : match.world.events().spawns) {
            const auto trait = [&](std::string_view name) { return trait_of(match.world, spawn.agent, name); };
            bosses += trait("boss") == "true" ? 1 : 0;
            if (trait("points").empty()) continue;
            spent[trait("wave")] += std::stoi(trait("points"));
            movements.insert(trait("movement"));
        }
        EXPECT_TRUE(match.world.events().stuck.empty());
        return match.game->is_over(match.world);
    }));
    EXPECT_EQ(spent, (std::map<std::string, int>{{"9", 250}, {"10", 311}}));
    EXPECT_EQ(movements.size(), 3U);
    EXPECT_EQ(bosses, 1);
}

TEST(WaveShooter, FlyersReachThePlayerThroughTheClutterAndNeverTouchAWall) {
    // The player stands in the nook behind a corner's walls.
    Match match{"waves", pit(24, {"waves.traits.0.options=[{name='flight',template='flyer'}]",
                                  "waves.targets=[{name='player'}]", "waves.carriers=[{name='aura'}]"})};
    const Vec3 nook{20, 0, 18};
    match.put("player", nook);
    std::set<AgentId> arrived;
    std::map<AgentId, Vec3> earlier;
    const auto look = [&] {
        for (const AgentId flyer : enemies_in(match.world)) {
            const combat::Body body = match.world.combat().body(flyer).value();
            const Vec3 centre = match.world.agent(flyer)->position;
            std::vector<Ray> rays{{earlier.try_emplace(flyer, centre).first->second, centre}};
            for (const Vec3 way : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, -1}, {1, 1, 1}, {-1, 1, -1}})
                rays.push_back({centre - normalized(way) * body.radius, centre + normalized(way) * body.radius});
            for (const Ray& ray : rays) EXPECT_FALSE(match.world.solids().cast_one(ray).blocked());
            earlier[flyer] = centre;
            if (length(flat(centre - nook)) < 6) arrived.insert(flyer);
        }
        EXPECT_TRUE(match.world.events().stuck.empty());
        return arrived.size() == 24 || testing::Test::HasFailure();
    };
    EXPECT_TRUE(match.run_until(400, look, play::Input{})) << arrived.size();
}

TEST(WaveShooter, NobodyStandsIdleAndTheyFireWhileTheyMove) {
    Match match{"waves", pit(30, {"waves.keep_away=5"})};
    std::map<AgentId, float> walked;
    std::size_t shots = 0;
    std::size_t on_the_move = 0;
    match.run_until(
        30,
        [&] {
            for (const AgentId enemy : enemies_in(match.world)) {
                const AgentView view = match.world.agent(enemy).value();
                walked[enemy] += length(view.velocity) / view.max_speed / 900;
            }
            for (const combat::Shot& shot : match.world.events().combat.shots) {
                ++shots;
                on_the_move += length(match.world.agent(shot.agent)->velocity) > 0.1f ? 1 : 0;
            }
            return false;
        },
        play::Input{});
    ASSERT_EQ(walked.size(), 30U);
    for (const auto& [enemy, share] : walked) EXPECT_GT(share, 0.3f) << match.world.name(enemy);
    EXPECT_GT(shots, 50U);
    EXPECT_GT(on_the_move, shots * 3 / 4);
}

TEST(WaveShooter, HealersGoToTheMostHurtAndOtherwiseForThePlayer) {
    Match match{"waves", pit(6, {"waves.targets=[{name='fellow',is_friend=true}]", "waves.carriers=[{name='aura'}]",
                                 "waves.effects=[{name='heal',size=1}]", "waves.grid=[[-8,0,-28],[8,0,-22]]"})};
    World& world = match.world;
    match.run(1.5, play::Input{});
    const std::vector<AgentId> enemies = enemies_in(world);
    const auto target_of = [&](AgentId enemy) { return *must(world.key(enemy, "target")).get_if<EntityId>(); };
    for (const AgentId enemy : enemies) EXPECT_EQ(target_of(enemy), world.find("player"));

    const auto health = [&](AgentId enemy) { return world.combat().health_share(enemy); };
    world.hurt(enemies[0], 0.3f * world.combat().fighter(enemies[0])->health);
    world.hurt(enemies[1], 0.9f * world.combat().fighter(enemies[1])->health);
    EXPECT_TRUE(match.run_until(1, [&] { return target_of(enemies[2]) == enemies[1]; }, play::Input{}));
    EXPECT_TRUE(match.run_until(200, [&] { return health(enemies[0]) + health(enemies[1]) > 1.9f; }, play::Input{}));
}

TEST(WaveShooter, AHealerFollowsACallFromAfarUntilItHasCastOrTheCallerIsGone) {
    for (const bool survives : {true, false}) {
        Match match{"waves", pit(2, {"waves.targets=[{name='fellow',is_friend=true}]", "waves.carriers=[{name='aura'}]",
                                     "waves.effects=[{name='heal',size=1}]", "waves.traits.0.options=['ground']"})};
        World& world = match.world;
        match.run(1.5, play::Input{});
        const AgentId healer = match.put("enemy-1", {-20, 0, -27});
        const AgentId caller = match.put("enemy-2", {20, 0, -27});
        const auto heads_for_caller = [&] { return must(world.key(healer, "target")) == brain::Value{caller}; };
        world.hurt(caller, 0.8f * world.combat().fighter(caller)->health);
        ASSERT_TRUE(match.run_until(3, heads_for_caller, play::Input{}));
        const float health = world.combat().health_share(caller);
        const auto is_healed_or_left = [&] {
            match.put("enemy-2", {20, 0, -27});
            return world.combat().health_share(caller) > health || !heads_for_caller();
        };
        if (survives) {
            EXPECT_TRUE(match.run_until(200, is_healed_or_left, play::Input{}));
            EXPECT_GT(world.combat().health_share(caller), health);
        } else {
            world.hurt(caller, 999);
            EXPECT_TRUE(match.run_until(1, [&] { return !heads_for_caller(); }, play::Input{}));
        }
    }
}

TEST(WaveShooter, EnemiesSpreadEvenlyOverThePlayersAndSomeGoForAnAlly) {
    Match match{"waves", pit(30, {"partners=2", "allies=1", "agents.ally.fighter.damage=0",
                                  "agents.player_partner.fighter.damage=0"})};
    match.run(3, play::Input{});
    std::map<std::string_view, int> pursuers;
    for (const AgentId enemy : enemies_in(match.world)) {
        const auto name_in = [&](std::string_view key) {
            return match.world.name(*must(match.world.key(enemy, key)).get_if<EntityId>());
        };
        ++pursuers[name_in("player")];
        EXPECT_EQ(name_in("foe") == "ally-1", trait_of(match.world, enemy, "skill_target") == "ally");
    }
    EXPECT_EQ(pursuers,
              (std::map<std::string_view, int>{{"player", 10}, {"player_partner-1", 10}, {"player_partner-2", 10}}));
}

TEST(WaveShooter, TeleportersJumpFourMetresAndThenFaceThePlayer) {
    Match match{"waves", pit(5, {"waves.traits.0.options=['teleport']", "waves.targets=[]", "waves.carriers=[]",
                                 "waves.keep_away=25"})};
    int jumps = 0;
    match.run_until(
        9,
        [&] {
            for (const auto& [agent, from, to] : match.world.events().teleports) {
                ++jumps;
                EXPECT_NEAR(distance(from, to), 4, 0.8f);
                EXPECT_LT(length(to), length(from));
                EXPECT_GT(dot(match.world.agent(agent)->facing, normalized(-to)), 0.9f);
            }
            return false;
        },
        play::Input{});
    EXPECT_GE(jumps, 10);
    EXPECT_LE(jumps, 15);
}

TEST(WaveShooter, ATeleporterThatHeadsForAFellowStillFacesThePlayer) {
    Match match{"waves", pit(5, {"waves.traits.0.options=['teleport']",
                                 "waves.targets=[{name='fellow',is_friend=true}]", "waves.carriers=[{name='aura'}]",
                                 "waves.effects=[{name='heal',size=1}]", "waves.keep_away=25"})};
    World& world = match.world;
    match.run(1.5, play::Input{});
    for (const AgentId enemy : enemies_in(world)) world.hurt(enemy, 0.8f * world.combat().fighter(enemy)->health);
    int jumps = 0;
    const auto look = [&] {
        for (const auto& [agent, from, to] : world.events().teleports) {
            jumps += must(world.key(agent, "target")) != brain::Value{world.find("player")} ? 1 : 0;
            EXPECT_GT(dot(world.agent(agent)->facing, normalized(-to)), 0.9f);
        }
        return jumps >= 3;
    };
    EXPECT_TRUE(match.run_until(20, look, play::Input{}));
}

TEST(WaveShooter, EndsWhenThePlayerFalls) {
    Match match{"waves", {}};
    match.run(1);
    EXPECT_FALSE(match.game->is_over(match.world));
    match.world.hurt(match.world.find("player"), 1000);
    match.run(0.1);
    EXPECT_TRUE(match.game->is_over(match.world));
    EXPECT_EQ(match.game->figures(match.world).back().value.text(), "horde");
}

} // namespace
} // namespace troupe::test
