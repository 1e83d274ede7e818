// Hashes that every compiler and platform must give. Their ground is drawn, so that no version of Recast bears on them.
// A change to the simulation changes them: take the new ones from the release preset, and the others then check them.
#include "nav/drawn_mesh.h"
#include "support/rig.h"

#include <troupe/core/archive.h>
#include <troupe/motion/crowd.h>
#include <troupe/troupe.h>

namespace troupe {
namespace {

using test::must;

std::string hex(std::uint64_t hash) { return (std::ostringstream{} << std::hex << hash).str(); }

NavMesh maze(std::uint32_t side) { return test::drawn(test::scattered_walls(5, side, side, side * side / 40, 9), 8); }

Vec3 anywhere(const NavMesh& mesh, Random& random) { return mesh.position(*mesh.random_location(0, random)); }

TEST(PinnedHash, Core) {
    Random random = Random::stream(7, "pinned");
    Writer writer;
    for (int i = 0; i < 2000; ++i) {
        const Vec2 turn = unit_vector(random.between(-50, 50));
        const Vec2 way = random.direction();
        const float height = random.between(-3, 3);
        writer("point", normalized(lift(rotated(way, turn), height)));
        writer("ticks", Clock{}.ticks(random.between(0, 90)));
        writer("number", random.below(1000));
    }
    EXPECT_EQ(hex(writer.hash()), "a988af0bb099e18e");
}

TEST(PinnedHash, Search) {
    const NavMesh mesh = maze(160);
    PathFinder finder{mesh};
    Random random{2};
    Writer writer;
    writer("mesh", mesh.fingerprint());
    for (int i = 0; i < 150; ++i) {
        const Vec3 from = anywhere(mesh, random);
        const Vec3 to = anywhere(mesh, random);
        const Path path = finder.find(from, to, {.shortest = i % 10 == 0, .rough = i % 10 == 1});
        ASSERT_EQ(path.status, PathStatus::complete);
        writer("points", std::vector<Vec3>{path.points.begin(), path.points.end()});
        writer("work", path.work);
    }
    EXPECT_EQ(hex(writer.hash()), "f0a11232fa826ec8");
}

TEST(PinnedHash, Movement) {
    const NavMesh mesh = maze(32);
    motion::Crowd crowd{mesh, nullptr};
    Entities entities;
    Random random{3};
    for (int i = 0; i < 120; ++i) {
        const EntityId walker = must(entities.create(""));
        must(crowd.add(walker, anywhere(mesh, random), {0, 0, 1}, {}));
        crowd.move_to(walker, {.goal = anywhere(mesh, random)});
    }
    std::size_t arrivals = 0;
    for (Clock clock; clock.now < 450; ++clock.now) {
        crowd.plan({});
        crowd.move(clock);
        arrivals += crowd.events().arrivals.size();
    }
    EXPECT_GT(arrivals, 20U);
    Writer writer;
    crowd.save(writer);
    EXPECT_EQ(hex(writer.hash()), "bbb0e210c696e596");
}

TEST(PinnedHash, Trees) {
    brain::test::Rig rig{R"(
        <Count id="c" into="{beats}" interval="0.4" deviation="0.3">
          <Fallback>
            <Observe key="{alarm}" is="true" aborts="both"><Act id="run" ticks="6"/></Observe>
            <Sequence>
              <Script code="heat := beats * 0.37 / (1.5 + beats) - 0.1"/>
              <Wait seconds="0.6" deviation="0.5"/>
              <Sit id="rest" ticks="4" exit="2"/>
            </Sequence>
          </Fallback>
        </Count>)"};
    Writer writer;
    for (int tick = 0; tick < 500; ++tick) {
        rig.set("alarm", tick % 37 > 30);
        writer("log", rig.tick());
        writer("state", hash_bytes(rig.save()));
    }
    EXPECT_EQ(hex(writer.hash()), "1e5c6b56aa91ea77");
}

TEST(PinnedHash, WorldOnAnyThreads) {
    const brain::Tree hunter = must(brain::compile(brain::test::file_of(R"(
        <Footsteps><Perceive target="{enemy}" visible="{sees}">
          <Fallback>
            <Observe key="{sees}" is="true" aborts="both"><MoveTo target="{enemy}" tolerance="1"/></Observe>
            <Sequence><Wander radius="12"/><LookAround/></Sequence>
          </Fallback>
        </Perceive></Footsteps>)"),
                                                   nodes::standard_nodes()));
    for (const int workers : {1, 3}) {
        ThreadPool pool{workers};
        World world = must(World::create({.navmesh = maze(64), .scheduler = &pool}));
        Random random{4};
        for (int i = 0; i < 100; ++i) {
            must(world.spawn({.position = anywhere(world.navmesh(), random),
                              .faction = i % 4 == 0 ? "red" : "blue",
                              .senses = {.sight_range = 8},
                              .behavior = hunter}));
        }
        while (world.time() < 10) world.step();
        EXPECT_EQ(hex(world.hash()), "1858bc2a862a5ddf");
    }
}

} // namespace
} // namespace troupe
