// Lua: snippets, nodes from files, the sandbox and its limits.
#include "support/results.h"
#include "support/rig.h"
#include "support/scratch_folder.h"

#include <troupe/core/jobs.h>
#include <troupe/script/lua.h>

#include <cmath>

namespace troupe::script {
namespace {

using brain::Tree;
using brain::Value;
using brain::test::file_of;
using brain::test::Rig;
using test::fails_with;
using test::must;

class Lua : public testing::Test {
protected:
    Lua() { add_lua(registry); }

    Result<Tree> compile(const std::string& nodes, const std::string& script = {}) {
        folder.write("n.lua", script);
        const std::string file = folder.write("t.xml", file_of(nodes, script.empty() ? "" : "<include path='n.lua'/>"));
        return brain::compile_file(file, registry, &warnings);
    }
    Rig rig_of(const std::string& nodes, const std::string& script = {}) { return Rig{must(compile(nodes, script))}; }
    static std::string snippet(const std::string& code) { return "<Lua><![CDATA[" + code + "]]></Lua>"; }
    /// What the code prints.
    std::string run(const std::string& code, const std::string& script = {}) {
        std::string said = rig_of(snippet(code), script).tick();
        return said.starts_with("log:") && said.ends_with(" success") ? said.substr(4, said.size() - 12) : said;
    }

    brain::Registry registry = brain::test::test_nodes();
    test::ScratchFolder folder;
    Report warnings;
};

testing::AssertionResult has(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos ? testing::AssertionSuccess() : testing::AssertionFailure() << text;
}

const char* const knock = R"(action "Knock" {
  ports = { times = 3, door = input "name", total = output "integer" }, state = { done = 0 },
  start = function(self) log("at", self.door) end,
  tick = function(self)
    self.done = self.done + 1
    self.total = self.done
    if self.done >= self.times then return SUCCESS end
  end,
  halt = function(self) log("stopped after", self.done) end,
})";

TEST_F(Lua, SnippetsReadAndWriteKeysOfEveryType) {
    Rig rig = rig_of("<Sequence><LuaCondition code='bb.n > 1'/>" + snippet(R"(
        -- bb.commented is no key
        bb.n, bb.word, bb["odd name"], bb.who = bb.n + 1, "n is " .. bb.n, true, agent.id()
        bb.at = bb.at * 2 + vec(bb.at.y, 0, 0)
        bb.gone = nil
        return bb.n > 3 and SUCCESS or RUNNING)") +
                     "</Sequence>");
    rig.set("n", 2);
    rig.set("at", Vec3{0, 1, 0});
    rig.set("gone", 1);
    EXPECT_EQ(rig.tick(2), "success");
    EXPECT_EQ(rig.get("word"), Value{"n is 3"});
    EXPECT_EQ(rig.get("at"), (Value{Vec3{4, 4, 0}}));
    EXPECT_EQ(rig.get("odd name"), Value{true});
    EXPECT_EQ(rig.get("who"), Value{rig.agent});
    EXPECT_EQ(rig.get("gone"), Value{});
    EXPECT_EQ(rig.tree.find_key("commented"), nullptr);
}

TEST_F(Lua, AnActionKeepsItsStateInTheBlackboardAndGoesOnAfterASave) {
    Rig rig = rig_of("<Sequence><Knock door='inn' times='2' total='{n}'/><Knock door='mill'/></Sequence>", knock);
    EXPECT_EQ(rig.tick(2), "log:at inn log:at mill");
    EXPECT_EQ(rig.get("Knock#2/done"), Value{1});
    EXPECT_EQ(rig.get("n").text(), "2");
    Rig other = rig_of("<Sequence><Knock door='inn' times='2' total='{n}'/><Knock door='mill'/></Sequence>", knock);
    must(other.load(rig.save()));
    EXPECT_EQ(other.tick(2), "success");
    EXPECT_EQ(rig.remove(), "log:stopped after 1");
}

