// Flyers among others.
#include "flying.h"
#include "support/counting_memory.h"

#include <troupe/core/jobs.h>

namespace troupe::motion {
namespace {

using test::Flight;
using test::must;
using test::open_air;

constexpr Vec3 middle{0, 10, 0};

TEST(Flyers, SwapPlacesHeadOnAlongAnyAxis) {
    for (const int tick_rate : {5, 30, 240}) {
        for (const Vec3 half : {Vec3{8, 0, 0}, Vec3{0, 8, 0}, Vec3{0, 0, -8}, Vec3{5, 5, 5}}) {
            Flight alone{open_air(), tick_rate};
            alone.send(middle - half, middle + half);
            Flight pair{open_air(), tick_rate};
            pair.send(middle - half, middle + half);
            pair.send(middle + half, middle - half);
            EXPECT_LT(pair.finish(20), 1.15f * alone.finish(20));
            EXPECT_GT(pair.min_gap, 0.1f);
            EXPECT_EQ(pair.bumps, 0);
        }
    }
}

TEST(Flyers, CrossACircle) {
    for (const int count : {3, 8, 64}) {
        Flight flight{open_air()};
        for (int i = 0; i < count; ++i) {
            const Vec3 offset = lift(unit_vector(2 * pi * static_cast<float>(i) / static_cast<float>(count)) * 12);
            flight.send(middle + offset, middle - offset);
        }
        EXPECT_LT(flight.finish(30), 12);
        EXPECT_GE(flight.min_gap, 0);
    }
}

TEST(Flyers, OfAllSizesAndSpeedsKeepApartAmongObstacles) {
    const FlightVolume air = test::cluttered_air(2);
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Random random{seed};
        Flight flight{air, seed == 0 ? 5 : 30};
        while (flight.flock.members().size() < 80) {
            const Vec3 start = test::somewhere(air, random);
            const auto is_near = [&](EntityId id) { return distance(flight.position(id), start) < 0.7f; };
            if (std::ranges::any_of(flight.flock.members(), is_near)) continue;
            flight.send(start, test::somewhere(air, random),
                        {.radius = random.between(0.05f, 0.3f),
                         .max_speed = random.between(3, 15),
                         .flying = {.thrust = random.between(4, 30)}});
        }
        EXPECT_LT(flight.finish(60), 25);
        EXPECT_EQ(flight.arrivals, 80U);
        EXPECT_GE(flight.min_gap, 0);
        EXPECT_LT(flight.bumps, flight.moves / 100);
    }
}

class FlyersBySeed : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seeds, FlyersBySeed, testing::Range<std::uint64_t>(0, 8));

TEST_P(FlyersBySeed, TwoThrongsGetThroughOneWindow) {
    const float width = 0.95f + 0.15f * static_cast<float>(GetParam());
    const float depth = GetParam() % 2 == 0 ? 0.4f : 2;
    Flight flight{test::air_with_window(width, depth), 20};
    test::send_through_window(flight, depth, 20, 20, GetParam());
    EXPECT_LT(flight.finish(120), 70);
    EXPECT_EQ(flight.arrivals, 40U);
    EXPECT_EQ(flight.stuck, 0U);
    EXPECT_GE(flight.min_gap, 0);
}

TEST_P(FlyersBySeed, OneBacksOutOfASingleFileShaft) {
    Flight flight{test::air_with_window(1, 6), std::array{5, 30, 60, 240}[GetParam() % 4]};
    test::send_through_window(flight, 6, 1 + GetParam() / 4, 1 + GetParam() / 4, GetParam());
    EXPECT_LT(flight.finish(120), 25);
    EXPECT_GE(flight.min_gap, 0);
}

TEST_P(FlyersBySeed, FiftyLeaveOnePointAndSettleRoundOneGoal) {
    Random random{GetParam()};
    const float height = GetParam() % 2 == 0 ? 8 : 0;
    const Vec3 goal = lift(random.direction() * 10, height);
    Flight flight{open_air(), 5 + static_cast<int>(random.below(56))};
    for (int i = 0; i < 50; ++i) flight.send({-goal.x, height, -goal.z}, goal);
    EXPECT_LT(flight.finish(60), 20);
    flight.run(3);
    flight.metres = 0;
    flight.min_gap = infinity;
    flight.run(1);
    EXPECT_EQ(flight.arrivals, 50U);
    EXPECT_LT(flight.metres, 0.01f);
    EXPECT_GE(flight.min_gap, 0);
    for (const EntityId id : flight.flock.members()) EXPECT_LT(distance(flight.position(id), goal), 4.5f);
}

TEST(Flyers, AllStopShortOfAGoalThatNoneCanReach) {
    Flight flight{test::air_with_window(0.5f)};
    for (int i = 0; i < 30; ++i) flight.send({-8, 3, static_cast<float>(i - 15)}, {8, 5, 6});
    EXPECT_LT(flight.finish(60), 15);
    EXPECT_EQ(flight.dead_ends, 30U);
}

