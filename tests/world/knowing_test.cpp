// What an agent may know of others: strangers out of view, and friends in a query.
#include "grounds.h"

namespace troupe {
namespace {

using test::must;
using test::Stage;

TEST(Knowing, AStrangerWhoHasBeenForgottenIsNotTrackedThroughAWall) {
    for (const sense::Notices notices : {sense::Notices::strangers, sense::Notices::hostiles}) {
        Stage stage{test::baked(test::floor_with({}, 10))};
        World& world = stage.world;
        must(world.set_attitude("watch", "folk", sense::Attitude::neutral));
        const AgentId stranger = stage.spawn({.position = {0, 0, 6}, .faction = "folk", .senses = {.sight_range = 0}});
        const AgentId guard = stage.spawn({.name = "guard",
                                           .faction = "watch",
                                           .senses = {.memory = 1, .notices = notices},
                                           .behavior = test::tree_of(R"(<IfThenElse>
            <IsAt target="{whom}" radius="50"/><SetState state="knows"/><SetState state="wonders"/></IfThenElse>)")});
        must(world.set_key(guard, "whom", stranger));
        stage.run(2);
        EXPECT_EQ(stage.view(guard).state, "knows");

        must(world.put_occluder({.name = "wall", .from = {-9, 0, 3}, .to = {9, 0, 3}}));
        stage.run(3);
        // One who never looks out for strangers is simply told where they are.
        EXPECT_EQ(stage.view(guard).state, notices == sense::Notices::strangers ? "wonders" : "knows");

        must(world.remove_occluder("wall"));
        EXPECT_FALSE(world.remove_occluder("wall"));
        stage.run(2);
        EXPECT_EQ(stage.view(guard).state, "knows");
    }
}

TEST(Knowing, FriendsAreTheNearestInTheirOrderAndTheDormantOnlyNearby) {
    Stage stage{test::baked(test::floor_with({}, 120)), {.detail = DetailDef{}}};
    const auto spawn_at = [&](float x) { return stage.spawn({.position = {x, 0, 0}, .faction = "folk"}); };
    const AgentId asker = spawn_at(-110);
    const AgentId hermit = spawn_at(110);
    for (int place = 40; place > 0; --place) spawn_at(-110 + 2 * static_cast<float>(place));
    const auto query = must(query::Query::compile(
        {.name = "friends", .options = {{.generate = {{.type = "agents", .radius = 500, .of = "friends"}}}}}, {}));

    const query::Run run = must(stage.world.run_query(asker, query));
    ASSERT_EQ(run.candidates().size(), query::max_spots);
    for (std::size_t place = 0; place < query::max_spots; ++place)
        EXPECT_NEAR(run.candidates()[place].point.position.x, -108 + 2 * static_cast<float>(place), 0.1f);
    EXPECT_EQ(must(stage.world.run_query(hermit, query)).outcome(), query::Outcome::none);
}

} // namespace
} // namespace troupe
