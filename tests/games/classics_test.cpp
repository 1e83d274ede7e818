// The monsters, the soldiers and the squad, staged.
#include "match.h"

#include <set>

namespace troupe::test {
namespace {

using Story = std::vector<std::string>;

/// Nobody marches, and the player does nothing and cannot die.
struct Keep : Match {
    explicit Keep(std::vector<std::string> overrides = {}) : Match("classics", quiet(std::move(overrides))) {
        wait(0.2);
    }

    static std::vector<std::string> quiet(std::vector<std::string> overrides) {
        overrides.insert(overrides.begin(), {"brawl=false", "agents.player.fighter.immortal=true"});
        return overrides;
    }
    bool until(double seconds, FunctionRef<bool()> holds) { return run_until(seconds, holds, play::Input{}); }
    void wait(double seconds) { run(seconds, play::Input{}); }
    /// Those of some states that an agent enters in a while, without repeats in a row.
    Story states_of(std::string_view name, double seconds, const std::set<std::string_view>& among) {
        Story story;
        const AgentId agent = world.find(name);
        until(seconds, [&] {
            for (const TextEvent& event : world.events().states) {
                if (event.agent == agent && among.contains(event.text) && (story.empty() || story.back() != event.text))
                    story.emplace_back(event.text);
            }
            return false;
        });
        return story;
    }
    bool has_noticed(std::string_view name) const { return world.perception().attended(world.find(name)) != nullptr; }
};

TEST(Monsters, PainMatchesItsChance) {
    constexpr int blows = 1500;
    Keep keep{{"agents.soldier.count=0", "agents.operative.count=0", "agents.husk.fighter.immortal=true"}};
    const std::array monsters{keep.world.find("husk-1"), keep.world.find("brute-1")};
    std::array pains{0, 0};
    for (int blow = 0; blow < blows; ++blow) {
        for (const AgentId monster : monsters) keep.world.hurt(monster, 1);
        keep.wait(0.09);
        for (std::size_t i = 0; i < 2; ++i) pains[i] += keep.world.agent(monsters[i])->state == "pain" ? 1 : 0;
        keep.wait(0.2);
    }
    EXPECT_NEAR(pains[0], blows * 200 / 256.0, 50);
    EXPECT_NEAR(pains[1], blows * 170 / 256.0, 55);
}

TEST(Monsters, PainCutsABlowShort) {
    Keep keep{{"agents.brute.blackboard.pain_chance=256"}};
    const AgentId brute = keep.put("brute-1", {-2, 0, -6}, {1, 0, 0});
    ASSERT_TRUE(keep.until(3, [&] { return keep.world.combat().doing(brute).has_value(); }));
    keep.world.hurt(brute, 1);
    keep.wait(0.1);
    EXPECT_FALSE(keep.until(0.45, [&] { return !keep.world.events().combat.hits.empty(); }));
}

TEST(Classics, APlayerWithAMoveCanStillShoot) {
    Keep keep{{"agents.player.fighter.moves=['claw']"}};
    keep.game->step(keep.world, play::Input{.fire = true, .special = true});
    EXPECT_EQ(keep.world.events().combat.shots.size(), 1U);
    EXPECT_EQ(keep.world.events().combat.moves.size(), 1U);
}

TEST(Monsters, AShotWakesAllThatItFloodsToButNotTheDeafOrThoseBehindABarrier) {
    Keep keep;
    const AgentId player = keep.world.find("player");
    must(keep.world.make_noise({0, 0, -2}, 40, player));
    keep.wait(0.2);
    EXPECT_FALSE(keep.has_noticed("husk-1")) << "from the porch";
    must(keep.world.make_noise({13, 0, 5}, 20, player));
    keep.wait(0.2);
    EXPECT_EQ(keep.view("husk_chapel-1").state, "see") << "38 m away, round a corner";
    for (const char* name : {"brute_deaf-1", "husk_closet-1", "soldier-1"})
        EXPECT_FALSE(keep.has_noticed(name)) << name;
}

TEST(Monsters, ATriggerReleasesThoseInTheCloset) {
    Keep keep;
    keep.put("player", {0, 0, 16});
    keep.wait(3);
    EXPECT_EQ(keep.view("husk_closet-1").state, "spawn");
    keep.put("player", {0, 0, 19});
    EXPECT_TRUE(keep.until(15, [&] { return keep.view("husk_closet-1").position.x < 13; }));
}

TEST(Monsters, ThePriestRaisesTheDeadButNotThoseWhomABlowOfTwiceTheirHealthHasGibbed) {
    Keep keep;
    keep.world.hurt(keep.world.find("husk_chapel-2"), 60);
    EXPECT_EQ(keep.states_of("husk_chapel-2", 0.3, {"die", "gib"}), Story{"gib"});
    EXPECT_FALSE(keep.world.find("husk_chapel-2"));
    keep.world.hurt(keep.world.find("husk_chapel-1"), 59);
    EXPECT_EQ(keep.states_of("husk_chapel-1", 8, {"die", "gib", "raise", "spawn"}), (Story{"die", "raise", "spawn"}));
    EXPECT_EQ(keep.world.combat().health_share(keep.world.find("husk_chapel-1")), 1);
}

TEST(Monsters, TheBlowThatGibsIsASetting) {
    Keep keep{{"agents.husk.blackboard.gib_force=1.5"}};
    keep.world.hurt(keep.world.find("husk_chapel-1"), 45);
    EXPECT_EQ(keep.states_of("husk_chapel-1", 0.3, {"die", "gib"}), Story{"gib"});
}

TEST(Monsters, OneThatIsHitByAnotherKindFightsBack) {
    Keep keep;
    const AgentId husk = keep.put("husk-1", {11, 0, 24});
    const AgentId brute = keep.world.find("brute-1");
    must(keep.world.fight(husk, {.fire = keep.world.combat().aim(husk, keep.world.combat().body(brute)->chest())}));
    EXPECT_TRUE(keep.until(8, [&] {
        return std::ranges::any_of(keep.world.events().combat.hits,
                                   [&](const combat::Hit& hit) { return hit.by == brute && hit.agent == husk; });
    }));
}

TEST(Soldiers, OneWhoIsBadlyHurtAndEmptyTakesCoverFirstAndThenReloads) {
    Keep keep{{"agents.soldier.count=1"}};
    const AgentId soldier = keep.put("soldier-1", {-3, 0, 50}, {0, 0, -1});
    keep.put("player", {-6, 0, 38});
    const auto arms = [&] { return keep.world.combat().fighter(soldier).value(); };
    ASSERT_TRUE(keep.until(20, [&] { return arms().loaded == 0; }));
    keep.world.hurt(soldier, 45, keep.world.find("player"));
    ASSERT_TRUE(keep.until(0.2, [&] { return keep.view("soldier-1").state == "cover_and_reload"; }));
    ASSERT_TRUE(keep.until(6, [&] { return arms().is_reloading; }));
    keep.wait(0.2);
    EXPECT_TRUE(
        keep.world.solids().cast_one({keep.view("player").position + Vec3{0, 1.6f, 0}, arms().body.chest()}).blocked());
}

TEST(Soldiers, ThrowAGrenadeOverTheWallBehindWhichAnEnemyHides) {
    Keep keep{{"agents.soldier.count=1"}};
    const AgentId soldier = keep.put("soldier-1", {-9.5f, 0, 54}, {0, 0, -1});
    const AgentId player = keep.put("player", {-9.5f, 0, 43});
    keep.world.hurt(soldier, 1, player);
    EXPECT_TRUE(keep.until(5, [&] {
        return std::ranges::any_of(keep.world.events().combat.hits, [&](const combat::Hit& hit) {
            return hit.agent == player && hit.weapon->name == "grenade";
        });
    }));
}

TEST(Soldiers, OneWhoIsHurtSmellsFoodAndFetchesIt) {
    Keep keep{{"agents.soldier.count=1"}};
    keep.world.hurt(keep.put("soldier-1", {-6, 0, 60}), 9);
    EXPECT_TRUE(keep.until(10, [&] { return !keep.world.events().combat.takings.empty(); }));
}

TEST(Operatives, ReplanRoundALockedDoor) {
    for (const auto& [setting, steps] :
         {std::pair{"has_key=true", Story{"open_door", "unlock_door"}},
          {"door=wooden_door", {"open_door", "unlock_door", "smash_door"}},
          {"door=steel_door", {"open_door", "unlock_door", "smash_door", "take_window"}}}) {
        Keep keep{{setting, "agents.operative.count=0"}};
        keep.world.send_message(keep.world.find("leader-1"), "Alarm");
        EXPECT_EQ(keep.states_of("leader-1", 14, {"open_door", "unlock_door", "smash_door", "take_window"}), steps);
        EXPECT_TRUE(keep.until(5, [&] { return keep.view("leader-1").position.z < 86; })) << setting;
    }
}

TEST(Operatives, ShareCoverSuppressAndFlankAndFleeWhenTheirLeaderFalls) {
    Keep keep{{"agents.soldier.count=0"}};
    World& world = keep.world;
    keep.put("player", {0, 0, 69});
    keep.wait(0.2);
    keep.put("player", {0, 0, 72});
    std::set<std::string> steps;
    std::size_t peak_spots = 0;
    keep.until(40, [&] {
        for (const TextEvent& event : world.events().states) steps.emplace(event.text);
        std::vector<Vec3> spots;
        for (const AgentId agent : world.agents()) {
            const society::Squads::Member* const member = world.squads().find(agent);
            if (member == nullptr || !member->spot) continue;
            for (const Vec3 other : spots) EXPECT_GT(distance(other, *member->spot), 1.5f);
            spots.push_back(*member->spot);
        }
        peak_spots = std::max(peak_spots, spots.size());
        return false;
    });
    EXPECT_GE(peak_spots, 3U);
    for (const char* step : {"suppress", "flank", "reload", "go_to", "animate", "use_object"})
        EXPECT_TRUE(steps.contains(step)) << step;
    world.hurt(world.find("leader-1"), 999);
    EXPECT_EQ(keep.states_of("operative-1", 1, {"flee"}), Story{"flee"});
}

TEST(Operatives, StrikeWhenNearAndShootWhenFar) {
    for (const float metres : {1.8f, 8.0f}) {
        Keep keep{{"agents.operative.count=0"}};
        keep.put("leader-1", {0, 0, 88}, {1, 0, 0});
        keep.put("player", {metres, 0, 88});
        ASSERT_TRUE(keep.until(4, [&] { return !keep.world.events().combat.hits.empty(); }));
        EXPECT_EQ(keep.world.events().combat.hits[0].move != nullptr, metres < 2);
    }
}

TEST(Classics, ThePlayerWinsAtTheWayOutOnceTheLeaderHasFallen) {
    for (const bool waits_there : {true, false}) {
        Keep keep{{"respawn=1"}};
        const Vec3 way_out = keep.world.position_of("way_out").value();
        if (waits_there) keep.put("player", way_out);
        keep.world.hurt(keep.world.find("operative-1"), 999);
        keep.wait(0.2);
        EXPECT_FALSE(keep.game->is_over(keep.world));
        keep.world.hurt(keep.world.find("leader-1"), 999);
        keep.wait(2);
        EXPECT_EQ(keep.game->is_over(keep.world), waits_there);
        keep.put("player", way_out);
        keep.wait(0.1);
        EXPECT_TRUE(keep.game->is_over(keep.world)) << "though the leader is back";
    }
}

TEST(Classics, TheBotCanWin) {
    Match match{"classics", {"brawl=false"}};
    EXPECT_TRUE(match.run_until(600, [&] { return match.game->is_over(match.world); }));
}

} // namespace
} // namespace troupe::test
