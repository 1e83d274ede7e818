// Baking again only what has changed.
#include "scenes.h"

#include <troupe/bake/rebake.h>

#include <array>

namespace troupe::test {
namespace {

/// A floor 120 m long with blocks on it. Specks keep the grid in place.
struct Town {
    std::vector<Bounds> blocks{};
    bool is_on_a_slab = false; ///< A closed body that reaches far beyond any tile.

    Level level() const {
        Geometry scene;
        add_floor(scene, {-60, -10}, {-59.99f, -9.99f}, -3);
        if (is_on_a_slab) {
            scene.add_box({-60, -3, -10}, {60, 0, 10});
            add_floor(scene, {-59, -9}, {59, 9}, -2.5f); // Buried, as only the whole slab tells.
        } else {
            add_floor(scene, {-60, -10}, {60, 10});
        }
        // With most of its triangles far from any change, the level is worth cropping.
        add_floor(scene, {-60, 150}, {-59.99f, 150.01f});
        for (int copy = 0; copy < 3000; ++copy)
            scene.add_quad({-60, 0, 150}, {-60, 0, 149.99f}, {-60, 0.01f, 149.99f}, {-60, 0.01f, 150});
        for (const Bounds& block : blocks) scene.add_box(block.min, block.max);
        return {scene};
    }
};

Bounds random_block(Random& random) {
    const Vec3 corner{random.between(-20, 20), 0, random.between(-10, 5)};
    return {corner, corner + Vec3{random.between(0.3f, 5), random.between(0.3f, 3), random.between(0.3f, 5)}};
}

NavMesh rebaked(const Town& town, const bake::BakeDef& def, const NavMesh& mesh, const Bounds& changed) {
    return must(mesh.edited(must(bake::rebake(town.level(), def, mesh, std::array{changed}))));
}

TEST(Rebake, EqualsAFullBakeAfterEachOfManyChangesOnThreads) {
    const bake::BakeDef def{.cell = 0.25f,
                            .tile = 6,
                            .keep_geometry = false,
                            .areas = {{.area = {.name = "mud", .cost = 3}, .volumes = {{{{-9, -1, -5}, {7, 1, 3}}}}}},
                            .drop = 2.5f,
                            .jump = 2,
                            .cover = true};
    ThreadPool pool{3};
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Random random{seed};
        Town town{.is_on_a_slab = seed == 3};
        for (int i = 0; i < 25; ++i) town.blocks.push_back(random_block(random));
        NavMesh mesh = must(bake::bake(town.level(), def));
        for (std::size_t change = 0; change < 5; ++change) {
            const std::array changed{town.blocks[change], random_block(random)};
            town.blocks[change] = changed[1];
            const NavMeshEdit edit = must(bake::rebake(town.level(), def, mesh, changed, &pool));
            EXPECT_LE(edit.tiles.size(), 18U);
            mesh = must(mesh.edited(edit));
            ASSERT_TRUE(mesh.save() == must(bake::bake(town.level(), def)).save()) << seed << ' ' << change;
        }
    }
}

TEST(Rebake, GroundCanVanishFromATileOrSinkBelowAllThatWasThere) {
    Geometry scene;
    add_floor(scene, {0, 0}, {10, 10});
    const Geometry rest = scene;
    add_floor(scene, {25, 0}, {35, 10});
    const NavMesh mesh = baked(scene, {.tile = 10});
    const std::array changed{Bounds{{25, -9, 0}, {35, 0, 10}}};
    EXPECT_FALSE(is_walkable(must(mesh.edited(must(bake::rebake({rest}, {.tile = 10}, mesh, changed)))), {30, 0, 5}));
    for (Vec3& vertex : scene.vertices) vertex.y = vertex.x > 20 ? -9 : 0;
    EXPECT_TRUE(is_walkable(must(mesh.edited(must(bake::rebake({scene}, {.tile = 10}, mesh, changed)))), {30, -9, 5}));
}

TEST(Rebake, KeepsWhatTheGameHasChanged) {
    const bake::BakeDef def{.cell = 0.25f, .tile = 8, .drop = 3};
    Town town{{{{1, 0, -5}, {3, 2, -3}}}};
    NavMesh mesh = must(bake::bake(town.level(), def));
    const std::string drop = mesh.link(LinkId{0}).name;
    mesh = must(mesh.edited({.unload_tiles = mesh.tiles_in({{-10, 0, -10}, {-9, 0, 10}}),
                             .obstacles = {{.name = "cart", .corners = {{1, 0, 6}, {2, 1, 7}}}},
                             .links = {{.name = "rope", .from = {0, 0, 0}, .to = {30, 0, 0}}},
                             .switches = {{drop, false}}}));
    town.blocks.push_back({{0, 0, 2}, {2, 5, 4}});
    mesh = rebaked(town, def, mesh, town.blocks.back());
    EXPECT_FALSE(is_walkable(mesh, {1, 0, 3}) || is_walkable(mesh, {1.5f, 0, 6.5f}));
    EXPECT_FALSE(mesh.link(mesh.find_link(drop)).open);
    EXPECT_NE(mesh.find_link("rope"), LinkId::none);
    EXPECT_FALSE(mesh.is_loaded({-9.5f, 0, 0}));
}

TEST(Rebake, WithSeedPointsNewGroundMustBeReachable) {
    const bake::BakeDef def{.cell = 0.25f, .tile = 8, .seed_points = {{{-50, 0, 0}}}, .drop = 3};
    Town town{{{{0, 0, 0}, {3, 0.7f, 3}}}};
    NavMesh mesh = rebaked(town, def, must(bake::bake(Town{}.level(), def)), town.blocks[0]);
    EXPECT_FALSE(is_walkable(mesh, {1.5f, 0.7f, 1.5f}));
    EXPECT_EQ(mesh.link_count(), 0U);
    town.blocks.push_back({{3, 0, 0}, {4, 0.35f, 3}}); // A step.
    mesh = rebaked(town, def, mesh, town.blocks[1]);
    EXPECT_TRUE(is_walkable(mesh, {1.5f, 0.7f, 1.5f}));
    EXPECT_EQ(mesh.fingerprint(), must(bake::bake(town.level(), def)).fingerprint());
}

TEST(Rebake, RefusesAnotherDefAndAChangeOutsideTheGrid) {
    Town town;
    const NavMesh mesh = must(bake::bake(town.level(), {.cell = 0.3f}));
    const auto attempt = [&](const bake::BakeDef& def, const Bounds& box = {{0, 0, 0}, {1, 1, 1}}) {
        return bake::rebake(town.level(), def, mesh, std::array{box});
    };
    EXPECT_TRUE(attempt({.cell = 0.3f}, {{-1e9f, -infinity, -1}, {1, infinity, 1}}));
    EXPECT_TRUE(fails_with(attempt({}), "the cell differs"));
    EXPECT_TRUE(fails_with(attempt({.agent = {.climb = 1}, .cell = 0.3f}), "climb"));
    EXPECT_TRUE(fails_with(attempt({.cell = 0.3f, .tile = 10}), "the tile differs"));
    EXPECT_TRUE(fails_with(attempt({.cell = 0.3f, .jump = 1}), "the area 'jump'"));
    EXPECT_TRUE(fails_with(attempt({.cell = 0.3f}, {}), "is empty"));
    EXPECT_TRUE(fails_with(attempt({.cell = 0.3f}, {{200, 0, 0}, {201, 1, 1}}), "lies outside the navmesh's grid"));
    EXPECT_TRUE(fails_with(bake::rebake(town.level(), {}, {}, {}), "was not baked with this def"));
    town.blocks.push_back({{-70, 0, 0}, {0, 1, 1}});
    EXPECT_TRUE(fails_with(attempt({.cell = 0.3f}), "bake it whole"));
}

} // namespace
} // namespace troupe::test
