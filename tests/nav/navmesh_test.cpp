// Building, storing and asking a navmesh.
#include "drawn_mesh.h"

#include <troupe/core/random.h>

#include <array>
#include <functional>

namespace troupe {
namespace {

using test::at;
using test::drawn;
using test::fails_with;
using test::must;

test::Drawing yard() {
    return {".........", //
            "....#....", //
            "....#....", //
            ".........", //
            "#########", //
            "..#######"};
}

// A floor of two tiles, with a shelf 3 m above all of it.
NavMeshDef two_floors() {
    NavMeshDef def = test::drawn_def({"....", "...."}, 2);
    for (TileDef& tile : def.tiles) test::add_rectangle(tile, 2 * tile.column, 0, 2 * tile.column + 2, 2, 3);
    return def;
}

TEST(NavMesh, IslandsAreNumberedByArea) {
    const NavMesh mesh = drawn(yard());
    EXPECT_EQ(mesh.stats().islands, 2);
    EXPECT_DOUBLE_EQ(mesh.stats().area, 36);
    EXPECT_EQ(mesh.island(at(mesh, 8, 3)), 0);
    EXPECT_EQ(mesh.island(at(mesh, 1, 5.5f)), 1);
    EXPECT_DOUBLE_EQ(mesh.island_area(1), 2);
    EXPECT_EQ(mesh.island_area(2), 0);
}

TEST(NavMesh, EveryEdgeHasOneNeighbourThatNamesItBack) {
    std::vector<std::array<float, 4>> open_edges;
    drawn(yard()).for_each_polygon([&](const PolygonView& polygon) {
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            const Vec3 from = polygon.corners[i];
            const Vec3 to = polygon.corners[(i + 1) % polygon.corners.size()];
            if (polygon.neighbours[i] != PolygonId::none) open_edges.push_back({from.x, from.z, to.x, to.z});
        }
    });
    ASSERT_GT(open_edges.size(), 40);
    for (const auto& [x0, z0, x1, z1] : open_edges)
        EXPECT_EQ(std::ranges::count(open_edges, std::array{x1, z1, x0, z0}), 1);
}

TEST(NavMesh, FloorsAboveOneAnotherStayApart) {
    const NavMesh mesh = must(NavMesh::build(two_floors()));
    EXPECT_EQ(mesh.stats().islands, 2);
    EXPECT_EQ(mesh.position(at(mesh, 1, 1, 1.4f)).y, 0);
    EXPECT_EQ(mesh.position(at(mesh, 1, 1, 1.6f)).y, 3);
    EXPECT_TRUE(mesh.is_straight(at(mesh, 1, 1, 3), at(mesh, 3, 1, 3)));
    EXPECT_FALSE(mesh.is_straight(at(mesh, 1, 1, 3), at(mesh, 3, 1, 0)));
}

TEST(NavMesh, LocateSnapsWithinItsReach) {
    const NavMesh mesh = drawn(yard());
    EXPECT_EQ(mesh.position(at(mesh, 4.25f, 2)), (Vec3{4, 0, 2}));
    EXPECT_EQ(mesh.position(at(mesh, -1, -1)), (Vec3{0, 0, 0}));
    EXPECT_EQ(mesh.position(at(mesh, 9, 4)), (Vec3{9, 0, 4}));
    EXPECT_FALSE(mesh.locate({1, 2.1f, 1}));
    EXPECT_FALSE(mesh.locate({-1.5f, 0, -1.5f}));
    EXPECT_FALSE(mesh.locate({std::nanf(""), 0, 0}));
    EXPECT_FALSE(mesh.locate({1e30f, 0, -1e30f}));
    EXPECT_FALSE(NavMesh{}.locate({}, infinity));
    EXPECT_TRUE(fails_with(mesh.snap({109, 0, 1}), "the nearest ground is 100 m away, at (9, 0, 1)"));
}

TEST(NavMesh, HeightsComeFromCornersOrFromAPatch) {
    NavMeshDef def = test::drawn_def({"..", ".."}, 2);
    def.tiles[0].heights = {0, 1, 1, 0};
    const NavMesh ramp = must(NavMesh::build(def));
    EXPECT_FLOAT_EQ(ramp.position(at(ramp, 0.5f, 1.5f)).y, 0.25f);

    def.tiles[0].patch_of[0] = 0;
    def.tiles[0].patches.push_back(
        {.spacing = 1024, .columns = 3, .base = 1, .samples = {0, 0, 0, 0, 128, 0, 0, 0, 0}});
    const NavMesh mound = must(NavMesh::build(def));
    EXPECT_FLOAT_EQ(mound.position(at(mound, 1, 1, 2)).y, 2);
    EXPECT_FLOAT_EQ(mound.position(at(mound, 1.5f, 1.5f, 1.2f)).y, 1.25f);
}

TEST(NavMesh, ARayStopsAtTheFirstWall) {
    const NavMesh mesh = drawn(yard());
    const WalkHit hit = mesh.ray_cast(at(mesh, 0, 1.5f), Vec3{8, 0, 2.5f});
    EXPECT_TRUE(hit.blocked);
    EXPECT_FLOAT_EQ(hit.fraction, 0.5f);
    EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
    EXPECT_EQ(mesh.position(hit.end), (Vec3{4, 0, 2}));

    const WalkHit at_vertex = mesh.ray_cast(at(mesh, 1, 2), Vec3{7, 0, 2});
    EXPECT_TRUE(at_vertex.blocked);
    EXPECT_EQ(at_vertex.normal, (Vec2{-1, 0}));
}

TEST(NavMesh, ARayMayGrazeACornerAndRunAlongAWall) {
    const NavMesh mesh = drawn(yard());
    EXPECT_TRUE(mesh.is_straight(at(mesh, 3, 2), at(mesh, 5, 4)));
    EXPECT_TRUE(mesh.is_straight(at(mesh, 0, 3), at(mesh, 9, 3)));
    EXPECT_TRUE(mesh.is_straight(at(mesh, 9, 0), at(mesh, 0, 0)));
    EXPECT_FALSE(mesh.is_straight(at(mesh, 4, 1), at(mesh, 5, 3)));
}

TEST(NavMesh, SlidingFollowsAWallFromPolygonToPolygon) {
    const NavMesh mesh = drawn(yard());
    Location place = at(mesh, 0.5f, 4);
    for (int step = 0; step < 28; ++step) place = mesh.slide(place, place.point + Vec2{256, 256});
    EXPECT_EQ(mesh.position(place), (Vec3{7.5f, 0, 4}));
}

TEST(NavMesh, WallsNearAreThoseOfTheSameGround) {
    const NavMesh mesh = drawn(yard());
    std::array<Wall, 8> walls;
    EXPECT_EQ(mesh.walls_near(at(mesh, 2, 2), 1, walls), 0);
    ASSERT_EQ(mesh.walls_near(at(mesh, 3.8f, 1.5f), 0.3f, walls), 1);
    EXPECT_EQ(walls[0].from.x, 4 * test::units_per_metre);
    for (const Wall& wall : std::span{walls}.first(mesh.walls_near(at(mesh, 1.5f, 3.9f), 1.3f, walls))) {
        EXPECT_EQ(wall.from.z, 4 * test::units_per_metre);
    }
}

TEST(NavMesh, RandomPlacesAreReachableAndEven) {
    const NavMesh mesh = drawn(yard());
    Random random{5};
    int in_first_third = 0;
    for (int i = 0; i < 3400; ++i) {
        const Location place = mesh.random_location(0, random).value_or(Location{});
        ASSERT_TRUE(mesh.holds(place));
        in_first_third += static_cast<int>(mesh.position(place).x < 3);
        const Location near = mesh.random_location_near(place, 3, random);
        ASSERT_EQ(mesh.island(near), 0);
        ASSERT_LE(distance(mesh.position(near), mesh.position(place)), 3.01f);
    }
    EXPECT_NEAR(in_first_third, 1200, 100);
    EXPECT_FALSE(mesh.random_location(2, random));
}

TEST(NavMesh, HoldsRefusesForeignLocations) {
    const NavMesh mesh = drawn(yard());
    Location place = at(mesh, 1, 1);
    EXPECT_TRUE(mesh.holds(place));
    EXPECT_FALSE(NavMesh{}.holds(place));
    EXPECT_FALSE(mesh.holds({}));
    place.point.x += 5 * test::units_per_metre;
    EXPECT_FALSE(mesh.holds(place));
}

TEST(NavFile, LoadsToTheSameMeshAndTheSameBytes) {
    NavMeshDef def = test::drawn_def(yard(), 3);
    def.markers.push_back({"gate", {1, 0, 2}, {1, 0, 0}});
    Geometry box;
    box.add_box({}, {1, 2, 3});
    def.geometry = std::make_shared<Geometry>(box);
    const NavMesh original = must(NavMesh::build(def));
    const NavMesh loaded = must(NavMesh::load(original.save()));
    EXPECT_EQ(loaded.save(), original.save());
    EXPECT_EQ(loaded.fingerprint(), original.fingerprint());
    EXPECT_NE(loaded.fingerprint(), drawn(yard(), 4).fingerprint());
    EXPECT_EQ(loaded.find_marker("gate")->position, (Vec3{1, 0, 2}));
    EXPECT_EQ(loaded.geometry()->vertices, box.vertices);
    EXPECT_FALSE(must(NavMesh::load(drawn(yard()).save())).geometry());
}

TEST(NavMesh, BuildNamesWhatIsWrong) {
    const auto build_with = [](const std::function<void(NavMeshDef&, TileDef&)>& spoil) {
        NavMeshDef def = two_floors();
        spoil(def, def.tiles[1]);
        return NavMesh::build(def);
    };
    EXPECT_TRUE(fails_with(build_with([](auto&, auto& tile) { tile.corners[0] = 99; }), "missing vertex 99"));
    EXPECT_TRUE(
        fails_with(build_with([](auto&, auto& tile) { std::swap(tile.corners[0], tile.corners[2]); }), "wound"));
    EXPECT_TRUE(fails_with(build_with([](auto&, auto& tile) { tile.x[0] = 0; }), "column 1, row 0"));
    EXPECT_TRUE(fails_with(build_with([](auto&, auto& tile) { tile.patch_of[0] = 0; }), "missing height patch"));
    EXPECT_TRUE(fails_with(build_with([](auto&, auto& tile) { tile.patches.resize(1); }), "patch 0 is malformed"));
    EXPECT_TRUE(fails_with(build_with([](auto&, auto& tile) { tile.sides[0] = 5; }), "do not add up"));
    EXPECT_TRUE(fails_with(build_with([](auto&, auto& tile) { tile.row = 7; }), "outside the grid"));
    EXPECT_TRUE(fails_with(build_with([](auto& def, auto& tile) { tile = def.tiles[0]; }), "given twice"));
    EXPECT_TRUE(fails_with(build_with([](auto& def, auto&) { def.rows = 1 << 30; }), "too large"));
    EXPECT_TRUE(fails_with(build_with([](auto& def, auto&) { def.lattice.unit = 0; }), "unit"));
}

} // namespace
} // namespace troupe