TEST_F(Lua, DefinesConditionsServicesAndSlowExits) {
    Rig rig = rig_of("<Tire level='{level}'><Fallback><Observe when='level > 2' aborts='lower'><Tired "
                     "level='{level}'/></Observe><Nap/></Fallback></Tire>",
                     R"(
        service "Tire" { interval = 0.1, ports = { level = output "number" }, update = function(self) self.level = (self.level or 0) + 1 end }
        condition "Tired" { ports = { level = input "number" }, check = function(self) return self.level end }
        action "Nap" { state = { "woke" }, tick = function() end,
          leave = function(self) self.woke = self.woke or stamp() return since(self.woke) >= 0.2 or nil end })");
    EXPECT_EQ(rig.tick(4), "");
    EXPECT_EQ(rig.tick(), "success");
}

TEST_F(Lua, AnEditOfAScriptRestartsItsNodes) {
    Rig rig = rig_of("<Parallel><Knock door='inn' times='9'/><Act id='a'/></Parallel>", knock);
    rig.tick(2);
    EXPECT_EQ(rig.replace(must(compile("<Parallel><Knock door='inn' times='9'/><Act id='a'/></Parallel>",
                                       std::string{knock} + "\n-- edited"))),
              "log:stopped after 2");
    EXPECT_EQ(rig.tick(), "log:at inn");
}

TEST_F(Lua, AnErrorFailsItsNodeWithALineAndChangesNothing) {
    Rig rig = rig_of("<Fallback>" + snippet("bb.n = math.random(9); log('half')\n\nlocal x = nil + 1") +
                     "<Say text='next'/></Fallback>");
    Random before = rig.random;
    EXPECT_EQ(rig.tick(), "fault:4:attempt to perform arithmetic on a nil value next success");
    EXPECT_EQ(rig.get("n"), Value{});
    EXPECT_EQ(rig.random.next(), before.next());
    EXPECT_TRUE(has(run("helper()", "\n\n\n\nfunction helper() error('no') end"), "fault:5:no failure"));
    EXPECT_TRUE(has(
        rig_of("<Bad/>", "action 'Bad' { ports = { speed = 1 },\ntick = function(self) return self.sped end }").tick(),
        "fault:2:this node has no port, state or key 'sped'; did you mean 'speed'?"));
    EXPECT_TRUE(
        has(rig_of("<Sequence><Wait seconds='{n}' _skipIf='true'/>" + snippet("bb.n = 'long'") + "</Sequence>").tick(),
            "cannot hold 'long'"));
}

TEST_F(Lua, MistakesThatShowWithoutRunningDoNotLoad) {
    EXPECT_TRUE(fails_with(compile(snippet("x = 1\nif x then")), "t.xml:3: error: 'end' expected"));
    for (const auto& [script, cause] : std::vector<std::pair<std::string, std::string>>{
             {"\nlocal = 1", "n.lua:2: error: <name> expected"},
             {"\naction 'A' { tikc = function() end }",
              "n.lua:2: error: in the action 'A': there is no field 'tikc'; did you mean 'tick'?"},
             {"action 'A' { tick = print, ports = { p = input 'numbr' } }", "did you mean 'number'?"},
             {"action 'Wait' { tick = print }", "there is already a node 'Wait'"},
             {"\n\nlog(now())", "n.lua:3: error: there is no agent while a file loads"},
             {"while true do end", "n.lua:1: error: the script took over 200000 steps"},
             {"local words = ('a b'):gmatch('%a') function word() return words() end", "cannot keep an iterator"},
             {"step = pairs({1, 2})", "cannot keep an iterator"},
             {"\x1bLua", "n.lua"}})
        EXPECT_TRUE(fails_with(compile("<AlwaysSuccess/>", script), cause)) << script;
    EXPECT_TRUE(fails_with(compile(snippet("bb.at.y = 7")), "setting a part of 'at' would be lost"));
    EXPECT_TRUE(fails_with(compile("<Knock/>", knock), "Knock needs the port 'door'"));
}

TEST_F(Lua, HasNoWayOut) {
    EXPECT_EQ(run("print(io, os, require, package, load, dofile, loadfile, debug, coroutine, collectgarbage, rawset, "
                  "string.dump, "
                  "(''). dump, _G, getmetatable(''), math.randomseed)"),
              "nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil");
}

