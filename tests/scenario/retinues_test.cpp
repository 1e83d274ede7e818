// `formation` and `follows`.
#include "fixture.h"

namespace troupe::scenario {
namespace {

std::string agent(const std::string& name, const std::string& more) {
    return "[[agents]]\nname = '" + name + "'\nposition = [5, 0, 3]\n" + more + "\n";
}

TEST_F(ScenarioTest, AGroupFollowsALeaderThatComesLaterInTheFile) {
    World world = start(agent("guard", "count = 2\nfollows = 'captain'") +
                        agent("captain", "go_to = [5, 0, 8]\nformation = { shape = 'custom', places = "
                                         "[{ right = 2, back = 1 }, { right = 2, back = 3 }] }"));
    run(world, 15);
    for (const char* name : {"guard-1", "guard-2"}) {
        EXPECT_EQ(view(world, name).leader, world.find("captain"));
        EXPECT_NEAR(view(world, name).position.x, 3, 0.4f);
    }
}

TEST_F(ScenarioTest, MistakesInFormationsHaveLinesAndSuggestions) {
    const std::string captain = agent("captain", "");
    EXPECT_TRUE(fails_with(load(agent("a", "follows = 'captian'") + captain), "s.toml:5"));
    EXPECT_TRUE(fails_with(load(agent("a", "follows = 'captian'") + captain), "'captain'"));
    EXPECT_TRUE(fails_with(load(agent("a", "formation = { shape = 'wedg' }")), "wedge"));
    EXPECT_TRUE(fails_with(load(agent("a", "formation = { spacing = 0 }")), "spacing"));
    EXPECT_TRUE(fails_with(load(agent("a", "formation = { shape = 'custom' }")), "needs 'places'"));
    EXPECT_TRUE(fails_with(load(agent("a", "follows = 'b'") + agent("b", "follows = 'a'")), "circle"));
    EXPECT_TRUE(fails_with(load(agent("a", "count = 2\nfollows = 'a-1'")), "circle"));
    EXPECT_TRUE(fails_with(load(agent("a", "follows = 'captain'\ngo_to = 'gate'") + captain), "'go_to'"));
    EXPECT_TRUE(fails_with(load(agent("a", "count = 300\nfollows = 'captain'") + captain), "at most 256"));
}

} // namespace
} // namespace troupe::scenario
