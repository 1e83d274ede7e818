// The files in 1/ were stored with the first version of each format. Never change them: every release must open them.
#include "batch/merge.h"
#include "support/results.h"

#include <troupe/core/files.h>
#include <troupe/inspect/recording.h>
#include <troupe/nav/path.h>
#include <troupe/scenario/scenario.h>

namespace troupe {
namespace {

using test::must;

std::string stored(const std::string& name) { return TROUPE_FORMATS "/1/" + name; }

TEST(Version1, ANavMeshAndItsTiles) {
    const NavMesh mesh = must(NavMesh::open(stored("fair.nav")));
    EXPECT_TRUE(mesh.find_marker("well") != nullptr && mesh.geometry() && !mesh.cover().empty() &&
                mesh.link_count() > 0);
    const auto status_on = [](const NavMesh& ground) {
        return PathFinder{ground}.find({-5, 0, -5}, {5, 0, -5}).status;
    };
    EXPECT_EQ(status_on(mesh), PathStatus::complete);

    const NavMesh bare = must(mesh.edited({.unload_tiles = mesh.tiles_in(mesh.stats().bounds)}));
    EXPECT_EQ(status_on(bare), PathStatus::not_loaded);
    const NavMesh again = must(bare.edited(must(bare.load_tiles(must(read_file(stored("fair.tiles")))))));
    EXPECT_EQ(again.fingerprint(), mesh.fingerprint());
}

TEST(Version1, AFlightVolume) {
    const FlightVolume air = must(FlightVolume::open(stored("fair.fly")));
    EXPECT_FALSE(air.is_clear({-5, 1, -5}, {5, 1, -5}));
    EXPECT_EQ(FlightPathFinder{air}.find({-5, 1, -5}, {5, 1, -5}).status, PathStatus::complete);
}

TEST(Version1, AScenarioWithItsBehavioursAndItsSave) {
    Report warnings;
    const auto fair = must(scenario::Scenario::load(stored("fair.toml"), {.hooks = {.warnings = &warnings}}));
    EXPECT_TRUE(warnings.diagnostics().empty());
    World world = must(fair.create_world());
    std::vector<brain::Restart> restarts;
    must(world.load(must(read_file(stored("fair.save"))), &restarts));
    EXPECT_TRUE(restarts.empty());

    const AgentId captain = world.find("captain");
    const AgentId idler = world.find("idler-1");
    EXPECT_EQ(world.tick(), 330);
    EXPECT_EQ(world.agent(world.find("squire"))->leader, captain);
    EXPECT_EQ(world.agent(world.find("crow"))->move_status, motion::MoveStatus::moving);
    EXPECT_NE(world.agent(idler)->detail, Detail::full);
    EXPECT_EQ(world.claims(idler).size(), 1U);
    EXPECT_EQ(world.society().knowledge.incidents().size(), 2U);
    EXPECT_EQ(world.waves()->wave, 1);
    EXPECT_FALSE(world.combat().projectiles().empty());
    EXPECT_TRUE(world.prop(world.find_entity("flag"))->carrier);
    EXPECT_GT(*must(world.key(captain, "rounds")).get_if<std::int64_t>(), 0);

    // The rules' delay of 12 s is under way.
    const auto visits = [&] { return *must(world.key(world.find_entity("rules"), "visits")).get_if<std::int64_t>(); };
    EXPECT_EQ(visits(), 0);
    while (world.time() < 13) world.step();
    EXPECT_GT(visits(), 0);
}

TEST(Version1, ARecording) {
    auto recording = must(inspect::Recording::open(stored("fair.trec")));
    must(recording.check());
    EXPECT_EQ(recording.ticks(), 30U);
    EXPECT_EQ(recording.flaw(), "");
    const auto fair = must(scenario::Scenario::load(stored("fair.toml")));
    must(must(fair.create_world()).load(recording.first_save()));
}

TEST(Version1, ABatch) {
    Report warnings;
    EXPECT_EQ(must(cli::merge_files(std::array{stored("batch.csv")}, warnings)).rows.size(), 4U);
    EXPECT_TRUE(warnings.diagnostics().empty());
}

} // namespace
} // namespace troupe
