// A world whose navmesh changes, and its saves.
#include "grounds.h"

#include <troupe/core/detail/sealed_file.h>

namespace troupe {
namespace {

using test::corners_of;
using test::fails_with;
using test::floor_with;
using test::must;
using test::Stage;

// A wall along z, with doorways at z = 0 and z = 12.
NavMesh two_doorways() {
    return test::baked(floor_with({{-0.3f, -20, 0.3f, -1}, {-0.3f, 1, 0.3f, 11}, {-0.3f, 13, 0.3f, 20}}), {.tile = 6});
}

ObstacleDef cart() { return {"cart", corners_of({-0.7f, -1, 0.7f, 1})}; }

std::string waypoints_of(const World& world, AgentId id) {
    return must(world.describe(id)).find("motion.trip.waypoints")->text();
}

TEST(Edits, OnlyThoseWhomACartInADoorwayAffectsReplanAndItsRemovalRestoresTheirPaths) {
    const NavMesh mesh = two_doorways();
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Random random{seed};
        Stage stage{mesh};
        const auto about = [&](float x, float z) {
            return Vec3{x + random.between(-1, 1), 0, z + random.between(-1, 1)};
        };
        // They have no speed, so that their paths can be compared.
        for (const float z : {-6.0f, 0.0f, 3.0f}) stage.send({.position = about(-9, z), .max_speed = 0}, about(9, z));
        stage.send({.position = about(-6, 17), .max_speed = 0}, about(6, 17));
        stage.send({.position = about(-15, -15), .max_speed = 0}, about(-15, 15));
        stage.send({.position = about(3, -12), .max_speed = 0}, about(3, 6));
        const auto paths = [&] {
            std::vector<std::string> all;
            for (const AgentId id : stage.world.agents()) all.push_back(waypoints_of(stage.world, id));
            return all;
        };
        stage.step();
        const std::vector<std::string> at_first = paths();
        must(stage.world.put_obstacle(cart()));
        EXPECT_EQ(stage.world.navmesh().fingerprint(), mesh.fingerprint());
        stage.step();
        EXPECT_EQ(stage.world.search_stats().started, 3) << seed;
        for (int i = 0; i < 3; ++i) EXPECT_NE(paths()[i], at_first[i]);
        must(stage.world.remove_obstacle("cart"));
        stage.step();
        EXPECT_EQ(stage.world.search_stats().started, 3) << seed;
        EXPECT_EQ(paths(), at_first);
    }
}

/// Pushes the cart from the west into the doorway at z = 0, in two seconds, and returns the searches that began.
int push_cart(Stage& stage) {
    int searches = 0;
    for (int tick = 0; tick <= 60; ++tick) {
        const float x = static_cast<float>(tick - 60) / 20;
        must(stage.world.put_obstacle({"cart", corners_of({x - 0.7f, -1, x + 0.7f, 1})}));
        stage.step();
        searches += stage.world.search_stats().started;
        for (const AgentId id : stage.world.agents()) {
            const Vec3 place = stage.view(id).position;
            EXPECT_TRUE(std::abs(place.x - x) > 0.7f || std::abs(place.z) > 1) << "inside the cart at tick " << tick;
        }
    }
    return searches;
}

TEST(Edits, WalkersWhomAMovingCartNeverCrossesDoNotSearchAgain) {
    Stage stage{two_doorways()};
    stage.send({.position = {-6, 0, 17}}, {6, 0, 17});
    stage.send({.position = {-5, 0, -4}}, {-5, 0, 9});
    stage.send({.position = {3, 0, -4}}, {3, 0, 6});
    stage.step();
    EXPECT_EQ(push_cart(stage), 0);
    EXPECT_EQ(stage.finish(15), 0);
}

TEST(Edits, WalkersWhoseDoorwayAMovingCartShutsTakeTheOtherUntilItIsGone) {
    const NavMesh mesh = two_doorways();
    for (const bool is_removed : {false, true}) {
        Stage stage{mesh};
        stage.send({.name = "behind", .position = {-5, 0, 0}}, {9, 0, 0});
        stage.send({.name = "beside", .position = {-4, 0, -3}}, {9, 0, -3});
        stage.send({.name = "oncoming", .position = {5, 0, 0}}, {-9, 0, 3});
        stage.step();
        push_cart(stage);
        stage.run(1);
        if (is_removed) must(stage.world.remove_obstacle("cart"));
        stage.finish(35);
        std::ranges::sort(stage.story);
        EXPECT_EQ(stage.story, (std::vector<std::string>{"behind arrives", "beside arrives", "oncoming arrives"}));
        EXPECT_EQ(stage.world.time() < 18, is_removed) << stage.world.time();
    }
}

TEST(Edits, AWalkerTurnsToATeleporterFarOffItsWayAndAwayFromGroundThatGrowsDear) {
    Stage stage{test::furnished(floor_with({}),
                                {.areas = {{"sand"}}, .obstacles = {test::patch("pit", {-3, 12, 3, 18}, "sand")}})};
    stage.send({.name = "a", .position = {-17, 0, -10}}, {17, 0, -10});
    const AgentId other = stage.send({.position = {-8, 0, 15}}, {8, 0, 15});
    stage.step();
    must(stage.world.edit_navmesh(
        {.links = {{.name = "portal", .from = {-17, 0, -18}, .to = {17, 0, -18}, .length = 0}}}));
    stage.step();
    EXPECT_EQ(stage.world.search_stats().started, 1);
    must(stage.world.edit_navmesh({.areas = {{"sand", 10}}}));
    stage.run(6);
    EXPECT_GT(std::abs(stage.view(other).position.z - 15), 2.9f);
    stage.finish(10);
    EXPECT_EQ(stage.count("a leaves portal"), 1);
}

TEST(Edits, AChangeOfOneProfileSendsOnlyItsWalkersSearching) {
    Stage stage{test::furnished(
        floor_with({}),
        {.areas = {{"mud", 9}}, .profiles = {{"horse"}}, .obstacles = {test::patch("bog", {-3, -9, 3, 9}, "mud")}})};
    stage.send({.position = {-8, 0, 3}}, {8, 0, 3});
    const AgentId horse = stage.send({.position = {-8, 0, 0}, .profile = "horse"}, {8, 0, 0});
    stage.step();
    must(stage.world.edit_navmesh({.profiles = {{.name = "horse", .costs = {{"mud", 1}}}}}));
    stage.step();
    EXPECT_EQ(stage.world.search_stats().started, 1);
    stage.run(5);
    EXPECT_NEAR(stage.view(horse).position.z, 0, 0.2f);
}

TEST(Edits, OneUnderANewObstacleStepsAsideOnItsOwnSideOfTheWall) {
    Stage stage{test::baked(floor_with({{0, -9, 0.1f, 9}}, 9))};
    const AgentId id = stage.spawn({.position = {-0.5f, 0, 0}});
    must(stage.world.put_obstacle({"cart", corners_of({-4, -2, -0.1f, 3})}));
    stage.step();
    EXPECT_LT(stage.view(id).position.x, 0);
    EXPECT_LT(distance(stage.view(id).position, {-0.5f, 0, -2.3f}), 0.6f);
}

TEST(Edits, ThoseOfOneTickApplyInOrderAndABadOneChangesNothing) {
    const NavMesh mesh = two_doorways();
    Stage stage{mesh};
    const std::uint64_t before = stage.world.hash();
    EXPECT_TRUE(fails_with(stage.world.set_link_open("door", false), "door"));
    EXPECT_TRUE(fails_with(stage.world.put_obstacle(test::patch("puddle", {1, 1, 2, 2}, "mud")), "mud"));
    EXPECT_TRUE(fails_with(stage.world.set_navmesh(test::baked(floor_with({}, 5))), "no version"));
    EXPECT_EQ(stage.world.hash(), before);
    must(stage.world.edit_navmesh(
        {.profiles = {{"horse"}}, .links = {{.name = "door", .from = {-1, 0, 5}, .to = {1, 0, 5}}}}));
    EXPECT_NE(stage.world.hash(), before);
    must(stage.world.set_link_open("door", false));
    stage.step();
    EXPECT_FALSE(stage.world.navmesh().link(LinkId{0}).open);
    EXPECT_TRUE(fails_with(stage.world.set_navmesh(mesh), "profile"));
}

TEST(Edits, AVersionFromTheHostIsTheSameAsTheEdit) {
    const NavMesh mesh = two_doorways();
    Stage edited{mesh};
    Stage handed{mesh};
    for (Stage* stage : {&edited, &handed}) {
        stage->send({.position = {-6, 0, 0}}, {6, 0, 0});
        stage->run(1);
    }
    must(edited.world.put_obstacle(cart()));
    must(handed.world.set_navmesh(must(mesh.edited({.obstacles = {cart()}}))));
    for (Stage* stage : {&edited, &handed}) stage->finish(25);
    EXPECT_GT(edited.world.time(), 15);
    EXPECT_EQ(handed.world.hash(), edited.world.hash());
}

void rearrange(World& world, const NavMesh& whole, Random& random) {
    const Vec3 place = test::somewhere(whole, random);
    switch (world.tick() % 90) {
    case 10: must(world.put_obstacle({"cart", {place - Vec3{2, 1, 1}, place + Vec3{2, 2, 1}}})); break;
    case 25: must(world.set_link_open("portal", random.below(2) == 0)); break;
    case 40: must(world.edit_navmesh(test::unloading(whole, {7, 0, 1}))); break;
    case 41: must(world.edit_navmesh({.remove_links = {"rope"}})); break;
    case 60: must(world.edit_navmesh(test::loading(whole, {7, 0, 1}))); break;
    case 61: must(world.edit_navmesh({.links = {whole.link(whole.find_link("rope"))}})); break;
    case 80: must(world.edit_navmesh({.areas = {{"mud", random.between(1, 9)}}})); break;
    default: break;
    }
}

bool anyone_has(const World& world, std::string_view path) {
    return std::ranges::any_of(world.agents(),
                               [&](AgentId id) { return must(world.describe(id)).find(path) != nullptr; });
}

TEST(Saves, OneAtEveryTickOfLinksPendingSearchesAndEditsGoesOnExactly) {
    const NavMesh mesh = test::fairground();
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        Stage original{mesh, {.seed = seed, .search_work_per_tick = 60}};
        test::fill_fairground(original.world, seed, 12);
        Stage copy{mesh};
        copy.world.add_behavior(test::visitor_tree());
        Stage unbroken_copy{mesh};
        unbroken_copy.world.add_behavior(test::visitor_tree());
        Random random{seed};
        int with_all_three = 0;
        for (int tick = 0; tick < 270; ++tick) {
            Random same = random;
            rearrange(original.world, mesh, random);
            if (tick > 95) rearrange(unbroken_copy.world, mesh, same);
            const Bytes save = original.world.save();
            must(copy.world.load(save));
            if (tick == 95) must(unbroken_copy.world.load(save));
            if (with_all_three == 0 && tick > 10) {
                with_all_three +=
                    static_cast<int>(anyone_has(copy.world, "motion.link") && anyone_has(copy.world, "motion.search"));
            }
            for (Stage* stage : {&original, &copy, &unbroken_copy}) stage->step();
            ASSERT_EQ(copy.world.hash(), original.world.hash()) << "seed " << seed << ", tick " << tick;
            ASSERT_TRUE(tick < 95 || unbroken_copy.world.hash() == original.world.hash()) << tick;
        }
        EXPECT_EQ(copy.story, original.story);
        EXPECT_GT(with_all_three, 0);
    }
}

