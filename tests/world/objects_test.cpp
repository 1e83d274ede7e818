// Smart objects and areas, doors, and searches of relations.
#include "grounds.h"

namespace troupe {
namespace {

using test::fails_with;
using test::must;
using test::named_tree;
using test::Stage;

// Standing up takes 20 ticks.
constexpr const char* sitting = R"(<Sequence><MoveTo target="{spot}" facing="{facing}"/><Cleanup>
    <Sequence><Log message="sits"/><Occupy/></Sequence>
    <Sequence><Sleep msec="666"/><Log message="stands"/></Sequence></Cleanup></Sequence>)";

society::Customs customs() {
    return {
        .kinds = {
            {"bench", {{"sit", named_tree("Sit", sitting)}}, {{{-1, 0, 0}}, {{1, 0, 0}, 90}}},
            {"tavern",
             {{"drink",
               named_tree(
                   "Drink",
                   R"(<Using behavior="sit"><Cleanup><WaitFor message="Empty"/><Log message="puts down the mug"/></Cleanup></Using>)"),
               3}}},
            {"well",
             {{"draw",
               named_tree(
                   "Draw",
                   R"(<Cleanup><Sequence><Log message="{value}"/><Wait seconds="1"/></Sequence><Log message="lets go"/></Cleanup>)")}}},
            {"door", {{"cross", named_tree("Door", R"(<Sequence><Wait seconds="1"/><Cross/></Sequence>)")}}},
            {"gate", {{"cross", named_tree("Gate", "<AlwaysFailure/>")}}},
            {"anvil",
             {{"forge", named_tree("Forge", "<Log message='forges'/>")},
              {"polish", named_tree("Polish", "<Log message='polishes'/>")}},
             {{}}},
            {"village"}}};
}

/// Each test runs in full detail and dormant.
class SmartObjects : public testing::TestWithParam<bool> {
protected:
    EntityId add(const society::ObjectDef& def) { return must(world.add_object(def)); }
    AgentId spawn(const std::string& name, const std::string& tree, Vec3 position = {}) {
        return stage.spawn({.name = name, .position = position, .behavior = named_tree(name, tree)});
    }
    /// Only what has been logged.
    std::string story() const {
        std::string text;
        for (const std::string& line : stage.story) {
            if (!line.ends_with("arrives")) text.append(line).append("; ");
        }
        return text;
    }
    int users(EntityId id) const { return static_cast<int>(world.society().objects.find(id)->users[0]); }

