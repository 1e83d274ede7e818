// Each standard node, in a small staged scene.
#include "once.h"

#include <troupe/brain/brains.h>

namespace troupe {
namespace {

using test::baked;
using test::floor_with;
using test::must;
using test::once;
using test::open_floor;
using test::Stage;
using test::tree_of;

TEST(MoveTo, WalksToAPointAtTheGivenSpeed) {
    Stage stage{open_floor()};
    const AgentId id = stage.spawn({.name = "a", .behavior = once(R"(<MoveTo target="8,0,0" speed="0.8"/>)")});
    ASSERT_TRUE(stage.run_until("a succeeds", 20));
    EXPECT_NEAR(stage.world.time(), 9.8, 0.3);
    EXPECT_NEAR(stage.view(id).position.x, 7.7f, 0.1f);
}

TEST(MoveTo, FailsWhereItCannotGoAndSucceedsAtOnceWhereItIs) {
    Stage stage{baked(floor_with({{2, -12, 3, 12}}, 12))};
    stage.spawn({.name = "walled", .behavior = once(R"(<MoveTo target="8,0,0"/>)")});
    stage.spawn({.name = "unset", .position = {0, 0, 4}, .behavior = once(R"(<MoveTo target="{nowhere}"/>)")});
    stage.spawn({.name = "there", .position = {0, 0, 8}, .behavior = once(R"(<MoveTo target="0,0,8"/>)")});
    stage.run(4);
    EXPECT_EQ(stage.story,
              (std::vector<std::string>{"unset fails", "there succeeds", "walled stops short", "walled fails"}));
}

TEST(MoveTo, GivesUpWhenItStalls) {
    Stage stage{open_floor()};
    stage.spawn({.name = "a", .max_speed = 0, .behavior = once(R"(<MoveTo target="8,0,0"/>)")});
    stage.run(11);
    EXPECT_EQ(stage.story, (std::vector<std::string>{"a stuck", "a fails"}));
}

TEST(MoveTo, CatchesUpWithAFriendAndStopsWhenAborted) {
    Stage stage{open_floor()};
    const AgentId owner = stage.spawn({.position = {-5, 0, 5}, .max_speed = 1});
    const AgentId dog = stage.spawn({.name = "dog",
                                     .position = {-10, 0, -8},
                                     .max_speed = 3,
                                     .behavior = once(R"(<MoveTo target="{owner}" tolerance="1"/>)")});
    const AgentId quitter = stage.spawn(
        {.position = {0, 0, -10}, .behavior = once(R"(<Timeout msec="1000"><MoveTo target="9,0,-10"/></Timeout>)")});
    must(stage.world.set_key(dog, "owner", owner));
    stage.world.move_to(owner, {10, 0, 5});
    ASSERT_TRUE(stage.run_until("dog succeeds", 12));
    EXPECT_LT(distance(stage.view(dog).position, stage.view(owner).position), 2);
    EXPECT_NEAR(stage.view(quitter).position.x, 1.4f, 0.2f);
}

TEST(MoveTo, StopsBesideAnAgentWithoutShovingIt) {
    Stage stage{open_floor()};
    const AgentId host = stage.spawn({.position = {5, 0, 0}, .radius = 0.5f});
    const AgentId guest = stage.spawn({.name = "guest", .behavior = once(R"(<MoveTo target="{host}"/>)")});
    must(stage.world.set_key(guest, "host", host));
    EXPECT_TRUE(stage.run_until("guest succeeds", 6));
    EXPECT_LT(distance(stage.view(host).position, {5, 0, 0}), 0.2f);
}

TEST(MoveTo, SucceedsAcrossAGapThatIsWithinItsTolerance) {
    Stage stage{baked(floor_with({{2, -12, 3, 12}}, 12))};
    const AgentId id = stage.spawn(
        {.name = "a", .position = {-5, 0, 0}, .behavior = once(R"(<MoveTo target="4,0,0" tolerance="3"/>)")});
    EXPECT_TRUE(stage.run_until("a succeeds", 8));
    EXPECT_NEAR(stage.view(id).position.x, 1, 0.1f);
}

TEST(MoveTo, ChangesSpeedWithItsKey) {
    Stage stage{open_floor()};
    const AgentId id = stage.spawn({.max_speed = 5, .behavior = once(R"(<MoveTo target="11,0,0" speed="{pace}"/>)")});
    for (const float pace : {0.5f, 3.0f}) {
        must(stage.world.set_key(id, "pace", pace));
        stage.run(1);
        EXPECT_NEAR(length(stage.view(id).velocity), pace, 0.01f);
    }
}

TEST(MoveTo, DoesNotKnowWhereAnUnseenEnemyIs) {
    Stage stage{baked(floor_with({{2, -5, 3, 5}}, 12))};
    const AgentId guard =
        stage.spawn({.name = "guard", .faction = "watch", .behavior = once(R"(<MoveTo target="{enemy}"/>)")});
    must(stage.world.set_key(guard, "enemy", stage.spawn({.position = {6, 0, 0}, .faction = "thieves"})));
    EXPECT_TRUE(stage.run_until("guard fails", 0.1));
}

TEST(MoveDirectly, WalksAStraightWayAndFailsInsteadOfGoingRound) {
    Stage stage{baked(floor_with({{2, -2, 3, 2}}, 12))};
    const AgentId walled = stage.spawn({.name = "walled", .behavior = once(R"(<MoveDirectly target="6,0,0"/>)")});
    stage.spawn({.name = "free", .position = {0, 0, 6}, .behavior = once(R"(<MoveDirectly target="6,0,6"/>)")});
    stage.run(6);
    EXPECT_EQ(stage.story, (std::vector<std::string>{"walled fails", "free arrives", "free succeeds"}));
    EXPECT_LT(length(flat(stage.view(walled).position)), 0.01f);
}

TEST(CanReach, FollowsAOneWayDropDownButNotUp) {
    Level level = floor_with({}, 8);
    level.geometry.add_box({-8, 0, 0}, {8, 4, 8});
    Stage stage{must(baked(level).edited(
        {.links = {{.name = "drop", .from = {0, 4, 0.6f}, .to = {0, 0, -0.6f}, .two_way = false}}}))};
    stage.spawn({.name = "above", .position = {3, 4, 4}, .behavior = once(R"(<CanReach target="5,0,-5"/>)")});
    stage.spawn({.name = "below", .position = {3, 0, -4}, .behavior = once(R"(<CanReach target="5,4,5"/>)")});
    stage.step();
    EXPECT_EQ(stage.story, (std::vector<std::string>{"above succeeds", "below fails"}));
}

std::vector<int> waypoints_visited(const std::string& node, const std::vector<Vec3>& route, float seconds) {
    Stage stage{open_floor()};
    const AgentId id =
        stage.spawn({.name = "a", .position = {-3, 0, 0}, .max_speed = 4, .behavior = once(node), .route = route});
    std::vector<int> visited;
    while (stage.run_until("a arrives", seconds - stage.world.time())) {
        const auto away = [&](Vec3 waypoint) { return distance(waypoint, stage.view(id).position); };
        visited.push_back(static_cast<int>(std::ranges::min_element(route, {}, away) - route.begin()));
    }
    visited.resize(std::min<std::size_t>(visited.size(), 6));
    return visited;
}

TEST(FollowRoute, VisitsWaypointsInTheOrderOfItsMode) {
    const std::vector<Vec3> route{{0, 0, 0}, {5, 0, 0}, {5, 0, 5}};
    EXPECT_EQ(waypoints_visited("<FollowRoute/>", route, 20), (std::vector{0, 1, 2, 0, 1, 2}));
    EXPECT_EQ(waypoints_visited(R"(<FollowRoute mode="back_and_forth"/>)", route, 20), (std::vector{0, 1, 2, 1, 0, 1}));
    EXPECT_EQ(waypoints_visited(R"(<FollowRoute mode="once"/>)", route, 20), (std::vector{0, 1, 2}));
    EXPECT_EQ(waypoints_visited(R"(<FollowRoute pause="9"/>)", route, 20), (std::vector{0, 1}));
    EXPECT_EQ(
        waypoints_visited(R"(<FollowRoute mode="once" from_nearest="true"/>)", {route[2], route[0], route[1]}, 20),
        (std::vector{1, 2}));
    EXPECT_EQ(waypoints_visited("<FollowRoute/>", {{0, 0, 0}}, 20), (std::vector{0}));
    EXPECT_EQ(waypoints_visited("<FollowRoute/>", {{0, 0, 0}, {90, 0, 0}, {5, 0, 5}}, 20),
              (std::vector{0, 2, 0, 2, 0, 2}));
}

TEST(FollowRoute, GoesOnFromWhereItWasInterrupted) {
    const std::string interrupted = R"(<Repeat num_cycles="-1"><ForceSuccess><Timeout msec="700"><FollowRoute/>
                                       </Timeout></ForceSuccess></Repeat>)";
    EXPECT_EQ(waypoints_visited(interrupted, {{0, 0, 0}, {8, 0, 0}, {8, 0, 8}}, 30), (std::vector{0, 1, 2, 0, 1, 2}));
}

TEST(FollowRoute, FailsWithNoWaypointThatItCanReach) {
    Stage stage{open_floor()};
    stage.spawn({.name = "none", .behavior = once("<FollowRoute/>")});
    stage.spawn(
        {.name = "far", .position = {3, 0, 0}, .behavior = once("<FollowRoute/>"), .route = {{90, 0, 0}, {0, 0, 90}}});
    stage.spawn({.name = "partly",
                 .position = {6, 0, 0},
                 .behavior = once(R"(<FollowRoute mode="once"/>)"),
                 .route = {{6, 0, 0}, {90, 0, 0}}});
    stage.run(1);
    EXPECT_EQ(stage.count("none fails") + stage.count("far fails") + stage.count("partly succeeds"), 3);
}

TEST(Wander, RoamsWithinItsArea) {
    Stage stage{open_floor()};
    const AgentId id = stage.spawn(
        {.name = "a", .position = {5, 0, 5}, .behavior = tree_of(R"(<Wander around="5,0,5" radius="4"/>)")});
    Bounds roamed;
    for (int tick = 0; tick < 1800; ++tick) {
        stage.step();
        roamed.include(stage.view(id).position);
        ASSERT_LT(distance(stage.view(id).position, {5, 0, 5}), 4.1f);
    }
    EXPECT_GT(std::min(roamed.size().x, roamed.size().z), 4);
}

TEST(Flee, EndsFurtherFromTheThreatOnEverySeed) {
    const NavMesh mesh = baked(floor_with({{4, -2, 5, 2}, {-3, 5, 3, 6}}));
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Stage stage{mesh, {.seed = seed}};
        const AgentId id =
            stage.spawn({.name = "a", .max_speed = 4, .behavior = once(R"(<Flee from="-3,0,0" distance="10"/>)")});
        ASSERT_TRUE(stage.run_until("a succeeds", 10));
        EXPECT_GT(distance(stage.view(id).position, {-3, 0, 0}), 9) << "seed " << seed;
    }
}

