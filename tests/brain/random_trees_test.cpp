// The invariants of random trees with every decorator and every kind of brain, which are disturbed at every tick.
#include "support/rig.h"

#include <gtest/gtest.h>
#include <support/results.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace troupe::brain::test {
namespace {

using troupe::test::must;

constexpr int key_count = 4;

/// An action, a service or a Wrap logs under its path, which has a digit for each step down, or a letter where
/// siblings may run side by side.
class TreeMaker {
public:
    /// The reactive nodes may enter a service before they abort a later child, so only some tests want them.
    TreeMaker(std::uint64_t seed, bool reactive_over_services) : random_(seed), mixes_(reactive_over_services) {
        nodes = node({"r"});
    }

    std::string nodes;
    std::string rest =
        R"(<Blackboard><Key name='k0' type='bool'/><Key name='k1' type='bool'/><Key name='k2' type='bool'/>
                          <Key name='k3' type='bool'/><Key name='done' type='bool'/></Blackboard>)";

private:
    struct Spot {
        std::string path;
        bool under_fallback = false;
        bool under_reactive = false;

        Spot below(char step, bool is_reactive = false) const {
            return {path + step, false, under_reactive || is_reactive};
        }
    };

    static std::string element(const std::string& opening, const std::string& inside) {
        return "<" + opening + ">" + inside + "</" + opening.substr(0, opening.find(' ')) + ">";
    }
    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[random_.below(static_cast<std::uint32_t>(choices.size()))];
    }
    /// With each `$` replaced by a key, and each `@` by a node for the next child.
    std::string fill(std::string_view pattern, const Spot& spot, char first_step = '0') {
        std::string text;
        for (const char letter : pattern) {
            if (letter == '$') {
                text += "k" + std::to_string(random_.below(key_count));
            } else {
                text += letter == '@' ? node(spot.below(first_step++)) : std::string{letter};
            }
        }
        return text;
    }

    std::string node(const Spot& spot) {
        if (spot.path.size() > 5 || (spot.path.size() > 2 && random_.chance(0.2f))) return leaf(spot);
        if (random_.chance(0.5f)) return decorator(spot);
        return random_.chance(0.6f) ? composite(spot) : special(spot);
    }

    std::string leaf(const Spot& spot) {
        if (random_.chance(0.3f)) {
            return fill(
                pick({"<Wait seconds='0.3' deviation='0.2'/>", "<Flag value='{$}'/>", "<Script code='$ := !$'/>",
                      "<Send message='m'/>", "<Receive message='m'/>", "<WaitFor message='m'/>"}),
                spot);
        }
        std::string text =
            pick({"<Act", "<Act", "<Sit exit='2'", "<Sit exit='99' _exit_timeout='0.3'"}) + " id='" + spot.path;
        text += pick({"' ticks='0", "' ticks='1", "' ticks='4", ""});
        return text + pick({"'/>", "' then='failure'/>"});
    }

    std::string composite(const Spot& spot) {
        const std::string opening =
            pick({"Sequence", "SequenceWithMemory", "Fallback", "Fallback", "Fallback", "ReactiveSequence",
                  "ReactiveFallback", "Parallel", "Parallel success_count='1'", "ParallelAll",
                  "cry.Parallel successMode='any'", "IfThenElse"});
        const char first = opening.find("Parallel") != std::string::npos ? 'a' : '0';
        std::string inside;
        for (int child = 0, count = 2 + static_cast<int>(random_.below(2)); child < count; ++child) {
            Spot below = spot.below(static_cast<char>(first + child), opening.starts_with("Reactive"));
            below.under_fallback = opening == "Fallback";
            inside += node(below);
        }
        return element(opening, inside);
    }

    std::string special(const Spot& spot) {
        if (random_.chance(0.25f)) {
            return fill(
                pick({"<SimpleParallel>@@</SimpleParallel>", "<SimpleParallel finish='wait'>@@</SimpleParallel>",
                      "<PauseWhile condition='$'>@@</PauseWhile>"}),
                spot, 'a');
        }
        return fill(
            pick({"<WhileDoElse><Flag value='{$}'/>@@</WhileDoElse>",
                  "<Switch2 variable='{$}' case_1='true' case_2='false'>@@@</Switch2>",
                  "<Cleanup timeout='0.4'>@@</Cleanup>", "<Cleanup timeout='0.4'>@@</Cleanup>",
                  "<cry.Priority><cry.Case condition='$'>@</cry.Case><cry.Case "
                  "condition='$'>@</cry.Case></cry.Priority>",
                  "<StateMachine><State name='a'><Transition to='b' when='$'/><Transition to='a' on='m'/>@</State>"
                  "<State name='b'><Transition to='a' after='failure'/><Transition to='a' "
                  "wait='0.4'/>@</State></StateMachine>",
                  "<Utility interval='0' spread='0.2'><Option name='a'><Consider value='$'/>@</Option>"
                  "<Option name='b' weight='0.5'>@</Option></Utility>",
                  "<Schedules><Bit name='x' when='$'/><Bit name='y' on='m'/><Schedule name='a' needs='x' "
                  "interrupts='!x' on_failure='b'>@"
                  "</Schedule><Schedule name='b' interrupts='x y'>@</Schedule></Schedules>",
                  "<Planner interval='0' retry='0.2' budget='1'><Fact name='x' is='$'/><Fact name='y' is='$'/><Goal "
                  "name='g' wants='y'/>"
                  "<Step name='a' effects='x'>@</Step><Step name='b' requires='x' effects='y' "
                  "when='!$'>@</Step></Planner>"}),
            spot);
    }

    std::string decorator(const Spot& spot) {
        Spot below = spot.below('0');
        below.under_fallback = spot.under_fallback;
        if (random_.chance(0.1f)) {
            const bool is_chosen = random_.chance(0.5f);
            const std::string body = node(is_chosen ? spot.below('0') : below);
            rest += element("BehaviorTree ID='" + spot.path + "'", body);
            return (is_chosen ? "<RunTree among='" + spot.path + "' tree='" : "<SubTree ID='") + spot.path +
                   "' _autoremap='true'/>";
        }
        std::string opening =
            pick({"Inverter", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure", "RunOnce",
                  "Repeat num_cycles='2'", "Repeat num_cycles='-1'", "RetryUntilSuccessful num_attempts='2'",
                  "Timeout msec='300'", "TimeLimit seconds='0.2'", "Delay delay_msec='100'", "Cooldown seconds='0.4'",
                  "Cooldown seconds='0.2' tag='t'", "Precondition if='$'",
                  "Conditions while='$' onHalted='done := true'", "ForceSuccess _skipIf='$' _post='done := false'"});
        if (random_.chance(spot.under_fallback ? 0.7f : 0.2f)) {
            opening =
                "Observe is='true' key='{$}' aborts='" + (spot.under_fallback ? pick({"both'", "lower'"}) : "self'");
            opening += pick({"", " watch='value'"});
        } else if (random_.chance(0.4f) && (mixes_ || !spot.under_reactive)) {
            opening = pick({"Wrap", "Count interval='0.2' deviation='0.1'"}) + " id='" + spot.path + "'";
        }
        opening = fill(opening, spot);
        return element(opening, node(below));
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
            ++counts[word[0]];
            const std::string path = word.substr(1);
            const bool is_exit = word[0] == '-' || word[0] == '!';
            if (!(word[0] == '+' ? enter(path) : is_exit ? leave(path) : open.contains(path)))
                return testing::AssertionFailure() << word << " in " << log;
        }
        return testing::AssertionSuccess();
    }

    std::set<std::string> open;
    std::map<char, int> counts;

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

