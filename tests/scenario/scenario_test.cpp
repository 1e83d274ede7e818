// Scenario files: what they build, and how their mistakes are told.
#include "fixture.h"

#include <troupe/core/files.h>
#include <troupe/core/random.h>
#include <troupe/nodes/nodes.h>

namespace troupe::scenario {
namespace {

TEST_F(ScenarioTest, AgentsStandAtPointsAndMarkersAndWalkAtTheirSpeed) {
    World world = start(R"(tick_rate = 20
[[agents]]
name = "walker"
position = [2, 0, 8]
speed = 2
go_to = [8.0, 0, 8]
[[agents]]
position = "gate"
facing = [-3, 0, 0]
faction = "watch")");
    EXPECT_EQ(world.tick_rate(), 20);
    EXPECT_LT(distance(view(world, "agent1").position, {8, 0, 2}), 0.05f);
    EXPECT_LT(distance(view(world, "agent1").facing, {-1, 0, 0}), 1e-4f);
    EXPECT_EQ(view(world, "agent1").faction, "watch");
    run(world, 2);
    EXPECT_NEAR(length(view(world, "walker").velocity), 2, 0.05);
    run(world, 6);
    EXPECT_EQ(view(world, "walker").move_status, motion::MoveStatus::arrived);
    EXPECT_TRUE(warnings.diagnostics().empty());
}

TEST_F(ScenarioTest, AgentsAvoidOnlyTheLayersThatTheyList) {
    const auto sidestep = [&](std::string_view keys) {
        World world = start("[[agents]]\nposition = [5, 0, 8]\nspeed = 0\nlayer = 3\n"
                            "[[agents]]\nposition = [2, 0, 8]\ngo_to = [8, 0, 8]\n" +
                            std::string{keys});
        run(world, 2.3);
        return std::abs(view(world, "agent1").position.z - 8);
    };
    EXPECT_GT(sidestep("priority = 7"), 0.4f);
    EXPECT_GT(sidestep("avoids = [3]"), 0.4f);
    EXPECT_LT(sidestep("avoids = [0, 31]"), 0.01f);
    EXPECT_TRUE(fails_with(load(std::string{one_guard} + "avoids = [32]"),
                           "s.toml:5: error: 'avoids' lists layers from 0 to 31, not 32"));
    EXPECT_TRUE(fails_with(load(std::string{one_guard} + "priority = 8"), "'priority' must be from -7 to 7"));
}

TEST_F(ScenarioTest, AnAgentWhoseGoalIsUnderAStatueShowsAsBlocked) {
    World world =
        start("[[agents]]\nposition = [5, 0, 8]\nspeed = 0\n[[agents]]\nposition = [4, 0, 8]\ngo_to = [5, 0, 8]");
    while (world.events().blockages.empty() && world.time() < 5) world.step();
    EXPECT_LT(world.time(), 3.5);
    ASSERT_EQ(world.events().blockages.size(), 1);
    EXPECT_EQ(world.events().blockages[0].agent, world.find("agent1"));
    EXPECT_TRUE(view(world, "agent1").is_blocked);
    EXPECT_EQ(view(world, "agent1").move_status, motion::MoveStatus::moving);
}

TEST_F(ScenarioTest, TellsAllMistakesOfTheFileAndItsTreesAtOnce) {
    folder.write("bad.xml", "<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"A\">\n<Wiat/>\n</BehaviorTree></root>");
    const auto scenario = load(R"(tick_rate = 0
[navmesh]
up = "x"
[[agents]]
name = "a"
positon = [1, 0, 1]
speed = "fast"
behavior = "bad.xml"
senses.sight_rang = 4
[[agents]]
name = "a"
position = [1, 2]
behavior = "keyd.xml"
count = 1.5
route = [1, 0, 1]
[[agents]]
facing = [0, 1, 0])");
    for (const std::string_view part : {
             "s.toml:2: error: 'tick_rate' must be from 1 to 1000, not 0",
             "s.toml:4: error: 'up' must be one of y, z",
             "s.toml:7: error: unknown key 'positon'; did you mean 'position'?",
             "s.toml:8: error: 'speed' must be a number, not the text 'fast'",
             "s.toml:10: error: unknown key 'sight_rang'; did you mean 'sight_range'?",
             "s.toml:11: error: the agent on line 5 is also named 'a'",
             "s.toml:13: error: 'position' must be a point",
             "keyd.xml'; did you mean 'keyed.xml'?",
             "s.toml:15: error: 'count' must be a whole number",
             "s.toml:16: error: 'route' must be a list of items",
             "s.toml:17: error: 'position' is missing",
             "s.toml:18: error: 'facing' is a direction",
             "bad.xml:3: error:",
         }) {
        EXPECT_TRUE(fails_with(scenario, part)) << part;
    }
    EXPECT_FALSE(fails_with(scenario, "s.toml:5: error: 'position' is missing"));
}

TEST_F(ScenarioTest, DoesNotBakeWhileTheFileHasMistakes) {
    bool baked = false;
    const LoadOptions options{.hooks = {.progress = [&](std::size_t, std::size_t) { baked = true; }}};
    EXPECT_FALSE(Scenario::load(folder.write("s.toml", "level = 'floors.obj'\nsede = 2"), options));
    EXPECT_FALSE(baked);
    EXPECT_TRUE(Scenario::load(folder.write("s.toml", "level = 'floors.obj'\nseed = 2"), options));
    EXPECT_TRUE(baked);
}

TEST_F(ScenarioTest, NamesPlacesThatAreNotOnTheMesh) {
    const auto scenario = load("[[agents]]\nname = 'stray'\nposition = [5, 0, -29.7]\n[[agents]]\nposition = 'gat'");
    EXPECT_TRUE(fails_with(scenario, "s.toml:4: error: the agent 'stray'"));
    EXPECT_TRUE(fails_with(scenario, "the nearest ground is 30."));
    EXPECT_TRUE(fails_with(scenario, "s.toml:6: error: the level has no marker 'gat'; did you mean 'gate'?"));
    EXPECT_TRUE(load(std::string{one_guard} + "go_to = 'islet'"));
    EXPECT_TRUE(warned("s.toml:5: warning: 'guard' cannot reach"));
}

TEST_F(ScenarioTest, ExplainsBrokenToml) {
    EXPECT_TRUE(fails_with(load("\nseed = = 2"), "s.toml:3: error:"));
    EXPECT_TRUE(fails_with(load("[[agents]]\nname = guard"), "text needs quotes"));
    EXPECT_TRUE(fails_with(load("[[agents]]\nbehavior = \"ai\\guard.xml\""), "write paths with '/'"));
    EXPECT_TRUE(fails_with(load("[agents]\nname = 'a'"), "write [[agents]]"));
    EXPECT_TRUE(fails_with(load("[[agents]]\nposition = [nan, 0, 1e300]"), "'position' must be a point"));
    EXPECT_TRUE(fails_with(Scenario::load(folder.write("empty.toml", "")), "'level' is missing"));
    std::string endless;
    while (endless.size() < 400'000) endless += "a.";
    EXPECT_TRUE(fails_with(load(endless + "a = 1"), "too many parts"));
    EXPECT_TRUE(
        fails_with(load("a = { b = '''\n#''', " + endless + "a = 1 }"), "s.toml:3: error: this key has too many"));
}

TEST_F(ScenarioTest, SurvivesAnyDamage) {
    const std::string good = "level = 'floors.nav'\n[factions]\na.b = \"neutral\"\n" + std::string{one_guard} +
                             "behavior = \"keyed.xml\"\ncount = 3\nblackboard = { pace = 1.5e0, home = \"gate\" }\n";
    must(write_file(folder.path("floors.nav"), must(open_map(folder.path("floors.obj"))).save()));
    constexpr std::string_view letters = "[]{}=.,\"'\\\n#-+:_0 9eTZ\xc3\xa9";
    Random random{7};
    for (int i = 0; i < 1500; ++i) {
        std::string text = good;
        for (std::uint32_t edits = 1 + random.below(3); edits > 0; --edits) {
            text.replace(random.below(static_cast<std::uint32_t>(text.size())), random.below(3), 1,
                         letters[random.below(letters.size())]);
        }
        const auto scenario = Scenario::load(folder.write("s.toml", text));
        ASSERT_TRUE(scenario || !scenario.error().diagnostics().front().file.empty()) << text;
    }
}

TEST_F(ScenarioTest, ReadsFilesAsWindowsSavesThem) {
    folder.write("levels/floors.obj", two_floors);
    const auto file = folder.write(
        "s.toml",
        "\xef\xbb\xbflevel = 'levels\\floors.obj'\r\n[[agents]]\r\nname = 'Zo\xc3\xab'\r\nposition = 'gate'\r\n");
    const Scenario scenario = must(Scenario::load(file));
    EXPECT_TRUE(must(scenario.create_world()).find("Zo\xc3\xab"));
}

TEST_F(ScenarioTest, OverridesGiveTheSameWorldAsTheFile) {
    const std::string stated = "seed = 9\n[navmesh]\nradius = 0.5\n[[agents]]\nname = 'guard'\nposition = [3, 0, 4]\n"
                               "speed = 0.5\nfaction = '7'\ngo_to = 'gate'\nsenses.memory = 2";
    const World overridden =
        start(one_guard, {"seed=9", "navmesh.radius=.5", "agents.guard.position=3,0,4", "agents.0.speed = 0.5",
                          "agents[0].faction=7", "agents.*.go_to=gate", "agents.guard.senses.memory=2"});
    EXPECT_EQ(overridden.hash(), start(stated).hash());
    EXPECT_NE(overridden.hash(), start(one_guard).hash());
    EXPECT_NEAR(view(start(one_guard, {"agents.guard.position.2=6"}), "guard").position.z, 6, 0.01);
}

TEST_F(ScenarioTest, AnAgentTakesItsGaitsAndWhoMovesItFromTheFile) {
    World world = start(
        one_guard, {"agents.guard.gaits.walk=0.7", "agents.guard.crouch.speed=0.8", "agents.guard.host_driven=true"});
    const AgentId guard = world.find("guard");
    const Vec3 post = view(world, "guard").position;
    must(world.set_stance(guard, motion::Stance::crouch));
    world.give_order(guard, {.goal = post + Vec3{1, 0, 0}, .gait = motion::Gait::walk});
    for (int tick = 0; tick < 15; ++tick) world.step();
    EXPECT_EQ(view(world, "guard").position, post);
    EXPECT_NEAR(view(world, "guard").desired_velocity.x, 0.56f, 0.01f);
    EXPECT_TRUE(fails_with(load(one_guard, {"agents.guard.gaits.rnu=2"}), "did you mean 'run'?"));
}

TEST_F(ScenarioTest, AnAgentSpeedsUpAndTurnsNoFasterThanTheFileSays) {
    World world =
        start(one_guard, {"agents.guard.acceleration=0.5", "agents.guard.turn_rate=30", "agents.guard.facing=0,0,1"});
    world.move_to(world.find("guard"), view(world, "guard").position + Vec3{3, 0, 0});
    for (int tick = 0; tick < 30; ++tick) world.step();
    EXPECT_NEAR(view(world, "guard").velocity.x, 0.5f, 0.03f);
    EXPECT_NEAR(view(world, "guard").facing.x, 0.5f, 0.03f);
    EXPECT_TRUE(fails_with(load(one_guard, {"agents.guard.acceleration=0"}), "0.1"));
}

TEST_F(ScenarioTest, RefusesWrongOverrides) {
    const auto with = [&](const char* setting) { return load(one_guard, {setting}); };
    EXPECT_TRUE(
        fails_with(with("agents.guard.sped=2"), "'agents.guard.sped=2': unknown key 'sped'; did you mean 'speed'?"));
    EXPECT_TRUE(fails_with(with("agents.gard.speed=2"), "did you mean 'guard'?"));
    EXPECT_TRUE(fails_with(with("agents.1.speed=2"), "it has 1, numbered from 0"));
    EXPECT_TRUE(fails_with(with("navmsh.radius=2"), "did you mean 'navmesh'?"));
    EXPECT_TRUE(fails_with(with("level.up=z"), "'level' is one value"));
    EXPECT_TRUE(fails_with(with("agents.guard.speed=-1"), "from 0 to 100"));
    EXPECT_TRUE(fails_with(with("seed"), "KEY=VALUE"));
}

TEST_F(ScenarioTest, GroupsSpreadWithoutOverlapOnTheirOwnIsland) {
    const Scenario scenario = must(load("[[agents]]\nname = 'a'\ncount = 60\nposition = [9, 0, 2]\n"
                                        "[[agents]]\nname = 'b'\ncount = 30\nposition = [9, 0, 2]\n"
                                        "[[agents]]\nname = 'c'\nposition = [9, 0, 2]"));
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const World world = must(scenario.create_world(seed));
        ASSERT_EQ(world.agents().size(), 91U);
        EXPECT_LT(distance(view(world, "c").position, {9, 0, 2}), 0.05f);
        EXPECT_EQ(world.hash(), must(scenario.create_world(seed)).hash());
        EXPECT_NE(view(world, "a-60").position, view(must(scenario.create_world(seed + 1)), "a-60").position);
        std::vector<Vec3> places;
        for (const AgentId agent : world.agents()) {
            const Vec3 place = world.agent(agent)->position;
            EXPECT_LT(place.x, 10);
            for (const Vec3 other : places) ASSERT_GT(distance(place, other), 0.599f);
            places.push_back(place);
        }
    }
    EXPECT_TRUE(fails_with(must(load("[[agents]]\ncount = 50\nposition = 'islet'")).create_world(),
                           "s.toml:2: error: the ground around"));
}

TEST_F(ScenarioTest, BlackboardValuesFollowTheKeysTypes) {
    const World world = start(std::string{one_guard} + R"(behavior = "keyed.xml"
blackboard = { home = "gate", friend = "later", goal = [1, 0, 3], pace = 2, coins = 3, word = "gate", brave = true }
[[agents]]
name = "later"
position = "gate")");
    const auto key = [&](std::string_view name) { return must(world.key(world.find("guard"), name)); };
    EXPECT_EQ(key("home"), brain::Value(Vec3{8, 0, 2}));
    EXPECT_EQ(key("friend"), brain::Value{world.find("later")});
    EXPECT_EQ(key("goal"), brain::Value(Vec3{1, 0, 3}));
    EXPECT_EQ(key("pace"), brain::Value{2.0f});
    EXPECT_EQ(key("coins"), brain::Value{3});
    EXPECT_EQ(key("word"), brain::Value{"gate"});
    EXPECT_EQ(key("brave"), brain::Value{true});

    const auto with = [&](const char* line) {
        return load(std::string{one_guard} + "behavior = 'keyed.xml'\nblackboard." + line);
    };
    EXPECT_TRUE(fails_with(with("coin = 1"), "s.toml:6: error: 'keyed.xml' has no key 'coin'; did you mean 'coins'?"));
    EXPECT_TRUE(fails_with(with("coins = 1.5"), "of type integer"));
    EXPECT_TRUE(fails_with(with("friend = 'gard'"), "no agent is named 'gard'; did you mean 'guard'?"));
    EXPECT_TRUE(fails_with(with("goal = 'gat'"), "no agent or marker is named 'gat'; did you mean 'gate'?"));
}

TEST_F(ScenarioTest, AttitudesHoldInOneDirection) {
    World world = start(R"([factions]
watch.thieves = "neutral"
wach.thieves = "hostile"
[[agents]]
name = "guard"
faction = "watch"
position = [5, 0, 2]
[[agents]]
name = "thief"
faction = "thieves"
position = [5, 0, 8]
facing = [0, 0, -1])");
    std::vector<AgentId> observers;
    while (world.time() < 1) {
        world.step();
        for (const sense::Percept& sighting : world.events().sightings) observers.push_back(sighting.observer);
    }
    EXPECT_EQ(observers, std::vector{world.find("thief")});
    EXPECT_TRUE(warned("s.toml:4: warning: no agent is in the faction 'wach'; did you mean 'watch'?"));
    start(std::string{one_guard} + "faction = 'watch'\n[[agents]]\nposition = 'gate'\nfaction = 'Watch'");
    EXPECT_TRUE(warned("s.toml:6: warning: the faction 'Watch' is not the same as 'watch'"));
}

struct Ring {
    int* rings = nullptr;

