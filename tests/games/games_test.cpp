// What holds for every game.
#include "match.h"

#include <troupe/core/jobs.h>

namespace troupe::test {
namespace {

TEST(Games, AreTheSameOnAnyNumberOfThreadsAndAcrossSaves) {
    ThreadPool pool{3};
    for (const std::string_view name : games::names()) {
        const bool is_peaceful = name == "village";
        const auto settings = is_peaceful ? small_land({"npcs=200"}) : std::vector<std::string>{"team_size=4"};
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
