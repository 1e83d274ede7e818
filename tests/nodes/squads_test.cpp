// Squads that share roles, places and targets, and the delay of a reaction.
#include "once.h"

#include <set>

namespace troupe {
namespace {

using test::must;

class Squad : public testing::Test {
protected:
    std::vector<AgentId> muster(int count, const std::string& tree, const std::string& squad = "alpha") {
        std::vector<AgentId> members(count);
        const brain::Tree behavior = test::tree_of(tree);
        for (AgentId& member : members) {
            member = stage.spawn({.position = {static_cast<float>(stage.world.agents().size()) - 8, 0, 0},
                                  .faction = "red",
                                  .senses = {.field_of_view = 360},
                                  .behavior = behavior,
                                  .fighter = combat::FighterDef{},
                                  .squad = squad,
                                  .leads = &member == members.data()});
        }
        return members;
    }
    std::multiset<std::string> values_of(std::string_view key) const {
        std::multiset<std::string> values;
        for (const AgentId agent : stage.world.agents()) {
            const Result<brain::Value> value = stage.world.key(agent, key);
            if (!value || !value->is_set()) continue;
            const auto* const other = value->get_if<EntityId>();
            values.emplace(other != nullptr ? std::string{stage.world.name(*other)} : value->text());
        }
        return values;
    }

    using Values = std::multiset<std::string>;
    test::Stage stage{test::open_floor()};
};

TEST_F(Squad, EachRoleHasOneHolderAndTheFirstAreAlwaysFilled) {
    const std::string tree =
        R"(<TakeRole roles="lead flank flank" when="!is_hurt" role="{role}"><AlwaysRunning/></TakeRole>)";
    const std::vector<AgentId> members = muster(4, tree);
    muster(1, tree, "bravo");
    stage.run(0.2f);
    EXPECT_EQ(values_of("role"), (Values{"lead", "lead", "flank", "flank"}));
    stage.world.hurt(members[0], 9);
    must(stage.world.set_key(members[1], "is_hurt", true));
    stage.run(0.2f);
    EXPECT_EQ(values_of("role"), (Values{"lead", "lead", "flank"}));
}

TEST_F(Squad, OnlyOneGetsASpotUntilItLetsGo) {
    muster(3, R"(<Sequence><RetryUntilSuccessful num_attempts="-1">
        <ClaimSpot spot="1, 0, 1"><Sequence><Log message="in"/><Wait seconds="1"/><Log message="out"/></Sequence></ClaimSpot>
        </RetryUntilSuccessful><AlwaysRunning/></Sequence>)");
    stage.run(4);
    ASSERT_EQ(stage.story.size(), 6U);
    for (std::size_t i = 0; i < 6; ++i) EXPECT_TRUE(stage.story[i].ends_with(i % 2 == 0 ? "in" : "out"));
}

TEST_F(Squad, SpreadsEvenlyOverItsTargetsAsTheyComeAndGo) {
    muster(12, R"(<ShareTargets tag="hero" target="{target}"><AlwaysRunning/></ShareTargets>)");
    const auto enter = [&](const std::string& name, float z) {
        return stage.spawn({.name = name, .position = {0, 0, z}, .faction = "blue"});
    };
    const AgentId first = enter("hero-1", 3);
    enter("hero-2", 9);
    enter("squire", 2);
    stage.run(2);
    EXPECT_EQ(values_of("target").count("hero-1"), 6U);
    EXPECT_EQ(values_of("target").count("hero-2"), 6U);
    enter("hero-3", -6);
    stage.run(3);
    for (const char* name : {"hero-1", "hero-2", "hero-3"}) EXPECT_EQ(values_of("target").count(name), 4U);
    must(stage.world.despawn(first));
    stage.run(0.2f);
    EXPECT_EQ(values_of("target").count("hero-3"), 6U);
}

TEST_F(Squad, HearsOfItsLeadersFall) {
    const std::vector<AgentId> members = muster(3, R"(<Squad leader="{leader}" size="{size}">
        <Sequence><WaitFor message="OnLeaderDown"/><SetState state="flees"/><AlwaysRunning/></Sequence></Squad>)");
    stage.world.hurt(members[2], 9);
    stage.run(0.5f);
    EXPECT_EQ(values_of("size"), (Values{"2", "2"}));
    EXPECT_EQ(values_of("leader").size(), 2U);
    EXPECT_EQ(stage.view(members[1]).state, "");
    stage.world.hurt(members[0], 9);
    stage.run(0.5f);
    EXPECT_EQ(stage.view(members[1]).state, "flees");
    EXPECT_TRUE(values_of("leader").empty());
}

TEST(ReactionDelay, PassesEveryTurnOnLateAndInOrder) {
    test::Stage stage{test::open_floor()};
    const AgentId agent = stage.spawn({.behavior = test::tree_of(R"(
        <ReactionDelay when="is_so == true" seconds="0.3" result="{seems_so}"><AlwaysRunning/></ReactionDelay>)")});
    Random random{5};
    std::vector<bool> truths(9, false);
    for (int tick = 0; tick < 400; ++tick) {
        truths.push_back(tick % 2 == 0 && random.chance(0.4f) ? !truths.back() : static_cast<bool>(truths.back()));
        must(stage.world.set_key(agent, "is_so", static_cast<bool>(truths.back())));
        stage.step();
        ASSERT_EQ(must(stage.world.key(agent, "seems_so")), brain::Value{static_cast<bool>(truths[tick])}) << tick;
    }
}

} // namespace
} // namespace troupe
