// Walkers among each other.
#include "velocity_program.h"
#include "walk.h"

#include <troupe/core/jobs.h>

#include <hwy/targets.h>

namespace troupe {
namespace {

using test::baked;
using test::floor_with;
using test::Walk;

constexpr float touching = 0.6f - 0.005f;
constexpr float crushed = 0.6f - 0.02f;

void send_across_circle(Walk& walk, int count, float radius) {
    for (int i = 0; i < count; ++i) {
        const Vec3 start = lift(unit_vector(2 * pi * static_cast<float>(i) / static_cast<float>(count)) * radius);
        walk.send(start, -start);
    }
}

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
    Walk walk{baked(floor_with({}, 8))};
    walk.send({-5, 0, 0}, {5, 0, 0});
    walk.send({5, 0, 0}, {-5, 0, 0});
    EXPECT_LT(walk.finish(20), 1.3f * 10 / 1.4f);
    EXPECT_GE(walk.least_gap, touching);
}

TEST(Avoidance, SixtyFourCrossACircle) {
    Walk walk{baked(floor_with({}))};
    send_across_circle(walk, 64, 15);
    EXPECT_LT(walk.finish(90), 90);
    EXPECT_EQ(walk.arrivals, 64);
    EXPECT_GE(walk.least_gap, touching);
    EXPECT_LE(walk.top_speed, 1.41f);
}

TEST(Avoidance, CrowdsAmongWallsAllArriveAndNeverTouch) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Walk walk{baked(floor_with(test::random_blocks(seed, 25)))};
        send_at_random(walk, 40, seed);
        EXPECT_LT(walk.finish(90), 90) << "seed " << seed;
        EXPECT_GE(walk.least_gap, touching) << "seed " << seed;
    }
}

// Sends walkers from random places on each side through a gap in a wall.
void expect_passage(float width, float depth, std::size_t from_left, std::size_t from_right) {
    const NavMesh mesh =
        baked(floor_with({{-depth / 2, -20, depth / 2, -width / 2}, {-depth / 2, width / 2, depth / 2, 20}}));
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        SCOPED_TRACE(testing::Message{} << width << " x " << depth << " m, seed " << seed);
        Walk walk{mesh};
        Random random{seed};
        while (walk.crowd.members().size() < from_left + from_right) {
            const float side = walk.crowd.members().size() < from_left ? -1 : 1;
            const Vec3 start{side * (depth / 2 + random.between(2, 7)), 0, random.between(-5, 5)};
            const auto is_near = [&](EntityId id) { return distance(walk.position(id), start) < 0.8f; };
            if (std::ranges::none_of(walk.crowd.members(), is_near))
                walk.send(start, {-1.5f * start.x, 0, 2 * start.z});
        }
        EXPECT_LT(walk.finish(120), 120);
        EXPECT_GE(walk.least_gap, crushed);
    }
}

TEST(Avoidance, TwentyMeetTwentyInADoor) { expect_passage(1.2f, 0.4f, 20, 20); }
TEST(Avoidance, AThrongGetsThroughANarrowDoor) { expect_passage(1.0f, 0.4f, 30, 0); }
TEST(Avoidance, FilesMeetInACorridorThatIsOneWide) {
    expect_passage(1.0f, 10, 1, 1);
    expect_passage(1.0f, 6, 4, 4);
}

TEST(Avoidance, OneThatStandsInADoorMakesRoom) {
    Walk walk{baked(floor_with({{-0.2f, -8, 0.2f, -0.5f}, {-0.2f, 0.5f, 0.2f, 8}}, 8))};
    walk.stand({0, 0, 0});
    walk.send({-5, 0, 0}, {5, 0, 0});
    EXPECT_LT(walk.finish(20), 12);
}

TEST(Avoidance, AWalkerGoesRoundOneThatCannotMove) {
    Walk walk{baked(floor_with({}, 8))};
    const EntityId statue = walk.stand({0, 0, 0}, {.radius = 1, .max_speed = 0});
    const Vec3 before = walk.position(statue);
    walk.send({-5, 0, 0}, {5, 0, 0});
    EXPECT_LT(walk.finish(20), 11);
    EXPECT_EQ(walk.position(statue), before);
    EXPECT_GE(walk.least_gap, 1.298f);
}

TEST(Avoidance, FiftyOnOnePointSeparateAndComeToRest) {
    Walk walk{baked(floor_with({}, 8))};
    for (int i = 0; i < 50; ++i) walk.stand({1, 0, 1});
    walk.run(20);
    walk.least_gap = infinity;
    walk.top_speed = 0;
    walk.run(1);
    EXPECT_GE(walk.least_gap, touching);
    EXPECT_LT(walk.top_speed, 0.05f);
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

TEST(Avoidance, TheProgramFindsTheBestVelocityThatSamplingFinds) {
    Random random{4};
    int infeasible = 0;
    for (int problem = 0; problem < 300; ++problem) {
        const std::size_t firm = random.below(3);
        std::vector<motion::HalfPlane> planes(firm + 1 + random.below(6));
        for (std::size_t i = 0; i < planes.size(); ++i)
            planes[i] = {random.direction(), random.between(-1, i < firm ? 0 : 0.6f)};
        const Vec2 wish = random.direction() * random.between(0, 1.5f);
        const auto worst = [](std::span<const motion::HalfPlane> some, Vec2 velocity) {
            float most = 0;
            for (const auto& plane : some) most = std::max(most, plane.violation(velocity));
            return most;
        };
        const Vec2 chosen = motion::choose_velocity(planes, firm, wish, 1);
        ASSERT_LE(length(chosen), 1.001f);
        ASSERT_LE(worst(std::span{planes}.first(firm), chosen), 1e-4f);
        infeasible += static_cast<int>(worst(planes, chosen) > 1e-3f);
        for (int sample = 0; sample < 500; ++sample) {
            const Vec2 other = random.direction() * std::sqrt(random.unit());
            if (worst(std::span{planes}.first(firm), other) > 0) continue;
            ASSERT_LE(worst(planes, chosen), worst(planes, other) + 1e-3f);
            ASSERT_TRUE(worst(planes, other) > 0 || length(chosen - wish) <= length(other - wish) + 1e-3f);
        }
    }
    EXPECT_GT(infeasible, 30);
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

} // namespace
} // namespace troupe
