// Where the baker puts ground: solids, steps, stairs, narrow ways, margins and heights.
#include "scenes.h"

#include <troupe/nav/path.h>

#include <gtest/gtest.h>

#include <array>

namespace troupe::test {
namespace {

Pose random_pose(Random& random, bool turned) {
    return {turned ? random.between(-pi, pi) : 0,
            {random.between(-2, 2), random.between(-2, 2), random.between(-2, 2)}};
}

/// As exporters write sharp edges: no two triangles share a vertex.
Geometry unwelded(const Geometry& geometry) {
    Geometry loose;
    for (const std::uint32_t index : geometry.indices) {
        loose.indices.push_back(static_cast<std::uint32_t>(loose.vertices.size()));
        loose.vertices.push_back(geometry.vertices[index]);
    }
    return loose;
}

TEST(Solids, AClosedBoxHasNoFloorInside) {
    Random random{1};
    for (int trial = 0; trial < 12; ++trial) {
        Geometry scene;
        add_floor(scene, {-8, -8}, {8, 8});
        scene.add_box({-3, trial % 3 == 0 ? -1.0f : 0.0f, -3}, {3, 3, 3});
        const Pose pose = random_pose(random, trial > 3);
        const NavMesh mesh = baked(pose(trial % 2 == 0 ? scene : unwelded(scene)));
        EXPECT_FALSE(mesh.locate(pose(Vec3{}), 2.5f)) << trial;
        EXPECT_FALSE(connects(mesh, pose(Vec3{6, 0, 0}), pose(Vec3{0, 3, 0})));
        EXPECT_EQ(mesh.stats().islands, 2U);
    }
}

TEST(Solids, RoofsSkyBoxesAndHollowBodiesKeepTheirFloors) {
    Geometry storeys;
    add_floor(storeys, {-4, -4}, {4, 4});
    add_floor(storeys, {-4, -4}, {4, 4}, 3);
    EXPECT_EQ(baked(storeys).stats().islands, 2U);

    storeys.add_box({-9, -9, -9}, {9, 9, 9});
    EXPECT_TRUE(is_walkable(baked(storeys), {}));

    Geometry hollow;
    hollow.add_box({-3, 0, -3}, {3, 3, 3});
    std::ranges::reverse(hollow.indices);
    hollow.add_box({-4, -1, -4}, {4, 4, 4});
    EXPECT_TRUE(is_walkable(baked(pinned(hollow)), {}));
}

TEST(Steps, ConnectUpToTheClimbAndNoHigher) {
    Random random{2};
    for (int centimetres = 5; centimetres <= 100; centimetres += 5) {
        const float step = static_cast<float>(centimetres) / 100;
        Geometry scene;
        add_floor(scene, {-2, -1}, {2, 1});
        scene.add_box({0, 0, -1}, {2, step, 1});
        const Pose pose = random_pose(random, centimetres % 10 == 0);
        for (int climb = 10; climb <= 60; climb += 10) {
            const NavMesh mesh = baked(pose(scene), {.agent = {.climb = static_cast<float>(climb) / 100}});
            EXPECT_EQ(connects(mesh, pose(Vec3{-1, 0, 0}), pose(Vec3{1, step, 0})), centimetres <= climb)
                << "a step of " << centimetres << " cm, and a climb of " << climb;
        }
    }
}

TEST(Slopes, AreWalkableUpToTheLimitWhateverTheClimb) {
    for (const float degrees : {10.0f, 30.0f, 45.0f, 47.0f, 70.0f}) {
        const Vec2 way = unit_vector(radians(degrees));
        const float top = 5 * way.z / way.x;
        Geometry scene;
        add_floor(scene, {-3, -2}, {0, 2});
        scene.add_quad({0, 0, -2}, {0, 0, 2}, {5, top, 2}, {5, top, -2});
        add_floor(scene, {5, -2}, {8, 2}, top);
        const Pose pose{.angle = 0.3f};
        const NavMesh mesh = baked(pose(scene), {.agent = {.climb = 0.1f}, .tile = 3.0f});
        EXPECT_EQ(connects(mesh, pose(Vec3{-2, 0, 0}), pose(Vec3{7, top, 0})), degrees <= 45) << degrees;
    }
}

TEST(Headroom, ALowCeilingClosesTheFloor) {
    for (const float ceiling : {1.75f, 1.8f}) {
        Geometry scene;
        add_floor(scene, {-4, -2}, {4, 2});
        scene.add_box({-1, ceiling, -2}, {1, 3, 2});
        EXPECT_EQ(connects(baked(scene), {-3, 0, 0}, {3, 0, 0}), ceiling >= 1.8f);
    }
}

/// Treads with nothing under them, above a floor.
struct Stairs {
    Geometry geometry{};
    std::vector<Vec3> treads{}; ///< The middle of each, upwards.

