// Exclusion volumes, water and seed points.
#include "scenes.h"

#include <gtest/gtest.h>

namespace troupe::test {
namespace {

Geometry lawn() {
    Geometry scene;
    add_floor(scene, {-8, -8}, {8, 8});
    return scene;
}

/// The lawn, with a closed box of 6 x 6 x 3 m on it.
Geometry lawn_with_box() {
    Geometry scene = lawn();
    scene.add_box({-3, 0, -3}, {3, 3, 3});
    return scene;
}

/// Level at y = 0 where x is negative, then falling by 1 in 5.
Geometry beach() {
    Geometry scene;
    add_floor(scene, {-8, -8}, {0, 8});
    scene.add_quad({0, 0, -8}, {0, 0, 8}, {10, -2, 8}, {10, -2, -8});
    return scene;
}

bool covers(const NavMesh& mesh, Vec3 point) { return mesh.locate(point, 0.01f).has_value(); }

TEST(Exclusions, AreKeptClearByTheRadiusAlongTheirOwnSides) {
    Random random{1};
    for (int trial = 0; trial < 30; ++trial) {
        const Pose pose{random.between(0, pi), {random.between(-1, 1), 0, random.between(-1, 1)}};
        // Every third has no thickness: an invisible wall.
        const Vec2 half{random.between(2, 4), trial % 3 == 0 ? 0 : random.between(1, 3)};
        const Volume volume{{pose(lift(half)), pose(lift(-half)), pose(Vec3{half.x, 2, -half.z}),
                             pose(Vec3{-half.x, 0, half.z}), pose(Vec3{})}};
        const NavMesh mesh = baked(lawn(), {.tile = trial % 2 == 0 ? 3.0f : 20.0f, .exclude = {volume}});
        EXPECT_EQ(mesh.stats().islands, 1U);
        EXPECT_FALSE(covers(mesh, pose(Vec3{})));
        for (int i = 0; i < 100; ++i) {
            const float x = random.between(-half.x, half.x);
            const float side = i % 2 == 0 ? 1 : -1;
            ASSERT_FALSE(covers(mesh, pose(Vec3{x, 0, side * (half.z + 0.15f)}))) << trial;
            ASSERT_TRUE(covers(mesh, pose(Vec3{x, 0, side * (half.z + 0.4f)}))) << trial;
        }
    }
}

TEST(Exclusions, TakeOnlyTheGroundFromWhichTheBodyWouldTouchThem) {
    Geometry storeys = lawn();
    add_floor(storeys, {-8, -8}, {8, 8}, 3);
    const auto open_storeys = [&](float bottom, float top) {
        const NavMesh mesh = baked(storeys, {.exclude = {{{{-1, bottom, -1}, {1, top, 1}}}}});
        return std::pair{covers(mesh, {}), covers(mesh, {0, 3, 0})};
    };
    EXPECT_EQ(open_storeys(0, 0), std::pair(false, true));
    EXPECT_EQ(open_storeys(1.7f, 2.9f), std::pair(false, true));
    EXPECT_EQ(open_storeys(1.8f, 2.9f), std::pair(true, true));
    EXPECT_EQ(open_storeys(3, 9), std::pair(true, false));
}

TEST(Exclusions, CanBeFarLargerThanTheLevel) {
    const NavMesh mesh = baked(lawn(), {.exclude = {{{{2, -5e6f, -5e6f}, {5e6f, 5e6f, 5e6f}}}}});
    EXPECT_NEAR(mesh.stats().bounds.max.x, 1.7f, 0.02f);
    EXPECT_EQ(mesh.stats().polygons, 1U);
}

TEST(Water, EndsTheGroundARadiusFromTheWadingDepth) {
    for (const float wade : {0.0f, 0.33f, 1.0f}) {
        const Pose pose{.angle = 0.4f};
        const NavMesh mesh = baked(pose(beach()), {.tile = 5.0f, .water_level = -0.2f, .wade = wade});
        const float shore = 5 * (0.2f + wade) - 0.3f;
        for (int z = -7; z <= 7; ++z) {
            const auto ground = [&](float x) { return pose(Vec3{x, -x / 5, static_cast<float>(z)}); };
            const Vec3 end = mesh.position(mesh.ray_cast(mesh.locate(ground(0)).value(), ground(9)).end);
            EXPECT_LT(length(flat(end - ground(shore))), 0.08f) << wade << ", " << z;
        }
    }
}

TEST(Water, AVolumeSparesWhatIsBesideOrUnderItButASurfaceGoesAllTheWayDown) {
    Geometry scene = beach();
    add_floor(scene, {0, -8}, {10, 8}, -9);
    const NavMesh pool = baked(scene, {.water = {{{{-5, -3, 0}, {12, 0, 9}}}}});
    EXPECT_TRUE(is_walkable(pool, {1.5f, -0.3f, 4}));
    EXPECT_FALSE(is_walkable(pool, {5, -1, 4}));
    EXPECT_TRUE(is_walkable(pool, {5, -1, -4}));
    EXPECT_TRUE(is_walkable(pool, {5, -9, 4}));
    const NavMesh lake = baked(scene, {.water = {{{{-5, 0, 0}, {12, 0, 9}}}}});
    EXPECT_FALSE(is_walkable(lake, {5, -9, 4}));
    EXPECT_TRUE(is_walkable(lake, {5, -9, -4}));
}

TEST(Seeds, LeaveNoIslandOnTopOfABox) {
    const NavMesh mesh = baked(lawn_with_box(), {.seed_points = {{.point = {6, 0.5f, 0}}}});
    EXPECT_EQ(mesh.stats().islands, 1U);
    EXPECT_TRUE(is_walkable(mesh, {-6, 0, 0}));
    EXPECT_FALSE(mesh.locate({0, 3, 0}));
    EXPECT_FALSE(mesh.locate({}));
}

TEST(Seeds, KeepExactlyTheirIslandsWithTheirHeights) {
    for (int seed = 0; seed < 12; ++seed) {
        Random random{static_cast<std::uint64_t>(seed)};
        const Geometry scene = rubble(random);
        bake::BakeDef def{.tile = random.between(2, 20)};
        const NavMesh whole = baked(scene, def);
        ASSERT_GT(whole.stats().islands, 3U);
        for (const std::uint32_t island : {0U, 2U}) {
            def.seed_points.push_back({.point = whole.position(whole.random_location(island, random).value())});
        }
        const NavMesh kept = baked(scene, def);
        ASSERT_EQ(kept.stats().islands, 2U) << seed;
        EXPECT_NEAR(kept.stats().area, whole.island_area(0) + whole.island_area(2), 1e-3) << seed;
        for (int i = 0; i < 50; ++i) {
            EXPECT_TRUE(covers(kept, whole.position(whole.random_location(i % 2 * 2, random).value()))) << seed;
        }
    }
}

TEST(Marks, ComeFromTheLevelsMarkersToo) {
    Level level{lawn_with_box(), {{"Nav_Seed.001", {6, 0, 0}}, {"roof", {0, 3, 0}}}};
    for (const Vec3 corner : {Vec3{4, 0, 4}, {7, 0, 4}, {4, 0, 7}}) {
        level.markers.push_back({"nav_exclude_bed", corner});
        level.markers.push_back({"nav_water pond", Vec3{0, 1, 0} - corner});
    }
    const NavMesh mesh = must(bake::bake(level));
    EXPECT_FALSE(is_walkable(mesh, {5, 0, 5}));
    EXPECT_FALSE(is_walkable(mesh, {-5, 0, -5}));
    EXPECT_TRUE(is_walkable(mesh, {6.5f, 0, 6.5f}));
    EXPECT_FALSE(is_walkable(mesh, {0, 3, 0}));
    EXPECT_EQ(mesh.markers().size(), 2U);
    EXPECT_TRUE(is_walkable(must(bake::bake(level, {.seed_points = {{.marker = "roof"}}})), {0, 3, 0}));

    Report warnings;
    level.markers = {{"nav_water", {0, 1, 0}}, {"nav_exclude", {}}};
    EXPECT_NEAR(must(bake::bake(level, {}, nullptr, {}, &warnings)).stats().bounds.min.y, 3, 0.01f);
    EXPECT_EQ(warnings.diagnostics().size(), 1U);
}

TEST(Marks, ThatAreWrongAreNamed) {
    const Level level{lawn_with_box(), {{"gate", {0, 0, 0}}}};
    const auto lost =
        bake::bake(level, {.seed_points = {{.marker = "gate"}, {.point = {6, 0, 0}}, {.point = {6, 9, 0}}}});
    EXPECT_TRUE(
        fails_with(lost, "the seed point 'gate' at (0, 0, 0) is not on walkable ground: it is inside a closed"));
    EXPECT_TRUE(fails_with(lost, "(6, 9, 0) is not on walkable ground: there is no ground within 2 m"));
    EXPECT_TRUE(fails_with(bake::bake(level, {.seed_points = {{.marker = "gaet"}}}), "did you mean 'gate'"));
    EXPECT_TRUE(fails_with(bake::bake(level, {.water = {{.name = "moat"}}}), "water volume 'moat' needs at least two"));
    EXPECT_TRUE(fails_with(bake::bake(level, {.exclude = {{{{}, {1e30f, 0, 0}}}}}), "exclusion volume 1 has a corner"));
    EXPECT_TRUE(fails_with(bake::bake(level, {.exclude = {{{{}, {infinity, 0, 0}}}}}), "exclude.corners.x"));
    EXPECT_TRUE(fails_with(bake::bake(level, {.water_level = 9.0f}), "--water-level"));
}

} // namespace
} // namespace troupe::test
