// Flight volumes baked from levels, and paths through them.
#include "clearance.h"
#include "support/counting_memory.h"
#include "support/results.h"

#include <troupe/bake/flight.h>
#include <troupe/core/random.h>

namespace troupe::bake {
namespace {

using test::clearance;
using test::fails_with;
using test::must;

void add_sheet(Level& level, float half_size, float y = 0) {
    const float h = half_size;
    level.geometry.add_quad({-h, y, -h}, {-h, y, h}, {h, y, h}, {h, y, -h});
}

Level field(float half_size = 20) {
    Level level;
    add_sheet(level, half_size);
    return level;
}

/// A wall 10 m high across the field at x = 0, with a square window around y = 5 and z = `across`.
Level wall_with_window(float width, float across = 0) {
    Level level = field();
    const float half = width / 2;
    level.geometry.add_box({-0.2f, 0, -20}, {0.2f, 10, across - half});
    level.geometry.add_box({-0.2f, 0, across + half}, {0.2f, 10, 20});
    level.geometry.add_box({-0.2f, 0, across - half}, {0.2f, 5 - half, across + half});
    level.geometry.add_box({-0.2f, 5 + half, across - half}, {0.2f, 10, across + half});
    return level;
}

struct Flown {
    PathStatus status;
    std::vector<Vec3> points;
    float length;
    Bounds bounds;
};

/// Also checks that the path is clear.
Flown fly(const Level& level, const FlightDef& def, Vec3 from, Vec3 to) {
    FlightPathFinder finder{must(bake_flight(level, def))};
    const FlightPath path = finder.find(from, to);
    EXPECT_GE(clearance(level.geometry, path.points), def.radius);
    Flown flown{path.status, {path.points.begin(), path.points.end()}, path.length(), {}};
    for (const Vec3 point : path.points) flown.bounds.include(point);
    return flown;
}

TEST(Flight, GoesStraightThroughOpenAir) {
    const Flown flown = fly(field(), {}, {-15, 1, -3}, {12, 8, 17});
    EXPECT_EQ(flown.status, PathStatus::complete);
    EXPECT_EQ(flown.points, (std::vector<Vec3>{{-15, 1, -3}, {12, 8, 17}}));
}

TEST(Flight, GoesThroughAWindow) {
    const Flown flown = fly(wall_with_window(2), {.ceiling = 0}, {-10, 5, 10}, {10, 5, 10});
    EXPECT_EQ(flown.status, PathStatus::complete);
    const float shortest = 2 * length(Vec2{9.8f, 9}) + 0.4f; // For a point, so a body needs more.
    EXPECT_GT(flown.length, shortest);
    EXPECT_LT(flown.length, shortest * 1.05f);
}

TEST(Flight, GapsAreClosedBelowTheBodyAndOpenFromTwoCellsMore) {
    for (const float across : {0.0f, 0.07f, 0.16f, 0.23f}) {
        const Flown stopped = fly(wall_with_window(0.59f, across), {.ceiling = 0}, {-10, 5, 5}, {10, 2, 5});
        EXPECT_EQ(stopped.status, PathStatus::partial);
        EXPECT_LT(distance(stopped.points.back(), {-0.5f, 2, 5}), 0.4f);
        EXPECT_EQ(fly(wall_with_window(1.21f, across), {.ceiling = 0}, {-10, 5, 5}, {10, 2, 5}).status,
                  PathStatus::complete);
    }
}

TEST(Flight, ALargerBodyGoesOverInstead) {
    const Level level = wall_with_window(2);
    EXPECT_LT(fly(level, {}, {-10, 5, 0}, {10, 5, 0}).bounds.max.y, 6);
    const Flown large = fly(level, {.radius = 1.1f, .cell = 0.3f}, {-10, 5, 0}, {10, 5, 0});
    EXPECT_EQ(large.status, PathStatus::complete);
    EXPECT_GT(large.bounds.max.y, 11.1f);
}

TEST(Flight, CrossesAThickWallAslantNearTheShortestWayAndRoundsItsCorners) {
    Level level = field();
    level.geometry.add_box({-3, 0, -20}, {3, 8, 20});
    const Flown flown = fly(level, {}, {-10, 1, -15}, {14, 1, 12});
    const float shortest = length(Vec2{length(Vec2{7, 7}) + 6 + length(Vec2{11, 7}), 27}); // Unfolded.
    EXPECT_GT(flown.length, shortest);
    EXPECT_LT(flown.length, shortest * 1.025f);
    for (std::size_t i = 2; i < flown.points.size(); ++i) {
        const Vec3 before = normalized(flown.points[i - 1] - flown.points[i - 2]);
        EXPECT_GT(dot(before, normalized(flown.points[i] - flown.points[i - 1])), unit_vector(radians(20)).x);
    }
}

TEST(Flight, TakesTheNearerSideOfABridge) {
    Level level = field();
    level.geometry.add_box({-3, 3, -20}, {3, 7, 20});
    const Flown under = fly(level, {}, {-10, 4, 0}, {10, 4, 0});
    EXPECT_LT(under.bounds.min.y, 2.7f);
    EXPECT_LT(under.length, (2 * length(Vec2{7, 1}) + 6) * 1.02f);
    EXPECT_GT(fly(level, {}, {-10, 6, 0}, {10, 6, 0}).bounds.max.y, 7.3f);
}

TEST(Flight, WindsThroughASlalomNearTheShortestWay) {
    Level level = field();
    for (const float x : {-12.0f, 0.0f, 12.0f}) level.geometry.add_box({x, 0, -20}, {x + 0.01f, 6, 5});
    for (const float x : {-6.0f, 6.0f}) level.geometry.add_box({x, 0, -5}, {x + 0.01f, 6, 20});
    const Flown flown = fly(level, {.radius = 0.1f, .ceiling = 0}, {-18, 1, -5}, {18, 5, -5});
    // Six legs, and at least an arc of the radius round each of five ends, where the way turns by 118 degrees.
    const float shortest = length(Vec2{6 * length(Vec2{6, 10}) + 5 * 0.1f * radians(118), 4});
    EXPECT_GT(flown.length, shortest);
    EXPECT_LT(flown.length, shortest * 1.02f);
}

TEST(Flight, HasNoAirInsideBodiesOrUnderTheGround) {
    Level level = field(10);
    level.geometry.add_box({-4, 2, -4}, {4, 10, 4});
    level.geometry.add_box({15, -10, 15}, {20, -9, 20}); // Leaves a way round the field's rim.
    const FlightVolume volume = must(bake_flight(level));
    EXPECT_EQ(volume.stats().islands, 1U);
    EXPECT_FALSE(volume.locate({0, 6, 0}));
    EXPECT_FALSE(volume.locate({0, -5, 0}));
    EXPECT_TRUE(volume.is_clear({0, 1, 0}));
    EXPECT_TRUE(volume.is_clear({12, -5, 12})) << "a chasm is open";
}

TEST(Flight, ASealedRoomIsAnIsland) {
    Level level;
    level.geometry.add_box({-3, 0, -3}, {3, 4, 3});
    std::ranges::reverse(level.geometry.indices);
    add_sheet(level, 20);
    const Flown flown = fly(level, {}, {-15, 2, 0}, {2, 2, 0});
    EXPECT_EQ(flown.status, PathStatus::partial);
    EXPECT_NEAR(flown.points.back().x, 3.5f, 0.2f);
    EXPECT_EQ(fly(level, {}, {-2, 2, 0}, {2, 2, 0}).status, PathStatus::complete);
}

TEST(Flight, APointOnAThinFloorSnapsToAboveIt) {
    for (int step = 0; step < 12; ++step) {
        const float y = 3 + 0.03f * static_cast<float>(step);
        Level level = field(3);
        add_sheet(level, 3, y);
        EXPECT_GT(must(must(bake_flight(level)).snap({1, y, 1})).y, y);
    }
}

TEST(Flight, TheCeilingCountsFromTheHighestPoint) {
    const Level level = wall_with_window(2);
    EXPECT_NEAR(must(bake_flight(level, {.ceiling = 25})).stats().bounds.max.y, 34.85f, 0.16f);
    EXPECT_NEAR(must(bake_flight(level, {.ceiling = -4})).stats().bounds.max.y, 5.85f, 0.16f);
    const std::size_t memory = must(bake_flight(level)).stats().memory;
    EXPECT_LT(must(bake_flight(level, {.ceiling = 5000})).stats().memory, memory + memory / 10) << "open air is free";
}

/// Boxes, slanted sheets and slivers over bumpy ground, all within 12 m of `centre`.
Level random_level(Random& random, Vec3 centre) {
    const auto around = [&](float reach) {
        return Vec3{random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
    };
    Level level;
    Geometry& geometry = level.geometry;
    const auto rim = [&](float x, float z) { return centre + Vec3{x, random.between(-8, -4), z}; };
    const std::array ground{rim(-10, -10), rim(-10, 10), rim(10, 10), rim(10, -10)};
    geometry.add_quad(ground[0], ground[1], ground[2], ground[3]);
    for (int i = 0; i < 4; ++i) {
        const Vec3 corner = centre + around(7);
        geometry.add_box(corner, corner + Vec3{2.5f, 2.5f, 2.5f} + around(2.4f));
    }
    for (int i = 0; i < 16; ++i) {
        const Vec3 a = centre + around(6);
        const Vec3 b = a + around(6);
        const Vec3 c = i == 0 ? b : i == 1 ? a + (b - a) * 0.3f : a + around(6);
        const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
        geometry.vertices.insert(geometry.vertices.end(), {a, b, c});
        geometry.indices.insert(geometry.indices.end(), {first, first + 1, first + 2});
    }
    return level;
}

Vec3 point_in(const Bounds& bounds, Random& random) {
    const Vec3 size = bounds.size();
    return bounds.min + Vec3{size.x * random.unit(), size.y * random.unit(), size.z * random.unit()};
}

TEST(Flight, EveryPathAndRayKeepsTheRadiusFromEveryTriangle) {
    int bent = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        const Level level = random_level(random, seed % 2 == 0 ? Vec3{} : Vec3{5000, 300, -5000});
        const float radius = random.between(0.2f, 1.2f);
        const FlightVolume volume =
            must(bake_flight(level, {.radius = radius, .cell = radius * random.between(0.4f, 2), .ceiling = 0}));
        FlightPathFinder finder{volume};
        for (int query = 0; query < 25; ++query) {
            const Vec3 from = point_in(volume.stats().bounds, random);
            const Vec3 to = point_in(volume.stats().bounds, random);
            const FlightPath path = finder.find(from, to);
            if (path.status == PathStatus::off_mesh) continue;
            bent += static_cast<int>(path.points.size() > 2);
            ASSERT_EQ(path.points.front(), volume.locate(from));
            ASSERT_EQ(path.points.back() == volume.locate(to), path.status == PathStatus::complete);
            ASSERT_GE(clearance(level.geometry, path.points), radius);
            for (std::size_t i = 1; i < path.points.size(); ++i)
                ASSERT_TRUE(volume.is_clear(path.points[i - 1], path.points[i]));
            const Vec3 stop = volume.ray_cast(path.points.front(), to).end;
            ASSERT_GE(clearance(level.geometry, path.points.front(), stop), radius - 1e-3);
        }
    }
    EXPECT_GT(bent, 200);
}

TEST(Flight, FreeAirIsNeitherTooNearNorNeedlesslyFar) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Random random{seed};
        Level level = random_level(random, {});
        level.geometry.indices.erase(level.geometry.indices.begin(), level.geometry.indices.end() - 48);
        add_sheet(level, 13, -13);
        const FlightVolume volume = must(bake_flight(level, {.radius = 0.8f, .cell = 0.4f}));
        for (int i = 0; i < 1500; ++i) {
            const Vec3 point = point_in({{-7, -7, -7}, {7, 7, 7}}, random);
            const double room = clearance(level.geometry, point, point);
            ASSERT_TRUE(volume.is_clear(point) ? room >= 0.8f : room < 0.8 + 0.4 * std::sqrt(3.0)) << room;
        }
    }
}

