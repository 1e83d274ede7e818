// One flyer: its physics, its paths and its orders.
#include "flying.h"

#include <troupe/core/describe.h>

namespace troupe::motion {
namespace {

using test::fails_with;
using test::Flight;
using test::must;
using test::open_air;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Flock, GathersSpeedByItsThrustUpToWhatDampingAllows) {
    Flight flight{open_air(), 240};
    const EntityId id = flight.send({-19, 5, 0}, {19, 5, 0}, {.max_speed = 50, .flying = {.thrust = 8, .damping = 2}});
    flight.run(0.5f);
    EXPECT_NEAR(flight.speed(id), 4 * (1 - std::exp(-1.0f)), 0.02f);
    flight.run(4);
    EXPECT_NEAR(flight.speed(id), 4, 0.01f);
    flight.flock.set_speed(id, 3, Gait::walk);
    flight.run(1);
    EXPECT_NEAR(flight.speed(id), 1.4f, 0.01f);
    flight.flock.stop(id);
    flight.run(0.3f);
    EXPECT_EQ(flight.speed(id), 0);
    EXPECT_EQ(flight.bumps, 0);
}

TEST(Flock, ArrivesOnceAndHoversAtAnyTickRateSpeedAndTolerance) {
    Random random{1};
    for (int trial = 0; trial < 150; ++trial) {
        SCOPED_TRACE(trial);
        Flight flight{open_air(), 5 + static_cast<int>(random.below(trial % 2 == 0 ? 20 : 236))};
        const Vec3 start{-3, 8, 1};
        const Vec3 goal{random.between(-5, 5), random.between(4, 12), random.between(-5, 5)};
        const float tolerance = trial % 3 == 0 ? 0 : square(random.between(0, 2));
        const Flying flying{.thrust = 2 + square(random.between(0, 10)), .damping = random.between(0, 2)};
        const EntityId id = flight.hover(start, {.max_speed = 0.5f + square(random.between(0, 7)), .flying = flying});
        flight.flock.move_to(id, {.goal = goal, .tolerance = tolerance});
        ASSERT_LT(flight.finish(40), infinity);
        flight.run(1);
        const Vec3 rest = flight.position(id);
        flight.run(1);
        EXPECT_EQ(flight.position(id), rest);
        EXPECT_LE(distance(rest, goal), std::max(tolerance, 0.01f));
        EXPECT_LE(flight.metres, distance(start, goal) + 0.01f);
        EXPECT_EQ(flight.arrivals, 1U);
        EXPECT_EQ(flight.bumps, 0);
    }
}

TEST(Flock, DoesNotOrbitAGoalThatItGetsAtFullSpeed) {
    for (const int tick_rate : {5, 30, 240}) {
        for (const Vec3 offset : {Vec3{}, Vec3{0, 0, 1}, Vec3{1, 0.5f, 0}, Vec3{-2, 0, 3}}) {
            Flight flight{open_air(), tick_rate};
            const EntityId id = flight.send({-18, 8, 0}, {18, 8, 0}, {.max_speed = 10});
            flight.run(1.6f);
            const Vec3 goal = flight.position(id) + offset;
            flight.flock.move_to(id, {.goal = goal, .tolerance = 0.05f});
            EXPECT_LT(flight.finish(10), 4);
            flight.run(1);
            EXPECT_LE(distance(flight.position(id), goal), 0.05f);
            EXPECT_EQ(flight.arrivals, 1U);
        }
    }
}

TEST(Flock, StandsOffByAWideTolerance) {
    Flight flight{open_air()};
    const EntityId id = flight.hover({-18, 5, 0}, {.max_speed = 12});
    flight.flock.move_to(id, {.goal = {15, 5, 0}, .tolerance = 8});
    flight.run(8);
    EXPECT_NEAR(flight.position(id).x, 7.2f, 0.2f);
}

TEST(Flock, FliesRoundAndOverObstaclesWithinItsThrust) {
    const FlightVolume air = test::cluttered_air(1);
    FlightPathFinder finder{air};
    Random random{2};
    int bumps = 0;
    for (int trial = 0; trial < 120; ++trial) {
        SCOPED_TRACE(trial);
        Flight flight{air, std::array{5, 30, 120}[trial % 3]};
        const Vec3 from = test::somewhere(air, random);
        const Vec3 to = test::somewhere(air, random);
        flight.send(from, to, {.max_speed = random.between(3, 25), .flying = {.thrust = random.between(3, 40)}});
        ASSERT_LT(flight.finish(30), infinity);
        EXPECT_EQ(flight.arrivals, 1U);
        EXPECT_LT(flight.metres, 1.06f * finder.find(from, to).length() + 0.3f);
        bumps += flight.bumps;
    }
    EXPECT_LE(bumps, 2);
}

TEST(Flock, FollowsAPathWithMoreCornersThanItKeeps) {
    Level level = test::floor_with({});
    for (int wall = 0; wall < 12; ++wall) {
        const float x = -17 + 3 * static_cast<float>(wall);
        level.geometry.add_box({x, 0, wall % 2 == 0 ? -20.0f : -2.0f}, {x + 0.3f, 3, wall % 2 == 0 ? 2.0f : 20.0f});
    }
    Flight flight{test::air_over(level, {.ceiling = 0})};
    flight.send({-19, 1, 0}, {19, 1, 0});
    EXPECT_LT(flight.finish(60), 40);
    EXPECT_EQ(flight.arrivals, 1U);
    EXPECT_GT(flight.searches, 1);
    EXPECT_LT(flight.searches, 10);
}

TEST(Flock, FliesSlowlyFarFromTheOrigin) {
    Level level;
    level.geometry.add_box({4990, -1, 4990}, {5010, 0, 5010});
    Flight flight{test::air_over(level), 240};
    flight.send({5000, 3, 5000}, {5000.5f, 3, 5000.2f}, {.max_speed = 0.05f});
    EXPECT_NEAR(flight.finish(20), 8.8f, 0.2f);
}

TEST(Flock, RaisesLowPlacesToItsHeightAsFarAsThereIsRoom) {
    Level level = test::floor_with({{5, -5, 15, 5}});
    level.geometry.add_box({-15, 2, 5}, {-5, 2.2f, 15});
    Flight flight{test::air_over(level)};
    const EntityId id = flight.hover({0, 0, 0}, {.flying = {.height = 4}});
    EXPECT_EQ(flight.position(id), (Vec3{0, 4, 0}));
    const auto height_for = [&](Vec3 goal) {
        flight.flock.move_to(id, {.goal = goal, .tolerance = 0});
        flight.finish(20);
        EXPECT_EQ(flight.flock.status(id), MoveStatus::arrived);
        return flight.position(id).y;
    };
    EXPECT_NEAR(height_for({10, 3, 0}), 7, 0.02f);
    EXPECT_NEAR(height_for(flight.position(id)), 7, 0.02f);
    EXPECT_NEAR(height_for({0, 9, 0}), 9, 0.02f);
    EXPECT_NEAR(height_for({0, 1.5f, 0}), 4, 0.35f);
    EXPECT_NEAR(height_for({-10, 0, 10}), 1.55f, 0.2f);
}

TEST(Flock, GoesToTheNearestAirForAGoalOnTheGroundOrInAWall) {
    const FlightVolume air = test::air_over(test::floor_with({{5, -5, 15, 5}}));
    Flight flight{air};
    const EntityId landing = flight.send({0, 5, 0}, {-5, 0, 3});
    const EntityId knocking = flight.send({0, 5, 10}, {5.2f, 1, 0});
    const EntityId soaring = flight.send({0, 5, -10}, {0, 1e30f, -10});
    ASSERT_LT(flight.finish(10), infinity);
    EXPECT_LT(distance(flight.position(landing), {-5, 0.45f, 3}), 0.3f);
    EXPECT_LT(distance(flight.position(knocking), {4.55f, 1, 0}), 0.3f);
    EXPECT_EQ(flight.flock.status(soaring), MoveStatus::dead_end);
    EXPECT_EQ(flight.arrivals, 2U);
    EXPECT_EQ(flight.dead_ends, 1U);
}

TEST(Flock, EndsAtTheWallWhenTheWindowIsTooSmall) {
    Flight flight{test::air_with_window(0.5f)};
    const EntityId id = flight.send({-8, 3, 0}, {8, 3, 6});
    flight.run(10);
    EXPECT_EQ(flight.flock.status(id), MoveStatus::dead_end);
    EXPECT_EQ(flight.dead_ends, 1U);
    EXPECT_LT(distance(flight.position(id), {-0.6f, 3, 6}), 0.3f);
    EXPECT_TRUE(flight.flock.would_fail_again(id, {.goal = {8, 3, 6}}));
    flight.flock.move_to(id, {.goal = {8, 3, 6}, .tolerance = 9});
    flight.run(1);
    EXPECT_EQ(flight.arrivals, 1U);
}

TEST(Flock, FollowsAMovingGoalWithFewSearches) {
    Flight flight{test::air_with_window(2)};
    const EntityId id = flight.hover({-18, 2, 12}, {.max_speed = 3});
    Vec3 goal;
    for (int tick = 0; tick < 600; ++tick) {
        goal = Vec3{8, 4, 0} + lift(unit_vector(static_cast<float>(tick) / 90) * 6);
        flight.flock.move_to(id, {.goal = goal});
        flight.step();
    }
    EXPECT_LT(distance(flight.position(id), goal), 1);
    EXPECT_LT(flight.searches, 12);
}

TEST(Flock, KeepsItsOrderAcrossATeleport) {
    Flight flight{test::air_with_window(2)};
    const EntityId id = flight.send({2, 3, 8}, {15, 3, 8});
    flight.run(1);
    EXPECT_TRUE(fails_with(flight.flock.teleport(id, {0, 50, 0}), "not in the flight volume"));
    must(flight.flock.teleport(id, {-6, 2, -9}, {-1, 0, 0}));
    EXPECT_EQ(flight.position(id), (Vec3{-6, 2, -9}));
    EXPECT_EQ(flight.speed(id), 0);
    EXPECT_LT(flight.finish(20), 10);
    EXPECT_LT(distance(flight.position(id), {15, 3, 8}), 0.1f);
}

TEST(Flock, SearchesAgainWhenItsMomentumHasTakenItOutOfSightOfItsPath) {
    Flight flight{test::air_over(test::floor_with({{0, 0.5f, 19, 1}}), {.ceiling = 0})};
    const EntityId id = flight.send({-19, 1, 0}, {19, 1, 0}, {.max_speed = 8, .flying = {.thrust = 3, .damping = 0}});
    while (flight.position(id).x < -2) flight.step();
    flight.flock.move_to(id, {.goal = {-2, 1, 15}});
    EXPECT_LT(flight.finish(30), infinity);
    EXPECT_EQ(flight.arrivals, 1U);
    EXPECT_GT(flight.searches, 0);
}

TEST(Flock, FacesItsWayItsFocusOrAsOrdered) {
    Flight flight{open_air()};
    const EntityId id = flight.send({0, 5, 0}, {15, 5, 0}, {.flying = {.turn_rate = 90}});
    const EntityId other = flight.hover({15, 9, -10});
    const auto facing = [&] { return flight.flock.pose(id).facing; };
    flight.run(0.5f);
    EXPECT_LT(distance(facing(), normalized(Vec3{1, 0, 1})), 0.01f);
    ASSERT_TRUE(flight.flock.set_focus(id, {.walker = other}));
    flight.run(5);
    EXPECT_LT(distance(facing(), {0, 0, -1}), 0.02f);
    flight.flock.move_to(id, {.goal = {15, 6, 0}, .facing = {0, 0, 1}});
    EXPECT_GT(flight.finish(5), 2);
    EXPECT_LT(distance(facing(), {0, 0, 1}), 0.02f);
    flight.flock.face(id, {});
    flight.flock.remove(other);
    flight.run(1);
    EXPECT_LT(distance(facing(), {0, 0, 1}), 0.02f);
}

TEST(Flock, SearchesWithinItsBudget) {
    Flight flight{test::air_with_window(2)};
    for (int i = 0; i < 10; ++i) flight.send({-8, 2, 5 + static_cast<float>(i)}, {8, 2, 5 + static_cast<float>(i)});
    flight.budget = {.searches = 3};
    flight.step();
    EXPECT_EQ(flight.flock.search_stats().waiting, 7);
    flight.budget = {.work = 1};
    flight.step();
    EXPECT_EQ(flight.flock.search_stats().waiting, 3);
    flight.budget = {.max_work = 1};
    flight.step();
    EXPECT_EQ(flight.dead_ends, 3U);
    EXPECT_EQ(flight.flock.status(flight.flock.members().back()), MoveStatus::out_of_budget);
}

TEST(Flock, ReportsOneStallIfItCannotMove) {
    Flight flight{open_air()};
    const EntityId id = flight.send({0, 5, 0}, {9, 5, 0}, {.max_speed = 0});
    flight.run(9.8f);
    EXPECT_EQ(flight.stuck, 0U);
    flight.run(15);
    EXPECT_EQ(flight.stuck, 1U);
    EXPECT_TRUE(flight.flock.is_stuck(id));
}

TEST(Flock, RefusesWhatIsWrong) {
    Flight flight{open_air()};
    const EntityId id = flight.hover({0, 5, 0});
    const EntityId stranger{7, 1};
    EXPECT_TRUE(fails_with(flight.flock.add(id, {0, 5, 0}), "already"));
    EXPECT_TRUE(fails_with(flight.flock.add(stranger, {0, not_a_number, 0}), "not in the flight volume"));
    EXPECT_TRUE(fails_with(flight.flock.add(stranger, {0, 5, 0}, {}, {.radius = 0.5f}), "baked for 0.3 m"));
    EXPECT_TRUE(fails_with(flight.flock.add(stranger, {0, 5, 0}, {}, {.flying = {.thrust = 0}}), "flying.thrust"));
    EXPECT_TRUE(fails_with(Flock{FlightVolume{}}.add(id, {}), "needs a flight volume"));
    EXPECT_FALSE(flight.flock.move_to(stranger, {}));
    EXPECT_FALSE(flight.flock.move_to(id, {.goal = {not_a_number, 0, 0}}));
    EXPECT_FALSE(flight.flock.move_to(id, {.tolerance = -1}));
    EXPECT_FALSE(flight.flock.set_focus(id, {.walker = id}));
    EXPECT_EQ(flight.flock.status(id), MoveStatus::idle);
}

TEST(Flock, DescribesAFlyer) {
    Flight flight{open_air()};
    const EntityId id = flight.send({0, 5, 0}, {9, 5, 0});
    Description description;
    Describer describer{description};
    flight.flock.describe(id, describer);
    EXPECT_EQ(description.find("trip.status")->value, "moving");
    EXPECT_EQ(description.find("flyer.def.flying.thrust")->value, "10");
}

} // namespace
} // namespace troupe::motion
