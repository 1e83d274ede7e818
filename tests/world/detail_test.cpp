// Levels of detail, the scheduler and the watchdog.
#include "grounds.h"
#include "support/town.h"

#include <map>
#include <set>

namespace troupe {
namespace {

using test::must;
using test::Stage;
using test::tree_of;

constexpr DetailDef close_by{.full_range = 10, .simplified_range = 20, .margin = 2};

class Details : public testing::Test {
protected:
    explicit Details(const DetailDef& def = close_by) : stage(test::baked(test::floor_with({}, 40)), {.detail = def}) {}

    Detail level(AgentId id) const { return stage.view(id).detail; }
    void look_from(Vec3 place) {
        must(world.put_viewpoint("camera", place));
        stage.run(0.6f);
    }

    Stage stage;
    World& world = stage.world;
};

TEST_F(Details, FollowTheNearestObserverWithHysteresis) {
    const AgentId id = stage.spawn({});
    std::string levels;
    for (const float metres : {30.0f, 21.0f, 19.0f, 11.0f, 9.0f, 11.5f, 12.5f, 21.5f, 22.5f}) {
        look_from({metres, 0, 0});
        levels += name_of(level(id)).front();
    }
    EXPECT_EQ(levels, "ddssffssd");
    stage.spawn({.position = {0, 0, 5}, .prominence = {.observer = true}});
    stage.step();
    EXPECT_EQ(level(id), Detail::full);
    EXPECT_EQ(world.events().details.size(), 1U);
}

class CappedDetails : public Details {
protected:
    CappedDetails()
        : Details({.full_range = 30, .simplified_range = 35, .margin = 4, .max_full = 3, .max_simplified = 2}) {}
};

TEST_F(CappedDetails, GoToTheNearestAndTheImportantButLocksAndGroupsOverruleThem) {
    std::vector<AgentId> row;
    row.reserve(8);
    for (int i = 0; i < 8; ++i)
        row.push_back(stage.spawn(
            {.position = {3.0f * static_cast<float>(i), 0, 0}, .prominence = {.importance = i == 5 ? 7 : 0}}));
    const auto levels = [&] {
        std::string text;
        for (const AgentId id : row) text += name_of(level(id)).front();
        return text;
    };
    look_from({});
    EXPECT_EQ(levels(), "ffssdfdd");
    must(world.relate(row[7], "together", row[6]));
    must(world.lock_detail(row[6], 2));
    EXPECT_EQ(levels(), "ffssdfff");
    stage.run(1);
    EXPECT_EQ(levels(), "ssdddfff");
    stage.run(2);
    EXPECT_EQ(world.detail_counts().full, 3U);
    EXPECT_EQ(level(row[6]), level(row[7]));
}

TEST(Travellers, KeepToTheGroundNeverJumpAndArriveWhenWalkersDo) {
    const NavMesh mesh = test::town_mesh();
    Random random{5};
    for (int round = 0; round < 12; ++round) {
        const Vec3 from = test::somewhere(mesh, random);
        const Vec3 to = test::somewhere(mesh, random);
        Stage full{mesh};
        Stage changing{mesh, {.detail = close_by}};
        full.send({.position = from, .max_speed = 3}, to);
        full.finish(60);
        const AgentId id = changing.send({.name = "a", .position = from, .max_speed = 3}, to);
        for (Vec3 before = from; changing.count("a arrives") == 0 && changing.world.time() < 60;) {
            if (random.chance(0.02f))
                must(changing.world.put_viewpoint("camera", random.chance(0.4f) ? before : Vec3{500, 0, 0}));
            changing.step();
            const Vec3 now = changing.view(id).position;
            ASSERT_LT(distance(std::exchange(before, now), now), 0.11f) << round;
            ASSERT_TRUE(mesh.locate(now, 0.03f)) << round;
            ASSERT_EQ(changing.world.agents_near(now, 0.5f).size(), 1U);
        }
        EXPECT_LT(distance(changing.view(id).position, to), 0.15f);
        EXPECT_NEAR(changing.world.time(), full.world.time(), 0.4 + 0.04 * full.world.time());
    }
}

TEST(Travellers, WhoSetOutInTheFirstTickArriveOnTimeAtAnyTickRate) {
    const NavMesh mesh = test::baked(test::floor_with({}, 8));
    for (const int rate : {5, 30, 120}) {
        Stage stage{mesh, {.tick_rate = rate, .detail = close_by}};
        stage.send({.position = {-5, 0, 0}, .max_speed = 2}, {5, 0, 0});
        stage.finish(60);
        EXPECT_NEAR(stage.world.time(), 5, 0.21) << rate;
    }
}

TEST(Travellers, TakeLinksGoRoundANewObstacleAndTellOfDeadEnds) {
    Stage stage{test::fairground(), {.detail = close_by}};
    const AgentId id = stage.send({.name = "a", .position = {-2, 0, -14}, .max_speed = 4}, {2, 0, 16});
    EXPECT_TRUE(stage.run_until("a arrives", 1)) << "by the portal";
    EXPECT_EQ(stage.world.agents_near({2, 0, 16}, 1).size(), 1U);
    stage.world.move_to(id, {2, 0, -2});
    stage.run(1);
    must(stage.world.put_obstacle({"cart", test::corners_of({0, 5, 4, 6})}));
    while (has_goal(stage.view(id).move_status)) {
        stage.step();
        ASSERT_TRUE(!stage.view(id).link.empty() || stage.world.navmesh().locate(stage.view(id).position, 0.03f));
    }
    EXPECT_EQ(stage.count("a arrives"), 2);
    stage.world.move_to(id, {200, 0, 0});
    EXPECT_TRUE(stage.run_until("a stops short", 1));
}

TEST_F(Details, ADormantTreeTicksOnlyForItsEventsAndMissesNone) {
    const AgentId id = stage.spawn({.name = "a", .behavior = tree_of(R"(<Perceive target="{enemy}"><Fallback>
        <Observe key="{alarm}" is="true" aborts="lower"><Sequence><Log message="wakes"/><WaitFor message="Rest"/><Log message="rests"/><AlwaysRunning/></Sequence></Observe>
        <Sequence><Wait seconds="20"/><MoveTo target="14, 0, 0" tolerance="0"/><TimeLimit seconds="10"><AlwaysRunning/></TimeLimit></Sequence>
        <Sequence><Log message="is done"/><AlwaysRunning/></Sequence></Fallback></Perceive>)")});
    std::size_t thoughts = 0;
    while (stage.count("a is done") == 0 && world.time() < 50) {
        stage.step();
        thoughts += world.detail_counts().thoughts;
    }
    EXPECT_NEAR(world.time(), 40, 0.11);
    EXPECT_EQ(thoughts, 4U);
    must(world.set_key(id, "alarm", true));
    EXPECT_TRUE(stage.run_until("a wakes", 0.02));
    stage.run(1);
    world.send_message(id, "Rest");
    EXPECT_TRUE(stage.run_until("a rests", 0.02));
}

TEST_F(Details, ATreeThatEndsAtEveryTickIsSoonLeftAlone) {
    stage.spawn({.name = "a", .behavior = tree_of("<Log message='fidgets'/>")});
    stage.run(30);
    EXPECT_LT(stage.count("a fidgets"), 25);
}

TEST_F(Details, ATreeCanGiveASimplifiedBranchOrForbidSimplification) {
    const AgentId id = stage.spawn(
        {.name = "a",
         .behavior =
             tree_of(R"(<Sequence><FullDetail><Sequence><Log message="acts"/><Wait seconds="5"/></Sequence></FullDetail>
        <Simplify><Sequence><SetState state="forges"/><AlwaysRunning/></Sequence><Sequence><SetState state="stands"/><AlwaysRunning/></Sequence></Simplify></Sequence>)")});
    ASSERT_TRUE(stage.run_until("a acts", 0.1));
    while (world.time() < 5) {
        ASSERT_EQ(level(id), Detail::full);
        stage.step();
    }
    EXPECT_TRUE(stage.run_until("a stands", 3));
    look_from({});
    EXPECT_EQ(stage.view(id).state, "forges");
}

TEST_F(Details, ANoiseWakesThoseWhoHearItAndOpponentsStayInFullTogether) {
    const AgentId near = stage.spawn({.name = "near", .faction = "a"});
    const AgentId far = stage.spawn({.name = "far", .position = {30, 0, 0}, .faction = "a"});
    stage.run(1);
    must(world.make_noise({5, 0, 0}, 10));
    stage.step();
    EXPECT_TRUE(stage.count("near hears") == 1 && level(near) == Detail::full && level(far) == Detail::dormant);
    stage.run(6);
    EXPECT_EQ(level(near), Detail::dormant);

    const AgentId thief = stage.spawn({.position = {0, 0, 5}, .faction = "b", .senses = {.sight_range = 0}});
    for (const AgentId id : {near, thief}) must(world.lock_detail(id, 1));
    stage.run(8);
    EXPECT_TRUE(level(near) == Detail::full && level(thief) == Detail::full);
}

TEST_F(Details, EveryNoiseOfATickWakesItsListenersHoweverManyTheFirstHas) {
    for (int i = 0; i < 60; ++i) stage.spawn({.position = {static_cast<float>(i % 8), 0, static_cast<float>(i) / 8}});
    std::vector<AgentId> loners;
    for (const float z : {-30.0f, -10.0f, 10.0f, 30.0f}) loners.push_back(stage.spawn({.position = {-30, 0, z}}));
    stage.step();
    must(world.make_noise({}, 15));
    for (const AgentId id : loners) must(world.make_noise(stage.view(id).position, 3));
    stage.step();
    EXPECT_EQ(world.detail_counts().full, 64U);
    EXPECT_EQ(world.events().hearings.size(), 64U);
}

TEST_F(Details, AFormationSwitchesAsOneAndHoldsAtEveryLevel) {
    const AgentId leader = stage.spawn({.position = {-30, 0, 0}});
    std::vector<AgentId> followers;
    for (const float x : {-32.0f, -34.0f}) {
        followers.push_back(stage.spawn({.position = {x, 0, 0}, .max_speed = 2}));
        must(world.join_formation(followers.back(), leader));
    }
    must(world.put_viewpoint("camera", Vec3{0, 0, 5}));
    world.move_to(leader, {35, 0, 0});
    std::set<Detail> levels;
    while (world.time() < 55) {
        stage.step();
        levels.insert(level(leader));
        for (const AgentId id : followers) {
            ASSERT_EQ(level(id), level(leader));
            ASSERT_EQ(stage.view(id).leader, leader);
            ASSERT_LT(distance(stage.view(id).position, stage.view(leader).position), 5);
        }
    }
    EXPECT_EQ(levels.size(), 3U);
    EXPECT_NEAR(stage.view(followers[1]).position.x, 32, 0.5);
    must(world.despawn(leader));
    EXPECT_EQ(stage.view(followers[1]).leader, followers[0]);
}

TEST(Scheduler, KeepsToItsBudgetFavoursTheNearAndTheImportantAndStarvesNobody) {
    Stage stage{test::baked(test::floor_with({}, 100), {.cell = 0.5f}),
                {.trees_per_tick = 3, .detail = DetailDef{.full_range = 500, .max_full = 99}}};
    must(stage.world.put_viewpoint("camera", Vec3{-95, 0, 0}));
    const brain::Tree busy = tree_of("<Log message='thinks'/>");
    for (int i = 0; i < 60; ++i) {
        stage.spawn({.name = std::to_string(i),
                     .position = {3.0f * static_cast<float>(i) - 90, 0, 0},
                     .behavior = busy,
                     .prominence = {.importance = i == 58 ? 7 : 0}});
    }
    std::map<AgentId, double> last;
    while (stage.world.time() < 30) {
        stage.step();
        ASSERT_EQ(stage.world.events().logs.size(), 3U);
        for (const TextEvent& log : stage.world.events().logs) last[log.agent] = stage.world.time();
        for (const AgentId id : stage.world.agents()) ASSERT_LT(stage.world.time() - last[id], 3);
    }
    EXPECT_GT(stage.count("10 thinks"), 2 * stage.count("59 thinks"));
    EXPECT_GT(stage.count("58 thinks"), 2 * stage.count("59 thinks"));
}

TEST(Watchdog, TellsOnceOfTheLostTheStuckTheStarvedAndLeakedClaims) {
    const society::Customs customs{.calendar = {.day_seconds = 50},
                                   .kinds = {{"stone", {{"sit", tree_of("<Occupy/>")}}}}};
    Stage stage{test::baked(test::floor_with({})), {.customs = customs}};
    World& world = stage.world;
    must(world.add_object({.name = "stone", .kind = "stone", .radius = 99}));
    stage.send({.name = "astray"}, {500, 0, 0});
    stage.send({.name = "lame", .position = {3, 0, 0}, .max_speed = 0}, {9, 0, 0});
    stage.spawn({.name = "sitter", .position = {6, 0, 0}, .behavior = tree_of("<Use behavior='sit'/>")});
    stage.send({.name = "fine", .position = {9, 0, 9}}, {-9, 0, 9});
    std::multiset<std::string> told;
    while (world.time() < 200) {
        stage.step();
        for (const auto& [agent, trouble] : world.events().troubles)
            told.insert(std::string{world.name(agent)}.append(" ").append(name_of(trouble)));
    }
    EXPECT_EQ(told, (std::multiset<std::string>{"astray lost", "lame stuck", "sitter leak"}));
    EXPECT_EQ(world.troubles().size(), 3U);

    Stage overloaded{world.navmesh(), {.tick_rate = 1, .trees_per_tick = 1}};
    const brain::Tree idle = tree_of("<AlwaysRunning/>");
    for (int i = 0; i < 15; ++i) overloaded.spawn({.behavior = idle});
    overloaded.run(20);
    EXPECT_GT(std::ranges::count(overloaded.world.troubles(), Trouble::starved, &TroubleEvent::trouble), 0);
}

TEST(Saves, LoadOnALevelThatWasBakedAnewAndTellWhoWasMoved) {
    const brain::Tree pacer =
        tree_of(R"(<Sequence><MoveTo target="15, 0, 9"/><Log message="is there"/><AlwaysRunning/></Sequence>)");
    Stage before{test::baked(test::floor_with({})), {.detail = close_by}};
    const AgentId near =
        before.spawn({.name = "near", .position = {-15, 0, 9}, .behavior = pacer, .prominence = {.observer = true}});
    const AgentId follower = before.spawn({.position = {-17, 0, 9}, .max_speed = 2});
    must(before.world.join_formation(follower, near));
    before.spawn({.name = "far", .position = {-15, 0, -18}, .behavior = pacer});
    const AgentId walled_in = before.spawn({.position = {0, 0, 0}});
    must(before.world.put_obstacle({"cart", test::corners_of({10, -5, 12, -3})}));
    before.run(2);

    Stage after{test::baked(test::floor_with({{-1, -12, 1, 12}}), {.cell = 0.2f})};
    after.world.add_behavior(pacer);
    std::vector<brain::Restart> report;
    must(after.world.load(before.world.save(), &report));
    ASSERT_EQ(report.size(), 2U);
    EXPECT_TRUE(!report[0].agent && report[1].agent == walled_in);
    EXPECT_FALSE(after.world.navmesh().locate({11, 0, -4}, 0.5f)) << "the cart is still there";
    after.run(45);
    EXPECT_EQ(after.count("near is there") + after.count("far is there"), 2);
    EXPECT_EQ(after.view(follower).leader, near);
    EXPECT_TRUE(after.world.troubles().empty());
}

} // namespace
} // namespace troupe
