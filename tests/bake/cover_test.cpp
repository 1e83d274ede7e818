// Cover points.
#include "scenes.h"

namespace troupe::test {
namespace {

/// Those on a floor around the given things.
std::vector<CoverPoint> cover_of(Geometry things, const Pose& pose = {}, float tile = 40) {
    add_floor(things, {-10, -10}, {10, 10});
    const NavMesh mesh = baked(pose(things), {.tile = tile, .cover = true});
    return {mesh.cover().begin(), mesh.cover().end()};
}

Geometry box(Vec3 min, Vec3 max) {
    Geometry scene;
    scene.add_box(min, max);
    return scene;
}

TEST(Cover, LinesAWallFromEndToEndAtAnyAngleAndAcrossTiles) {
    for (const auto& [angle, tile] : {std::pair{0.0f, 40.0f}, {0.4f, 40.0f}, {0.0f, 4.1f}, {2.0f, 5.0f}}) {
        SCOPED_TRACE(testing::Message() << angle << ' ' << tile);
        const Pose undo{-angle};
        std::vector<CoverPoint> side;
        for (const CoverPoint& point : cover_of(box({-6, 0, 0}, {6, 3, 0.3f}), {angle}, tile)) {
            EXPECT_EQ(point.height, 1.8f);
            if (undo(point.facing).z > 0.99f) side.emplace_back(point).position = undo(point.position);
        }
        ASSERT_GE(side.size(), 7U);
        std::ranges::sort(side, {}, [](const CoverPoint& point) { return point.position.x; });
        for (std::size_t i = 0; i < side.size(); ++i) {
            EXPECT_NEAR(side[i].position.z, -0.3, 0.1);
            // Facing along z, the right is towards -x.
            EXPECT_EQ(side[i].open_right, i == 0);
            EXPECT_EQ(side[i].open_left, i + 1 == side.size());
            if (i == 0) continue;
            EXPECT_NEAR(side[i].position.x - side[i - 1].position.x, 1.6, 0.9);
        }
    }
}

TEST(Cover, ACrateCoversUpToItsHeightAndIsOpenOnBothSides) {
    const auto cover = cover_of(box({0, 0, 0}, {1, 1.1f, 1}));
    ASSERT_EQ(cover.size(), 4U);
    for (const CoverPoint& point : cover) {
        EXPECT_NEAR(point.height, 1.1, 0.03);
        EXPECT_TRUE(point.open_left && point.open_right);
        EXPECT_GT(dot(point.facing, normalized(Vec3{0.5f, 0, 0.5f} - point.position)), 0.9);
    }
}

TEST(Cover, WhatLetsShotsThroughGivesNone) {
    EXPECT_TRUE(cover_of({}).empty());                               // The floor's own edge.
    EXPECT_TRUE(cover_of(box({0, 0, 0}, {0.3f, 4, 0.3f})).empty());  // A pole.
    EXPECT_TRUE(cover_of(box({-4, 0, 0}, {4, 0.6f, 0.3f})).empty()); // A low wall.
    EXPECT_TRUE(cover_of(box({-4, 0.5f, 0}, {4, 2, 0.3f})).empty()); // A board on legs.
    Geometry fence;
    for (int slat = 0; slat < 30; ++slat) {
        const float x = 0.24f * static_cast<float>(slat);
        fence.add_box({x, 0, 0}, {x + 0.12f, 2, 0.02f});
    }
    EXPECT_TRUE(cover_of(fence).empty());
}

TEST(Cover, TheCornerOfARoomIsNotOpen) {
    Geometry room = box({-4, 0, -4}, {4, 3, -3.8f});
    room.add_box({-4, 0, -4}, {-3.8f, 3, 4});
    int in_corner = 0;
    for (const CoverPoint& point : cover_of(room)) {
        if (distance(point.position, {-3.3f, 0, -3.3f}) > 0.6f) continue;
        ++in_corner;
        EXPECT_FALSE(point.open_left || point.open_right);
    }
    EXPECT_GT(in_corner, 0);
}

} // namespace
} // namespace troupe::test
