// A crowd on its own, whose mesh changes.
#include "walk.h"

#include <troupe/nav/edit.h>
#include <troupe/nav/path.h>

namespace troupe {
namespace {

using test::must;

// Infinite if a leg can be neither walked nor taken as a link. The links here have a length, and are of plain ground.
float cost_of_path(const motion::Crowd& crowd, EntityId id) {
    const NavMesh& mesh = crowd.mesh_of(id);
    Location from = crowd.location(id).value();
    float cost = 0;
    for (const Location& to : crowd.path(id)) {
        const LinkId link = mesh.link_between(from, to);
        cost += std::min(mesh.walk_cost(from, to), link == LinkId::none ? infinity : mesh.link(link).length.value());
        from = to;
    }
    return cost;
}

NavMeshEdit random_edit(const NavMesh& mesh, Random& random) {
    const std::string name = std::to_string(random.below(4));
    const Vec3 place = test::somewhere(mesh, random);
    const Vec3 half{random.between(0.3f, 4), 1, random.between(0.3f, 4)};
    if (random.below(4) == 0) {
        return {
            .links = {
                {.name = name, .from = place, .to = test::somewhere(mesh, random), .length = random.between(0, 9)}}};
    }
    return {.obstacles = {{name, {place - half, place + half}, random.below(2) == 0 ? "" : "mud"}}};
}

TEST(MeshChange, AfterAnyEditEveryPathIsSoundAndNearlyTheCheapestThoughMostAreKept) {
    constexpr int walkers = 20;
    constexpr int edits = 25;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const NavMesh plain = test::baked(test::floor_with(test::random_blocks(seed, 40)), {.tile = 6});
        NavMesh mesh = must(plain.edited({.areas = {{"mud", 3}}}));
        test::Walk walk{mesh};
        Random random{seed};
        std::vector<Vec3> goals;
        for (int i = 0; i < walkers; ++i) {
            walk.send(test::somewhere(mesh, random), goals.emplace_back(test::somewhere(mesh, random)),
                      {.max_speed = 0});
        }
        int searches = 0;
        for (int round = 0; round < edits; ++round) {
            mesh = must(mesh.edited(random_edit(plain, random)));
            walk.crowd.set_mesh(mesh);
            walk.crowd.plan();
            searches += walk.crowd.search_stats().started;
            PathFinder finder{mesh};
            for (int i = 0; i < walkers; ++i) {
                const EntityId id = walk.crowd.members()[i];
                const Path fresh = finder.find(walk.crowd.location(id).value(), goals[i]);
                // Each turn may swing wide.
                const float allowance = 0.4f * static_cast<float>(walk.crowd.path(id).size());
                ASSERT_LE(cost_of_path(walk.crowd, id), 1.05f * finder.cost(fresh) + allowance)
                    << "seed " << seed << ", round " << round << ", walker " << i;
            }
        }
        EXPECT_LT(searches, walkers * edits / 2);
    }
}

TEST(MeshChange, OneThatIsSetDownRightOnAWallCanStillMakeRoom) {
    const NavMesh mesh =
        must(test::baked(test::floor_with({}, 12), {.tile = 3}).edited({.areas = {{.name = "pond", .closed = true}}}));
    const NavMesh flooded = must(mesh.edited({.obstacles = {{"pond", {{-13, -1, -13}, {0, 1, 13}}, "pond"}}}));
    for (int i = 0; i < 30; ++i) {
        const float z = -6 + 0.1f * static_cast<float>(i);
        test::Walk walk{mesh};
        const EntityId id = walk.stand({0.006f, 0, z - 0.6f});
        const EntityId bystander = walk.stand({-0.5f, 0, z});
        walk.crowd.set_mesh(flooded);
        EXPECT_NEAR(walk.position(bystander).x, 0, 0.001f);
        walk.crowd.move_to(id, {.goal = {0.17f, 0, z + 4}});
        EXPECT_LT(walk.finish(20), 9) << z;
    }
}

} // namespace
} // namespace troupe
