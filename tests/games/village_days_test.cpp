// The village over whole days, and its land.
#include "match.h"
#include "support/counting_memory.h"
#include "support/scratch_folder.h"

#include <map>
#include <set>

namespace troupe::test {
namespace {

/// Days with an observer who goes from one person to the next. Gives the bytes in use at the end of each.
std::vector<std::size_t> soak(std::vector<std::string> overrides, int days) {
    overrides.emplace_back("player=none");
    Match match{"village", std::move(overrides)};
    CountingMemory memory;
    World world = must(match.scenario.create_world({}, &memory));
    must(match.game->begin(world));
    Random random{1};
    std::vector<std::size_t> bytes;
    for (const double start = world.hours(); std::ssize(bytes) < days && !testing::Test::HasFailure();) {
        if (world.tick() % 1800 == 0) {
            const AgentId followed = world.agents()[random.below(static_cast<std::uint32_t>(world.agents().size()))];
            must(world.put_viewpoint("first village", world.position_of(world.name(followed)).value()));
        }
        world.step();
        const Events events = world.events();
        const auto where = [&](AgentId agent) {
            const AgentView view = world.agent(agent).value_or(AgentView{});
            return testing::Message{} << view.name << ", " << view.state << ", at " << to_text(view.position)
                                      << " and hour " << world.hours();
        };
        for (const TroubleEvent& event : events.troubles)
            ADD_FAILURE() << name_of(event.trouble) << ": " << where(event.agent);
        for (const AgentEvent& event : events.stuck) ADD_FAILURE() << "stalled: " << where(event.agent);
        EXPECT_TRUE(events.faults.empty() && events.mesh_exits.empty());
        if (world.hours() >= start + 24.0 * static_cast<double>(bytes.size() + 1)) bytes.push_back(memory.in_use);
    }
    EXPECT_TRUE(world.troubles().empty());
    return bytes;
}

TEST(VillageSoak, TwoShortDaysEndWithNoTroubleAndFlatMemory) {
    const std::vector<std::size_t> bytes =
        soak(small_land({"npcs=200", "calendar.day_seconds=900", "detail.max_full=20"}), 2);
    ASSERT_EQ(bytes.size(), 2U);
    EXPECT_LT(bytes[1], bytes[0] + bytes[0] / 10);
}

// It takes some minutes: docs/development.md tells how to run it.
TEST(VillageSoak, DISABLED_ThreeDaysOf2400PeopleEndWithNoTroubleAndFlatMemory) {
    const std::vector<std::size_t> bytes = soak({"npcs=2400"}, 3);
    ASSERT_EQ(bytes.size(), 3U);
    std::printf("bytes after each day: %zu %zu %zu\n", bytes[0], bytes[1], bytes[2]);
    EXPECT_LT(bytes[2], bytes[1] + bytes[1] / 50);
}

TEST(Village, SpendsTheSameEveningInFullAndInLoweredDetail) {
    std::array<std::map<std::string, double>, 2> arrivals;
    for (const bool is_lowered : {false, true}) {
        Match match{"village", small_land({"player=none", "calendar.hour=17.3",
                                           is_lowered ? "detail.max_full=0" : "agents.*.always_full=true"})};
        const std::set<std::string_view> settled{"sits", "sleeps"};
        match.run_until(360, [&] {
            for (const TextEvent& state : match.world.events().states) {
                if (settled.contains(state.text))
                    arrivals[is_lowered ? 1 : 0].try_emplace(std::string{match.world.name(state.agent)},
                                                             match.world.time());
            }
            return false;
        });
    }
    EXPECT_GT(arrivals[0].size(), 60U);
    for (const auto& [name, time] : arrivals[0]) {
        if (time < 330) {
            EXPECT_NEAR(arrivals[1][name], time, 20) << name;
        }
    }
}

TEST(VillageLand, IsBakedOnceAndAgainIfItsCacheIsDamaged) {
    const ScratchFolder cache;
    const auto bakes = [&](const std::string& land) {
        bool has_baked = false;
        must(games::load(games::scenario_of("village"),
                         {.overrides = {"size=300", "npcs=24", land},
                          .hooks = {.progress = [&](std::size_t, std::size_t) { has_baked = true; }},
                          .cache = cache.path()}));
        return has_baked;
    };
    EXPECT_TRUE(bakes("land=1"));
    EXPECT_FALSE(bakes("land=1"));
    cache.write(std::filesystem::directory_iterator { cache.path() } -> path().filename().string(), "damaged");
    EXPECT_TRUE(bakes("land=1"));
    EXPECT_TRUE(bakes("land=2"));
    EXPECT_FALSE(bakes("land=1"));
}

TEST(VillageLand, RefusesWhatDoesNotFit) {
    const auto load = [](std::vector<std::string> overrides) {
        return games::load(games::scenario_of("village"),
                           {.overrides = std::move(overrides), .cache = TROUPE_TEST_CACHE});
    };
    EXPECT_TRUE(fails_with(load({"size=100"}), "'size' is from 300"));
    EXPECT_TRUE(fails_with(load({"size=300", "npcs=5000"}), "from 24 to 400"));
    EXPECT_TRUE(fails_with(load(small_land({"story=tavrn"})), "none or tavern"));
}

} // namespace
} // namespace troupe::test
