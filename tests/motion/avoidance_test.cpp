// Walkers among each other.
#include "throngs.h"

#include <troupe/core/jobs.h>

#include <hwy/targets.h>

namespace troupe {
namespace {

using test::baked;
using test::floor_with;
using test::Walk;

constexpr float touching = 0.6f - 0.005f;
constexpr float crushed = 0.6f - 0.02f;

void send_at_random(Walk& walk, int count, std::uint64_t seed) {
    Random random{seed};
    std::vector<Vec3> starts;
    while (std::ssize(starts) < count) {
        const Vec3 start = test::somewhere(walk.mesh, random);
        if (std::ranges::any_of(starts, [&](Vec3 other) { return distance(start, other) < 0.7f; })) continue;
        starts.push_back(start);
    }
    for (std::size_t i = 0; i < starts.size(); ++i) walk.send(starts[i], starts[(i + 1) % starts.size()]);
}

TEST(Avoidance, TwoSwapPlacesExactlyHeadOn) {
    const NavMesh mesh = baked(floor_with({}, 8));
    for (int turn = 0; turn < 24; ++turn) {
        const Vec3 end = turn == 0 ? Vec3{5, 0, 0} : lift(unit_vector(pi / 12 * static_cast<float>(turn)) * 5);
        Walk walk{mesh, std::array{30, 10, 120}[turn % 3]};
        walk.send(-end, end);
        walk.send(end, -end);
        EXPECT_LT(walk.finish(20), 1.3f * 10 / 1.4f) << turn;
        EXPECT_GE(walk.min_gap, touching) << turn;
    }
}

TEST(Avoidance, AnyNumberCrossACircleWithoutJostling) {
    const NavMesh mesh = baked(floor_with({}));
    Random random{1};
    for (const int count : {3, 4, 7, 12, 20, 33, 64, 64, 64, 64, 100}) {
        SCOPED_TRACE(count);
        Walk walk{mesh};
        send_across_circle(walk, count, count > 20 ? 15 : 5, count == 33 ? 0 : random.between(0, pi));
        EXPECT_LT(walk.finish(90), 45);
        EXPECT_EQ(walk.arrivals, count);
        EXPECT_EQ(walk.blockages, 0);
        EXPECT_GE(walk.min_gap, touching);
        EXPECT_LE(walk.top_speed, 1.41f);
        EXPECT_LT(walk.metres_back, 0.3 * count);
        EXPECT_LE(walk.zigzags, count);
    }
}

TEST(Avoidance, BlocksThatMeetHeadOnSweepNobodyAlong) {
    const NavMesh mesh = baked(floor_with({}));
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Random random{seed};
        Walk walk{mesh};
        for (int i = 0; i < 80; ++i) {
            const int rank = i / 16;
            const float side = i % 2 == 0 ? 1 : -1;
            const Vec3 start{side * (5 + 1.2f * static_cast<float>(rank)), 0,
                             0.6f * static_cast<float>(i % 16 - i % 2 - 7) + random.between(-0.25f, 0.25f)};
            walk.send(start, start - Vec3{20 * side, 0, 0});
        }
        EXPECT_LT(walk.finish(60), 28) << seed;
        EXPECT_LT(walk.metres_back, 0.4 * 80) << seed;
    }
}

TEST(Avoidance, CrowdsAmongWallsAllArriveAndNeverTouch) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Walk walk{baked(floor_with(test::random_blocks(seed, 25)))};
        send_at_random(walk, 40, seed);
        EXPECT_LT(walk.finish(90), 90) << "seed " << seed;
        EXPECT_GE(walk.min_gap, touching) << "seed " << seed;
    }
}

TEST(Avoidance, AWalkerGoesRoundOneThatCannotMove) {
    Walk walk{baked(floor_with({}, 8))};
    const EntityId statue = walk.stand({0, 0, 0}, {.radius = 1, .max_speed = 0});
    const Vec3 before = walk.position(statue);
    walk.send({-5, 0, 0}, {5, 0, 0});
    EXPECT_LT(walk.finish(20), 11);
    EXPECT_EQ(walk.position(statue), before);
    EXPECT_GE(walk.min_gap, 1.298f);
}

TEST(Avoidance, AnyNumberOnOnePointSeparateAndComeToRest) {
    const NavMesh mesh = baked(floor_with({}, 8));
    for (const int count : {2, 7, 19, 33, 48, 49, 50, 51, 52, 80}) {
        Walk walk{mesh};
        for (int i = 0; i < count; ++i) walk.stand({1, 0, 1});
        walk.run(15);
        walk.min_gap = infinity;
        walk.top_speed = 0;
        walk.run(1);
        EXPECT_GE(walk.min_gap, touching) << count;
        EXPECT_LT(walk.top_speed, 0.05f) << count;
    }
}

