// Agents on doors, ladders, zip lines and teleporters.
#include "grounds.h"

namespace troupe {
namespace {

using motion::MoveStatus;
using test::floor_with;
using test::furnished;
using test::must;
using test::Stage;
using Story = std::vector<std::string>;

NavMesh rooms_with_a_door() {
    return furnished(floor_with({{-0.2f, -12, 0.2f, 12}}, 12),
                     {.links = {{.name = "door", .from = {-1, 0, 0}, .to = {1, 0, 0}}}});
}

TEST(Links, AZipLineCarriesOneInAStraightLineExactlyWhileBothEndsAreLoaded) {
    Level level;
    level.geometry.add_box({-40, 9, -5}, {-30, 10, 5});
    level.geometry.add_box({30, -1, -5}, {48, 0, 5});
    constexpr Vec3 top{-31, 10, 0};
    constexpr Vec3 bottom{31, 0, 0};
    const NavMesh mesh = furnished(level, {.links = {{.name = "zip", .from = top, .to = bottom, .two_way = false}}});
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Random random{seed};
        Stage stage{mesh};
        const AgentId id = stage.spawn({.name = "a", .position = {-38, 10, random.between(-4, 4)}, .max_speed = 3});
        const Vec3 goal{46, 0, random.between(-4, 4)};
        for (const Vec3 end : {top, bottom}) must(stage.world.edit_navmesh(test::unloading(mesh, end)));
        for (const Vec3 end : {seed % 2 == 0 ? top : bottom, seed % 2 == 0 ? bottom : top}) {
            stage.world.move_to(id, goal);
            stage.finish(10);
            EXPECT_EQ(stage.view(id).move_status, MoveStatus::not_loaded);
            must(stage.world.edit_navmesh(test::loading(mesh, end)));
        }
        stage.world.move_to(id, goal);
        ASSERT_TRUE(stage.run_until("a enters zip", 10));
        const double start = stage.world.time();
        while (stage.view(id).link == "zip") {
            ASSERT_LT(length(cross(stage.view(id).position - top, normalized(bottom - top))), 0.3f);
            stage.step();
        }
        EXPECT_NEAR(stage.world.time() - start, distance(top, bottom) / 3, 0.15);
        stage.finish(10);
        EXPECT_EQ(stage.story, (Story{"a stops short", "a stops short", "a enters zip", "a leaves zip", "a arrives"}));
    }
}

TEST(Links, ATeleporterBehindTheStartWinsOnlyIfItIsCheaperAndTakesATick) {
    const NavMesh mesh =
        furnished(floor_with({}), {.links = {{.name = "portal", .from = {-18, 0, 0}, .to = {18, 0, 0}, .length = 0}}});
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Random random{seed};
        Stage stage{mesh};
        const float speed = random.between(1, 9);
        const AgentId far =
            stage.send({.name = "far", .position = {-14, 0, random.between(-3, 0)}, .max_speed = speed}, {14, 0, 3});
        stage.send({.name = "near", .position = {-14, 0, 5}, .max_speed = speed}, {0, 0, 5});
        ASSERT_TRUE(stage.run_until("far enters portal", 8));
        EXPECT_LT(distance(stage.world.events().link_entries[0].position, {-18, 0, 0}), 0.35f);
        EXPECT_EQ(must(stage.world.describe(far)).find("motion.link")->value, "portal");
        ASSERT_TRUE(stage.run_until("far leaves portal", 0.01));
        EXPECT_LT(distance(stage.view(far).position, {18, 0, 0}), 0.1f);
        EXPECT_LT(stage.view(far).velocity.x, 0);
        stage.finish(20);
        EXPECT_EQ(stage.count("far arrives") + stage.count("near arrives"), 2);
        EXPECT_EQ(stage.count("near enters portal"), 0);
    }
}

TEST(Links, ALadderIsClimbedThoughItsTopIsRightOverItsFootAndNeverStalls) {
    Level level = floor_with({}, 5);
    level.geometry.add_box({-5, 7.8f, -5}, {5, 8, 5});
    Stage stage{furnished(level, {.links = {{.name = "ladder", .from = {0, 0, 0}, .to = {0, 8, 0}}}})};
    const AgentId id = stage.send({.name = "a", .max_speed = 0.5f}, {0, 8, 0});
    stage.run(8);
    EXPECT_NEAR(stage.view(id).position.y, 4, 0.1f);
    stage.finish(9);
    EXPECT_EQ(stage.story, (Story{"a enters ladder", "a leaves ladder", "a arrives"}));
}

