// Maths, time, random streams, entities and jobs.
#include "support/results.h"

#include <troupe/core/archive.h>
#include <troupe/core/detail/outbox.h>
#include <troupe/core/entities.h>
#include <troupe/core/geometry.h>
#include <troupe/core/jobs.h>
#include <troupe/core/random.h>

#include <atomic>
#include <numeric>
#include <set>

namespace troupe {
namespace {

using test::fails_with;
using test::must;

TEST(Math, UnitVectorAgreesWithTheStandardLibrary) {
    for (int i = -2000; i <= 2000; ++i) {
        const float angle = static_cast<float>(i) * 0.0173f;
        EXPECT_NEAR(unit_vector(angle).x, std::cos(angle), 1e-6);
        EXPECT_NEAR(unit_vector(angle).z, std::sin(angle), 1e-6);
    }
}

TEST(Math, RightIsTheObserversRightHand) {
    const Vec3 forward{0, 0, 1};
    EXPECT_EQ(right_of(flat(forward)), flat(cross(forward, Vec3{0, 1, 0})));
    EXPECT_GT(cross(flat(forward), right_of(flat(forward))), 0);
}

TEST(Clock, RoundsDurationsUpButNotForRoundingErrors) {
    const Clock clock{.tick_rate = 30};
    EXPECT_EQ(clock.ticks(0.1f), 3);
    EXPECT_EQ(clock.ticks(0.11f), 4);
    EXPECT_EQ(clock.ticks(2), 60);
    EXPECT_EQ(clock.ticks(-1), 0);
    EXPECT_EQ(clock.ticks(std::nanf("")), 0);
    EXPECT_GT(clock.ticks(infinity), Tick{1} << 40);
}

TEST(Random, GivesThePublishedSequence) { EXPECT_EQ(Random{1234567}.next(), 6457827717110365317U); }

TEST(Random, StreamsOfNearSeedsAndNamesDiffer) {
    std::set<std::uint64_t> firsts;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        for (int agent = 0; agent < 50; ++agent) firsts.insert(Random::stream(seed, std::to_string(agent)).next());
    }
    EXPECT_EQ(firsts.size(), 2500);
}

TEST(Random, SpreadsEvenly) {
    Random random{1};
    std::array<int, 6> faces{};
    for (int roll = 0; roll < 60'000; ++roll) ++faces.at(random.below(6));
    for (const int count : faces) EXPECT_NEAR(count, 10'000, 400);
}

TEST(Geometry, ABoxFacesOutwards) {
    Geometry box;
    box.add_box({-1, -1, -1}, {1, 1, 1});
    ASSERT_EQ(box.triangle_count(), 12);
    for (std::size_t i = 0; i < box.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return box.vertices[box.indices[i + k]]; };
        EXPECT_GT(dot(cross(corner(1) - corner(0), corner(2) - corner(0)), corner(0)), 0);
    }
    box.indices[4] = 8;
    EXPECT_TRUE(fails_with(box.check(), "triangle 1 uses vertex 8"));
}

TEST(Entities, AStaleIdIsRefusedAfterItsIndexIsReused) {
    Entities entities;
    const EntityId old = must(entities.create("guard"));
    EXPECT_TRUE(fails_with(entities.create("guard"), "taken"));
    entities.destroy(old);
    const EntityId fresh = must(entities.create("guard"));
    EXPECT_EQ(fresh.index, old.index);
    EXPECT_FALSE(entities.alive(old));
    EXPECT_FALSE(entities.alive({}));
    entities.destroy(old);
    EXPECT_EQ(entities.find("guard"), fresh);
}

TEST(Entities, ALoadedTableHandsOutTheSameIdsAndNames) {
    Entities original;
    const EntityId first = must(original.create(""));
    const EntityId kept = must(original.create("kept"));
    original.destroy(first);
    Writer writer;
    original.save(writer);
    Entities loaded;
    Reader reader{writer.bytes()};
    loaded.load(reader);
    must(reader.result());
    EXPECT_EQ(loaded.find("kept"), kept);
    const EntityId next = must(original.create(""));
    EXPECT_EQ(must(loaded.create("")), next);
    EXPECT_EQ(loaded.name(next), original.name(next));
}

TEST(SlotMap, KeepsArraysInStepThroughRandomChanges) {
    Entities entities;
    SlotMap slots;
    std::vector<EntityId> owners;
    Random random{3};
    for (int change = 0; change < 2000; ++change) {
        if (owners.empty() || random.chance(0.55f)) {
            owners.push_back(must(entities.create("")));
            slots.add(owners.back());
        } else {
            const EntityId id = owners[random.below(static_cast<std::uint32_t>(owners.size()))];
            remove_slot(slots.remove(id), owners);
            entities.destroy(id);
            ASSERT_FALSE(slots.contains(id));
        }
    }
    for (std::uint32_t slot = 0; slot < owners.size(); ++slot) EXPECT_EQ(slots.find(owners[slot]), slot);
}

TEST(Threads, EveryJobRunsOnceOnAWorkerOfItsOwn) {
    ThreadPool pool{4};
    std::array<std::atomic<int>, 4> inside{};
    for (std::size_t count = 0; count < 200; ++count) {
        std::vector<int> runs(count);
        pool.run(count, [&](std::size_t job, int worker) {
            EXPECT_EQ(++inside.at(worker), 1);
            ++runs[job];
            --inside.at(worker);
        });
        ASSERT_EQ(runs, std::vector<int>(count, 1));
    }
}

TEST(Threads, AnExceptionReachesTheCallerAndThePoolLives) {
    ThreadPool pool{3};
    EXPECT_THROW(pool.run(50, [](std::size_t, int) { throw std::bad_alloc{}; }), std::bad_alloc);
    std::atomic<int> runs = 0;
    pool.run(50, [&](std::size_t, int) { ++runs; });
    EXPECT_EQ(runs, 50);
}

TEST(Threads, AnOutboxKeepsTheOrderOfTheItems) {
    ThreadPool pool{4};
    Outbox<std::size_t> outbox{std::pmr::get_default_resource()};
    outbox.prepare(chunk_count(1000, 7), 7);
    parallel_for(&pool, 1000, 7, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) outbox[chunk.index].push_back(i);
    });
    std::vector<std::size_t> drained;
    outbox.drain([&](std::size_t item) { drained.push_back(item); });
    std::vector<std::size_t> expected(1000);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(drained, expected);
}

} // namespace
} // namespace troupe
