// A level far from zero, and a host that moves its origin.
#include "grounds.h"

namespace troupe {
namespace {

using test::must;
using test::Stage;

constexpr Vec3 far_away{5000, 0, -5000};

// On a grid of 1/8 m, which floats hold exactly 5 km out.
float coarse(float metres) { return std::round(metres * 8) / 8; }
Vec3 coarse(Vec3 point) { return {coarse(point.x), 0, coarse(point.z)}; }

NavMesh level_at(Vec3 centre, std::uint64_t seed) {
    Level level = test::floor_with(test::random_blocks(seed, 50));
    for (Vec3& vertex : level.geometry.vertices) vertex = coarse(vertex) + Vec3{0, vertex.y, 0} + centre;
    return test::baked(level);
}

TEST(Origin, TheSameLevel5KmOutGivesTheSameWalksThoughTheOriginMovesOnTheWay) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Stage near{level_at({}, seed)};
        Stage far{level_at(far_away, seed), {.collision_follows_origin = false}};
        far.world.set_origin(far_away);
        Random random{seed};
        for (int i = 0; i < 5; ++i) {
            const Vec3 start = coarse(test::somewhere(near.world.navmesh(), random));
            const Vec3 goal = coarse(test::somewhere(near.world.navmesh(), random));
            for (Stage* stage : {&near, &far}) stage->send({.position = start, .max_speed = 3}, goal);
        }
        for (int tick = 0; tick < 600; ++tick) {
            if (tick % 50 == 25) {
                const std::uint64_t hash = far.world.hash();
                far.world.set_origin(far_away + Vec3{static_cast<float>(tick), 3, -100});
                ASSERT_EQ(far.world.hash(), hash);
            }
            near.step();
            far.step();
            ASSERT_EQ(far.world.search_stats().started, near.world.search_stats().started);
            for (const AgentId id : near.world.agents()) {
                const Vec3 seen = far.view(id).position + (far.world.origin() - far_away);
                ASSERT_LT(distance(seen, near.view(id).position), 0.002f) << "seed " << seed << ", tick " << tick;
            }
        }
        EXPECT_EQ(far.story, near.story);
        EXPECT_EQ(far.story.size(), 5);
    }
}

// A host's physics, whose wall at the level's z = 5 moves with the origin.
struct HostWall final : Collision {
    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override {
        const float wall = 5 - origin.z;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            hits[i].fraction = (rays[i].from.z < wall) == (rays[i].to.z < wall) ? 1 : 0.5f;
        }
    }
    Vec3 origin;
};

std::vector<Vec3> points_of(const Events& events) {
    std::vector<Vec3> points;
    const auto add = [&](const auto&... lists) {
        (std::ranges::for_each(lists, [&](const auto& event) { points.push_back(event.position); }), ...);
    };
    add(events.spawns, events.arrivals, events.dead_ends, events.stuck, events.blockages, events.link_entries,
        events.link_exits, events.sightings, events.losses, events.forgettings, events.hearings);
    return points;
}

// The same orders, given by a host whose origin is anywhere.
void set_scene(World& world) {
    const auto at = [&](float x, float y, float z) { return Vec3{x, y, z} - world.origin(); };
    must(world.edit_navmesh({.obstacles = {{"fence", {at(-12, -1, 6), at(12, 2, 7)}}},
                             .links = {{.name = "stile",
                                        .from = at(0, 0, 5),
                                        .to = at(0, 0, 8),
                                        .from_end = at(1, 0, 5),
                                        .to_end = at(1, 0, 8)}},
                             .cover = {{{.position = at(1, 0, 1)}}}}));
    must(world.spawn({.position = at(-3, 0, -3),
                      .faction = "watch",
                      .senses = {.memory = 1},
                      .behavior = test::tree_of("<FollowRoute/>"),
                      .route = {at(-3, 0, -1)}}));
    world.move_to(must(world.spawn({.position = at(0, 0, 2), .faction = "thieves"})), at(0, 0, 9));
    world.move_to(must(world.spawn({.position = at(5, 0, 2)})), at(50, 0, 9));
    must(world.make_noise(at(-3, 0, 0), 5));
}

TEST(Origin, OrdersEditsEventsAndTheHostsRaysAreAllTranslated) {
    const NavMesh mesh = test::baked(test::floor_with({}, 10));
    const HostWall fixed_wall;
    HostWall moving_wall;
    World fixed = must(World::create({.navmesh = mesh, .collision = &fixed_wall}));
    World moved = must(World::create({.navmesh = mesh, .collision = &moving_wall}));
    EXPECT_FALSE(moved.set_origin({infinity, 0, 0}));
    moved.set_origin(moving_wall.origin = {64, 8, -32});
    set_scene(fixed);
    set_scene(moved);
    std::size_t events = 0;
    for (int tick = 0; tick < 300; ++tick) {
        fixed.step();
        moved.step();
        if (tick % 2 == 0) moved.set_origin(moving_wall.origin = {static_cast<float>(tick % 3), 0, 16});
        if (tick == 100) must(moved.load(fixed.save()));
        ASSERT_EQ(moved.hash(), fixed.hash()) << tick;
        const std::vector<Vec3> expected = points_of(fixed.events());
        const std::vector<Vec3> told = points_of(moved.events());
        ASSERT_EQ(told.size(), tick == 100 ? 0 : expected.size());
        for (std::size_t i = 0; i < told.size(); ++i) EXPECT_LT(distance(told[i] + moved.origin(), expected[i]), 1e-4f);
        events += told.size();
    }
    EXPECT_GE(events, 12);
    EXPECT_EQ(moved.navmesh().cover()[0].position, (Vec3{1, 0, 1}));
}

} // namespace
} // namespace troupe
