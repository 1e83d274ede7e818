// Doors and corridors.
#include "squad.h"
#include "throngs.h"

#include <set>

namespace troupe {
namespace {

using test::Walk;
using test::wall_with_gap;

constexpr float crushed = 0.6f - 0.02f;

struct Meeting {
    float width;
    float depth;
    std::size_t from_left;
    std::size_t from_right;
};

void expect_passage(const Meeting& meeting, std::uint64_t first_seed, std::uint64_t seeds, int tick_rate = 30) {
    const auto& [width, depth, from_left, from_right] = meeting;
    const NavMesh mesh = wall_with_gap(width, depth);
    const auto count = static_cast<float>(from_left + from_right);
    for (std::uint64_t seed = first_seed; seed < first_seed + seeds; ++seed) {
        SCOPED_TRACE(testing::Message{} << width << " x " << depth << " m, seed " << seed);
        Walk walk{mesh, tick_rate};
        send_through_gap(walk, depth, from_left, from_right, seed);
        EXPECT_LT(walk.finish(120), 80);
        EXPECT_EQ(walk.arrivals, from_left + from_right);
        EXPECT_EQ(walk.blockages + walk.stuck, 0);
        EXPECT_GE(walk.min_gap, crushed);
        // Gliding along a wall can add some millimetres to a step.
        EXPECT_LE(walk.top_speed, 1.4f + 0.01f * static_cast<float>(tick_rate));
        EXPECT_LT(walk.metres_back, 0.7f * count);
        EXPECT_LE(walk.zigzags, 1.5f * count);
    }
}

class DoorwaySeeds : public testing::TestWithParam<std::uint64_t> {};

TEST_P(DoorwaySeeds, TwentyMeetTwentyInADoor) { expect_passage({1.2f, 0.4f, 20, 20}, 10 * GetParam(), 8); }
TEST_P(DoorwaySeeds, OtherNumbersMeetInOtherDoors) {
    Random random{GetParam()};
    for (int door = 0; door < 5; ++door) {
        expect_passage({random.between(1, 3), random.between(0.1f, 3), 1 + random.below(22), random.below(22)},
                       random.next() % 1000, 1, std::array{30, 10, 60}[door % 3]);
    }
}
TEST_P(DoorwaySeeds, FilesMeetInACorridorThatIsOneWide) {
    expect_passage({1.0f, 10, 1, 1}, 10 * GetParam(), 10);
    expect_passage({1.1f, 3, 2, 1}, 10 * GetParam(), 4);
    expect_passage({1.0f, 6, 4, 4}, 10 * GetParam(), 3);
}
TEST_P(DoorwaySeeds, FilesKeepTheirOrderRoundBends) {
    for (const float width : {1.0f, 1.25f}) {
        const NavMesh mesh = test::wall_with_bends(width);
        for (const std::size_t oncoming : {0, 3, 10}) {
            SCOPED_TRACE(testing::Message{} << width << " m, " << oncoming << " oncoming");
            Walk walk{mesh};
            send_through_gap(walk, 8, 20 - oncoming, oncoming, GetParam() + oncoming);
            EXPECT_LT(walk.finish(120), 80);
            EXPECT_EQ(walk.stuck, 0);
            EXPECT_GE(walk.min_gap, crushed);
            EXPECT_LT(walk.metres_back, 10);
        }
    }
}
TEST_P(DoorwaySeeds, MixedPrioritiesTakeTurnsToo) {
    const NavMesh mesh = wall_with_gap(1.2f, 0.4f);
    for (const int top_priority : {1, 2, 7}) {
        Walk walk{mesh};
        send_through_gap(walk, 0.4f, 15, 15, GetParam(), top_priority);
        EXPECT_LT(walk.finish(120), 70) << top_priority;
        EXPECT_EQ(walk.blockages + walk.stuck, 0) << top_priority;
    }
}

INSTANTIATE_TEST_SUITE_P(Many, DoorwaySeeds, testing::Values(1, 2, 3, 4));

TEST(Doorway, OfThoseWhoMeetInsideACorridorOneSideBacksOut) {
    const NavMesh mesh = wall_with_gap(1, 10);
    for (int seed = 0; seed < 18; ++seed) {
        Random random{static_cast<std::uint64_t>(seed)};
        Walk walk{mesh};
        for (int i = 0; i <= seed % 3; ++i) {
            const auto place = static_cast<float>(i);
            walk.send({-1 - place - random.between(0, 0.3f), 0, 0}, {9, 0, 2 + place});
            walk.send({1 + place + random.between(0, 0.3f), 0, 0}, {-9, 0, 2 + place});
        }
        EXPECT_LT(walk.finish(120), 60) << seed;
        EXPECT_GE(walk.min_gap, crushed) << seed;
    }
}

TEST(Doorway, ThoseWhoMeetAtABendBackOutRoundIt) {
    const NavMesh mesh = test::wall_with_bends(1);
    for (int seed = 0; seed < 18; ++seed) {
        Random random{static_cast<std::uint64_t>(seed)};
        Walk walk{mesh};
        for (int i = 0; i <= seed % 3; ++i) {
            const auto place = static_cast<float>(i);
            walk.send({0, 0, 1 - place - random.between(0, 0.3f)}, {9, 0, 2 + place});
            walk.send({0.8f + place + random.between(0, 0.3f), 0, 2}, {-9, 0, 2 + place});
        }
        EXPECT_LT(walk.finish(120), 45) << seed;
        EXPECT_GE(walk.min_gap, crushed) << seed;
    }
}

TEST(Doorway, OneThatStandsInTheCornerOfABendComesOutOfIt) {
    const NavMesh mesh = test::wall_with_bends(1);
    for (int seed = 0; seed < 8; ++seed) {
        Walk walk{mesh};
        walk.stand({-0.2f, 0, 2.2f});
        send_through_gap(walk, 8, seed % 2, 1 - seed % 2, seed);
        EXPECT_LT(walk.finish(90), 50) << seed;
    }
}

TEST(Doorway, AllWhoWaitAtOneThatIsPluggedReportIt) {
    const NavMesh mesh = wall_with_gap(1.2f, 0.4f);
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Walk walk{mesh};
        const EntityId player = walk.stand({0, 0, 0}, {.host_driven = true});
        send_through_gap(walk, 0.4f, 10, 0, seed);
        std::set<EntityId> blocked;
        while (walk.clock.now < walk.clock.ticks(12)) {
            walk.step();
            blocked.insert(walk.crowd.events().blockages.begin(), walk.crowd.events().blockages.end());
        }
        EXPECT_EQ(blocked.size(), 10);
        walk.run(20);
        EXPECT_GT(walk.stuck, 0);
        walk.crowd.remove(player);
        EXPECT_LT(walk.finish(60), 35);
    }
}

TEST(Doorway, ThoseWhoMeetThePlayerInACorridorBackOut) {
    const NavMesh mesh = wall_with_gap(1, 10);
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Walk walk{mesh};
        send_through_gap(walk, 10, 0, 1 + seed % 3, seed);
        Vec3 place{-10 - static_cast<float>(seed % 4), 0, 0};
        const EntityId player = walk.stand(place, {.host_driven = true});
        for (; place.x < 14; place.x += 1.2f * walk.clock.step()) {
            test::must(walk.crowd.report(player, place));
            walk.step();
        }
        EXPECT_GE(walk.min_gap, crushed) << seed;
        EXPECT_LT(walk.finish(60), 25) << seed;
    }
}

