// What a page sees of a running world, and what it can do to it.
#include "client.h"
#include "support/scratch_folder.h"
#include "support/town.h"

namespace troupe::inspect {
namespace {

using test::must;
using test::Page;
using test::Record;

class LiveThreads : public testing::Test {
protected:
    // Its nodes: 0 Fallback, 1 Observe, 2 the alarmed Wait, 3 the idle one.
    AgentId spawn_sentry(const std::string& name) { return stage.spawn({.name = name, .behavior = sentry}); }
    void run(int times) {
        for (int i = 0; i < times; ++i) inspector.run(world);
    }
    static Record frame_at(Page& page, Tick tick) {
        Record frame;
        while (frame["/tick"] != std::to_string(tick)) frame.merge(std::exchange(frame, page.next("frame")));
        return frame;
    }

    brain::Tree sentry = test::tree_of(R"(<Fallback>
        <Observe key="{alarm}" is="true" aborts="lower"><Wait seconds="99"/></Observe><Wait seconds="99"/>
        </Fallback>)");
    test::Stage stage{test::baked(test::floor_with({}))};
    World& world = stage.world;
    Inspector inspector = must(Inspector::open());
};

TEST_F(LiveThreads, AWatchedWorldHasTheHashesOfOneThatIsNot) {
    const NavMesh mesh = test::town_mesh();
    test::Stage watched{mesh};
    test::Stage alone{mesh};
    for (World* const one : {&watched.world, &alone.world}) test::populate(*one, 20);
    Page page{inspector};
    const std::string name{watched.world.name(watched.world.agents()[1])};
    page.order(R"({"type": "watch", "wants_minds": true, "wants_navmesh": true, "name": ")" + name + "\"}");
    for (Tick tick = 1; tick <= 90; ++tick) {
        inspector.run(watched.world);
        alone.world.step();
        ASSERT_EQ(watched.world.hash(), alone.world.hash()) << tick;
        if (tick % 30 == 0) {
            EXPECT_EQ(frame_at(page, tick).at("/mind/name"), name);
        }
    }
}

TEST_F(LiveThreads, APagePausesStepsAndHurriesAndItsPauseEndsWhenItLeaves) {
    {
        Page page{inspector};
        page.order(R"({"type": "pace", "is_paused": true})");
        run(5);
        EXPECT_EQ(world.tick(), 0U);
        page.order(R"({"type": "pace", "steps": 3})");
        run(5);
        EXPECT_EQ(world.tick(), 3U);
        page.order(R"({"type": "pace", "is_paused": false, "speed": 2.5})");
        run(4);
        EXPECT_EQ(world.tick(), 13U);
        page.order(R"({"type": "pace", "is_paused": true})");
    }
    test::await([&] { return !inspector.is_watched(); });
    run(2);
    EXPECT_EQ(world.tick(), 15U);
}

TEST_F(LiveThreads, AnEditAbortsABranchAndTheHistorySaysWhy) {
    const AgentId id = spawn_sentry("a\"<b>");
    Page page{inspector};
    page.order(R"({"type": "watch", "name": "a\"<b>"})");
    run(2);
    EXPECT_EQ(frame_at(page, 2).at("/mind/running/1"), "3");

    page.order(R"({"type": "edit", "edit": {"entity": "a\"<b>", "key": "alarm", "text": " true "}})");
    Inputs inputs;
    inspector.run(world, [&] {
        inputs = inspector.take_inputs();
        world.step();
    });
    EXPECT_EQ(must(world.key(id, "alarm")), brain::Value{true});
    EXPECT_EQ(inputs.edits.size(), 1U);
    Record history;
    while (history["/moments/0/trace/0/kind"] != "aborted") history = page.next("history");
    EXPECT_EQ(history.at("/moments/0/trace/0/node"), "3");
    EXPECT_EQ(history.at("/moments/0/trace/0/other"), "1");
    EXPECT_EQ(history.at("/moments/0/changes/0/before"), "unset");

    page.order(R"({"type": "edit", "edit": {"entity": "a\"<b>", "key": "alram", "text": "1"}})");
    run(1);
    EXPECT_NE(page.next("notice").at("/text").find("alram"), std::string::npos);
}

