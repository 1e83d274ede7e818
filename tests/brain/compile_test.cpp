// Reading tree files: subtrees, types, includes, limits and messages.
#include "support/rig.h"

#include <gtest/gtest.h>
#include <support/results.h>
#include <support/scratch_folder.h>

namespace troupe::brain::test {
namespace {

using troupe::test::fails_with;
using troupe::test::must;

Result<Tree> compile_nodes(std::string_view nodes, std::string_view rest = {}, Report* warnings = nullptr) {
    return compile(file_of(nodes, rest), test_nodes(), {.file = "t.xml"}, warnings);
}

std::string tree_of(const std::string& id, const std::string& nodes) {
    return "<BehaviorTree ID='" + id + "'>" + nodes + "</BehaviorTree>";
}

std::string inverted(int times, const std::string& leaf) {
    std::string nodes;
    for (int i = 0; i < times; ++i) nodes += "<Inverter>";
    nodes += leaf;
    for (int i = 0; i < times; ++i) nodes += "</Inverter>";
    return nodes;
}

TEST(Subtrees, BindLiteralsAndKeysAndKeepTheirLocalsApart) {
    Rig rig{R"(<Sequence>
                 <SubTree ID='A' word='one' result='{first}'/><SubTree ID='A' word='{given}' result='{second}'/>
               </Sequence>)",
            tree_of("A", "<Count into='{own}'><SubTree ID='B' text='{word}' result='{=}'/></Count>") +
                tree_of("B", "<SubTree ID='C' _autoremap='true'/>") +
                tree_of("C", R"(<Count into='{@uses}'><Count into='{_private}'><Sequence>
                                  <Say text='{text}'/><SetBlackboard output_key='result' value='{text}'/>
                                </Sequence></Count></Count>)")};
    rig.set("given", "two");
    EXPECT_EQ(rig.tick(), "one two success");
    EXPECT_EQ(rig.get("first"), Value{"one"});
    EXPECT_EQ(rig.get("second"), Value{"two"});
    EXPECT_EQ(rig.get("uses"), Value{2});
    for (const char* local : {"A/own", "A#2/own", "C/_private", "C#2/_private"}) EXPECT_EQ(rig.get(local), Value{1});
}

TEST(Subtrees, FourDeepWithOneUsedTwicePassValuesInAndOutAndKeepTheirLocalsApart) {
    // Each adds its own digit to a key that has the same name in all of them.
    const auto level = [](const std::string& id, char digit, const std::string& inner) {
        return tree_of(id, "<Sequence><Script code='own := given * 10 + " + std::string{digit} + "'/>" + inner +
                               "<Count into='{@calls}'><Script code='result := answer'/></Count></Sequence>");
    };
    const auto call = [](const std::string& id) {
        return "<SubTree ID='" + id + "' given='{own}' result='{answer}'/>";
    };
    Rig rig{"<SubTree ID='A' given='{start}' result='{end}'/>",
            level("A", '1', call("B")) + level("B", '2', call("C")) +
                level("C", '3', "<SubTree ID='D' given='7' result='{@aside}'/>" + call("D")) +
                level("D", '4', "<Script code='answer := own'/>")};
    rig.set("start", 9);
    EXPECT_EQ(rig.tick(), "success");
    for (const auto& [key, value] : {std::pair{"start", "9"},
                                     {"end", "91234"},
                                     {"aside", "74"},
                                     {"calls", "5"},
                                     {"A/own", "91"},
                                     {"B/own", "912"},
                                     {"C/own", "9123"},
                                     {"D/own", "74"},
                                     {"D#2/own", "91234"}})
        EXPECT_EQ(rig.get(key).text(), value) << key;
}

TEST(Subtrees, TakeDefaultsFromTheirBlackboardOrTheModel) {
    const std::string declared = "<Blackboard><Key name='word' type='name' default='plain'/></Blackboard>";
    EXPECT_EQ(Rig("<Sequence><SubTree ID='A'/><SubTree ID='A' word='7'/></Sequence>",
                  tree_of("A", declared + "<Say text='{word}'/>"))
                  .tick(),
              "plain 7 success");
    EXPECT_EQ(Rig("<SubTree ID='A'/>", tree_of("A", "<Action ID='Say' text='{word}'/>") +
                                           R"(<TreeNodesModel><SubTree ID='A'>
                                                <input_port name='word' default='modelled'>Its help</input_port>
                                              </SubTree></TreeNodesModel>)")
                  .tick(),
              "modelled success");
}

TEST(Subtrees, ALiteralMustFitADeclaredKeyAndDoesNotNarrowIt) {
    const std::string visit =
        tree_of("A", "<Blackboard><Key name='goal' type='place'/></Blackboard><Move to='{goal}'/>");
    EXPECT_EQ(must(compile_nodes("<SubTree ID='A' goal='1;2;3'/>", visit)).find_key("A/goal")->types.text(),
              "vector or agent");
    EXPECT_TRUE(fails_with(compile_nodes("<SubTree ID='A' goal='home'/>", visit), "t.xml:2: error: the key 'A/goal'"));
    EXPECT_TRUE(fails_with(compile_nodes("<SubTree ID='A' gaol='{x}'/>", visit), "has no key 'gaol'"));
}

TEST(Subtrees, WarnOfKeysThatAreNotConnected) {
    Report warnings;
    must(compile_nodes("<SubTree ID='A' wrd='hi'/>", tree_of("A", "<Say text='{word}'/>"), &warnings));
    ASSERT_EQ(warnings.diagnostics().size(), 2U);
    EXPECT_EQ(warnings.diagnostics()[0].text(),
              "t.xml:2: warning: the tree 'A' has no key 'wrd'; did you mean 'word'?");
    EXPECT_TRUE(warnings.diagnostics()[1].text().starts_with("t.xml:4: warning: nothing writes the key 'word'"));
}

TEST(Types, AreInferredFromEveryUse) {
    const Tree tree = must(compile_nodes(R"(<Sequence>
        <SetBlackboard output_key='copy' value='{flag}'/><SetBlackboard output_key='flag' value='1'/><Flag value='{flag}'/>
        <SetBlackboard output_key='word' value='5'/><SetBlackboard output_key='word' value='five'/>
        <SetBlackboard output_key='count' value='5'/><Move to='{goal}'/><Compare key='free' is='set'/>
    </Sequence>)"));
    const auto type = [&](std::string_view key) { return tree.find_key(key)->types.text(); };
    EXPECT_EQ(type("copy"), "bool");
    EXPECT_EQ(type("word"), "name");
    EXPECT_EQ(type("count"), "number");
    EXPECT_EQ(type("goal"), "vector or agent");
    EXPECT_EQ(type("free"), "any");
    EXPECT_EQ(tree.find_key("nothing"), nullptr);
}

TEST(Types, DeclaredKeysStartAtTheirDefaults) {
    const Rig rig{"<AlwaysSuccess/>", R"(<Blackboard>
        <Key name='alert' type='number' default='2'/><Key name='mood' type='name' default='calm'/>
        <Key name='post' type='place' default='1;0;2'/><Key name='target' type='agent'/>
    </Blackboard>)"};
    EXPECT_EQ(rig.get("alert"), Value{2.0f});
    EXPECT_EQ(rig.get("mood"), Value{"calm"});
    EXPECT_EQ(rig.get("post"), Value(Vec3{1, 0, 2}));
    EXPECT_EQ(rig.get("target"), Value{});
}

TEST(Messages, NameTheLineAndTheCause) {
    const std::string board = "<Blackboard><Key name='target' type='agent'/></Blackboard>";
    struct Case {
        std::string nodes;
        std::string rest;
        std::string message;
    };
    const std::vector<Case> cases{
        {"<Sequnce><AlwaysSuccess/></Sequnce>", "", "2: error: there is no node 'Sequnce'; did you mean 'Sequence'?"},
        {"<Wait\n\nsecnds='1'/>", "", "4: error: Wait has no port 'secnds'; did you mean 'seconds'?"},
        {"<Wait/>", "", "2: error: Wait needs the port 'seconds'"},
        {"<Wait seconds='soon'/>", "", "2: error: Wait's port 'seconds' takes a number, not 'soon'"},
        {"<Wait seconds='1e99'/>", "", "2: error: Wait's port 'seconds' takes a number"},
        {"<Sleep msec='1.5'/>", "", "2: error: Sleep's port 'msec' takes an integer"},
        {"<Move to='1;2;3' speed='11'/>", "", "2: error: Move's port 'speed' must be from 0.1 to 10, not 11"},
        {"<Act id='{a}'/>", "", "2: error: Act's port 'id' takes a constant, not a key"},
        {"<Say text='{a'/>", "", "2: error: the key in Say's port 'text' lacks its closing brace"},
        {"<Say text='{}'/>", "", "2: error: a key needs a name"},
        {"<Act id='a' then='sucess'/>", "", "2: error: Act's port 'then' is one of running, success"},
        {"<Wait seconds='1'\nseconds='2'/>", "", "3: error: <Wait> has the attribute 'seconds' twice"},
        {"<Inverter/>", "", "2: error: Inverter needs exactly one child, but has 0"},
        {"<Count/>", "", "2: error: Count needs exactly one child, but has 0"},
        {"<Sequence/>", "", "2: error: Sequence needs at least one child"},
        {"<IfThenElse><AlwaysSuccess/></IfThenElse>", "", "2: error: IfThenElse needs 2 or 3 children"},
        {"<AlwaysSuccess><AlwaysSuccess/></AlwaysSuccess>", "", "2: error: AlwaysSuccess takes no children"},
        {"<AlwaysSuccess/>\n<AlwaysSuccess/>", "", "3: error: the tree 'Main' has a second root node"},
        {"<Sequence>\n\n Wait/><AlwaysSuccess/></Sequence>", "", "4: error: stray text 'Wait/>' in <Sequence>"},
        {"<Sequence>", "", "3: error: this is not valid XML"},
        {"<Script code='a:=1;\n b:=)'/>", "", "3: error: the expression has ')' where a value should be"},
        {"<AlwaysSuccess _skipif='a'/>", "", "2: error: AlwaysSuccess has no port '_skipif'; did you mean '_skipIf'?"},
        {"<SubTree ID='Main'/>", "", "2: error: the tree 'Main' is recursive: it contains itself (Main > Main)"},
        {"<SubTree ID='A'/>", tree_of("A", "<SubTree ID='Main'/>"), "4: error: the tree 'Main' is recursive"},
        {"<SubTree ID='Chse'/>", tree_of("Chase", "<AlwaysSuccess/>"),
         "2: error: there is no tree 'Chse'; did you mean 'Chase'?"},
        {"<AlwaysSuccess/>", tree_of("Unused", "<Nonsense/>"), "4: error: there is no node 'Nonsense'"},
        {"<AlwaysSuccess/>", tree_of("Main", "<AlwaysSuccess/>"),
         "4: error: there is already a tree with the ID 'Main'"},
        {"<Move to='{taget}'/>", board,
         "2: error: the key 'taget' is not in the <Blackboard> of 'Main'; did you mean 'target'?"},
        {"<Wait seconds='{target}'/>", board,
         "2: error: the key 'target' is an agent (declared at line 4), but Wait's"},
        {"<SetBlackboard output_key='target' value='x'/>", board, "2: error: the key 'target' is an agent"},
        {"<Compare key='target' is='less' value='{target}'/>", board, "2: error: the key 'target' is an agent"},
        {"<Sequence><Flag value='{a}'/>\n<Say text='{a}'/></Sequence>", "",
         "3: error: the key 'a' is a bool (from its use at line 2)"},
        {"<AlwaysSuccess/>", "<Blackboard><Key name='a' type='vectr'/></Blackboard>", "4: error: a key's type is"},
        {"<AlwaysSuccess/>", "<Blackboard><Key name='a' type='bool' default='2'/></Blackboard>",
         "4: error: the default of 'a'"},
        {"<Compare key='a' is='equal'/>", "", "2: error: is=\"equal\" needs a value"},
        {"<Compare key='a' is='set' value='1'/>", "", "2: error: is=\"set\" takes no value"},
        {"<Sequence><Observe key='a' is='set' aborts='both'><Act id='a'/></Observe></Sequence>", "",
         "2: error: aborts=\"both\" needs a Fallback"},
        {"<AlwaysSuccess/>", "<include path='missing.xml'/>", "4: error: cannot include"},
    };
    for (const Case& bad : cases)
        EXPECT_TRUE(fails_with(compile_nodes(bad.nodes, bad.rest), "t.xml:" + bad.message)) << bad.nodes;
}

TEST(Messages, ComeAllAtOnceAndOnlyOnce) {
    const Result<Tree> tree =
        compile_nodes("<Sequnce>\n<Wait/>\n<SubTree ID='A'/><SubTree ID='A'/></Sequnce>", tree_of("A", "<Nope/>"));
    ASSERT_FALSE(tree);
    std::vector<int> lines;
    for (const Diagnostic& problem : tree.error().diagnostics()) lines.push_back(problem.line);
    EXPECT_EQ(lines, (std::vector{2, 3, 6}));
}

TEST(Files, ThatAreNoTreeAreRefused) {
    for (const char* text : {"", "hello", "<", "<root/>", "<tree/>", "<root><BehaviorTree/></root>", "<root/><root/>"})
        EXPECT_FALSE(compile(text, test_nodes())) << text;
    const std::string whole = file_of("<Wait seconds='1'/>");
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_FALSE(compile(whole.substr(0, size), test_nodes())) << size;
}

TEST(Files, ChooseTheirMainTree) {
    const std::string trees = tree_of("Part", "<AlwaysSuccess/>") + tree_of("Whole", "<SubTree ID='Part'/>");
    EXPECT_EQ(must(compile("<root>" + trees + "</root>", test_nodes())).name(), "Whole");
    EXPECT_EQ(must(compile("<root main_tree_to_execute='Part'>" + trees + "</root>", test_nodes())).name(), "Part");
    EXPECT_EQ(must(compile("<root>" + trees + "</root>", test_nodes(), {.main_tree = "Part"})).name(), "Part");
    EXPECT_TRUE(
        fails_with(compile("<root main_tree_to_execute='Hole'>" + trees + "</root>", test_nodes()), "'Whole'?"));
    EXPECT_TRUE(fails_with(compile("<root>" + trees + tree_of("Other", "<AlwaysSuccess/>") + "</root>", test_nodes()),
                           "main_tree_to_execute"));
}

TEST(Files, IncludeEachOtherOnceAndReportTheirOwnLines) {
    const troupe::test::ScratchFolder folder;
    const std::string main = folder.write("main.xml", file_of("<SubTree ID='A'/>", "<include path='sub\\a.xml'/>"));
    folder.write("sub/a.xml", "<root><include path='b.xml'/><include path='../main.xml'/>" +
                                  tree_of("A", "<SubTree ID='B'/>") + "</root>");
    folder.write("sub/b.xml", "<root>\n" + tree_of("B", "<Say text='b'/>") + "</root>");
    EXPECT_EQ(Rig{must(compile_file(main, test_nodes()))}.tick(), "b success");
    folder.write("sub/b.xml", "<root>\n" + tree_of("B", "<Say/>") + "</root>");
    EXPECT_TRUE(fails_with(compile_file(main, test_nodes()), "b.xml:2: error: Say needs"));
}

TEST(Fingerprint, IgnoresSpellingAndSeesMeaning) {
    const auto print = [](std::string_view nodes) { return must(compile_nodes(nodes)).fingerprint(); };
    const std::uint64_t plain = print("<Wait seconds='{a}' deviation='1'/>");
    EXPECT_EQ(print("<!-- rest -->\r\n  <Action deviation=\" 1 \" ID='Wait'\n seconds='{ a }'></Action>"), plain);
    EXPECT_EQ(
        must(compile("\xEF\xBB\xBF" + file_of("<Wait seconds='{a}' deviation='1'/>"), test_nodes())).fingerprint(),
        plain);
    EXPECT_NE(print("<Wait seconds='{a}' deviation='2'/>"), plain);
    EXPECT_NE(print("<Wait seconds='{b}' deviation='1'/>"), plain);
    EXPECT_NE(print("<Sequence><Sequence><AlwaysSuccess/></Sequence><AlwaysFailure/></Sequence>"),
              print("<Sequence><Sequence><AlwaysSuccess/><AlwaysFailure/></Sequence></Sequence>"));
}

TEST(Limits, DepthCountsSubtrees) {
    Rig deepest{inverted(999, "<Act id='a'/>")};
    EXPECT_EQ(deepest.tick(), "+a");
    EXPECT_EQ(deepest.remove(), "!a");
    EXPECT_TRUE(fails_with(compile_nodes(inverted(1000, "<AlwaysSuccess/>")), "deeper than 1000"));
    EXPECT_TRUE(fails_with(compile_nodes(inverted(200'000, "<AlwaysSuccess/>")), "deeper than 1000"));
    EXPECT_TRUE(
        fails_with(compile_nodes(inverted(600, "<SubTree ID='A'/>"), tree_of("A", inverted(600, "<AlwaysSuccess/>"))),
                   "deeper than 1000"));
}

TEST(Limits, SubtreesThatMultiplyAreRefused) {
    const auto doubling = [](int levels, const std::string& leaf) {
        std::string trees = tree_of("T0", leaf);
        for (int level = 1; level <= levels; ++level) {
            const std::string use = "<SubTree ID='T" + std::to_string(level - 1) + "'/>";
            trees += tree_of("T" + std::to_string(level),
                             std::string{"<Sequence>"}.append(use).append(use).append("</Sequence>"));
        }
        return compile_nodes("<SubTree ID='T" + std::to_string(levels) + "'/>", trees);
    };
    EXPECT_TRUE(fails_with(doubling(60, "<AlwaysSuccess/>"), "more than 50000 nodes"));
    EXPECT_TRUE(fails_with(doubling(10, "<Say text='" + std::string(100'000, 'a') + "'/>"), "bytes of attributes"));
}

TEST(Registry, DescribesPortsFromTheFieldList) {
    const NodeInfo& act = *test_nodes().find("Act");
    EXPECT_EQ(act.help, "Runs for a while");
    ASSERT_EQ(act.ports.size(), 3U);
    EXPECT_TRUE(act.ports[0].required);
    EXPECT_EQ(act.ports[1].default_value, Value{-1});
    EXPECT_EQ(act.ports[1].range.value_or(Range{0.0, 0.0}).max, 100);
    EXPECT_EQ(act.ports[1].help, "How long it runs");
    EXPECT_EQ(act.ports[2].default_value, Value{"success"});
    EXPECT_EQ(act.ports[2].choices.size(), 4U);

    const NodeInfo& count = *test_nodes().find("Count");
    EXPECT_EQ(count.kind, NodeKind::service);
    EXPECT_EQ(count.ports[1].direction, Direction::out);
    EXPECT_EQ(count.ports[2].name, "interval");
    EXPECT_EQ(count.ports[2].default_value, Value{0.0f});
    EXPECT_EQ(test_nodes().find("Flag")->kind, NodeKind::condition);
    EXPECT_EQ(test_nodes().find("Nothing"), nullptr);
}

struct Linger {
    float seconds = 2.0f;
    struct State {
        Tick until{};
        void fields(auto& f) { f("until", until); }
    };
    void fields(auto& f) { f("seconds", seconds, Range{0.0f, 600.0f}); }
    void start(Context& c, State& s) const { s.until = c.now() + c.ticks(seconds); }
    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): as the manual writes it.
    Status tick(Context& c, State& s) const { return c.now() < s.until ? Status::running : Status::success; }
};

TEST(Registry, NeedNotOutliveItsTreesAndCopiesThePrototype) {
    Tree tree;
    {
        Registry nodes;
        nodes.add<Linger>("linger");
        nodes.add("linger", "Replaces the first", Linger{.seconds = 0.3f});
        tree = must(compile(file_of("<linger/>"), nodes));
    }
    Rig rig{tree};
    EXPECT_EQ(rig.tick(3), "");
    EXPECT_EQ(rig.tick(), "success");
}

} // namespace
} // namespace troupe::brain::test