    Stairs() { add_floor(geometry, {-7, -7}, {7, 7}); }
    void add_tread(Vec2 min, Vec2 max, float angle = 0) {
        const float top = 0.18f * static_cast<float>(treads.size() + 1);
        Geometry tread;
        tread.add_box(lift(min, top - 0.18f), lift(max, top));
        const Pose pose{.angle = angle};
        append(geometry, pose(tread));
        treads.push_back(pose(lift((min + max) * 0.5f, top)));
    }
};

Stairs straight_stairs() {
    Stairs stairs;
    for (int i = -16; i < 0; ++i) {
        const float x = 0.28f * static_cast<float>(i);
        stairs.add_tread({x, -0.6f}, {x + 0.28f, 0.6f});
    }
    stairs.add_tread({0, -0.6f}, {1.2f, 0.6f});
    return stairs;
}

Stairs l_shaped_stairs() {
    Stairs stairs = straight_stairs();
    for (int i = 0; i < 10; ++i) {
        const float z = 0.6f + 0.28f * static_cast<float>(i);
        stairs.add_tread({0, z}, {1.2f, z + (i == 9 ? 1.2f : 0.28f)});
    }
    return stairs;
}

Stairs spiral_stairs() {
    Stairs stairs;
    stairs.geometry.add_box({-0.2f, 0, -0.2f}, {0.2f, 11, 0.2f});
    for (int i = 0; i < 45; ++i) {
        const Pose turn{.angle = radians(18) * static_cast<float>(i)};
        stairs.add_tread({0, 0}, {1.9f, i == 44 ? 1.2f : 0.65f}, turn.angle);
        // The next tread hides the rest of this one.
        if (i < 44) stairs.treads.back() = turn(Vec3{1, stairs.treads.back().y, 0.15f});
    }
    return stairs;
}

TEST(Stairs, JoinBottomToTopAndNeverTheFloorBeneath) {
    Random random{3};
    for (const Stairs& stairs : {straight_stairs(), l_shaped_stairs(), spiral_stairs()}) {
        for (int trial = 0; trial < 12; ++trial) {
            SCOPED_TRACE(testing::Message() << stairs.treads.size() << " treads, trial " << trial);
            const Pose pose = random_pose(random, trial > 2);
            const NavMesh mesh = baked(pinned(pose(stairs.geometry)), {.tile = trial % 2 == 0 ? 3.0f : 16.0f});
            const Vec3 top = pose(stairs.treads.back());
            ASSERT_TRUE(connects(mesh, pose(Vec3{5, 0, -5}), top));
            mesh.for_each_polygon([&](const PolygonView& polygon) {
                for (std::size_t i = 1; i < polygon.corners.size(); ++i) {
                    const Vec3 edge = polygon.corners[i] - polygon.corners[i - 1];
                    EXPECT_LT(std::abs(edge.y), 0.4f + 2 * length(flat(edge))) << "an edge jumps between storeys";
                }
            });
            // The way down has to follow the treads, which are at least 0.2 m of walking for each.
            PathFinder finder{mesh};
            const Path down = finder.find(
                top, pose(lift(flat(stairs.treads.back()) + normalized(flat(stairs.treads.back())) * 1.5f)));
            EXPECT_GT(down.length(), 0.2f * static_cast<float>(stairs.treads.size()));
            for (std::size_t i = 1; i < stairs.treads.size(); ++i) {
                const Vec3 tread = pose(stairs.treads[i]);
                EXPECT_NEAR(mesh.position(mesh.locate(tread).value()).y, tread.y, 0.2f) << "tread " << i;
            }
        }
    }
}

/// Two yards, joined only by a gap in a wall.
bool passes(float width, float depth, const Pose& pose, float tile) {
    Geometry scene;
    add_floor(scene, {-4, -2}, {4, 2});
    scene.add_box({-depth / 2, 0, width / 2}, {depth / 2, 3, 2.5f});
    scene.add_box({-depth / 2, 0, -2.5f}, {depth / 2, 3, -width / 2});
    return connects(baked(pinned(pose(scene), -7), {.tile = tile}), pose(Vec3{-3, 0, 0}), pose(Vec3{3, 0, 0}));
}

TEST(NarrowWays, StayOpenWhereverTheyFallOnTheGrid) {
    Random random{4};
    for (int trial = 0; trial < 100; ++trial) {
        Pose pose = random_pose(random, trial % 4 != 0);
        if (trial % 4 == 1) pose.angle = pi / 4;
        const float tile = trial % 3 == 0 ? 19.2f : 2.4f;
        EXPECT_TRUE(passes(1.0f, 4, pose, tile)) << "a corridor, trial " << trial;
        EXPECT_TRUE(passes(1.2f, 0.1f, pose, tile)) << "a door, trial " << trial;
        EXPECT_FALSE(passes(0.5f, 4, pose, tile)) << "a slit, trial " << trial;
    }
}

TEST(NarrowWays, CracksBetweenPlanksAreNoGaps) {
    Geometry scene;
    for (int plank = -15; plank < 15; ++plank) {
        const float x = 0.3f * static_cast<float>(plank);
        add_floor(scene, {x, -1}, {x + 0.22f, 1});
    }
    const Pose pose{.angle = 0.1f};
    EXPECT_TRUE(connects(baked(pose(scene)), pose(Vec3{-4, 0, 0}), pose(Vec3{4, 0, 0})));
}

struct Pillar {
    Pose pose;
    Vec2 half_size;

