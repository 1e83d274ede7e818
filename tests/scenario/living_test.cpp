// A living world from data alone: the tables, and the hamlet of examples/tavern.
#include "fixture.h"
#include "support/counting_memory.h"

#include <troupe/core/jobs.h>

#include <map>

namespace troupe::scenario {
namespace {

using Type = SocialEvent::Type;

Scenario hamlet(std::vector<std::string> overrides = {}, Scheduler* scheduler = nullptr) {
    return must(Scenario::load(TROUPE_EXAMPLES "/tavern/scenario.toml",
                               {.overrides = std::move(overrides), .hooks = {scheduler}}));
}

/// When each line, such as "miller shouted", was first true after the blow.
std::map<std::string, double> tavern_story(World& world) {
    std::map<std::string, double> story;
    const auto note = [&](AgentId agent, std::string_view what) {
        const std::string_view name = world.name(agent);
        if (what == "committed" || !story.empty())
            story.try_emplace(std::string{name.substr(0, name.find('-'))}.append(" ").append(what), world.time());
    };
    while (world.time() < 260) {
        world.step();
        for (const SocialEvent& event : world.events().social)
            note(event.agent, event.type == Type::learnt ? name_of(event.source) : name_of(event.type));
        for (const Announcement& event : world.events().announcements) note(event.agent, event.type);
        EXPECT_TRUE(world.events().faults.empty());
    }
    return story;
}

float reputation_of_stranger(const World& world) {
    return world.reputation(world.find_entity("hamlet"), world.find("stranger"));
}

TEST(Hamlet, AGuestHearsABlowRunsOutAndShoutsAndTheTavernFetchesTheWatch) {
    const Scenario scenario = hamlet();
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        World world = must(scenario.create_world(seed));
        auto story = tavern_story(world);
        double before = 0;
        for (const char* line : {"stranger committed", "miller heard", "miller stood", "miller inferred",
                                 "miller shouted", "farmer told", "farmer reported", "watchman arrested"}) {
            EXPECT_GE(story[line], before) << line << ", seed " << seed;
            before = story[line];
        }
        EXPECT_EQ(reputation_of_stranger(world), -20) << "once, however many report it";
        EXPECT_TRUE(world.troubles().empty());
    }
}

TEST(Hamlet, NobodyReportsWhatNobodyHasPerceived) {
    for (const std::string change :
         {"deeds.assault.noise=4", "agents.*.senses.hearing=0", "deeds.assault.evidence=2"}) {
        const Scenario scenario = hamlet({change});
        World world = must(scenario.create_world());
        const auto story = tavern_story(world);
        EXPECT_TRUE(story.contains("drunk suffered"));
        EXPECT_EQ(story.contains("miller heard"), change.ends_with("=2"));
        EXPECT_TRUE(std::ranges::none_of(story, [](const auto& line) { return line.first.ends_with("reported"); }))
            << change;
        EXPECT_EQ(reputation_of_stranger(world), 0);
    }
}

TEST(HamletThreads, IsTheSameOnAnyNumberOfThemAndAcrossASaveAtAnyTick) {
    ThreadPool pool{3};
    const std::vector<std::string> crowded{"agents.farmer.count=90", "trees_per_tick=80", "detail.max_full=12"};
    const Scenario alone = hamlet(crowded);
    const Scenario shared = hamlet(crowded, &pool);
    World plain = must(alone.create_world());
    World reloaded = must(shared.create_world());
    Random random{1};
    while (plain.time() < 170) {
        plain.step();
        reloaded.step();
        if (!random.chance(0.01f)) continue;
        ASSERT_EQ(plain.hash(), reloaded.hash()) << plain.tick();
        must(reloaded.load(reloaded.save()));
    }
    EXPECT_EQ(plain.hash(), reloaded.hash());
}

/// When each person came to each state.
using Diary = std::map<std::string, std::vector<std::pair<std::string, double>>>;

/// A day of 24 minutes, with no stranger. `look` may move a camera before each step.
Diary live_a_day(const std::string& change, FunctionRef<void(World&)> look) {
    const Scenario scenario = hamlet({"agents.stranger.count=0", "calendar.day_seconds=1440", change});
    World world = must(scenario.create_world());
    Diary diary;
    std::size_t troubles = 0;
    while (world.hours() < 42) {
        look(world);
        world.step();
        for (const TextEvent& state : world.events().states)
            diary[std::string{world.name(state.agent)}].emplace_back(state.text, world.time());
        troubles += world.events().troubles.size();
    }
    EXPECT_EQ(troubles, 0U) << change;
    return diary;
}

void expect_alike(const Diary& in_full, const Diary& lowered) {
    ASSERT_EQ(in_full.size(), lowered.size());
    for (const auto& [name, full] : in_full) {
        const auto& other = lowered.at(name);
        ASSERT_EQ(full.size(), other.size()) << name;
        for (std::size_t i = 0; i < full.size(); ++i) {
            EXPECT_EQ(full[i].first, other[i].first) << name;
            EXPECT_NEAR(full[i].second, other[i].second, 10) << name << " " << full[i].first;
        }
    }
}

TEST(Hamlet, LivesTheSameDayInFullAndInLoweredDetail) {
    const auto live_at = [](std::size_t DetailCounts::* level, const std::string& change) {
        return live_a_day(change, [&](World& world) {
            if (world.tick() == 0) must(world.put_viewpoint("camera", Vec3{0, 0, 500}));
            if (world.tick() % 1000 != 1) return;
            EXPECT_EQ(world.detail_counts().*level, world.agents().size()) << change;
        });
    };
    const Diary in_full = live_at(&DetailCounts::full, "agents.*.always_full=true");
    EXPECT_GE(in_full.at("miller").size(), 7U);
    expect_alike(in_full, live_at(&DetailCounts::simplified, "detail.simplified_range=900"));
    expect_alike(in_full, live_at(&DetailCounts::dormant, "detail.simplified_range=150"));

    Random random{1};
    std::size_t switches = 0;
    expect_alike(in_full, live_a_day("detail.simplified_range=50", [&](World& world) {
                     switches += world.events().details.size();
                     if (world.tick() % 150 == 0)
                         must(world.put_viewpoint("camera", lift(random.direction()) * random.between(0, 80)));
                 }));
    EXPECT_GT(switches, 500U);
}

TEST(Hamlet, ASkipOfEightHoursLeavesEverybodyWhereLivingThemDoes) {
    const Scenario scenario = hamlet({"agents.stranger.count=0", "calendar.day_seconds=1440", "detail.full_range=200"});
    World lived = must(scenario.create_world());
    World skipped = must(scenario.create_world());
    for (World* const world : {&lived, &skipped}) must(world->put_viewpoint("camera", Vec3{}));
    for (int round = 0; round < 3; ++round) {
        skipped.skip(8 * 60);
        while (lived.tick() < skipped.tick()) lived.step();
        for (const AgentId agent : lived.agents()) {
            const AgentView there = lived.agent(agent).value_or(AgentView{});
            const AgentView here = skipped.agent(agent).value_or(AgentView{});
            SCOPED_TRACE(testing::Message{} << there.name << " at " << lived.hours());
            EXPECT_TRUE(here.state == there.state && here.detail == Detail::full) << here.state;
            EXPECT_TRUE(std::ranges::equal(skipped.claims(agent), lived.claims(agent), {}, &ClaimView::object,
                                           &ClaimView::object));
            // Which of an object's places one gets depends on who comes first.
            const std::vector<ClaimView> claims = skipped.claims(agent);
            if (claims.empty()) continue;
            EXPECT_NEAR(distance(here.position, claims.back().spot),
                        distance(there.position, lived.claims(agent).back().spot),
                        claims.back().is_occupying ? 0.5f : 7);
        }
    }
}

TEST(Hamlet, LivesThreeDaysWithAWanderingObserverAndNoTroubleOrGrowthOfMemory) {
    const Scenario scenario = hamlet({"agents.stranger.count=0", "calendar.day_seconds=600"});
    test::CountingMemory memory;
    World world = must(scenario.create_world({}, &memory));
    Random random{1};
    std::vector<std::size_t> bytes;
    for (int day = 0; day < 3; ++day) {
        for (int tick = 0; tick < 600 * 30; ++tick) {
            if (tick % 300 == 0) must(world.put_viewpoint("camera", lift(random.direction()) * random.between(0, 80)));
            world.step();
            ASSERT_TRUE(world.events().troubles.empty() && world.events().stuck.empty()) << world.time();
        }
        bytes.push_back(memory.in_use);
    }
    EXPECT_LE(bytes[2], bytes[1] + bytes[1] / 100);
}

TEST(Hamlet, AfterASkipOfEightHoursOrAChangeOfTheClockPeopleAreWhereTheirDayTakesThem) {
    const Scenario scenario = hamlet({"agents.stranger.count=0"});
    World world = must(scenario.create_world());
    must(world.put_viewpoint("camera", world.position_of("cottage").value()));
    const AgentId miller = world.find("miller");
    world.skip(8 * 240);
    EXPECT_NEAR(world.hours(), 25.833, 0.001);
    const AgentView asleep = world.agent(miller).value_or(AgentView{});
    EXPECT_TRUE(asleep.state == "sleeps" && asleep.detail == Detail::full);
    EXPECT_LT(distance(asleep.position, world.claims(miller).at(0).spot), 0.5f);

    must(world.remove_viewpoint("camera"));
    world.skip(5);
    must(world.set_calendar(34, 600));
    world.skip(100);
    EXPECT_NEAR(world.hours(), 38, 0.001);
    EXPECT_EQ(world.appointment(miller)->activity, "work");
    EXPECT_LT(distance(world.agent(miller).value_or(AgentView{}).position, {30, 0, -14.5f}), 0.5f);
}

TEST_F(ScenarioTest, ABlowInPlainViewIsKnownToItsWitnessAlone) {
    World world = start(R"(
        deeds = [{ name = "assault", on = "hit", memory = 5 }]
        agents = [{ name = "bully", position = [5, 0, 5] }, { name = "victim", position = [6, 0, 5], fighter = {} },
                  { name = "witness", position = [5, 0, 1], senses.notices = "everyone" },
                  { name = "blind", like = "witness", position = [3, 0, 1], facing = [0, 0, -1] }])");
    run(world, 1);
    world.hurt(world.find("victim"), 0.1f, world.find("bully"));
    run(world, 2);
    const auto known = [&](const char* name) { return world.society().knowledge.foremost(world.find(name)); };
    ASSERT_TRUE(known("witness") != nullptr && known("victim") != nullptr);
    EXPECT_TRUE(known("witness")->suspect == world.find("bully") && known("witness")->source == society::Source::seen);
    EXPECT_FALSE(known("victim")->suspect);
    EXPECT_EQ(known("blind"), nullptr);
    run(world, 7);
    EXPECT_EQ(known("witness"), nullptr);
}

TEST_F(ScenarioTest, OneWhoIsSlowToNoticeStillLearnsOfEveryDeedInADin) {
    World world = start(R"(
        deeds = [{ name = "brawl", noise = 20, reputation = -1 }, { name = "murder", noise = 20, reputation = -9 }]
        agents = [{ name = "bully", position = [5, 0, 5] },
                  { name = "hearer", position = [5, 0, 1], senses = { sight_range = 0, notice_time = 2 } }])");
    for (const char* deed : {"brawl", "brawl", "brawl", "murder"}) {
        must(world.commit(deed, world.find("bully")));
        run(world, 0.1f);
    }
    run(world, 3);
    const society::Knowledge& knowledge = world.society().knowledge;
    EXPECT_EQ(knowledge.deeds()[knowledge.incident(knowledge.foremost(world.find("hearer"))->incident)->deed].name,
              "murder");
}

TEST_F(ScenarioTest, MistakesInALivingWorldAreToldWithTheirLines) {
    const std::string kind = "kinds = [{ name = 'stool', behaviors.sit = 'keyed.xml' }]\n";
    const auto refuses = [&](const std::string& text, std::string_view cause) {
        const Result<Scenario> scenario = load(text);
        return scenario ? fails_with(scenario->create_world(), cause) : fails_with(scenario, cause);
    };
    EXPECT_TRUE(refuses("[calendar]\nhour = '6:75'", "s.toml:3: error: 'hour' must be a time"));
    EXPECT_TRUE(
        refuses("routines = [{ name = 'r', day = [{ at = 6, do = 'x', days = [8] }] }]", ":2: error: the routine 'r'"));
    EXPECT_TRUE(refuses("kinds = [{ name = 'stool', behaviors.sit = 'keyd.xml' }]", "did you mean 'keyed.xml'"));
    EXPECT_TRUE(refuses("deeds = [{ name = 'theft' },\n{ name = 'theft' }]", ":3: error: more than one deed"));
    EXPECT_TRUE(refuses(kind + "objects = [{ name = 'a', kind = 'stol', position = 'gate' }]",
                        ":3: error: there is no kind 'stol'; did"));
    EXPECT_TRUE(refuses(kind + "objects = [{ name = 'a', kind = 'stool' }]", ":3: error: an object has either"));
    EXPECT_TRUE(refuses(kind + "objects = [{ name = 'a', kind = 'stool', position = 'gate', inside = 'b' }]",
                        ":3: error: nothing is named 'b'"));
    EXPECT_TRUE(refuses(std::string{one_guard} + "routine = 'smith'", ":5: error: there is no routine 'smith'"));
    EXPECT_TRUE(refuses(std::string{one_guard} + "relations.friend = { to = 'gaurd' }",
                        ":5: error: nothing is named 'gaurd'; did"));
    must(load(kind + "routines = [{ name = 'r', day = [{ at = '6:05', do = 'sitt', where = 'home' }] }]"));
    EXPECT_TRUE(warned("no kind has the behaviour 'sitt'; did you mean 'sit'"));
}

} // namespace
} // namespace troupe::scenario
