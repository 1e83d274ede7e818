// Agents on ground that costs more, less, or is closed.
#include "grounds.h"

namespace troupe {
namespace {

using motion::MoveStatus;
using test::Block;
using test::floor_with;
using test::furnished;
using test::must;
using test::patch;
using test::Stage;

// What the agent pays for its steps until it has no goal.
float cost_walked(Stage& stage, AgentId id, double seconds) {
    const NavMesh mesh = stage.world.navmesh();
    float cost = 0;
    for (const double end = stage.world.time() + seconds; has_goal(stage.view(id).move_status);) {
        if (stage.world.time() > end) return infinity;
        const Location before = must(mesh.snap(stage.view(id).position));
        stage.step();
        const Location after = must(mesh.snap(stage.view(id).position));
        const float stride = mesh.walk_cost(before, after);
        cost += stride < infinity ? stride : distance(mesh.position(before), mesh.position(after));
    }
    return cost;
}

TEST(Areas, AGoalAcrossAGapEndsOnTheMuddyBankAndAskingAgainMovesNothing) {
    Level level;
    level.geometry.add_box({-15, -1, -10}, {0, 0, 10});
    level.geometry.add_box({5, -1, -10}, {12, 0, 10});
    const NavMesh mesh =
        furnished(level, {.areas = {{"mud", 20}}, .obstacles = {patch("bank", {-4, -7, 1, 7}, "mud")}});
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random{seed};
        Stage stage{mesh};
        const Vec3 goal{8, 0, random.between(-5, 5)};
        const AgentId id = stage.send({.position = {-12, 0, random.between(-9, 9)}, .max_speed = 3}, goal);
        stage.finish(20);
        ASSERT_EQ(stage.world.events().dead_ends.size(), 1);
        EXPECT_EQ(stage.world.events().dead_ends[0].move_status, MoveStatus::dead_end);
        stage.run(1);
        const Vec3 bank = stage.view(id).position;
        EXPECT_LT(distance(bank, {-0.35f, 0, goal.z}), 0.3f) << seed;
        stage.world.move_to(id, goal);
        stage.finish(0.05);
        stage.run(1);
        EXPECT_LT(distance(stage.view(id).position, bank), 0.03f) << seed;
    }
}

TEST(Areas, AWalkCostsAboutWhatItsPathPromised) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        NavMeshEdit edit{.areas = {{"mud", 8}, {"road", 0.2f}}};
        for (const Block& block : test::random_blocks(seed + 50, 30)) {
            edit.obstacles.push_back(patch(std::to_string(edit.obstacles.size()), block, "mud"));
        }
        edit.obstacles.push_back(patch("road a", {-19, -1, 19, 1}, "road"));
        edit.obstacles.push_back(patch("road b", {7, -19, 8.5f, 19}, "road"));
        const NavMesh mesh = furnished(floor_with(test::random_blocks(seed, 15)), edit);
        PathFinder finder{mesh};
        Random random{seed};
        Stage stage{mesh};
        const AgentId id = stage.spawn({.position = test::somewhere(mesh, random), .max_speed = 2});
        for (int trip = 0; trip < 12; ++trip) {
            const Vec3 goal = test::somewhere(mesh, random);
            const float promised = finder.cost(finder.find(stage.view(id).position, goal));
            stage.world.move_to(id, goal);
            EXPECT_LT(cost_walked(stage, id, 80), 1.1f * promised + 1.5f) << "seed " << seed << ", trip " << trip;
        }
    }
}

TEST(Areas, OneThatIsPushedOffARoadGoesBackToIt) {
    const NavMesh mesh = furnished(
        floor_with({}), {.areas = {{"road", 0.1f}}, .obstacles = {patch("road", {-19, -0.4f, 19, 0.4f}, "road")}});
    Stage stage{mesh};
    stage.spawn({.position = {-12, 0, 0}, .max_speed = 0, .radius = 1});
    const AgentId id = stage.send({.position = {-18, 0, 0}}, {18, 0, 0});
    EXPECT_LT(cost_walked(stage, id, 40), 12);
}

