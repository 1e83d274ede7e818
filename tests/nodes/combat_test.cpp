// The nodes with which a fighter looks after its weapons and its body.
#include "once.h"

namespace troupe {
namespace {

using test::must;
using test::once;

class Fighter : public testing::Test {
protected:
    AgentId spawn(const std::string& name, const brain::Tree& tree) {
        return stage.spawn({.name = name,
                            .position = {3 * static_cast<float>(stage.world.agents().size()), 0, 0},
                            .behavior = tree,
                            .fighter = combat::FighterDef{.weapons = {"gun", "knife"}}});
    }
    combat::FighterView view(AgentId id) const {
        return stage.world.combat().fighter(id).value_or(combat::FighterView{});
    }

    test::Stage stage{test::open_floor(),
                      {.combat = {{{.name = "gun", .magazine = 3, .spare = 1, .reload = 1, .noise = 0},
                                   {.name = "knife"},
                                   {.name = "bow"}}}}};
};

TEST_F(Fighter, ReloadTakesItsTimeAndFailsWithAFullMagazineOrNothingToSpare) {
    const AgentId id = spawn("a", test::tree_of(R"(<Sequence><WaitFor message="Go"/>
        <IfThenElse><Reload/><Log message="succeeds"/><Log message="fails"/></IfThenElse></Sequence>)"));
    const auto reloads = [&](bool fires_first) {
        if (fires_first) must(stage.world.fight(id, {.fire = Vec3{0, 0, 1}}));
        stage.run(0.5f);
        stage.story.clear();
        stage.world.send_message(id, "Go");
        stage.run(0.9f);
        EXPECT_EQ(stage.count("a succeeds"), 0);
        stage.run(0.2f);
        EXPECT_EQ(stage.story.size(), 1U);
        return stage.count("a succeeds") == 1;
    };
    EXPECT_FALSE(reloads(false));
    EXPECT_TRUE(reloads(true));
    EXPECT_TRUE(view(id).loaded == 3 && view(id).spare == 0);
    EXPECT_FALSE(reloads(true));
    EXPECT_EQ(view(id).loaded, 2);
}

TEST_F(Fighter, DrawTakesOnlyAWeaponThatItCarries) {
    const AgentId armed = spawn("a", once(R"(<Draw weapon="knife"/>)"));
    const AgentId wishful = spawn("b", once(R"(<Draw weapon="bow"/>)"));
    stage.step();
    EXPECT_EQ(stage.story, (std::vector<std::string>{"a succeeds", "b fails"}));
    const std::vector<combat::WeaponDef>& weapons = stage.world.combat().rules().weapons;
    EXPECT_EQ(view(armed).weapon, &weapons.at(1));
    EXPECT_EQ(view(wishful).weapon, &weapons.at(0));
}

TEST_F(Fighter, JumpLiftsTheBodyThatShotsMeetAndFailsInTheAirOrForACivilian) {
    const AgentId id = spawn("a", once("<Jump/>"));
    spawn("b", once(R"(<Sequence><ForceSuccess><Jump/></ForceSuccess><Wait seconds="0.1"/><Jump/></Sequence>)"));
    stage.spawn({.name = "c", .position = {0, 0, 5}, .behavior = once("<Jump/>")});
    stage.run(0.3f);
    EXPECT_EQ(stage.story, (std::vector<std::string>{"a succeeds", "c fails", "b fails"}));
    EXPECT_GT(view(id).body.feet.y, 0.3f);
    EXPECT_NEAR(stage.view(id).position.y, 0, 0.01f);
    stage.run(2);
    EXPECT_NEAR(view(id).body.feet.y, 0, 0.01f);
}

TEST_F(Fighter, CryEnginesAdjustCoverStanceCrouchesForItsTimeInCoverAndFailsElsewhere) {
    const brain::Tree tree = must(brain::compile(R"(<BehaviorTree><Root><Sequence><Selector>
        <Sequence><AdjustCoverStance duration="1" variation="0.5"/><Log message="succeeds"/></Sequence>
        <Log message="fails"/></Selector><Halt/></Sequence></Root></BehaviorTree>)",
                                                 nodes::standard_nodes()));
    const AgentId covered = spawn("a", tree);
    const AgentId exposed = spawn("b", tree);
    for (const AgentId id : {covered, exposed}) must(stage.world.set_key(id, "Cover", Vec3{1, 0, 0}));
    stage.run(0.99f);
    EXPECT_EQ(stage.story, std::vector<std::string>{"b fails"});
    EXPECT_EQ(stage.view(covered).stance, motion::Stance::crouch);
    EXPECT_EQ(stage.view(exposed).stance, motion::Stance::stand);
    EXPECT_TRUE(stage.run_until("a succeeds", 0.55));
}

/// The weapon of each shot that one of CryEngine's nodes fires in three seconds at a target in plain view.
std::vector<std::string> shots_of(const std::string& node, Report* warnings = nullptr) {
    test::Stage stage{test::open_floor(),
                      {.combat = {{{.name = "gun", .damage = 0.5f, .burst = 3},
                                   {.name = "frag", .rate = 0.1f},
                                   {.name = "smoke", .rate = 0.1f},
                                   {.name = "melee", .rate = 0.1f},
                                   {.name = "secondary", .rate = 0.1f}}}}};
    const std::string source =
        "<BehaviorTree><Root><MonitorCondition condition='HasTarget'/>" + node + "<Halt/></Root></BehaviorTree>";
    stage.spawn({.faction = "a",
                 .behavior = must(brain::compile(source, nodes::standard_nodes(), {}, warnings)),
                 .fighter = combat::FighterDef{.weapons = {"gun", "frag", "smoke", "melee", "secondary"}}});
    stage.spawn({.position = {0, 0, 5}, .faction = "b", .fighter = combat::FighterDef{.immortal = true}});
    std::vector<std::string> shots;
    while (stage.world.time() < 3) {
        stage.step();
        for (const combat::Shot& shot : stage.world.events().combat.shots) shots.push_back(shot.weapon->name);
    }
    return shots;
}

TEST(FireModes, ChooseTheWeaponOrASingleBurstAndKillDrawsAWarning) {
    using Shots = std::vector<std::string>;
    EXPECT_EQ(shots_of("<Shoot fireMode='Secondary' duration='2'/>"), Shots{"frag"});
    EXPECT_EQ(shots_of("<Shoot fireMode='SecondarySmoke' duration='2'/>"), Shots{"smoke"});
    EXPECT_EQ(shots_of("<Shoot fireMode='Melee' duration='2'/>"), Shots{"melee"});
    EXPECT_EQ(shots_of("<Move to='Target' fireMode='MeleeForced'/>"), Shots{"melee"});
    EXPECT_EQ(shots_of("<FlyShoot useSecondaryWeapon='1'/>"), Shots{"secondary"});
    EXPECT_EQ(shots_of("<Shoot fireMode='BurstOnce' duration='2'/><Melee/>"), (Shots{"gun", "gun", "gun", "melee"}));
    Report warnings;
    EXPECT_GT(shots_of("<Shoot fireMode='Kill' duration='2'/>", &warnings).size(), 3U);
    EXPECT_EQ(warnings.diagnostics().size(), 1U);
}

} // namespace
} // namespace troupe
