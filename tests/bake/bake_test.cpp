// The baker as its user meets it: repeatability, progress, options and messages.
#include "scenes.h"

#include <troupe/nav/path.h>

#include <gtest/gtest.h>

namespace troupe::test {
namespace {

/// A yard with a few huts.
Geometry yard() {
    Geometry scene;
    add_floor(scene, {0, 0}, {48, 32});
    for (const float x : {6.0f, 18.5f, 33.25f}) scene.add_box({x, 0, x / 2}, {x + 4, 3, x / 2 + 5});
    return scene;
}

Geometry changed(Geometry geometry, Vec3 (*change)(Vec3)) {
    for (Vec3& vertex : geometry.vertices) vertex = change(vertex);
    return geometry;
}

/// Every error and warning of a bake.
std::string said(Geometry geometry, const bake::BakeDef& def = {}) {
    Report warnings;
    const auto mesh = bake::bake({.geometry = std::move(geometry)}, def, nullptr, {}, &warnings);
    std::string text = mesh ? "" : mesh.error().text();
    for (const Diagnostic& warning : warnings.diagnostics()) text += warning.text();
    return text;
}

testing::AssertionResult mentions(const std::string& text, std::string_view part) {
    return testing::AssertionResult{text.find(part) != std::string::npos} << "it says: " << text;
}

TEST(Bake, ThreadsChangeNoByteAndProgressCountsUp) {
    const Level level{.geometry = yard()};
    ThreadPool pool{4};
    std::size_t last = 0;
    std::size_t tiles = 0;
    const auto progress = [&](std::size_t done, std::size_t total) {
        EXPECT_EQ(done, ++last);
        tiles = total;
    };
    EXPECT_EQ(must(bake::bake(level, {.tile = 6.0f}, &pool, progress)).save(), baked(yard(), {.tile = 6.0f}).save());
    EXPECT_GT(tiles, 40U);
    EXPECT_EQ(last, tiles);
}

TEST(Bake, ALevelFarAwayHasTheSameGround) {
    const NavMeshStats near = baked(yard()).stats();
    const NavMeshStats far = baked(Pose{.shift = {5000, 300, -5000}}(yard())).stats();
    EXPECT_EQ(far.polygons, near.polygons);
    EXPECT_DOUBLE_EQ(far.area, near.area);
}

TEST(Bake, OpenGroundGivesAStraightPathAtEveryTileSize) {
    for (const float tile : {1.2f, 5.0f, 19.2f, 500.0f}) {
        PathFinder finder{baked(yard(), {.tile = tile})};
        const Path path = finder.find(Vec3{12, 0, 1}, Vec3{46, 0, 13});
        EXPECT_EQ(path.status, PathStatus::complete);
        EXPECT_EQ(path.points.size(), 2U) << tile;
    }
}

/// Turned boxes on a floor, with their corners rounded to what a float holds exactly 5 km away.
Geometry crates(Random& random) {
    Geometry scene;
    add_floor(scene, {0, 0}, {30, 30});
    for (int i = 0; i < 14; ++i) {
        Geometry box;
        box.add_box({}, {random.between(0.5f, 5), 3, random.between(0.5f, 2)});
        append(scene, Pose{random.between(0, 2 * pi), {random.between(6, 24), 0, random.between(6, 24)}}(box));
    }
    return changed(scene,
                   [](Vec3 v) { return Vec3{std::round(v.x * 64), v.y * 64, std::round(v.z * 64)} * (1.0f / 64); });
}

TEST(Bake, ALevelFarAwayGivesTheSameTurns) {
    const Pose away{.shift = {5000, 300, -5000}};
    Random random{6};
    std::size_t turns = 0;
    for (int trial = 0; trial < 4; ++trial) {
        const Geometry scene = crates(random);
        const auto finder = [&](const Pose& pose) {
            const Volume pit{{pose(Vec3{12, 0, 12}), pose(Vec3{15, 1, 13}), pose(Vec3{13, 0, 17})}};
            return PathFinder{baked(pose(scene), {.tile = 8.0f, .exclude = {pit}})};
        };
        PathFinder near = finder({});
        PathFinder far = finder(away);
        for (int line = 1; line < 30; ++line) {
            const Vec3 from{static_cast<float>(line), 0, 0.5f};
            const Vec3 to{static_cast<float>(30 - line), 0, 29.5f};
            const Path here = near.find(from, to);
            const Path there = far.find(away(from), away(to));
            ASSERT_EQ(here.status, PathStatus::complete);
            ASSERT_TRUE(std::ranges::equal(here.locations, there.locations)) << trial << ", " << line;
            turns += here.points.size() - 2;
        }
    }
    EXPECT_GT(turns, 100U);
}

TEST(Bake, PointsThatSeeEachOtherGiveTwoPointsAtEveryTileSize) {
    Random random{7};
    const Geometry scene = crates(random);
    for (const float tile : {1.2f, 1.35f, 2.0f, 3.3f, 5.0f, 9.6f, 19.2f, 40.0f}) {
        const NavMesh mesh = baked(scene, {.tile = tile});
        PathFinder finder{mesh};
        int in_sight = 0;
        for (int trial = 0; trial < 300; ++trial) {
            const Location from = mesh.random_location(0, random).value();
            const Location to = mesh.random_location(0, random).value();
            if (!mesh.is_straight(from, to)) continue;
            ++in_sight;
            ASSERT_EQ(finder.find(from, to).points.size(), 2U) << tile;
        }
        EXPECT_GT(in_sight, 40) << tile;
        // Along tile borders and through their corners.
        for (const Vec3 to : {Vec3{29, 0, 0.6f}, Vec3{0.6f, 0, 29}, Vec3{1.8f, 0, 1.8f}}) {
            EXPECT_EQ(finder.find(Vec3{0.6f, 0, 0.6f}, to).points.size(), 2U) << tile;
        }
        EXPECT_EQ(finder.find(Vec3{1.2f, 0, 1.2f}, Vec3{29, 0, 1.2f}).points.size(), 2U) << tile;
    }
}

TEST(Bake, EachSizeOfAgentGetsItsOwnWaysFromOneLevel) {
    Level level;
    add_floor(level.geometry, {0, -12}, {40, 12});
    // Two walls: the first has a gate of 4 m and the second a door of 1.2 m.
    for (const auto& [x, gap] : {std::pair{13.0f, 2.0f}, {26.0f, 0.6f}}) {
        level.geometry.add_box({x, 0, -12}, {x + 0.4f, 5, -gap});
        level.geometry.add_box({x, 0, gap}, {x + 0.4f, 5, 12});
    }
    const NavMesh people = must(bake::bake(level));
    const NavMesh horses = must(bake::bake(level, {.agent = {.radius = 0.9f, .height = 2.6f}, .keep_geometry = false}));
    const NavMesh wagons = must(bake::bake(level, {.agent = {.radius = 2.4f, .height = 3}, .keep_geometry = false}));
    EXPECT_TRUE(connects(people, {6, 0, 0}, {33, 0, 0}));
    EXPECT_TRUE(connects(horses, {6, 0, 0}, {20, 0, 0}));
    EXPECT_FALSE(connects(horses, {20, 0, 0}, {33, 0, 0}));
    EXPECT_FALSE(connects(wagons, {6, 0, 0}, {20, 0, 0}));
}

TEST(Bake, KeepsMarkersAndOnRequestGeometry) {
    const Level level{yard(), {{.name = "gate", .position = {1, 0, 2}}}};
    const NavMesh full = must(bake::bake(level));
    ASSERT_NE(full.find_marker("gate"), nullptr);
    EXPECT_EQ(full.geometry()->indices, level.geometry.indices);
    EXPECT_EQ(must(bake::bake(level, {.keep_geometry = false})).geometry(), nullptr);
}

TEST(Messages, AGoodLevelGetsNone) { EXPECT_EQ(said(yard()), ""); }

TEST(Messages, NameTheWrongUnit) {
    EXPECT_TRUE(mentions(said(changed(yard(), [](Vec3 v) { return v * 100; })), "error: the level is 4800 by 3200 m"));
    EXPECT_TRUE(mentions(said(changed(yard(), [](Vec3 v) { return v * 1e6f; })), "--scale 0.01"));
    Geometry room;
    room.add_box({0, 0, 0}, {120, 250, 100});
    EXPECT_TRUE(mentions(said(room, {.agent = {.radius = 1}}), "warning: the level is 120 by 100 m"));
}

TEST(Messages, NameTheWrongAxis) {
    const auto z_up = [](Vec3 v) { return Vec3{v.x, -v.z, v.y}; };
    EXPECT_TRUE(mentions(said(changed(yard(), z_up)), "--up z"));
    Geometry plane;
    add_floor(plane, {0, 0}, {9, 9});
    EXPECT_TRUE(mentions(said(changed(plane, z_up)), "error: nothing is walkable: the level seems to lie on its side"));
    std::ranges::reverse(plane.indices);
    EXPECT_TRUE(mentions(said(plane), "face down"));
}

TEST(Messages, NameAnAgentThatDoesNotFit) {
    EXPECT_TRUE(mentions(said(changed(yard(), [](Vec3 v) { return v * 0.01f; })), "--radius"));
    Geometry low;
    add_floor(low, {0, 0}, {9, 9});
    low.add_quad({0, 1.5f, 0}, {9, 1.5f, 0}, {9, 1.5f, 9}, {0, 1.5f, 9});
    EXPECT_TRUE(mentions(said(low), "--height"));
}

TEST(Messages, RefuseBadInput) {
    EXPECT_TRUE(mentions(said({}), "no triangles"));
    EXPECT_TRUE(mentions(said({.vertices = {{}}, .indices = {0, 0, 7}}), "vertex 7"));
    EXPECT_TRUE(mentions(said({.vertices = {{}}, .indices = {0, 0, 0}}), "nothing is walkable"));
    EXPECT_TRUE(mentions(said(changed(yard(), [](Vec3 v) { return (v - Vec3{24, 0, 0}) * 1e37f; })), "too large"));
    EXPECT_TRUE(mentions(said(yard(), {.agent = {.radius = -1}}), "radius"));
    EXPECT_TRUE(mentions(said(yard(), {.agent = {.radius = 5}, .cell = 0.01f}), "--cell"));
    EXPECT_TRUE(mentions(said(yard(), {.tile = 0.2f}), "--tile is taken as 1.2 m"));
    Geometry tower;
    for (int storey = 0; storey < 70; ++storey) add_floor(tower, {0, 0}, {3, 3}, 3 * static_cast<float>(storey));
    EXPECT_TRUE(mentions(said(tower), "63 storeys"));
}

} // namespace
} // namespace troupe::test
