// Expressions, the nodes and attributes that hold them, and version 3 of the format.
#include "support/rig.h"

#include <gtest/gtest.h>
#include <support/results.h>

namespace troupe::brain::test {
namespace {

using troupe::test::fails_with;
using troupe::test::must;

std::string script(const std::string& code) { return "<Script code=\"" + code + "\"/>"; }

Value value_of(const std::string& code) {
    Rig rig{script("result := " + code)};
    rig.tick();
    return rig.get("result");
}

TEST(Expressions, Compute) {
    const std::vector<std::pair<std::string, Value>> cases{
        {"1 + 2 * 3 - -4", 11},
        {"7 / 2", 3.5f},
        {"7 % 4", 3},
        {"0x10 | 3 &amp; 1", 17},
        {"1 &lt; 2 &lt; 2", false},
        {"not (1 > 2) and (false or true)", true},
        {"2 > 1 ? 'yes' : 'no'", "yes"},
        {"'a' .. 1 .. 'b'", "a1b"},
        {"clamp(max(1, 7), 0, min(5, 6))", 5},
        {"floor(-1.5) + abs(-2)", 0},
        {"sqrt(6.25)", 2.5f},
        {"vec(1, 2, 3) * 2 - vec(1, 0, 0)", Vec3{1, 4, 6}},
        {"distance(vec(0, 3, 0), vec(4, 0, 0)) + vec(1, 2, 3).y", 7.0f}};
    for (const auto& [code, expected] : cases) EXPECT_EQ(value_of(code).text(), expected.text()) << code;
}

TEST(Expressions, TreatAnUnsetKeyAsUnknownAndOtherMistakesAsFaults) {
    Rig rig{"<Fallback>" + script("b := a + 1") + "<ScriptCondition code='a > 0 or a &lt;= 0'/>\n" +
            script("c := 1 / 0") + "</Fallback>"};
    EXPECT_EQ(rig.tick(), "fault:3:division by zero failure");
    rig.set("a", 2);
    EXPECT_EQ(rig.tick(), "success");
    EXPECT_EQ(rig.get("b").text(), "3");
}

TEST(Expressions, FollowTheSimulatedClock) {
    Rig rig{"<Sequence>" + script("began := stamp()") + "<AlwaysRunning _while='since(began) &lt; 0.25'/>" +
            script("ended := now()") + "</Sequence>"};
    EXPECT_EQ(rig.tick(4), "success");
    EXPECT_EQ(rig.get("ended"), Value{0.3f});
}

constexpr std::string_view typed_keys = R"(<Blackboard><Key name='mood' type='enum' values='calm tense' default='calm'/>
    <Key name='count' type='integer' default='0'/>
    <Key name='last' type='record'><Key name='where' type='vector'/><Key name='who' type='agent'/></Key>
    <Key name='first' type='record'><Key name='where' type='vector'/><Key name='who' type='agent'/></Key></Blackboard>)";

TEST(Expressions, KnowEnumsAndRecords) {
    Rig rig{"<Sequence>" + script("mood := tense; last.where := vec(1, 2, 3); last.who := self(); first := last") +
                "<UnsetBlackboard key='last'/></Sequence>",
            typed_keys};
    EXPECT_EQ(rig.tick(), "success");
    EXPECT_EQ(rig.get("mood"), Value{"tense"});
    EXPECT_EQ(rig.get("first.where"), (Value{Vec3{1, 2, 3}}));
    EXPECT_EQ(rig.get("first.who"), Value{rig.agent});
    EXPECT_EQ(rig.get("last.who"), Value{});
    EXPECT_TRUE(fails_with(rig.brains.set(rig.agent, "mood", "tens"), "did you mean 'tense'?"));
}

TEST(Expressions, WithAWrongKeyOrTypeDoNotLoad) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"cuont += 1", "did you mean 'count'?"},
        {"count := 'many'", "the key 'count' is an integer"},
        {"mood := 'angry'", "one of calm, tense"},
        {"count := last", "'last' is a record"},
        {"count := flor(1)", "did you mean 'floor'?"},
        {"count := {count}", "has no braces"},
        {"1 := 2", "only a key can be written"},
        {"count := " + std::string(100'000, '(') + "1", "nested deeper than 200"}};
    for (const auto& [code, cause] : cases)
        EXPECT_TRUE(fails_with(compile(file_of(script(code), typed_keys), test_nodes()), cause)) << code.substr(0, 40);
}

TEST(Conditions, OnAnyNodeDecideBeforeItAndRunAfterIt) {
    Rig rig{
        R"(<Sequence><Act id='a' _skipIf='true'/><Act id='b' _successIf='true'/><Inverter><Act id='c' _failureIf='true'/></Inverter>
               <Act id='d' ticks='0' _onSuccess='n := 1' _onFailure='n := 5' _post='n += 1'/>
               <Act id='e' _while='n == 2' _onHalted='halted := true'/></Sequence>)"};
    EXPECT_EQ(rig.tick(2), "+d -d +e");
    rig.set("n", 3);
    EXPECT_EQ(rig.tick(), "!e success");
    EXPECT_EQ(rig.get("halted"), Value{true});
}

TEST(Switch, ChangesOverWithItsValue) {
    Rig rig{"<Switch variable='{n}' case_1='1' case_2='2' case_3='{m}'><Act id='a'/><Act id='b'/><Act id='c'/><Act "
            "id='else'/></Switch>"};
    EXPECT_EQ(rig.tick(), "+else");
    rig.set("n", 2);
    EXPECT_EQ(rig.tick(2), "!else +b");
    rig.set("n", 9);
    rig.set("m", 9);
    EXPECT_EQ(rig.tick(), "!b +c");
}

TEST(Observers, TakeAnExpressionAndWatchEveryKeyInIt) {
    Rig rig{"<Fallback><Observe when='a + b > 2' aborts='both'><Act id='high'/></Observe><Act id='low'/></Fallback>"};
    rig.set("a", 1);
    EXPECT_EQ(rig.tick(), "+low");
    rig.set("b", 2);
    EXPECT_EQ(rig.tick(), "!low +high");
    rig.set("a", 0);
    EXPECT_EQ(rig.tick(), "!high +low");
}

TEST(Version3, KeepsItsNamesAndBindings) {
    Rig rig{must(compile(R"(<root main_tree_to_execute='Main'><BehaviorTree ID='Main'><SequenceStar>
        <SetBlackboard output_key='word' value='hi'/><SubTree ID='Speak' text='word'/><SubTreePlus ID='Speak' text='ho'/>
        <BlackboardCheckString value_A='{word}' value_B='hi' return_on_mismatch='FAILURE'><Action ID='Say' text='${word}'/></BlackboardCheckString>
        <Parallel success_threshold='1'><Act id='a'/><AlwaysSuccess/></Parallel>
      </SequenceStar></BehaviorTree><BehaviorTree ID='Speak'><Say text='{text}'/></BehaviorTree></root>)",
                         test_nodes()))};
    EXPECT_EQ(rig.tick(), "hi ho hi +a !a success");
}

} // namespace
} // namespace troupe::brain::test
