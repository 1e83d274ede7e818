// Flow graphs with no world.
#include "support/rig.h"

#include <gtest/gtest.h>
#include <support/results.h>

namespace troupe::brain::test {
namespace {

using troupe::test::fails_with;
using troupe::test::must;

Result<Tree> graph(const std::string& nodes, Report* warnings = nullptr) {
    return compile("<FlowGraph>\n" + nodes + "</FlowGraph>", test_nodes(), {.file = "g.xml"}, warnings);
}

std::string log_node(const std::string& name) { return "<Log name='" + name + "' message='" + name + "'/>"; }

TEST(FlowGraphs, FollowEachWireToItsEndBeforeTheNext) {
    Rig rig{must(graph("<Start name='go'/>" + log_node("a") + log_node("b") + log_node("c") +
                       "<Wire from='go' to='a c'/><Wire from='a.out' to='b.in'/>"))};
    EXPECT_EQ(rig.tick(3), "log:a log:b log:c");
}

TEST(FlowGraphs, TimeDelayCountAndSurviveASaveAtEveryTick) {
    Rig rig{must(graph(
        R"(<Start name='go'/><Timer name='clock' seconds='0.2'/><Counter name='three' limit='3'/><Delay name='late' seconds='0.5'/>
        <Wire from='go' to='clock.start'/><Wire from='clock' to='three'/><Wire from='three.counted' to='tick'/>
        <Wire from='three.reached' to='clock.stop late'/><Wire from='late' to='done'/>)" +
        log_node("tick") + log_node("done")))};
    std::string story;
    for (int tick = 0; tick < 20; ++tick) {
        must(rig.load(rig.save()));
        if (const std::string said = rig.tick(); !said.empty()) story += std::to_string(tick) + said + " ";
    }
    EXPECT_EQ(story, "2log:tick 4log:tick 6log:tick 11log:done ");
}

TEST(FlowGraphs, AGateLetsOneThroughAndVariablesKeepCount) {
    Rig rig{must(graph(R"(<Blackboard><Key name='score' type='integer' default='0'/></Blackboard>
        <OnMessage name='knock' message='knock'/><OnMessage name='free' message='free'/><Gate name='door' once='true'/>
        <Script name='add' code='score += value'/><When name='won' condition='score >= 5'/><If name='big' condition='value > 3'/>
        <Wire from='knock' to='door'/><Wire from='free' to='door.open'/><Wire from='door' to='add'/><Wire from='door.blocked' to='big'/>
        <Wire from='big.yes' to='sorry'/><Wire from='won' to='cheer'/>)" +
                       log_node("sorry") + log_node("cheer")))};
    for (const int points : {2, 3, 4}) rig.post("knock", points);
    EXPECT_EQ(rig.tick(), "log:sorry");
    rig.post("free");
    rig.tick();
    rig.post("knock", 3);
    EXPECT_EQ(rig.tick(3), "log:cheer");
    EXPECT_EQ(rig.get("score"), Value{5});
}

TEST(FlowGraphs, PickAtRandomAmongWhatIsWired) {
    Rig rig{must(
        graph(R"(<Start name='go'/><Timer name='clock' seconds='0'/><Random name='dice'/><Pick name='word' among='x y'/>
        <Log name='tell' message='{value}'/><Wire from='go' to='clock'/><Wire from='clock' to='dice'/><Wire from='dice.2' to='word'/>
        <Wire from='word' to='tell'/><Wire from='dice.7' to='z'/>)" +
              log_node("z")))};
    const std::string story = rig.tick(401);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(story, 'z')), 200, 35);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(story, 'x')), 100, 30);
    EXPECT_EQ(std::ranges::count(story, ':'), 400);
}

TEST(FlowGraphs, ALoopIsAFaultAndTheRestGoesOn) {
    Rig rig{must(graph("<Start name='go'/><Start name='too'/>\n<Gate name='a'/><Wire from='go a' to='a a'/><Wire "
                       "from='too' to='fine'/>" +
                       log_node("fine")))};
    EXPECT_EQ(rig.tick(2), "fault:3:a pulse has passed 200 nodes in one tick; a loop needs a Delay log:fine");
}

TEST(FlowGraphs, KeepTheirStateThroughAnEdit) {
    const std::string counting =
        "<OnMessage name='in' message='m'/><Counter name='two' limit='2'/><Wire from='in' to='two'/>";
    Rig rig{must(graph(counting))};
    rig.post("m");
    rig.tick();
    rig.replace(must(graph(log_node("new") + counting + "<Wire from='two' to='new'/>")));
    EXPECT_EQ(rig.tick(), "");
    rig.post("m");
    EXPECT_EQ(rig.tick(), "log:new");
}

TEST(FlowGraphs, WithMistakesNameTheLineAndTheCause) {
    for (const auto& [nodes, cause] : std::vector<std::pair<std::string, std::string>>{
             {"<Gat name='a'/>", "flow graphs have no node 'Gat'; did you mean 'Gate'?"},
             {"<Gate name='door'/><Wire from='door' to='dor'/>", "there is no node named 'dor'; did you mean 'door'?"},
             {"<Gate name='a'/><Wire from='a' to='a.opne'/>", "an input of 'a' is one of in, open, close, not 'opne'"},
             {"<Start name='a'/><Wire from='a' to='a'/>", "'a' has no inputs"},
             {"<Gate name='a'/><Gate name='a'/>", "there is already a"},
             {"<If name='a' condition='scor > 1'/>", "the key 'scor' is not in the <Blackboard>"}})
        EXPECT_TRUE(fails_with(graph(nodes), "g.xml:2: error: " + cause)) << nodes;
    Report warnings;
    must(graph("<Gate name='idle'/>", &warnings));
    EXPECT_EQ(warnings.diagnostics()[0].text(), "g.xml:2: warning: no wire leads to or from 'idle'");
    EXPECT_TRUE(fails_with(compile(file_of("<Sequence><flow.Gate/><AlwaysSuccess/></Sequence>"), test_nodes()),
                           "belongs directly in"));
}

} // namespace
} // namespace troupe::brain::test
