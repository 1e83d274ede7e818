// Triggers, props, templates, and the nodes of flow graphs that use them.
#include "support/stage.h"

namespace troupe {
namespace {

using test::fails_with;
using test::must;

class LevelLogic : public testing::Test {
protected:
    EntityId add_flow(const std::string& nodes) {
        brain::Registry registry = nodes::standard_nodes();
        add_level_nodes(registry);
        return must(world.add_flow("rules", must(brain::compile("<FlowGraph>" + nodes + "</FlowGraph>", registry))));
    }

    test::Stage stage{test::baked(test::floor_with({}))};
    World& world = stage.world;
};

TEST_F(LevelLogic, TriggersHoldExactlyThoseInsideTheirShape) {
    const EntityId box = must(world.add_trigger({.name = "box", .corners = {{18, 0, 3}, {-17, 2, 1}}}));
    const EntityId wedge =
        must(world.add_trigger({.name = "wedge", .corners = {{0, 0, 0}, {0, 0, 18}, {1, 0, 1}, {18, 0, 0}}}));
    const EntityId disc = must(world.add_trigger({.name = "disc", .position = {-5, 0, -5}, .radius = 9}));
    const EntityId loft = must(world.add_trigger({.name = "loft", .position = {0, 3, 0}, .radius = 5000}));
    const EntityId all = must(world.add_trigger({.name = "all", .radius = 5000}));
    Random random{3};
    for (int i = 0; i < 300; ++i)
        stage.send({.position = test::somewhere(world.navmesh(), random)}, test::somewhere(world.navmesh(), random));
    std::ptrdiff_t balance = 0;
    for (int tick = 0; tick < 90; ++tick) {
        if (tick % 10 == 5) must(world.despawn(world.agents()[0]));
        stage.step();
        balance += std::ssize(world.events().trigger_entries) - std::ssize(world.events().trigger_exits);
    }
    const auto is_in = [&](EntityId trigger, AgentId agent) {
        return std::ranges::count(world.occupants(trigger), agent) == 1;
    };
    for (const AgentId agent : world.agents()) {
        const Vec3 p = stage.view(agent).position;
        EXPECT_EQ(is_in(box, agent), p.x >= -17 && p.x <= 18 && p.z >= 1 && p.z <= 3);
        EXPECT_EQ(is_in(wedge, agent), p.x >= 0 && p.z >= 0 && p.x + p.z <= 18);
        EXPECT_EQ(is_in(disc, agent), length(flat(p) - Vec2{-5, -5}) <= 9);
        EXPECT_TRUE(is_in(all, agent) && !is_in(loft, agent));
    }
    for (const EntityId trigger : world.triggers()) balance -= std::ssize(world.occupants(trigger));
    EXPECT_EQ(balance, 0);
    EXPECT_TRUE(fails_with(world.add_trigger({.name = "box", .radius = 1}), "box"));
    EXPECT_TRUE(fails_with(world.add_trigger({.name = "none"}), "corners"));
}

TEST_F(LevelLogic, APropRidesOnItsCarrierAndIsDroppedWhereThatIsRemoved) {
    const EntityId flag = must(world.add_prop({"flag", {1, 0, 1}}));
    const AgentId bearer = stage.send({}, {5, 0, 0});
    must(world.attach(flag, bearer, {0, 2, -1}));
    stage.finish(10);
    EXPECT_LT(distance(world.prop(flag)->position, {4, 2, 0}), 0.2f);
    must(world.despawn(bearer));
    EXPECT_LT(distance(*world.position_of("flag"), {5, 0, 0}), 0.2f);
    EXPECT_FALSE(world.prop(flag)->carrier);
    EXPECT_FALSE(world.find("flag"));
    must(world.remove(flag));
    EXPECT_TRUE(fails_with(world.put_prop(flag, {}), "no such prop"));
}

constexpr const char* ambush = R"(
    <AreaTrigger name="glade" area="glade"/><FactionCheck name="is_prey" faction="prey"/><Gate name="first" once="true"/>
    <Spawn name="wolves" template="wolf" at="den" count="2"/><GoTo name="charge" to="glade"/>
    <SetAttitude name="war" faction="wolves" towards="prey" attitude="neutral"/><Teleport name="save" to="-15,0,-15"/>
    <Delay name="later" seconds="9"/><Agents name="pack" named="wolf" area="glade"/><Despawn name="vanish"/>
    <OnAgent name="life"/><Log name="gone" message="gone"/><Log name="calm" message="calm"/>
    <Wire from="glade.enter" to="is_prey"/><Wire from="is_prey" to="first"/><Wire from="first" to="wolves war later"/>
    <Wire from="wolves" to="charge"/><Wire from="later" to="save pack"/><Wire from="pack" to="vanish"/>
    <Wire from="life.removed" to="gone"/><Wire from="glade.empty" to="calm"/>)";

TEST_F(LevelLogic, ATemplateIsCheckedAndNumbersWhatItSpawns) {
    EXPECT_FALSE(world.add_template({.def = {.name = "wolf", .max_speed = -1}}));
    EXPECT_FALSE(world.add_template({}));
    must(world.add_template({.def = {.name = "wolf"}}));
    for (int number = 1; number <= 20; ++number)
        EXPECT_EQ(world.name(must(world.spawn_from("wolf"))), "wolf-" + std::to_string(number));
    for (const char* name : {"wolf-3", "wolf-8", "wolf-19"}) must(world.despawn(world.find(name)));
    for (int more = 0; more < 10; ++more) must(world.spawn_from("wolf"));
    EXPECT_EQ(world.agents().size(), 27U);
}

TEST_F(LevelLogic, AGraphStagesAnAmbushWhereverTheOriginIsAndAcrossSaves) {
    must(world.add_trigger({.name = "glade", .position = {5, 0, 0}, .radius = 3}));
    must(world.add_prop({"den", {5, 0, 10}}));
    must(world.add_template({.def = {.name = "wolf", .max_speed = 4, .faction = "wolves"}}));
    const EntityId rules = add_flow(ambush);
    stage.send({.name = "hind", .faction = "prey"}, {5, 0, 0});
    const Bytes start = world.save();
    stage.run(6);
    EXPECT_EQ(world.occupants(world.find_entity("glade")).size(), 3U);
    EXPECT_NE(must(world.describe(rules)).text().find("is_open: false"), std::string::npos);
    stage.run(6);
    EXPECT_EQ(stage.count("rules gone"), 2);
    EXPECT_EQ(stage.count("rules calm"), 1);
    EXPECT_EQ(world.agents().size(), 1U);
    const std::uint64_t end = world.hash();

    must(world.load(start));
    world.set_origin({1000.3f, 0, -77.7f});
    for (int tick = 0; tick < 360; ++tick) {
        must(world.load(world.save()));
        world.step();
    }
    EXPECT_EQ(world.hash(), end);
}

TEST_F(LevelLogic, AGraphTalksWithTheHostAndWithAgents) {
    const EntityId rules = add_flow(R"(<Blackboard><Key name="word" type="name"/></Blackboard>
        <OnMessage name="alarm" message="alarm"/><Agents name="watch" faction="watch"/><SetKey name="brief" key="word" value="{word}"/>
        <Send name="alert" message="ACT_ALERTED"/><OnMessage name="ready" message="ready"/><Show name="show" text="{value}"/>
        <SetKey name="wrong" key="wodr"/>
        <Wire from="alarm" to="watch"/><Wire from="watch" to="brief alert"/><Wire from="ready" to="show wrong"/>)");
    stage.spawn({.faction = "watch", .behavior = test::tree_of(R"(<Sequence><WaitFor message="ACT_ALERTED"/>
                                                                  <Broadcast to="level" message="ready" value="{word}"/></Sequence>)")});
    must(world.set_key(rules, "word", "swordfish"));
    EXPECT_FALSE(world.send_to_level("gossip"));
    EXPECT_TRUE(world.send_to_level("alarm"));
    world.step();
    world.step();
    ASSERT_EQ(world.events().notices.size(), 1U);
    EXPECT_EQ(world.events().notices[0].text, "swordfish");
    ASSERT_EQ(world.events().faults.size(), 1U);
    EXPECT_EQ(world.events().faults[0].line, 4);
}

} // namespace
} // namespace troupe