TEST_F(LiveThreads, ABreakpointOutlastsAnEditAndStopsForItsAgentInTheTickThatEntersTheNode) {
    const AgentId first = spawn_sentry("first");
    const AgentId second = spawn_sentry("second");
    Page page{inspector};
    page.order(R"({"type": "watch", "name": "first"})");
    run(1);
    const std::string node = page.next("tree").at("/nodes/2/id");
    page.order(R"({"type": "breakpoints", "all": [{"agent": "second", "node": )" + node + "}]}");
    world.replace_behavior(sentry, test::tree_of(R"(<Fallback><AlwaysFailure/>
        <Observe key="{alarm}" is="true" aborts="lower"><Wait seconds="5"/></Observe><Wait seconds="99"/>
        </Fallback>)"));
    must(world.set_key(first, "alarm", true));
    run(3);
    EXPECT_EQ(world.tick(), 4U);
    must(world.set_key(second, "alarm", true));
    run(3);
    EXPECT_EQ(world.tick(), 5U);
    const Record pace = page.next("pace");
    EXPECT_EQ(pace.at("/halt/agent"), "second");
    EXPECT_EQ(pace.at("/halt/node"), "3");
}

TEST_F(LiveThreads, AClickBetweenTwoTicksIsNotLostAndThePlayerIsLeftToItsBotWhenThePageGoes) {
    {
        Page page{inspector};
        page.order(R"({"type": "input", "input": {"fire": true, "jump": true, "use": true}})");
        page.order(R"({"type": "input", "input": {"forward": 1}})");
        const play::Input first = inspector.take_inputs().player.value_or(play::Input{});
        const play::Input second = inspector.take_inputs().player.value_or(play::Input{});
        EXPECT_TRUE(first.fire && first.jump && first.use && first.forward == 1);
        EXPECT_TRUE(!second.fire && !second.jump && !second.use && second.forward == 1);
    }
    test::await([&] { return !inspector.is_watched(); });
    EXPECT_FALSE(inspector.take_inputs().player);
}

TEST_F(LiveThreads, OnlyAPageThatPlaysTakesThePlayerFromAnotherWhichGetsItBack) {
    const auto forward = [&] { return inspector.take_inputs().player.value_or(play::Input{}).forward; };
    Page first{inspector};
    first.order(R"({"type": "input", "input": {"forward": 1}, "is_playing": true})");
    {
        Page second{inspector};
        second.order(R"({"type": "input", "input": {}})");
        EXPECT_EQ(forward(), 1);
        second.order(R"({"type": "input", "input": {"forward": -1}, "is_playing": true})");
        EXPECT_EQ(forward(), -1);
    }
    test::await([&] { return forward() == 1; });
}

TEST_F(LiveThreads, AWorldThatWaitsForAPageStandsStillWithoutOne) {
    inspector = must(Inspector::open({.waits_for_page = true}));
    run(3);
    for (int visit = 0; visit < 2; ++visit) {
        test::await([&] { return !inspector.is_watched(); });
        const Page page{inspector};
        run(2);
    }
    EXPECT_EQ(world.tick(), 2U); // The second page found it paused.
}

TEST_F(LiveThreads, ARecordingShowsEachTickAsItWasInAnyOrder) {
    const test::ScratchFolder folder;
    const AgentId id = spawn_sentry("sentry");
    Recorder recorder = must(Recorder::create(folder.path("a.trec"), world));
    for (int tick = 1; tick <= 200; ++tick) {
        if (tick == 130) must(world.set_key(id, "alarm", true));
        world.step();
        must(recorder.add(world));
    }
    must(recorder.finish());
    inspector.show(must(Recording::open(folder.path("a.trec"))));
    Page page{inspector};
    page.order(R"({"type": "watch", "name": "sentry"})");
    for (const Tick tick : {200, 59, 130, 129, 181, 60}) {
        page.order(R"({"type": "seek", "frame": )" + std::to_string(tick) + "}");
        EXPECT_EQ(frame_at(page, tick).at("/mind/keys/0"), tick < 130 ? "unset" : "true") << tick;
    }
}

} // namespace
} // namespace troupe::inspect
