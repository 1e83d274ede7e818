// Moves and blades, with no world.
#include "gallery.h"
#include "support/property.h"

#include <map>

namespace troupe::combat {
namespace {

Rules fencing() {
    const std::vector<BladePose> sweep{{{0, 1.2f, 0}, 80, 0}, {{0, 1.2f, 0}, -80, 0}};
    return {.moves = {
                {.name = "attack",
                 .wind_up = 0.2f,
                 .active = 0.1f,
                 .recovery = 0.3f,
                 .cooldown = 1,
                 .damage = 1,
                 .swing = sweep,
                 .inflicts = "flinch",
                 .next = "again",
                 .notifies = {{"swish", 0.15f}}},
                {.name = "again", .kind = "attack", .wind_up = 0.1f, .active = 0.1f, .damage = 1, .swing = sweep},
                {.name = "thrust",
                 .active = 0.5f,
                 .damage = 1,
                 .swing = {{{0, 1.2f, 0}, 0, 0}},
                 .advance = 5,
                 .steady = true},
                {.name = "dodge",
                 .wind_up = 0.05f,
                 .active = 0.25f,
                 .recovery = 0.2f,
                 .invulnerable = true,
                 .cancels = true},
                {.name = "block", .active = 0.6f, .guard = 120, .inflicts = "flinch"},
                {.name = "flinch", .active = 0.5f, .advance = 0.3f, .steered = true},
            }};
}

/// `a` stands at the origin and faces along z. `b` faces it.
struct Ring {
    explicit Ring(Vec3 other = {0, 0, 1.2f}, int tick_rate = 60) : clock{.now = 1, .tick_rate = tick_rate} {
        a = add("a", {}, {0, 1});
        b = add("b", other, normalized(flat(-other)));
    }
    AgentId add(std::string_view name, Vec3 feet, Vec2 facing) {
        const AgentId agent = must(entities.create(name));
        combat.add(agent, {.health = 9, .moves = {"attack", "thrust", "dodge", "block"}},
                   {.name = entities.name(agent), .side = agent.index});
        combat.set_body(agent, {feet}, facings[agent] = facing);
        return agent;
    }
    void step() {
        for (const Stride& stride : combat.advance_moves(clock))
            combat.set_body(stride.agent, {feet(stride.agent) + lift(stride.offset)}, facings[stride.agent]);
        combat.step(clock, ground, [](std::uint32_t side, std::uint32_t other) { return side == other; });
        const Events events = combat.events();
        hits += events.hits.size();
        for (const MoveEvent& event : events.moves)
            story.push_back(std::string{entities.name(event.agent)} + ' ' + event.move->name);
        for (const MoveEvent& event : events.notifies)
            story.push_back(event.notify->name + ' ' + std::to_string(clock.now));
        if (!events.blocks.empty()) story.emplace_back("deflected");
        ++clock.now;
    }
    void wait(float seconds) {
        for (Tick left = clock.ticks(seconds); left > 0; --left) step();
    }
    Vec3 feet(AgentId agent) const { return combat.body(agent)->feet; }

