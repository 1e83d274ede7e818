// Rays against levels.
#include "support/results.h"

#include <troupe/collision/level_collision.h>
#include <troupe/core/jobs.h>
#include <troupe/core/random.h>

#include <gtest/gtest.h>

#include <filesystem>

namespace troupe::collision {
namespace {

Result<LevelCollision> create(const Geometry& geometry) {
    return LevelCollision::create(std::make_shared<const Geometry>(geometry));
}

RayHit cast(const Collision& collision, Vec3 from, Vec3 to) {
    const Ray ray{from, to};
    RayHit hit{.fraction = -1};
    collision.cast({&ray, 1}, {&hit, 1});
    return hit;
}

LevelCollision box_at(Vec3 corner) {
    Geometry geometry;
    geometry.add_box(corner, corner + Vec3{2, 2, 2});
    return test::must(create(geometry));
}

// Bumpy ground on an uneven grid.
Geometry terrain(Vec3 origin, int side) {
    const auto corner = [&](int x, int z) {
        const float height = Random{static_cast<std::uint64_t>((x * 1000) + z)}.unit() * 0.2f;
        return origin + Vec3{static_cast<float>(x) * 1.3f, height, static_cast<float>(z) * 0.7f};
    };
    Geometry geometry;
    for (int x = -side / 2; x < side / 2; ++x) {
        for (int z = -side / 2; z < side / 2; ++z) {
            geometry.add_quad(corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z));
        }
    }
    return geometry;
}

TEST(LevelCollision, FindsTheFirstSolidFromEitherSide) {
    const LevelCollision box = box_at({});
    EXPECT_NEAR(cast(box, {-1, 1, 1}, {3, 1, 1}).fraction, 0.25f, 1e-6f);
    EXPECT_NEAR(cast(box, {1, 1, 1}, {3, 1, 1}).fraction, 0.5f, 1e-6f);
    EXPECT_EQ(cast(box, {-1, 1, 1}, {-0.01f, 1, 1}).fraction, 1);
    EXPECT_EQ(cast(box, {-1, 1, 1}, {-3, 1, 1}).fraction, 1);
    EXPECT_EQ(cast(box, {-1, 3, 1}, {3, 3, 1}).fraction, 1);
}

TEST(LevelCollision, IsPreciseFarFromTheOrigin) {
    const Vec3 far{5000, 100, -5000};
    const LevelCollision box = box_at(far);
    EXPECT_NEAR(cast(box, far + Vec3{-1, 1, 1}, far + Vec3{3, 1.5f, 1.25f}).fraction, 0.25f, 1e-5f);
    EXPECT_TRUE(cast(box, far + Vec3{-5, 1, 0.002f}, far + Vec3{5, 1, 0.002f}).blocked());
    EXPECT_FALSE(cast(box, far + Vec3{-5, 1, -0.002f}, far + Vec3{5, 1, -0.002f}).blocked());
}

TEST(LevelCollision, NoRaySlipsThroughAnEdgeOrACorner) {
    for (const Vec3 origin : {Vec3{}, Vec3{5000, 0, -5000}}) {
        const Geometry ground = terrain(origin, 40);
        const LevelCollision collision = test::must(create(ground));
        Random random(1);
        int leaks = 0;
        for (int attempt = 0; attempt < 50'000; ++attempt) {
            const std::size_t first = 3 * random.below(static_cast<std::uint32_t>(ground.triangle_count()));
            const Vec3 a = ground.vertices[ground.indices[first + (attempt % 3)]];
            const Vec3 b = ground.vertices[ground.indices[first + ((attempt + 1) % 3)]];
            const Vec3 seam = random.chance(0.3f) ? a : a + (b - a) * random.unit();
            if (distance(seam, origin) > 13) continue; // Off the rim, where a miss is right.
            const Vec3 above = lift(random.direction() * random.between(0, 3), 5);
            if (!cast(collision, seam + above, seam - above).blocked()) ++leaks;
        }
        EXPECT_EQ(leaks, 0);
    }
}

TEST(LevelCollision, BrokenRaysHitNothing) {
    const LevelCollision box = box_at({});
    EXPECT_EQ(cast(box, {0, 1, 1}, {0, 1, 1}).fraction, 1);
    EXPECT_EQ(cast(box, {1, 1e-40f, 1}, {1, 2e-40f, 1}).fraction, 1);
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), infinity, -3e38f}) {
        EXPECT_EQ(cast(box, {bad, 1, 1}, {1, 1, 1}).fraction, 1);
        EXPECT_EQ(cast(box, {1, 1, 1}, {1, 1, bad}).fraction, 1);
    }
}

TEST(LevelCollision, TakesEmptyAndFlatGeometryAndRefusesBrokenGeometry) {
    EXPECT_FALSE(cast(test::must(create({})), {}, {1, 1, 1}).blocked());
    const Geometry sliver{.vertices = {{0, 0, 0}, {1, 0, 0}}, .indices = {0, 1, 1}};
    EXPECT_FALSE(cast(test::must(create(sliver)), {0.5f, 1, 0}, {0.5f, -1, 0}).blocked());
    EXPECT_FALSE(LevelCollision::create(nullptr));
    EXPECT_FALSE(create({.vertices = {{0, 0, 0}}, .indices = {0, 1, 2}}));
    EXPECT_FALSE(create({.vertices = {{infinity, 0, 0}}, .indices = {0, 0, 0}}));
}

TEST(LevelCollision, StartsNoThread) {
    const std::filesystem::path tasks = "/proc/self/task";
    if (!std::filesystem::exists(tasks)) GTEST_SKIP() << "this system does not list a process's threads";
    const auto thread_count = [&] { return std::ranges::distance(std::filesystem::directory_iterator{tasks}); };
    const auto before = thread_count();
    const LevelCollision collision = test::must(create(terrain({}, 200)));
    EXPECT_TRUE(cast(collision, {0, 1, 0}, {0, -1, 0}).blocked());
    EXPECT_LE(thread_count(), before);
}

TEST(LevelCollision, AnswersThreadsAlike) {
    const LevelCollision collision = test::must(create(terrain({}, 20)));
    Random random(2);
    std::vector<Ray> rays(2000);
    for (Ray& ray : rays) ray = {lift(random.direction() * 5, 1), lift(random.direction() * 5, random.between(-1, 1))};
    std::vector<RayHit> alone(rays.size());
    std::vector<RayHit> together(rays.size());
    collision.cast(rays, alone);
    ThreadPool pool(4);
    parallel_for(&pool, rays.size(), 50, [&](Chunk chunk) {
        collision.cast(std::span{rays}.subspan(chunk.begin, 50), std::span{together}.subspan(chunk.begin, 50));
    });
    EXPECT_TRUE(std::ranges::equal(alone, together, {}, &RayHit::fraction, &RayHit::fraction));
}

} // namespace
} // namespace troupe::collision
