// Paths over areas and links, against a plain solver on random landscapes.
#include "landscape.h"
#include "support/steiner_graph.h"

namespace troupe {
namespace {

using test::LandscapeDef;

struct Comparison {
    double total = 0;
    double worst = 0;
    int count = 0;
};

void compare(const NavMesh& mesh, float min_cost, int queries, Comparison& comparison) {
    test::SteinerGraph reference{mesh, 0.5f};
    PathFinder finder{mesh};
    Random random{mesh.fingerprint()};
    const auto anywhere = [&] {
        const std::uint32_t island =
            random.chance(0.8f) ? 0 : random.below(static_cast<std::uint32_t>(mesh.stats().islands));
        return mesh.random_location(island, random).value_or(Location{});
    };
    for (int query = 0; query < queries; ++query) {
        SCOPED_TRACE(query);
        const Location from = anywhere();
        const Location to = anywhere();
        const float best = reference.cost(from, to, min_cost);
        const Path exact = finder.find(from, to, {.shortest = true});
        ASSERT_TRUE(test::is_passable(mesh, exact));
        ASSERT_EQ(exact.status, best < infinity ? PathStatus::complete : PathStatus::partial);
        const float shortest = test::flat_length(exact);

        const Path path = finder.find(from, to);
        ASSERT_TRUE(test::is_passable(mesh, path));
        ASSERT_EQ(path.status, exact.status);
        ASSERT_GE(test::flat_length(path), shortest - 0.01f);
        if (best == infinity || best < 2) continue;
        const double ratio = finder.cost(path) / best;
        ASSERT_GE(ratio, 0.95) << "the solvers do not measure the same";
        comparison.total += ratio;
        comparison.worst = std::max(comparison.worst, ratio);
        ++comparison.count;
    }
}

void expect_near_cheapest(LandscapeDef plan, int seeds, int queries) {
    const float min_cost = plan.teleporters > 0 ? 0.0f : plan.roads > 0 ? 0.5f : 1.0f;
    Comparison comparison;
    for (plan.seed = 1; plan.seed <= static_cast<std::uint64_t>(seeds); ++plan.seed) {
        SCOPED_TRACE(plan.seed);
        compare(test::landscape(plan).with_profile(static_cast<ProfileId>(plan.seed % 3)), min_cost, queries,
                comparison);
    }
    ASSERT_GT(comparison.count, seeds * queries / 2);
    EXPECT_LE(comparison.total / comparison.count, 1.005);
    EXPECT_LE(comparison.worst, 1.05);
}

TEST(Cheapest, OverRoadsAndMud) { expect_near_cheapest({.roads = 3, .patches = 9, .radius = 0.3f}, 3, 8); }

TEST(Cheapest, OverGroundThatIsFarDearer) {
    expect_near_cheapest({.walls = 10, .patches = 30, .mud_cost = 30, .radius = 0.3f}, 3, 8);
}

TEST(Cheapest, ThroughLinks) {
    expect_near_cheapest({.walls = 70, .links = 20, .long_links = 2, .teleporters = 2, .radius = 0.3f}, 3, 8);
}

TEST(Cheapest, OverRoadsAndMudThroughTheHierarchy) {
    expect_near_cheapest({.width = 230, .depth = 17, .walls = 60, .roads = 4, .patches = 20}, 3, 4);
}

TEST(Cheapest, ThroughLinksAndTheHierarchy) {
    expect_near_cheapest({.width = 230, .depth = 17, .walls = 120, .links = 80, .long_links = 3, .teleporters = 2}, 3,
                         4);
}

TEST(Cheapest, WithEverythingAtOnce) {
    expect_near_cheapest({.width = 230,
                          .depth = 17,
                          .walls = 90,
                          .roads = 3,
                          .patches = 20,
                          .links = 60,
                          .long_links = 2,
                          .teleporters = 1},
                         3, 4);
}

} // namespace
} // namespace troupe