    float distance_to(Vec3 point) const {
        const Vec2 local = rotated(flat(point - pose.shift), unit_vector(-pose.angle));
        return length(
            Vec2{std::max(0.0f, std::abs(local.x) - half_size.x), std::max(0.0f, std::abs(local.z) - half_size.z)});
    }
};

TEST(Margins, KeepCentresOffWallsAndLoseLittleGround) {
    for (int seed = 0; seed < 20; ++seed) {
        Random random{static_cast<std::uint64_t>(seed)};
        Geometry scene;
        add_floor(scene, {0, 0}, {20, 20});
        std::vector<Pillar> pillars;
        for (int i = 0; i < 25; ++i) {
            const Pillar& pillar = pillars.emplace_back(
                Pillar{{i % 3 == 0 ? 0 : random.between(0, pi), {random.between(2, 18), 0, random.between(2, 18)}},
                       {random.between(0.02f, 1.5f), random.between(0.02f, 0.6f)}});
            Geometry box;
            box.add_box(lift(-pillar.half_size), lift(pillar.half_size, 5));
            append(scene, pillar.pose(box));
        }
        const auto clearance = [&](Vec3 point) {
            float least = infinity;
            for (const Pillar& pillar : pillars) least = std::min(least, pillar.distance_to(point));
            return least;
        };
        const NavMesh mesh = baked(scene, {.tile = 7.0f});
        float least = infinity;
        mesh.for_each_polygon([&](const PolygonView& polygon) {
            for (std::size_t i = 0; i < polygon.corners.size() && polygon.corners[0].y < 1; ++i) {
                if (polygon.neighbours[i] != PolygonId::none) continue;
                const Vec3 wall = polygon.corners[(i + 1) % polygon.corners.size()] - polygon.corners[i];
                for (int part = 0; part < 8; ++part) {
                    least = std::min(least, clearance(polygon.corners[i] + wall * (static_cast<float>(part) / 8)));
                }
            }
        });
        EXPECT_GT(least, 0.1f) << "seed " << seed;
        for (int i = 0; i < 300; ++i) {
            const Vec3 point{random.between(1, 19), 0, random.between(1, 19)};
            EXPECT_TRUE(clearance(point) < 0.6f || mesh.locate(point, 0.01f)) << "seed " << seed;
        }
    }
}

TEST(Margins, MostBoxesGetFourWallsAtTheRadius) {
    Random random{6};
    int squared = 0;
    for (int trial = 0; trial < 60; ++trial) {
        Pillar pillar{random_pose(random, trial % 3 == 0), {random.between(0.8f, 3), random.between(0.8f, 3)}};
        pillar.pose.shift.y = 0;
        if (trial % 3 == 1) pillar.pose.angle = pi / 4;
        Geometry scene;
        scene.add_box(lift(-pillar.half_size), lift(pillar.half_size, 3));
        scene = pillar.pose(scene);
        add_floor(scene, {-8, -8}, {8, 8});
        int walls = 0;
        float worst = 0;
        baked(scene).for_each_polygon([&](const PolygonView& polygon) {
            for (std::size_t i = 0; i < polygon.corners.size() && polygon.island == 0; ++i) {
                const Vec3 middle = (polygon.corners[i] + polygon.corners[(i + 1) % polygon.corners.size()]) * 0.5f;
                if (polygon.neighbours[i] != PolygonId::none || pillar.distance_to(middle) > 0.6f) continue;
                ++walls;
                worst = std::max(worst, std::abs(pillar.distance_to(middle) - 0.3f));
            }
        });
        if (walls == 4 && worst < 0.025f) ++squared;
    }
    EXPECT_GE(squared, 48);
}

TEST(Heights, AFlatFloorIsExactAndOnePolygon) {
    Geometry scene;
    add_floor(scene, {0, 0}, {10, 10}, 1.234f);
    const NavMesh mesh = baked(pinned(scene, -1));
    EXPECT_NEAR(mesh.position(mesh.locate({5, 1, 5}).value()).y, 1.234f, 1e-3f);
    EXPECT_EQ(mesh.stats().polygons, 1U);
    EXPECT_NEAR(mesh.stats().area, 9.4 * 9.4, 1.5);
}

TEST(Heights, FollowHillsOnEveryStorey) {
    const auto hill = [](float x, float z) { return Vec3{x, unit_vector(x / 2).z * unit_vector(z / 3).x, z}; };
    Geometry scene;
    for (int row = 0; row < 50; ++row) {
        for (int column = 0; column < 50; ++column) {
            const float x = static_cast<float>(column) / 2;
            const float z = static_cast<float>(row) / 2;
            scene.add_quad(hill(x, z), hill(x, z + 0.5f), hill(x + 0.5f, z + 0.5f), hill(x + 0.5f, z));
        }
    }
    append(scene, Pose{.shift = {0, 2.5f, 0}}(scene));
    const NavMesh mesh = baked(scene);
    EXPECT_EQ(mesh.stats().islands, 2U);
    EXPECT_LT(mesh.stats().memory, 20'000U);
    Random random{5};
    for (int i = 0; i < 2000; ++i) {
        const Vec3 point = hill(random.between(1, 24), random.between(1, 24)) + Vec3{0, i % 2 == 0 ? 0 : 2.5f, 0};
        ASSERT_NEAR(mesh.position(mesh.locate(point).value()).y, point.y, 0.15f);
    }
}

TEST(Heights, HoldOnSliversAlongTileBorders) {
    const auto hill = [](float x, float z) { return Vec3{x, 1.5f * (unit_vector(x / 4).z + unit_vector(z / 4).z), z}; };
    Geometry scene;
    for (int cell = 0; cell < 60 * 60; ++cell) {
        const int row = cell / 60;
        const auto x = static_cast<float>(cell % 60);
        const auto z = static_cast<float>(row);
        scene.add_quad(hill(x, z), hill(x, z + 1), hill(x + 1, z + 1), hill(x + 1, z));
    }
    // Turned posts, each with a corner near a border.
    Random random{1};
    for (int post = 0; post < 12; ++post) {
        const float across = 19.2f * static_cast<float>(1 + post % 2) + random.between(0.45f, 0.75f);
        const float along = 4 + 4.5f * static_cast<float>(post);
        for (const Vec2 centre : {Vec2{across, along}, Vec2{along, across}}) {
            Geometry box;
            box.add_box({-0.2f, -3, -0.2f}, {0.2f, 6, 0.2f});
            const Vec2 turn = random.direction();
            for (Vec3& vertex : box.vertices) vertex = lift(centre + rotated(flat(vertex), turn), vertex.y);
            append(scene, box);
        }
    }
    const NavMesh mesh = baked(scene);
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            const Vec3 middle = (polygon.corners[i] + polygon.corners[(i + 1) % polygon.corners.size()]) * 0.5f;
            const Location place{polygon.id, mesh.lattice().to_lattice(middle)};
            if (mesh.holds(place)) {
                EXPECT_NEAR(mesh.position(place).y, hill(middle.x, middle.z).y, 0.2f);
            }
        }
    });
}