TEST(Flight, AWarmFinderAllocatesNothingAndAnswersAlike) {
    Random shapes{3};
    const FlightVolume volume = must(bake_flight(random_level(shapes, {}), {.radius = 1, .cell = 0.15f, .ceiling = 0}));
    test::CountingMemory memory;
    FlightPathFinder finder{volume, &memory};
    const auto lengths = [&] {
        Random random{1};
        std::vector<float> all(100);
        for (float& metres : all) {
            const Vec3 from = point_in(volume.stats().bounds, random);
            metres = finder.find(from, point_in(volume.stats().bounds, random)).length();
        }
        return all;
    };
    const std::vector<float> first = lengths();
    ASSERT_GT(std::exchange(memory.allocations, 0), 0);
    EXPECT_EQ(lengths(), first);
    EXPECT_EQ(memory.allocations, 0);
}

TEST(Flight, ThreadsChangeNoByteAndProgressCountsUp) {
    Random random{5};
    const Level level = random_level(random, {});
    ThreadPool pool{3};
    std::size_t last = 0;
    std::size_t all = 0;
    const FlightVolume volume = must(bake_flight(level, {}, &pool, [&](std::size_t done, std::size_t total) {
        EXPECT_EQ(done, ++last);
        all = total;
    }));
    EXPECT_GT(all, 3U);
    EXPECT_EQ(last, all);
    EXPECT_EQ(volume.save(), must(bake_flight(level)).save());
    EXPECT_EQ(volume.save(), must(FlightVolume::load(volume.save())).save());
}

