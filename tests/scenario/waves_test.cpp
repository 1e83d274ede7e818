// Waves from a scenario file alone, and the mistakes that can be made in their tables.
#include "fixture.h"

namespace troupe::scenario {
namespace {

constexpr std::string_view rats = R"(
[[weapons]]
name = "spit"
[[agents]]
name = "rat"
count = 0
position = "gate"
behavior = "keyed.xml"
height = 1
fighter = { weapons = ["spit"] }
[waves]
template = "rat"
types = "rats.csv"
grid = [[1, 0, 1], [9, 0, 9]]
spacing = 2
budget = 6
last = 2
smallest = 0.5
stats = [{ name = "health" }, { name = "speed" }, { name = "pace" }]
traits = [{ name = "word", options = ["squeak", "hiss"] }]
targets = [{ name = "foe" }]
carriers = [{ name = "spit" }]
effects = [{ name = "poison", size = [1, 2], seconds = 3 }]
)";

class Waves : public ScenarioTest {
protected:
    void SetUp() override {
        ScenarioTest::SetUp();
        folder.write("rats.csv", "Type;Health;Speed;Pace\nsmall;2;1,5;7\nbig;4-8;0,5;7\n");
    }
};

TEST_F(Waves, GiveEachItsOwnBodyKeysAndSkillAndEndWithTheLastEnemy) {
    World world = start(rats);
    world.step();
    ASSERT_EQ(world.events().wave_starts.size(), 1U);
    ASSERT_GE(world.agents().size(), 2U);
    for (const AgentId rat : world.agents()) {
        const Description traits = *must(world.describe(rat)).find("traits");
        const bool is_small = traits.find("breed")->value == "small";
        const combat::FighterView fighter = world.combat().fighter(rat).value();
        EXPECT_EQ(fighter.max_health == 2, is_small);
        EXPECT_FLOAT_EQ(fighter.body.height, 0.5f + fighter.max_health / 16);
        EXPECT_EQ(world.agent(rat)->max_speed, is_small ? 1.5f : 0.5f);
        EXPECT_EQ(must(world.key(rat, "pace")), brain::Value{7.0f});
        EXPECT_EQ(must(world.key(rat, "word")).text(), traits.find("word")->value);
        EXPECT_EQ(world.combat().ready_skill(rat, "poison")->dose.seconds, 3);
    }
    std::size_t ends = 0;
    for (int tick = 0; tick < 30; ++tick) {
        for (const AgentId rat : world.agents()) world.hurt(rat, 99);
        world.step();
        ends += world.events().wave_ends.size();
    }
    EXPECT_EQ(ends, 2U);
    EXPECT_TRUE(world.waves()->is_over);
}

TEST_F(Waves, MistakesAreToldWithTheirPlace) {
    for (const auto& [setting, message] : {std::pair{"waves.template=rats", "no [[agents]] table 'rats'"},
                                           {"waves.carriers.0.name=spat", "no weapon 'spat'"},
                                           {"waves.effects.0.name=poisson", "did you mean 'poison'"},
                                           {"waves.effects.0.name=heal", "needs an effect that harms"},
                                           {"waves.effects.0.size=[1,2,3]", "a number, or [least, most]"},
                                           {"waves.types=mice.csv", "there is no file"},
                                           {"waves.grid=[[50,0,50],[60,0,60]]", "at least one point"},
                                           {"waves.points=['gates']", "did you mean 'gate'"},
                                           {"waves.first=3", "comes before the first"},
                                           {"agents.rat.leads=true", "needs a squad"},
                                           {"agents.rat.fighter.moves=['bite']", "no move 'bite'"},
                                           {"sectors=[{corners=[[0,0,0],[1,1,1]],link='door'}]", "no link 'door'"}})
        EXPECT_TRUE(fails_with(load(rats, {setting}), message)) << setting;
    folder.write("rats.csv", "Type,Health,Speed,Pace\nsmall,2,fast,7\n");
    EXPECT_TRUE(fails_with(load(rats), "rats.csv:2"));
}

} // namespace
} // namespace troupe::scenario