TEST(Flyers, PartAndRestWhenTheyHoverOnOnePoint) {
    Flight flight{open_air()};
    for (int i = 0; i < 50; ++i) flight.hover({0, 0, 0});
    flight.run(10);
    flight.metres = 0;
    flight.min_gap = infinity;
    flight.run(1);
    EXPECT_GE(flight.min_gap, -0.001f);
    EXPECT_LT(flight.metres, 0.01f);
}

TEST(Flyers, PushOneThatHoversOutOfAWindowOrReportThatTheyAreBlocked) {
    const FlightVolume air = test::air_with_window(1);
    for (const float speed_of_other : {5.0f, 0.0f}) {
        Flight flight{air};
        flight.hover({0, 5, 0}, {.max_speed = speed_of_other});
        const EntityId id = flight.send({-3, 5, 0}, {6, 5, 0});
        flight.run(20);
        EXPECT_EQ(flight.arrivals, speed_of_other > 0 ? 1U : 0U);
        EXPECT_EQ(flight.flock.is_blocked(id), speed_of_other == 0);
        EXPECT_EQ(flight.stuck, speed_of_other > 0 ? 0U : 1U);
        EXPECT_GE(flight.min_gap, 0);
    }
}

TEST(Flyers, DodgeByLayerAndPriority) {
    // How far each of two strays from the line on which they meet.
    const auto swerves = [](Manners first, Manners second) {
        Flight flight{open_air()};
        const std::array ids{flight.send({-8, 10, 0}, {8, 10, 0}, {.manners = first}),
                             flight.send({8, 10, 0}, {-8, 10, 0}, {.manners = second})};
        std::array<float, 2> most{};
        for (int tick = 0; tick < 150; ++tick) {
            flight.step();
            for (const std::size_t i : {0U, 1U})
                most[i] = std::max(most[i], distance(flight.position(ids[i]), {flight.position(ids[i]).x, 10, 0}));
        }
        EXPECT_EQ(flight.arrivals, 2U);
        return most;
    };
    EXPECT_EQ(swerves({.layer = 1, .avoids = 2}, {.avoids = 1}), (std::array{0.0f, 0.0f}));
    const auto [heedless, heedful] = swerves({.avoids = 0}, {});
    EXPECT_EQ(heedless, 0);
    EXPECT_GT(heedful, 0.6f);
    const auto [lord, servant] = swerves({.priority = 3}, {});
    EXPECT_LT(lord, 0.2f * servant);
}

TEST(Flyers, GoOnAlikeOnAnyThreadsAndAcrossASave) {
    const FlightVolume air = test::air_with_window(1.5f);
    ThreadPool pool{3};
    Flight one{air, 15};
    Flight many{air, 15, &pool};
    for (Flight* flight : {&one, &many}) test::send_through_window(*flight, 0.4f, 40, 40, 1);
    for (int round = 0; round < 20; ++round) {
        Writer writer;
        many.flock.save(writer);
        many.flock = Flock{air, &pool};
        Reader reader{writer.bytes()};
        many.flock.load(reader, many.entities);
        must(reader.result());
        for (Flight* flight : {&one, &many}) {
            flight->run(0.4f);
            flight->flock.remove(flight->flock.members()[3]);
        }
        ASSERT_EQ(one.hash(), many.hash());
    }
}

TEST(Flyers, SurviveOrRefuseADamagedSave) {
    const FlightVolume air = test::air_with_window(1.5f);
    Flight flight{air};
    test::send_through_window(flight, 0.4f, 2, 2, 1);
    flight.run(1);
    Writer writer;
    flight.flock.save(writer);
    Random random{1};
    int refused = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        Bytes bytes{writer.bytes().begin(), writer.bytes().end()};
        bytes[random.below(static_cast<std::uint32_t>(bytes.size()))] = static_cast<Bytes::value_type>(random.next());
        Flock flock{air};
        Reader reader{bytes};
        flock.load(reader, flight.entities);
        refused += reader.failed() ? 1 : 0;
        for (Tick tick = 0; tick < 5 && !reader.failed(); ++tick) {
            flock.plan();
            flock.move({.now = tick});
            for (const EntityId id : flock.members()) ASSERT_TRUE(air.is_clear(flock.pose(id).position));
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(Flyers, AllocateNothingInASteadyTick) {
    test::CountingMemory memory;
    Flight flight{test::air_with_window(2)};
    flight.flock = Flock{flight.flock.volume(), nullptr, &memory};
    test::send_through_window(flight, 0.4f, 10, 10, 1);
    flight.run(1);
    const int before = memory.allocations;
    EXPECT_LT(flight.finish(60), infinity);
    EXPECT_EQ(memory.allocations, before);
}

} // namespace
} // namespace troupe::motion
