// The node CloseEyes, through every way in which its branch can end.
#include "grounds.h"

namespace troupe {
namespace {

using test::must;
using test::named_tree;
using test::Stage;

constexpr const char* dozing = R"(<Fallback>
    <Observe key="{is_up}" is="true" aborts="lower"><AlwaysRunning/></Observe>
    <CloseEyes><Cleanup><AlwaysRunning/><Wait seconds="1"/></Cleanup></CloseEyes></Fallback>)";

class ClosedEyes : public testing::Test {
protected:
    ClosedEyes() {
        must(world.put_viewpoint("camera", Vec3{}));
        stage.spawn({.position = {0, 0, 1}, .faction = "b", .senses = {.sight_range = 0, .hearing = 0}});
    }

    AgentId spawn(const std::string& tree) {
        const AgentId id = stage.spawn(
            {.name = "a", .faction = "a", .senses = {.memory = 1}, .behavior = named_tree("Sleeper", tree)});
        stage.run(0.1f);
        return id;
    }
    /// Whether it has the other in view, once it has had time for a look.
    bool sees() {
        stage.run(0.3f);
        return std::ranges::any_of(world.perception().contacts(world.find("a")), &sense::Contact::visible);
    }

    Stage stage{test::baked(test::floor_with({}, 5)),
                {.customs = {.kinds = {{"bed", {{"sleep", named_tree("Bed", "<CloseEyes><Occupy/></CloseEyes>")}}}}},
                 .detail = DetailDef{}}};
    World& world = stage.world;
};

TEST_F(ClosedEyes, LoseWhatWasInViewAtOnceStillHearAndOpenWhenTheChildEnds) {
    spawn(R"(<Sequence><Wait seconds="1"/><CloseEyes><Sequence><Log message="sleeps"/><Wait seconds="5"/></Sequence>
        </CloseEyes><AlwaysRunning/></Sequence>)");
    ASSERT_TRUE(stage.run_until("a sleeps", 2));
    EXPECT_TRUE(stage.run_until("a loses", 0.02));
    stage.run(2);
    must(world.make_noise({0, 0, 3}, 10));
    stage.run(2.9f);
    EXPECT_EQ(stage.story, (std::vector<std::string>{"a sees", "a sleeps", "a loses", "a forgets", "a hears"}));
    EXPECT_TRUE(sees());
}

TEST_F(ClosedEyes, OpenDuringAPauseAndAfterTheCleanUpOfAnAbort) {
    const AgentId id = spawn(dozing);
    EXPECT_FALSE(sees());
    must(world.pause(id));
    EXPECT_TRUE(sees());
    must(world.resume(id));
    EXPECT_FALSE(sees());
    must(world.set_key(id, "is_up", true));
    EXPECT_FALSE(sees());
    stage.run(0.8f);
    EXPECT_TRUE(sees());
}

TEST_F(ClosedEyes, StayClosedUntilTheLastOfSeveralNodesEnds) {
    const EntityId bed = must(world.add_object({.name = "bed", .kind = "bed", .radius = 3}));
    spawn(R"(<Sequence><ParallelAll max_failures="2"><CloseEyes><CloseEyes><Wait seconds="1"/></CloseEyes></CloseEyes>
        <Use behavior="sleep"/></ParallelAll><AlwaysRunning/></Sequence>)");
    stage.run(2);
    EXPECT_FALSE(sees());
    must(world.remove(bed));
    EXPECT_TRUE(sees());
}

TEST_F(ClosedEyes, AreKeptAndChangedBelowFullDetailAndInSavesAtNoCostInThoughts) {
    const AgentId id = spawn(dozing);
    for (const bool is_up : {false, true}) {
        must(world.remove_viewpoint("camera"));
        stage.run(3);
        ASSERT_EQ(stage.view(id).detail, Detail::dormant);
        for (int tick = 0; tick < 200; ++tick) {
            stage.step();
            ASSERT_EQ(world.detail_counts().thoughts, 0U);
        }
        must(world.set_key(id, "is_up", is_up));
        stage.run(2);
        stage.story.clear();
        must(world.load(world.save()));
        must(world.put_viewpoint("camera", Vec3{}));
        stage.run(1);
        must(world.load(world.save()));
        EXPECT_EQ(sees(), is_up);
        EXPECT_EQ(stage.count("a sees"), is_up ? 1 : 0) << "not even for the first step in full";
    }
}

TEST_F(ClosedEyes, FollowAnEditOfTheTreeInAWorldAndInASave) {
    const auto parallel = [](const std::string& first, const std::string& second) {
        return "<Parallel>" + first + second + "</Parallel>";
    };
    const std::string closed = "<CloseEyes><AlwaysRunning/></CloseEyes>";
    spawn(parallel(closed, "<Wait seconds='50'/>"));
    const Bytes save = world.save();
    for (const bool is_kept : {true, false}) {
        const std::string edit = parallel(is_kept ? closed : "<AlwaysRunning/>", "<Wait seconds='60'/>");
        EXPECT_FALSE(world.reload_behavior(named_tree("Sleeper", edit)).empty());
        EXPECT_NE(sees(), is_kept);
        must(world.load(save));
        stage.story.clear();
        EXPECT_NE(sees(), is_kept);
        EXPECT_EQ(stage.count("a sees"), is_kept ? 0 : 1);
    }
}

TEST_F(ClosedEyes, AreNotHandedDownFromTheDead) {
    must(world.despawn(spawn(dozing)));
    spawn("<AlwaysRunning/>");
    EXPECT_TRUE(sees());
}

} // namespace
} // namespace troupe
