// The five states of the flag game's soldiers, and its rules.
#include "match.h"

namespace troupe::test {
namespace {

/// Red's soldier is alone with a dummy in blue, which is out of the way.
class Flag : public testing::Test {
protected:
    float top_speed(double seconds) {
        float most = 0;
        match.run_until(seconds, [&] {
            most = std::max(most, length(match.view("red-1").velocity));
            return false;
        });
        return most;
    }
    void take_flag() {
        ASSERT_TRUE(match.enters("red-1", "GoingToEnemyFlag", 10));
        ASSERT_TRUE(match.enters("red-1", "ReturningToOwnFlag", 40));
    }
    PropView blue_flag() const { return world.prop(world.find_entity("blue_flag")).value(); }
    void put_blue_ahead() { match.put("blue-1", match.view("red-1").position + match.view("red-1").facing * 1.4f); }

    Match match{"flag", {"player=none", "team_size=1"}};
    World& world = match.world;
    AgentId red = world.find("red-1");
    AgentId blue = match.dummy("blue-1", {54, 0, -34});
};

TEST_F(Flag, ASoldierRestsFetchesTheFlagScoresAndRestsAgain) {
    EXPECT_TRUE(match.enters("red-1", "IdleState", 0.1));
    take_flag();
    EXPECT_EQ(blue_flag().carrier, red);
    EXPECT_GT(blue_flag().position.y, 2);
    ASSERT_TRUE(match.run_until(60, [&] { return !world.events().notices.empty(); }));
    EXPECT_EQ(world.events().notices[0].text, "Red 1 : 0 Blue");
    EXPECT_EQ(world.events().announcements[0].type, "scored");
    EXPECT_EQ(blue_flag().position, blue_flag().home);
    EXPECT_TRUE(match.enters("red-1", "IdleState", 0.1));
}

TEST_F(Flag, ACarrierIgnoresEnemiesAndIsSlower) {
    ASSERT_TRUE(match.enters("red-1", "GoingToEnemyFlag", 10));
    EXPECT_NEAR(top_speed(4), 6, 0.1);
    ASSERT_TRUE(match.enters("red-1", "ReturningToOwnFlag", 40));
    match.run(1);
    EXPECT_NEAR(top_speed(4), 4, 0.1);
    put_blue_ahead();
    ASSERT_TRUE(match.run_until(1, [&] { return world.perception().attended(red) != nullptr; }));
    EXPECT_FALSE(match.enters("red-1", "AttackEnemy", 3));
    EXPECT_EQ(world.combat().fighter(blue)->health, 1);
}

TEST_F(Flag, ADeadCarriersFlagGoesHome) {
    take_flag();
    match.run(3);
    world.hurt(red, 1);
    match.run(0.1);
    EXPECT_EQ(blue_flag().position, blue_flag().home);
    EXPECT_TRUE(match.enters("red-1", "ReturningToOwnFlag", 60));
}

TEST_F(Flag, AnEnemyInViewIsAttackedUntilThereIsNone) {
    ASSERT_TRUE(match.enters("red-1", "GoingToEnemyFlag", 10));
    match.put("red-1", {-40, 0, -31}, {1, 0, 0});
    match.put("blue-1", {-15, 0, -31});
    ASSERT_TRUE(match.enters("red-1", "AttackEnemy", 0.4));
    ASSERT_TRUE(match.run_until(6, [&] { return !world.events().combat.shots.empty(); }));
    EXPECT_NEAR(distance(match.view("red-1").position, match.view("blue-1").position), 10.5f, 1);
    EXPECT_EQ(must(world.key(red, "WeaponDrawn")), brain::Value{true});
    EXPECT_TRUE(match.enters("red-1", "GoingToEnemyFlag", 8));
    EXPECT_FALSE(world.find("blue-1"));
}

TEST_F(Flag, FireComesInBurstsOfTwoSeconds) {
    ASSERT_TRUE(match.enters("red-1", "GoingToEnemyFlag", 10));
    match.put("red-1", {-40, 0, -31}, {1, 0, 0});
    match.put("blue-1", {-32, 0, -31});
    const auto fires = [&] {
        world.hurt(blue, -1);
        return !world.events().combat.shots.empty();
    };
    ASSERT_TRUE(match.run_until(2, fires));
    const double began = world.time();
    double last = began;
    while (last < began + 5 && match.run_until(0.4, fires)) last = world.time();
    EXPECT_NEAR(last - began, 1.9, 0.2);
    EXPECT_TRUE(match.run_until(0.5, fires));
}

TEST_F(Flag, BulletsNearbyStartAnAttackThatEndsIfNobodyIsFound) {
    ASSERT_TRUE(match.enters("red-1", "GoingToEnemyFlag", 10));
    match.put("red-1", {-52, 0, -31}, {-1, 0, 0});
    match.put("blue-1", {-14, 0, -30});
    must(world.fight(blue, {.fire = Vec3{-1, 0, 0}}));
    EXPECT_TRUE(match.enters("red-1", "AttackEnemy", 0.1));
    match.put("blue-1", {54, 0, -34});
    EXPECT_TRUE(match.enters("red-1", "GoingToEnemyFlag", 5));
}

TEST(FlagSearch, OneWhoFindsNoFlagSearchesAndTriesAgain) {
    Match match{"flag", {"player=none", "agents.red.count=2", "agents.blue.count=0"}};
    const AgentId first = match.dummy("red-2", {46, 0, 0});
    match.run(0.1);
    match.put("red-2", {54, 0, -34});
    ASSERT_TRUE(match.enters("red-1", "SearchForEnemy", 50));
    EXPECT_LT(distance(match.view("red-1").position, {46, 0, 0}), 1.1f);
    EXPECT_EQ(match.world.prop(match.world.find_entity("blue_flag"))->carrier, first);
    EXPECT_TRUE(match.enters("red-1", "GoingToEnemyFlag", 30));
}

TEST(FlagRules, OneWhoWaitsOnAnEmptyBaseTakesTheFlagAsItReturns) {
    for (const bool scores : {true, false}) {
        Match match{"flag", {"player=none", "agents.red.count=2", "agents.blue.count=0"}};
        const auto carrier = [&] { return match.world.prop(match.world.find_entity("blue_flag"))->carrier; };
        const AgentId first = match.dummy("red-1", {46, 0, 0});
        match.run(0.1);
        match.put("red-1", {54, 0, -34});
        const AgentId second = match.dummy("red-2", {46, 0, 0});
        match.run(0.2);
        ASSERT_EQ(carrier(), first);
        if (scores) match.put("red-1", {-46, 0, 0});
        if (!scores) match.world.hurt(first, 1);
        match.run(0.2);
        EXPECT_EQ(carrier(), second) << scores;
    }
}

TEST(FlagPlayer, TakesAnNpcsPlaceAndItsBotCanWin) {
    Match match{"flag", {"player_team=blue", "agents.red.count=0", "team_size=1", "winning_score=1"}};
    EXPECT_TRUE(match.run_until(90, [&] { return match.game->is_over(match.world); }));
    EXPECT_EQ(match.world.agents().size(), 1U);
    EXPECT_EQ(match.game->figures(match.world).back().value, brain::Value{"blue"});
}

} // namespace
} // namespace troupe::test