TEST(Flight, RefusalsNameTheirCure) {
    EXPECT_TRUE(fails_with(bake_flight({}), "no triangles"));
    EXPECT_TRUE(fails_with(bake_flight(field(), {.radius = 0}), "radius"));
    EXPECT_TRUE(fails_with(bake_flight(field(), {.radius = 2, .cell = 0.01f}), "needlessly fine"));
    EXPECT_TRUE(fails_with(bake_flight(field(), {.ceiling = -1}), "raise --ceiling"));
    EXPECT_TRUE(fails_with(bake_flight(field(), {.ceiling = 0.4f}), "there is no air"));
    EXPECT_TRUE(fails_with(bake_flight(field(), {.radius = 0.1f, .ceiling = 9000}), "lower --ceiling"));
    EXPECT_TRUE(fails_with(bake_flight(field(5000)), "--scale 0.01"));
    EXPECT_TRUE(fails_with(bake_flight(field(3e38f)), "stray triangle"));
    Level tall = field(700);
    add_sheet(tall, 700, 2000);
    EXPECT_TRUE(fails_with(bake_flight(tall), "too many cells"));
    Level remote;
    remote.geometry.add_box({1e6f, 0, 0}, {1e6f + 10, 1, 10});
    EXPECT_TRUE(fails_with(bake_flight(remote), "floats are too coarse"));
}

} // namespace
} // namespace troupe::bake
