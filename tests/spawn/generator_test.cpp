#include "enemies.h"

#include <map>
#include <set>

namespace troupe::spawn {
namespace {

using test::enemies;
using test::fails_with;
using test::must;

bool holds(Span span, float value, float factor = 1) {
    return value >= span.min * factor && value <= span.max * factor;
}

TEST(Generator, TenThousandStayWithinTheirTableAndHaveNoForbiddenSkill) {
    const GeneratorDef def = enemies();
    const Generator generator = must(Generator::create(def));
    Random random{7};
    std::map<int, int> by_points;
    std::map<std::string, int> by_type;
    std::set<std::array<std::uint32_t, 4>> kinds;
    for (int i = 0; i < 10'000; ++i) {
        const Individual one = generator.roll(random);
        const ArchetypeDef& archetype = def.archetypes.at(one.archetype.value());
        for (std::size_t stat = 0; stat < def.stats.size(); ++stat) {
            ASSERT_TRUE(holds(def.types.at(one.type).stats[stat], one.stats.at(stat),
                              archetype.stat == def.stats[stat].name ? archetype.factor : 1));
        }
        const Skill skill = one.skill.value();
        const TargetDef& target = def.targets.at(skill.target);
        const EffectDef& effect = def.effects.at(skill.effect);
        const std::vector<std::string>& reached = def.carriers.at(skill.carrier).targets;
        ASSERT_EQ(effect.helps, target.is_friend);
        ASSERT_TRUE(reached.empty() || std::ranges::count(reached, target.name) == 1);
        ASSERT_TRUE(holds(effect.size, skill.size) && holds(effect.seconds, skill.seconds));
        ++by_points[one.points];
        ++by_type[def.types[one.type].name];
        kinds.insert({skill.target, skill.carrier, skill.effect, one.traits.at(0)});
    }
    EXPECT_EQ(kinds.size(), 3U * (3 + 3 + 2 + 4)) << "every skill that is allowed, with every movement";
    EXPECT_EQ(by_points.size(), 5U);
    for (int points = 1; points <= 5; ++points) EXPECT_NEAR(by_points[points], 2000, 250);
    EXPECT_NEAR(by_type["fast"], 5000, 200);
    EXPECT_EQ(by_type["unused"], 0);
}

TEST(Generator, TheBetterAreWorthNoLess) {
    const Generator generator =
        must(Generator::create({.stats = {{"health"}, {"cooldown", -1}}, .types = {{"any", {{10, 90}, {1, 3}}}}}));
    Random random{1};
    for (int i = 0; i < 2000; ++i) {
        const Individual one = generator.roll(random);
        const Individual other = generator.roll(random);
        const bool is_better = one.stats[0] >= other.stats[0] && one.stats[1] <= other.stats[1];
        ASSERT_TRUE(!is_better || one.points >= other.points);
        ASSERT_TRUE(!one.skill && !one.archetype);
    }
}

TEST(Generator, KeepsToAWishEvenIfNobodyIsSoWeak) {
    GeneratorDef def = enemies();
    def.archetypes[1].factor = 1000;
    const Generator generator = must(Generator::create(def));
    Random random{1};
    for (std::uint32_t i = 0; i < 90; ++i) {
        const Individual one = generator.roll(random, {i % 3, 1});
        ASSERT_TRUE(one.archetype == i % 3 && one.points == 1);
    }
    EXPECT_LT(generator.roll(random, {.archetype = 99}).archetype.value(), 3U);
}

TEST(Generator, RefusesADefinitionThatCannotAlwaysBeRolled) {
    const auto refuses = [](const auto& change, std::string_view cause) {
        GeneratorDef def = enemies();
        change(def);
        return fails_with(Generator::create(def), cause);
    };
    EXPECT_TRUE(refuses([](auto& def) { def.archetypes[0].stat = "sped"; }, "did you mean 'speed'"));
    EXPECT_TRUE(refuses([](auto& def) { def.effects.pop_back(); }, "'player' needs an effect that harms"));
    EXPECT_TRUE(refuses([](auto& def) { def.carriers.pop_back(); }, "no carrier reaches the target 'self'"));
    EXPECT_TRUE(refuses([](auto& def) { def.types.clear(); }, "some type must have a weight"));
    EXPECT_TRUE(refuses([](auto& def) { def.types[0].stats.pop_back(); }, "has 3 stats, and not 4"));
    EXPECT_TRUE(refuses([](auto& def) { def.types[1].name = "fast"; }, "more than one type is named 'fast'"));
    EXPECT_TRUE(refuses([](auto& def) { def.effects[0].size = {3, 2}; }, "above its most"));
    EXPECT_TRUE(refuses([](auto& def) { def.types[0].weight = -1; }, "weight"));
}

} // namespace
} // namespace troupe::spawn
