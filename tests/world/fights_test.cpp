// Doors, light, queries and combat in a world.
#include "grounds.h"

#include <troupe/query/defs.h>

namespace troupe {
namespace {

using test::floor_with;
using test::furnished;
using test::must;
using test::Stage;

TEST(Doors, OneThatShutsEndsSightFreezesThePlaceAndMufflesNoise) {
    Stage stage{furnished(floor_with({}), {.links = {{.name = "door", .from = {0, 0, 4}, .to = {0, 0, 6}}}})};
    World& world = stage.world;
    must(world.put_occluder({.name = "leaf", .from = {-3, 0, 5}, .to = {3, 0, 5}, .link = "door"}));
    const AgentId guard = stage.spawn({.name = "guard", .faction = "a", .senses = {.memory = 60}});
    const AgentId thief = stage.spawn({.position = {0, 0, 10}, .faction = "b", .senses = {.sight_range = 0}});
    ASSERT_TRUE(stage.run_until("guard sees", 0.1));
    must(world.set_link_open("door", false));
    ASSERT_TRUE(stage.run_until("guard loses", 0.24));
    const Vec3 last_seen = world.perception().contact(guard, thief)->position;
    world.move_to(thief, {2, 0, 12});
    stage.run(3);
    EXPECT_EQ(world.perception().contact(guard, thief)->position, last_seen);
    must(world.make_noise({0, 0, 10}, 15));
    EXPECT_FALSE(stage.run_until("guard hears", 0.2));
    must(world.set_link_open("door", true));
    must(world.make_noise({0, 0, 10}, 15));
    EXPECT_TRUE(stage.run_until("guard hears", 0.2));
}

TEST(Light, ALitTriggerGivesAwayOneWhoIsHiddenByTheDark) {
    Stage stage{test::baked(floor_with({})), {.light = 0}};
    must(stage.world.add_trigger({.name = "lamp", .position = {3, 0, 6}, .radius = 1, .light = 1}));
    stage.spawn({.name = "guard", .faction = "a", .senses = {.awareness_time = 0.5f}});
    const AgentId thief = stage.spawn({.position = {0, 0, 6}, .faction = "b"});
    EXPECT_FALSE(stage.run_until("guard sees", 3));
    stage.world.move_to(thief, {3, 0, 6});
    EXPECT_TRUE(stage.run_until("guard sees", 4));
}

TEST(Respawns, AFollowerRejoinsItsLeader) {
    Stage stage{test::baked(floor_with({}))};
    const AgentId chief = stage.spawn({.name = "chief", .position = {5, 0, 0}});
    must(stage.world.add_template(
        {.def = {.name = "aide", .fighter = combat::FighterDef{.respawn = 1}}, .leader = "chief"}));
    const AgentId first = must(stage.world.spawn_from("aide"));
    stage.world.hurt(first, 1);
    stage.run(1.5f);
    EXPECT_NE(stage.world.find("aide-1"), first);
    EXPECT_EQ(stage.view(stage.world.find("aide-1")).leader, chief);
}

TEST(Saves, AtEveryTickOfAFightWithPendingQueriesGoOnAlike) {
    brain::Registry registry = nodes::standard_nodes();
    Report report;
    const query::QueryDef around{
        .name = "around",
        .options = {{{{.type = "grid", .radius = 6}},
                     {{.type = "path_length", .weight = 1}, {.type = "random", .weight = 1}}}}};
    nodes::add_queries(registry, {&around, 1}, report);
    const brain::Tree tree = test::tree_of(R"(<Fire jump_every="1"><Sequence>
        <RunQuery query="around" result="{to}"/><MoveTo target="{to}"/></Sequence></Fire>)",
                                           registry);
    const NavMesh mesh = test::baked(floor_with({{-1, -1, 1, 1}}, 8));
    const WorldDef def{
        .query_work_per_agent = 200,
        .combat = {{{.name = "gun", .damage = 0.5f, .magazine = 2, .reload = 0.4f, .speed = 20, .blast = 2}}}};
    std::array<Stage, 2> stages{Stage{mesh, def}, Stage{mesh, def}};
    for (Stage& stage : stages) {
        for (const float x : {-4.0f, 4.0f}) {
            const std::string side = x < 0 ? "west" : "east";
            must(stage.world.add_template(
                {{.name = side,
                  .position = {x, 0, 3},
                  .faction = side,
                  .senses = {.field_of_view = 360, .awareness_time = 0.3f, .smell_range = 2, .scent = 3},
                  .behavior = tree,
                  .fighter = combat::FighterDef{.weapons = {"gun"}, .respawn = 1}}}));
            must(stage.world.spawn_from(side));
        }
    }
    for (int tick = 0; tick < 240; ++tick) {
        must(stages[1].world.load(stages[1].world.save()));
        for (Stage& stage : stages) stage.step();
        ASSERT_EQ(stages[0].world.hash(), stages[1].world.hash()) << tick;
    }
    const combat::Combat& combat = stages[1].world.combat();
    EXPECT_GT(combat.score(0).deaths + combat.score(1).deaths, 1U);
}

} // namespace
} // namespace troupe
