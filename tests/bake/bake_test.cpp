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
