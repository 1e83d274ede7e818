// Weapons, damage, pickups and scores, with no world.
#include "gallery.h"

namespace troupe::combat {
namespace {

TEST(Damage, TenTenthsKillAndTheShooterIsCredited) {
    Gallery gallery{{.damage = 0.1f}};
    gallery.fire(5);
    EXPECT_EQ(gallery.hits.size(), 10U);
    EXPECT_FALSE(gallery.combat.body(gallery.target));
    EXPECT_EQ(gallery.hits.back().by_name, "shooter");
    EXPECT_EQ(gallery.combat.score(0).kills, 1U);
    EXPECT_EQ(gallery.combat.score(1).deaths, 1U);
}

TEST(Damage, DependsOnTheZone) {
    for (const auto& [height, damage] : {std::pair{1.7f, 0.3f}, {1.1f, 0.1f}, {0.4f, 0.05f}}) {
        Gallery gallery{{}, {.head = {0.15f, 3}, .legs = {0.45f, 0.5f}}};
        gallery.fire(0, {0, height, 10});
        EXPECT_FLOAT_EQ(gallery.hits.at(0).damage, damage);
    }
}

TEST(Damage, TwoCanKillEachOtherInOneStep) {
    Gallery gallery{{.damage = 1}, {.weapons = {"gun"}}};
    gallery.combat.fire(gallery.target, {0, 0, -1});
    gallery.fire(0);
    EXPECT_EQ(gallery.combat.events().deaths.size(), 2U);
}

TEST(Weapons, FireAtTheirRateWhateverTheTickRate) {
    for (const int tick_rate : {4, 10, 30, 144}) {
        Gallery gallery{{.damage = 0, .rate = 7}};
        gallery.clock.tick_rate = tick_rate;
        gallery.fire(10);
        EXPECT_EQ(gallery.shots.size(), 70U) << tick_rate;
    }
}

TEST(Weapons, PauseBetweenBurstsAndReloadUntilTheyRunDry) {
    Gallery bursts{{.damage = 0, .rate = 10, .burst = 3, .burst_pause = 0.7f}};
    bursts.fire(4.9f);
    EXPECT_EQ(bursts.shots.size(), 15U);

    Gallery gallery{{.damage = 0, .rate = 10, .magazine = 5, .spare = 3, .reload = 2}};
    gallery.fire(2);
    EXPECT_EQ(gallery.shots.size(), 5U);
    EXPECT_TRUE(gallery.combat.fighter(gallery.shooter)->is_reloading);
    gallery.fire(8);
    EXPECT_EQ(gallery.shots.size(), 8U);
    EXPECT_EQ(gallery.combat.best_weapon(gallery.shooter, 10), "");
}

TEST(Weapons, SpreadFillsItsAnglesAndNoMore) {
    Gallery gallery{{.damage = 0, .range = 9, .rate = 100, .spread_sideways = 2, .spread_upwards = 3}};
    gallery.fire(10, {0, 1.44f, 5});
    Vec2 widest;
    for (const Shot& shot : gallery.shots) {
        const Vec3 way = normalized(shot.end - shot.position);
        widest = {std::max(widest.x, std::abs(way.x)), std::max(widest.z, std::abs(way.y))};
    }
    EXPECT_NEAR(widest.x, radians(2), 0.001);
    EXPECT_NEAR(widest.z, radians(3), 0.001);
}

TEST(Projectiles, AreLedToAMovingTargetAndOutliveTheirShooter) {
    Gallery gallery{{.damage = 1, .speed = 15, .gravity = 9.8f}};
    gallery.fire(0, {0, 1.1f, 10}, {3, 0, 0});
    gallery.combat.remove(gallery.shooter);
    while (!gallery.combat.projectiles().empty()) {
        gallery.combat.set_body(gallery.target,
                                {{3 * static_cast<float>(gallery.clock.seconds(gallery.clock.now)), 0, 10}});
        gallery.step();
    }
    ASSERT_EQ(gallery.hits.size(), 1U);
    EXPECT_GT(gallery.hits[0].position.x, 1.5f);
    EXPECT_EQ(gallery.combat.score(0).kills, 1U);
}

TEST(Projectiles, BlastsFadeWithDistanceAndStopAtWalls) {
    Gallery gallery{{.damage = 0.8f, .speed = 30, .blast = 4}};
    gallery.ground.wall = 11;
    const AgentId beside = gallery.add("beside", 2, {2.3f, 0, 9.7f});
    const AgentId behind = gallery.add("behind", 2, {0, 0, 12});
    gallery.fire(0);
    gallery.wait(1);
    EXPECT_NEAR(gallery.health(gallery.target), 0.2f, 0.02f);
    EXPECT_NEAR(gallery.health(beside), 0.6f, 0.02f);
    EXPECT_EQ(gallery.health(behind), 1);
}

TEST(LinesOfFire, MeetTheFirstBodyOrSolidAndFriendsCanBeSpared) {
    for (const bool friendly_fire : {true, false}) {
        Gallery gallery{{}, {}, friendly_fire};
        const auto first = [&](float radius) {
            return gallery.combat.line_of_fire(gallery.shooter, {0, 1.1f, 10}, radius, gallery.ground).value().fighter;
        };
        const AgentId fellow = gallery.add("fellow", 1, {0.4f, 0, 5});
        EXPECT_EQ(first(0), gallery.target);
        EXPECT_EQ(first(0.2f), fellow);
        gallery.fire(0, {0.4f, 1.1f, 5});
        EXPECT_EQ(gallery.health(fellow) < 1, friendly_fire);
        EXPECT_EQ(gallery.combat.score(0).hits, 0U);
        gallery.ground.wall = 3;
        EXPECT_EQ(first(0), AgentId{});
    }
}

bool has_clear_shot(const Gallery& gallery) {
    return gallery.combat
        .clear_shot(gallery.shooter, {.point = gallery.combat.body(gallery.target)->chest(), .target = gallery.target},
                    gallery.ground, [](AgentId) { return false; })
        .has_value();
}

TEST(ClearShots, GoOverLowCoverButNotIntoARoof) {
    Gallery gallery{{}};
    gallery.ground.wall = 9;
    gallery.ground.wall_height = 1.4f;
    EXPECT_TRUE(has_clear_shot(gallery));
    gallery.ground.wall_height = 1.7f;
    EXPECT_FALSE(has_clear_shot(gallery));

    Gallery lobbing{{.speed = 11, .gravity = 9.8f}};
    lobbing.ground.wall = 5;
    lobbing.ground.wall_height = 2;
    EXPECT_TRUE(has_clear_shot(lobbing));
    lobbing.ground.roof = 2.3f;
    EXPECT_FALSE(has_clear_shot(lobbing));
}

TEST(ClearShots, AreHeldForAFriendInTheSpreadOrTheBlastAndForOneself) {
    const auto with_friend = [](const WeaponDef& weapon, Vec3 place) {
        Gallery gallery{weapon};
        gallery.add("fellow", 1, place);
        return has_clear_shot(gallery);
    };
    EXPECT_TRUE(with_friend({}, {0.6f, 0, 5}));
    EXPECT_FALSE(with_friend({.spread_sideways = 6}, {0.6f, 0, 5}));
    EXPECT_TRUE(with_friend({.speed = 20, .blast = 2}, {3, 0, 10}));
    EXPECT_FALSE(with_friend({.speed = 20, .blast = 4}, {3, 0, 10}));
    EXPECT_FALSE(with_friend({.speed = 20, .blast = 11}, {50, 0, 0}));
}

TEST(Pickups, AreTakenOnlyByThoseWhoNeedThemAndComeBack) {
    Gallery gallery{{}};
    gallery.combat.add(must(gallery.entities.create("pack")),
                       PickupDef{.position = {0, 0, 10}, .health = 0.3f, .respawn = 2});
    gallery.combat.add(must(gallery.entities.create("knife")), PickupDef{.weapon = "knife"});
    gallery.wait(1);
    EXPECT_EQ(gallery.combat.best_weapon(gallery.shooter, 1), "knife");
    EXPECT_EQ(gallery.combat.best_weapon(gallery.shooter, 9), "gun");
    gallery.combat.hurt(gallery.target, 0.8f);
    gallery.wait(1.9f);
    EXPECT_FLOAT_EQ(gallery.health(gallery.target), 0.5f);
    gallery.wait(0.2f);
    EXPECT_FLOAT_EQ(gallery.health(gallery.target), 0.8f);
}

TEST(Saves, GoOnWithProjectilesInTheAir) {
    const WeaponDef gun{.damage = 0.05f, .spread_sideways = 3, .magazine = 4, .reload = 0.5f, .speed = 8};
    Gallery first{gun};
    Gallery second{gun};
    first.fire(1);
    const Bytes saved = first.save();
    Reader reader{saved};
    second.combat = Combat{};
    second.combat.load(reader, second.entities);
    must(reader.result());
    second.clock = first.clock;
    first.fire(3);
    second.fire(3);
    EXPECT_LT(second.health(second.target), 1);
    EXPECT_EQ(first.save(), second.save());
}

TEST(Defs, ThatCannotWorkAreRefused) {
    EXPECT_TRUE(fails_with(Combat::check(Rules{{{.name = "a", .blast = 2}}}), "needs a speed"));
    EXPECT_TRUE(fails_with(Combat::check(Rules{{{.name = "a", .rate = 0}}}), "rate"));
    EXPECT_TRUE(fails_with(Gallery{{}}.combat.check(FighterDef{.weapons = {"knfie"}}), "did you mean 'knife'?"));
    EXPECT_TRUE(fails_with(Gallery{{}}.combat.check(PickupDef{}), "needs some health"));
}

} // namespace
} // namespace troupe::combat
