// Each of the arena's behaviours, staged.
#include "match.h"

#include <troupe/core/collision.h>

namespace troupe::test {
namespace {

/// Red faces a dummy in blue, 12 m away in the open. No better weapon lies about.
class Arena : public testing::Test {
protected:
    bool sees_blue() const {
        const sense::Contact* const contact = world.perception().contact(red, blue);
        return contact != nullptr && contact->visible;
    }
    void hide_blue() { match.put("blue-1", {38, 0, -38}); }
    Vec3 place() const { return match.view("red-1").position; }

    Match match{"arena",
                {"player=none", "agents.green.count=0", "agents.yellow.count=0", "pickups.launcher.weapon=rifle",
                 "pickups.shotgun.weapon=rifle"}};
    World& world = match.world;
    AgentId red = match.put("red-1", {-6, 0, 15}, {1, 0, 0});
    AgentId blue = match.dummy("blue-1", {6, 0, 15});
};

TEST_F(Arena, TenRifleHitsKillAndTheDeadReturnInFiveSeconds) {
    std::size_t hits = 0;
    ASSERT_TRUE(match.run_until(20, [&] {
        hits += world.events().combat.hits.size();
        return !world.events().combat.deaths.empty();
    }));
    EXPECT_EQ(hits, 10U);
    EXPECT_EQ(world.events().combat.deaths[0].by, red);
    match.run(4.8);
    EXPECT_FALSE(world.find("blue-1"));
    match.run(0.3);
    EXPECT_LT(distance(match.view("blue-1").position, world.position_of("blue_base").value()), 3);
}

TEST_F(Arena, ANoiseIsInvestigated) {
    hide_blue();
    ASSERT_TRUE(match.enters("red-1", "patrol", 1));
    const Vec3 noise{-14, 0, -8};
    must(world.make_noise(noise, 80));
    EXPECT_TRUE(match.enters("red-1", "investigate", 0.2));
    EXPECT_TRUE(match.run_until(10, [&] { return distance(place(), noise) < 3.5f; }));
}

TEST_F(Arena, ANoiseComesBeforeAWeapon) {
    hide_blue();
    must(world.add_pickup({.name = "find", .position = {12, 0, 15}, .weapon = "shotgun"}));
    ASSERT_TRUE(match.enters("red-1", "rearm", 1));
    must(world.make_noise({-14, 0, -8}, 80));
    EXPECT_TRUE(match.enters("red-1", "investigate", 0.2));
}

TEST_F(Arena, AHiddenTargetIsPredictedSearchedForAndForgottenAfterTwoSeconds) {
    world.give_order(blue, {.goal = {6, 0, 6}, .speed = 3});
    match.run(0.8);
    ASSERT_TRUE(sees_blue());
    const Vec3 last_seen = world.perception().contact(red, blue)->position;
    hide_blue();
    ASSERT_TRUE(match.enters("red-1", "search", 0.3));
    const double lost_at = world.time();
    const Vec3 predicted = *must(world.key(red, "predicted")).get_if<Vec3>();
    EXPECT_LT(distance(predicted, last_seen + Vec3{0, 0, -3}), 1);
    const float before = distance(place(), predicted);
    ASSERT_TRUE(match.run_until(3, [&] { return world.perception().contact(red, blue) == nullptr; }));
    EXPECT_NEAR(world.time() - lost_at, 2, 0.05);
    EXPECT_LT(distance(place(), predicted), before - 5);
    EXPECT_EQ(match.view("red-1").state, "patrol");
}

TEST_F(Arena, AFarTargetIsChasedAndThenStrafedWithoutLosingSight) {
    match.put("red-1", {-15, 0, 14}, {1, 0, 0});
    match.put("blue-1", {12, 0, 14});
    EXPECT_TRUE(match.enters("red-1", "chase", 0.5));
    ASSERT_TRUE(match.enters("red-1", "strafe", 4));
    int in_view = 0;
    float sideways = 0;
    match.run_until(20, [&] {
        world.hurt(blue, -1);
        in_view += sees_blue() ? 1 : 0;
        sideways += std::abs(cross(flat(match.view("red-1").velocity),
                                   normalized(flat(match.view("blue-1").position - place())))) /
                    30;
        return false;
    });
    EXPECT_GT(in_view, 0.85 * 600);
    EXPECT_GT(sideways, 30);
}

TEST_F(Arena, AtAQuarterOfItsHealthAFighterEndsUpOutOfSight) {
    ASSERT_TRUE(match.enters("red-1", "strafe", 1));
    world.hurt(red, 0.75f);
    EXPECT_TRUE(match.enters("red-1", "retreat", 0.2));
    ASSERT_TRUE(match.run_until(8, [&] {
        world.hurt(blue, -1);
        return !world.events().arrivals.empty() || match.view("red-1").state != "retreat";
    }));
    constexpr Vec3 eyes{0, 1.6f, 0};
    EXPECT_TRUE(world.solids().cast_one({match.view("blue-1").position + eyes, place() + eyes}).blocked());
}

TEST_F(Arena, ItRetreatsOnlyFromATargetThatIsNear) {
    match.put("red-1", {-15, 0, 14}, {1, 0, 0});
    match.put("blue-1", {12, 0, 14});
    ASSERT_TRUE(match.enters("red-1", "chase", 0.5));
    world.hurt(red, 0.75f);
    ASSERT_TRUE(match.run_until(4, [&] {
        world.hurt(blue, -1);
        return match.view("red-1").state == "retreat";
    }));
    EXPECT_NEAR(distance(place(), match.view("blue-1").position), 18, 1);
}

TEST_F(Arena, TheHurtFetchHealthAndWeaponsAreTakenAndUsed) {
    hide_blue();
    must(world.add_pickup({.name = "find", .position = {0, 0, 12}, .weapon = "shotgun"}));
    ASSERT_TRUE(match.run_until(5, [&] { return !world.events().combat.takings.empty(); }));
    match.put("blue-1", place() + match.view("red-1").facing * 3);
    ASSERT_TRUE(match.run_until(3, [&] { return !world.events().combat.shots.empty(); }));
    EXPECT_EQ(world.events().combat.shots[0].weapon->name, "shotgun");
    hide_blue();
    world.hurt(red, 0.6f);
    EXPECT_TRUE(match.enters("red-1", "heal", 20));
    EXPECT_TRUE(match.run_until(20, [&] { return world.combat().fighter(red)->health > 0.8f; }));
}

TEST_F(Arena, CheapAreasAttractAndCostlyOnesRepel) {
    hide_blue();
    const auto passes = [&](Vec3 from, Vec3 to, Vec3 by) {
        world.move_to(match.dummy("red-1", from), to);
        return match.run_until(8, [&] { return distance(place(), by) < 1.5f; });
    };
    EXPECT_TRUE(passes({3.5f, 0, 6}, {3.5f, 0, 18}, {0.5f, 0, 12}));
    EXPECT_FALSE(passes({-23, 0, -8}, {-23, 0, 8}, {-23, 0, 0}));
}

TEST(ArenaPlayer, WalksCrawlsShootsAndWinsThroughInputs) {
    Match match{"arena", {"winning_streak=1", "agents.red.count=1", "team_size=0"}};
    const AgentId red = match.dummy("red-1", {37, 0, 0});
    match.put("player", {23, 0, 0});
    match.run(2, play::Input{.forward = 1, .look = {1, 0, 0}});
    EXPECT_LT(match.view("player").position.x, 25);
    match.run(4, play::Input{.forward = 1, .crouch = true});
    EXPECT_GT(match.view("player").position.x, 33);
    match.run(0.5, play::Input{});
    const Vec3 aim =
        match.world.combat().body(red)->chest() - match.world.combat().body(match.world.find("player"))->muzzle();
    EXPECT_TRUE(
        match.run_until(3, [&] { return match.game->is_over(match.world); }, play::Input{.look = aim, .fire = true}));
    EXPECT_EQ(match.game->figures(match.world).back().value, brain::Value{"player"});
}

} // namespace
} // namespace troupe::test
