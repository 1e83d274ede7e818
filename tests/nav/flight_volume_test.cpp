// Flight volumes made from trees that are spelt out: their queries, and their files.
#include "support/results.h"

#include <troupe/core/archive.h>
#include <troupe/core/detail/sealed_file.h>
#include <troupe/core/random.h>
#include <troupe/nav/flight.h>

namespace troupe {
namespace {

using enum FlightNode;
using test::fails_with;
using test::must;

/// A cube of 20 m, with a wall from x = 8 to 12 that is `wall` metres high.
FlightVolumeDef hall(std::uint16_t wall = 10) {
    if (wall == 20)
        return {.cell = 1, .size = {20, 20, 20}, .nodes = {cut_x, free, cut_x, blocked, free}, .planes = {8, 12}};
    return {.cell = 1,
            .size = {20, 20, 20},
            .nodes = {cut_x, free, cut_x, cut_y, blocked, free, free},
            .planes = {8, 12, wall}};
}

Bytes file_of(const FlightVolumeDef& def, std::uint32_t version = 1) {
    Writer writer;
    read_fields(def, writer);
    return seal({"FLYV", "flight volume", version}, writer.bytes());
}

TEST(FlightVolume, AnEmptyOneHasNoAir) {
    const FlightVolume volume;
    EXPECT_TRUE(volume.empty());
    EXPECT_FALSE(volume.is_clear({0.5f, 0.5f, 0.5f}));
    EXPECT_FALSE(volume.locate({}, infinity));
    EXPECT_EQ(FlightPathFinder{volume}.find({}, {1, 1, 1}).status, PathStatus::off_mesh);
    EXPECT_TRUE(must(FlightVolume::load(volume.save())).empty());
}

TEST(FlightVolume, RaysStopJustBeforeObstaclesAndBounds) {
    const FlightVolume volume = must(FlightVolume::build(hall()));
    EXPECT_DOUBLE_EQ(volume.stats().volume, 8000 - 800);
    const FlightHit wall = volume.ray_cast({18, 5, 5}, {2, 5, 5});
    EXPECT_TRUE(wall.blocked);
    EXPECT_NEAR(wall.end.x, 12.05f, 0.05f);
    EXPECT_NEAR(wall.fraction, 6.0f / 16, 0.01f);
    EXPECT_EQ(wall.normal, (Vec3{1, 0, 0}));
    EXPECT_TRUE(volume.is_clear({18, 5, 5}, wall.end));

    const FlightHit ceiling = volume.ray_cast({2, 5, 5}, {2, 1e30f, 5});
    EXPECT_NEAR(ceiling.end.y, 19.95f, 0.05f);
    EXPECT_EQ(ceiling.normal, (Vec3{0, -1, 0}));

    const FlightHit above = volume.ray_cast({2, 10.01f, 5}, {18, 10.01f, 5});
    EXPECT_FALSE(above.blocked);
    EXPECT_EQ(above.end, (Vec3{18, 10.01f, 5}));
    EXPECT_FALSE(volume.is_clear({2, 10, 5}, {18, 10, 5})) << "touching is not clear";

    const FlightHit inside = volume.ray_cast({10, 5, 5}, {2, 5, 5});
    EXPECT_TRUE(inside.blocked);
    EXPECT_EQ(inside.end, (Vec3{10, 5, 5}));
    EXPECT_EQ(inside.fraction, 0);
}

TEST(FlightVolume, SnapsWithinReachAndSaysWhereTheAirIs) {
    const FlightVolume volume = must(FlightVolume::build(hall()));
    EXPECT_EQ(volume.locate({1.1f, 2.2f, 3.3f}), (Vec3{1.1f, 2.2f, 3.3f}));
    EXPECT_LT(distance(must(volume.snap({9, 5, 5})), {8, 5, 5}), 0.1f);
    EXPECT_FALSE(volume.locate({9, 5, 5}, 0.9f));
    EXPECT_TRUE(fails_with(volume.snap({5, 30, 5}), "the nearest free air is 10.0"));
    for (const float odd : {infinity, std::nanf("")}) {
        EXPECT_FALSE(volume.locate({odd, 5, 5}, infinity));
        EXPECT_FALSE(volume.is_clear({5, 5, 5}, {5, odd, 5}));
        EXPECT_EQ(FlightPathFinder{volume}.find({5, 5, 5}, {5, 5, odd}).status, PathStatus::off_mesh);
    }
}

TEST(FlightVolume, AGoalOnAnotherIslandNeedsNoSearch) {
    const FlightVolume volume = must(FlightVolume::build(hall(20)));
    EXPECT_NE(volume.island({2, 5, 5}), volume.island({18, 5, 5}));
    FlightPathFinder finder{volume};
    const FlightPath path = finder.find({2, 5, 5}, {18, 15, 9});
    EXPECT_EQ(path.status, PathStatus::partial);
    EXPECT_LT(distance(path.points.back(), {8, 15, 9}), 0.1f);
    EXPECT_EQ(path.work, 0U);
}

TEST(FlightVolume, BoxesThatShareOnlyAnEdgeAreApart) {
    const FlightVolume volume = must(FlightVolume::build({.cell = 1,
                                                          .size = {9, 8, 8},
                                                          .nodes = {cut_x, cut_y, free, blocked, cut_y, blocked, free},
                                                          .planes = {4, 4, 4}}));
    EXPECT_EQ(volume.island({6, 6, 4}), 0U);
    EXPECT_EQ(volume.island({2, 2, 4}), 1U);
    EXPECT_DOUBLE_EQ(volume.island_volume(1), 128);
    EXPECT_FALSE(volume.is_clear({2, 2, 4}, {6, 6, 4}));
}

TEST(FlightVolume, ScrapsAreDropped) {
    const FlightVolume volume = must(FlightVolume::build(
        {.cell = 1, .size = {20, 2, 2}, .nodes = {cut_x, free, cut_x, blocked, free}, .planes = {2, 3}}));
    EXPECT_EQ(volume.stats().islands, 1U);
    EXPECT_GT(must(volume.snap({1.5f, 1, 1})).x, 3);
}

TEST(FlightFile, KeepsEverything) {
    const FlightVolume volume = must(FlightVolume::build(hall()));
    const FlightVolume loaded = must(FlightVolume::load(volume.save()));
    EXPECT_TRUE(FlightVolume::recognizes(volume.save()));
    EXPECT_EQ(loaded.save(), volume.save());
    EXPECT_EQ(loaded.fingerprint(), volume.fingerprint());
    EXPECT_NE(must(FlightVolume::build(hall(11))).fingerprint(), volume.fingerprint());
}

TEST(FlightFile, DamageAnywhereIsRefused) {
    const Bytes file = file_of(hall());
    for (std::size_t i = 0; i < file.size(); ++i) {
        Bytes changed = file;
        changed[i] ^= std::byte{4};
        EXPECT_FALSE(FlightVolume::load(changed)) << i;
        EXPECT_FALSE(FlightVolume::load(ByteView{file}.first(i))) << i;
    }
    EXPECT_TRUE(fails_with(FlightVolume::load(file_of(hall(), 2)), "use a newer Troupe"));
    EXPECT_TRUE(fails_with(FlightVolume::load(NavMesh{}.save()), "not a Troupe flight volume"));
}

TEST(FlightFile, EveryCountAndPlaneIsChecked) {
    const auto refused = [](std::string_view cause, FunctionRef<void(FlightVolumeDef&)> change) {
        FlightVolumeDef def = hall();
        change(def);
        EXPECT_FALSE(FlightVolume::build(def)) << cause;
        EXPECT_TRUE(fails_with(FlightVolume::load(file_of(def)), cause));
    };
    refused("too few nodes", [](FlightVolumeDef& def) { def.nodes.pop_back(); });
    refused("too few planes", [](FlightVolumeDef& def) { def.planes.pop_back(); });
    refused("after the end", [](FlightVolumeDef& def) { def.nodes.push_back(free); });
    refused("after the end", [](FlightVolumeDef& def) { def.planes.push_back(1); });
    refused("misses its box", [](FlightVolumeDef& def) { def.planes[1] = 8; });
    refused("misses its box", [](FlightVolumeDef& def) { def.planes[2] = 20; });
    refused("no cells", [](FlightVolumeDef& def) { def.size[2] = 0; });
    refused("cell", [](FlightVolumeDef& def) { def.cell = 0; });
    refused("origin", [](FlightVolumeDef& def) { def.origin.y = infinity; });
    refused("too deep", [](FlightVolumeDef& def) {
        def = {.size = {1000, 1, 1}};
        for (std::uint16_t plane = 1; plane < 1000; ++plane) {
            def.nodes.insert(def.nodes.end(), {cut_x, free});
            def.planes.push_back(plane);
        }
        def.nodes.push_back(free);
    });
}

void add_slabs(FlightVolumeDef& def, FlightNode cut, int low, int high) {
    def.nodes.push_back(high - low == 1 ? free : cut);
    if (high - low == 1) return;
    def.planes.push_back(static_cast<std::uint16_t>((low + high) / 2));
    add_slabs(def, cut, low, (low + high) / 2);
    add_slabs(def, cut, (low + high) / 2, high);
}

TEST(FlightFile, ASmallFileCannotAskForBillionsOfLinks) {
    FlightVolumeDef def{.size = {2, 60'000, 60'000}, .nodes = {cut_x}, .planes = {1}};
    add_slabs(def, cut_y, 0, 60'000);
    add_slabs(def, cut_z, 0, 60'000);
    EXPECT_TRUE(fails_with(FlightVolume::load(file_of(def)), "too often"));
}

void add_random_tree(FlightVolumeDef& def, std::array<int, 3> low, std::array<int, 3> high, int depth, Random& random) {
    const std::uint32_t axis = random.below(3);
    if (depth == 0 || high[axis] - low[axis] == 1) {
        def.nodes.push_back(random.chance(0.55f) ? blocked : free);
        return;
    }
    const int plane = low[axis] + 1 + static_cast<int>(random.below(high[axis] - low[axis] - 1));
    def.nodes.push_back(static_cast<FlightNode>(axis));
    def.planes.push_back(static_cast<std::uint16_t>(plane));
    std::array<int, 3> middle = high;
    middle[axis] = plane;
    add_random_tree(def, low, middle, depth - 1, random);
    low[axis] = plane;
    add_random_tree(def, low, high, depth - 1, random);
}

TEST(FlightPathFinder, FindsClearWaysThroughAnyTree) {
    int searched = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random{seed};
        FlightVolumeDef def{.cell = 1, .size = {24, 24, 24}};
        add_random_tree(def, {}, {24, 24, 24}, 10, random);
        const FlightVolume volume = must(FlightVolume::build(def));
        FlightPathFinder finder{volume};
        // Halves put many of the ends on faces, edges and corners.
        const auto coordinate = [&] { return static_cast<float>(random.below(49)) / 2; };
        for (int query = 0; query < 50; ++query) {
            const Vec3 from{coordinate(), coordinate(), coordinate()};
            const Vec3 to{coordinate(), coordinate(), coordinate()};
            const FlightPath path = finder.find(from, to);
            if (path.status == PathStatus::off_mesh) continue;
            searched += static_cast<int>(path.work > 0);
            ASSERT_EQ(path.status == PathStatus::complete, volume.island(from) == volume.island(to));
            for (std::size_t i = 1; i < path.points.size(); ++i)
                ASSERT_TRUE(volume.is_clear(path.points[i - 1], path.points[i])) << seed << ' ' << query << ' ' << i;
        }
    }
    EXPECT_GT(searched, 500);
}

} // namespace
} // namespace troupe
