// Life in the village, and what a player can do to it.
#include "match.h"

#include <map>

namespace troupe::test {
namespace {

std::string trade_of(std::string_view name) { return std::string{name.substr(0, name.find('-'))}; }

/// From the evening until a minute after the player's blow: when each line, such as "smith shouted" or "folk told", was
/// first true.
std::map<std::string, double> tavern_story(Match& match) {
    const World& world = match.world;
    std::map<std::string, double> story;
    const auto note = [&](AgentId agent, std::string_view what) {
        if (story.empty() && what != "committed") return;
        const AgentView view = world.agent(agent).value_or(AgentView{});
        for (std::string who : {trade_of(view.name), std::string{view.faction}})
            story.try_emplace(who.append(" ").append(what), world.time());
    };
    match.run_until(900, [&] {
        for (const SocialEvent& event : world.events().social)
            note(event.agent, event.type == SocialEvent::Type::learnt ? name_of(event.source) : name_of(event.type));
        EXPECT_TRUE(world.events().stuck.empty());
        for (const Announcement& event : world.events().announcements) {
            note(event.agent, event.type);
            if (event.type == "caught") story.try_emplace("player caught", world.time());
        }
        return !story.empty() && world.time() > story.at("player committed") + 60;
    });
    return story;
}

float reputation_of_player(const World& world) {
    const AgentId player = world.find("player");
    return world.reputation(world.related(player, "starts_in"), player);
}

class TavernStory : public testing::TestWithParam<int> {};

TEST_P(TavernStory, TheSmithHearsABlowRunsOutAndShoutsAndTheGuardsCome) {
    Match match{"village", small_land({"story=tavern", "seed=" + std::to_string(GetParam()),
                                       "land=" + std::to_string(1 + GetParam() % 3)})};
    auto story = tavern_story(match);
    double before = 1;
    for (const char* line : {"player committed", "smith heard", "smith stood", "smith inferred", "smith shouted",
                             "farmer told", "farmer stood", "farmer reported"}) {
        EXPECT_GE(story[line], before) << line;
        before = story[line];
    }
    EXPECT_GE(story.at("watch told"), story.at("folk reported")) << "the guards are fetched";
    EXPECT_GT(story["player caught"], story["folk reported"]);
    EXPECT_EQ(reputation_of_player(match.world), -20);
    EXPECT_TRUE(match.world.troubles().empty());
}

INSTANTIATE_TEST_SUITE_P(Seed, TavernStory, testing::Range(1, 11));

TEST(Village, NobodyReportsABlowThatIsOutOfEarshotOrThatHasNoWitness) {
    for (const char* change : {"deeds.assault.noise=3", "agents.*.senses.hearing=0"}) {
        Match match{"village", small_land({"story=tavern", change})};
        const auto story = tavern_story(match);
        EXPECT_TRUE(story.contains("drunk suffered")) << change;
        EXPECT_TRUE(std::ranges::none_of(story, [](const auto& line) { return line.first.ends_with("reported"); }));
        EXPECT_EQ(reputation_of_player(match.world), 0) << change;
    }
}

/// A person plays, at ten in the morning.
class Villagers : public testing::Test {
protected:
    Villagers() { world.skip(60); }

    /// Puts the player so many metres ahead of somebody, looking at them.
    void approach(std::string_view name, float metres) {
        const AgentView other = match.view(name);
        match.put("player", other.position + other.facing * metres, other.facing * -metres);
        match.run(0.5, play::Input{.crouch = metres < 0});
    }
    play::Input facing(std::string_view name) const {
        return {.look = match.view(name).position - match.view("player").position};
    }
    void use_on(std::string_view name, bool crouches = false) {
        play::Input input = facing(name);
        input.use = true;
        input.crouch = crouches;
        match.game->step(world, input);
    }
    brain::Value figure(std::string_view name) const {
        const std::vector<play::Figure> all = match.game->figures(world);
        return std::ranges::find(all, name, &play::Figure::name)->value;
    }
    bool wait_for(std::string_view agent, std::string_view state, double seconds) {
        return match.run_until(seconds, [&] { return match.view(agent).state == state; }, play::Input{});
    }

