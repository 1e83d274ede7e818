// What areas and profiles do to paths and to the questions that need no search.
#include "landscape.h"

namespace troupe {
namespace {

using test::at;
using test::fails_with;
using test::must;
using test::strip;

NavMesh field(std::vector<ObstacleDef> patches, std::size_t width = 40, std::size_t depth = 40, int tile = 8) {
    NavMeshDef def = test::drawn_def({depth, std::string(width, '.')}, tile);
    def.areas = test::landscape_areas;
    def.areas.push_back({"ice", 0.1f});
    def.profiles = test::landscape_profiles;
    def.obstacles = std::move(patches);
    return must(NavMesh::build(def));
}

NavMesh as(const NavMesh& mesh, std::string_view profile) {
    return mesh.with_profile(must(mesh.find_profile(profile)));
}

TEST(Areas, APathBendsAtABorderAsLightDoes) {
    for (const int tile : {3, 8, 40}) {
        PathFinder finder{field({strip("bog", {0, 30}, {40, 30}, 20, "mud")}, 40, 40, tile)};
        const Path path = finder.find(Vec3{2, 0, 5}, Vec3{37, 0, 35});
        ASSERT_EQ(path.points.size(), 3U) << "tile " << tile;
        float least = infinity;
        for (int step = 0; step < 4000; ++step) {
            const float x = 0.01f * static_cast<float>(step);
            least = std::min(least, std::hypot(x - 2, 15.0f) + 4 * std::hypot(37 - x, 15.0f));
        }
        EXPECT_NEAR(finder.cost(path), least, 0.03);
    }
}

TEST(Areas, ACheapAreaAttractsAPathFromFarAside) {
    for (const int tile : {3, 8, 80}) {
        PathFinder finder{field({strip("rink", {0, 31}, {80, 31}, 2, "ice")}, 80, 40, tile)};
        const Path path = finder.find(Vec3{2, 0, 2}, Vec3{78, 0, 2});
        // 28 m across to it and back, each at the critical angle.
        EXPECT_NEAR(finder.cost(path), 0.1f * 76 + 2 * 28 * std::sqrt(0.99f), 0.2f) << "tile " << tile;
        EXPECT_EQ(finder.find(Vec3{2, 0, 2}, Vec3{30, 0, 2}).points.size(), 2U);
    }
}

TEST(Areas, LongTripsPreferARoadUnlessTheProfileOrTheSearchSaysOtherwise) {
    const NavMesh mesh = field({strip("lane", {0, 20}, {300, 20}, 2, "road")}, 300, 30);
    const auto furthest_aside = [](const Path& path) { return std::ranges::max(path.points, {}, &Vec3::z).z; };
    const Vec3 from{5, 0, 3};
    const Vec3 to{290, 0, 3};
    EXPECT_GE(furthest_aside(PathFinder{mesh}.find(from, to)), 19);
    EXPECT_LE(furthest_aside(PathFinder{mesh}.find(from, Vec3{35, 0, 3})), 3);
    EXPECT_LE(furthest_aside(PathFinder{as(mesh, "owner")}.find(from, to)), 3);
    EXPECT_LE(furthest_aside(PathFinder{mesh}.find(from, to, {.shortest = true})), 3);
}

TEST(Areas, ClosedGroundIsAWallToEveryQuestion) {
    const NavMesh mesh = field({strip("garden", {20, 0}, {20, 30}, 6, "yard")});
    const Location west = at(mesh, 15, 10);
    const Location east = at(mesh, 25, 10);
    EXPECT_NEAR(mesh.position(mesh.ray_cast(west, east.point).end).x, 17, 0.01);
    EXPECT_NEAR(mesh.position(mesh.slide(west, at(mesh.with_all_open(), 18, 11).point)).x, 17, 0.01);
    EXPECT_NEAR(mesh.nearest_wall(west, 5).value_or(WallDistance{}).distance, 2, 0.01);
    EXPECT_FALSE(mesh.locate({20, 0, 10}));
    EXPECT_GT(PathFinder{mesh}.find(west, east).length(), 40);
    EXPECT_GT(PathFinder{mesh}.find(west, east, {.shortest = true}).length(), 40);
    EXPECT_EQ(PathFinder{mesh}.find(west, Vec3{20, 0, 10}).status, PathStatus::partial);
    EXPECT_NEAR(mesh.stats().area, 40 * 40 - 6 * 30, 0.5);

    const NavMesh owner = as(mesh, "owner");
    EXPECT_TRUE(owner.is_straight(west, east));
    EXPECT_EQ(owner.areas()[static_cast<std::size_t>(owner.area(at(owner, 20, 10)))].name, "yard");
    EXPECT_FALSE(mesh.holds(at(owner, 20, 10)));
    EXPECT_FALSE(mesh.carry_over(owner, at(owner, 20, 10)));
}

TEST(Areas, EachProfileHasItsOwnIslands) {
    const NavMesh mesh = field({strip("bog", {20, -1}, {20, 41}, 4, "mud")});
    EXPECT_EQ(mesh.stats().islands, 1U);
    EXPECT_EQ(as(mesh, "horse").stats().islands, 2U);
    EXPECT_EQ(PathFinder{as(mesh, "horse")}.find(Vec3{5, 0, 5}, Vec3{35, 0, 5}).status, PathStatus::partial);
}

TEST(Areas, AStraightWalkKnowsItsCost) {
    const NavMesh mesh = field({strip("bog", {20, -1}, {20, 41}, 4, "mud")});
    EXPECT_NEAR(mesh.walk_cost(at(mesh, 10, 5), at(mesh, 30, 5)), 16 + 4 * 4, 0.01);
    EXPECT_TRUE(mesh.is_straight(at(mesh, 10, 5), at(mesh, 30, 5), 4));
    EXPECT_FALSE(mesh.is_straight(at(mesh, 10, 5), at(mesh, 30, 5), 3));
    EXPECT_EQ(as(mesh, "horse").walk_cost(at(mesh, 10, 5), at(mesh, 30, 5)), infinity);
}

TEST(Areas, AGoalAcrossAGapEndsAtTheNearBankThoughThatIsMud) {
    PathFinder finder{field({strip("bank", {17, -1}, {17, 41}, 6, "mud"), strip("gap", {22, -1}, {22, 41}, 3.4f)})};
    const Vec3 goal{30, 0, 25};
    const Path path = finder.find(Vec3{2, 0, 3}, goal);
    EXPECT_EQ(path.status, PathStatus::partial);
    EXPECT_LT(distance(path.points.back(), {20, 0, 25}), 0.05f);
    const Location end = path.locations.back();
    const Path again = finder.find(end, goal);
    EXPECT_EQ(again.status, PathStatus::partial);
    EXPECT_EQ(again.length(), 0);
}

TEST(Areas, CostsCanBeEditedAndIdsLast) {
    const NavMesh mesh = field({strip("bog", {20, 5}, {20, 35}, 10, "mud")});
    const NavMesh dry = must(as(mesh, "owner").edited({.areas = {{"mud", 1}, {"lava", 9}}, .profiles = {{"ghost"}}}));
    EXPECT_EQ(dry.profile(), must(mesh.find_profile("owner")));
    EXPECT_GT(PathFinder{mesh}.find(Vec3{5, 0, 20}, Vec3{35, 0, 20}).points.size(), 2U);
    EXPECT_EQ(PathFinder{dry}.find(Vec3{5, 0, 20}, Vec3{35, 0, 20}).points.size(), 2U);
    EXPECT_EQ(dry.areas().back().name, "lava");
}

TEST(Areas, MistakesAreNamed) {
    const NavMesh mesh = field({});
    EXPECT_TRUE(fails_with(mesh.find_profile("hors"), "did you mean 'horse'"));
    EXPECT_TRUE(fails_with(mesh.edited({.profiles = {{"cart", {{"raod", 1}}}}}),
                           "in the profile 'cart': there is no area called 'raod'; did you mean 'road'"));
    EXPECT_TRUE(fails_with(mesh.edited({.profiles = {{"cart", {{"mud", 1}}, {"mud"}}}}), "twice"));
    EXPECT_TRUE(fails_with(mesh.edited({.areas = {{"free", 0}}}), "in the area 'free'"));
    NavMeshEdit many;
    for (std::size_t i = 0; i < max_areas; ++i) many.areas.push_back({std::to_string(i)});
    EXPECT_TRUE(fails_with(mesh.edited(many), "at most 64 areas"));
    TileDef tile = mesh.tile({0, 0});
    tile.area_of.assign(tile.sides.size(), AreaId{40});
    EXPECT_TRUE(fails_with(mesh.edited({.tiles = {tile}}), "an area that the mesh does not list"));
}

TEST(Walls, TheNearestIsTheOneThatAFullScanFinds) {
    const NavMesh mesh = test::landscape({.walls = 12, .patches = 6});
    Random random{1};
    for (int query = 0; query < 100; ++query) {
        const Location centre = mesh.random_location(0, random).value_or(Location{});
        const Vec3 point = mesh.position(centre);
        float nearest = infinity;
        mesh.for_each_polygon([&](const PolygonView& polygon) {
            for (std::size_t i = 0; i < polygon.corners.size() && polygon.island == 0; ++i) {
                const Vec3 from = polygon.corners[i];
                const Vec3 run = polygon.corners[(i + 1) % polygon.corners.size()] - from;
                const Vec3 foot = from + run * std::clamp(dot(point - from, run) / length_squared(run), 0.0f, 1.0f);
                if (polygon.neighbours[i] == PolygonId::none) nearest = std::min(nearest, distance(point, foot));
            }
        });
        const WallDistance wall = mesh.nearest_wall(centre, infinity).value_or(WallDistance{});
        EXPECT_NEAR(wall.distance, nearest, 0.01);
        EXPECT_LT(distance(mesh.position(wall.place) + lift(wall.normal * wall.distance), point), 0.01f);
        EXPECT_FALSE(mesh.nearest_wall(centre, 0.9f * nearest));
    }
}

} // namespace
} // namespace troupe
