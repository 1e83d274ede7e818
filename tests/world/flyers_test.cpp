// Flyers through a World: its calls, its saves and the nodes.
#include "support/counting_memory.h"
#include "support/stage.h"

#include <troupe/bake/flight.h>

namespace troupe {
namespace {

using test::fails_with;
using test::must;
using test::Stage;
using test::tree_of;

// A wall at x = 0 that nobody can walk round.
Level walled_yard() { return test::floor_with({{-0.2f, -14, 0.2f, 14}}, 14); }

const NavMesh& ground() {
    static const NavMesh mesh = test::baked(walled_yard());
    return mesh;
}

const FlightVolume& air() {
    static const FlightVolume volume = must(bake::bake_flight(walled_yard()));
    return volume;
}

AgentDef flyer(std::string name, Vec3 position, float height = 2, std::string_view tree = {}) {
    return {.name = std::move(name),
            .position = position,
            .max_speed = 5,
            .behavior = tree.empty() ? brain::Tree{} : tree_of(tree),
            .flying = motion::Flying{.height = height}};
}

TEST(WorldFlyers, FlyOverAWallThatStopsAWalker) {
    Stage stage{ground(), {.flight_volume = air()}};
    const AgentId bird = stage.send(flyer("bird", {-6, 0, 0}), {6, 0, 0});
    stage.send({.name = "dog", .position = {-6, 0, 0}}, {6, 0, 0});
    EXPECT_EQ(stage.view(bird).position, (Vec3{-6, 2, 0}));
    stage.finish(10);
    EXPECT_EQ(stage.story, (std::vector<std::string>{"bird arrives", "dog stops short"}));
    EXPECT_LT(distance(stage.view(bird).position, {6, 2, 0}), 0.1f);
    EXPECT_TRUE(stage.view(bird).flies);
    EXPECT_EQ(must(stage.world.describe(bird)).find("motion.trip.status")->value, "arrived");
}

TEST(WorldFlyers, BlinkAsideAndKeepTheirOrderWhereverTheOriginIs) {
    Stage stage{ground(), {.flight_volume = air()}};
    const Vec3 origin{100, 10, 0};
    stage.world.set_origin(origin);
    const AgentId bird = stage.send(flyer("bird", Vec3{-6, 5, 0} - origin), Vec3{6, 5, 0} - origin);
    stage.run(0.5f);
    must(stage.world.teleport(bird, Vec3{-4, 6, 3} - origin));
    EXPECT_EQ(stage.view(bird).position, (Vec3{-4, 6, 3} - origin));
    ASSERT_TRUE(stage.run_until("bird arrives", 5));
    EXPECT_LT(distance(stage.world.events().arrivals[0].position, Vec3{6, 5, 0} - origin), 0.11f);
}

TEST(WorldFlyers, AreRefusedWhatOnlyWalkersCanDo) {
    Stage grounded{ground()};
    const std::uint64_t before = grounded.world.hash();
    EXPECT_TRUE(fails_with(grounded.world.spawn(flyer("bird", {5, 0, 0})), "needs a flight volume"));
    EXPECT_EQ(grounded.world.hash(), before);

    Stage stage{ground(), {.flight_volume = air()}};
    World& world = stage.world;
    EXPECT_TRUE(fails_with(world.spawn({.host_driven = true, .flying = motion::Flying{}}), "host_driven"));
    EXPECT_TRUE(fails_with(world.spawn({.radius = 1, .flying = motion::Flying{}}), "baked for 0.3 m"));
    const AgentId bird = stage.spawn(flyer("bird", {5, 0, 0}));
    const AgentId dog = stage.spawn({.position = {5, 0, 0}});
    for (const Result<void>& refusal :
         {world.set_stance(bird, motion::Stance::crouch), world.set_profile(bird, "standard"), world.report(bird, {}),
          world.finish_link(bird), world.abort_link(bird), world.lead_formation(bird), world.join_formation(bird, dog),
          world.join_formation(dog, bird)}) {
        EXPECT_TRUE(fails_with(refusal, "'bird' flies"));
    }
    EXPECT_FALSE(world.leave_formation(bird));
    EXPECT_FALSE(world.disband_formation(bird));
    must(world.despawn(bird));
    EXPECT_FALSE(world.move_to(bird, {}));
    EXPECT_TRUE(fails_with(world.teleport(bird, {}), "no such agent"));
}

TEST(WorldFlyers, AndWalkersFocusOnEachOther) {
    Stage stage{ground(), {.flight_volume = air()}};
    const AgentId bird = stage.send(flyer("bird", {5, 0, 8}), {5, 0, -8});
    const AgentId dog = stage.send({.position = {10, 0, -5}}, {10, 0, -3});
    must(stage.world.set_focus(dog, {.walker = bird}));
    must(stage.world.set_focus(bird, {.walker = dog}));
    stage.run(6);
    const Vec3 way = normalized(Vec3{1, 0, 1});
    EXPECT_LT(distance(stage.view(bird).facing, way), 0.05f);
    EXPECT_LT(distance(stage.view(dog).facing, -way), 0.05f);
    must(stage.world.despawn(bird));
    stage.world.move_to(dog, {10, 0, 5});
    stage.run(2);
    EXPECT_LT(distance(stage.view(dog).facing, {0, 0, 1}), 0.05f);
}

TEST(WorldFlyers, SeeAndAreSeenOverAWallWithOrWithoutCollision) {
    Stage stage{ground(), {.flight_volume = air()}};
    World bare = must(World::create({.navmesh = ground(), .flight_volume = air()}));
    for (World* world : {&stage.world, &bare}) {
        AgentDef spy = flyer("spy", {-3, 0, 0}, 1.5f);
        spy.facing = {1, 0, 0};
        spy.faction = "crows";
        const AgentId bird = must(world->spawn(spy));
        must(world->spawn({.position = {6, 0, 0}, .facing = {-1, 0, 0}, .faction = "dogs"}));
        const auto sightings_in = [&](int ticks) {
            std::size_t count = 0;
            for (; ticks > 0; --ticks) {
                world->step();
                count += world->events().sightings.size();
            }
            return count;
        };
        EXPECT_EQ(sightings_in(30), 0U);
        world->move_to(bird, {-3, 9, 0});
        EXPECT_EQ(sightings_in(90), 2U);
    }
}

TEST(WorldFlyers, RunEveryStandardActionToAnEnd) {
    const std::vector<std::pair<std::string, bool>> outcomes{
        {R"(<MoveTo target="6,0,3"/><IsAt target="6,0,3" radius="0.5"/><MoveTo target="6,0,3"/>)", true},
        {R"(<MoveTo target="6,90,3"/>)", false},
        {R"(<MoveTo target="-6,0,3" facing="1,0,0" gait="run"/>)", true},
        {R"(<FollowRoute mode="once"/><IsAt target="-8,0,8"/>)", true},
        {R"(<Wander radius="5"/><Wander around="6,0,0" radius="2"/><IsAt target="6,0,0" radius="2.6"/>)", true},
        {R"(<Wander around="0,90,0"/>)", false},
        {R"(<Flee from="-6,0,1" distance="8"/><Inverter><IsAt target="-6,0,1" radius="6"/></Inverter>)", true},
        {R"(<Face target="-9,0,0"/><LookAround seconds="1"/><MakeNoise range="5"/><Disband/>)", true},
        {R"(<SetStance stance="crouch"/>)", false},
        {R"(<SetProfile profile="standard"/>)", false},
        {R"(<SetLink link="none"/>)", false},
        {R"(<LeadFormation/>)", false},
        {R"(<KeepFormation leader="{dog}"/>)", false}};
    for (const auto& [actions, succeeds] : outcomes) {
        SCOPED_TRACE(actions);
        Stage stage{ground(), {.flight_volume = air()}};
        AgentDef def = flyer("bird", {-6, 0, 0}, 2,
                             "<Sequence><Fallback><Sequence>" + actions +
                                 R"(<Log message="succeeds"/></Sequence><Log message="fails"/></Fallback>
                                    <Wait seconds="99"/></Sequence>)");
        def.route = {{8, 0, 8}, {-8, 0, 8}};
        const AgentId bird = stage.spawn(def);
        if (def.behavior.find_key("dog") != nullptr)
            must(stage.world.set_key(bird, "dog", stage.spawn({.position = {-6, 0, 0}})));
        EXPECT_TRUE(stage.run_until(succeeds ? "bird succeeds" : "bird fails", 20));
    }
}

TEST(WorldFlyers, KeepTheirPreyAndTheirCompanionsInFullDetail) {
    Stage stage{ground(), {.flight_volume = air(), .detail = DetailDef{}}};
    AgentDef hawk = flyer("hawk", {-6, 0, 0});
    hawk.faction = "hawks";
    const AgentId hunter = stage.spawn(hawk);
    const AgentId hare = stage.spawn({.position = {-6, 0, 8}, .faction = "hares", .senses = {.sight_range = 0}});
    const AgentId falconer = stage.spawn({.position = {6, 0, 0}});
    const AgentId stranger = stage.spawn({.position = {6, 0, 5}});
    must(stage.world.relate(falconer, "together", hunter));
    must(stage.world.lock_detail(hare, 1));
    stage.run(3);
    EXPECT_EQ(stage.count("hawk loses"), 0);
    EXPECT_EQ(stage.view(hare).detail, Detail::full);
    EXPECT_EQ(stage.view(falconer).detail, Detail::full);
    EXPECT_EQ(stage.view(stranger).detail, Detail::dormant);
}

TEST(WorldFlyers, KeepAboveAWalkerThatTheyFollow) {
    Stage stage{ground(), {.flight_volume = air()}};
    const AgentId dog = stage.send({.position = {3, 0, -10}}, {9, 0, 10});
    const AgentId bird = stage.spawn(flyer("bird", {-6, 0, 0}, 4, R"(<MoveTo target="{dog}" tolerance="2"/>)"));
    must(stage.world.set_key(bird, "dog", dog));
    stage.run(5);
    for (int second = 0; second < 12; ++second) {
        stage.run(1);
        const Vec3 offset = stage.view(bird).position - stage.view(dog).position;
        EXPECT_NEAR(offset.y, 4, 0.5f);
        EXPECT_NEAR(length(flat(offset)), 2.8f, 0.8f);
    }
}

void fill_sky(World& world) {
    const AgentId dog = must(world.spawn({.position = {5, 0, 0}, .behavior = tree_of("<Wander/>")}));
    AgentDef def = flyer("", {-1, 4, 0}, 2, R"(<Wander around="0,4,0" radius="8"/>)");
    for (int i = 0; i < 70; ++i) must(world.set_focus(dog, {.walker = must(world.spawn(def))}));
}

TEST(WorldFlyers, GoOnAlikeOnAnyThreadsAndAcrossASave) {
    ThreadPool pool{3};
    Stage one{ground(), {.flight_volume = air()}};
    Stage many{ground(), {.flight_volume = air(), .scheduler = &pool}};
    fill_sky(one.world);
    fill_sky(many.world);
    for (int round = 0; round < 8; ++round) {
        one.run(0.5f);
        many.run(0.5f);
        ASSERT_EQ(one.world.hash(), many.world.hash());
        must(many.world.load(many.world.save()));
    }
    Stage other{ground(), {.flight_volume = must(bake::bake_flight(walled_yard(), {.ceiling = 5}))}};
    EXPECT_TRUE(fails_with(other.world.load(one.world.save()), "another flight volume"));
}

TEST(WorldFlyers, AllocateNothingInASteadyTick) {
    test::CountingMemory memory;
    Stage stage{ground(), {.flight_volume = air(), .memory = &memory}};
    fill_sky(stage.world);
    stage.run(5);
    const int before = memory.allocations;
    stage.run(3);
    EXPECT_EQ(memory.allocations, before);
}

} // namespace
} // namespace troupe
