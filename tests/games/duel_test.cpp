// The duel's fighters, staged, and how well they do.
#include "match.h"

namespace troupe::test {
namespace {

int figure(const Match& match, std::string_view name) {
    const std::vector<play::Figure> figures = match.game->figures(match.world);
    return std::stoi(std::ranges::find(figures, name, &play::Figure::name)->value.text());
}

/// The share of some rounds that the gladiator wins.
double share_won(const std::string& difficulty, const std::string& player, int rounds) {
    Match match{"duel", {"difficulty=" + difficulty, "player=" + player}};
    EXPECT_TRUE(match.run_until(60 * rounds,
                                [&] { return match.world.tick() % 60 == 0 && figure(match, "rounds") == rounds; }));
    return figure(match, "second_wins") / static_cast<double>(rounds);
}

std::string_view move_of(const Match& match, std::string_view name) {
    const std::optional<combat::Doing> doing = match.world.combat().doing(match.world.find(name));
    return doing ? std::string_view{doing->move->name} : "";
}

TEST(Duel, TheGladiatorBeatsABotThatOnlySpams) {
    for (const char* difficulty : {"easy", "normal", "hard"}) {
        for (const char* bot : {"spammer", "masher"})
            EXPECT_GT(share_won(difficulty, bot, 20), 0.7) << difficulty << ' ' << bot;
    }
}

TEST(Duel, TheGladiatorWinsMoreOftenAtEachHigherDifficulty) {
    const double easy = share_won("easy", "bot", 30);
    const double normal = share_won("normal", "bot", 30);
    EXPECT_GT(normal, easy + 0.1);
    EXPECT_GT(share_won("hard", "bot", 30), normal + 0.1);
}

TEST(Duel, TheTrollBeatsThoseWhoNeverDefend) {
    for (const char* player : {"player=masher", "player=spammer"}) {
        Match match{"duel", {"mode=troll", player}};
        match.run(120);
        EXPECT_GT(figure(match, "second_wins"), figure(match, "first_wins")) << player;
    }
}

TEST(Duel, OpponentsLookForAPlayerWhoHides) {
    for (const char* mode : {"mode=troll", "mode=gladiator"}) {
        Match match{"duel", {mode, "agents.player.position=7,0,-7.5"}};
        EXPECT_TRUE(match.run_until(
            60, [&] { return !match.world.events().combat.hits.empty(); }, play::Input{}))
            << mode;
    }
}

TEST(Duel, NoReactionIsFasterThanTheBrainLag) {
    for (const char* difficulty : {"easy", "normal", "hard"}) {
        Match match{"duel", {std::string{"difficulty="} + difficulty, "lives=1000"}};
        World& world = match.world;
        const AgentId gladiator = world.find("gladiator");
        const float lag = *must(world.key(gladiator, "brain_lag")).get_if<float>();
        Random random{3};
        double fastest = 99;
        // The player stands still for a while, and then strikes once.
        for (int trial = 0; trial < 25; ++trial) {
            match.run(random.between(2, 3), play::Input{});
            const Vec3 look = match.view("gladiator").position - match.view("player").position;
            const play::Input strike{.look = look, .fire = trial % 2 == 0, .special = trial % 2 == 1};
            match.game->step(world, strike);
            if (move_of(match, "player") != "attack" && move_of(match, "player") != "special") continue;
            const double began = world.time();
            const auto defends = [&] {
                return std::ranges::any_of(
                           world.events().states,
                           [&](const TextEvent& one) { return one.agent == gladiator && one.text == "defend"; }) ||
                       move_of(match, "gladiator") == "block" || move_of(match, "gladiator") == "dodge";
            };
            if (match.run_until(1, defends, play::Input{})) fastest = std::min(fastest, world.time() - began);
        }
        EXPECT_GE(fastest, lag) << difficulty;
        EXPECT_LT(fastest, lag + 0.1) << difficulty;
    }
}

TEST(Duel, InputActsOnTheNextTick) {
    for (const auto& [input, move] : {std::pair{play::Input{.fire = true}, "attack"},
                                      {{.special = true}, "special"},
                                      {{.jump = true}, "dodge"},
                                      {{.block = true}, "block"}}) {
        Match match{"duel", {}};
        match.game->step(match.world, input);
        EXPECT_EQ(move_of(match, "player"), move);
    }
}

TEST(Duel, AHeldAttackIsAComboOfThreeAndADodgeGoesTheWayThatThePlayerWalks) {
    Match match{"duel", {"mode=tutorial"}};
    std::vector<std::string> moves;
    match.run_until(
        1.5,
        [&] {
            for (const combat::MoveEvent& event : match.world.events().combat.moves) moves.push_back(event.move->name);
            return false;
        },
        play::Input{.fire = true});
    EXPECT_EQ(moves, (std::vector<std::string>{"attack", "backhand", "chop"}));
    const Vec3 before = match.view("player").position;
    match.game->step(match.world, play::Input{.right = 1, .jump = true});
    match.run(0.4, play::Input{});
    EXPECT_LT(distance(match.view("player").position, before + Vec3{-2.6f, 0, 0}), 0.1f);
}

TEST(Duel, ABlockStaggersALungeAndCostsNoLife) {
    Match match{"duel", {"mode=tutorial"}};
    ASSERT_TRUE(match.run_until(12, [&] { return move_of(match, "trainer") == "special"; }, play::Input{}));
    match.run(0.6, play::Input{});
    match.game->step(match.world, play::Input{.block = true});
    EXPECT_TRUE(match.run_until(0.5, [&] { return move_of(match, "trainer") == "stagger"; }, play::Input{}));
    EXPECT_EQ(match.world.combat().health_share(match.world.find("player")), 1);
}

TEST(Duel, TheTrollChasesSmashesWithinFourMetresAndWinsARoundThatBeginsAgain) {
    Match match{"duel", {"mode=troll"}};
    ASSERT_TRUE(match.run_until(5, [&] { return move_of(match, "troll") == "smash"; }, play::Input{}));
    EXPECT_NEAR(distance(match.view("troll").position, match.view("player").position), 4, 0.2f);
    ASSERT_TRUE(match.run_until(40, [&] { return !match.world.events().announcements.empty(); }, play::Input{}));
    EXPECT_EQ(match.world.events().announcements[0].value, brain::Value{match.world.find("troll")});
    match.run(2.7, play::Input{});
    EXPECT_EQ(match.world.combat().fighter(match.world.find("player"))->health, 5);
    EXPECT_GT(match.view("troll").position.z, 4);
    EXPECT_EQ(figure(match, "second_wins"), 1);
}

} // namespace
} // namespace troupe::test
