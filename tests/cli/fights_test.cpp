// Games, fights and spatial queries from the command line.
#include "program.h"

namespace troupe::test {
namespace {

class Fights : public ProgramTest {
protected:
    /// `b` stands 6 m from `a`, which runs a tree.
    void stage(const std::string& nodes, const std::string& rest = {}) {
        folder.write("l.blocks", "box -10 -1 -10  10 0 10\nmirror x\nmarker east|west 3 0 0  -1 0 0\n");
        folder.write("t.xml", nodes);
        folder.write("s.toml", "level = 'l.blocks'\n" + rest + R"(
[variables]
harm = 0.5
[[weapons]]
name = "gun"
damage = "$harm"
[[agents]]
name = "b"
position = "east"
faction = "b"
fighter = { weapons = ["gun"] }
[[agents]]
name = "a"
like = "b"
position = "west"
faction = "a"
behavior = "t.xml"
)");
    }
    static std::string native(const std::string& nodes) {
        return "<root BTCPP_format='4'><BehaviorTree ID='T'>" + nodes + "</BehaviorTree></root>";
    }
};

TEST_F(Fights, ASaveGoesOnWithTheSettingsThatItWasMadeWith) {
    const std::string settings = " --set player=none --set waves.max_alive=2";
    succeed("sim waves --seconds 2 --save half.save" + settings);
    EXPECT_EQ(json("sim waves --seconds 2 --load half.save").at(0).at("/hash"),
              json("sim waves --seconds 4" + settings).at(0).at("/hash"));
}

TEST_F(Fights, WavesAndRoundsAreInTheEvents) {
    succeed("sim waves --seconds 3 --set first_wave=10 --set waves.boss_after=0 --events w.jsonl");
    for (const char* part : {R"("wave":10,"budget":311.18)", R"("wave":10,"boss":true,"breed")",
                             R"("boss":false,"points":)", R"("movement":")"})
        EXPECT_TRUE(contains(folder.read("w.jsonl"), part));
    const Record end = json("sim duel --seconds 200 --set mode=watch --set winning_score=1 --events d.jsonl").at(0);
    EXPECT_TRUE(contains(folder.read("d.jsonl"), R"("winner":")" + end.at("/game/winner") + '"'));
    EXPECT_TRUE(contains(folder.read("d.jsonl"), R"("move":"attack","name":"backhand")"));
    folder.write("foes.csv", "Type;Health\nrat;2-4\nbat;1\n");
    EXPECT_TRUE(contains(succeed("check foes.csv"), "a table of 2 types"));
    EXPECT_TRUE(refuses("sim duel --set difficulty=brutal", 1, "is easy, normal or hard, not 'brutal'"));
}

TEST_F(Fights, AGameRunsByItsNameAndEndsWithAScoreboard) {
    EXPECT_TRUE(contains(succeed("sim arena --seconds 20 --picture run.svg"), "kills  deaths"));
    EXPECT_GT(folder.read("run.svg").size(), 10'000U);
    const Record end =
        json("sim flag --seconds 200 --set winning_score=1 --set agents.blue.count=0 --events e.jsonl").at(0);
    EXPECT_LT(number(end, "/seconds"), 100);
    EXPECT_EQ(end.at("/game/winner"), "red");
    EXPECT_TRUE(contains(folder.read("e.jsonl"), R"("team":"red")"));
    EXPECT_TRUE(refuses("sim arena --set player=me", 1, "is bot or none, not 'me'"));
}

TEST_F(Fights, TheSkirmishExampleIsATeamFightFromData) {
    const Record end = json("sim " TROUPE_EXAMPLES "/skirmish --seconds 40").at(0);
    EXPECT_GT(number(end, "/scores/0/kills"), 0);
    EXPECT_EQ(number(end, "/faults") + number(end, "/stuck"), 0);
}

TEST_F(Fights, VariablesAndLikenessesSetUpFightersAndEventsNameThem) {
    stage(native("<Fire><AlwaysRunning/></Fire>"));
    EXPECT_EQ(number(json("sim s.toml --seconds 3 --set harm=0.25 --events e.jsonl").at(0), "/scores/0/hits"), 4);
    EXPECT_TRUE(contains(folder.read("e.jsonl"), R"("type":"died","agent":"b","by":"a","weapon":"gun")"));
    EXPECT_TRUE(refuses("check s.toml --set agents.a.like=c", 1, "no earlier [[agents]] table is named 'c'"));
    EXPECT_TRUE(refuses("check s.toml --set 'weapons.gun.rate=$hram'", 1, "did you mean 'harm'?"));
}

TEST_F(Fights, AFriendOrAnOccluderInTheWayHoldsTheFire) {
    const auto pellets = [&](const std::string& rest) {
        stage(native("<Fire><AlwaysRunning/></Fire>"), rest);
        return number(json("sim s.toml --seconds 2").at(0), "/scores/0/pellets");
    };
    EXPECT_EQ(pellets(""), 2);
    EXPECT_EQ(pellets("[[agents]]\nposition = [0, 0, 0]\nfaction = 'a'\nfighter = {}\n"), 0);
    EXPECT_EQ(pellets("[[occluders]]\nname = 'screen'\nfrom = [0, 0, -2]\nto = [0, 0, 2]\n"), 0);
}

TEST_F(Fights, CryEnginesNodesQueryMoveAndShoot) {
    folder.write("q.lua", R"(AI.RegisterTacticalPointQuery { Name = "Away", {
        Generation = { grid_around_puppet = 4 }, Conditions = { visible_from_attentionTarget = true },
        Weights = { distance_from_attentionTarget = 1 } } })");
    stage(
        R"(<BehaviorTree><Root><Sequence><MonitorCondition condition="HasTarget"/><QueryTPS name="Away" register="RefPoint"/>
        <Move to="RefPoint" speed="Run" fireMode="Aim"/><Shoot at="Target" fireMode="Burst" duration="2"/><Halt/></Sequence></Root></BehaviorTree>)",
        "scripts = ['q.lua']\n");
    succeed("sim s.toml --seconds 10 --events e.jsonl");
    std::vector<Record> events = parse_json_lines(folder.read("e.jsonl"));
    std::erase_if(events,
                  [](const Record& event) { return event.at("/type") != "arrived" && event.at("/type") != "died"; });
    ASSERT_EQ(events.size(), 2U);
    EXPECT_NEAR(number(events[0], "/position/0"), -7, 0.5);
    EXPECT_EQ(events[1].at("/by"), "a");
}

TEST_F(Fights, CryEnginesOtherCombatNodesUseTheirWeapons) {
    for (const auto& [node, sign] :
         std::map<std::string, std::string>{{"<ShootFromCover duration='1' fireMode='Burst'/>", R"("weapon":"gun")"},
                                            {"<FlyShoot/>", R"("weapon":"gun")"},
                                            {"<ThrowGrenade type='frag' timeout='3'/>", R"("weapon":"frag")"},
                                            {"<Melee/>", R"("weapon":"melee")"},
                                            {"<ClearTargets/>", R"("type":"forgot","agent":"a")"}}) {
        stage("<BehaviorTree><Root><Sequence><MonitorCondition condition='HasTarget'/>"
              "<ExecuteLua code='entity.Cover = entity:GetWorldPos()'/>" +
                  node + "<Halt/></Sequence></Root></BehaviorTree>",
              "[[weapons]]\nname = 'frag'\nspeed = 14\ngravity = 9.8\nblast = 2\n[[weapons]]\nname = 'melee'\nrange = "
              "9\n");
        succeed(R"(sim s.toml --seconds 3 --events e.jsonl --set 'agents.a.fighter.weapons=["gun", "frag", "melee"]')");
        EXPECT_TRUE(contains(folder.read("e.jsonl"), sign)) << node;
    }
}

TEST_F(Fights, AQueryIsExplainedPointByPoint) {
    folder.write("q.toml", "[[queries]]\nname = 'far'\ngenerate = [{ type = 'circle', radius = 2, count = 4 }]\n"
                           "tests = [{ type = 'distance', to = 'target', min = 5, weight = 2 }]\n");
    stage(native("<AlwaysRunning/>"), "scripts = ['q.toml']\n");
    const std::string ask = "query s.toml far --agent a --seconds 1";
    const Record answer = json(ask).at(0);
    EXPECT_NEAR(number(answer, "/points/0/tests/0/value"), 8, 0.05);
    EXPECT_EQ(number(answer, "/points/0/score"), 2);
    EXPECT_EQ(answer.at("/points/3/tests/0/drops"), "true");
    EXPECT_TRUE(contains(succeed(ask + " --picture q.png"), "'distance to target' drops 1 point."));
    EXPECT_EQ(json(ask + " --set queries.far.tests.0.min=9").at(0).at("/found"), "false");
    EXPECT_TRUE(contains(succeed("query s.toml far"), "The context 'target' is empty"));
    EXPECT_TRUE(refuses("query s.toml fra", 1, "did you mean 'far'?"));
    folder.write("q.toml", "[[queries]]\nname = 'far'\n\ngenerate = [{ type = 'cirlce' }]\n");
    EXPECT_TRUE(refuses("check q.toml", 1, "q.toml:4: error: in the query 'far': there is no generator 'cirlce'"));
}

TEST_F(Fights, ALevelInBlocksIsExportedWithItsMarkers) {
    stage(native("<AlwaysRunning/>"));
    succeed("export l.blocks --solids -o l.glb");
    EXPECT_EQ(json("sim s.toml --seconds 1 --set level=l.glb").at(0).at("/agents"), "2");
    folder.write("l.blocks", "box 0 0 0 9 1 9\r\n\r\nrmap x 0 0 0 1 1 1\nbox 1 2 3\n");
    EXPECT_TRUE(refuses("check l.blocks", 1, "l.blocks:3: error"));
    EXPECT_TRUE(refuses("check l.blocks", 1, "l.blocks:4: error: two opposite corners are six numbers"));
}

} // namespace
} // namespace troupe::test
