// The faculty: host access, inspection, saves and threads, and the invariants of random trees.
#include "rig.h"

#include <troupe/core/jobs.h>

#include <gtest/gtest.h>
#include <support/results.h>

#include <algorithm>
#include <set>
#include <sstream>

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
    EXPECT_EQ(seen.find("last_abort")->text(), "tick: 2\nbranch: Sequence 'patrol'\nby: Observe\nkey: target\n");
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
    EXPECT_LE(Rig{"<Sequence>" + waits + "</Sequence>"}.tree.state_bytes(), 64U);
    EXPECT_LT(Rig{"<Parallel>" + waits + "</Parallel>"}.tree.state_bytes(), 512U);
}

TEST(Saves, NeedTheSameTree) {
    const Bytes saved = Rig{"<Wait seconds='1'/>"}.save();
    EXPECT_TRUE(Rig{"<!-- the same -->  <Wait seconds='1'/>"}.load(saved));
    EXPECT_TRUE(fails_with(Rig{"<Wait seconds='2'/>"}.load(saved), "'Main' is not the same as when this was saved"));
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

constexpr int key_count = 4;
constexpr std::string_view random_keys = R"(<Blackboard>
    <Key name='k0' type='bool'/><Key name='k1' type='bool'/><Key name='k2' type='bool'/><Key name='k3' type='bool'/>
</Blackboard>)";

/// Random trees with every kind of node. An action or service logs under its path, which has a digit for each step
/// down, or a letter where siblings may run side by side.
class TreeMaker {
public:
    /// The reactive nodes may enter a service before they abort a later child, so only some tests want them.
    TreeMaker(std::uint64_t seed, bool reactive_over_services) : random_(seed), mixes_(reactive_over_services) {}

    std::string node(const std::string& path, bool under_fallback = false, bool under_reactive = false) {
        if (path.size() > 5 || (path.size() > 2 && random_.chance(0.2f))) return leaf(path);
        if (random_.chance(0.5f)) return decorator(path, under_fallback, under_reactive);
        const std::string tag = pick({"Sequence", "SequenceWithMemory", "Fallback", "Fallback", "ReactiveSequence",
                                      "ReactiveFallback", "Parallel", "ParallelAll", "IfThenElse", "WhileDoElse"});
        std::string text =
            "<" + tag + (tag == "Parallel" ? pick({">", " success_count='1'>", " failure_count='2'>"}) : ">");
        for (int child = 0, count = 2 + static_cast<int>(random_.below(2)); child < count; ++child) {
            const auto step = static_cast<char>((tag.starts_with("Parallel") ? 'a' : '0') + child);
            text += tag == "WhileDoElse" && child == 0
                        ? "<Flag value='" + key() + "'/>"
                        : node(path + step, tag == "Fallback", under_reactive || tag.starts_with("Reactive"));
        }
        return text + "</" + tag + ">";
    }

private:
    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[random_.below(static_cast<std::uint32_t>(choices.size()))];
    }
    std::string key() { return "{k" + std::to_string(random_.below(key_count)) + "}"; }

    std::string leaf(const std::string& path) {
        const std::uint32_t kind = random_.below(10);
        if (kind == 0) return "<Wait seconds='0.3' deviation='0.2'/>";
        std::string text = kind == 1 ? "<Flag value='" : kind == 2 ? "<SetBlackboard output_key='" : "<Act id='";
        text += kind <= 2 ? key() : path;
        if (kind == 2) text += pick({"' value='true", "' value='false"});
        if (kind > 2) text += pick({"' ticks='0", "' ticks='1", "' ticks='4", ""});
        if (kind > 6) text += "' then='failure";
        return text + "'/>";
    }

    std::string decorator(const std::string& path, bool under_fallback, bool under_reactive) {
        std::string open =
            pick({"Inverter", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure", "RunOnce",
                  "Repeat num_cycles='2'", "Repeat num_cycles='-1'", "RetryUntilSuccessful num_attempts='2'",
                  "Timeout msec='300'", "Delay delay_msec='100'", "Cooldown seconds='0.4'"});
        if (random_.chance(under_fallback ? 0.7f : 0.2f)) {
            open = "Observe is='true' key='" + key();
            open += under_fallback ? pick({"' aborts='both'", "' aborts='lower'"}) : "' aborts='self'";
            open += pick({"", " watch='value'"});
        } else if (random_.chance(0.4f) && (mixes_ || !under_reactive)) {
            open = "Count interval='0.2' deviation='0.1' id='" + path + "'";
        }
        return "<" + open + ">" + node(path + '0', under_fallback, under_reactive) + "</" +
               open.substr(0, open.find(' ')) + ">";
    }

    Random random_;
    bool mixes_;
};

/// Follows a log, and finds entries and exits that are out of order.
class Ledger {
public:
    explicit Ledger(bool checks_rivals) : checks_rivals_(checks_rivals) {}

    testing::AssertionResult read(const std::string& log) {
        std::istringstream words{log};
        for (std::string word; words >> word;) {
            if (word.size() < 2 || word[1] != 'r') continue;
            aborts += word[0] == '!' ? 1 : 0;
            const std::string path = word.substr(1);
            if (!(word[0] == '+' ? enter(path) : leave(path)))
                return testing::AssertionFailure() << word << " in " << log;
        }
        return testing::AssertionSuccess();
    }

    std::set<std::string> open;
    int aborts = 0;

private:
    bool enter(const std::string& path) {
        const auto is_rival = [&](const std::string& other) {
            const auto fork = std::ranges::mismatch(other, path).in1;
            return fork != other.end() && *fork <= '9';
        };
        return !(checks_rivals_ && std::ranges::any_of(open, is_rival)) && open.insert(path).second;
    }
    bool leave(const std::string& path) {
        const auto is_inside = [&](const std::string& other) { return other.starts_with(path); };
        return open.erase(path) == 1 && std::ranges::none_of(open, is_inside);
    }

    bool checks_rivals_;
};

void disturb(Rig& rig) {
    const std::string key = "k" + std::to_string(rig.random.below(key_count));
    rig.set(key, rig.random.chance(0.5f));
}

TEST(RandomTrees, EveryEntryHasOneExitInnermostFirstAndTheOldGoesBeforeTheNew) {
    int aborts = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        const bool mixed = seed % 3 == 0;
        const std::string nodes = TreeMaker{seed, mixed}.node("r");
        Rig rig{nodes, random_keys};
        Ledger ledger{!mixed};
        for (std::uint64_t tick = 0; tick < 20 + seed % 20; ++tick) {
            disturb(rig);
            ASSERT_TRUE(ledger.read(rig.tick())) << nodes;
        }
        ASSERT_TRUE(ledger.read(rig.remove())) << nodes;
        ASSERT_TRUE(ledger.open.empty()) << nodes;
        aborts += ledger.aborts;
    }
    EXPECT_GT(aborts, 1000);
}

TEST(RandomTrees, GoOnTheSameAfterASaveAtEveryTick) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const std::string nodes = TreeMaker{seed, true}.node("r");
        Rig original{nodes, random_keys};
        Rig reloaded{nodes, random_keys};
        for (int tick = 0; tick < 30; ++tick) {
            disturb(original);
            disturb(reloaded);
            must(reloaded.load(reloaded.save()));
            ASSERT_EQ(reloaded.tick(), original.tick()) << nodes;
            ASSERT_EQ(reloaded.save(), original.save()) << nodes;
        }
        EXPECT_EQ(reloaded.describe().text(), original.describe().text());
    }
}

} // namespace
} // namespace troupe::brain::test
