// Saves of all that can be half done, and saves that outlive their data.
#include "grounds.h"

#include <troupe/query/defs.h>

#include <set>

namespace troupe {
namespace {

using test::floor_with;
using test::must;
using test::named_tree;
using test::Stage;

NavMesh yard_with_ladder() {
    Level level = floor_with({}, 8);
    level.geometry.add_box({-8, 0, 3}, {8, 3, 8});
    return test::furnished(level, {.links = {{.name = "ladder", .from = {0, 0, 2.4f}, .to = {0, 3, 3.6f}}}});
}

brain::Tree busybody() {
    brain::Registry registry = nodes::standard_nodes();
    Report report;
    const query::QueryDef around{
        .name = "around",
        .options = {{{{.type = "grid", .radius = 3}},
                     {{.type = "path_length", .weight = 1}, {.type = "random", .weight = 1}}}}};
    nodes::add_queries(registry, {&around, 1}, report);
    return test::tree_of(R"(<Sequence>
        <SetState state="waits"/><Wait seconds="0.5" deviation="0.2"/>
        <SetState state="walks"/><MoveTo target="0, 3, 5"/>
        <ForceSuccess><TimeLimit seconds="0.3"><Cleanup><AlwaysRunning/>
          <Sequence><SetState state="leaves"/><Wait seconds="0.6"/></Sequence></Cleanup></TimeLimit></ForceSuccess>
        <SetState state="asks"/><RunQuery query="around" result="{to}"/>
        <Receive message="Word" value="{word}"/><SetState state="{word}"/><MoveTo target="{to}"/><AlwaysRunning/></Sequence>)",
                         registry);
}

TEST(Saves, AtEveryTickOfAWaitALadderASlowExitAPendingQueryAndAnUnreadMessageEachGoesOnWithTheSameHashes) {
    const NavMesh mesh = yard_with_ladder();
    const brain::Tree tree = busybody();
    const WorldDef def{.query_work_per_agent = 60};
    Stage original{mesh, def};
    const AgentId id = original.spawn({.name = "a", .max_speed = 3, .behavior = tree});
    ASSERT_TRUE(original.world.send_message(id, "Word", "reads"));
    std::vector<Bytes> saves;
    std::vector<std::uint64_t> hashes;
    std::multiset<std::string> doings;
    for (int tick = 0; tick < 200; ++tick) {
        saves.push_back(original.world.save());
        original.step();
        hashes.push_back(original.world.hash());
        doings.emplace(original.view(id).link.empty() ? original.view(id).state : original.view(id).link);
    }
    for (const char* doing : {"waits", "ladder", "leaves", "asks", "reads"})
        EXPECT_GT(doings.count(doing), 3U) << doing;

    for (std::size_t first = 0; first < saves.size(); ++first) {
        Stage later{mesh, def};
        later.world.add_behavior(tree);
        must(later.world.load(saves[first]));
        for (std::size_t tick = first; tick < hashes.size(); ++tick) {
            later.world.step();
            ASSERT_EQ(later.world.hash(), hashes[tick]) << "saved at " << first << ", now " << tick;
        }
    }
}

/// Each test runs in full detail and dormant.
class OldSaves : public testing::TestWithParam<bool> {
protected:
    static WorldDef with(society::Customs customs) {
        return {.customs = std::move(customs), .detail = GetParam() ? std::optional{DetailDef{}} : std::nullopt};
    }
    static society::KindDef bench(std::size_t places) {
        return {"bench",
                {{"sit", named_tree("Sit", "<Sequence><Log message='sits'/><Occupy/></Sequence>")}},
                std::vector<society::PlaceDef>(places)};
    }