    Match match{"village", small_land({"calendar.hour=10"})};
    World& world = match.world;
};

TEST_F(Villagers, EveryTradeIsAtItsWork) {
    EXPECT_TRUE(match.warnings.diagnostics().empty()) << match.warnings.diagnostics().front().text();
    const std::map<std::string, std::string> states{
        {"smith-1", "forges"},    {"baker-1", "bakes"},        {"innkeeper-1", "serves"}, {"priest-1", "prays"},
        {"merchant-1", "sells"},  {"woodcutter-1", "chops"},   {"farmer-1", "hoes"},      {"hunter-1", "hunts"},
        {"captain-1", "patrols"}, {"sentry-1", "keeps watch"}, {"dog-1", "heels"},        {"drunk-1", "sleeps"}};
    for (const auto& [name, state] : states) EXPECT_EQ(match.view(name).state, state) << name;
    EXPECT_EQ(match.view("guard-2").leader, world.find("captain-1"));
    EXPECT_EQ(match.view("dog-1").leader, world.find("hunter-1"));
    EXPECT_EQ(match.view("dog").leader, world.find("player"));
}

TEST_F(Villagers, AGreetingPausesWorkAndAPunchEndsIt) {
    const AgentId smith = world.find("smith-1");
    approach("smith-1", -1.2f);
    use_on("smith-1");
    EXPECT_FALSE(world.events().logs.empty()) << "at once, for one who is settled does not turn round";
    EXPECT_FALSE(match.run_until(8, [&] { return world.claims(smith).empty(); }, play::Input{}));
    EXPECT_EQ(match.view("smith-1").state, "forges");

    play::Input punch = facing("smith-1");
    punch.fire = true;
    match.run(0.1, punch);
    EXPECT_TRUE(wait_for("smith-1", "knocked out", 1));
    EXPECT_TRUE(world.claims(smith).empty());
    match.put("player", world.position_of("start").value());
    world.send_message(smith, "Greeted", {}, world.find("player"));
    const auto is_back = [&] {
        EXPECT_TRUE(std::ranges::none_of(world.events().logs, [&](const TextEvent& log) {
            return log.agent == smith && !log.text.starts_with("Guards");
        }));
        return match.view("smith-1").state == "forges";
    };
    EXPECT_TRUE(match.run_until(120, is_back, play::Input{})) << "with no answer to what it was told while down";
}

TEST_F(Villagers, OneWhoIsGreetedFromBehindTurnsRound) {
    approach("hunter-1", -1.2f);
    const AgentId player = match.put("player", match.view("hunter-1").position - match.view("hunter-1").facing);
    match.game->step(world, facing("hunter-1"));
    use_on("hunter-1");
    match.run(1.5, play::Input{});
    const AgentView hunter = match.view("hunter-1");
    EXPECT_GT(dot(hunter.facing, normalized(world.agent(player)->position - hunter.position)), 0.9f);
}

TEST_F(Villagers, ACutScenePausesWorkAndAQuestEndsIt) {
    const AgentId smith = world.find("smith-1");
    must(world.pause(smith));
    match.run(5);
    EXPECT_EQ(world.claims(smith).at(0).behavior, "work");
    must(world.resume(smith));
    must(world.set_routine(smith, "hunter"));
    EXPECT_TRUE(wait_for("smith-1", "hunts", 3));
    EXPECT_EQ(world.claims(smith).at(0).behavior, "hunt");
}

TEST_F(Villagers, AWordSendsTheBakerOnAnErrandThatEndsHisWork) {
    const AgentId baker = world.find("baker-1");
    approach("baker-1", -1.2f);
    use_on("baker-1");
    ASSERT_TRUE(wait_for("baker-1", "goes to the well", 6));
    ASSERT_EQ(world.claims(baker).size(), 1U);
    EXPECT_EQ(world.claims(baker)[0].behavior, "fetch");
    EXPECT_EQ(must(world.key(baker, "Day/is_settled")), brain::Value{false}) << "the oven's clean-up has run";
    EXPECT_TRUE(wait_for("baker-1", "draws water", 120));
    EXPECT_TRUE(wait_for("baker-1", "bakes", 240));
}

TEST_F(Villagers, AGuardWhoWatchesStrikesAgainAtEachNewOffenceAndOtherwiseNot) {
    const AgentId player = world.find("player");
    const AgentId sentry = world.find("sentry-1");
    const auto strikes = [&](double seconds) {
        const auto is_his = [&](const combat::Hit& hit) { return hit.by == sentry && hit.agent == player; };
        const auto has_struck = [&] { return std::ranges::any_of(world.events().combat.hits, is_his); };
        world.hurt(player, -1);
        return match.run_until(seconds, has_struck, play::Input{});
    };
    approach("sentry-1", 1.2f);
    match.run(1, play::Input{});
    for (int punch = 1; punch <= 2; ++punch) {
        world.hurt(sentry, 0.2f, player);
        EXPECT_TRUE(strikes(3)) << "punch " << punch;
        EXPECT_FALSE(strikes(5));
        EXPECT_EQ(match.view("sentry-1").state, "watches");
    }
    const AgentId victim = match.dummy("drunk-1", match.view("player").position + Vec3{1, 0, 0});
    for (const float damage : {0.2f, 0.2f, 1.0f}) {
        world.hurt(victim, damage, player);
        EXPECT_TRUE(strikes(3)) << "a blow of " << damage << " at another";
        EXPECT_FALSE(strikes(5));
    }
    EXPECT_LE(reputation_of_player(world), -100);
    EXPECT_FALSE(strikes(70));
    EXPECT_EQ(match.view("sentry-1").state, "keeps watch");
}

TEST_F(Villagers, AWitnessFetchesTheWatchInFullDetailHoweverFarThePlayerRuns) {
    approach("merchant-1", 2);
    match.run(3, play::Input{});
    must(world.commit("theft", world.find("player")));
    ASSERT_TRUE(wait_for("merchant-1", "alerts the watch", 2));
    match.put("player", world.society().objects.find(world.related(world.find("pedlar-1"), "works_at"))->position);
    const auto is_done = [&] {
        if (match.view("merchant-1").state != "alerts the watch") return true;
        EXPECT_EQ(match.view("merchant-1").detail, Detail::full);
        return reputation_of_player(world) < 0;
    };
    EXPECT_TRUE(match.run_until(60, is_done, play::Input{}));
    EXPECT_TRUE(match.run_until(90, [&] { return match.view("merchant-1").detail != Detail::full; }, play::Input{}));
}

TEST_F(Villagers, AMurderInAHailOfBlowsIsHeardAndMakesAGreatThreat) {
    const AgentId player = world.find("player");
    const AgentId victim = world.find("smith-2");
    approach("smith-1", 3);
    for (int blow = 0; blow < 5; ++blow) {
        world.hurt(victim, 0.21f, player);
        match.run(0.1, play::Input{});
    }
    match.run(60, play::Input{});
    float danger = 0;
    for (const AgentId agent : world.agents()) {
        world.society().relations.for_each(
            agent, {society::symbol_of("threat")},
            [&](EntityId, const society::Relation& threat) { danger = std::max(danger, threat.value); });
    }
    EXPECT_EQ(danger, 3);
    EXPECT_LE(reputation_of_player(world), -60);
}

TEST_F(Villagers, APocketThatIsPickedFromBehindIsNotNoticedAndOneInPlainViewIs) {
    approach("priest-1", -1.2f);
    use_on("priest-1", true);
    match.run(10, play::Input{.crouch = true});
    EXPECT_EQ(figure("purses"), brain::Value{std::int64_t{1}});
    EXPECT_EQ(reputation_of_player(world), 0);

    approach("sentry-1", 1.5f);
    match.run(2, play::Input{});
    EXPECT_EQ(figure("noticed"), brain::Value{1.0});
    use_on("sentry-1", true);
    match.run(3, play::Input{});
    EXPECT_EQ(reputation_of_player(world), -10);
}

TEST_F(Villagers, AGuardShootsAtOneWhoIsOutOfReachAndThenGivesUp) {
    approach("sentry-1", 9);
    const Vec3 place = match.view("player").position;
    // Armour cannot wade.
    must(world.put_obstacle({"ford", {place - Vec3{4, 1, 4}, place + Vec3{4, 1, 4}}, "bank"}));
    match.run(3, play::Input{});
    must(world.commit("theft", world.find("player")));
    EXPECT_TRUE(wait_for("sentry-1", "shoots", 15));
    const auto gives_up = [&] {
        world.hurt(world.find("player"), -1);
        return match.view("sentry-1").state == "gives up";
    };
    EXPECT_TRUE(match.run_until(70, gives_up, play::Input{}));
    EXPECT_TRUE(wait_for("sentry-1", "keeps watch", 30));
}

TEST_F(Villagers, ThePlayerWalksInThroughADoor) {
    const std::string village{world.name(world.related(world.find("player"), "starts_in"))};
    const society::Object door = *world.society().objects.find(world.find_entity(village + "_chapel_door"));
    const LinkDef link = world.navmesh().link(world.navmesh().find_link(village + "_chapel_door"));
    const Vec3 inwards = normalized(link.to - link.from);
    for (const float aside : {0.0f, 0.4f, -0.4f}) {
        match.put("player", door.position - inwards * 3 + lift(right_of(flat(inwards)) * aside), inwards);
        match.run(3, play::Input{.forward = 1, .look = inwards});
        EXPECT_GT(dot(match.view("player").position - door.position, inwards), 2) << aside;
    }
}

TEST_F(Villagers, CanBeSpokenToAcrossACounterAndNotThroughAWall) {
    approach("merchant-1", 2);
    EXPECT_EQ(figure("near"), brain::Value{"merchant-1"});
    approach("innkeeper-1", -1.9f);
    EXPECT_EQ(figure("near"), brain::Value{});
}

TEST_F(Villagers, TheCourierRidesOnTheHorsesNavmeshAndBothChangeDetailTogether) {
    must(world.set_calendar(12.4));
    world.skip(120);
    const AgentId horse = world.find("horse-1");
    EXPECT_GT(world.navmesh_of(horse).agent_size().radius, world.navmesh().agent_size().radius);
    ASSERT_TRUE(wait_for("courier-1", "rides", 200));
    const Vec3 stable = world.society().objects.find(world.related(horse, "home"))->position;
    std::map<Detail, int> ticks;
    float farthest = 0;
    const auto is_back = [&] {
        const AgentView rider = match.view("courier-1");
        const AgentView mount = match.view("horse-1");
        if (rider.state != "rides") return true;
        if (++ticks[mount.detail] > 10) {
            EXPECT_EQ(rider.detail, mount.detail);
            EXPECT_LT(distance(rider.position, mount.position), mount.detail == Detail::dormant ? 4 : 0.3f);
        }
        farthest = std::max(farthest, distance(mount.position, stable));
        return false;
    };
    match.put("player", stable + Vec3{0, 0, 8});
    EXPECT_TRUE(match.run_until(300, is_back, play::Input{}));
    EXPECT_EQ(ticks.size(), 3U);
    EXPECT_GT(farthest, 250);
    EXPECT_LT(distance(match.view("courier-1").position, stable), 12);
}

} // namespace
} // namespace troupe::test