/// Returns what was logged.
std::string disturb(Rig& rig) {
    const std::string key = "k" + std::to_string(rig.random.below(key_count));
    rig.set(key, rig.random.chance(0.5f));
    rig.brains.resume(rig.agent);
    if (rig.random.chance(0.1f)) return rig.post("m", "news");
    return rig.random.chance(0.1f) ? rig.pause() : "";
}

Rig rig_for(std::uint64_t seed, bool reactive_over_services) {
    const TreeMaker made{seed, reactive_over_services};
    Rig rig{made.nodes, made.rest};
    if (seed % 4 == 1) rig.budget = 1 + static_cast<int>(seed % 5);
    return rig;
}

std::string source_of(std::uint64_t seed, bool reactive_over_services) {
    const TreeMaker made{seed, reactive_over_services};
    return "seed " + std::to_string(seed) + ": " + made.nodes + made.rest;
}

TEST(RandomTrees, EveryEntryHasOneExitInnermostFirstAndTheOldGoesBeforeTheNew) {
    std::map<char, int> counts;
    std::set<std::string> types;
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        const bool mixed = seed % 3 == 0;
        Rig rig = rig_for(seed, mixed);
        Ledger ledger{!mixed};
        for (std::uint64_t tick = 0; tick < 20 + seed % 20; ++tick) {
            ASSERT_TRUE(ledger.read(disturb(rig))) << source_of(seed, mixed);
            ASSERT_TRUE(ledger.read(rig.tick())) << source_of(seed, mixed);
        }
        ASSERT_TRUE(ledger.read(rig.remove())) << source_of(seed, mixed);
        ASSERT_TRUE(ledger.open.empty()) << source_of(seed, mixed);
        for (const auto& [sign, count] : ledger.counts) counts[sign] += count;
        for (std::uint32_t node = 0; node < rig.tree.node_count(); ++node) types.emplace(rig.tree.node(node).type);
    }
    for (const char sign : {'!', '~', '|', '>'}) EXPECT_GT(counts[sign], 300) << sign;
    for (const NodeInfo* info : test_nodes().nodes())
        EXPECT_TRUE(info->kind != NodeKind::decorator || types.contains(info->name)) << info->name << " is never tried";
}

