// Timers and days through pauses, a faster calendar and skips.
#include "grounds.h"

namespace troupe {
namespace {

using test::must;
using test::Stage;
using test::tree_of;

NavMesh floor() { return test::baked(test::floor_with({}, 8)); }

brain::Tree alarm_clock() {
    return tree_of(R"(<Sequence><Wait seconds="20"/><SetState state="rings"/><AlwaysRunning/></Sequence>)");
}

TEST(Timers, FollowTheWorldsClockThroughAPauseATenfoldCalendarAJumpAndASkip) {
    const NavMesh mesh = floor();
    for (const std::optional<DetailDef>& detail : {std::optional<DetailDef>{}, std::optional{DetailDef{}}}) {
        Stage stage{mesh, {.customs = {.calendar = {.day_seconds = 2400}}, .detail = detail}};
        World& world = stage.world;
        const AgentId id = stage.spawn({.name = "a", .behavior = alarm_clock()});
        stage.run(2);
        must(world.pause(id));
        stage.run(3);
        must(world.resume(id));
        EXPECT_NEAR(world.hours(), 8.05, 1e-6);
        must(world.set_calendar(world.hours(), 240));
        stage.run(5);
        EXPECT_NEAR(world.hours(), 8.55, 1e-6);
        must(world.set_calendar(100));
        world.skip(5);
        EXPECT_NEAR(world.hours(), 100.5, 1e-6);
        ASSERT_TRUE(stage.run_until("a rings", 9));
        EXPECT_EQ(world.tick(), 601);
    }
}

TEST(Skips, TimeTheTasksThatTheHostCannotHearOfAndHandItThoseThatAreLeft) {
    Stage stage{floor()};
    World& world = stage.world;
    const AgentId id = stage.spawn({.name = "a",
                                    .behavior = tree_of(R"(<Sequence>
        <PlayAnimation animation="yawn" seconds="2"/><PlayAnimation animation="stretch" seconds="2"/><MoveTo target="5, 0, 0"/>
        <PlayAnimation animation="dig" seconds="30"/><Log message="has dug"/><AlwaysRunning/></Sequence>)"),
                                    .performs_tasks = true});
    stage.step();
    ASSERT_EQ(world.events().tasks.size(), 1U);
    const std::uint32_t yawn = world.events().tasks[0].task;

    world.skip(20);
    EXPECT_NEAR(stage.view(id).position.x, 5, 0.4f);
    EXPECT_EQ(std::ranges::count(world.events().task_aborts, yawn, &TaskEvent::task), 1);
    ASSERT_EQ(world.events().tasks.size(), 1U);
    const TaskEvent dig = world.events().tasks[0];
    EXPECT_EQ(dig.details, "dig");
    EXPECT_FALSE(stage.run_until("a has dug", 40)) << "the host is in charge again";
    EXPECT_TRUE(world.finish_task(id, dig.task));
    EXPECT_TRUE(stage.run_until("a has dug", 0.1));
}

} // namespace
} // namespace troupe
