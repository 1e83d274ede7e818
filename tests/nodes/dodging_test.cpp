// Blinking aside from shots, and teleporting.
#include "once.h"

#include <troupe/bake/flight.h>

#include <set>

namespace troupe {
namespace {

using test::must;

struct Volley {
    int dodges = 0;
    int hits = 0;
    std::set<std::pair<int, int>> ways; ///< To the right and upwards, as the shooter sees it.
};

/// At one who is put back at the origin before each shot, from 8 m along z.
Volley fire_at(const std::vector<test::Block>& blocks, float chance, bool flies, int shots) {
    const Level level = test::floor_with(blocks, 10);
    test::Stage stage{test::baked(level),
                      {.flight_volume = flies ? must(bake::bake_flight(level, {.radius = 0.5f})) : FlightVolume{},
                       .combat = {{{.name = "gun", .rate = 30, .speed = 60, .noise = 0}}}}};
    const Vec3 home{0, flies ? 4.0f : 0.0f, 0};
    const AgentId shooter =
        stage.spawn({.position = {0, 0, -8}, .faction = "a", .fighter = combat::FighterDef{.weapons = {"gun"}}});
    const AgentId dodger = stage.spawn(
        {.position = home,
         .faction = "b",
         .behavior = test::tree_of("<DodgeShots chance='" + std::to_string(chance) + "'><AlwaysRunning/></DodgeShots>"),
         .flying = flies ? std::optional{motion::Flying{}} : std::nullopt,
         .fighter = combat::FighterDef{.immortal = true}});
    Volley volley;
    for (int shot = 0; shot < shots; ++shot) {
        must(stage.world.teleport(dodger, home));
        must(stage.world.fight(
            shooter, {.fire = stage.world.combat().aim(shooter, stage.world.combat().body(dodger)->chest())}));
        for (int tick = 0; tick < 6; ++tick) {
            stage.step();
            volley.hits += static_cast<int>(stage.world.events().combat.hits.size());
            for (const TeleportEvent& blink : stage.world.events().teleports) {
                const Vec3 way = (blink.end - blink.position) * 0.5f;
                volley.ways.emplace(std::lround(-way.x), std::lround(way.y));
                ++volley.dodges;
            }
        }
    }
    return volley;
}

TEST(DodgeShots, IsMeasuredAtItsChanceAndEachDodgeEscapesTheShot) {
    constexpr int shots = 1500;
    for (const float chance : {0.0f, 0.25f, 0.7f, 1.0f}) {
        const Volley volley = fire_at({}, chance, false, shots);
        EXPECT_NEAR(volley.dodges, chance * shots, 3 * std::sqrt(shots * chance * (1 - chance)));
        EXPECT_EQ(volley.hits, shots - volley.dodges);
    }
}

TEST(DodgeShots, GoesSidewaysAndAFlyerUpOrDownButNeverIntoAWall) {
    using Ways = std::set<std::pair<int, int>>;
    EXPECT_EQ(fire_at({}, 1, false, 40).ways, (Ways{{-1, 0}, {1, 0}}));
    EXPECT_EQ(fire_at({}, 1, true, 40).ways, (Ways{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}));
    EXPECT_EQ(fire_at({{1, -2, 1.2f, 2}}, 1, false, 40).ways, (Ways{{1, 0}}));
    EXPECT_EQ(fire_at({{1, -2, 1.2f, 2}, {-1.2f, -2, -1, 2}}, 1, false, 40).hits, 40);
}

TEST(Teleport, PutsTheAgentThereFacingAPlaceOrFailsWithNoGround) {
    test::Stage stage{test::open_floor()};
    const AgentId a =
        stage.spawn({.name = "a", .behavior = test::once(R"(<Teleport to="5, 0, 5" facing="0, 0, 5"/>)")});
    stage.spawn({.name = "b", .position = {2, 0, 0}, .behavior = test::once(R"(<Teleport to="50, 0, 5"/>)")});
    stage.step();
    EXPECT_EQ(stage.story, (std::vector<std::string>{"a succeeds", "b fails"}));
    EXPECT_LT(distance(stage.view(a).position, {5, 0, 5}), 0.01f);
    EXPECT_LT(stage.view(a).facing.x, -0.99f);
    EXPECT_EQ(stage.world.events().teleports.size(), 1U);
}

} // namespace
} // namespace troupe
