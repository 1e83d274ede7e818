// Gradual awareness, and the senses beside sight and hearing.
#include "stage.h"

#include <gtest/gtest.h>

namespace troupe::sense {
namespace {

float seconds_to_see(const Pose& thief, float light = 1) {
    Stage stage;
    const AgentId guard = stage.add_guard({.awareness_time = 1});
    stage.perception.set_pose(stage.add_thief({}), thief);
    stage.perception.set_ambient_light(light);
    while (stage.perception.attended(guard) == nullptr && stage.clock.now < 900) stage.step();
    return static_cast<float>(stage.clock.seconds(stage.clock.now));
}

TEST(Awareness, RisesFasterForTheNearTheCentralTheLitAndTheUpright) {
    const float plain = seconds_to_see({.position = {0, 0, 4}});
    EXPECT_NEAR(plain, 1, 0.25);
    EXPECT_GT(seconds_to_see({.position = {0, 0, 18}}), 2 * plain);
    EXPECT_GT(seconds_to_see({.position = {3.3f, 0, 2.2f}}), 1.5f * plain);
    EXPECT_GT(seconds_to_see({.position = {0, 0, 4}}, 0.3f), 2 * plain);
    EXPECT_GT(seconds_to_see({.position = {0, 0, 4}, .stature = 0.6f}), 2 * plain);
    EXPECT_LT(seconds_to_see({.position = {0, 0, 1}}, 0), 0.1f);
}

TEST(Awareness, DecaysOutOfViewAndIsSaved) {
    Stage stage;
    const AgentId guard = stage.add_guard({.awareness_time = 2, .awareness_decay = 2});
    const AgentId thief = stage.add_thief({0, 0, 4});
    EXPECT_EQ(stage.run(1), Log{});
    test::must(stage.load(stage.save()));
    ASSERT_NE(stage.perception.suspicion(guard), nullptr);
    EXPECT_NEAR(stage.perception.suspicion(guard)->awareness, 0.45f, 0.1f);
    stage.move(thief, {0, 0, -9});
    EXPECT_EQ(stage.run(1.4f), Log{});
    EXPECT_EQ(stage.perception.suspicion(guard), nullptr);
}

TEST(Sight, TriesTheShouldersOfOneBehindAPost) {
    for (const int points : {2, 4}) {
        Stage stage;
        stage.add_guard({.sight_points = points});
        stage.add_thief({0, 0, 10});
        stage.collision.walls = {{.z = 9.5f, .min_x = -0.1f, .max_x = 0.1f}};
        EXPECT_EQ(stage.run(1), points == 4 ? Log{"seen thief"} : Log{});
    }
}

TEST(Hearing, CanTakeTime) {
    Stage stage;
    stage.add_guard({.sight_range = 0, .notice_time = 1});
    stage.perception.make_noise({{0, 0, 5}, 20, stage.add_thief({0, 0, 5})});
    EXPECT_EQ(stage.run(0.9f), Log{});
    EXPECT_EQ(stage.run(0.3f), Log{"heard thief"});
}

TEST(Feeling, TouchAndSmellNeedNoSightAndATrailFades) {
    Stage stage;
    const AgentId guard = stage.add_guard({.sight_range = 0, .touch_range = 1});
    const AgentId dog = stage.add("dog", "watch", {50, 0, 0}, {.sight_range = 0, .memory = 1, .smell_range = 2});
    const AgentId thief = stage.add("thief", "thieves", {0, 0, -0.8f}, {.sight_range = 0, .scent = 8});
    stage.run(1);
    ASSERT_NE(stage.perception.attended(guard), nullptr);
    EXPECT_EQ(stage.perception.attended(guard)->sense, Sense::touch);
    stage.move(thief, {0, 0, 30});
    stage.run(1);
    stage.move(dog, {1, 0, 0});
    stage.run(1);
    ASSERT_NE(stage.perception.attended(dog), nullptr);
    EXPECT_EQ(stage.perception.attended(dog)->position, (Vec3{0, 0, -0.8f}));
    stage.run(9);
    EXPECT_EQ(stage.perception.attended(dog), nullptr);
}

TEST(Feeling, FellowsLearnWhatOneSeesAndARumourDies) {
    Stage stage;
    const SensesDef blind{.sight_range = 0, .memory = 1, .report_range = 10};
    stage.add_guard({.memory = 1, .report_range = 10});
    const AgentId near = stage.add("near", "watch", {5, 0, 0}, blind);
    const AgentId far = stage.add("far", "watch", {14, 0, 0}, blind);
    const AgentId thief = stage.add_thief({0, 0, 9});
    stage.run(1);
    ASSERT_NE(stage.perception.attended(near), nullptr);
    EXPECT_EQ(stage.perception.attended(near)->sense, Sense::team);
    EXPECT_EQ(stage.perception.attended(far), nullptr);
    stage.move(thief, {0, 0, -9});
    stage.run(2);
    EXPECT_EQ(stage.perception.attended(near), nullptr);
}

TEST(Grudges, MakeAFriendWhoStrikesAnEnemyForAWhile) {
    Stage stage;
    const AgentId guard = stage.add_guard({.grudge_time = 3});
    const AgentId fellow = stage.add("fellow", "watch", {0, 0, -5});
    stage.perception.feel_damage(guard, fellow, {0, 0, -5});
    stage.run(1);
    ASSERT_NE(stage.perception.attended(guard), nullptr);
    EXPECT_EQ(stage.perception.attended(guard)->sense, Sense::damage);
    EXPECT_EQ(stage.perception.attitude(fellow, guard), Attitude::friendly);
    stage.run(2.2f);
    EXPECT_EQ(stage.perception.attended(guard), nullptr);
}

} // namespace
} // namespace troupe::sense
