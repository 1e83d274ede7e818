// Versions of a mesh: obstacles, streaming, and what an edit must leave as it was.
#include "landscape.h"
#include "support/scenes.h"

#include <troupe/core/jobs.h>

#include <atomic>
#include <thread>

namespace troupe {
namespace {

using test::at;
using test::fails_with;
using test::must;

constexpr test::LandscapeDef county{
    .width = 200, .depth = 20, .walls = 70, .roads = 2, .patches = 9, .links = 20, .long_links = 2};

std::vector<Location> locations_of(const Path& path) { return {path.locations.begin(), path.locations.end()}; }

// The same places and the same work show that the tiles and the hierarchy are the same.
void expect_same_paths(const NavMesh& one, const NavMesh& other, Random& random, int queries) {
    for (std::size_t profile = 0; profile < one.profiles().size(); ++profile) {
        PathFinder first{one.with_profile(static_cast<ProfileId>(profile))};
        PathFinder second{other.with_profile(static_cast<ProfileId>(profile))};
        ASSERT_EQ(first.mesh().stats().islands, second.mesh().stats().islands);
        for (int query = 0; query < queries; ++query) {
            const Vec3 from{random.between(0, 200), 0, random.between(0, 20)};
            const Vec3 to{random.between(0, 200), 0, random.between(0, 20)};
            const Path a = first.find(from, to);
            const Path b = second.find(from, to);
            ASSERT_EQ(a.status, b.status);
            ASSERT_EQ(locations_of(a), locations_of(b));
            ASSERT_EQ(a.work, b.work);
            ASSERT_TRUE(test::is_passable(first.mesh(), a));
        }
    }
}

NavMeshEdit random_edit(const NavMesh& mesh, const NavMesh& original, Random& random) {
    const auto anywhere = [&] { return Vec2{random.between(0, 200), random.between(0, 20)}; };
    const std::string name = "thing " + std::to_string(random.below(5));
    const Vec2 place = anywhere();
    const TilePlace tile = mesh.tiles_in({lift(place), lift(place)}).front();
    NavMeshEdit edit;
    switch (random.below(8)) {
    case 0: return {.obstacles = {test::strip(name, place, place + random.direction() * 6, 1)}};
    case 1: return {.obstacles = {test::strip(name, place, place + random.direction() * 9, 3, "road")}};
    case 2:
        mesh.for_each_obstacle([&](const ObstacleDef& one) {
            if (random.chance(0.15f)) edit.remove_obstacles.push_back(one.name);
        });
        return edit;
    case 3:
        return {.links = {{.name = name, .from = lift(place), .to = lift(anywhere()), .two_way = random.chance(0.5f)}}};
    case 4: return {.switches = {{mesh.link(LinkId{random.below(20)}).name, random.chance(0.3f)}}};
    case 5: return {.unload_tiles = {tile}};
    case 6: return {.areas = {{.name = "mud", .cost = random.between(0.3f, 5), .closed = random.chance(0.3f)}}};
    default: return {.tiles = original.changes_since(mesh).tiles};
    }
}

TEST(Edits, ARepairedMeshEqualsARebuiltOne) {
    const NavMesh original = test::landscape(county);
    NavMesh mesh = original;
    Random random{1};
    for (int round = 0; round < 8; ++round) {
        SCOPED_TRACE(round);
        for (int edit = 0; edit < 5; ++edit) mesh = must(mesh.edited(random_edit(mesh, original, random)));
        const NavMesh rebuilt = must(NavMesh::load(mesh.save()));
        ASSERT_EQ(rebuilt.fingerprint(), mesh.fingerprint());
        expect_same_paths(mesh, rebuilt, random, 12);
    }
    EXPECT_NE(mesh.fingerprint(), original.fingerprint());
    const NavMesh replayed = must(original.edited(mesh.changes_since(original)));
    EXPECT_EQ(replayed.save(), mesh.save());
    const NavMesh undone = must(mesh.edited(original.changes_since(mesh)));
    EXPECT_EQ(undone.save(), original.save());
    expect_same_paths(undone, original, random, 12);
}

TEST(Edits, ACartBlocksADoorwayUntilItIsPushedOn) {
    const NavMesh mesh = test::baked(test::floor_with({{-20, 0, -0.7f, 0.4f}, {0.7f, 0, 15, 0.4f}}));
    const Vec3 from{0, 0, -5};
    const Vec3 to{1, 0, 5};
    PathFinder finder{mesh};
    const std::vector<Location> before = locations_of(finder.find(from, to));

    const NavMesh blocked = must(mesh.edited({.obstacles = {{"cart", {{-0.5f, 0, -0.5f}, {0.5f, 1, 1}}}}}));
    EXPECT_GT(PathFinder{blocked}.find(from, to).length(), 30);
    EXPECT_EQ(locations_of(finder.find(from, to)), before);
    const std::vector<Bounds> changed = blocked.differences(mesh);
    ASSERT_EQ(changed.size(), 1U);
    EXPECT_LT(changed[0].size().x, 2);
    EXPECT_FALSE(blocked.carry_over(mesh, at(mesh, 0, 0.2f)));
    EXPECT_EQ(blocked.carry_over(mesh, at(mesh, 0, 2)), at(blocked, 0, 2));

    const NavMesh moved = must(blocked.edited({.obstacles = {{"cart", {{5, 0, 5}, {6, 1, 6.5f}}}}}));
    EXPECT_LT(PathFinder{moved}.find(from, to).length(), 11);
    finder.use(must(moved.edited({.remove_obstacles = {"cart"}})));
    EXPECT_EQ(locations_of(finder.find(from, to)), before);
}

TEST(Edits, AHundredThousandObstaclesComeAndGoWithoutATrace) {
    const NavMesh original = test::drawn({100, std::string(100, '.')}, 4);
    NavMesh mesh = original;
    Random random{1};
    NavMeshEdit edit;
    std::size_t max_memory = 0;
    for (int made = 0; made < 100'000;) {
        // Most are in the air, as debris is: the lists are what could leak, and cutting has its own tests.
        const Vec3 corner{random.between(0, 99), made % 50 == 0 ? 0.0f : 9.0f, random.between(0, 99)};
        edit.obstacles.push_back({std::to_string(made), {corner, corner + Vec3{0.5f, 1, 0.5f}}});
        if (++made % 20'000 != 0) continue;
        mesh = must(mesh.edited(edit));
        max_memory = std::max(max_memory, mesh.stats().memory);
        ASSERT_LT(mesh.stats().area, original.stats().area - 100);
        edit = original.changes_since(mesh);
    }
    mesh = must(mesh.edited(edit));
    EXPECT_GT(max_memory, 5 * original.stats().memory);
    EXPECT_EQ(mesh.stats().memory, original.stats().memory);
    EXPECT_EQ(mesh.save(), original.save());
}

TEST(Edits, ARefusedOneNamesItsCause) {
    const NavMesh mesh = test::drawn({"......"});
    EXPECT_TRUE(fails_with(mesh.edited({.obstacles = {{"cart", {{0, 0, 0}}}}}),
                           "in the obstacle 'cart': it needs at least two corners"));
    EXPECT_TRUE(
        fails_with(mesh.edited({.obstacles = {{"cart", {{}, {std::nanf(""), 0, 0}}}}}), "in the obstacle 'cart'"));
    EXPECT_TRUE(fails_with(mesh.edited({.remove_obstacles = {"cart"}}), "there is no obstacle called 'cart'"));
    EXPECT_TRUE(fails_with(mesh.edited({.unload_tiles = {{2, 0}}}), "outside the grid"));
    EXPECT_TRUE(fails_with(mesh.edited({.tiles = {mesh.tile({0, 0}), mesh.tile({0, 0})}}), "given twice"));
    EXPECT_TRUE(must(mesh.edited({.obstacles = {{"flood", {{-3e38f, -1, -3e38f}, {3e38f, 1, 3e38f}}}}})).empty());
}

TEST(Streaming, TilesComeBackFromTheirOwnFiles) {
    const NavMesh whole = test::landscape(county);
    const std::vector<TilePlace> all = whole.tiles_in(whole.stats().bounds);
    NavMesh mesh = must(NavMesh::load(must(whole.edited({.unload_tiles = all})).save()));
    EXPECT_TRUE(mesh.empty());
    EXPECT_FALSE(mesh.is_loaded({5, 0, 5}));
    EXPECT_LT(mesh.stats().memory, whole.stats().memory / 4);
    for (const float x : {100.0f, 0.0f, 150.0f, 50.0f}) {
        const Bytes file = whole.save_tiles(whole.tiles_in({{x, 0, 0}, {x + 50, 0, 20}}));
        ASSERT_TRUE(NavMesh::recognizes_tiles(file));
        mesh = must(mesh.edited(must(mesh.load_tiles(file))));
    }
    Random random{1};
    expect_same_paths(mesh, whole, random, 10);
    EXPECT_TRUE(fails_with(test::drawn({"..."}).load_tiles(whole.save_tiles(all)), "another navmesh"));
    EXPECT_TRUE(fails_with(whole.load_tiles(whole.save()), ""));
}

TEST(Threads, EightSearchWhileAnotherSwapsTiles) {
    const NavMesh whole = test::landscape({.width = 60, .depth = 12, .walls = 10, .links = 4});
    SharedNavMesh shared{whole};
    std::atomic<bool> is_over = false;
    std::atomic<int> searches = 0;
    const auto search = [&](std::uint64_t seed) {
        Random random{seed};
        PathFinder finder{shared.latest()};
        while (!is_over) {
            finder.use(shared.latest());
            const Vec3 from{random.between(0, 10), 0, random.between(0, 12)};
            const Vec3 to{random.between(50, 60), 0, random.between(0, 12)};
            Path path = finder.find(from, to, {.budget = 20});
            for (; path.status == PathStatus::out_of_budget; std::this_thread::yield()) path = finder.resume(20);
            EXPECT_TRUE(test::is_passable(finder.mesh(), path));
            ++searches;
        }
    };
    std::vector<std::jthread> threads;
    threads.reserve(8);
    for (std::uint64_t seed = 0; seed < 8; ++seed) threads.emplace_back(search, seed);
    Random random{9};
    ThreadPool pool{2};
    for (int swap = 0; swap < 30 || searches < 200; ++swap) {
        const TilePlace place{static_cast<int>(random.below(15)), static_cast<int>(random.below(3))};
        EXPECT_TRUE(shared.edit({.unload_tiles = {place}, .tiles = whole.changes_since(shared.latest()).tiles}, &pool));
    }
    is_over = true;
}

} // namespace
} // namespace troupe
