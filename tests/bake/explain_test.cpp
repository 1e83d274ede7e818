// Why a spot is walkable or not.
#include "scenes.h"

#include <troupe/bake/explain.h>

#include <gtest/gtest.h>

#include <set>

namespace troupe::test {
namespace {

using bake::Reason;

/// A row of things on a floor, one for each reason.
Level gallery() {
    Level level;
    Geometry& scene = level.geometry;
    add_floor(scene, {0, 0}, {40, 10});
    scene.add_box({2, 0, 2}, {6, 3, 6});
    scene.add_quad({8, 0, 2}, {8, 0, 6}, {11, 3.84f, 6}, {11, 3.84f, 2});
    scene.add_box({13, 1.5f, 2}, {16, 1.7f, 6});
    scene.add_box({18, 0, 2}, {19, 3, 3});
    scene.add_quad({21, 4, 2}, {24, 4, 2}, {24, 4, 6}, {21, 4, 6});
    return level;
}

class Why : public testing::Test {
protected:
    void expect(Vec3 point, Reason reason, float measured, std::string_view words) {
        const auto answer = must(bake::explain(level, def, must(bake::bake(level, def)), point));
        EXPECT_EQ(name_of(answer.reason), name_of(reason)) << answer.text;
        EXPECT_NEAR(answer.measured, measured, 0.05f) << answer.text;
        EXPECT_NE(answer.text.find(words), std::string::npos) << answer.text;
    }

