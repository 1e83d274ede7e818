// What a page and a recording hold of a living world.
#include "client.h"
#include "support/scratch_folder.h"
#include "support/stage.h"

namespace troupe::inspect {
namespace {

using test::must;
using test::Page;
using test::Record;

brain::Tree tree_named(const std::string& name, const std::string& body) {
    return must(
        brain::compile(R"(<root BTCPP_format="4"><BehaviorTree ID=")" + name + "\">" + body + "</BehaviorTree></root>",
                       nodes::standard_nodes()));
}

/// An inn with a bench, whose guest the observer stands beside.
struct Hamlet : test::Stage {
    Hamlet() : test::Stage(mesh(), def()) {
        const EntityId inn = must(world.add_object({.name = "inn", .kind = "inn", .radius = 6}));
        must(world.add_object({.name = "bench", .kind = "bench", .position = {0, 0, 1}, .inside = "inn"}));
        const brain::Tree day = tree_named("Day", R"(<Routine activity="{activity}" place="{place}">
            <Use behavior="{activity}" object="{place}"/></Routine>)");
        guest = spawn({.name = "guest", .behavior = day, .routine = "regular"});
        observer = spawn({.name = "observer", .position = {2, 0, -2}, .prominence = {.observer = true}});
        must(world.relate(guest, "haunt", inn));
        must(world.relate(observer, "threat", guest, 3));
    }

    static const NavMesh& mesh() {
        static const NavMesh one = test::baked(test::floor_with({}, 40));
        return one;
    }
    static WorldDef def() {
        const brain::Tree drink = tree_named("Drink", R"(<Using behavior="sit"><AlwaysRunning/></Using>)");
        const brain::Tree sit = tree_named("Sit", R"(<Sequence><MoveTo target="{spot}"/><Occupy/></Sequence>)");
        return {.customs = {.calendar = {.hour = 24 + 19},
                            .kinds = {{"inn", {{"drink", drink}}}, {"bench", {{"sit", sit}}, {{{9, 0, 0}}, {}}}},
                            .routines = {{"regular", {{7, "work", "works_at"}, {18, "drink", "haunt"}}, 0}},
                            .deeds = {{.name = "brawl", .noise = 20}}},
                .detail = DetailDef{.full_range = 5, .simplified_range = 10, .margin = 1}};
    }

    /// Rows of 30, far from the observer. The last is the farthest.
    void add_sleepers(int count) {
        for (int i = 0; i < count; ++i) {
            const int row = i / 30;
            spawn({.name = "sleeper-" + std::to_string(i),
                   .position = {static_cast<float>(i % 30), 0, 15 + static_cast<float>(row)}});
        }
    }

    AgentId guest;
    AgentId observer;
};

class LivingThreads : public testing::Test {
protected:
    void run(int times) {
        for (int i = 0; i < times; ++i) inspector.run(world);
    }
    /// With the parts that earlier frames gave.
    const Record& frame_at(Tick tick) {
        do frame.merge(std::exchange(frame, page.next("frame")));
        while (frame["/tick"] != std::to_string(tick));
        return frame;
    }
    /// A new page is sent every part, and so has nothing left over from earlier lists.
    Record whole_frame() const { return Page{inspector}.next("frame"); }
    static std::ptrdiff_t count_named(const Record& record, std::string_view list, std::string_view name) {
        return std::ranges::count_if(record, [&](const auto& entry) {
            return entry.first.starts_with(list) && entry.first.ends_with("/name") && entry.second.starts_with(name);
        });
    }
    void expect_the_guest_on_the_bench() {
        for (const auto& [pointer, value] : Record{{"/date/day", "1"},
                                                   {"/mind/life/detail", "full"},
                                                   {"/mind/life/ties/0/other", "inn"},
                                                   {"/mind/life/ties/1/other", "observer"},
                                                   {"/mind/life/ties/1/is_incoming", "true"},
                                                   {"/mind/life/ties/1/value", "3"},
                                                   {"/mind/life/day/0/is_current", "false"},
                                                   {"/mind/life/day/1/is_current", "true"},
                                                   {"/mind/life/day/1/place", "inn"},
                                                   {"/mind/loans/0/behavior", "drink"},
                                                   {"/mind/loans/1/object", "bench"},
                                                   {"/mind/loans/1/is_occupying", "true"},
                                                   {"/mind/loans/1/running/1", "2"},
                                                   {"/fixtures/1/inside", "inn"},
                                                   {"/usage/1/taken", "2"},
                                                   {"/usage/1/users/0", "0"},
                                                   {"/usage/1/users/2", "1"}})
            EXPECT_EQ(frame[pointer], value) << pointer;
    }