TEST(Saves, OneWithDamagedLinksSearchesOrEditsIsRefusedOrStillRuns) {
    constexpr FileKind kind{"SAVE", "save", 1};
    Stage stage{test::fairground(), {.search_work_per_tick = 20}};
    test::fill_fairground(stage.world, 1, 8);
    while (!anyone_has(stage.world, "motion.link") || !anyone_has(stage.world, "motion.search")) {
        ASSERT_LT(stage.world.time(), 60);
        stage.step();
    }
    must(stage.world.set_link_open("rope", false));
    const Bytes content = must(unseal(kind, stage.world.save())).content;
    Random random{5};
    int refused = 0;
    for (int attempt = 0; attempt < 500; ++attempt) {
        Bytes damaged = content;
        damaged[random.below(static_cast<std::uint32_t>(damaged.size()))] ^=
            static_cast<std::byte>(1U << random.below(8));
        refused += static_cast<int>(!stage.world.load(seal(kind, damaged)));
        for (int tick = 0; tick < 3; ++tick) stage.world.step();
        for (const AgentId id : stage.world.agents()) ASSERT_TRUE(is_finite(stage.view(id).velocity)) << attempt;
    }
    EXPECT_GT(refused, 30);
}

TEST(Threads, LinksSlicedSearchesAndEditsAreTheSameOnOneAndThree) {
    const NavMesh mesh = test::fairground();
    ThreadPool pool{3};
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        Stage alone{mesh, {.search_work_per_tick = 1500}};
        Stage pooled{mesh, {.search_work_per_tick = 1500, .scheduler = &pool}};
        for (Stage* stage : {&alone, &pooled}) test::fill_fairground(stage->world, seed, 150);
        for (int tick = 0; tick < 100; ++tick) {
            for (Stage* stage : {&alone, &pooled}) {
                Random random{seed + tick};
                rearrange(stage->world, mesh, random);
                stage->step();
            }
            ASSERT_EQ(pooled.world.hash(), alone.world.hash()) << "seed " << seed << ", tick " << tick;
        }
        EXPECT_EQ(pooled.story, alone.story);
    }
}

} // namespace
} // namespace troupe