    Stage stage{test::baked(test::floor_with({})),
                {.customs = customs(), .detail = GetParam() ? std::optional{DetailDef{}} : std::nullopt}};
    World& world = stage.world;
};

INSTANTIATE_TEST_SUITE_P(Detail, SmartObjects, testing::Bool());

TEST_P(SmartObjects, AnAreaHandsOutThePlacesInsideItAndNoneTwice) {
    add({"inn", "tavern", {}, {0, 0, 1}, 15});
    const EntityId near = add({.name = "near", .kind = "bench", .position = {0, 0, 3}, .inside = "inn"});
    const EntityId far = add({.name = "far", .kind = "bench", .position = {0, 0, 9}, .inside = "inn"});
    for (const char* name : {"a", "b", "c", "d"})
        spawn(
            name,
            R"(<Fallback><Use behavior="drink"/><Sequence><Log message="is turned away"/><AlwaysRunning/></Sequence></Fallback>)");
    stage.run(15);
    EXPECT_EQ(users(near), 2);
    EXPECT_EQ(users(far), 1);
    EXPECT_EQ(stage.count("d is turned away"), 1);
    std::vector<Vec3> seats;
    for (const char* name : {"a", "b", "c"}) {
        const std::vector<ClaimView> claims = world.claims(world.find(name));
        ASSERT_EQ(claims.size(), 2U);
        EXPECT_TRUE(claims[0].behavior == "drink" && claims[1].is_occupying);
        EXPECT_LT(distance(stage.view(world.find(name)).position, claims[1].spot), 0.5f);
        EXPECT_EQ(std::ranges::count(seats, claims[1].spot), 0);
        seats.push_back(claims[1].spot);
    }

    stage.story.clear();
    EXPECT_TRUE(world.send_message(world.find("a"), "Empty"));
    stage.run(0.75f);
    EXPECT_EQ(story(), "a puts down the mug; a stands; ");
    const int before = users(near) + users(far);
    must(world.despawn(world.find("b")));
    EXPECT_EQ(users(near) + users(far), before - 1);
}

TEST_P(SmartObjects, ASeatedAgentFleesOnlyOnceItHasStoodUpAndTheSeatIsFreedOnce) {
    add({"inn", "tavern", {}, {0, 0, 1}, 15});
    const EntityId bench = add({.name = "bench", .kind = "bench", .position = {0, 0, 2}, .inside = "inn"});
    const AgentId guest = spawn("guest", R"(<Fallback><Observe key="{alarm}" is="true" aborts="lower">
        <Sequence><Log message="flees"/><AlwaysRunning/></Sequence></Observe><Use behavior="drink"/></Fallback>)");
    ASSERT_TRUE(stage.run_until("guest sits", 5));
    must(world.pause(guest));
    stage.run(1);
    must(world.resume(guest));
    stage.run(1);
    EXPECT_EQ(users(bench), 1);

    must(world.set_key(guest, "alarm", true));
    const Tick alarmed = world.tick();
    std::ptrdiff_t releases = 0;
    while (stage.count("guest flees") == 0 && world.tick() < alarmed + 99) {
        must(world.load(world.save()));
        stage.step();
        releases += std::ranges::count(world.events().social, bench, &SocialEvent::other);
    }
    EXPECT_EQ(story(), "guest sits; guest puts down the mug; guest stands; guest flees; ");
    EXPECT_EQ(world.tick() - alarmed, 21);
    EXPECT_EQ(releases, 1);
    EXPECT_TRUE(users(bench) == 0 && world.claims(guest).empty());
}

TEST_P(SmartObjects, ASeatedAgentThatHearsAnAlarmStandsFor20TicksBeforeItFlees) {
    const EntityId bench = add({"bench", "bench", {}, {0, 0, 1}, 5});
    const AgentId guest =
        spawn("guest", R"(<Perceive noise="{alarm}"><Fallback><Observe key="{alarm}" is="set" aborts="lower">
        <Flee from="{alarm}"/></Observe><Use behavior="sit"/></Fallback></Perceive>)");
    ASSERT_TRUE(stage.run_until("guest sits", 5));
    must(world.make_noise({0, 0, 4}, 20));
    ASSERT_TRUE(stage.run_until("guest hears", 0.1));
    for (int tick = 0; tick < 20; ++tick) {
        ASSERT_TRUE(users(bench) == 1 && !has_goal(stage.view(guest).move_status)) << tick;
        stage.step();
    }
    EXPECT_TRUE(users(bench) == 0 && has_goal(stage.view(guest).move_status));
    EXPECT_EQ(std::ranges::count(world.events().social, SocialEvent::Type::released, &SocialEvent::type), 1);
}

TEST_P(SmartObjects, AGuestWhoseBenchIsRemovedPutsDownTheMugAndStandsUp) {
    add({"inn", "tavern", {}, {0, 0, 1}, 15});
    const EntityId bench = add({.name = "bench", .kind = "bench", .inside = "inn"});
    spawn("guest", "<Sequence><Inverter><Use behavior='drink'/></Inverter><Log message='leaves'/><AlwaysRunning/>"
                   "</Sequence>");
    ASSERT_TRUE(stage.run_until("guest sits", 5));
    stage.run(1);
    must(world.remove(bench));
    stage.run(1);
    EXPECT_EQ(story(), "guest sits; guest puts down the mug; guest stands; guest leaves; ");
}

TEST_P(SmartObjects, TheOnlyPlaceIsFreeAtOnceForTheOneWhoHasJustLeftIt) {
    add({"anvil", "anvil", {}, {0, 0, 1}, 5});
    spawn("smith", R"(<Sequence><Repeat num_cycles="2"><Use behavior="forge"/></Repeat><Use behavior="polish"/>
        <AlwaysRunning/></Sequence>)");
    stage.run(1);
    EXPECT_EQ(story(), "smith forges; smith forges; smith polishes; ");
}

TEST_P(SmartObjects, AUseAndAWalkFollowKeysThatALaterBranchWrites) {
    add({"bench", "bench", {}, {0, 0, 1}, 5});
    const auto changing = [](const std::string& node, const std::string& key, const std::string& value) {
        return "<Parallel>" + node + "<Sequence><Wait seconds='3'/><SetBlackboard output_key='" + key + "' value='" +
               value + "'/><AlwaysRunning/></Sequence></Parallel>";
    };
    const AgentId guest = spawn("guest", changing("<Use behavior='{wish}'/>", "wish", "sleep"));
    const AgentId walker = spawn("walker", changing("<MoveTo target='{goal}'/>", "goal", "-9, 0, 9"), {0, 0, 9});
    must(world.set_key(guest, "wish", "sit"));
    must(world.set_key(walker, "goal", Vec3{19, 0, 9}));
    stage.run(4);
    EXPECT_EQ(story(), "guest sits; guest stands; ");
    EXPECT_LT(stage.view(walker).velocity.x, -1);
}

TEST_P(SmartObjects, AWideDoorIsNoArea) {
    must(world.edit_navmesh({.links = {{.name = "way", .from = {-1, 0, 0}, .to = {1, 0, 0}}}}));
    add({.name = "door", .kind = "door", .radius = 2, .link = "way"});
    add({"bench", "bench", {0, 0, 4}, {0, 0, 1}, 9});
    spawn("guest", "<Use behavior='sit'/>", {1, 0, 1});
    EXPECT_TRUE(stage.run_until("guest sits", 5));
}

TEST_P(SmartObjects, AnErrandGoesOnAfterAWellsTreeOrCleansUpAndFailsIfTheWellIsDestroyed) {
    const EntityId well = add({"well", "well"});
    const AgentId maid = spawn("maid", R"(<Sequence><Fallback><Sequence><Log message="1"/><Log message="2"/>
        <Use behavior="draw" object="{well}" value="draws"/><Log message="4"/></Sequence>
        <Log message="fails"/></Fallback><Wait seconds="1"/></Sequence>)");
    must(world.set_key(maid, "well", well));
    ASSERT_TRUE(stage.run_until("maid 4", 2));
    EXPECT_EQ(story(), "maid 1; maid 2; maid draws; maid lets go; maid 4; ");
    stage.story.clear();
    ASSERT_TRUE(stage.run_until("maid draws", 2));
    must(world.remove(well));
    stage.run(0.2f);
    EXPECT_EQ(story(), "maid 1; maid 2; maid draws; maid lets go; maid fails; ");
    EXPECT_TRUE(world.claims(maid).empty());
}

TEST_P(SmartObjects, AnObjectsTreeIsEditedWhileItIsInUseAndInASave) {
    const EntityId bench = add({"bench", "bench", {}, {0, 0, 1}, 5});
    spawn("guest", "<Use behavior='sit'/>");
    ASSERT_TRUE(stage.run_until("guest sits", 5));
    const Bytes save = world.save();
    std::string edited = sitting;
    edited.replace(edited.find("<Occupy/>"), 9, "<Log message='nods'/><Wait seconds='99'/>");
    EXPECT_EQ(world.reload_behavior(named_tree("Sit", edited)).size(), 1U);
    EXPECT_TRUE(stage.run_until("guest nods", 1));

    std::vector<brain::Restart> restarts;
    must(world.load(save, &restarts));
    EXPECT_EQ(restarts.size(), 1U);
    EXPECT_TRUE(stage.run_until("guest nods", 1));
    EXPECT_EQ(users(bench), 1);
}

TEST_P(SmartObjects, ATreeFindsATavernInItsOwnVillageAndTheGreatestThreat) {
    const EntityId own = add({"own", "village"});
    add({"other", "village"});
    add({.name = "nearest", .kind = "tavern", .position = {1, 0, 0}, .inside = "other"});
    add({.name = "far", .kind = "tavern", .position = {15, 0, 0}, .inside = "own"});
    const EntityId near = add({.name = "near", .kind = "tavern", .position = {9, 0, 0}, .inside = "own"});
    const EntityId well = add({.name = "well", .kind = "well", .inside = "own"});
    const AgentId smith = spawn("smith", R"(<Sequence>
        <Inverter><FindRelated along="village ~inside" kind="tavern"/></Inverter>
        <FindRelated along="village, ~inside" depth="2" offers="drink" pick="nearest" found="{tavern}"/>
        <FindRelated along="threat" pick="greatest" at_least="2" found="{threat}" value="{size}"/>
        <Relate relation="regular_at" to="{tavern}" value="{size}"/><Unrelate relation="threat"/><AlwaysRunning/></Sequence>)");
    must(world.relate(smith, "village", own));
    must(world.relate(smith, "threat", well, 7));
    must(world.relate(smith, "threat", near, 3));
    stage.step();
    EXPECT_EQ(must(world.key(smith, "threat")), brain::Value{well});
    EXPECT_EQ(world.society().relations.value(smith, society::symbol_of("regular_at"), near), 7);
    EXPECT_FALSE(world.related(smith, "threat"));
    must(world.remove(near));
    EXPECT_FALSE(world.related(smith, "regular_at"));
    EXPECT_TRUE(fails_with(world.relate(smith, "home", near), "that are there"));
    EXPECT_TRUE(fails_with(world.add_object({"x", "tavren"}), "did you mean 'tavern'"));
}

TEST(Doors, HoldTheirUserUntilTheyAreOpenBlockSightOtherwiseAndCanRefuse) {
    const NavMesh mesh = test::furnished(test::floor_with({{-0.2f, -20, 0.2f, -0.7f}, {-0.2f, 0.7f, 0.2f, 20}}),
                                         {.obstacles = {{"sill", test::corners_of({-0.1f, -1, 0.1f, 1})}},
                                          .links = {{.name = "way", .from = {-1, 0, 0}, .to = {1, 0, 0}}}});
    Stage stage{mesh, {.customs = customs()}};
    World& world = stage.world;
    const EntityId door = must(world.add_object({.name = "door", .kind = "door", .link = "way"}));
    const auto is_shut = [&] { return world.solids().cast_one({{-3, 1, 0}, {3, 1, 0}}).fraction < 1; };
    const AgentId caller = stage.send({.name = "caller", .position = {-3, 0, 0}}, {3, 0, 0});
    ASSERT_TRUE(stage.run_until("caller enters way", 5));
    stage.run(0.9f);
    must(world.load(world.save()));
    EXPECT_TRUE(is_shut() && stage.view(caller).position.x < -0.8f);
    stage.run(0.5f);
    EXPECT_TRUE(!is_shut() && stage.view(caller).position.x > -0.8f);
    EXPECT_TRUE(stage.run_until("caller arrives", 5));
    EXPECT_TRUE(is_shut() && world.claims(caller).empty());

    must(world.remove(door));
    EXPECT_FALSE(is_shut());
    must(world.add_object({.name = "gate", .kind = "gate", .link = "way"}));
    world.move_to(caller, {-3, 0, 0});
    stage.finish(5);
    stage.step();
    EXPECT_GT(stage.view(caller).position.x, 0.5f);
}

} // namespace
} // namespace troupe