TEST_F(Lua, EndlessWorkAndMemoryAreFaultsThatNoScriptCanCatch) {
    for (const char* code :
         {"while true do end", "while true do pcall(function() while true do end end) end",
          "local function f() return 1 + f() end f()",
          "local t = {} for i = 1, 1e9 do t[i] = {1, 2, 3, 4, 5, 6, 7, 8, 9} end",
          "local s = 'x' while true do s = s .. s end", "pcall(string.rep, 'x', 1e6) return true",
          "string.rep('', math.maxinteger)", "string.rep('a', 200):match('a-a-a-a-a-a-a-a-a-a-b')",
          "table.move({}, 1, math.maxinteger - 1, 2)",
          "table.insert(setmetatable({}, { __len = function() return 1 << 62 end }), 1, 1)",
          "while true do pairs({}) end", "local s = ('x'):rep(60000) while true do s:byte(1, 9000) end",
          "return SUCESS", "while true do log('x') end"}) {
        const std::string said = run(code);
        EXPECT_TRUE(said.starts_with("fault:2:") && said.ends_with(" failure")) << code << ": " << said;
    }
}

TEST_F(Lua, OrdinaryWorkIsWithinTheLimits) {
    EXPECT_EQ(run("print(('name = Bob the guard, who stands by the gate'):match('^%s*(%w+)%s*=%s*(.-)%s*$'))"),
              "name Bob the guard, who stands by the gate");
    EXPECT_EQ(run("print((('far away '):rep(9) .. '10, 20, 30'):match('(%d+),%s*(%d+),%s*(%d+)'))"), "10 20 30");
    EXPECT_EQ(
        run("local t, n = {}, 0 for i = 1, 200 do t['k' .. i] = i end for _, v in next, t do n = n + v end print(n)"),
        "20100");
    EXPECT_EQ(run("for i = 1, 1000 do pairs({1}) end"), "success");
    EXPECT_EQ(run("local t = {1, 2} table.insert(t, 3) table.insert(t, 1, 0) print(table.remove(t, 2), "
                  "table.remove(t), table.remove({}), table.concat(t, '+'))"),
              "1 3 nil 0+2");
}

TEST_F(Lua, ACallLeavesNothingBehindForTheNext) {
    const std::string script = "local count, list = 0, { 1, 2 }\nfunction bump() count = count + 1 end\nfunction "
                               "peek() return count, #list end\n"
                               "function grow() table.insert(list, 3) end\nfunction leak() stray = 1 end";
    for (const auto& [code, cause] :
         std::vector<std::pair<std::string, std::string>>{{"bump()", "the local 'count' belongs to its file"},
                                                          {"grow()", "fault:4:the field '3' cannot be set"},
                                                          {"leak()", "fault:5:the global 'stray' cannot be set"},
                                                          {"math.pi = 3", "cannot be set"},
                                                          {"setmetatable(math, nil)", "frozen"},
                                                          {"getmetatable(bb).x = 1", "attempt to index"},
                                                          {"mine = (mine or 0) + 1 log(mine)", "log:1 log:"}}) {
        Rig rig = rig_of("<Sequence><ForceSuccess>" + snippet(code) + "</ForceSuccess>" + snippet("log(peek())") +
                             "</Sequence>",
                         script);
        const std::string first = rig.tick();
        EXPECT_TRUE(has(first, cause));
        EXPECT_TRUE(has(first, "log:0 2 success"));
        EXPECT_EQ(rig.tick(), first);
    }
}

TEST_F(Lua, FrozenClassesAndTheLibraryStillWork) {
    const std::string script = R"(Base = {} Base.__index = Base
        function Base:greet() return "I am " .. self.name end
        function Base.__tostring(self) return self.name end
        hero = setmetatable({ name = "Hal" }, Base)
        sizes = { 3, 1, 2, zeta = true, alpha = false })";
    EXPECT_EQ(
        run("print(hero:greet(), hero, setmetatable({ name = 'Bo' }, Base):greet(), table.concat(sizes, '+'), {})",
            script),
        "I am Hal Hal I am Bo 3+1+2 table");
    EXPECT_EQ(run("local s = '' for k in pairs(sizes) do s = s .. k .. ',' end print(s, next(sizes, 3))", script),
              "1,2,3,alpha,zeta, alpha false");
    EXPECT_EQ(run("local t = { 'bb', 'c', 'aa', 'd', 'e' } table.sort(t, function(a, b) return #a < #b end) "
                  "print(table.unpack(t))"),
              "c d e bb aa");
    EXPECT_EQ(run("print(('%s=%05.1f'):format('x', 2.25 * 2), ('key = 12'):match('(%a+)%s*=%s*(%d+)'))"),
              "x=004.5 key 12");
}