TEST(Avoidance, FloorsIgnoreEachOther) {
    Level level = floor_with({}, 8);
    level.geometry.add_box({-8, 2.8f, -1}, {8, 3, 1});
    Walk walk{baked(level)};
    const EntityId below = walk.send({-5, 0, 0}, {5, 0, 0});
    walk.send({5, 3, 0}, {-5, 3, 0});
    for (int tick = 0; tick < 240; ++tick) {
        walk.step();
        ASSERT_NEAR(walk.position(below).z, 0, 0.001f);
    }
    EXPECT_EQ(walk.arrivals, 2);
}

TEST(Avoidance, TwoWaysOverABridgeLeaveTheRoadBelowAsItWas) {
    Level level = floor_with({}, 14);
    level.geometry.add_box({-14, 2.8f, -1}, {14, 3, 1});
    const NavMesh mesh = baked(level);
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        Walk walk{mesh};
        const EntityId below = walk.send({-13, 0, 0}, {13, 0, 0}, {.max_speed = 1});
        for (std::uint64_t i = 0; i < 2 * (4 + seed); ++i) {
            const float x = (i % 2 == 0 ? 1.0f : -1.0f) * (3 + 0.5f * static_cast<float>(i));
            walk.send({x, 3, random.between(-0.5f, 0.5f)}, {x > 0 ? x - 16 : x + 16, 3, i % 4 < 2 ? 0.5f : -0.5f});
        }
        while (walk.arrivals < walk.crowd.members().size() && walk.clock.now < walk.clock.ticks(90)) {
            walk.step();
            ASSERT_NEAR(walk.position(below).z, 0, 0.001f);
            for (const EntityId id : walk.crowd.members()) ASSERT_NEAR(walk.position(id).y, id == below ? 0 : 3, 0.2f);
        }
        EXPECT_EQ(walk.arrivals, walk.crowd.members().size());
        EXPECT_GE(walk.min_gap, crushed);
    }
}

std::uint64_t hash_of_a_busy_scene(const NavMesh& mesh, Scheduler* scheduler) {
    Walk walk{mesh, 30, scheduler};
    send_at_random(walk, 300, 7);
    for (int tick = 0; tick < 90; ++tick) {
        ++walk.clock.now;
        walk.crowd.plan({.searches = 100});
        walk.crowd.move(walk.clock);
    }
    return walk.hash();
}

TEST(Avoidance, EveryInstructionSetGivesTheSameBits) {
    const NavMesh mesh = baked(floor_with(test::random_blocks(1, 6, 12), 12));
    const std::uint64_t expected = hash_of_a_busy_scene(mesh, nullptr);
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        hwy::SetSupportedTargetsForTest(left);
        EXPECT_EQ(hash_of_a_busy_scene(mesh, nullptr), expected) << hwy::TargetName(left & -left);
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(Threads, ACrowdMovesTheSameOnAnyNumber) {
    const NavMesh mesh = baked(floor_with(test::random_blocks(1, 6, 12), 12));
    ThreadPool pool{4};
    EXPECT_EQ(hash_of_a_busy_scene(mesh, &pool), hash_of_a_busy_scene(mesh, nullptr));
}

TEST(Threads, OrdersForDifferentWalkersMayComeAtOnce) {
    const NavMesh mesh = baked(floor_with({}, 12));
    const auto hash_on = [&](Scheduler* scheduler) {
        test::Walk walk{mesh};
        for (int i = 0; i < 20; ++i) walk.stand({static_cast<float>(i - 10), 0, -5});
        const std::span<const EntityId> ids = walk.crowd.members();
        for (std::size_t round = 0; round < 60; ++round) {
            parallel_for(scheduler, ids.size(), 1, [&](Chunk chunk) {
                const EntityId id = ids[chunk.begin];
                const bool is_odd = (round / 10 + chunk.begin) % 2 != 0;
                walk.crowd.move_to(id, {.goal = walk.position(id) + Vec3{0, 0, 3}});
                walk.crowd.set_stance(id, is_odd ? motion::Stance::crouch : motion::Stance::stand);
                walk.crowd.set_profile(id, ProfileId::standard);
                walk.crowd.set_focus(id, {.walker = is_odd ? ids.front() : ids.back()});
            });
            walk.step();
        }
        return walk.hash();
    };
    ThreadPool pool{4};
    EXPECT_EQ(hash_on(&pool), hash_on(nullptr));
}

} // namespace
} // namespace troupe
