// A profile with a size of its own, and so with a second navmesh within the first.
#include "grounds.h"

#include <troupe/bake/rebake.h>

namespace troupe {
namespace {

using test::Block;
using test::fails_with;
using test::must;
using test::Stage;

constexpr float horse_radius = 0.9f;
constexpr Vec3 west{-8, 0, 0};
constexpr Vec3 east{8, 0, 0};

/// A wall with a gap of 1.2 m in its middle, and one of 4 m at its end.
std::vector<Block> wall() { return {{-0.5f, -20, 0.5f, -0.6f}, {-0.5f, 0.6f, 0.5f, 16}}; }

bake::BakeDef with_horses() { return {.tile = 8, .profiles = {{.name = "horse", .radius = horse_radius}}}; }

NavMesh for_horses(const NavMesh& mesh) { return mesh.with_profile(must(mesh.find_profile("horse"))); }

float metres_across(const NavMesh& mesh) {
    PathFinder finder{mesh};
    const Path path = finder.find(west, east);
    return path.status == PathStatus::complete ? path.length() : infinity;
}

TEST(Sizes, EachHasTheGroundThatABakeOfItsOwnGives) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Level level = test::floor_with(test::random_blocks(seed, 30));
        const NavMesh both = must(NavMesh::load(test::baked(level, with_horses()).save()));
        const NavMesh people = test::baked(level, {.tile = 8});
        const NavMesh horses = test::baked(level, {.agent = {.radius = horse_radius}, .cell = 0.15f, .tile = 8});
        EXPECT_EQ(both.stats().area, people.stats().area);
        EXPECT_EQ(for_horses(both).stats().area, horses.stats().area);
        EXPECT_LT(horses.stats().area, 0.9 * people.stats().area);
        EXPECT_EQ(for_horses(both).agent_size().radius, horse_radius);
        EXPECT_EQ(for_horses(both).with_profile(ProfileId::standard).stats().area, people.stats().area);
        EXPECT_EQ(for_horses(both).save(), both.save());
    }
}

TEST(Sizes, ShareObstaclesStreamingAndRebakes) {
    const NavMesh mesh = test::baked(test::floor_with(wall()), with_horses());
    EXPECT_NEAR(metres_across(mesh), 16, 0.01);
    EXPECT_GT(metres_across(for_horses(mesh)), 35);

    const NavMesh carted = must(mesh.edited({.obstacles = {{"cart", test::corners_of({-1, 16, 1, 18.6f})}}}));
    EXPECT_EQ(metres_across(for_horses(carted)), infinity);
    EXPECT_EQ(must(for_horses(carted).edited({.remove_obstacles = {"cart"}})).fingerprint(), mesh.fingerprint());

    const NavMeshEdit unloading = test::unloading(mesh, {0, 0, 18});
    const NavMesh holed = must(mesh.edited(unloading));
    EXPECT_EQ(metres_across(for_horses(holed)), infinity);
    EXPECT_EQ(must(holed.edited(must(holed.load_tiles(mesh.save_tiles(unloading.unload_tiles))))).save(), mesh.save());

    const Level breached = test::floor_with({{-0.5f, -20, 0.5f, -2}, wall()[1]});
    const std::array changed{Bounds{{-1, 0, -3}, {1, 3, 0}}};
    const NavMesh rebaked = must(mesh.edited(must(bake::rebake(breached, with_horses(), mesh, changed))));
    EXPECT_EQ(rebaked.fingerprint(), test::baked(breached, with_horses()).fingerprint());
    EXPECT_LT(metres_across(for_horses(rebaked)), 17);
    EXPECT_EQ(must(mesh.edited(rebaked.changes_since(mesh))).fingerprint(), rebaked.fingerprint());
}

TEST(Sizes, ThatCannotBeHadAreRefusedWithTheProfilesName) {
    const Level level = test::floor_with({}, 3);
    EXPECT_TRUE(fails_with(test::baked(level).edited({.profiles = {{.name = "ogre", .height = 4}}}),
                           "no ground for the profile 'ogre'"));
    EXPECT_TRUE(fails_with(bake::bake(level, {.profiles = {{.name = "dragon", .radius = 4}}}),
                           "for the profile 'dragon': nothing is walkable"));
    EXPECT_TRUE(fails_with(bake::bake(level, {.profiles = {{.name = "standard", .radius = 1}}}), "'standard'"));
    EXPECT_TRUE(fails_with(bake::bake(level, {.profiles = {{.name = "ghost", .radius = -1}}}), "radius"));
}

TEST(Sizes, WalkInOneWorldAtEveryDetailAndAcrossSaves) {
    const NavMesh mesh = test::baked(test::floor_with(wall()), with_horses());
    for (const std::optional<DetailDef> detail : {std::optional<DetailDef>{}, std::optional{DetailDef{}}}) {
        Stage stage{mesh, {.detail = detail}};
        const AgentId horse =
            stage.send({.name = "horse", .position = west, .radius = horse_radius, .profile = "horse"}, east);
        const AgentId groom = stage.spawn({.name = "groom", .position = west + Vec3{-2, 0, 0}, .max_speed = 3});
        must(stage.world.join_formation(groom, horse));
        stage.send({.name = "walker", .position = east}, west);
        while (stage.count("horse arrives") == 0 && stage.world.time() < 60) {
            stage.run(0.2f);
            for (const Block& block : wall())
                ASSERT_GT(block.distance_to(stage.view(horse).position), horse_radius - 0.1f);
            must(stage.world.load(stage.world.save()));
        }
        EXPECT_EQ(stage.story.front(), "walker arrives");
        EXPECT_EQ(stage.count("horse arrives"), 1);
        EXPECT_LT(distance(stage.view(groom).position, east), 5);

        // One who mounts in the narrow gap is put on the nearest ground that it fits.
        must(stage.world.teleport(groom, {0.3f, 0, 0}));
        must(stage.world.set_profile(groom, "horse"));
        stage.world.move_to(groom, {8, 0, 8});
        EXPECT_TRUE(stage.run_until("groom arrives", 6));
    }
}

} // namespace
} // namespace troupe
