// What each built-in node does, tick by tick.
#include "support/rig.h"

#include <gtest/gtest.h>

#include <set>

namespace troupe::brain::test {
namespace {

/// The logs of the first ticks, apart by bars.
std::string trace(std::string_view nodes, int ticks) {
    Rig rig{nodes};
    std::string all = rig.tick();
    for (int tick = 1; tick < ticks; ++tick) all += "|" + rig.tick();
    return all;
}

TEST(Composites, SequenceGoesOnInTheSameTickAndTheTreeStartsAgainInTheNext) {
    EXPECT_EQ(trace("<Sequence><Act id='a' ticks='1'/><Act id='b' ticks='1'/></Sequence>", 4),
              "+a|-a +b|-b success|+a");
    EXPECT_EQ(trace("<Sequence><AlwaysFailure/><Act id='a'/></Sequence>", 1), "failure");
}

TEST(Composites, FallbackDoesNotLookBack) {
    EXPECT_EQ(trace("<Fallback><Act id='a' ticks='0' then='failure'/><Act id='b' ticks='2'/></Fallback>", 3),
              "+a -a +b||-b success");
}

TEST(Composites, SequenceWithMemoryResumesAfterAFailure) {
    Rig rig{"<SequenceWithMemory><Say text='a'/><Flag value='{go}'/><Say text='b'/></SequenceWithMemory>"};
    EXPECT_EQ(rig.tick(2), "a failure failure");
    rig.set("go", true);
    EXPECT_EQ(rig.tick(2), "b success a b success");
}

TEST(Composites, ReactiveSequenceAbortsWhenAnEarlierChildFails) {
    Rig rig{"<ReactiveSequence><Flag value='{go}'/><Say text='hi'/><Act id='a'/></ReactiveSequence>"};
    rig.set("go", true);
    EXPECT_EQ(rig.tick(2), "hi +a hi");
    rig.set("go", false);
    EXPECT_EQ(rig.tick(), "!a failure");
}

TEST(Composites, ReactiveFallbackHaltsTheOldActionBeforeTheNewStarts) {
    Rig rig{R"(<ReactiveFallback>
                 <Sequence><Flag value='{go}'/><Act id='chase'/></Sequence>
                 <Count id='s'><Act id='patrol'/></Count>
               </ReactiveFallback>)"};
    EXPECT_EQ(rig.tick(), "+s +patrol");
    rig.set("go", true);
    EXPECT_EQ(rig.tick(), "!patrol -s +chase");
}

TEST(Composites, AnActionThatEndsAtOnceLeavesALaterTimerAlone) {
    EXPECT_EQ(trace("<ReactiveSequence><Act id='a' ticks='0'/><Wait seconds='0.1'/></ReactiveSequence>", 2),
              "+a -a|+a -a success");
}

TEST(Composites, ParallelEndsAtItsThresholds) {
    const std::string children =
        "<Act id='a' ticks='1'/><Act id='b' ticks='2' then='failure'/><Act id='c'/></Parallel>";
    EXPECT_EQ(trace("<Parallel success_count='1'>" + children, 2), "+a +b +c|-a !b !c success");
    EXPECT_EQ(trace("<Parallel>" + children, 4), "+a +b +c|-a|-b !c failure|+a +b +c");
    EXPECT_EQ(trace("<Parallel success_count='2' failure_count='2'>" + children, 4), "+a +b +c|-a|-b|");
    EXPECT_EQ(trace("<Parallel failure_count='3'>" + children, 3), "+a +b +c|-a|-b !c failure");
}

TEST(Composites, ParallelAllWaitsForEveryChild) {
    const std::string children = "<AlwaysFailure/><Act id='a' ticks='1'/></ParallelAll>";
    EXPECT_EQ(trace("<ParallelAll>" + children, 2), "+a|-a failure");
    EXPECT_EQ(trace("<ParallelAll max_failures='2'>" + children, 2), "+a|-a success");
}

TEST(Composites, IfThenElseDecidesOnceAndWhileDoElseAtEveryTick) {
    Rig once{"<IfThenElse><Flag value='{go}'/><Act id='a'/><Act id='b'/></IfThenElse>"};
    Rig always{"<WhileDoElse><Flag value='{go}'/><Act id='a'/><Act id='b'/></WhileDoElse>"};
    for (Rig* rig : {&once, &always}) {
        EXPECT_EQ(rig->tick(), "+b");
        rig->set("go", true);
    }
    EXPECT_EQ(once.tick(), "");
    EXPECT_EQ(always.tick(), "!b +a");
    EXPECT_EQ(trace("<IfThenElse><AlwaysFailure/><Act id='a'/></IfThenElse>", 1), "failure");
}

TEST(Decorators, ChangeResults) {
    EXPECT_EQ(trace("<Inverter><Act id='a' ticks='1'/></Inverter>", 2), "+a|-a failure");
    EXPECT_EQ(trace("<ForceSuccess><AlwaysFailure/></ForceSuccess>", 1), "success");
    EXPECT_EQ(trace("<ForceFailure><AlwaysSuccess/></ForceFailure>", 1), "failure");
    EXPECT_EQ(trace("<KeepRunningUntilFailure><Say text='a'/></KeepRunningUntilFailure>", 2), "a|a");
}

TEST(Decorators, LoopsCount) {
    EXPECT_EQ(trace("<Repeat num_cycles='3'><Say text='a'/></Repeat>", 1), "a a a success");
    EXPECT_EQ(trace("<Repeat num_cycles='0'><Say text='a'/></Repeat>", 1), "success");
    EXPECT_EQ(trace("<Repeat num_cycles='{unset}'><Say text='a'/></Repeat>", 1), "failure");
    EXPECT_EQ(
        trace("<RetryUntilSuccessful num_attempts='2'><Act id='a' ticks='1' then='failure'/></RetryUntilSuccessful>",
              3),
        "+a|-a +a|-a failure");
}

TEST(Decorators, LoopsThatWouldSpinGoOnAtTheNextTick) {
    EXPECT_EQ(trace("<Repeat num_cycles='-1'><Say text='a'/></Repeat>", 2), "a|a");
    EXPECT_EQ(trace("<Repeat num_cycles='-1'><Act id='a' ticks='1'/></Repeat>", 2), "+a|-a +a");
    EXPECT_EQ(
        trace("<Repeat num_cycles='2000000000'><Repeat num_cycles='2000000000'><AlwaysSuccess/></Repeat></Repeat>", 2),
        "|");

    Rig rig{"<Repeat num_cycles='70000'><Count into='{n}'><AlwaysSuccess/></Count></Repeat>"};
    EXPECT_EQ(rig.tick(), "");
    EXPECT_EQ(rig.tick(), "success");
    EXPECT_EQ(rig.get("n"), Value{70'000});
}

TEST(Decorators, RunOnceIsSkippedOrRepeatsItsResult) {
    EXPECT_EQ(trace("<Fallback><RunOnce><Say text='a'/></RunOnce><Say text='b'/></Fallback>", 2),
              "a success|b success");
    EXPECT_EQ(trace("<Sequence><RunOnce><Say text='a'/></RunOnce></Sequence>", 2), "a success|skipped");
    EXPECT_EQ(trace("<RunOnce then_skip='false'><Act id='a' ticks='0' then='failure'/></RunOnce>", 2),
              "+a -a failure|failure");
}

TEST(Timers, FollowTheSimulatedClock) {
    EXPECT_EQ(trace("<Sleep msec='200'/>", 3), "||success");
    EXPECT_EQ(trace("<Wait seconds='0.2'/>", 3), "||success");
    EXPECT_EQ(trace("<Wait seconds='{unset}'/>", 1), "failure");
    EXPECT_EQ(trace("<Delay delay_msec='150'><Say text='a'/></Delay>", 3), "||a success");
    EXPECT_EQ(trace("<Timeout msec='200'><Act id='a'/></Timeout>", 3), "+a||!a failure");
    EXPECT_EQ(trace("<Timeout msec='0'><Act id='a'/></Timeout>", 3), "+a||");
}

TEST(Timers, WaitVariesWithinItsDeviation) {
    Rig rig{"<Wait seconds='1' deviation='0.25'/>"};
    std::set<Tick> lengths;
    for (int run = 0; run < 200; ++run) {
        const Tick start = rig.clock.now;
        while (rig.tick().empty()) continue;
        lengths.insert(rig.clock.now - 1 - start);
    }
    EXPECT_EQ(lengths, (std::set<Tick>{8, 9, 10, 11, 12, 13}));
}

TEST(Timers, CooldownStartsAsItsOptionsSay) {
    const std::string failing = "<Act id='a' ticks='0' then='failure'/></Cooldown>";
    EXPECT_EQ(trace("<Cooldown seconds='0.2'><Say text='a'/></Cooldown>", 3), "a success|failure|a success");
    EXPECT_EQ(trace("<Cooldown seconds='9'>" + failing, 2), "+a -a failure|+a -a failure");
    EXPECT_EQ(trace("<Cooldown seconds='9' after_failure='true'>" + failing, 2), "+a -a failure|failure");
    EXPECT_EQ(trace("<Timeout msec='100'><Cooldown seconds='9'><Act id='a'/></Cooldown></Timeout>", 3),
              "+a|!a failure|failure");
    EXPECT_EQ(
        trace("<Timeout msec='100'><Cooldown seconds='9' after_abort='false'><Act id='a'/></Cooldown></Timeout>", 3),
        "+a|!a failure|+a");
}

TEST(Keys, AreSetCopiedAndUnset) {
    Rig rig{R"(<Sequence>
                 <SetBlackboard output_key='a' value='1;2;3'/><SetBlackboard output_key='{b}' value='{a}'/>
                 <UnsetBlackboard key='a'/><SetBlackboard output_key='b' value='{a}'/>
               </Sequence>)"};
    EXPECT_EQ(rig.tick(), "failure");
    EXPECT_EQ(rig.get("a"), Value{});
    EXPECT_EQ(rig.get("b"), Value(Vec3{1, 2, 3}));
}

TEST(Keys, CompareKnowsEveryTest) {
    const auto results = [](const std::string& test) {
        Rig rig{"<Compare key='{n}' " + test + "/>"};
        std::string letters;
        for (const Value& value : {Value{}, Value{1}, Value{2.0f}, Value{2.5f}}) {
            rig.set("n", value);
            letters += rig.tick().front();
        }
        return letters;
    };
    EXPECT_EQ(results("is='set'"), "fsss");
    EXPECT_EQ(results("is='unset'"), "sfff");
    EXPECT_EQ(results("is='equal' value='2'"), "ffsf");
    EXPECT_EQ(results("is='not_equal' value='2'"), "ssfs");
    EXPECT_EQ(results("is='less' value='2'"), "fsff");
    EXPECT_EQ(results("is='at_most' value='2'"), "fssf");
    EXPECT_EQ(results("is='greater' value='2'"), "fffs");
    EXPECT_EQ(results("is='at_least' value='2'"), "ffss");
}

TEST(Ports, TakePlacesAndClampKeysToTheirRange) {
    Rig rig{"<Move to='{goal}' speed='{pace}' reached='{end}'/>"};
    rig.set("pace", 99);
    rig.set("goal", Vec3{1, 0, 2});
    EXPECT_EQ(rig.tick(), "(1, 0, 2)@10 success");
    EXPECT_EQ(rig.get("end"), Value(Vec3{1, 0, 2}));
    rig.set("goal", rig.agent);
    EXPECT_EQ(rig.tick(), "agent@10 success");
    EXPECT_EQ(trace("<Move to='1,2,3' speed=''/>", 1), "(1, 2, 3)@1 success");
}

TEST(Services, UpdateAtTheirIntervalWhileTheirBranchIsActive) {
    Rig rig{
        "<Sequence><Count id='s' into='{n}' interval='0.3'><Act id='a' ticks='7'/></Count><Act id='b'/></Sequence>"};
    EXPECT_EQ(rig.tick(), "+s +a");
    EXPECT_EQ(rig.get("n"), Value{1});
    EXPECT_EQ(rig.tick(20), "-a -s +b");
    EXPECT_EQ(rig.get("n"), Value{3});

    Rig late{"<Count into='{n}' interval='0.3' on_entry='false'><Act id='a'/></Count>"};
    late.tick(3);
    EXPECT_EQ(late.get("n"), Value{});
    late.tick();
    EXPECT_EQ(late.get("n"), Value{1});
}

/// A guard that flees, chases or patrols, with these attributes on the chase's observer.
Rig guard(const std::string& chase) {
    return Rig{R"(<Fallback>
                    <Observe key='{hurt}' is='true' aborts='both'><Act id='flee'/></Observe>
                    <Observe key='{target}' is='set' )" +
               chase + R"(><Act id='chase'/></Observe>
                    <Act id='patrol'/>
                  </Fallback>)"};
}

std::string react(Rig& rig, std::string_view key, const Value& value) {
    rig.set(key, value);
    return rig.tick();
}

TEST(Observers, AbortWhatTheirModeSays) {
    const auto reactions = [](const std::string& mode) {
        Rig patrolling = guard("aborts='" + mode + "'");
        patrolling.tick();
        Rig chasing = guard("aborts='" + mode + "'");
        react(chasing, "target", 1);
        return react(patrolling, "target", 1) + "|" + react(chasing, "target", {});
    };
    EXPECT_EQ(reactions("none"), "|");
    EXPECT_EQ(reactions("self"), "|!chase +patrol");
    EXPECT_EQ(reactions("lower"), "!patrol +chase|");
    EXPECT_EQ(reactions("both"), "!patrol +chase|!chase +patrol");
}

TEST(Observers, WatchTheResultOrTheValue) {
    Rig result = guard("aborts='both'");
    react(result, "target", 1);
    EXPECT_EQ(react(result, "target", 2), "");

    Rig value = guard("aborts='both' watch='value'");
    react(value, "target", 1);
    EXPECT_EQ(react(value, "target", 2), "!chase +chase");
    EXPECT_EQ(react(value, "target", 2), "") << "an equal value is no change";
}

TEST(Observers, TheLeftmostWinsAndNoneAbortsAHigherPriority) {
    Rig rig = guard("aborts='both'");
    rig.tick();
    rig.set("target", 1);
    EXPECT_EQ(react(rig, "hurt", true), "!patrol +flee");
    EXPECT_EQ(react(rig, "target", {}), "");
    EXPECT_EQ(react(rig, "target", 1), "");
    EXPECT_EQ(react(rig, "hurt", false), "!flee +chase");
}

TEST(Observers, DoNotPoll) {
    Rig rig{R"(<Fallback>
                 <Observe key='{n}' is='greater' value='{limit}' aborts='lower'><Act id='a' ticks='0' then='failure'/></Observe>
                 <Act id='b'/>
               </Fallback>)"};
    rig.set("limit", 5);
    EXPECT_EQ(react(rig, "n", 6), "+a -a +b");
    EXPECT_EQ(react(rig, "n", 7), "");
    EXPECT_EQ(react(rig, "limit", 9), "");
    EXPECT_EQ(react(rig, "limit", 1), "!b +a -a +b");
}

TEST(Observers, AbortOnlyForABranchThatCanBeEntered) {
    Rig rig{
        R"(<Fallback>
                 <Cooldown seconds='1'>
                   <Observe key='{a}' is='true' aborts='both'><SubTree ID='Inner' _autoremap='true'/></Observe>
                 </Cooldown>
                 <Act id='idle'/>
               </Fallback>)",
        "<BehaviorTree ID='Inner'><Observe key='{b}' is='true' aborts='both'><Act id='x'/></Observe></BehaviorTree>"};
    rig.tick();
    EXPECT_EQ(react(rig, "a", true), "");
    EXPECT_EQ(react(rig, "b", true), "!idle +x");

    Rig cooling{R"(<Fallback>
                     <Observe key='{a}' is='true' aborts='both'><Cooldown seconds='1'><Act id='x'/></Cooldown></Observe>
                     <Act id='idle'/>
                   </Fallback>)"};
    react(cooling, "a", true);
    EXPECT_EQ(react(cooling, "a", false), "!x +idle");
    EXPECT_EQ(react(cooling, "a", true), "");
    EXPECT_EQ(cooling.tick(8), "");
    EXPECT_EQ(cooling.tick(), "!idle +x");
}

TEST(Observers, ReactToAServiceAboveInTheSameTickAndToOneBelowInTheNext) {
    const std::string branch = "<Observe key='{n}' is='at_least' value='2' aborts='both'><Act id='a'/></Observe>";
    EXPECT_EQ(trace("<Count into='{n}'><Fallback>" + branch + "<Act id='b'/></Fallback></Count>", 3), "+b|!b +a|");
    EXPECT_EQ(trace("<Fallback>" + branch + "<Count into='{n}'><Act id='b'/></Count></Fallback>", 3), "+b||!b +a");
}

} // namespace
} // namespace troupe::brain::test
