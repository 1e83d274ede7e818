// CryEngine's tactical point queries, in a yard with a high wall to the west and a low one to the east.
#include "fixture.h"

namespace troupe::scenario {
namespace {

constexpr std::string_view yard = R"(level = "yard.blocks"
scripts = ["points.lua"]
navmesh = { cover = true }
triggers = [{ name = "cover_soft", position = [6, 0, 0], radius = 5 }]
agents = [{ name = "me", faction = "ours", position = [0, 0, -6] },
          { name = "player", faction = "ours", position = [1, 0, 9], facing = [0, 0, -1] }]
)";

class TacticalPoints : public ScenarioTest {
protected:
    Scenario with_query(const std::string& table, std::vector<std::string> overrides = {}) {
        folder.write("yard.blocks", "box -15 -1 -15  15 0 15\nbox -8 0 0  -3 3 0.5\nbox 3 0 0  8 1.2 0.5\n");
        folder.write("points.lua", "\nAI.RegisterTacticalPointQuery " + table);
        return must(Scenario::load(folder.write("s.toml", yard),
                                   {.overrides = std::move(overrides), .hooks = {.warnings = &warnings}}));
    }

    /// Around the points that meet the conditions.
    Bounds found(const std::string& generation, const std::string& conditions) {
        const Scenario scenario =
            with_query("{ Name = 'q', { Generation = { " + generation + " }, Conditions = { " + conditions + " } } }");
        World world = must(scenario.create_world());
        const query::Run run = must(world.run_query(world.find("me"), must(scenario.query("q")), 1, true));
        EXPECT_EQ(run.outcome(), query::Outcome::found) << conditions;
        Bounds bounds;
        for (const query::Candidate& candidate : run.candidates()) {
            if (!candidate.is_dropped()) bounds.include(candidate.point.position);
        }
        return bounds;
    }
};

TEST_F(TacticalPoints, HidespotsLieBehindWallsAndDifferInTheirCover) {
    const std::string hidespots = "hidespots_from_player_around_puppet = 12";
    const Bounds all = found(hidespots, "");
    EXPECT_TRUE(all.min.x < -3 && all.max.x > 3 && all.max.z < 0.5f);
    EXPECT_LT(found(hidespots, "coverSuperior = true").max.x, 0);
    EXPECT_LT(found(hidespots, "min_coverRadius = 1.5").max.x, 0);
    EXPECT_GT(found(hidespots, "coverInferior = true").min.x, 0);
    EXPECT_GT(found(hidespots, "coverSoft = true").min.x, 0);
    EXPECT_TRUE(warnings.diagnostics().empty());
}

TEST_F(TacticalPoints, CriteriaCompareTheAgentsWayWithAnothersPlaceAndAim) {
    const std::string grid = "grid_around_puppet = 12";
    EXPECT_NEAR(found(grid, "canReachBefore_the_player = true").max.z, 2, 0.1f);
    EXPECT_NEAR(found(grid, "max_changeInDistance_from_player = -5").min.z, 0, 0.8f);
    EXPECT_NEAR(found(grid, "crossesLineOfFire = true").min.x, 2, 0.1f);
    EXPECT_NEAR(found(grid, "crossesLineOfFire = false").max.x, 0, 0.1f);
}

TEST_F(TacticalPoints, OneWithNoNameIsCalledAfterItsPlace) {
    const Scenario scenario = with_query("{ { Generation = { grid_around_puppet = 4 } } }");
    EXPECT_TRUE(warned("points.lua:2: warning: this query has no Name, so it is called 'points:2'"));
    EXPECT_TRUE(scenario.query("points:2"));
}

TEST_F(TacticalPoints, OneThatLooksForCoverOnAMapWithNoneDrawsAWarning) {
    with_query("{ Name = 'hide', { Generation = { hidespots_from_player_around_puppet = 9 } } }",
               {"navmesh.cover=false"});
    EXPECT_TRUE(warned("points.lua:2: warning: the query 'hide' looks for cover points, and the map has none"));
    EXPECT_TRUE(warned("'cover = true' in [navmesh]"));
}

} // namespace
} // namespace troupe::scenario
