// troupe tree, plan and nodes, and what sim and check do for behaviours.
#include "program.h"

#include <algorithm>

namespace troupe::test {
namespace {

using Brains = ProgramTest;

std::string tree_of(const std::string& nodes) {
    return "<root BTCPP_format='4'><BehaviorTree>\n" + nodes + "</BehaviorTree></root>";
}

TEST_F(Brains, TreeRunsOnStubsAndWarnsOfLeavesWithNone) {
    folder.write("t.xml", tree_of("<Sequence><Mystery/><Parallel><Walk to='{goal}'/><Aim/></Parallel><ScriptCondition "
                                  "code='n > 1'/></Sequence>"));
    folder.write("s.json", "\xEF\xBB\xBF{\"Aim\": [\"running\", \"SUCCESS\"], \"Walk\": [\"running\", \"running\", "
                           "true],\n\"Wlak\": \"failure\"}");
    EXPECT_EQ(
        succeed("tree t.xml --ticks 4 --stubs s.json --set n=2 --json"),
        "{\"status\":\"running\",\"running\":[\"Aim\",\"Walk\"]}\n{\"status\":\"running\",\"running\":[\"Walk\"]}\n"
        "{\"status\":\"success\",\"running\":[]}\n{\"status\":\"success\",\"running\":[]}\n");
    const Outcome run = shell("troupe tree t.xml --stubs s.json --picture t.svg");
    EXPECT_TRUE(contains(run.err, "t.xml:2: warning: 'Mystery' is no known node and has no stub, so it succeeds"));
    EXPECT_TRUE(contains(run.err, "s.json:2: warning: the tree has no leaf 'Wlak'"));
    EXPECT_TRUE(contains(folder.read("t.svg"), "<svg"));
}

TEST_F(Brains, TreeRefusesBadStubsKeysAndFaults) {
    folder.write("t.xml", tree_of("<Script code='x := 1 / 0'/>"));
    folder.write("word.json", "{\n\"Aim\": [\"runing\"]}");
    folder.write("cut.json", "{\n\n\"Aim\": [");
    EXPECT_TRUE(refuses("tree t.xml --stubs word.json", 1, "word.json:2: error: a result of 'Aim'"));
    EXPECT_TRUE(refuses("tree t.xml --stubs cut.json", 1, "cut.json:3: error: this is not valid JSON"));
    EXPECT_TRUE(refuses("tree t.xml --set y=1", 1, "has no key 'y'"));
    EXPECT_TRUE(contains(shell("troupe tree t.xml").err, "t.xml:2: error: division by zero"));
}

TEST_F(Brains, AVastTreeStillMakesAPicture) {
    std::string leaves;
    for (int leaf = 0; leaf < 5000; ++leaf) leaves += "<AlwaysSuccess/>";
    folder.write("t.xml", tree_of("<Sequence>" + leaves + "</Sequence>"));
    EXPECT_TRUE(contains(succeed("tree t.xml --picture t.png"), "Wrote t.png"));
}

TEST_F(Brains, PlanPrintsTheCheapestOrThatThereIsNone) {
    const Record plan = json("plan '" TROUPE_EXAMPLES "/farm/supper.toml'").at(0);
    EXPECT_EQ(number(plan, "/cost"), 3);
    EXPECT_TRUE(contains(plan.at("/steps/1"), "chop"));
    folder.write("p.toml", "[goal]\nded = true\n[[actions]]\nname = 'shoot'\neffects = { dead = true }");
    const Outcome none = shell("troupe plan p.toml");
    EXPECT_EQ(none.out, "No plan reaches the goal.\n");
    EXPECT_TRUE(contains(none.err, "p.toml:2: warning: nothing makes 'ded' true; did you mean 'dead'?"));
    folder.write("p.toml", "[goal]\ndead = 1\n[[actions]]\nname = 'shoot'\ncost = -1\neffects = {}");
    EXPECT_TRUE(refuses("check p.toml", 1, "p.toml:2: error: 'dead' must be true or false"));
    EXPECT_TRUE(refuses("plan p.toml", 1, "p.toml:5: error: 'cost'"));
}

TEST_F(Brains, CheckReadsEveryFileOfTheExamples) {
    const Outcome checked = shell("cd '" TROUPE_EXAMPLES "' && troupe check */*.xml */*.lua farm/*.toml capture");
    EXPECT_EQ(checked.status, 0);
    EXPECT_EQ(checked.err, "");
    for (const char* kind :
         {"2 factions", "1 agent type", "a flow graph", "a script that defines 2 nodes", "a planning problem"})
        EXPECT_TRUE(contains(checked.out, kind));
}

TEST_F(Brains, TheReferenceAndTheModelForGrootAreUpToDate) {
    for (const std::string file : {"reference.md", "groot_model.xml"}) {
        const Outcome compared = shell("f=" + file + "; troupe nodes -o $f && cmp $f '" TROUPE_EXAMPLES "/../docs/'$f");
        EXPECT_EQ(compared.status, 0) << "run: scripts/run nodes -o docs/" << file;
    }
    EXPECT_TRUE(contains(succeed("nodes --groot '" TROUPE_EXAMPLES "/farm/chores.lua'"), "<Action ID=\"Knock\">"));
    folder.write("t.xml",
                 "<root><include path='groot_model.xml'/><BehaviorTree><Wait seconds='1'/></BehaviorTree></root>");
    EXPECT_TRUE(contains(succeed("check t.xml"), "ok"));
}

TEST_F(Brains, SimTellsOfAgentsThatComeAndGoByName) {
    succeed("sim '" TROUPE_EXAMPLES "/capture' --seconds 120 --events e.jsonl --tracks t.csv --picture run.png");
    const std::vector<Record> events = parse_json_lines(folder.read("e.jsonl"));
    const auto count = [&](std::string_view type, std::string_view agent) {
        return std::ranges::count_if(events, [&](const Record& event) {
            return contains(event.at("/type"), type) && contains(event.at("/agent"), agent);
        });
    };
    EXPECT_GE(count("notice", "rules"), 2);
    EXPECT_GE(count("removed", "raider-"), 1);
    EXPECT_EQ(count("", "null"), 0);
}

TEST_F(Brains, SimWarnsOfAFaultOnceAndGoesOn) {
    folder.write("t.xml", tree_of("<Lua code='error(\"oops\")'/>"));
    folder.write("s.toml", "level = 'floors.obj'\n[[agents]]\nposition = [2, 0, 2]\nbehavior = 't.xml'");
    const Outcome run = shell("troupe sim s.toml --seconds 1 --json");
    EXPECT_EQ(run.err, "t.xml:2: warning: oops\n");
    EXPECT_EQ(number(parse_json_lines(run.out).at(0), "/faults"), 30);
}

TEST_F(Brains, SimWatchesForEditsAndOutlivesABrokenOne) {
    folder.write("t.xml", tree_of("<Sequence><Log message='first'/><AlwaysRunning/></Sequence>"));
    folder.write("new.xml",
                 tree_of("<Fallback><Inverter><Log message='second'/></Inverter><AlwaysRunning/></Fallback>"));
    folder.write("s.toml", "level = 'floors.obj'\n[[agents]]\nposition = [2, 0, 2]\nbehavior = 't.xml'");
    const Outcome run =
        shell(R"(await() { for i in $(seq 600); do grep -q "$1" said && return; sleep 0.1; done; return 1; }
        troupe sim s.toml --watch --seconds 200 2>said & sim=$!
        await first && echo '<root>' > t.xml && await 'old version' && cp new.xml t.xml && await second
        status=$?; kill $sim; exit $status)");
    EXPECT_EQ(run.status, 0) << folder.read("said");
    EXPECT_TRUE(contains(folder.read("said"), "An edit restarts Main: Sequence for 1 agent."));
}

} // namespace
} // namespace troupe::test