TEST(Turning, FaceTurnsToAPlaceAndLookAroundSweepsBothWays) {
    Stage stage{open_floor()};
    const AgentId turner = stage.spawn({.name = "turner", .behavior = once(R"(<Face target="-5,0,0"/>)")});
    const AgentId looker =
        stage.spawn({.name = "looker", .position = {4, 0, 0}, .behavior = once(R"(<LookAround angle="60"/>)")});
    Bounds swept;
    for (int tick = 0; tick < 100; ++tick) {
        stage.step();
        swept.include(stage.view(looker).facing);
    }
    EXPECT_EQ(stage.story, (std::vector<std::string>{"turner succeeds", "looker succeeds"}));
    EXPECT_NEAR(stage.view(turner).facing.x, -1, 1e-3f);
    EXPECT_NEAR(swept.min.x, -0.866f, 0.01f);
    EXPECT_NEAR(swept.max.x, 0.866f, 0.01f);
    EXPECT_NEAR(stage.view(looker).facing.z, 1, 1e-3f);
}

TEST(Perceive, KeepsTheLastKnownPlaceUntilTheTargetIsForgotten) {
    Stage stage{baked(floor_with({{1, 3, 12, 4}}, 12))};
    const AgentId guard = stage.spawn({.name = "guard", .faction = "watch", .behavior = tree_of(R"(
        <Perceive target="{who}" visible="{visible}" position="{where}" distance="{far}"><Wait seconds="99"/></Perceive>)")});
    const AgentId thief = stage.spawn({.position = {0, 0, 8}, .faction = "thieves"});
    const auto key = [&](std::string_view name) { return must(stage.world.key(guard, name)); };
    ASSERT_TRUE(stage.run_until("guard sees", 1));
    EXPECT_EQ(key("who"), brain::Value{thief});
    EXPECT_EQ(key("visible"), brain::Value{true});
    EXPECT_NEAR(*key("far").get_if<float>(), 8, 0.01f);

    stage.world.move_to(thief, {11, 0, 8});
    ASSERT_TRUE(stage.run_until("guard loses", 5));
    const brain::Value last_known = key("where");
    stage.run(3);
    EXPECT_EQ(key("visible"), brain::Value{false});
    EXPECT_EQ(key("where"), last_known);
    ASSERT_TRUE(stage.run_until("guard forgets", 3));
    EXPECT_FALSE(key("who").is_set() || key("where").is_set() || key("far").is_set());
}

TEST(Conditions, CanSeeAndIsAtTellTheTruth) {
    Stage stage{open_floor()};
    const brain::Tree look = once(R"(<Sequence><Wait seconds="0.5"/><CanSee target="{it}"/></Sequence>)");
    const AgentId thief = stage.spawn({.position = {0, 0, 8}, .faction = "thieves"});
    must(stage.world.set_key(stage.spawn({.name = "facing", .faction = "watch", .behavior = look}), "it", thief));
    must(stage.world.set_key(
        stage.spawn(
            {.name = "averted", .position = {2, 0, 0}, .facing = {0, 0, -1}, .faction = "watch", .behavior = look}),
        "it", thief));
    stage.spawn({.name = "near", .position = {5, 0, 0}, .behavior = once(R"(<IsAt target="5,0,1" radius="1.2"/>)")});
    stage.spawn({.name = "far", .position = {7, 0, 0}, .behavior = once(R"(<IsAt target="5,0,1" radius="1.2"/>)")});
    stage.run(1);
    for (const auto* line : {"facing succeeds", "averted fails", "near succeeds", "far fails"})
        EXPECT_EQ(stage.count(line), 1) << line;
}

TEST(Noises, RunningIsHeardFurtherThanWalkingAndAShoutFurthest) {
    const auto is_heard = [](const std::string& body) {
        Stage stage{open_floor()};
        stage.spawn({.name = "guard", .faction = "watch", .senses = {.sight_range = 0}});
        stage.spawn({.position = {-8, 0, 6}, .max_speed = 5, .faction = "thieves", .behavior = once(body)});
        return stage.run_until("guard hears", 15);
    };
    EXPECT_FALSE(is_heard(R"(<Footsteps><MoveTo target="8,0,6" speed="1.4"/></Footsteps>)"));
    EXPECT_TRUE(is_heard(R"(<Footsteps><MoveTo target="8,0,6" speed="3"/></Footsteps>)"));
    EXPECT_TRUE(is_heard(R"(<MakeNoise range="11"/>)"));
    EXPECT_FALSE(is_heard(R"(<MakeNoise range="9"/>)"));
}

TEST(Forget, DropsAnEnemyThatIsOutOfViewAndTheLastNoise) {
    Stage stage{open_floor()};
    World& world = stage.world;
    const AgentId id = stage.spawn({.name = "a",
                                    .faction = "a",
                                    .senses = {.memory = 99},
                                    .behavior = once(R"(<Sequence><Wait seconds="2"/><Forget/></Sequence>)")});
    const AgentId enemy = stage.spawn({.position = {0, 0, 5}, .faction = "b", .senses = {.sight_range = 0}});
    ASSERT_TRUE(stage.run_until("a sees", 1));
    must(world.teleport(enemy, {0, 0, -9}));
    must(world.make_noise({3, 0, 0}, 5));
    stage.run(1.5f);
    ASSERT_TRUE(world.perception().attended(id) != nullptr && world.perception().last_noise(id) != nullptr);
    ASSERT_TRUE(stage.run_until("a succeeds", 1));
    stage.step();
    EXPECT_TRUE(world.perception().contacts(id).empty());
    EXPECT_EQ(world.perception().last_noise(id), nullptr);
    EXPECT_EQ(stage.count("a forgets"), 1);
}

TEST(HoldGrudge, MakesAFriendAnEnemyOneWayForItsTimeAndFailsWithNobody) {
    Stage stage{open_floor()};
    const sense::Perception& senses = stage.world.perception();
    const brain::Tree tree = once(R"(<HoldGrudge against="{rival}" seconds="2"/>)");
    const AgentId id = stage.spawn({.name = "a", .faction = "folk", .behavior = tree});
    const AgentId rival = stage.spawn({.name = "b", .position = {0, 0, 5}, .faction = "folk", .behavior = tree});
    must(stage.world.set_key(id, "rival", rival));
    stage.run(1.9f);
    EXPECT_EQ(stage.story, (std::vector<std::string>{"a succeeds", "b fails", "a sees"}));
    EXPECT_EQ(senses.attitude(id, rival), sense::Attitude::hostile);
    EXPECT_EQ(senses.attitude(rival, id), sense::Attitude::friendly);
    stage.run(0.5f);
    EXPECT_EQ(senses.attitude(id, rival), sense::Attitude::friendly);
    EXPECT_EQ(senses.attended(id), nullptr);
}

TEST(SetState, IsAnEventOnlyWhenItChanges) {
    Stage stage{open_floor()};
    const AgentId id = stage.spawn({.name = "a", .behavior = tree_of(R"(<SetState state="dozes"/>)")});
    stage.run(1);
    EXPECT_EQ(stage.story, std::vector<std::string>{"a dozes"});
    EXPECT_EQ(stage.view(id).state, "dozes");
}

TEST(Nodes, FailQuietlyWithNoWorld) {
    for (const auto* node :
         {R"(<MoveTo target="1,0,1"/>)", "<FollowRoute/>", "<Wander/>", R"(<Flee from="0,0,0"/>)",
          R"(<Face target="1,0,1"/>)", "<LookAround/>", R"(<IsAt target="0,0,0"/>)", R"(<KeepFacing target="1,0,1"/>)",
          "<SetStance/>", R"(<Perceive><Footsteps><MakeNoise/></Footsteps></Perceive>)"}) {
        brain::Brains brains;
        Random random;
        brains.add({0, 1}, tree_of(node));
        EXPECT_EQ(brains.tick(0, {Clock{}, random}), brain::Status::failure) << node;
    }
}

} // namespace
} // namespace troupe