    brain::Status tick(brain::Context& /*context*/) const {
        ++*rings;
        return brain::Status::running;
    }
};

TEST_F(ScenarioTest, UsesTheHostsNodesOnABakedMapWithoutGeometry) {
    const NavMesh bare = must(open_map(folder.path("floors.obj"), {.bake = {.keep_geometry = false}}));
    must(write_file(folder.path("map.data"), bare.save()));
    folder.write("ring.xml", "<root BTCPP_format='4'><BehaviorTree ID='A'><Ring/></BehaviorTree></root>");
    const auto file = folder.write("s.toml", "level = 'map.data'\nnavmesh.radius = 1\n" + std::string{one_guard} +
                                                 "behavior = 'ring.xml'");
    EXPECT_TRUE(fails_with(Scenario::load(file), "'Ring'"));

    int rings = 0;
    brain::Registry registry = nodes::standard_nodes();
    registry.add<Ring>("Ring", {}, {&rings});
    const Scenario scenario = must(Scenario::load(file, {.nodes = &registry, .hooks = {.warnings = &warnings}}));
    must(scenario.create_world()).step();
    EXPECT_EQ(rings, 1);
    EXPECT_EQ(scenario.navmesh().fingerprint(), bare.fingerprint());
    EXPECT_TRUE(warned("baked already"));
}

} // namespace
} // namespace troupe::scenario
