// A world as its host sees it.
#include "support/town.h"

#include <troupe/core/detail/sealed_file.h>

namespace troupe {
namespace {

using test::baked;
using test::fails_with;
using test::floor_with;
using test::must;
using test::Stage;

TEST(World, AGuardPatrolsSpotsChasesLosesAndGoesBack) {
    Stage stage{baked(floor_with({{-6, 4, 8, 5}, {7, 4, 8, 20}}))};
    const AgentId guard = stage.spawn({.name = "guard",
                                       .position = {-15, 0, 0},
                                       .max_speed = 2,
                                       .faction = "watch",
                                       .senses = {.sight_range = 12},
                                       .behavior = test::guard_tree(),
                                       .route = {{10, 0, 0}, {-15, 0, 0}}});
    const AgentId thief =
        stage.spawn({.position = {12, 0, 1}, .max_speed = 6, .faction = "thieves", .senses = {.sight_range = 0}});
    ASSERT_TRUE(stage.run_until("guard chases", 20));
    stage.run(1);
    EXPECT_NEAR(length(stage.view(guard).velocity), 2, 0.01f);
    stage.world.move_to(thief, {9, 0, 19});
    ASSERT_TRUE(stage.run_until("guard patrols", 20));
    std::erase_if(stage.story, [](const std::string& line) { return line.ends_with("arrives"); });
    EXPECT_EQ(stage.story, (std::vector<std::string>{"guard patrols", "guard sees", "guard chases", "guard loses",
                                                     "guard searches", "guard forgets", "guard patrols"}));
}

TEST(World, WithoutCollisionSightFollowsTheNavmesh) {
    World world = must(World::create({.navmesh = baked(floor_with({{-3, 3, 3, 4}}, 10))}));
    const AgentId guard = must(world.spawn({.faction = "watch"}));
    const AgentId thief =
        must(world.spawn({.position = {0, 0, 7}, .faction = "thieves", .senses = {.sight_range = 0}}));
    world.move_to(thief, {9, 0, 7});
    while (world.events().sightings.empty() && world.time() < 10) world.step();
    ASSERT_EQ(world.events().sightings.size(), 1);
    EXPECT_EQ(world.events().sightings[0].observer, guard);
    EXPECT_GT(world.events().sightings[0].position.x, 7);
}

TEST(World, AttitudesAndTheHostsNoisesReachTheSenses) {
    Stage stage{baked(floor_with({}, 10))};
    must(stage.world.set_attitude("watch", "guild", sense::Attitude::neutral));
    stage.spawn({.name = "guard", .faction = "watch"});
    stage.spawn({.position = {0, 0, 5}, .faction = "guild"});
    EXPECT_FALSE(stage.run_until("guard sees", 1));
    must(stage.world.set_attitude("watch", "guild", sense::Attitude::hostile));
    EXPECT_TRUE(stage.run_until("guard sees", 1));
    must(stage.world.make_noise({0, 0, -4}, 6));
    EXPECT_TRUE(stage.run_until("guard hears", 0.01));
}

TEST(World, ASpawnIsAnEventOfTheNextStepOnly) {
    World world = must(World::create({.navmesh = baked(floor_with({}, 5))}));
    const AgentId kept = must(world.spawn({}));
    must(world.despawn(must(world.spawn({.position = {2, 0, 0}}))));
    world.step();
    ASSERT_EQ(world.events().spawns.size(), 1);
    EXPECT_EQ(world.events().spawns[0].agent, kept);
    world.step();
    EXPECT_TRUE(world.events().spawns.empty());
}

TEST(World, EventsStayValidWhileTheHostSpawnsAndDespawns) {
    Stage stage{baked(floor_with({}, 10))};
    const AgentId guard = stage.spawn({.name = "guard", .faction = "watch"});
    const AgentId thief = stage.spawn({.position = {0, 0, 5}, .faction = "thieves"});
    ASSERT_TRUE(stage.run_until("guard sees", 1));
    const auto sightings = stage.world.events().sightings;
    for (int i = 0; i < 300; ++i) stage.spawn({.faction = "watch"});
    must(stage.world.despawn(thief));
    EXPECT_EQ(sightings.data(), stage.world.events().sightings.data());
    EXPECT_EQ(sightings[0].observer, guard);
}

TEST(World, AStaleIdIsRefusedEverywhere) {
    World world = must(World::create({.navmesh = baked(floor_with({}, 5))}));
    const AgentId stale = must(world.spawn({.name = "a", .behavior = test::guard_tree()}));
    world.step();
    must(world.despawn(stale));
    const AgentId heir = must(world.spawn({.name = "a", .behavior = test::guard_tree()}));
    ASSERT_EQ(heir.index, stale.index);
    EXPECT_FALSE(world.agent(stale) || world.move_to(stale, {}) || world.stop(stale) || world.despawn(stale));
    EXPECT_FALSE(world.key(stale, "sees") || world.set_key(stale, "sees", true) || world.describe(stale));
    EXPECT_FALSE(world.make_noise({}, 1, stale));
    EXPECT_EQ(world.name(stale), "");
    EXPECT_EQ(world.find("a"), heir);
}

TEST(World, BadDefsAreRefusedAndChangeNothing) {
    const NavMesh mesh = baked(floor_with({}, 5));
    EXPECT_TRUE(fails_with(World::create({}), "navmesh"));
    EXPECT_TRUE(fails_with(World::create({.navmesh = mesh, .tick_rate = 0}), "'tick_rate' must be from 1"));
    World world = must(World::create({.navmesh = mesh}));
    must(world.spawn({.name = "a"}));
    const std::uint64_t before = world.hash();
    EXPECT_TRUE(fails_with(world.spawn({.name = "a"}), "taken"));
    EXPECT_TRUE(fails_with(world.spawn({.position = {50, 0, 0}}), "not on the navmesh"));
    EXPECT_TRUE(fails_with(world.spawn({.max_speed = std::nanf("")}), "max_speed"));
    EXPECT_TRUE(fails_with(world.spawn({.senses = {.field_of_view = 400}}), "senses.field_of_view"));
    EXPECT_TRUE(fails_with(world.spawn({.route = {{infinity, 0, 0}}}), "route"));
    EXPECT_EQ(world.hash(), before);
}

TEST(World, DescribesEveryFacultyOfAnAgent) {
    Stage stage{baked(floor_with({}, 10))};
    const AgentId guard = stage.spawn({.name = "guard", .faction = "watch", .behavior = test::guard_tree()});
    stage.spawn({.name = "thief", .position = {0, 0, 8}, .faction = "thieves"});
    stage.run(1);
    const Description description = must(stage.world.describe(guard));
    const auto value_at = [&](std::string_view path) {
        return description.find(path) != nullptr ? description.find(path)->value : description.text();
    };
    EXPECT_EQ(value_at("state"), "chases");
    EXPECT_EQ(value_at("brain.blackboard.enemy"), "thief");
    EXPECT_EQ(value_at("motion.trip.status"), "moving");
    EXPECT_EQ(value_at("senses.contacts.0.target"), "thief");
}

TEST(Saves, ASaveAtEveryTickGoesOnExactlyAsTheOriginal) {
    const NavMesh mesh = test::town_mesh();
    Stage original{mesh, {.seed = 5, .searches_per_tick = 2}};
    test::populate(original.world, 25);
    Stage copy{mesh, {.seed = 99, .tick_rate = 7}};
    copy.world.add_behavior(test::guard_tree());
    copy.world.add_behavior(test::thief_tree());
    for (int tick = 0; tick < 450; ++tick) {
        if (tick % 100 == 50) must(original.world.despawn(original.world.agents()[tick / 100]));
        if (tick % 100 == 70) test::populate(original.world, 1);
        must(copy.world.load(original.world.save()));
        original.step();
        copy.step();
        ASSERT_EQ(copy.world.hash(), original.world.hash()) << "tick " << tick;
    }
    EXPECT_EQ(copy.story, original.story);
    for (const auto* event : {"sees", "hears", "loses", "forgets", "runs", "arrives"}) {
        EXPECT_TRUE(std::ranges::any_of(copy.story, [&](const std::string& line) { return line.ends_with(event); }))
            << event;
    }
}

TEST(Saves, ARefusedLoadChangesNothing) {
    Stage saved{test::town_mesh()};
    test::populate(saved.world, 5);
    saved.run(1);
    Stage elsewhere{baked(floor_with({}, 5))};
    Stage unschooled{saved.world.navmesh()};
    unschooled.spawn({.position = saved.view(saved.world.agents()[0]).position});
    const std::uint64_t before = unschooled.world.hash();
    EXPECT_TRUE(fails_with(elsewhere.world.load(saved.world.save()), "another navmesh"));
    EXPECT_TRUE(fails_with(unschooled.world.load(saved.world.save()), "Main"));
    EXPECT_TRUE(fails_with(unschooled.world.load(saved.world.navmesh().save()), "not a Troupe save"));
    EXPECT_EQ(unschooled.world.hash(), before);
}

TEST(Saves, OneDamagedUnderItsChecksumIsRefusedOrStillRuns) {
    constexpr FileKind kind{"SAVE", "save", 1};
    Stage stage{test::town_mesh()};
    test::populate(stage.world, 6);
    stage.run(8);
    const Bytes content = must(unseal(kind, stage.world.save())).content;
    Random random{3};
    int refused = 0;
    for (int attempt = 0; attempt < 1500; ++attempt) {
        Bytes damaged = content;
        damaged[random.below(static_cast<std::uint32_t>(damaged.size()))] ^=
            static_cast<std::byte>(1U << random.below(8));
        refused += static_cast<int>(!stage.world.load(seal(kind, damaged)));
        for (int tick = 0; tick < 3; ++tick) stage.world.step();
        for (const AgentId agent : stage.world.agents()) ASSERT_TRUE(is_finite(stage.view(agent).velocity)) << attempt;
    }
    EXPECT_GT(refused, 100);
}

TEST(World, TheSeedChangesTheRunAndAnotherWorldDoesNot) {
    const NavMesh mesh = test::town_mesh();
    Stage first{mesh};
    Stage second{mesh};
    Stage reseeded{mesh, {.seed = 2}};
    for (Stage* stage : {&first, &second, &reseeded}) test::populate(stage->world, 10);
    first.run(5);
    for (int tick = 0; tick < 150; ++tick) {
        second.step();
        reseeded.step();
    }
    EXPECT_EQ(first.world.hash(), second.world.hash());
    EXPECT_NE(first.view(first.world.agents()[0]).position, reseeded.view(reseeded.world.agents()[0]).position);
}

// A host's scheduler that runs jobs last to first, on rotating workers.
class Backwards final : public Scheduler {
public:
    int worker_count() const override { return 3; }
    void run(std::size_t count, Job job) override {
        while (count-- > 0) job(count, static_cast<int>(count % 3));
    }
};

TEST(Threads, EveryTickIsTheSameOnAnyScheduler) {
    const NavMesh mesh = test::town_mesh();
    ThreadPool pool{4};
    Backwards backwards;
    Stage alone{mesh};
    Stage pooled{mesh, {.scheduler = &pool}};
    Stage reversed{mesh, {.scheduler = &backwards}};
    for (Stage* stage : {&alone, &pooled, &reversed}) test::populate(stage->world, 300);
    for (int tick = 0; tick < 60; ++tick) {
        for (Stage* stage : {&alone, &pooled, &reversed}) stage->step();
        const std::uint64_t expected = alone.world.hash();
        ASSERT_EQ(pooled.world.hash(), expected) << "tick " << tick;
        ASSERT_EQ(reversed.world.hash(), expected) << "tick " << tick;
    }
    EXPECT_EQ(pooled.story, alone.story);
    EXPECT_EQ(reversed.story, alone.story);
}

} // namespace
} // namespace troupe