    Level level = gallery();
    bake::BakeDef def{.exclude = {{{{26, 0, 2}, {28, 1, 6}}, "flower bed"}}, .water = {{{{30, 0, 2}, {34, 0.8f, 6}}}}};
};

TEST_F(Why, NamesWhatIsWrongWithTheGroundItself) {
    expect({4, 0, 4}, Reason::inside_solid, 3, "nav_ignore");
    expect({4, 2.2f, 4}, Reason::inside_solid, 0.8f, "closed body");
    expect({10, 2.5f, 4}, Reason::too_steep, 52, "the ground is 52 degrees steep, and --slope is 45");
    expect({14, 0.1f, 4}, Reason::low_ceiling, 1.5f, "there is 1.5 m of headroom, and --height is 1.8");
    expect({22, 4, 4}, Reason::faces_down, 0, "normals");
    expect({18.5f, 3, 2.5f}, Reason::too_small, 0.17f, "--radius");
}

TEST_F(Why, NamesWhatIsTooNear) {
    expect({1.85f, 0, 4}, Reason::near_wall, 0.15f, "it is 0.15 m from a wall");
    expect({2.1f, 3, 4}, Reason::near_drop, 0.1f, "from a drop, and --radius is 0.3");
    expect({20, 0, 9.8f}, Reason::near_drop, 0.2f, "drop");
}

TEST_F(Why, NamesVolumesWaterAndSeeds) {
    expect({27, 0, 4}, Reason::excluded, 0, "'flower bed'");
    expect({25.8f, 0, 4}, Reason::excluded, 0.2f, "--radius");
    expect({32, 0, 4}, Reason::under_water, 0.8f, "the water is 0.8 m deep, and --wade is 0.5");
    expect({34.2f, 0, 4}, Reason::near_water, 0.2f, "--wade");
    def.seed_points = {{.point = {1, 0, 1}}};
    expect({4, 3, 4}, Reason::unseeded, 3.78f, "--seed-point");
}

TEST_F(Why, TellsIslandsApartAndFindsTheGroundThatWasMeant) {
    expect({37, 1, 4}, Reason::walkable, 0, "on the largest island");
    expect({4, 2.9f, 4}, Reason::walkable, 3.78f, "cut off from the largest");
    expect({37, 7, 4}, Reason::no_ground, 7, "7 m below, at y = 0");
    expect({37, -3, 4}, Reason::no_ground, 3, "3 m above");
    for (const float x : {-1.0f, 41.0f, 3e38f, -3e38f})
        expect({x, 0, 4}, Reason::no_ground, 0, "nothing under or over");
}

TEST_F(Why, RefusesAnotherMeshAndAPointThatIsNone) {
    const NavMesh mesh = must(bake::bake(level));
    EXPECT_TRUE(fails_with(bake::explain(level, {.agent = {.climb = 1}}, mesh, {}), "not baked from"));
    EXPECT_TRUE(fails_with(bake::explain(level, {}, NavMesh{}, {}), "not baked from"));
    EXPECT_TRUE(fails_with(bake::explain(level, {}, mesh, {infinity, 0, 0}), "not finite"));
}

Vec3 point_on(const Geometry& scene, Random& random) {
    // Half are on the floor, which is the first two triangles.
    const float triangles = random.unit() < 0.5f ? 2 : static_cast<float>(scene.triangle_count());
    const std::size_t first = 3 * static_cast<std::size_t>(random.unit() * triangles * 0.9999f);
    const auto corner = [&](std::size_t i) { return scene.vertices[scene.indices[first + i]]; };
    const Vec3 on_edge = corner(1) + (corner(2) - corner(1)) * random.unit();
    return corner(0) + (on_edge - corner(0)) * std::sqrt(random.unit());
}

/// Whether the figures bear the reason out.
bool is_consistent(const bake::Explanation& answer, float cell) {
    switch (answer.reason) {
    case Reason::too_steep:
    case Reason::under_water: return answer.measured > answer.limit;
    case Reason::low_ceiling:
    case Reason::too_small: return answer.measured < answer.limit;
    case Reason::near_wall:
    case Reason::near_drop:
    case Reason::near_water:
    case Reason::excluded: return answer.measured < answer.limit + 2 * cell;
    default: return answer.measured >= 0;
    }
}

TEST(WhyInRubble, AgreesWithTheMesh) {
    std::set<Reason> seen;
    for (int seed = 0; seed < 12; ++seed) {
        Random random{static_cast<std::uint64_t>(seed)};
        const Level level{rubble(random)};
        const Vec3 corner{random.between(-7, 4), 0, random.between(-7, 4)};
        bake::BakeDef def{.agent = {.radius = random.between(0.2f, 0.4f),
                                    .height = random.between(1, 2),
                                    .climb = random.between(0.1f, 0.5f),
                                    .slope = random.between(25, 50)},
                          .tile = random.between(2, 6),
                          .exclude = {{{corner, corner + Vec3{3, 2, 1}, corner + Vec3{0, 0, 3}}}},
                          .water = {{{{-corner.x, 0.7f, -8}, {9, 0.7f, -4}}}}};
        const NavMesh whole = must(bake::bake(level, def));
        if (seed % 2 == 0) def.seed_points = {{whole.position(whole.random_location(0, random).value())}};
        const NavMesh mesh = must(bake::bake(level, def));
        for (int i = 0; i < 150; ++i) {
            const bool from_mesh = i % 5 == 0;
            const auto island = static_cast<std::uint32_t>(i / 5 % mesh.stats().islands);
            const Vec3 point = from_mesh ? mesh.position(mesh.random_location(island, random).value())
                                         : point_on(level.geometry, random);
            const auto answer = must(bake::explain(level, def, mesh, point));
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", point " << i << ": " << answer.text);
            seen.insert(answer.reason);
            const auto covers = [&](const NavMesh& ground, float reach) {
                const auto place = ground.locate(answer.reason == Reason::no_ground ? point : answer.ground, reach);
                return place && place->point == ground.lattice().to_lattice(point);
            };
            const bool walkable = answer.reason == Reason::walkable;
            EXPECT_TRUE(walkable || !from_mesh);
            EXPECT_EQ(walkable, covers(mesh, walkable ? def.agent.height / 2 : 0.2f));
            EXPECT_TRUE(!from_mesh || answer.island == island);
            EXPECT_TRUE(walkable || !covers(whole, 0.2f) || answer.reason == Reason::unseeded);
            EXPECT_TRUE(answer.reason != Reason::unseeded || !def.seed_points.empty());
            EXPECT_TRUE(is_consistent(answer, def.agent.radius / 2));
        }
    }
    EXPECT_GE(seen.size(), 11U);
}

} // namespace
} // namespace troupe::test
