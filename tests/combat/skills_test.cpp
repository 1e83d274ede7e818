// Skills, timed effects, and the ways in which a shot can travel.
#include "gallery.h"
#include "support/property.h"

namespace troupe::combat {
namespace {

constexpr std::size_t effect_count = enum_names(Effect{}).size();

Mark mark_on(const Gallery& gallery, AgentId agent) { return {gallery.combat.body(agent)->chest(), {}, agent}; }

TEST(Effects, PoisonAndHealingComeInEqualPartsOnceASecond) {
    Gallery gallery{{}, {.health = 100}};
    ASSERT_TRUE(gallery.combat.afflict(gallery.target, {Effect::poison, 30, 3}, gallery.shooter));
    gallery.wait(1.5f);
    EXPECT_FLOAT_EQ(gallery.health(gallery.target), 80);
    gallery.wait(5);
    EXPECT_FLOAT_EQ(gallery.health(gallery.target), 70);
    ASSERT_EQ(gallery.hits.size(), 3U);
    EXPECT_EQ(gallery.hits[0].by_name, "shooter");
    EXPECT_TRUE(gallery.combat.afflicted().empty());

    gallery.combat.afflict(gallery.target, {Effect::heal, 50, 0});
    gallery.wait(0.1f);
    EXPECT_FLOAT_EQ(gallery.health(gallery.target), 100);
    EXPECT_FALSE(gallery.combat.afflict(gallery.target, {Effect::heal, -1, 0}));
}

TEST(Effects, ChangeTheDamageThatIsDealtAndTaken) {
    for (const auto& [effect, on_shooter, damage] : {std::tuple{Effect::empower, true, 0.15f},
                                                     {Effect::weaken, true, 0.05f},
                                                     {Effect::shield, false, 0.05f},
                                                     {Effect::expose, false, 0.15f}}) {
        Gallery gallery{{}};
        gallery.combat.afflict(on_shooter ? gallery.shooter : gallery.target, {effect, 0.5f, 1});
        gallery.step();
        gallery.fire(0);
        gallery.wait(1);
        gallery.fire(0);
        ASSERT_EQ(gallery.hits.size(), 2U);
        EXPECT_FLOAT_EQ(gallery.hits[0].damage, damage) << name_of(effect);
        EXPECT_FLOAT_EQ(gallery.hits[1].damage, 0.1f) << name_of(effect);
    }
}

TEST(Effects, DoNotAddUpAndLastTheirTicks) {
    Gallery gallery{{}};
    gallery.combat.afflict(gallery.target, {Effect::slow, 0.5f, 1});
    gallery.combat.afflict(gallery.target, {Effect::slow, 0.2f, 9});
    gallery.combat.afflict(gallery.target, {Effect::haste, 0.5f, 1});
    int ticks = 0;
    for (gallery.step(); gallery.combat.pace(gallery.target) == 0.75f; gallery.step()) ++ticks;
    EXPECT_EQ(ticks, 30);
    EXPECT_EQ(gallery.combat.pace(gallery.target), 1);
}

TEST(Skills, NeverHelpAFoeOrHarmAFriend) {
    test::for_all(200, [](std::uint64_t seed) {
        Random random{seed};
        const std::array carriers{WeaponDef{}, WeaponDef{.speed = 10, .homing = 90}, WeaponDef{.speed = 10, .blast = 4},
                                  WeaponDef{.aura = 12}};
        const auto effect = static_cast<Effect>(random.below(effect_count));
        Gallery gallery{carriers[random.below(carriers.size())]};
        const AgentId caster = gallery.add("caster", 1, {3, 0, 0}, {.skills = {{"spell", "gun", {effect, 0.3f, 5}}}});
        std::vector<AgentId> friends{gallery.shooter, caster};
        std::vector<AgentId> foes{gallery.target};
        for (std::uint32_t i = 0; i < 8; ++i) {
            (i % 2 == 0 ? friends : foes)
                .push_back(gallery.add(std::to_string(i), 1 + i % 2, {random.between(1, 5), 0, random.between(2, 8)}));
        }
        RC_ASSERT(gallery.combat.cast(caster, "spell", mark_on(gallery, helps(effect) ? friends.back() : foes.back())));
        gallery.wait(2);
        const auto is_under_it = [&](AgentId agent) { return gallery.combat.size_of(agent, effect) > 0; };
        RC_ASSERT(std::ranges::any_of(helps(effect) ? friends : foes, is_under_it));
        RC_ASSERT(std::ranges::none_of(helps(effect) ? foes : friends, is_under_it));
        for (const Hit& hit : gallery.hits) RC_ASSERT(!helps(effect) && std::ranges::count(foes, hit.agent) == 1);
    });
}

TEST(Skills, WaitForTheirCooldownAndKeepToTheirRange) {
    Gallery gallery{{.range = 8, .rate = 0.5f}};
    const AgentId caster = gallery.add("caster", 1, {3, 0, 5}, {.skills = {{"hex", "gun", {Effect::slow, 0.3f, 1}}}});
    const AgentId far = gallery.add("far", 2, {3, 0, 20});
    EXPECT_FALSE(gallery.combat.cast(caster, "hex", mark_on(gallery, far)));
    EXPECT_FALSE(gallery.combat.cast(caster, "hex", {}));
    EXPECT_FALSE(gallery.combat.cast(caster, "charm", mark_on(gallery, gallery.target)));
    for (int tick = 0; tick < 150; ++tick) {
        gallery.combat.cast(caster, {}, mark_on(gallery, gallery.target));
        gallery.step();
    }
    EXPECT_EQ(gallery.shots.size(), 3U);
    EXPECT_TRUE(fails_with(gallery.combat.check(FighterDef{.skills = {{.carrier = "gum"}}}), "did you mean 'gun'"));
}

TEST(Projectiles, OnlyThoseThatHomeFollowATargetThatStepsAside) {
    for (const float homing : {0.0f, 90.0f}) {
        Gallery gallery{{.speed = 8, .homing = homing}};
        gallery.fire(0);
        gallery.combat.set_body(gallery.target, {{3, 0, 10}});
        gallery.wait(3);
        EXPECT_EQ(gallery.hits.size(), homing > 0 ? 1U : 0U);
    }
}

TEST(Projectiles, ALobGoesOverAWallThatStopsTheFlatArc) {
    for (const bool lobs : {false, true}) {
        Gallery gallery{{.speed = 14, .gravity = 9.8f, .lobs = lobs}};
        gallery.ground.wall = 5;
        gallery.ground.wall_height = 4;
        gallery.fire(0);
        gallery.wait(4);
        EXPECT_EQ(gallery.hits.size(), lobs ? 1U : 0U);
    }
}

TEST(Projectiles, ThreatenAllOnTheirPathButFriendsAndThoseBehindAWall) {
    Gallery gallery{{.speed = 20, .passes_friends = true}};
    gallery.ground.wall = 15;
    gallery.add("friend", 1, {0, 0, 5});
    gallery.add("beside", 2, {1, 0, 8});
    gallery.add("sheltered", 2, {0, 0, 16});
    const AgentId behind = gallery.add("behind", 2, {0, 0, 13});
    gallery.fire(0);
    std::vector<AgentId> threatened;
    std::ranges::transform(gallery.combat.events().threats, std::back_inserter(threatened), &Threat::agent);
    EXPECT_EQ(threatened, (std::vector{gallery.target, behind}));
    gallery.wait(1);
    ASSERT_EQ(gallery.hits.size(), 1U);
    EXPECT_EQ(gallery.hits[0].agent, gallery.target);
}

TEST(Fighters, CanHaveADamageOfTheirOwnAndBeImmortalOrRevived) {
    Gallery gallery{{.speed = 1}, {.immortal = true}};
    const AgentId mortal = gallery.add("mortal", 2, {5, 0, 10});
    const AgentId giant = gallery.add("giant", 1, {5, 0, 0}, {.weapons = {"gun"}, .damage = 3, .projectile_speed = 50});
    for (const AgentId victim : {gallery.target, mortal}) {
        gallery.combat.fire(giant, gallery.combat.aim(giant, gallery.combat.body(victim)->chest()).value());
        gallery.wait(0.4f);
    }
    ASSERT_EQ(gallery.hits.size(), 2U);
    EXPECT_EQ(gallery.hits[1].force, 3);
    EXPECT_EQ(gallery.health(gallery.target), 1);
    EXPECT_FALSE(gallery.combat.revive(gallery.target));
    EXPECT_TRUE(gallery.combat.revive(mortal, 0.5f));
    EXPECT_EQ(gallery.health(mortal), 0.5f);
}

} // namespace
} // namespace troupe::combat