TEST(Areas, AClosedAreaIsAWallToAThrongAndOpenToAnotherProfile) {
    constexpr Block pond{-3, -9, 3, 7};
    const NavMesh mesh = furnished(floor_with({}, 9), {.areas = {{.name = "pond", .closed = true}},
                                                       .profiles = {{.name = "swimmer", .costs = {{"pond", 1}}}},
                                                       .obstacles = {patch("pond", pond, "pond")}});
    Stage stage{mesh};
    const AgentId swimmer = stage.send({.position = {-6, 0, -6}, .profile = "swimmer"}, {6, 0, -6});
    for (int i = 0; i < 16; ++i) {
        const Vec3 place{i % 2 == 0 ? 5.0f : -5.0f, 0, static_cast<float>(i) / 2};
        stage.send({.position = place}, {-1.4f * place.x, 0, place.z});
    }
    EXPECT_EQ(stage.view(swimmer).profile, "swimmer");
    for (int tick = 0; tick < 1500; ++tick) {
        stage.step();
        for (const AgentId id : stage.world.agents().subspan(1)) {
            const Vec3 here = stage.view(id).position;
            ASSERT_FALSE(std::abs(here.x) < 2.99f && here.z < 6.99f) << tick;
        }
        ASSERT_NEAR(stage.view(swimmer).position.z, -6, 0.01f);
    }
    for (const AgentId id : stage.world.agents()) EXPECT_EQ(stage.view(id).move_status, MoveStatus::arrived);
    EXPECT_TRUE(test::fails_with(stage.world.spawn({.profile = "swimer"}), "did you mean 'swimmer'?"));
    EXPECT_TRUE(test::fails_with(stage.world.spawn({}), "not on the navmesh"));
}

TEST(Areas, ATreeCrouchesThroughATunnelAndStandingUpInsideItPutsTheAgentOut) {
    const NavMesh mesh = furnished(floor_with({{-2, -9, 2, -1}, {-2, 1, 2, 9}}, 9),
                                   {.areas = {{.name = "low", .closed = true}},
                                    .profiles = {{.name = "crouching", .costs = {{"low", 2}}}},
                                    .obstacles = {patch("tunnel", {-2, -2, 2, 2}, "low")}});
    Stage stage{mesh};
    const AgentId id = stage.spawn({.name = "a", .position = {-6, 0, 0}, .behavior = test::tree_of(R"(
        <Sequence>
          <Inverter><MoveTo target="6, 0, 0"/></Inverter>
          <Inverter><SetProfile profile="flying"/></Inverter>
          <SetProfile profile="crouching"/>
          <MoveTo target="1, 0, 0"/><Log message="inside"/><Wait seconds="100"/>
        </Sequence>)")});
    ASSERT_TRUE(stage.run_until("a inside", 15));
    EXPECT_EQ(must(stage.world.describe(id)).find("motion.area")->value, "low");
    EXPECT_TRUE(test::fails_with(stage.world.set_profile(id, "crouchin"), "'crouching'"));
    must(stage.world.set_profile(id, "standard"));
    stage.step();
    EXPECT_NEAR(stage.view(id).position.x, 2, 0.1f);
    EXPECT_EQ(must(stage.world.describe(id)).find("motion.profile")->value, "standard");
}

TEST(Areas, SightOnTheNavmeshCrossesClosedGroundButNotANewObstacle) {
    World world = must(World::create(
        {.navmesh = furnished(floor_with({}, 9), {.areas = {{.name = "pond", .closed = true}},
                                                  .obstacles = {patch("pond", {-9, 2, 9, 4}, "pond")}})}));
    must(world.spawn({.faction = "watch"}));
    must(world.spawn({.position = {0, 0, 8}, .faction = "thieves", .senses = {.sight_range = 0}}));
    while (world.events().sightings.empty() && world.time() < 2) world.step();
    EXPECT_EQ(world.events().sightings.size(), 1);
    must(world.put_obstacle({"cart", test::corners_of({-3, 5, 3, 6})}));
    while (world.events().losses.empty() && world.time() < 5) world.step();
    EXPECT_EQ(world.events().losses.size(), 1);
}

} // namespace
} // namespace troupe