TEST(Heights, ATallLevelKeepsEveryStorey) {
    Geometry scene;
    const std::array storeys{0.0f, 2.0f, 1500.0f, 5000.0f, 5002.0f};
    for (const float y : storeys) add_floor(scene, {0, 0}, {5, 5}, y);
    const NavMesh mesh = baked(scene);
    EXPECT_EQ(mesh.stats().islands, storeys.size());
    for (const float y : storeys) EXPECT_TRUE(mesh.locate({2, y, 2}, 0.01f)) << y;
}

TEST(Heights, ANarrowTowerOfManyStoreysHasEachWhole) {
    const auto tower = [](int storeys) {
        Geometry scene;
        for (int storey = 0; storey < storeys; ++storey) {
            for (const float x : {0.0f, 3.0f, 6.0f})
                add_floor(scene, {x, 0}, {x + 2, 2}, 3 * static_cast<float>(storey));
        }
        return baked(scene).stats();
    };
    const NavMeshStats one = tower(1);
    for (const int storeys : {5, 20, 63}) {
        const NavMeshStats many = tower(storeys);
        EXPECT_EQ(many.islands, one.islands * storeys);
        EXPECT_NEAR(many.area / one.area, storeys, 0.01);
    }
}

TEST(Rubble, BakesToTheSameConnectionsAtEveryTileSize) {
    for (int seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Random random{static_cast<std::uint64_t>(seed)};
        const Geometry scene = rubble(random);
        const AgentSize agent{.height = random.between(0.8f, 2), .climb = random.between(0.1f, 0.7f)};
        const NavMesh whole = baked(scene, {.agent = agent, .tile = 40.0f});
        const NavMesh tiled = baked(scene, {.agent = agent, .tile = random.between(1.5f, 6)});
        EXPECT_NEAR(tiled.stats().area / whole.stats().area, 1, 0.04);
        std::optional<std::uint32_t> island;
        for (int i = 0; i < 200; ++i) {
            const Location place = whole.random_location(0, random).value();
            std::array<Wall, 1> wall{};
            const auto same_place = tiled.locate(whole.position(place), 0.3f);
            if (whole.walls_near(place, 0.3f, wall) > 0 || !same_place) continue;
            island = island.value_or(tiled.island(*same_place));
            ASSERT_EQ(tiled.island(*same_place), island);
        }
    }
}

} // namespace
} // namespace troupe::test