TEST_F(Lua, MathAgreesWithTheStandardLibrary) {
    Rig rig = rig_of(snippet("local x = bb.x bb.sin, bb.atan, bb.acos, bb.exp, bb.log = math.sin(x), math.atan(x, -1), "
                             "math.acos(x / 9), math.exp(x), math.log(x + 9)"));
    for (int step = -16; step <= 16; ++step) {
        const float x = static_cast<float>(step) / 2;
        rig.set("x", x);
        ASSERT_EQ(rig.tick(), "success");
        for (const auto& [key, expected] : {std::pair{"sin", std::sin(x)},
                                            {"atan", std::atan2(x, -1.0f)},
                                            {"acos", std::acos(x / 9)},
                                            {"exp", std::exp(x)},
                                            {"log", std::log(x + 9)}})
            EXPECT_NEAR(*rig.get(key).get_if<float>(), expected, 2e-6f * std::max(1.0f, expected)) << key << x;
    }
}

TEST_F(Lua, CryEnginesSnippetsSeeTheEntity) {
    folder.write("n.lua", "function Entity:Brag() self.boasts = (self.boasts or 0) + 1 end");
    Rig rig{must(brain::compile_file(folder.write("m.xml", R"xml(<BehaviorTree><include path="n.lua"/><Root>
        <LuaWrapper onEnter="entity:SelectPrimaryWeapon()" onExit="Log('%d left', entity.ammo)"><Sequence>
          <ExecuteLua code="pos = entity.AI.combatMove.position -- where to
                            AI.SetRefPointPosition(entity.id, pos)
                            entity.ammo = 3; entity:Brag(); entity:SetEyeColor(1)"/>
          <LuaGate code="return entity.ammo == 3"><Act id="a" ticks="1"/></LuaGate>
          <AssertLua code="return entity.ammo == 4"/>
        </Sequence></LuaWrapper></Root></BehaviorTree>)xml"),
                                     registry, &warnings))};
    rig.set("AI.combatMove.position", Vec3{1, 2, 3});
    EXPECT_EQ(rig.tick(2), "+a -a log:3 left failure");
    EXPECT_EQ(rig.get("RefPoint"), (Value{Vec3{1, 2, 3}}));
    EXPECT_EQ(rig.get("WeaponDrawn"), Value{true});
    EXPECT_EQ(rig.get("boasts"), Value{1});
    ASSERT_EQ(warnings.diagnostics().size(), 1U);
    EXPECT_TRUE(has(warnings.diagnostics()[0].text(), "m.xml:5: warning: Troupe has no entity:SetEyeColor()"));
}

TEST_F(Lua, ExecuteLuaReportsAnErrorAndStillSucceeds) {
    Rig rig{must(brain::compile(R"xml(<BehaviorTree><Root><ExecuteLua code="error('no')"/></Root></BehaviorTree>)xml",
                                registry))};
    EXPECT_EQ(rig.tick(), "fault:1:no success");
}

TEST_F(Lua, ThreadsDoNotChangeTheResult) {
    const Tree tree = must(
        compile("<Sequence><Knock door='a' total='{n}'/>" + snippet("bb.word = 'w' .. math.random(50)") + "</Sequence>",
                knock));
    const auto hash_with = [&](Scheduler* scheduler) {
        brain::Brains brains;
        std::vector<Random> streams;
        for (std::uint32_t agent = 0; agent < 200; ++agent) {
            brains.add({agent, 1}, tree);
            streams.emplace_back(agent);
        }
        for (Clock clock; clock.now < 10; ++clock.now) {
            parallel_for(scheduler, streams.size(), 8, [&](Chunk chunk) {
                for (auto slot = static_cast<std::uint32_t>(chunk.begin); slot < chunk.end; ++slot)
                    brains.tick(slot, {clock, streams[slot]});
            });
        }
        EXPECT_TRUE(must(brains.get({7, 1}, "word")).is_set());
        Writer writer;
        brains.save(writer);
        return writer.hash();
    };
    ThreadPool pool{4};
    EXPECT_EQ(hash_with(&pool), hash_with(nullptr));
}

} // namespace
} // namespace troupe::script
