// Behaviours in a world: messages, signals, tasks, pauses, turns, and CryEngine's nodes.
#include "support/stage.h"

namespace troupe {
namespace {

using test::must;
using test::Stage;
using test::tree_of;

class Behaviors : public testing::Test {
protected:
    static brain::Tree cry(const std::string& nodes) {
        return must(brain::compile("<BehaviorTree><Root>" + nodes + "</Root></BehaviorTree>", nodes::standard_nodes()));
    }

    NavMesh mesh = test::baked(test::floor_with({{10, -5, 11, 5}}));
    Stage stage{mesh};
    World& world = stage.world;
};

TEST_F(Behaviors, BroadcastsReachTheirAudienceWithinRangeAndCanBeAnswered) {
    const brain::Tree listener =
        tree_of(R"(<Sequence><Receive message="help" sender="{who}" value="{what}" wait="true"/>
                                            <Log message="{what}"/><Send message="coming" to="{who}"/></Sequence>)");
    stage.spawn({.name = "crier",
                 .faction = "a",
                 .behavior = tree_of(R"(<Sequence><Broadcast message="help" range="8" value="fire"/>
                     <Repeat num_cycles="-1"><Sequence><Receive message="coming" wait="true"/><Log message="thanks"/></Sequence></Repeat></Sequence>)")});
    stage.spawn({.name = "near", .position = {5, 0, 0}, .faction = "a", .behavior = listener});
    stage.spawn({.name = "far", .position = {-9, 0, 0}, .faction = "a", .behavior = listener});
    stage.spawn(
        {.name = "foe", .position = {2, 0, 0}, .faction = "b", .senses = {.sight_range = 0}, .behavior = listener});
    stage.run(1);
    EXPECT_EQ(stage.count("near fire"), 1);
    EXPECT_EQ(stage.count("far fire") + stage.count("foe fire"), 0);
    EXPECT_EQ(stage.count("crier thanks"), 1);
}

TEST_F(Behaviors, TheWorldSignalsWhatAnAgentSensesAndHowItsWalksGo) {
    std::string waits;
    const std::array signals{"OnEnemySeen",
                             "OnNewAttentionTarget",
                             "OnCloseContact",
                             "OnLostSightOfTarget",
                             "OnNoTarget",
                             "OnInterestingSoundHeard",
                             "OnThreateningSoundHeard",
                             "OnPathFound",
                             "OnArrived",
                             "OnNoPathFound"};
    for (const std::string signal : signals)
        waits.append("<Sequence><WaitFor message='" + signal).append("'/><Log message='" + signal + "'/></Sequence>");
    const AgentId guard = stage.spawn({.name = "guard",
                                       .faction = "a",
                                       .senses = {.memory = 1},
                                       .behavior = tree_of("<Parallel>" + waits + "<AlwaysRunning/></Parallel>")});
    const AgentId thief = stage.send({.position = {0, 0, 6}, .faction = "b"}, {0, 0, 1.5f});
    stage.run(1);
    EXPECT_EQ(stage.count("guard OnEnemySeen") + stage.count("guard OnNewAttentionTarget"), 2);
    EXPECT_EQ(stage.count("guard OnCloseContact"), 0);
    EXPECT_TRUE(stage.run_until("guard OnCloseContact", 5));
    must(world.teleport(thief, {15, 0, 0}));
    EXPECT_TRUE(stage.run_until("guard OnLostSightOfTarget", 1));
    EXPECT_TRUE(stage.run_until("guard OnNoTarget", 2));
    must(world.make_noise({1, 0, 1}, 5));
    EXPECT_TRUE(stage.run_until("guard OnInterestingSoundHeard", 1));
    must(world.make_noise({2, 0, 1}, 5, thief));
    EXPECT_TRUE(stage.run_until("guard OnThreateningSoundHeard", 1));
    world.move_to(guard, {-2, 0, 0});
    EXPECT_TRUE(stage.run_until("guard OnPathFound", 1));
    EXPECT_TRUE(stage.run_until("guard OnArrived", 5));
    world.move_to(guard, {90, 0, 0});
    EXPECT_TRUE(stage.run_until("guard OnNoPathFound", 30));
}

TEST_F(Behaviors, TheHostEndsTheTasksThatItPerformsAndHearsOfAborts) {
    const brain::Tree tree = tree_of(R"(<Sequence><PlayAnimation animation="bow" seconds="0.5"/><Log message="bowed"/>
                                        <TimeLimit seconds="1"><PlaySound sound="song" seconds="9"/></TimeLimit></Sequence>)");
    const AgentId actor = stage.spawn({.name = "actor", .behavior = tree, .performs_tasks = true});
    stage.step();
    ASSERT_EQ(world.events().tasks.size(), 1U);
    const TaskEvent bow = world.events().tasks[0];
    EXPECT_EQ(std::string{bow.action} + " " + std::string{bow.details}, "animation bow");
    EXPECT_FALSE(stage.run_until("actor bowed", 3));
    EXPECT_TRUE(world.finish_task(actor, bow.task));
    EXPECT_FALSE(world.finish_task(actor, bow.task));
    EXPECT_TRUE(stage.run_until("actor bowed", 0.05));
    stage.run(1);
    EXPECT_EQ(world.events().task_aborts.size(), 1U);
    stage.spawn({.name = "extra", .behavior = tree});
    EXPECT_TRUE(stage.run_until("extra bowed", 0.6));
}

TEST_F(Behaviors, APausedAgentStandsAndFindsItsPathAgainFromWhereItWasPut) {
    const AgentId walker = stage.spawn(
        {.name = "walker",
         .behavior = tree_of("<Sequence><MoveTo target='15,0,0'/><Log message='there'/><AlwaysRunning/></Sequence>")});
    stage.run(2);
    must(world.pause(walker));
    stage.run(1);
    EXPECT_EQ(stage.view(walker).velocity, Vec3{});
    world.move_to(walker, {0, 0, -8});
    stage.finish(20);
    EXPECT_EQ(stage.count("walker there"), 0);
    must(world.resume(walker));
    EXPECT_TRUE(stage.run_until("walker there", 30));
    EXPECT_LT(distance(stage.view(walker).position, {15, 0, 0}), 0.5f);
}

TEST_F(Behaviors, OnlyAFewOfAFactionShareAScopeAndADeathFreesATurn) {
    const brain::Tree tree = cry(
        "<Selector><GroupScope name='attack' allowedConcurrentUsers='2'><Log message='attacks'/><Halt/></GroupScope>"
        "<Wait duration='0.2'/></Selector>");
    for (const char* name : {"a", "b", "c", "d"}) stage.spawn({.name = name, .faction = "wolves", .behavior = tree});
    stage.spawn({.name = "e", .faction = "bears", .behavior = tree});
    const auto attackers = [&] {
        return std::ranges::count_if(stage.story, [](const std::string& line) { return line.ends_with("attacks"); });
    };
    stage.run(2);
    EXPECT_EQ(attackers(), 3);
    must(world.load(world.save()));
    must(world.despawn(world.find("a")));
    stage.run(2);
    EXPECT_EQ(attackers(), 4);
}

TEST_F(Behaviors, CryEnginesMoveClosesOnItsTargetInItsStance) {
    const AgentId grunt = stage.spawn({.name = "grunt", .max_speed = 6, .faction = "a", .behavior = cry(R"(<Sequence>
        <MonitorCondition condition="HasTarget"/><CheckIfTargetCanBeReached/>
        <Move to="target" speed="walk " stance="Crouch" firemode="Aim" stopWithinDistance="3" stopDistanceVariation="1"/>
        <Bubble message="Halt!"/><Shoot duration="1" fireMode="Aim"/><Log message="shot"/><Look at="Target"/></Sequence>)")});
    const AgentId thief = stage.spawn({.position = {0, 0, 12}, .faction = "b"});
    stage.run(3);
    EXPECT_EQ(stage.view(grunt).stance, motion::Stance::crouch);
    EXPECT_NEAR(length(stage.view(grunt).velocity), 0.7f, 0.05f);
    ASSERT_TRUE(stage.run_until("grunt Halt!", 20));
    EXPECT_NEAR(distance(stage.view(grunt).position, stage.view(thief).position), 4.1f, 0.6f);
    EXPECT_EQ(world.events().tasks[0].details, "Halt!");
    EXPECT_TRUE(stage.run_until("grunt shot", 1.1));
}

TEST_F(Behaviors, AShotThatPassesCloseIsOnBulletRain) {
    Stage range{mesh, {.combat = {{{.name = "gun"}}}}};
    const brain::Tree tree = cry("<WaitForEvent name='OnBulletRain'/><Log message='ducks'/>");
    const AgentId gunner = range.spawn({.faction = "a", .fighter = combat::FighterDef{.weapons = {"gun"}}});
    range.spawn(
        {.name = "near", .position = {1, 0, 6}, .faction = "b", .behavior = tree, .fighter = combat::FighterDef{}});
    range.spawn(
        {.name = "far", .position = {-4, 0, 6}, .faction = "b", .behavior = tree, .fighter = combat::FighterDef{}});
    range.run(1);
    must(range.world.fight(gunner, {.fire = Vec3{0, 0, 1}}));
    range.run(0.5f);
    EXPECT_EQ(range.count("near ducks"), 1);
    EXPECT_EQ(range.count("far ducks"), 0);
}

TEST_F(Behaviors, CryEnginesCommunicateAndBubbleTellTheHostWhatOnlyItCanHonour) {
    stage.spawn({.name = "a",
                 .behavior = cry(R"(<Bubble message="Hi" duration="2"/>
        <Communicate name="Taunt" channel="Voice" minSilence="3" timeout="1"/><Log message="gives up"/><Halt/>)"),
                 .performs_tasks = true});
    stage.step();
    ASSERT_EQ(world.events().tasks.size(), 2U);
    EXPECT_EQ(world.events().tasks[0].details, "Hi; duration=2");
    EXPECT_EQ(world.events().tasks[1].action, "sound");
    EXPECT_EQ(world.events().tasks[1].details, "Taunt; channel=Voice; minSilence=3");
    EXPECT_FALSE(stage.run_until("a gives up", 0.9));
    EXPECT_TRUE(stage.run_until("a gives up", 0.2));
}

TEST_F(Behaviors, CryEnginesTeleportGoesToTheReferencePointAndLookFollowsTheClosestOfTheGroup) {
    const AgentId id =
        stage.spawn({.name = "a",
                     .position = {0, 0, -9},
                     .faction = "a",
                     .behavior = cry("<Teleport/><Look at='ClosestGroupMember'/><Log message='looks away'/>")});
    must(world.set_key(id, "RefPoint", Vec3{}));
    const AgentId closest = stage.spawn({.position = {3, 0, 0}, .faction = "a"});
    stage.spawn({.position = {-6, 0, 0}, .faction = "a"});
    stage.spawn({.position = {0, 0, 2}, .faction = "b"});
    stage.run(2);
    EXPECT_LT(length(flat(stage.view(id).position)), 0.01f);
    EXPECT_GT(stage.view(id).facing.x, 0.99f);
    must(world.despawn(closest));
    stage.run(2);
    EXPECT_LT(stage.view(id).facing.x, -0.99f);
    EXPECT_EQ(stage.count("a looks away"), 0);
}

TEST_F(Behaviors, CryEnginesIfSquadCountCountsTheAgentAndItsMates) {
    const brain::Tree tree = cry(R"(
        <SuppressFailure><IfSquadCount equals="1"><Log message="is alone"/></IfSquadCount></SuppressFailure>
        <SuppressFailure><IfSquadCount isGreaterThan="1" isLesserThan="3"><Log message="is paired"/></IfSquadCount>
        </SuppressFailure><Halt/>)");
    stage.spawn({.name = "loner", .behavior = tree});
    stage.spawn({.name = "twin", .position = {2, 0, 0}, .behavior = tree, .squad = "two"});
    stage.spawn({.name = "triplet", .position = {4, 0, 0}, .behavior = tree, .squad = "three"});
    for (const char* squad : {"two", "three", "three"}) stage.spawn({.position = {0, 0, 5}, .squad = squad});
    stage.step();
    EXPECT_EQ(stage.story, (std::vector<std::string>{"loner is alone", "twin is paired"}));
}

TEST_F(Behaviors, CryEnginesNodesWaitForAStandstillAndTurnOnlyWithinTheirTolerance) {
    const AgentId id = stage.spawn({.name = "a",
                                    .max_speed = 6,
                                    .faction = "a",
                                    .senses = {.field_of_view = 360},
                                    .behavior = cry(R"(<WaitForEvent name="Whoa"/>
        <StopMovement waitUntilStopped="1"/><Log message="stands"/>
        <WaitAlignedWithAttentionTarget toleranceDegrees="60"/><Log message="is aligned"/><Halt/>)")});
    const AgentId foe = stage.spawn({.position = {0, 0, -3}, .faction = "b"});
    world.move_to(id, {0, 0, 18});
    stage.run(1);
    world.send_message(id, "Whoa");
    ASSERT_TRUE(stage.run_until("a stands", 2));
    EXPECT_LT(length(stage.view(id).velocity), 0.05f);
    ASSERT_TRUE(stage.run_until("a is aligned", 2));
    EXPECT_NEAR(dot(stage.view(id).facing, normalized(stage.view(foe).position - stage.view(id).position)), 0.65f,
                0.2f);
}

TEST_F(Behaviors, AFaultIsAnEventAndABudgetOnlyDelays) {
    Stage slow{mesh, {.nodes_per_agent = 5}};
    slow.spawn({.name = "a",
                .behavior = tree_of("<Sequence><Repeat num_cycles='50'><AlwaysSuccess/></Repeat><Log "
                                    "message='done'/>\n<Script code='x := 1 / 0'/></Sequence>")});
    EXPECT_FALSE(slow.run_until("a done", 0.25));
    ASSERT_TRUE(slow.run_until("a done", 0.25));
    if (slow.world.events().faults.empty()) slow.step();
    ASSERT_EQ(slow.world.events().faults.size(), 1U);
    EXPECT_EQ(slow.world.events().faults[0].line, 2);
}

} // namespace
} // namespace troupe