    Entities entities;
    Combat combat{fencing()};
    Ground ground;
    Clock clock;
    AgentId a;
    AgentId b;
    std::map<AgentId, Vec2> facings;
    std::size_t hits = 0;
    std::vector<std::string> story;
};

using Story = std::vector<std::string>;

TEST(Blades, ASwingHitsEachInItsArcOnceAtAnyTickRateAndNobodyElse) {
    test::for_all(300, [](std::uint64_t seed) {
        Random random{seed};
        const float degrees = random.between(-180, 180);
        const float metres = random.between(0.7f, 2);
        Ring ring{lift(rotated({0, 1}, unit_vector(radians(degrees))) * metres),
                  2 + static_cast<int>(random.below(200))};
        ring.combat.perform(ring.a, "attack");
        ring.wait(2);
        // The blade is 1 m, its margin 0.08 m and a body's radius 0.3 m.
        if (std::abs(degrees) < 80 && metres < 1.36f) RC_ASSERT(ring.hits == 1U);
        if (std::abs(degrees) > 115 || metres > 1.39f) RC_ASSERT(ring.hits == 0U);
        RC_ASSERT(ring.hits <= 1U);
    });
}

TEST(Blades, AThrustStopsAtTheBodyThatItHitsAndMissesOneBesideIt) {
    for (const float aside : {0.0f, 0.7f}) {
        Ring ring{{aside, 0, 3}};
        ring.combat.perform(ring.a, "thrust");
        ring.wait(1);
        EXPECT_EQ(ring.hits, aside == 0 ? 1U : 0U);
        if (aside == 0) {
            EXPECT_NEAR(ring.feet(ring.a).z, 2.4f, 0.01f);
        } else {
            EXPECT_NEAR(ring.feet(ring.a).z, 5, 0.01f);
        }
    }
}

TEST(Blades, DoNotReachThroughAWall) {
    Ring ring;
    ring.ground.wall = 0.6f;
    ring.combat.perform(ring.a, "attack");
    ring.wait(1);
    EXPECT_EQ(ring.hits, 0U);
}

TEST(Moves, ADodgeIsInvulnerableForExactlyItsActiveTicks) {
    // The thrust's blade is in the other's body from its first tick.
    for (int delay = 0; delay < 25; ++delay) {
        Ring ring{{0, 0, 0.8f}};
        ring.combat.perform(ring.b, "dodge");
        for (int tick = 0; tick < delay; ++tick) ring.step();
        ring.combat.perform(ring.a, "thrust");
        ring.step();
        const bool is_safe = delay >= 3 && delay < 3 + 15;
        EXPECT_EQ(ring.hits, is_safe ? 0U : 1U) << delay;
        EXPECT_EQ(ring.combat.events().evasions.size(), is_safe ? 1U : 0U) << delay;
    }
}

TEST(Moves, ABlockDeflectsFromAheadAndMakesTheAttackerReel) {
    for (const bool faces_it : {true, false}) {
        Ring ring;
        ring.combat.set_body(ring.b, {ring.feet(ring.b)}, ring.facings[ring.b] = {0, faces_it ? -1.0f : 1.0f});
        ring.combat.perform(ring.a, "attack");
        ring.combat.perform(ring.b, "block");
        ring.wait(1);
        EXPECT_EQ(ring.story, faces_it ? (Story{"a attack", "b block", "swish 10", "a flinch", "deflected"})
                                       : (Story{"a attack", "b block", "swish 10", "b flinch"}));
        EXPECT_NEAR(faces_it ? -ring.feet(ring.a).z : ring.feet(ring.b).z - 1.2f, 0.3f, 0.01f);
    }
}

TEST(Moves, ChainInTheRecoveryAndOtherwiseWaitForTheCooldown) {
    Ring ring{{0, 0, 9}};
    ring.combat.perform(ring.a, "attack");
    ring.wait(0.15f);
    EXPECT_FALSE(ring.combat.can_perform(ring.a, "attack"));
    ring.combat.perform(ring.a, "attack");
    ring.wait(0.17f);
    EXPECT_EQ(ring.story, (Story{"a attack", "swish 10", "a again"}));

    Ring single{{0, 0, 9}};
    single.combat.perform(single.a, "attack");
    single.wait(0.65f);
    single.combat.perform(single.a, "attack");
    single.wait(0.3f);
    EXPECT_FALSE(single.combat.melee(single.a)->is_waiting);
    single.wait(0.05f);
    EXPECT_EQ(single.story.size(), 2U);
    EXPECT_TRUE(single.combat.can_perform(single.a, "attack"));
    EXPECT_FALSE(single.combat.perform(single.a, "flinch"));
}

TEST(Moves, ADodgeCutsAnAttackShortButNotAFlinch) {
    Ring ring;
    ring.combat.perform(ring.b, "attack");
    ring.wait(0.1f);
    EXPECT_TRUE(ring.combat.can_perform(ring.b, "dodge"));
    EXPECT_FALSE(ring.combat.can_perform(ring.b, "block"));
    ring.wait(0.25f);
    ASSERT_TRUE(ring.combat.doing(ring.a)->is_inflicted);
    EXPECT_FALSE(ring.combat.can_perform(ring.a, "dodge"));
}

TEST(Moves, TwoWhoStrikeInOneTickBothHit) {
    Ring ring;
    for (const AgentId agent : {ring.a, ring.b}) ring.combat.perform(agent, "attack");
    ring.wait(1);
    EXPECT_EQ(ring.hits, 2U);
}

TEST(Moves, AreCheckedAgainstEachOther) {
    const auto check = [](const MoveDef& move) {
        Rules rules = fencing();
        rules.moves.push_back(move);
        return Combat::check(rules);
    };
    EXPECT_TRUE(check({.name = "bow"}));
    EXPECT_TRUE(fails_with(check({.name = "dodge"}), "two moves are named"));
    EXPECT_TRUE(fails_with(check({.name = "cut", .damage = 1}), "needs a swing"));
    EXPECT_TRUE(fails_with(check({.name = "cut", .inflicts = "flinsh"}), "did you mean 'flinch'"));
    EXPECT_TRUE(fails_with(check({.name = "cut", .recovery = 1, .next = "again"}), "must have kind = \"cut\""));
    EXPECT_TRUE(fails_with(check({.name = "cut", .notifies = {{"late", 2}}}), "ends before its notify 'late'"));
    EXPECT_TRUE(fails_with(Combat{fencing()}.check(FighterDef{.moves = {"attack", "again"}}), "two moves of the kind"));
}

} // namespace
} // namespace troupe::combat
