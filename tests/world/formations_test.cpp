// Formations through a World: its calls, its saves and the nodes.
#include "support/stage.h"

namespace troupe {
namespace {

using motion::Shape;
using test::fails_with;
using test::must;
using test::Stage;
using test::tree_of;

const NavMesh& parade_ground() {
    static const NavMesh mesh = test::baked(test::floor_with({{4, -14, 4.4f, -0.6f}, {4, 0.6f, 4.4f, 14}}, 14));
    return mesh;
}

std::vector<AgentId> muster(Stage& stage, AgentId leader, int count, const brain::Tree& tree = {}) {
    std::vector<AgentId> guards;
    guards.reserve(count);
    for (int i = 0; i < count; ++i) {
        const AgentId guard = guards.emplace_back(stage.spawn(
            {.name = "g" + std::to_string(i), .position = {-11, 0, static_cast<float>(i) - 1}, .behavior = tree}));
        must(tree ? stage.world.set_key(guard, "captain", leader) : stage.world.join_formation(guard, leader));
    }
    return guards;
}

AgentId captain_of(Stage& stage, const brain::Tree& tree = {}) {
    return stage.spawn({.name = "captain", .position = {-9, 0, 0}, .facing = {1, 0, 0}, .behavior = tree});
}

TEST(WorldFormations, RefuseMisuseAndChangeNothing) {
    Stage stage{parade_ground()};
    World& world = stage.world;
    const AgentId captain = captain_of(stage);
    const auto guards = muster(stage, captain, 2);
    const AgentId gone = stage.spawn({});
    must(world.despawn(gone));
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(fails_with(world.lead_formation(gone), "no such agent"));
    EXPECT_TRUE(fails_with(world.join_formation(guards[0], gone), "no such agent"));
    EXPECT_TRUE(fails_with(world.join_formation({}, captain), "no such agent"));
    EXPECT_TRUE(fails_with(world.join_formation(captain, captain), "itself"));
    EXPECT_TRUE(fails_with(world.join_formation(captain, guards[1]), "one who follows it"));
    EXPECT_TRUE(fails_with(world.lead_formation(captain, {.spacing = std::nanf("")}), "spacing"));
    EXPECT_TRUE(fails_with(world.lead_formation(captain, {.shape = Shape::custom}), "needs places"));
    EXPECT_TRUE(fails_with(world.leave_formation(captain), "follows nobody"));
    EXPECT_TRUE(fails_with(world.disband_formation(guards[0]), "no formation"));
    EXPECT_EQ(world.hash(), hash);
}

TEST(WorldFormations, AnOrderAStopOrDisbandingEndsTheFollowing) {
    Stage stage{parade_ground()};
    const AgentId captain = captain_of(stage);
    const auto guards = muster(stage, captain, 4);
    stage.world.move_to(captain, {0, 0, 0});
    stage.run(1);
    EXPECT_EQ(must(stage.world.describe(guards[0])).find("follows.leader")->value, "captain");
    stage.world.move_to(guards[0], {-11, 0, -6});
    stage.world.stop(guards[1]);
    must(stage.world.leave_formation(guards[2]));
    for (int i = 0; i < 3; ++i) EXPECT_FALSE(stage.view(guards[i]).leader);
    EXPECT_TRUE(stage.run_until("g0 arrives", 10));
    EXPECT_EQ(stage.view(guards[3]).leader, captain);
    must(stage.world.disband_formation(captain));
    EXPECT_FALSE(stage.view(guards[3]).leader);
    EXPECT_EQ(stage.view(guards[3]).move_status, motion::MoveStatus::idle);
}

TEST(WorldFormations, AnHeirTakesOverTheFormationAndTheOrder) {
    Stage stage{parade_ground()};
    const AgentId captain = captain_of(stage);
    const auto guards = muster(stage, captain, 3);
    stage.world.move_to(captain, {12, 0, 0});
    stage.run(4);
    must(stage.world.despawn(captain));
    const AgentId heir = *std::ranges::find_if(guards, [&](AgentId id) { return !stage.view(id).leader; });
    stage.finish(40);
    EXPECT_LT(distance(stage.view(heir).position, {12, 0, 0}), 0.2f);
    for (const AgentId guard : guards) {
        EXPECT_EQ(stage.view(guard).leader, guard == heir ? AgentId{} : heir);
        EXPECT_GT(stage.view(guard).position.x, 8);
    }
}

TEST(WorldFormations, TellOfOneWhoIsLeftBehind) {
    Stage stage{parade_ground()};
    const AgentId captain = captain_of(stage);
    const AgentId lame = stage.spawn({.position = {-11, 0, 0}, .max_speed = 0});
    must(stage.world.join_formation(lame, captain));
    stage.world.move_to(captain, {12, 0, 0});
    std::vector<AgentId> told;
    while (stage.count("captain arrives") == 0 && stage.world.time() < 25) {
        stage.step();
        for (const AgentEvent& event : stage.world.events().stragglers) told.push_back(event.agent);
    }
    EXPECT_EQ(stage.count("captain arrives"), 1);
    EXPECT_EQ(told, std::vector{lame});
    EXPECT_TRUE(stage.view(lame).is_straggling);
}

TEST(WorldFormations, GoOnAlikeFromASaveAtAnyTickAndOnThreads) {
    ThreadPool pool{2};
    Stage stage{parade_ground()};
    Stage copy{parade_ground(), {.scheduler = &pool}};
    const AgentId captain = captain_of(stage);
    must(stage.world.lead_formation(captain, {.shape = Shape::wedge}));
    const auto guards = muster(stage, captain, 5);
    must(stage.world.join_formation(guards[4], guards[0]));
    stage.world.move_to(captain, {12, 0, 0});
    for (int tick = 0; tick < 600; ++tick) {
        if (tick == 100) must(stage.world.put_obstacle({.name = "cart", .corners = {{-8, -1, -1}, {-7, 2, 1}}}));
        if (tick == 200) must(stage.world.despawn(guards[0]));
        if (tick == 300) stage.world.stop(guards[1]);
        if (tick == 450) stage.world.move_to(captain, {-12, 0, 0});
        must(copy.world.load(stage.world.save()));
        stage.step();
        copy.step();
        ASSERT_EQ(copy.world.hash(), stage.world.hash()) << tick;
    }
}

TEST(FormationNodes, LeadFollowAndDisband) {
    Stage stage{parade_ground()};
    const AgentId captain = captain_of(stage, tree_of(R"(<Sequence><LeadFormation shape="line" spacing="2"/>
        <MoveTo target="0,0,0"/><Wait seconds="3"/><Disband/><Wait seconds="99"/></Sequence>)"));
    const auto guards = muster(stage, captain, 2, tree_of(R"(<Fallback><KeepFormation leader="{captain}"/>
        <Sequence><Log message="is free"/><Wait seconds="99"/></Sequence></Fallback>)"));
    ASSERT_TRUE(stage.run_until("g0 is free", 20));
    EXPECT_EQ(stage.story, (std::vector<std::string>{"captain arrives", "g0 is free", "g1 is free"}));
    EXPECT_LT(distance(stage.view(guards[0]).position, {-0.2f, 0, -2}), 0.4f);
    EXPECT_LT(distance(stage.view(guards[1]).position, {-0.2f, 0, 2}), 0.4f);
}

TEST(FormationNodes, AnAbortLeavesAndKeepsTheNextOrder) {
    Stage stage{parade_ground()};
    const AgentId captain = captain_of(stage);
    const auto guards = muster(stage, captain, 1, tree_of(R"(<Sequence><Fallback>
        <Timeout msec="1000"><KeepFormation leader="{captain}"/></Timeout><MoveTo target="-11,0,5"/>
        </Fallback><Wait seconds="99"/></Sequence>)"));
    stage.run(0.5f);
    EXPECT_EQ(stage.view(guards[0]).leader, captain);
    EXPECT_TRUE(stage.run_until("g0 arrives", 10));
    EXPECT_FALSE(stage.view(guards[0]).leader);
}

TEST(FormationNodes, OnlyTheHeirSucceeds) {
    Stage stage{parade_ground()};
    const AgentId captain = captain_of(stage);
    muster(stage, captain, 3, tree_of(R"(<Sequence><IfThenElse><KeepFormation leader="{captain}"/>
        <Log message="leads"/><Log message="fails"/></IfThenElse><Wait seconds="99"/></Sequence>)"));
    stage.run(1);
    must(stage.world.despawn(captain));
    stage.run(1);
    ASSERT_EQ(stage.story.size(), 1);
    EXPECT_TRUE(stage.story[0].ends_with("leads"));
}

} // namespace
} // namespace troupe
