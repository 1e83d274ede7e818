// Those who stand in the way, and those who got there first.
#include "throngs.h"

namespace troupe {
namespace {

using test::baked;
using test::floor_with;
using test::Walk;

std::vector<EntityId> stand_five(Walk& walk, float spacing, float max_speed) {
    std::vector<EntityId> row;
    for (int i = -2; i <= 2; ++i)
        row.push_back(walk.stand({0, 0, spacing * static_cast<float>(i)}, {.max_speed = max_speed}));
    return row;
}

TEST(Hindrance, ARowInTheOpenIsPassedWhetherItCanMoveOrNot) {
    const NavMesh mesh = baked(floor_with({}, 8));
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random{seed};
        Walk walk{mesh};
        stand_five(walk, random.between(0.6f, 1.1f), seed % 4 == 0 ? 1.4f : 0);
        walk.send({-5, 0, random.between(-1, 1)}, {5, 0, random.between(-1, 1)});
        EXPECT_LT(walk.finish(30), 13) << seed;
        EXPECT_GE(walk.min_gap, 0.595f) << seed;
    }
}

TEST(Hindrance, ARowThatMeetsAWallIsPassedAtItsOtherEnd) {
    Walk walk{baked(floor_with({{-8, 1.6f, 8, 8}}, 8))};
    stand_five(walk, 0.61f, 0);
    walk.send({-5, 0, 1}, {5, 0, 1});
    EXPECT_LT(walk.finish(30), 14);
}

TEST(Hindrance, AWalkerBacksOutOfTheWedgeBetweenAStatueAndAWall) {
    Walk walk{baked(floor_with({{-0.2f, -8, 0.2f, 8}}, 8))};
    walk.stand({-1, 0, 0}, {.max_speed = 0});
    walk.send({-0.5f, 0, 0.34f}, {-4, 0, -6.75f});
    EXPECT_LT(walk.finish(30), 10);
}

TEST(Hindrance, IdlersInAGateStepAside) {
    const NavMesh mesh = test::wall_with_gap(3.2f, 2);
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Walk walk{mesh};
        stand_five(walk, 0.61f, 1.4f);
        send_through_gap(walk, 2, 1 + seed % 3, 0, seed);
        EXPECT_LT(walk.finish(30), 20) << seed;
        EXPECT_EQ(walk.blockages, 0) << seed;
    }
}

TEST(Hindrance, AShutGateIsReportedWithinThreeSecondsAndTheOrderIsKept) {
    const NavMesh mesh = test::wall_with_gap(3.2f, 2);
    for (std::uint64_t seed = 0; seed < 18; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        Walk walk{mesh, std::array{30, 10, 120}[seed % 3]};
        const std::vector<EntityId> row = stand_five(walk, 0.61f, 0);
        const EntityId id = walk.send({-5, 0, random.between(-1, 1)}, {5, 0, random.between(-1, 1)});
        while (walk.position(id).x < -1 && walk.clock.now < walk.clock.ticks(10)) walk.step();
        EXPECT_EQ(walk.blockages, 0);
        walk.run(3);
        EXPECT_EQ(walk.blockages, 1);
        EXPECT_TRUE(walk.crowd.is_blocked(id));

        for (const EntityId statue : row) walk.crowd.remove(statue);
        walk.run(1);
        EXPECT_FALSE(walk.crowd.is_blocked(id));
        walk.finish(10);
        EXPECT_EQ(walk.arrivals, 1);
    }
}

TEST(Hindrance, AWalkerThatIsMerelySlowIsNotBlocked) {
    Walk walk{baked(floor_with({}, 8))};
    walk.stand({0, 0, 0.8f});
    walk.send({0, 0, 0}, {5, 0, 0}, {.max_speed = 0.04f});
    walk.send({0, 0, 4}, {5, 0, 4}, {.acceleration = 0.1f});
    walk.run(8);
    EXPECT_EQ(walk.blockages, 0);
}

void expect_gathering(const NavMesh& mesh, int count, Vec3 start, Vec3 goal, float radius) {
    Walk walk{mesh};
    for (int i = 0; i < count; ++i) walk.send(start, goal);
    EXPECT_LT(walk.finish(90), 90);
    walk.run(1);
    walk.min_gap = infinity;
    walk.top_speed = 0;
    walk.run(2);
    EXPECT_EQ(walk.arrivals, count);
    EXPECT_EQ(walk.top_speed, 0);
    EXPECT_GE(walk.min_gap, 0.595f);
    for (const EntityId id : walk.crowd.members()) EXPECT_LT(distance(walk.position(id), goal), radius);
}

