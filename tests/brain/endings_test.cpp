// Slow exits, clean-ups, pauses, budgets, run-time subtrees, messages and edits.
#include "support/rig.h"

#include <gtest/gtest.h>
#include <support/results.h>

namespace troupe::brain::test {
namespace {

using troupe::test::must;

std::string on_alarm(const std::string& idle) {
    return "<Fallback><Observe key='{alarm}' is='true' aborts='both'><Act id='flee'/></Observe>" + idle + "</Fallback>";
}

TEST(SlowExits, ASeatedAgentFleesOnlyOnceItHasStoodAndFreesItsSeatOnce) {
    for (const std::string& nodes :
         {on_alarm("<Wrap id='seat'><Sit id='sit' exit='20'/></Wrap>"),
          std::string{"<ReactiveFallback><Sequence><Flag value='{alarm}'/><Act id='flee'/></Sequence>"
                      "<Wrap id='seat'><Sit id='sit' exit='20'/></Wrap></ReactiveFallback>"}}) {
        Rig rig{nodes};
        EXPECT_EQ(rig.tick(3), "+seat +sit");
        rig.set("alarm", true);
        EXPECT_EQ(rig.tick(20), "~sit");
        EXPECT_NE(rig.describe().find("branch")->value.find("Sit (exiting)"), std::string::npos);
        EXPECT_EQ(rig.tick(), "!sit !seat +flee");
        EXPECT_EQ(rig.tick(30), "");
    }
}

TEST(SlowExits, AreCutShortByTheirTimeOutAndByRemoval) {
    Rig rig{on_alarm("<Sit id='sit' exit='99' _exit_timeout='0.5'/>")};
    rig.tick();
    rig.set("alarm", true);
    EXPECT_EQ(rig.tick(5), "~sit");
    EXPECT_EQ(rig.tick(), "!sit +flee");
    rig.set("alarm", false);
    EXPECT_EQ(rig.tick(), "!flee +sit");
    EXPECT_EQ(rig.remove(), "~sit !sit");
}

TEST(SlowExits, HoldBackTheResultOfTheNodeThatAbortedThem) {
    Rig rig{"<Fallback><Timeout msec='200'><Sit id='sit' exit='2'/></Timeout><Act id='next'/></Fallback>"};
    EXPECT_EQ(rig.tick(4), "+sit ~sit");
    EXPECT_EQ(rig.tick(), "!sit +next");
}

TEST(Cleanups, RunAfterEveryKindOfEndAndBeforeWhatFollows) {
    const std::string tidy = "<BehaviorTree ID='Tidy'><Act id='tidy' ticks='1' then='failure'/></BehaviorTree>";
    Rig rig{on_alarm("<Act id='work' ticks='2' _cleanup='Tidy'/>"), tidy};
    EXPECT_EQ(rig.tick(4), "+work -work +tidy -tidy success");
    EXPECT_EQ(rig.tick(), "+work");
    rig.set("alarm", true);
    EXPECT_EQ(rig.tick(), "!work +tidy");
    EXPECT_EQ(rig.tick(), "-tidy +flee");
    EXPECT_EQ(Rig{"<Cleanup timeout='0.2'><AlwaysFailure/><Act id='slow'/></Cleanup>"}.tick(3), "+slow !slow failure");
}

TEST(Pauses, KeepABranchsStateAndResumeIt) {
    Rig rig{"<PauseWhile condition='greeted'><Sit id='work' ticks='3'/><Act id='wave' ticks='1'/></PauseWhile>"};
    EXPECT_EQ(rig.tick(2), "+work");
    rig.set("greeted", true);
    EXPECT_EQ(rig.tick(9), "|work +wave -wave");
    rig.set("greeted", false);
    EXPECT_EQ(rig.tick(), ">work");
    EXPECT_EQ(rig.pause(), "|work");
    EXPECT_EQ(rig.tick(9), "");
    rig.brains.resume(rig.agent);
    EXPECT_EQ(rig.tick(), ">work -work success");
}

TEST(Budgets, SuspendBetweenNodesAndLoseNothing) {
    Rig rig{"<Sequence><Say text='a'/><Say text='b'/><Repeat num_cycles='3'><Say text='c'/></Repeat></Sequence>"};
    rig.budget = 2;
    EXPECT_EQ(rig.tick(), "a");
    EXPECT_EQ(rig.tick(), "b");
    EXPECT_EQ(rig.tick(), "c c");
    EXPECT_EQ(rig.tick(), "c success");
}

TEST(SimpleParallel, RepeatsItsBackgroundAndAbortsOrAwaitsIt) {
    const std::string children = "<Act id='main' ticks='3' then='failure'/><Act id='back' ticks='1'/></SimpleParallel>";
    EXPECT_EQ(Rig{"<SimpleParallel>" + children}.tick(4), "+main +back -back +back -main !back failure");
    EXPECT_EQ(Rig{"<SimpleParallel finish='wait'>" + children}.tick(4), "+main +back -back +back -main -back failure");
}

TEST(Cooldowns, WithOneTagCloseTogether) {
    Rig rig{R"(<Fallback><Cooldown tag='shout' seconds='0.3'><Say text='a'/></Cooldown>
               <Cooldown tag='shout' seconds='0.3'><Say text='b'/></Cooldown><Say text='-'/></Fallback>)"};
    EXPECT_EQ(rig.tick(4), "a success - success - success a success");
}

TEST(RunTree, FollowsItsKeyAndAnErrandGoesOnAfterIt) {
    Rig rig{
        "<Sequence><RunTree tree='{tool}' among='Use*' word='water'/><Say text='home'/></Sequence>",
        "<BehaviorTree ID='UseWell'><Sequence><Say text='{word}'/><Act id='well' ticks='1'/></Sequence></BehaviorTree>"
        "<BehaviorTree ID='UseSeat'><Act id='seat'/></BehaviorTree>"};
    EXPECT_EQ(rig.tick(), "failure");
    rig.set("tool", "UseSeat");
    EXPECT_EQ(rig.tick(), "+seat");
    rig.set("tool", "UseWell");
    EXPECT_EQ(rig.tick(2), "!seat water +well -well home success");
    rig.set("tool", "Oven");
    EXPECT_EQ(rig.tick(), "fault:2:the tree 'Oven' is not among 'Use*' failure");
}

TEST(Messages, WaitInABoundedInboxThatDropsTheOldest) {
    Rig rig{must(compile(R"(<root><BehaviorTree inbox='2'><Sequence><Receive message='order' value='{what}'/>
                            <Say text='{what}'/></Sequence></BehaviorTree></root>)",
                         test_nodes()))};
    for (const char* dish : {"ale", "bread", "cheese"}) rig.post("order", dish);
    rig.post("gossip");
    must(rig.load(rig.save()));
    EXPECT_EQ(rig.describe().find("inbox.dropped")->value, "1");
    EXPECT_EQ(rig.tick(3), "bread success cheese success failure");
}

TEST(Messages, ReachReactionsAtOnceAndListenersOnlyIfTheyAreNew) {
    Rig rig{"<On message='hit' value='{damage}' do='total += damage'/><Sequence><Act id='a' ticks='2'/>"
            "<WaitFor message='hit'/><Send message='ouch' to='{friend}'/></Sequence>"};
    rig.set("total", 0);
    rig.set("friend", rig.agent);
    rig.post("hit", 2);
    EXPECT_EQ(rig.get("total").text(), "2");
    EXPECT_EQ(rig.tick(5), "+a -a");
    rig.post("hit", 3);
    EXPECT_EQ(rig.tick(), "send:ouch success");
    EXPECT_EQ(rig.get("total").text(), "5");
}

std::string two_jobs(const std::string& first, const std::string& second) {
    return "<Parallel><Sequence name='left'>" + first + "</Sequence><Sequence name='right'>" + second +
           "</Sequence></Parallel>";
}

TEST(Edits, LeaveUntouchedBranchesRunningAndRestartChangedOnes) {
    Rig rig{two_jobs("<Act id='a' ticks='5'/>", "<Say text='{word}'/><Act id='b' ticks='5'/>")};
    rig.set("word", "hi");
    EXPECT_EQ(rig.tick(3), "+a hi +b");
    EXPECT_EQ(rig.edit(two_jobs("<Say text='new'/><Act id='a' ticks='5'/><Say text='{word}'/>",
                                "<Say text='{word}'/><Act id='b' ticks='1'/>")),
              "!b");
    ASSERT_EQ(rig.restarts.size(), 1U);
    EXPECT_EQ(rig.restarts[0].branch, "Parallel > Sequence 'right' > Act");
    EXPECT_EQ(rig.tick(3), "+b -b -a hi success");
}

TEST(Edits, DoNotMistakeANodeForItsTwin) {
    const auto patrol = [](const std::string& start, const std::string& ticks) {
        return "<Sequence>" + start + "<Say text='one'/><Act id='w' ticks='" + ticks +
               "'/><Say text='two'/><Act id='w' ticks='3'/></Sequence>";
    };
    Rig rig{patrol("", "3")};
    EXPECT_EQ(rig.tick(), "one +w");
    EXPECT_EQ(rig.edit(patrol("<Act id='w' ticks='3'/>", "3")), "");
    EXPECT_EQ(rig.edit(patrol("", "1")), "!w");
    EXPECT_EQ(rig.tick(2), "+w -w two +w");
}

TEST(Edits, RestartTheParentOfARunningNodeThatIsGone) {
    Rig rig{two_jobs("<Act id='a'/>", "<Say text='hi'/><Act id='b'/>")};
    rig.tick();
    EXPECT_EQ(rig.edit(two_jobs("<Act id='a'/>", "<Say text='hi'/><Wait seconds='1'/>")), "!b");
    EXPECT_EQ(rig.restarts.at(0).branch, "Parallel > Sequence 'right'");
    EXPECT_EQ(rig.tick(), "hi");
}

TEST(Edits, AreTakenUpByASaveFromBeforeThem) {
    Rig before{two_jobs("<Act id='a' ticks='3'/>", "<Act id='b'/>")};
    before.tick(2);
    Rig after{two_jobs("<Act id='a' ticks='3'/>", "<Act id='c'/>")};
    must(after.load(before.save()));
    EXPECT_EQ(after.restarts.at(0).branch, "Parallel > Sequence 'right' > Act");
    EXPECT_EQ(after.tick(2), "+c -a");
}

} // namespace
} // namespace troupe::brain::test
