// CryEngine's dialect, as far as it needs no world.
#include "support/rig.h"

#include <gtest/gtest.h>
#include <support/results.h>

#include <set>

namespace troupe::brain::test {
namespace {

using troupe::test::fails_with;
using troupe::test::must;

Result<Tree> cry(const std::string& nodes, const std::string& head = {}, Report* warnings = nullptr) {
    return compile("<BehaviorTree>" + head + "<Root>\n" + nodes + "</Root></BehaviorTree>", test_nodes(),
                   {.file = "m.xml"}, warnings);
}

std::string run(const std::string& nodes, int ticks) { return Rig{must(cry(nodes))}.tick(ticks); }

TEST(CryEngine, GenericNodesKeepTheirOwnMeaning) {
    EXPECT_EQ(run("<Selector><Fail/><Timeout duration='0.2'/><Log message='late'/></Selector>", 3), "log:late success");
    EXPECT_EQ(run("<Parallel><Act id='a' ticks='1' then='failure'/><Act id='b'/></Parallel>", 2),
              "+a +b -a !b failure");
    EXPECT_EQ(run("<Parallel successMode='any'><Fail/><Act id='b' ticks='0'/></Parallel>", 1), "+b -b success");
    EXPECT_EQ(run("<Parallel successMode='any' failureMode='all'><Fail/><Halt/></Parallel>", 3), "");
    EXPECT_EQ(
        run("<Loop count='2'><SuppressFailure><Fail _failureLog='no' _startLog='try'/></SuppressFailure></Loop>", 1),
        "log:try log:no log:try log:no success");
    EXPECT_EQ(run("<LoopUntilSuccess attemptCount='2'><RandomGate "
                  "opensWithChance='0'><Halt/></RandomGate></LoopUntilSuccess>",
                  1),
              "failure");
}

TEST(CryEngine, WaitsOnlyEverLongerThanItsDuration) {
    Rig rig{must(cry("<Wait duration='0.5' variation='0.5'/>"))};
    std::set<int> lengths;
    for (int round = 0; round < 60; ++round) {
        int ticks = 0;
        while (rig.tick().empty()) ++ticks;
        lengths.insert(ticks);
    }
    EXPECT_EQ(lengths, (std::set{6, 7, 8, 9, 10}));
}

TEST(CryEngine, SignalsSetVariablesAndAPriorityFollowsThem) {
    Rig rig{must(cry(
        R"(<Priority><Case condition='Seen AND !Calm'><Act id='fight'/></Case><Case><Act id='idle'/></Case></Priority>)",
        R"(<Variables><Variable name='Seen'/><Variable name='Calm'/></Variables><SignalVariables>
                        <Signal name='OnEnemySeen' variable='Seen' value='true'/><Signal name='OnLostSightOfTarget' variable='Seen' value='false'/>
                        </SignalVariables>)"))};
    EXPECT_EQ(rig.tick(), "+idle");
    rig.post("OnEnemySeen");
    EXPECT_EQ(rig.tick(), "!idle +fight");
    rig.post("OnLostSightOfTarget");
    EXPECT_EQ(rig.tick(), "!fight +idle");
}

TEST(CryEngine, AVariableMayHaveTheNameOfABuiltInKey) {
    Rig rig{must(cry(
        "<AssertCondition condition='Cover and HasTarget'/>",
        "<Variables><Variable name='Cover' default='true'/><Variable name='HasTarget' default='true'/></Variables>"))};
    EXPECT_EQ(rig.tick(), "success");
}

TEST(CryEngine, TimestampsMeasureFromTheirEventsAndExcludeEachOther) {
    Rig rig{must(cry(
        R"(<Sequence><AssertTime since='Lost' isLessThan='1' orNeverBeenSet='1'/><WaitUntilTime since='Seen' isMoreThan='0.25'/>
                        <IfTime since='Lost' isLessThan='9'><Halt/></IfTime></Sequence>)",
        "<Timestamps><Timestamp name='Seen' setOnEvent='a'/><Timestamp name='Lost' setOnEvent='b' "
        "exclusiveTo='Seen'/></Timestamps>"))};
    rig.post("b");
    rig.post("a");
    EXPECT_EQ(rig.tick(3), "");
    EXPECT_EQ(rig.tick(), "failure");
}

TEST(CryEngine, WaitUntilTimeEndsAtOnceWithoutItsTimestamp) {
    const std::string stamps = "<Timestamps><Timestamp name='Seen' setOnEvent='a'/>"
                               "<Timestamp name='Lost' setOnEvent='b' exclusiveTo='Seen'/></Timestamps>";
    Rig strict{must(cry("<WaitUntilTime since='Seen' isMoreThan='9'/>", stamps))};
    EXPECT_EQ(strict.tick(), "failure");
    strict.post("a");
    EXPECT_EQ(strict.tick(5), "");
    strict.post("b");
    EXPECT_EQ(strict.tick(), "failure");
    Rig lenient{must(cry("<WaitUntilTime since='Seen' isMoreThan='9' succeedIfNeverBeenSet='1'/>", stamps))};
    EXPECT_EQ(lenient.tick(), "success");
}

TEST(CryEngine, StatesChangeOnSignalsAndCanRestartThemselves) {
    Rig rig{must(cry(R"(<StateMachine>
        <State name='A'><Transitions><Transition to='B' onEvent='Go'/></Transitions>
          <BehaviorTree><Say text='one'/><SendTransitionSignal name='Go'/><Say text='never'/></BehaviorTree></State>
        <State name='B'><Transitions><Transition to='B' onEvent='ACT_ALERTED'/></Transitions>
          <BehaviorTree><Sequence><WaitForEvent name='Bell'/><Act id='b'/></Sequence></BehaviorTree></State></StateMachine>)"))};
    EXPECT_EQ(rig.tick(3), "[A] one [B]");
    rig.post("Bell");
    EXPECT_EQ(rig.tick(), "+b");
    rig.post("ACT_ALERTED");
    EXPECT_EQ(rig.tick(), "!b [B]");
}

TEST(CryEngine, UntidyFilesLoadWithWarnings) {
    Report warnings;
    Rig rig{must(cry(R"(<BehaviorTree><sequence>
        <Wait DURATION=" 0.1f "/><Wait duraton="0.1"/>
        Bubble message="lost"/>
        <Parallel successMode="ANY " failureMode="al"><AssertCondition condition="!Alerted"/></Parallel>
        <SetAlertness value="2" colour="red"/></sequence></BehaviorTree>)",
                     "<Variables><Variable name='Alert'/></Variables>", &warnings))};
    EXPECT_EQ(rig.tick(3), "success");
    EXPECT_EQ(rig.get("Alertness"), Value{2});
    std::string all;
    for (const Diagnostic& warning : warnings.diagnostics()) all += warning.text() + "\n";
    EXPECT_EQ(all, R"(m.xml:3: warning: Wait has no attribute 'duraton'; it is taken for 'duration'
m.xml:4: warning: stray text 'Bubble message="lost"/>' in <sequence> is left out; has it lost its '<'?
m.xml:5: warning: Parallel's 'failureMode' cannot be 'al'; it is taken as 'all'
m.xml:5: warning: the variable 'Alerted' is not declared, and starts as false; did you mean 'Alert'?
m.xml:6: warning: SetAlertness has no attribute 'colour'; it is left out
)");
}

TEST(CryEngine, RealMistakesAreRefused) {
    for (const auto& [nodes, cause] : std::vector<std::pair<std::string, std::string>>{
             {"<Sequnce><Halt/></Sequnce>", "there is no node 'Sequnce'; did you mean 'Sequence'?"},
             {"<Wait/>", "Wait needs the attribute 'duration'"},
             {"<Wait duration='soon'/>", "Wait's 'duration' is a number"},
             {"<AssertCondition condition='HasTarget and'/>", "the expression ends where a value should be"},
             {"<ExecuteLua code='x = 1'/>", "ExecuteLua needs Lua"},
             {"<StateMachine><State name='A'><Transitions><Transition to='B' "
              "onEvent='x'/></Transitions></State></StateMachine>",
              "there is no State 'B'"}})
        EXPECT_TRUE(fails_with(cry(nodes), "m.xml:2: error: " + cause)) << nodes;
}

} // namespace
} // namespace troupe::brain::test