TEST(Doorway, OneThatStandsInItMakesRoom) {
    Walk walk{wall_with_gap(1, 0.4f)};
    walk.stand({0, 0, 0});
    walk.send({-5, 0, 0}, {5, 0, 0});
    EXPECT_LT(walk.finish(20), 12);
}

TEST(Doorway, AnEndlessStreamLetsOneThroughTheOtherWay) {
    Walk walk{wall_with_gap(1, 2)};
    EntityId lone;
    for (int second = 0; second < 35; ++second) {
        walk.send({-7, 0, static_cast<float>(second % 5 - 2)}, {18, 0, static_cast<float>(second - 17)});
        if (second == 5) lone = walk.send({6, 0, 0}, {-4, 0, 6});
        walk.run(1);
    }
    EXPECT_EQ(walk.crowd.status(lone), motion::MoveStatus::arrived);
    EXPECT_EQ(walk.stuck, 0);
}

TEST(Doorway, NobodyWaitsLongForOneThatDoesNotTakeItsTurn) {
    const NavMesh mesh = wall_with_gap(1, 0.4f);
    for (const float side : {-1.0f, 1.0f}) {
        Walk walk{mesh};
        // The host never moves it.
        walk.send({-1.5f, 0, 1.5f}, {5, 0, 0}, {.host_driven = true});
        const EntityId other = walk.send({5 * side, 0, -1}, {-5 * side, 0, -1});
        walk.run(13);
        EXPECT_EQ(walk.crowd.status(other), motion::MoveStatus::arrived) << side;
        EXPECT_EQ(walk.stuck, 1) << side;
    }
}

TEST(Doorway, ThoseWhoPassThroughEachOtherDoNotWait) {
    Walk walk{wall_with_gap(1, 6)};
    const motion::WalkerDef ghost{.manners = {.layer = 1, .avoids = 1}};
    for (const float side : {-1.0f, -1.0f, 1.0f, 1.0f}) walk.send({7 * side, 0, 0}, {-7 * side, 0, 0}, ghost);
    EXPECT_LT(walk.finish(30), 10.5f);
}

TEST(Doorway, AFormationGoesThroughInOneTurn) {
    const NavMesh mesh = wall_with_gap(1.2f, 0.4f);
    std::size_t left_behind = 0;
    for (int seed = 0; seed < 10; ++seed) {
        Random random{static_cast<std::uint64_t>(seed)};
        test::Squad squad{mesh};
        squad.muster({-9, 0, random.between(-3, 3)}, {.shape = motion::Shape::wedge}, 6, seed);
        for (int i = 0; i < 16; ++i) {
            const Vec3 start{3 + static_cast<float>(i % 4 * 2 + seed % 3), 0, static_cast<float>(i - 8) * 0.7f};
            squad.crowd.move_to(squad.stand(start), {.goal = {-18, 0, 3 * start.z}});
        }
        EXPECT_LT(squad.march_to({18, 0, 0}, 90), 60) << seed;
        left_behind += squad.left_behind;
    }
    EXPECT_LE(left_behind, 3);
}

TEST(Doorway, ASaveAtAnyTickGoesOnAlike) {
    Walk walk{wall_with_gap(1.2f, 2)};
    send_through_gap(walk, 2, 9, 9, 1);
    std::vector<Walk> copies;
    while (walk.arrivals < 18 && walk.clock.now < 2000) {
        if (walk.clock.now % 7 == 0) {
            if (copies.size() == 3) copies.erase(copies.begin());
            Writer writer;
            walk.crowd.save(writer);
            Reader reader{writer.bytes()};
            Walk& copy = copies.emplace_back(walk.mesh);
            copy.clock = walk.clock;
            copy.crowd.load(reader, walk.entities);
            ASSERT_FALSE(reader.failed());
        }
        walk.step();
        for (Walk& copy : copies) copy.step();
        ASSERT_EQ(copies.front().hash(), walk.hash()) << walk.clock.now;
    }
    EXPECT_EQ(walk.arrivals, 18);
}

} // namespace
} // namespace troupe