TEST(RandomTrees, GoOnTheSameAfterASaveAtEveryTick) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Rig original = rig_for(seed, true);
        Rig reloaded = rig_for(seed, true);
        for (int tick = 0; tick < 30; ++tick) {
            ASSERT_EQ(disturb(reloaded), disturb(original));
            must(reloaded.load(reloaded.save()));
            ASSERT_EQ(reloaded.tick(), original.tick()) << source_of(seed, true);
            ASSERT_EQ(reloaded.save(), original.save()) << source_of(seed, true);
        }
        EXPECT_EQ(reloaded.describe().text(), original.describe().text());
    }
}

TEST(RandomTrees, AReloadThatChangesNothingRestartsNothing) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Rig original = rig_for(seed, true);
        Rig reloaded = rig_for(seed, true);
        for (int tick = 0; tick < 20; ++tick) {
            ASSERT_EQ(disturb(reloaded), disturb(original));
            if (tick % 5 == 3) reloaded.replace(rig_for(seed, true).tree);
            ASSERT_TRUE(reloaded.restarts.empty());
            ASSERT_EQ(reloaded.tick(), original.tick()) << source_of(seed, true);
        }
    }
}

TEST(RandomTrees, EveryEntryStillHasOneExitAcrossEdits) {
    std::size_t restarts = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        TreeMaker made{seed, true};
        Rig rig = rig_for(seed, true);
        Ledger ledger{false};
        for (int tick = 0; tick < 30; ++tick) {
            ASSERT_TRUE(ledger.read(disturb(rig)));
            ASSERT_TRUE(ledger.read(rig.tick())) << source_of(seed, true);
            const std::size_t digit =
                made.nodes.find_first_of("1234", rig.random.below(static_cast<std::uint32_t>(made.nodes.size())));
            // Only a port's number, not a path or a key.
            if (tick % 3 != 0 || digit == std::string::npos ||
                (made.nodes[digit - 1] != '\'' && made.nodes[digit - 1] != '.'))
                continue;
            made.nodes[digit] = made.nodes[digit] == '1' ? '2' : '1';
            ASSERT_TRUE(ledger.read(rig.edit(made.nodes, made.rest))) << source_of(seed, true);
            restarts += rig.restarts.size();
            must(rig.load(rig.save()));
        }
        ASSERT_TRUE(ledger.read(rig.remove())) << source_of(seed, true);
        ASSERT_TRUE(ledger.open.empty()) << source_of(seed, true);
    }
    EXPECT_GT(restarts, 50U);
}

} // namespace
} // namespace troupe::brain::test