TEST(Links, ThrongsGetThroughOneDoorBothWaysPastOneWhoStandsInIt) {
    const NavMesh mesh = rooms_with_a_door();
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random{seed};
        Stage stage{mesh, {.tick_rate = seed == 6 ? 10 : 30}};
        if (seed % 3 == 0) stage.spawn({.position = {-1, 0, 0}, .max_speed = 0});
        const float speed = seed % 2 == 0 ? 6 : 1.4f;
        for (int i = 0; i < 40; ++i) {
            const float side = seed > 2 && i % 2 == 0 ? 1 : -1;
            const int row = i / 8;
            const Vec3 place{side * (4 + 1.5f * static_cast<float>(row)), 0,
                             static_cast<float>(i % 8) * 2 - 7 + random.between(-0.3f, 0.3f)};
            stage.send({.position = place, .max_speed = speed}, {-place.x, 0, place.z});
        }
        stage.finish(50);
        const auto count_of = [&](std::string_view end) {
            return std::ranges::count_if(stage.story, [&](const std::string& line) { return line.ends_with(end); });
        };
        EXPECT_EQ(count_of("leaves door"), 40) << seed;
        EXPECT_EQ(count_of("arrives"), 40) << seed;
        EXPECT_EQ(count_of("stuck"), 0) << seed;
    }
}

TEST(Links, ARunnerThatComesRoundACornerDoesNotOrbitTheStart) {
    const NavMesh mesh = furnished(floor_with({{-0.2f, -20, 0.2f, 20}, {-3, -20, -2.6f, 1}}),
                                   {.links = {{.name = "door", .from = {-1, 0, 0}, .to = {1, 0, 0}}}});
    for (const int rate : {5, 30, 120}) {
        Stage stage{mesh, {.tick_rate = rate}};
        stage.send({.name = "a", .position = {-4, 0, -18}, .max_speed = 9}, {8, 0, 0});
        EXPECT_TRUE(stage.run_until("a enters door", 7)) << rate;
    }
}

TEST(Links, OrdersAndEditsTakeEffectAtTheEnd) {
    const NavMesh mesh = rooms_with_a_door();
    const auto story_after = [&](const auto& interrupt) {
        Stage stage{mesh};
        const AgentId id = stage.send({.name = "a", .position = {-3, 0, 0}}, {4, 0, 0});
        EXPECT_TRUE(stage.run_until("a enters door", 3));
        stage.run(0.3f);
        interrupt(stage.world, id);
        stage.run(0.3f);
        EXPECT_EQ(stage.view(id).link, "door");
        must(stage.world.load(stage.world.save()));
        EXPECT_TRUE(stage.run_until("a leaves door", 1.1));
        EXPECT_GT(stage.view(id).position.x, 0.4f);
        stage.run(10);
        return Story{stage.story.begin() + 2, stage.story.end()};
    };
    EXPECT_EQ(story_after([](World& world, AgentId id) { world.stop(id); }), Story{});
    EXPECT_EQ(story_after([](World& world, AgentId id) { world.move_to(id, {-4, 0, 0}); }),
              (Story{"a enters door", "a leaves door", "a arrives"}));
    EXPECT_EQ(story_after([](World& world, AgentId) { must(world.set_link_open("door", false)); }), Story{"a arrives"});
    EXPECT_EQ(story_after([](World& world, AgentId) {
                  must(
                      world.edit_navmesh({.remove_links = {"door"}, .links = {{.name = "another", .to = {-5, 0, 5}}}}));
              }),
              Story{"a arrives"});
    EXPECT_EQ(story_after([](World& world, AgentId) {
                  must(world.put_obstacle({"box", test::corners_of({0.5f, -0.5f, 1.5f, 0.5f})}));
              }),
              Story{"a arrives"});
}

TEST(Links, ATreeOpensADoorForEveryoneAndTheLastWordHolds) {
    Stage stage{must(rooms_with_a_door().edited({.switches = {{"door", false}}}))};
    stage.send({.name = "guest", .position = {-9, 0, 0}}, {4, 0, 0});
    const auto porter = [&](Vec3 place, std::string_view open) {
        stage.spawn({.position = place, .behavior = test::tree_of(R"(
            <Sequence><Wait seconds="1"/><Inverter><SetLink link="gate"/></Inverter>
            <SetLink link="door" open=")" + std::string{open} + R"("/><Wait seconds="99"/></Sequence>)")});
    };
    porter({5, 0, 5}, "false");
    porter({7, 0, 5}, "true");
    stage.finish(15);
    EXPECT_EQ(stage.story, (Story{"guest enters door", "guest leaves door", "guest arrives"}));
}

} // namespace
} // namespace troupe
