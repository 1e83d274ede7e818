// What holds for every game.
#include "match.h"

#include <troupe/core/jobs.h>

#include <map>

namespace troupe::test {
namespace {

TEST(Games, AreTheSameOnAnyNumberOfThreadsAndAcrossSaves) {
    ThreadPool pool{3};
    for (const std::string_view name : games::names()) {
        const bool is_peaceful = name == "village";
        const std::map<std::string_view, std::vector<std::string>> all_settings{
            {"arena", {"team_size=4"}}, {"flag", {}},     {"waves", {"first_wave=6", "waves.interval=0.1"}},
            {"duel", {"lives=2"}},      {"classics", {}}, {"village", small_land({"npcs=200"})}};
        const std::vector<std::string>& settings = all_settings.at(name);
        Match straight{name, settings};
        Match resumed{name, settings, &pool};
        EXPECT_TRUE(straight.warnings.diagnostics().empty()) << straight.warnings.diagnostics().front().text();
        for (int part = 0; part < 20; ++part) {
            straight.run(1.31);
            resumed.run(1.31);
            ASSERT_EQ(straight.world.hash(), resumed.world.hash()) << name << " at " << straight.world.time();
            const Bytes saved = resumed.world.save();
            resumed.world = must(resumed.scenario.create_world(99));
            must(resumed.world.load(saved));
        }
        EXPECT_GT(straight.game->figures(straight.world).size(), 0U);
        std::uint32_t deaths = 0;
        for (std::size_t i = 0; i < straight.world.combat().score_count(); ++i)
            deaths += straight.world.combat().score(i).deaths;
        EXPECT_EQ(deaths == 0, is_peaceful) << name;
    }
}

} // namespace
} // namespace troupe::test
