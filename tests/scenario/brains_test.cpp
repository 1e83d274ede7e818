// Scenarios with every kind of brain: reloading, saving, flow graphs, and CryEngine's files.
#include "fixture.h"

#include <troupe/core/jobs.h>
#include <troupe/scenario/cryengine.h>

namespace troupe::scenario {
namespace {

std::string errand(const std::string& nodes) {
    return "<root><BehaviorTree ID='Errand'>" + nodes + "</BehaviorTree></root>";
}

std::size_t logs_in(World& world, int ticks, std::string_view text) {
    std::size_t count = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        count += std::ranges::count(world.events().logs, text, &TextEvent::text);
    }
    return count;
}

TEST_F(ScenarioTest, ASubtreeIsEditedWhile200AgentsRunItAndABrokenEditChangesNothing) {
    folder.write("main.xml", R"(<root><include path="errand.xml"/><BehaviorTree ID="Main"><Parallel>
        <Sequence><Wait seconds="2"/><Log message="untouched"/></Sequence><SubTree ID="Errand" rests="{rests}"/></Parallel></BehaviorTree></root>)");
    const auto write_errand = [&](const std::string& work) {
        folder.write("errand.xml",
                     errand("<Fallback><Sequence><ScriptCondition code='rests == true'/><Wait seconds='1.25'/>"
                            "<Log message='rested'/><AlwaysRunning/></Sequence>" +
                            work + "</Fallback>"));
    };
    write_errand("<Sequence><MoveTo target='9,0,9' speed='0.1'/><Log message='old'/></Sequence>");
    World world =
        start("[[agents]]\nname = 'a'\ncount = 200\nradius = 0.15\nposition = [3, 0, 3]\nbehavior = 'main.xml'");
    for (int i = 1; i <= 200; ++i) must(world.set_key(world.find("a-" + std::to_string(i)), "rests", i % 2 == 0));
    run(world, 1);

    write_errand("<Sequence><Wait seconds='0.5'/><Log message='new'/><AlwaysRunning/></Sequence>");
    const std::vector<brain::Restart> restarts = must(loaded[0].reload(world));
    ASSERT_EQ(restarts.size(), 100U);
    EXPECT_EQ(restarts[0].branch, "Parallel > SubTree 'Errand' > Fallback > Sequence");
    EXPECT_EQ(view(world, "a-7").move_status, motion::MoveStatus::idle);
    EXPECT_EQ(logs_in(world, 10, "rested"), 100U);
    EXPECT_EQ(logs_in(world, 10, "new"), 100U);

    const std::uint64_t hash = world.hash();
    folder.write("errand.xml", errand("\n<Sequnce/>"));
    EXPECT_TRUE(fails_with(loaded[0].reload(world), "errand.xml:2: error"));
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(logs_in(world, 12, "untouched"), 200U);
}

TEST_F(ScenarioTest, ASaveFromBeforeAnEditSaysWhatStartsAgain) {
    const std::string cast = std::string{one_guard} + "behavior = 'errand.xml'";
    const auto tree = [](const std::string& goal) {
        return errand("<Parallel><Sequence><Wait seconds='2'/><Log message='on time'/></Sequence><MoveTo target='" +
                      goal + "'/></Parallel>");
    };
    folder.write("errand.xml", tree("9,0,9"));
    World before = start(cast);
    run(before, 1);
    folder.write("errand.xml", tree("2,0,9"));
    World after = start(cast);
    std::vector<brain::Restart> restarts;
    must(after.load(before.save(), &restarts));
    ASSERT_EQ(restarts.size(), 1U);
    EXPECT_EQ(restarts[0].branch, "Parallel > MoveTo");
    EXPECT_EQ(logs_in(after, 31, "on time"), 1U);
    run(after, 9);
    EXPECT_LT(distance(view(after, "guard").position, {2, 0, 9}), 0.5f);
}

TEST_F(ScenarioTest, NamesInFlowGraphsAndTreesAreChecked) {
    folder.write("rules.xml", "<FlowGraph>\n<AreaTrigger name='a' area='porhc'/>\n<Spawn name='b' template='gaurd' "
                              "at='gat'/><Wire from='a' to='b'/></FlowGraph>");
    folder.write("errand.xml", errand("\n<SetLink link='door'/>"));
    const auto result = load("flows = ['rules.xml']\n[[triggers]]\nname = 'porch'\nposition = 'gate'\nradius = 1\n" +
                             std::string{one_guard} + "behavior = 'errand.xml'");
    EXPECT_TRUE(fails_with(result, "rules.xml:2: error: the scenario has no trigger 'porhc'; did you mean 'porch'?"));
    EXPECT_TRUE(fails_with(result, "rules.xml:3: error: the scenario has no template 'gaurd'; did you mean 'guard'?"));
    EXPECT_TRUE(fails_with(result, "no place 'gat'; did you mean 'gate'?"));
    EXPECT_TRUE(fails_with(result, "errand.xml:2: warning: the scenario has no link 'door'"));
    EXPECT_TRUE(fails_with(load("flows = ['errand.xml']"), "s.toml:2: error: 'errand.xml' is a behaviour"));
    EXPECT_TRUE(fails_with(load(std::string{one_guard} + "behavior = 'rules.xml'"), "list it in 'flows'"));
    EXPECT_TRUE(
        fails_with(load("[[triggers]]\nname = 'a'\nradius = 1"), "either 'corners', or 'position' and 'radius'"));
}

TEST_F(ScenarioTest, FactionsComeFromCryEnginesFile) {
    const std::string path = folder.write("Factions.xml", R"(<Factions>
        <Faction name="Grunts"><Reaction faction="civilians" reaction="Friendly "/><Reaction faction="Alien" reaction="neutral"/></Faction>
        <Faction name="Civilians" defualt="neutral"/></Factions>)");
    const std::vector<CryFaction> factions = must(read_cry_factions(path));
    EXPECT_EQ(factions.at(0).reactions.at("Civilians"), sense::Attitude::friendly);
    EXPECT_EQ(factions.at(1).usual, sense::Attitude::neutral);
    folder.write("errand.xml", errand("<Perceive target='{enemy}'><AlwaysRunning/></Perceive>"));
    World world = start("factions = 'Factions.xml'\n" + std::string{one_guard} +
                        "behavior = 'errand.xml'\n"
                        "faction = 'grunts'\n[[agents]]\nname = 'b'\nposition = [2, 0, 6]\nfaction = 'Civilians'\n"
                        "[[agents]]\nname = 'c'\nposition = [3, 0, 6]\nfaction = 'Bandits'");
    EXPECT_TRUE(warned("Factions.xml:2: warning: the faction 'Alien' is not declared"));
    EXPECT_TRUE(warned("the faction 'Bandits' is not declared in 'Factions.xml'"));
    EXPECT_EQ(view(world, "guard").faction, "Grunts");
    run(world, 1);
    EXPECT_EQ(must(world.key(world.find("guard"), "enemy")), brain::Value{world.find("c")}) << "the civilian is nearer";
}

TEST_F(ScenarioTest, SizesComeFromCryEnginesVoxelCounts) {
    folder.write("Navigation.xml", R"(<Navigation version="6"><AgentTypes>
        <AgentType name="Small" voxelSize="0.125, 0.125, 0.125" radius="2" height="8"/>
        <AgentType name="Medium" voxelsize="0.125,0.125,0.25" radius="4" height="8" climbableHeight="3" climbableInclineGradient="1.0">
          <SmartObjectUserClasses><SmartObjectUserClass name="Human"/></SmartObjectUserClasses></AgentType></AgentTypes></Navigation>)");
    const AgentSize size =
        must(load("navigation = 'Navigation.xml'\nagent_type = 'Medium'\nnavmesh.climb = 0.5")).navmesh().agent_size();
    EXPECT_EQ((std::array{size.radius, size.height, size.climb, size.slope}), (std::array{0.5f, 2.0f, 0.5f, 45.0f}));
    EXPECT_TRUE(fails_with(load("navigation = 'Navigation.xml'\nagent_type = 'Smal'"), "did you mean 'Small'?"));
    folder.write("Navigation.xml", "<Navigation><AgentTypes>\n<AgentType name='A' voxelSize='1' radius='400' "
                                   "height='2'/></AgentTypes></Navigation>");
    EXPECT_TRUE(fails_with(load("navigation = 'Navigation.xml'"), "Navigation.xml:2: error: sizes count voxels"));
}

class Examples : public testing::TestWithParam<const char*> {
protected:
    static Scenario open(Scheduler* scheduler = nullptr) {
        Report warnings;
        Scenario scenario = must(Scenario::load(std::string{TROUPE_EXAMPLES "/"} + GetParam() + "/scenario.toml",
                                                {.hooks = {.scheduler = scheduler, .warnings = &warnings}}));
        EXPECT_TRUE(warnings.diagnostics().empty());
        return scenario;
    }
};

TEST_P(Examples, GoOnExactlyAfterASaveAtEveryTickOnAnyThreads) {
    ThreadPool pool{3};
    const Scenario one = open();
    const Scenario other = open(&pool);
    World original = must(one.create_world());
    World reloaded = must(other.create_world());
    std::size_t changes = 0;
    for (int tick = 0; tick < 2400; ++tick) {
        original.step();
        must(reloaded.load(reloaded.save()));
        reloaded.step();
        ASSERT_EQ(reloaded.hash(), original.hash()) << tick;
        ASSERT_TRUE(original.events().faults.empty()) << original.events().faults[0].cause;
        changes += original.events().states.size();
    }
    EXPECT_GT(changes, 7U);
}

INSTANTIATE_TEST_SUITE_P(Brains, Examples, testing::Values("farm", "capture"));

} // namespace
} // namespace troupe::scenario
