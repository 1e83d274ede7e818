// Rays that the host answers a step after they are asked.
#include "support/town.h"

namespace troupe {
namespace {

using test::fails_with;
using test::must;
using test::Stage;

void answer(World& world, const Collision& collision) {
    const std::span<const Ray> rays = world.open_rays();
    std::vector<RayHit> hits(rays.size());
    collision.cast(rays, hits);
    must(world.answer_rays(hits));
}

void answer_all(World& world, float fraction) {
    must(world.answer_rays(std::vector<RayHit>(world.open_rays().size(), {fraction})));
}

struct Pair : Stage {
    explicit Pair(bool is_late) : Stage(test::baked(test::floor_with({})), {.late_rays = is_late}) {}

    AgentId guard = spawn({.name = "guard", .faction = "watch", .senses = {.look_rate = 30}});
    AgentId thief = spawn({.name = "thief", .position = {0, 0, 8}, .faction = "thieves", .senses = {.sight_range = 0}});
};

TEST(LateRays, SightAndDoubtfulSoundsComeOneStepLater) {
    for (const bool is_heard : {false, true}) {
        std::array<Tick, 2> ticks{};
        for (const bool is_late : {false, true}) {
            Pair pair{is_late};
            if (is_heard) must(pair.world.make_noise({0, 0, -8}, 10));
            ASSERT_TRUE(pair.run_until(is_heard ? "guard hears" : "guard sees", 1));
            ticks.at(is_late ? 1 : 0) = pair.world.tick();
        }
        EXPECT_EQ(ticks[1], ticks[0] + 1);
    }
}

TEST(LateRays, TheHostsAnswersDecideAndOccludersStillCount) {
    Pair pair{true};
    const auto run = [&](float fraction) {
        for (int tick = 0; tick < 5; ++tick) {
            answer_all(pair.world, fraction);
            pair.step();
        }
    };
    must(pair.world.make_noise({0, 0, -8}, 10));
    run(0.5f);
    EXPECT_TRUE(pair.story.empty());
    run(1);
    must(pair.world.put_occluder({.name = "screen", .from = {-2, 0, 4}, .to = {2, 0, 4}}));
    run(1);
    EXPECT_EQ(pair.story, (std::vector<std::string>{"guard sees", "guard loses"}));
}

TEST(LateRays, RaysAreMeasuredFromTheOriginAndWrongAnswersAreRefused) {
    Pair pair{true};
    pair.step();
    ASSERT_TRUE(pair.world.set_origin({100, 0, 0}));
    ASSERT_EQ(pair.world.open_rays().size(), 2U) << "the head and the chest";
    EXPECT_NEAR(pair.world.open_rays()[0].to.x, -100, 0.01f);
    EXPECT_TRUE(fails_with(pair.world.answer_rays(std::vector<RayHit>(3)), "3 answers were given for 2"));
    EXPECT_TRUE(fails_with(pair.world.answer_rays(std::vector<RayHit>(2, {std::nanf("")})), "fraction"));
}

TEST(LateRays, ThoseWhoGoWhileTheirRaysAreOpenAreNotSeen) {
    for (const bool is_guard : {false, true}) {
        Pair pair{true};
        pair.step();
        must(pair.world.despawn(is_guard ? pair.guard : pair.thief));
        pair.spawn({.name = "bystander", .position = {5, 0, 5}});
        answer_all(pair.world, 1);
        pair.run(0.5f);
        EXPECT_TRUE(pair.story.empty());
    }
}

TEST(LateRaysThreads, ATownGoesOnFromAnySaveWhoeverAnswers) {
    const NavMesh mesh = test::town_mesh();
    ThreadPool pool{3};
    Stage answered{mesh, {.late_rays = true, .scheduler = &pool}};
    Stage reloaded{mesh, {.late_rays = true}};
    for (World* const world : {&answered.world, &reloaded.world}) test::populate(*world, 40);
    std::size_t sightings = 0;
    for (int tick = 0; tick < 200; ++tick) {
        answer(answered.world, answered.collision);
        if (tick % 7 == 0) must(reloaded.world.load(answered.world.save()));
        answered.step();
        reloaded.step();
        ASSERT_EQ(reloaded.world.hash(), answered.world.hash()) << tick;
        sightings += answered.world.events().sightings.size();
    }
    EXPECT_GT(sightings, 10U);
}

} // namespace
} // namespace troupe
