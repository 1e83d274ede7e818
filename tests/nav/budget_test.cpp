// Searches that are sliced by a budget of work.
#include "landscape.h"

namespace troupe {
namespace {

using test::must;

// One corridor that winds from the first row to the last.
NavMesh maze(std::size_t rows) {
    test::Drawing drawing;
    for (std::size_t row = 0; row < rows; ++row) {
        drawing.emplace_back(40, row % 2 == 0 ? '.' : '#');
        drawing.back()[row % 4 == 1 ? 39 : 0] = '.';
    }
    drawing.emplace_back(40, '#');
    drawing.emplace_back(40, '.');
    return test::drawn(drawing, 4);
}

TEST(Budget, CompleteUnreachableOutOfBudgetAndNotLoadedAreDistinct) {
    const NavMesh mesh = maze(21);
    PathFinder finder{mesh};
    const Vec3 start{0.5f, 0, 0.5f};
    const Vec3 end{20, 0, 20.5f};
    const Path paused = finder.find(start, end, {.budget = 50});
    EXPECT_EQ(paused.status, PathStatus::out_of_budget);
    EXPECT_EQ(paused.work, 50U);
    EXPECT_TRUE(paused.points.empty());
    EXPECT_EQ(finder.resume(unlimited_work).status, PathStatus::complete);
    EXPECT_EQ(finder.resume(1).status, PathStatus::complete);
    EXPECT_EQ(finder.find(start, Vec3{20, 0, 22.5f}).status, PathStatus::partial);

    finder.use(must(mesh.edited({.unload_tiles = {{5, 2}}})));
    const Path short_of_it = finder.find(start, Vec3{22, 0, 10.5f});
    EXPECT_EQ(short_of_it.status, PathStatus::not_loaded);
    EXPECT_GT(short_of_it.length(), 100);
    EXPECT_EQ(finder.find(start, end).status, PathStatus::not_loaded);
    EXPECT_EQ(finder.find(Vec3{22, 0, 10}, start).status, PathStatus::not_loaded);
    // No tile that is missing could lead to that.
    EXPECT_EQ(finder.find(start, Vec3{20, 0, 22.5f}).status, PathStatus::partial);
}

TEST(Budget, AnotherMeshDropsThePausedSearch) {
    PathFinder finder{maze(21)};
    ASSERT_EQ(finder.find(Vec3{0.5f, 0, 0.5f}, Vec3{20, 0, 20.5f}, {.budget = 5}).status, PathStatus::out_of_budget);
    finder.use(maze(3));
    EXPECT_EQ(finder.resume(unlimited_work).status, PathStatus::off_mesh);
}

TEST(Budget, OnlyTheSumOfTheSlicesMatters) {
    const NavMesh mesh = test::landscape(
        {.width = 230, .depth = 17, .walls = 90, .roads = 2, .patches = 12, .links = 30, .teleporters = 1});
    PathFinder whole{mesh};
    PathFinder sliced{mesh};
    Random random{1};
    int slices = 0;
    for (int query = 0; query < 40; ++query) {
        const Location from = mesh.random_location(0, random).value_or(Location{});
        const Location to = mesh.random_location(0, random).value_or(Location{});
        const bool shortest = query % 8 == 0;
        std::uint32_t granted = random.below(20);
        Path path = sliced.find(from, to, {shortest, granted});
        for (; path.status == PathStatus::out_of_budget; ++slices) {
            if (slices % 16 == 0) {
                ASSERT_EQ(whole.find(from, to, {shortest, granted}).work, path.work);
            }
            const std::uint32_t slice = random.below(shortest ? 4000 : 60);
            granted += slice;
            path = sliced.resume(slice);
        }
        ASSERT_EQ(whole.find(from, to, {shortest, granted}).status, path.status);
        const Path unsliced = whole.find(from, to, {shortest});
        EXPECT_TRUE(std::ranges::equal(path.locations, unsliced.locations));
        EXPECT_EQ(path.work, unsliced.work);
    }
    EXPECT_GT(slices, 200);
}

} // namespace
} // namespace troupe
