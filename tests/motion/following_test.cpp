// One walker and its path.
#include "walk.h"

namespace troupe {
namespace {

using motion::MoveStatus;
using test::baked;
using test::floor_with;
using test::Walk;

TEST(Following, ArrivesExactlyOnceAtAnySpeedToleranceAndTickRate) {
    const NavMesh mesh = baked(floor_with({{-1, -3, 1, 3}}, 8));
    for (const int rate : {5, 7, 12, 30, 60, 144, 240}) {
        for (const float speed : {0.4f, 1.4f, 4.0f, 9.0f}) {
            for (const float tolerance : {0.0f, 0.03f, 0.1f, 1.0f}) {
                SCOPED_TRACE(testing::Message{} << rate << " Hz, " << speed << " m/s, " << tolerance << " m");
                Walk walk{mesh, rate};
                const EntityId id = walk.stand({-4, 0, 0}, {.max_speed = speed});
                walk.crowd.move_to(id, {.goal = {4, 0, 1}, .tolerance = tolerance});
                EXPECT_LT(walk.finish(60), 12 / speed + 2.5f);
                EXPECT_LE(length(flat(walk.position(id) - Vec3{4, 0, 1})), tolerance + 0.011f);
                walk.run(2);
                EXPECT_EQ(walk.arrivals, 1);
                EXPECT_EQ(walk.crowd.pose(id).velocity, Vec3{});
                EXPECT_LE(walk.top_speed, speed + 0.03f);
            }
        }
    }
}

TEST(Following, CrossesRandomLevelsClearOfTheWalls) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const auto blocks = test::random_blocks(seed, 70);
        Walk walk{baked(floor_with(blocks))};
        Random random{seed};
        const EntityId id = walk.stand(test::somewhere(walk.mesh, random), {.max_speed = 4});
        for (std::size_t trip = 1; trip <= 10; ++trip) {
            walk.crowd.move_to(id, {.goal = test::somewhere(walk.mesh, random)});
            for (int tick = 0; tick < 1500 && walk.arrivals < trip; ++tick) {
                walk.step();
                for (const auto& block : blocks) ASSERT_GT(block.distance_to(walk.position(id)), 0.08f);
            }
            ASSERT_EQ(walk.arrivals, trip) << "seed " << seed;
        }
    }
}

TEST(Following, APathWithMoreTurnsThanItKeepsIsWalkedToItsEnd) {
    std::vector<test::Block> slalom;
    for (int i = 0; i < 18; ++i) {
        const float x = -17 + 2 * static_cast<float>(i);
        slalom.push_back({x, i % 2 == 0 ? -20 : -1.0f, x + 0.5f, i % 2 == 0 ? 1.0f : 20});
    }
    Walk walk{baked(floor_with(slalom))};
    const EntityId id = walk.send({-19, 0, 0}, {19, 0, 0}, {.max_speed = 3});
    EXPECT_LT(walk.finish(60), 45);
    EXPECT_EQ(walk.arrivals, 1);
    EXPECT_GT(walk.position(id).x, 18.8f);
}

TEST(Following, AnUnreachableGoalIsADeadEndAtTheNearestPlace) {
    Walk walk{baked(floor_with({{0, -8, 1, 8}}, 8))};
    const EntityId cut_off = walk.send({-5, 0, -4}, {4, 0, 2});
    const EntityId lost = walk.send({-5, 0, 5}, {99, 0, 99});
    EXPECT_LT(walk.finish(20), 20);
    EXPECT_EQ(walk.arrivals, 0);
    EXPECT_EQ(walk.dead_ends, 2);
    EXPECT_LT(distance(walk.position(cut_off), {-0.4f, 0, 2}), 0.4f);
    EXPECT_LT(distance(walk.position(lost), {-5, 0, 5}), 0.2f);
    EXPECT_EQ(walk.crowd.status(lost), MoveStatus::dead_end);
}

TEST(Following, SearchesWaitTheirTurnOldestFirst) {
    Walk walk{baked(floor_with({}, 8))};
    walk.budget.searches = 1;
    const EntityId eager = walk.send({-5, 0, 0}, {5, 0, 0});
    const EntityId second = walk.send({-5, 0, 3}, {5, 0, 3});
    walk.step();
    EXPECT_EQ(walk.crowd.status(second), MoveStatus::planning);
    walk.crowd.move_to(eager, {.goal = {5, 0, -3}});
    walk.step();
    EXPECT_EQ(walk.crowd.status(second), MoveStatus::moving);
    EXPECT_EQ(walk.crowd.status(eager), MoveStatus::planning);
    EXPECT_GT(walk.crowd.pose(eager).velocity.x, 0.4f);
}

TEST(Following, NoProgressIsReportedOnceAfterTenSeconds) {
    Walk walk{baked(floor_with({}, 8))};
    const EntityId id = walk.send({0, 0, 0}, {5, 0, 0}, {.max_speed = 0.04f});
    walk.run(9.9f);
    EXPECT_EQ(walk.stuck, 0);
    walk.run(1);
    EXPECT_EQ(walk.stuck, 1);
    EXPECT_TRUE(walk.crowd.is_stuck(id));
    walk.run(3);
    EXPECT_FALSE(walk.crowd.is_stuck(id));
}

TEST(Following, FacesItsWayUnlessToldOtherwise) {
    Walk walk{baked(floor_with({}, 8))};
    const EntityId id = walk.send({-6, 0, 0}, {6, 0, 0}, {.turn_rate = 90});
    walk.run(0.5f);
    EXPECT_NEAR(walk.crowd.pose(id).facing.x, std::sqrt(0.5f), 0.02f);
    walk.run(1);
    EXPECT_NEAR(walk.crowd.pose(id).facing.x, 1, 1e-4f);
    walk.crowd.face(id, {0, 0, -5});
    walk.run(1.1f);
    EXPECT_EQ(walk.crowd.pose(id).facing, (Vec3{0, 0, -1}));
    EXPECT_GT(walk.crowd.pose(id).velocity.x, 1.3f);
}

TEST(Following, BadWalkersAndOrdersAreRefused) {
    Walk walk{baked(floor_with({}, 8))};
    const EntityId id = walk.stand({});
    EXPECT_TRUE(test::fails_with(walk.crowd.add(id, {}), "already"));
    EXPECT_TRUE(test::fails_with(walk.crowd.add({9, 1}, {50, 0, 0}), "not on the navmesh"));
    EXPECT_TRUE(test::fails_with(walk.crowd.add({9, 1}, {}, {}, {.radius = -1}), "radius"));
    EXPECT_FALSE(walk.crowd.move_to(id, {.goal = {std::nanf(""), 0, 0}}));
    EXPECT_FALSE(walk.crowd.move_to(id, {.speed = -1}));
    EXPECT_FALSE(walk.crowd.move_to({9, 1}, {}));
    EXPECT_EQ(walk.crowd.status(id), MoveStatus::idle);
}

} // namespace
} // namespace troupe
