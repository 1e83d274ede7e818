// Priorities, layers and sizes.
#include "throngs.h"

namespace troupe {
namespace {

using test::baked;
using test::floor_with;
using test::Walk;

// How far each of two leaves the line on which they meet.
std::array<float, 2> sidesteps(Walk& walk, const motion::Manners& first, const motion::Manners& second) {
    const std::array pair{walk.send({-5, 0, 0}, {5, 0, 0}, {.manners = first}),
                          walk.send({5, 0, 0}, {-5, 0, 0}, {.manners = second})};
    std::array<float, 2> most{};
    for (int tick = 0; tick < 300; ++tick) {
        walk.step();
        for (const int i : {0, 1}) most[i] = std::max(most[i], std::abs(walk.position(pair[i]).z));
    }
    EXPECT_EQ(walk.arrivals, 2);
    return most;
}

TEST(Manners, TheHigherPriorityDodgesLess) {
    const NavMesh mesh = baked(floor_with({}, 8));
    float last = infinity;
    for (const int priority : {0, 1, 3}) {
        Walk walk{mesh};
        const auto [own, other] = sidesteps(walk, {.priority = priority}, {});
        EXPECT_LT(own, 0.8f * last) << priority;
        EXPECT_LE(own, other + 0.01f) << priority;
        EXPECT_GE(walk.min_gap, 0.595f);
        last = own;
    }
    EXPECT_LT(last, 0.1f);
}

TEST(Manners, TheHigherPriorityGoesFirstThroughACorridor) {
    const NavMesh mesh = test::wall_with_gap(1, 6);
    for (int priority = -7; priority < 7; ++priority) {
        for (const int winner : {0, 1}) {
            Walk walk{mesh};
            const std::array pair{walk.send({-4, 0, 0}, {6, 0, 2}, {.manners = {.priority = priority + 1 - winner}}),
                                  walk.send({4, 0, 0}, {-6, 0, 2}, {.manners = {.priority = priority + winner}})};
            while (walk.arrivals == 0 && walk.clock.now < 900) walk.step();
            EXPECT_EQ(walk.crowd.status(pair[winner]), motion::MoveStatus::arrived) << priority;
            EXPECT_LT(walk.finish(30), 30);
        }
    }
}

TEST(Manners, OneWhoIsNotMindedDoesAllTheDodging) {
    const NavMesh mesh = baked(floor_with({}, 8));
    Walk one_sided{mesh};
    const auto [heedless, heedful] = sidesteps(one_sided, {.avoids = 1}, {.priority = 7, .layer = 31});
    EXPECT_LT(heedless, 0.001f);
    EXPECT_GT(heedful, 0.59f);
    EXPECT_GE(one_sided.min_gap, 0.595f);

    Walk ghosts{mesh};
    EXPECT_LT(std::ranges::max(sidesteps(ghosts, {.layer = 1, .avoids = 1}, {.layer = 1, .avoids = 1})), 0.001f);
    EXPECT_LT(ghosts.min_gap, 0.1f);
}

TEST(Manners, AGiantWadesThroughASwarmAndTreadsOnNone) {
    const NavMesh mesh = baked(floor_with({}, 12));
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        Walk walk{mesh};
        const EntityId giant = walk.send({-7, 0, 0}, {9, 0, 0}, {.radius = 1.5f});
        for (int row = -4; row <= 4; ++row) {
            for (int column = 0; column < 8; ++column) {
                const Vec3 start{0.5f * static_cast<float>(column) + random.between(0, 0.08f), 0,
                                 0.5f * static_cast<float>(row)};
                const EntityId id = walk.stand(start, {.radius = 0.2f});
                if (seed % 2 == 0) walk.crowd.move_to(id, {.goal = {2 * start.x - 10, 0, 2 * start.z}});
            }
        }
        while (has_goal(walk.crowd.status(giant)) && walk.clock.now < 1200) {
            walk.step();
            for (const EntityId id : walk.crowd.members().subspan(1))
                ASSERT_GE(distance(walk.position(id), walk.position(giant)), 1.7f - 0.02f);
        }
        EXPECT_EQ(walk.crowd.status(giant), motion::MoveStatus::arrived);
        EXPECT_GE(walk.min_gap, 0.4f - 0.02f);
    }
}

} // namespace
} // namespace troupe
