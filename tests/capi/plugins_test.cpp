// The parts of the C API that need the plug-ins and the inspector's server.
#include "yard.h"

namespace {

TEST_F(CApi, AScenarioOpensWithItsCastAndItsOverrides) {
    const char* const guards = TROUPE_EXAMPLES "/guards/scenario.toml";
    EXPECT_TRUE(is_refused(troupe_world_open(guards, nullptr, "tick_rat = 20"), "tick_rate"));
    troupe_world_destroy(world);
    world = troupe_world_open(guards, nodes, "tick_rate = 20\nagents.intruder.speed = 2");
    ASSERT_NE(world, nullptr) << troupe_error();
    EXPECT_EQ(troupe_world_tick_rate(world), 20);
    EXPECT_THAT(run(1200), testing::IsSupersetOf({"state patrol", "seen", "state chase"}));
    EXPECT_STREQ(view(troupe_agent_find(world, "guard-2")).name, "guard-2");
    const TroupeId third = troupe_agent_spawn_from(world, "guard-1", nullptr, "guard-3");
    EXPECT_EQ(third, troupe_agent_find(world, "guard-3"));
    EXPECT_NE(third, 0U) << troupe_error();
}

TEST_F(CApi, TheInspectorRunsTheHostsTickOnItsThreads) {
    TroupeInspector* const inspector = troupe_inspector_open(0);
    ASSERT_NE(inspector, nullptr) << troupe_error();
    EXPECT_THAT(troupe_inspector_url(inspector), testing::StartsWith("http://127.0.0.1:"));
    ASSERT_TRUE(troupe_inspector_run(inspector, world, nullptr, nullptr));
    const auto tick = [](void* own) {
        troupe_world_destroy(static_cast<TroupeWorld*>(own));
        EXPECT_TRUE(is_refused(0, "cannot be destroyed"));
        troupe_world_step(static_cast<TroupeWorld*>(own));
    };
    ASSERT_TRUE(troupe_inspector_run(inspector, world, tick, world));
    EXPECT_EQ(troupe_world_tick(world), 2);
    troupe_inspector_destroy(inspector);
}

} // namespace