    NavMesh mesh = test::baked(floor_with({}));
};

INSTANTIATE_TEST_SUITE_P(Detail, OldSaves, testing::Bool());

TEST_P(OldSaves, AfterAnEditAndARebakeUntouchedBranchesGoOnChangedOnesRestartAndTheReportSaysWhich) {
    const auto tree = [](const std::string& tune) {
        return named_tree("Carter", R"(<Parallel><Use behavior="sit"/>
            <Sequence><Wait seconds="4"/><Log message="is on time"/></Sequence>
            <Sequence><Log message="sets out"/><MoveTo target="9, 0, 0"/><Log message="is there"/></Sequence>
            <Sequence name="song"><Log message="clears his throat"/><PlayAnimation animation="sing" seconds=")" +
                                        tune + R"("/><Log message="has sung"/></Sequence></Parallel>)");
    };
    Stage before{mesh, with({.kinds = {bench(1)}})};
    must(before.world.add_object({.name = "bench", .kind = "bench", .radius = 50}));
    const AgentId id = before.spawn({.name = "a", .position = {-9, 0, 0}, .behavior = tree("60")});
    before.run(2);

    Stage after{test::baked(floor_with({{-1, -6, 1, 6}}), {.cell = 0.2f}), with({.kinds = {bench(1)}})};
    after.world.add_behavior(tree("3"));
    std::vector<brain::Restart> report;
    must(after.world.load(before.world.save(), &report));
    ASSERT_EQ(report.size(), 2U);
    EXPECT_EQ(report[0].branch, "the navmesh was baked anew, so paths and queries start again");
    EXPECT_TRUE(report[1].agent == id && report[1].tree == "Carter");
    EXPECT_EQ(report[1].branch, "Parallel > Sequence 'song' > PlayAnimation");
    for (const auto& [line, seconds] : {std::pair{"a is on time", 4.0}, {"a has sung", 5.0}}) {
        ASSERT_TRUE(after.run_until(line, 3));
        EXPECT_NEAR(after.world.time(), seconds, 0.07) << line;
    }
    while (after.count("a is there") == 0 && after.world.time() < 30) {
        after.step();
        ASSERT_TRUE(after.world.navmesh().locate(after.view(id).position, 0.03f)) << "it goes round the new wall";
    }
    EXPECT_EQ(after.story, (std::vector<std::string>{"a is on time", "a has sung", "a arrives", "a is there"}));
    EXPECT_EQ(after.world.claims(id).size(), 1U);
}

TEST_P(OldSaves, APausedAgentKeepsNoPlaceForABranchThatIsGone) {
    Stage stage{mesh, with({.kinds = {bench(1)}})};
    World& world = stage.world;
    must(world.add_object({.name = "bench", .kind = "bench", .radius = 50}));
    const AgentId id = stage.spawn({.name = "a", .behavior = named_tree("Guest", "<Use behavior='sit'/>")});
    ASSERT_TRUE(stage.run_until("a sits", 1));
    must(world.pause(id));
    const Bytes save = world.save();
    world.reload_behavior(named_tree("Guest", "<AlwaysRunning/>"));
    must(world.load(save));
    must(world.resume(id));
    stage.run(1);
    EXPECT_TRUE(world.claims(id).empty());
}

TEST_P(OldSaves, OneWhosePlaceIsGoneFromItsKindGivesUp) {
    const brain::Tree guest =
        named_tree("Guest", "<Fallback><Use behavior='sit'/><Sequence><Log message='gives up'/><AlwaysRunning/>"
                            "</Sequence></Fallback>");
    Stage before{mesh, with({.kinds = {bench(2)}})};
    must(before.world.add_object({.name = "bench", .kind = "bench", .radius = 50}));
    for (const char* name : {"a", "b"}) before.spawn({.name = name, .behavior = guest});
    before.run(1);

    Stage after{mesh, with({.kinds = {bench(1)}})};
    after.world.add_behavior(guest);
    must(after.world.load(before.world.save()));
    after.run(1);
    EXPECT_EQ(after.story, std::vector<std::string>{"b gives up"});
}

TEST_P(OldSaves, PeopleKeepTheHoursOfAnEditedRoutine) {
    const auto customs = [](float noon) {
        return society::Customs{.calendar = {.day_seconds = 24},
                                .routines = {{"day", {{6, "works"}, {noon, "eats"}}, 0}}};
    };
    const brain::Tree tree = named_tree("Worker", R"(<Routine activity="{activity}">
        <Observe key="{activity}" is="set" watch="value" aborts="self">
          <Sequence><SetState state="{activity}"/><AlwaysRunning/></Sequence></Observe></Routine>)");
    Stage before{mesh, with(customs(18))};
    before.spawn({.name = "a", .behavior = tree, .routine = "day"});
    before.run(1);

    Stage after{mesh, with(customs(12))};
    after.world.add_behavior(tree);
    must(after.world.load(before.world.save()));
    ASSERT_TRUE(after.run_until("a eats", 12));
    EXPECT_NEAR(after.world.hours(), 12, 0.1);
}

} // namespace
} // namespace troupe
