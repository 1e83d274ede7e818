// Long paths, which go through the hierarchy, against the exact search.
#include "drawn_mesh.h"
#include "support/scenes.h"

#include <troupe/core/jobs.h>
#include <troupe/nav/path.h>

namespace troupe {
namespace {

using test::flat_length;
using test::must;
using test::scattered_walls;

// For so small an agent, cells are 8 m and 32 m across.
NavMesh finely_divided(const test::Drawing& drawing, Scheduler* scheduler = nullptr) {
    NavMeshDef def = test::drawn_def(drawing, 4);
    def.agent.radius = 0.05f;
    return must(NavMesh::build(def, scheduler));
}

void expect_near_shortest(const NavMesh& mesh, int queries) {
    PathFinder finder{mesh};
    Random random{1};
    double total = 0;
    for (int query = 0; query < queries; ++query) {
        const Location from = mesh.random_location(0, random).value_or(Location{});
        const Location to = mesh.random_location(0, random).value_or(Location{});
        const float best = flat_length(finder.find(from, to, {.shortest = true}));
        const Path path = finder.find(from, to);
        ASSERT_EQ(path.status, PathStatus::complete);
        for (std::size_t i = 1; i < path.locations.size(); ++i) {
            ASSERT_TRUE(mesh.is_straight(path.locations[i - 1], path.locations[i])) << "query " << query;
        }
        EXPECT_GE(flat_length(path), best - 1e-3f) << "query " << query;
        EXPECT_LE(flat_length(path), 1.05f * best) << "query " << query;
        total += flat_length(path) / best;
    }
    EXPECT_LE(total / queries, 1.005);
}

TEST(Hierarchy, PathsAmongScatteredWallsAreNearTheShortest) {
    expect_near_shortest(finely_divided(scattered_walls(1, 260, 45, 120, 12)), 30);
}

TEST(Hierarchy, PathsThroughAMazeAreNearTheShortest) {
    expect_near_shortest(finely_divided(scattered_walls(2, 260, 61, 620, 14)), 30);
}

TEST(Hierarchy, FloorsAboveOneAnotherAreToldApart) {
    // A long deck over a road, reached by one ramp at its far end.
    Level level;
    level.geometry.add_box({0, -1, 0}, {300, 0, 8});
    level.geometry.add_box({0, 2.8f, 0}, {280, 3, 3});
    level.geometry.add_quad({280, 3, 0}, {280, 3, 3}, {290, 0, 3}, {290, 0, 0});
    const NavMesh mesh = test::baked(level);
    expect_near_shortest(mesh, 30);
    EXPECT_NEAR(PathFinder{mesh}.find(Vec3{5, 0, 1.5f}, Vec3{150, 3, 1.5f}).length(), 284 + 139, 3);
}

TEST(Hierarchy, AFarGoalBehindALongWallCostsAFractionOfTheMesh) {
    test::Drawing drawing = scattered_walls(3, 240, 120, 1500, 1);
    for (std::size_t row = 0; row + 2 < drawing.size(); ++row) drawing[row][200] = '#';
    const NavMesh mesh = finely_divided(drawing);
    PathFinder finder{mesh};
    const Path path = finder.find(Vec3{2, 0, 2}, Vec3{238, 0, 2});
    EXPECT_EQ(path.status, PathStatus::complete);
    EXPECT_LT(path.work, mesh.stats().polygons / 8);
}

TEST(Threads, AHierarchyBuiltOnAPoolGivesTheSamePaths) {
    const test::Drawing drawing = scattered_walls(4, 220, 24, 80, 8);
    ThreadPool pool{3};
    PathFinder alone{finely_divided(drawing)};
    PathFinder pooled{finely_divided(drawing, &pool)};
    Random random{4};
    for (int query = 0; query < 20; ++query) {
        const Vec3 from{random.between(0, 20), 0, random.between(0, 24)};
        const Vec3 to{random.between(100, 220), 0, random.between(0, 24)};
        EXPECT_TRUE(std::ranges::equal(alone.find(from, to).locations, pooled.find(from, to).locations));
    }
}

} // namespace
} // namespace troupe
