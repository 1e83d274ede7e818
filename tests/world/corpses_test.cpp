// Corpses and their revival, and what effects and moves do to a body.
#include "support/stage.h"

namespace troupe {
namespace {

using test::must;

class Corpses : public testing::Test {
protected:
    Corpses() {
        must(stage.world.add_template(
            {{.name = "ghoul",
              .faction = "dead",
              .behavior = test::tree_of(R"(<Sequence><WaitFor message="OnDeath"/><SetState state="lies"/>
                                       <WaitFor message="OnRevived"/><SetState state="rises"/></Sequence>)"),
              .fighter = combat::FighterDef{.respawn = 2, .remains = 10}}}));
        ghoul = must(stage.world.spawn_from("ghoul"));
        stage.step();
    }
    void kill() {
        stage.world.hurt(ghoul, 5);
        stage.run(0.2f);
    }

    test::Stage stage{test::baked(test::floor_with({}, 12)),
                      {.combat = {.moves = {{.name = "leap", .active = 0.5f, .advance = 30}}}}};
    AgentId ghoul;
};

TEST_F(Corpses, LieUnseenAndInNobodysWayUntilTheirTimeIsUpAndThenRespawn) {
    kill();
    EXPECT_TRUE(stage.view(ghoul).is_corpse);
    EXPECT_EQ(stage.view(ghoul).state, "lies");
    const AgentId walker = stage.send({.name = "walker", .position = {0, 0, -3}, .faction = "living"}, {0, 0, 3});
    must(stage.world.make_noise({}, 30));
    for (int tick = 0; tick < 180; ++tick) {
        stage.step();
        ASSERT_NEAR(stage.view(walker).position.x, 0, 0.001f);
    }
    EXPECT_EQ(stage.count("walker arrives"), 1);
    EXPECT_EQ(stage.count("walker sees"), 0);
    stage.run(4);
    EXPECT_FALSE(stage.world.find("ghoul-1"));
    stage.run(2);
    EXPECT_TRUE(stage.world.combat().body(stage.world.find("ghoul-1")));
}

TEST_F(Corpses, CanBeRevivedAfterASaveAndDoNotAlsoRespawn) {
    EXPECT_FALSE(stage.world.revive(ghoul));
    kill();
    must(stage.world.load(stage.world.save()));
    stage.run(5);
    ASSERT_TRUE(stage.world.revive(ghoul, 0.5f));
    stage.step();
    EXPECT_EQ(stage.world.events().revivals.size(), 1U);
    stage.world.move_to(ghoul, {5, 0, 0});
    stage.run(20);
    EXPECT_EQ(stage.count("ghoul-1 rises"), 1);
    EXPECT_EQ(stage.count("ghoul-1 arrives"), 1);
    EXPECT_EQ(stage.world.combat().fighter(ghoul)->health, 0.5f);
    EXPECT_EQ(stage.world.agents().size(), 1U);
}

TEST_F(Corpses, ASlowedWalkerGetsItsSpeedBackEvenThroughDeath) {
    stage.world.move_to(ghoul, {0, 0, 11});
    stage.world.afflict(ghoul, {combat::Effect::slow, 0.5f, 2});
    stage.run(1);
    EXPECT_NEAR(length(stage.view(ghoul).velocity), 0.7f, 0.01f);
    must(stage.world.load(stage.world.save()));
    stage.run(2);
    EXPECT_NEAR(length(stage.view(ghoul).velocity), 1.4f, 0.01f);
    stage.world.afflict(ghoul, {combat::Effect::haste, 1, 60});
    stage.run(0.5f);
    EXPECT_FLOAT_EQ(stage.view(ghoul).max_speed, 2.8f);
    kill();
    stage.world.revive(ghoul);
    stage.step();
    EXPECT_FLOAT_EQ(stage.view(ghoul).max_speed, 1.4f);
}

TEST_F(Corpses, AMoveCarriesItsFighterOnlyAsFarAsTheGroundGoes) {
    const AgentId leaper = stage.spawn({.position = {4, 0, 0}, .fighter = combat::FighterDef{.moves = {"leap"}}});
    must(stage.world.fight(leaper, {.perform = "leap"}));
    stage.run(1);
    EXPECT_NEAR(stage.view(leaper).position.z, 11.6f, 0.2f);
    EXPECT_TRUE(test::fails_with(stage.world.fight(leaper, {.perform = "fly"}), "no move of the kind 'fly'"));
}

} // namespace
} // namespace troupe