TEST(Gathering, AnyNumberFromOnePointSettleAroundOneGoalAndStop) {
    const NavMesh mesh = baked(floor_with({}));
    Random random{1};
    for (const int count : {2, 3, 6, 11, 25, 50, 50, 50}) {
        SCOPED_TRACE(count);
        const Vec3 goal = lift(random.direction() * random.between(0, 12));
        expect_gathering(mesh, count, {1, 0, 1}, goal, 1 + 0.65f * std::sqrt(static_cast<float>(count)));
    }
}

TEST(Gathering, WallsOnlyChangeItsShape) {
    expect_gathering(baked(floor_with({}, 8)), 20, {0, 0, 0}, {7.5f, 0, 7.5f}, 5);
    expect_gathering(test::wall_with_gap(1, 12), 8, {-10, 0, 0}, {3, 0, 0}, 8);
}

TEST(Gathering, AGoalAboveTheGroundIsAsGood) {
    const NavMesh mesh = baked(floor_with({}));
    for (const float height : {0.5f, 1.2f, -0.8f}) {
        Walk walk{mesh};
        for (int i = 0; i < 20; ++i) walk.send({-5, 0, 0}, {5, height, 0});
        EXPECT_LT(walk.finish(60), 30) << height;
        EXPECT_EQ(walk.arrivals, 20) << height;
    }
}

TEST(Gathering, OneThatOverflowsARoomEndsOutsideIt) {
    const NavMesh mesh = baked(
        floor_with({{-0.2f, -20, 0.2f, -0.6f}, {-0.2f, 0.6f, 0.2f, 20}, {0, -3, 5, -2}, {0, 2, 5, 3}, {4, -3, 5, 3}}));
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random{seed};
        Walk walk{mesh};
        const Vec3 goal{random.between(0, 3), 0, random.between(-0.2f, 0.2f)};
        for (int i = 0; i < 30; ++i) walk.send({random.between(-14, -6), 0, random.between(-6, 6)}, goal);
        EXPECT_LT(walk.finish(150), 100) << seed;
        EXPECT_EQ(walk.arrivals, 30) << seed;
    }
}

TEST(Gathering, ThoseWhoCannotReachTheirGoalStopSideBySide) {
    Walk walk{baked(floor_with({{-0.2f, -20, 0.2f, 20}}))};
    for (int i = 0; i < 20; ++i) walk.send({-8, 0, 0}, {1, 0, 0});
    EXPECT_LT(walk.finish(60), 25);
    EXPECT_EQ(walk.dead_ends, 20);
    EXPECT_EQ(walk.arrivals, 0);
}

TEST(Hindrance, ThoseWhoStandGetOutOfThePlayersWay) {
    const NavMesh mesh = baked(floor_with({{-20, 2.5f, 20, 4}}));
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Random random{seed};
        Walk walk{mesh};
        const float speed = random.between(0.7f, 3.5f);
        Vec3 place{-6, 0, seed % 4 == 0 ? 0 : random.between(-1, 2.1f)};
        const EntityId player = walk.stand(place, {.max_speed = speed, .host_driven = true});
        for (int x = 0; x < 3; ++x) {
            for (int z = -2; z <= 2; ++z) walk.stand({static_cast<float>(x), 0, static_cast<float>(z)});
        }
        for (; place.x < 5; place.x += speed * walk.clock.step()) {
            test::must(walk.crowd.report(player, place));
            walk.step();
        }
        EXPECT_GE(walk.min_gap, 0.58f) << seed;
    }
}

TEST(Hindrance, OneThatStaysPutIsNotMovedUntilItsNextOrder) {
    const NavMesh mesh = test::wall_with_gap(1, 0.4f);
    Walk walk{mesh};
    const EntityId sitter = walk.stand({3, 0, 0});
    walk.crowd.move_to(sitter, {.goal = {0, 0, 0}, .tolerance = 0.02f, .facing = {0, 0, 1}, .stay_put = true});
    walk.finish(10);
    walk.run(1);
    const Vec3 seat = walk.position(sitter);
    const EntityId other = walk.send({-4, 0, 0}, {4, 0, 0});
    walk.run(10);
    EXPECT_EQ(walk.position(sitter), seat);
    EXPECT_TRUE(walk.crowd.is_blocked(other));
    walk.crowd.stop(sitter);
    EXPECT_LT(walk.finish(20), 10);
}

} // namespace
} // namespace troupe