    Hamlet hamlet;
    World& world = hamlet.world;
    Inspector inspector = must(Inspector::open());
    Page page{inspector};
    Record frame;
};

TEST_F(LivingThreads, APageSeesLinksTheDayClaimsAndWhatIsKnown) {
    page.order(R"({"type": "watch", "name": "guest"})");
    run(90);
    frame_at(90);
    expect_the_guest_on_the_bench();

    must(world.commit("brawl", hamlet.observer));
    run(10);
    frame_at(100);
    EXPECT_EQ(frame["/mind/life/beliefs/0/deed"], "brawl");
    EXPECT_EQ(frame["/mind/life/beliefs/0/source"], "heard");
    EXPECT_EQ(frame["/mind/life/beliefs/0/doer"], "observer");
    EXPECT_EQ(frame.at("/mind/life/beliefs/0/suspect"), "");
}

TEST_F(LivingThreads, ARecordingHasThemTooWithTheBorrowedTrees) {
    const test::ScratchFolder folder;
    Recorder recorder = must(Recorder::create(folder.path("a.trec"), world));
    for (int tick = 0; tick < 90; ++tick) {
        world.step();
        must(recorder.add(world));
    }
    must(recorder.finish());
    page.order(R"({"type": "watch", "name": "guest"})");
    inspector.show(must(Recording::open(folder.path("a.trec"))));
    page.next("stage");
    page.order(R"({"type": "seek", "frame": 90})");
    frame_at(90);
    expect_the_guest_on_the_bench();

    Page other{inspector};
    other.order(R"({"type": "seek", "frame": 90})");
    other.order(R"({"type": "watch", "name": "guest"})");
    Record tree;
    while (tree["/name"] != "Sit") tree = other.next("tree");
    EXPECT_EQ(tree.at("/id"), frame.at("/mind/loans/1/tree"));
}

TEST_F(LivingThreads, AFrameHoldsTheNearAndTheWatchedAndTheMapCountsEverybody) {
    hamlet.add_sleepers(600);
    run(40);
    frame_at(40);
    const Record near = whole_frame();
    EXPECT_EQ(count_named(near, "/cast/", "sleeper-"), 200);
    EXPECT_EQ(count_named(near, "/cast/", "sleeper-599"), 0);
    EXPECT_EQ(near.at("/left_out"), "400");
    EXPECT_EQ(near.at("/census/counts/0"), "2");
    EXPECT_EQ(near.at("/census/counts/2"), "600");
    EXPECT_TRUE(near.contains("/census/dots/601") && !near.contains("/census/dots/602"));

    page.order(R"({"type": "watch", "name": "sleeper-599"})");
    run(1);
    EXPECT_EQ(frame_at(41).at("/mind/life/detail"), "dormant");
    EXPECT_EQ(count_named(whole_frame(), "/cast/", "sleeper-599"), 1);

    page.order(R"({"type": "watch", "focus": [29, 0, 34]})");
    run(1);
    frame_at(42);
    const Record far = whole_frame();
    EXPECT_EQ(count_named(far, "/cast/", "sleeper-599"), 1);
    EXPECT_EQ(count_named(far, "/cast/", "sleeper-0"), 0);
    EXPECT_EQ(count_named(far, "/cast/", "guest"), 1);
}

TEST_F(LivingThreads, WatchingAndRecordingChangeNoHashAndOneWhoWasLeftOutStillDiffers) {
    const test::ScratchFolder folder;
    Hamlet alone;
    Hamlet again;
    for (Hamlet* const one : {&hamlet, &alone, &again}) one->add_sleepers(300);
    Recorder recorder = must(Recorder::create(folder.path("a.trec"), world));
    page.order(R"({"type": "watch", "name": "bench", "wants_minds": true})");
    for (int tick = 0; tick < 70; ++tick) {
        run(1);
        must(recorder.add(world));
        alone.world.step();
        ASSERT_EQ(world.hash(), alone.world.hash()) << tick;
    }
    must(recorder.finish());
    const Replay replay = must(must(Recording::open(folder.path("a.trec"))).replay(again.world, [&](const Inputs&) {
        if (again.world.tick() == 49) must(again.world.teleport(again.world.find("sleeper-299"), {30, 0, 30}));
        again.world.step();
    }));
    EXPECT_EQ(replay.divergence.value_or(Divergence{}).tick, 50U);
}

TEST_F(LivingThreads, TheWatchdogsTroublesAreListed) {
    const AgentId waiter = hamlet.spawn({.name = "waiter", .position = {-30, 0, -30}});
    world.move_to(waiter, {-30, 0, -90});
    hamlet.run(125);
    run(1);
    frame_at(world.tick());
    EXPECT_EQ(frame["/census/troubles/0/agent"], "waiter");
    EXPECT_EQ(frame["/census/troubles/0/trouble"], "lost");
}

} // namespace
} // namespace troupe::inspect
