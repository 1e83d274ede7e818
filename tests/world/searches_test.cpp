// Searches on a budget, and the ways in which an order can end.
#include "grounds.h"

namespace troupe {
namespace {

using motion::MoveStatus;
using test::must;
using test::Stage;

constexpr Vec3 maze_start{-19, 0, 0};
constexpr Vec3 maze_end{17, 0, 0};
constexpr Vec3 walled_in{17.5f, 0, 17.5f};

const NavMesh& maze() {
    static const NavMesh mesh = [] {
        std::vector<test::Block> walls = test::switchbacks(16);
        walls.push_back({15, 15, 20, 15.4f});
        walls.push_back({15, 15, 15.4f, 20});
        return test::baked(test::floor_with(walls), {.tile = 6});
    }();
    return mesh;
}

std::uint32_t maze_work() { return PathFinder{maze()}.find(maze_start, maze_end).work; }

TEST(Searches, CompleteUnreachableOutOfBudgetAndNotLoadedAreDistinctAndReachTheTree) {
    const brain::Tree tree = test::tree_of(R"(
        <Sequence><ForceSuccess><MoveTo target="{goal}" outcome="{how}"/></ForceSuccess>
          <Fallback>
            <Sequence><Compare key="{how}" is="equal" value="not_loaded"/><SetState state="waits"/></Sequence>
            <AlwaysSuccess/>
          </Fallback>
          <Log message="{how}"/><Wait seconds="999"/></Sequence>)");
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const auto outcome = [&](Vec3 goal, std::uint32_t max_work, const NavMeshEdit& edit = {}) {
            Stage stage{maze(),
                        {.seed = seed,
                         .search_work_per_tick = 4 * static_cast<std::uint32_t>(seed),
                         .max_search_work = max_work}};
            must(stage.world.edit_navmesh(edit));
            const AgentId id = stage.spawn({.name = "a",
                                            .position = maze_start + Vec3{0, 0, Random{seed}.between(-9, 9)},
                                            .max_speed = 4,
                                            .behavior = tree});
            must(stage.world.set_key(id, "goal", goal));
            stage.step();
            stage.finish(200);
            for (const AgentEvent& event : stage.world.events().dead_ends)
                stage.story.back() = name_of(event.move_status);
            stage.run(1);
            std::string all;
            for (const std::string& line : stage.story) all += line + ';';
            return all;
        };
        EXPECT_EQ(outcome(maze_end, 1'000'000), "a arrives;a arrived;");
        EXPECT_EQ(outcome(walled_in, 1'000'000), "dead_end;a dead_end;");
        EXPECT_EQ(outcome(maze_end, maze_work() / 4), "out_of_budget;a out_of_budget;");
        EXPECT_EQ(outcome(maze_end, 1'000'000, test::unloading(maze(), maze_end)), "not_loaded;a waits;a not_loaded;");
    }
}

TEST(Searches, LongOnesShareTheWorkAndDoNotHoldUpShortOnes) {
    const std::uint32_t budget = maze_work() / 2;
    Stage stage{maze(), {.search_work_per_tick = budget}};
    for (int i = 0; i < 12; ++i) stage.send({.position = {-19, 0, static_cast<float>(i)}}, maze_end);
    stage.run(0.3f);
    const AgentId late = stage.send({.position = {18, 0, -5}}, {18, 0, -9});
    stage.run(0.1f);
    EXPECT_EQ(stage.view(late).move_status, MoveStatus::moving);
    EXPECT_GT(stage.world.search_stats().waiting, 4);
    std::uint64_t work = 0;
    int ticks = 0;
    for (; ticks < 100 && stage.world.search_stats().waiting > 0; ++ticks) {
        stage.step();
        work += stage.world.search_stats().work;
    }
    EXPECT_LT(ticks, 100);
    EXPECT_LE(work, std::uint64_t{budget} * (ticks + 4));
    for (const AgentId id : stage.world.agents()) EXPECT_EQ(stage.view(id).move_status, MoveStatus::moving);
}

TEST(Searches, OneEndsThoughTheMeshOrTheGoalChangesAtEveryTick) {
    for (const bool edits : {true, false}) {
        Stage stage{maze(), {.search_work_per_tick = std::max(maze_work() / 20, 4U)}};
        const AgentId id = stage.send({.name = "a", .position = maze_start, .max_speed = 4}, maze_end);
        for (int tick = 0; tick < 120; ++tick) {
            const float sway = static_cast<float>(tick % 7) / 4;
            if (edits) must(stage.world.put_obstacle({"cart", test::corners_of({18, sway - 9, 19, sway - 8})}));
            if (!edits) stage.world.move_to(id, maze_end + Vec3{0, 0, sway});
            stage.step();
        }
        EXPECT_GT(stage.view(id).position.x, -17) << edits;
        EXPECT_TRUE(stage.run_until("a arrives", 90)) << edits;
    }
}

TEST(Searches, OneBoundForAnUnloadedTileGoesOnIfItArrivesAndOneOnItWaits) {
    const NavMesh mesh = test::baked(test::floor_with({}), {.tile = 6});
    Stage stage{mesh};
    constexpr Vec3 goal{13, 0, 1};
    const AgentId resident = stage.spawn({.name = "resident", .position = {13, 0, 2}, .behavior = test::tree_of(R"(
        <Sequence><Wait seconds="0.1"/><ForceSuccess><Wander/></ForceSuccess><ForceSuccess><Flee from="0, 0, 0"/></ForceSuccess>
        <MoveTo target="13, 0, 15"/><Wait seconds="99"/></Sequence>)")});
    const Vec3 home = stage.view(resident).position;
    stage.send({.name = "visitor", .position = {-19, 0, 1}}, goal);
    must(stage.world.edit_navmesh(test::unloading(mesh, goal)));
    stage.run(15);
    must(stage.world.load(stage.world.save()));
    EXPECT_EQ(stage.view(resident).position, home);
    EXPECT_EQ(stage.view(resident).move_status, MoveStatus::planning);
    must(stage.world.edit_navmesh(test::loading(mesh, goal)));
    stage.finish(15);
    EXPECT_EQ(stage.story, (std::vector<std::string>{"visitor arrives", "resident arrives"}));
}

TEST(Searches, AMoveToThatKeepsFailingSearchesAgainOnlyWhenTheMeshChanges) {
    Stage stage{maze()};
    stage.spawn(
        {.name = "a", .position = {17, 0, 10}, .behavior = test::tree_of(R"(<MoveTo target="17.5, 0, 17.5"/>)")});
    ASSERT_TRUE(stage.run_until("a stops short", 10));
    for (int tick = 0; tick < 60; ++tick) {
        stage.step();
        ASSERT_EQ(stage.world.search_stats().started, 0);
    }
    EXPECT_EQ(stage.count("a stops short"), 1);
    must(stage.world.edit_navmesh({.links = {{.name = "hatch", .from = {18, 0, 14}, .to = {18, 0, 16.5f}}}}));
    EXPECT_TRUE(stage.run_until("a arrives", 20));
}

} // namespace
} // namespace troupe
