// Flyers in scenario files.
#include "fixture.h"

namespace troupe::scenario {
namespace {

using Flyers = ScenarioTest;

std::string bird(std::string_view keys) {
    return "[[agents]]\nname = 'bird'\nposition = [2, 0, 2]\n" + std::string{keys};
}

TEST_F(Flyers, CrossAGapAtTheirHeight) {
    World world = start(bird("flying = { height = 3 }\nspeed = 5\ngo_to = 'islet'\n"));
    EXPECT_TRUE(warnings.diagnostics().empty());
    run(world, 6);
    EXPECT_EQ(view(world, "bird").move_status, motion::MoveStatus::arrived);
    EXPECT_LT(distance(view(world, "bird").position, {13.5f, 3, 1.5f}), 0.11f);
}

TEST_F(Flyers, GetAVolumeThatSuitsThemOnlyIfThereAreAny) {
    EXPECT_TRUE(start(bird("flying = false\n")).flight_volume().empty());
    EXPECT_EQ(start(bird("flying = true\nradius = 0.7\n")).flight_volume().radius(), 0.7f);
    EXPECT_NEAR(view(start(bird("flying = { height = 25 }\n")), "bird").position.y, 25, 0.1f);
    const World world = start(bird("flying = true\n[flight]\nradius = 0.2\nceiling = 4\n"));
    EXPECT_EQ(world.flight_volume().radius(), 0.2f);
    EXPECT_NEAR(world.flight_volume().stats().bounds.max.y, 4, 0.3f);
    EXPECT_TRUE(view(start(bird(""), {"agents.bird.flying=true"}), "bird").flies);
}

TEST_F(Flyers, InAGroupStartApartAndNoLowerThanTheirHeight) {
    const World world = start(bird("flying = { height = 2 }\ncount = 60\n"));
    ASSERT_EQ(world.agents().size(), 60U);
    for (const AgentId one : world.agents()) {
        const Vec3 place = world.agent(one)->position;
        EXPECT_GT(place.y, 1.6f);
        EXPECT_LT(distance(place, {2, 2, 2}), 4);
        for (const AgentId other : world.agents())
            EXPECT_TRUE(one == other || distance(place, world.agent(other)->position) > 0.6f);
    }
}

TEST_F(Flyers, HaveTheirMistakesReportedByLine) {
    EXPECT_TRUE(fails_with(load(bird("flying = 3\n")), ":5: error: 'flying' must be true, false or a table"));
    EXPECT_TRUE(fails_with(load(bird("flying = { trust = 3 }\n")), "did you mean 'thrust'?"));
    EXPECT_TRUE(fails_with(load(bird("flying = true\nprofile = 'standard'\n")), ":6: error: 'bird' flies"));
    EXPECT_TRUE(fails_with(load(bird("flying = true\nturn_rate = 90\n")), ":6: error: 'bird' flies"));
    EXPECT_TRUE(fails_with(load(bird("flying = true\nheight = 3\n")), "flying = { height = 3 }"));
    EXPECT_TRUE(
        fails_with(load(bird("flying = true\nradius = 1\n[flight]\nradius = 0.5\n")), ":6: error: 'bird' is wider"));
    EXPECT_TRUE(fails_with(load(bird("flying = true\n") + std::string{one_guard} + "follows = 'bird'\n"),
                           ":9: error: 'bird' flies, so it leads no formation"));
    EXPECT_TRUE(fails_with(load(bird("flying = true\n"), {"agents.bird.position=[2,60,2]"}), "nearest free air"));
    EXPECT_TRUE(
        fails_with(load(bird("flying = true\n[flight]\ncell = 0.005\n")), ":6: error: the air cannot be baked"));

    must(load(bird("flying = { thrust = 1, damping = 2 }\ngo_to = [5, 60, 5]\n")));
    EXPECT_TRUE(warned(":6: warning: 'bird' cannot reach"));
    EXPECT_TRUE(warned("hold it to 0.5 m/s"));
    must(load("[flight]\n" + bird("")));
    EXPECT_TRUE(warned(":2: warning: no agent has 'flying'"));
}

TEST_F(Flyers, NeedTheLevelsTriangles) {
    folder.write("flat.map", "type octile\nheight 3\nwidth 3\nmap\n...\n...\n...\n");
    EXPECT_TRUE(fails_with(load(bird("flying = true\n"), {"level=flat.map"}), ":2: error: 'bird' flies, which needs"));
}

} // namespace
} // namespace troupe::scenario
