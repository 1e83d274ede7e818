// The faculty: host access, inspection, saves and threads.
#include "support/rig.h"

#include <troupe/core/jobs.h>

#include <gtest/gtest.h>
#include <support/results.h>

#include <algorithm>

namespace troupe::brain::test {
namespace {

using troupe::test::fails_with;
using troupe::test::must;

constexpr std::string_view guard_nodes = R"(
    <Count into='{updates}'><Fallback name='top'>
      <Observe key='{target}' is='set' aborts='both'><Parallel><Act id='chase'/><Wait seconds='9' deviation='5'/></Parallel></Observe>
      <Sequence name='patrol'><Say text='{mood}'/><Repeat num_cycles='{laps}'><Act id='walk' ticks='3'/></Repeat></Sequence>
    </Fallback></Count>)";

TEST(Brains, CheckWhatTheHostWrites) {
    Rig rig{guard_nodes};
    EXPECT_TRUE(fails_with(rig.brains.set(rig.agent, "taget", 1), "no key 'taget'; did you mean 'target'?"));
    EXPECT_TRUE(fails_with(rig.brains.set(rig.agent, "mood", 1), "holds a name, but '1' is an integer"));
    EXPECT_TRUE(fails_with(rig.brains.set(rig.agent, "laps", 1.5), "holds an integer"));
    EXPECT_TRUE(fails_with(rig.brains.set(rig.agent, "target", infinity), "not finite"));
    EXPECT_TRUE(fails_with(rig.brains.get(EntityId{7, 1}, "mood"), "no behaviour"));
    rig.set("laps", 2.0);
    EXPECT_EQ(rig.get("laps"), Value{2});
    rig.set("mood", std::string(100, 'x'));
    EXPECT_EQ(rig.get("mood"), Value{std::string(100, 'x')});
}

TEST(Brains, ExplainTheLiveBranchAndTheLastAbort) {
    Rig rig{guard_nodes};
    rig.set("laps", 5);
    rig.tick(2);
    EXPECT_EQ(rig.describe().find("last_abort")->value, "none");
    rig.set("target", rig.agent);
    rig.tick();
    const Description seen = rig.describe();
    EXPECT_EQ(seen.find("tree")->value, "Main");
    EXPECT_EQ(seen.find("branch")->value, "Count > Fallback 'top' > Observe > Parallel > (Act | Wait)");
    EXPECT_EQ(seen.find("running.Act.age")->value, "1");
    EXPECT_EQ(seen.find("blackboard.target")->value, "guard");
    EXPECT_EQ(seen.find("blackboard.mood")->value, "unset");
    EXPECT_EQ(seen.find("last_abort")->text(),
              "tick: 2\nbranch: Sequence 'patrol'\nby: Observe\nat: line 4\nkey: target\n");
    EXPECT_EQ(rig.brains.running_leaves(rig.agent), (std::vector<std::string_view>{"Act", "Wait"}));
}

TEST(Brains, RemovalLeavesTheOthersAsTheyWere) {
    Rig rig{guard_nodes};
    const EntityId other = must(rig.entities.create("other"));
    rig.brains.add(other, rig.tree);
    must(rig.brains.set(other, "mood", "bored"));
    EXPECT_EQ(rig.remove(), "");
    EXPECT_TRUE(rig.brains.tree(rig.agent).empty());
    EXPECT_EQ(rig.brains.size(), 1U);
    EXPECT_EQ(rig.tick(), "bored failure");
}

TEST(Brains, BranchesThatNeverRunTogetherShareTheirState) {
    std::string waits;
    for (int i = 0; i < 29; ++i) waits += "<Wait seconds='1'/>";
    // Each further node costs its two bytes of marks, and no more.
    EXPECT_EQ(Rig{"<Sequence>" + waits + "</Sequence>"}.tree.state_bytes(),
              Rig{"<Sequence><Wait seconds='1'/></Sequence>"}.tree.state_bytes() + 28 * 2);
    EXPECT_LT(Rig{"<Parallel>" + waits + "</Parallel>"}.tree.state_bytes(), 512U);
}

TEST(Saves, NeedTheSameTreeOrAnEditOfIt) {
    const Bytes saved = Rig{"<Wait seconds='1'/>"}.save();
    EXPECT_TRUE(Rig{"<!-- the same -->  <Wait seconds='1'/>"}.load(saved));
    EXPECT_TRUE(Rig{"<Wait seconds='2'/>"}.load(saved));
    Rig stranger{must(compile("<root><BehaviorTree ID='Other'><AlwaysSuccess/></BehaviorTree></root>", test_nodes()))};
    EXPECT_TRUE(fails_with(stranger.load(saved), "needs the behaviour 'Main'"));
}

TEST(Saves, WithAnyByteDamagedAreRefusedOrStillRun) {
    Rig rig{guard_nodes};
    rig.set("mood", "calm");
    rig.set("laps", 5);
    rig.tick();
    rig.set("target", rig.agent);
    rig.tick();
    const Bytes saved = rig.save();
    int refused = 0;
    for (std::size_t at = 0; at < saved.size(); ++at) {
        for (const std::byte flip : {std::byte{1}, std::byte{6}, std::byte{0x80}}) {
            Bytes damaged = saved;
            damaged[at] ^= flip;
            if (!rig.load(damaged)) {
                ++refused;
            } else if (rig.brains.size() == 1) {
                rig.tick(2);
                rig.describe();
            }
        }
    }
    EXPECT_GT(refused, static_cast<int>(saved.size()));
}

TEST(Brains, ThreadsDoNotChangeTheResult) {
    const auto run = [](Scheduler* scheduler) {
        Rig rig{guard_nodes};
        std::vector<Random> streams{Random{0}};
        for (std::uint64_t i = 1; i < 200; ++i) {
            rig.brains.add(must(rig.entities.create("")), rig.tree);
            streams.emplace_back(i);
        }
        for (; rig.clock.now < 30; ++rig.clock.now) {
            const EntityId chosen = rig.brains.slots().ids()[rig.random.below(200)];
            must(rig.brains.set(chosen, "target", true));
            parallel_for(scheduler, rig.brains.size(), 16, [&](Chunk chunk) {
                for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot)
                    rig.brains.tick(static_cast<std::uint32_t>(slot), {.clock = rig.clock, .random = streams[slot]});
            });
        }
        return rig.save();
    };
    ThreadPool pool{4};
    EXPECT_EQ(run(&pool), run(nullptr));
}

} // namespace
} // namespace troupe::brain::test
