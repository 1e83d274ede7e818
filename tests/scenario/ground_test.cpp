// The tables that shape a scenario's navmesh.
#include "fixture.h"

#include <troupe/core/files.h>

namespace troupe::scenario {
namespace {

constexpr std::string_view furnishings = R"(
[[areas]]
name = "pond"
closed = true
[[profiles]]
name = "swimmer"
costs = { pond = 2 }
[[obstacles]]
corners = [[4, -1, -1], [5, 1, 11]]
area = "pond"
[[obstacles]]
name = "cart"
corners = [[1, 0, 7], [2, 1, 8]]
[[links]]
name = "plank"
from = "gate"
to = "islet"
two_way = false
[[agents]]
name = "swimmer"
position = [2, 0, 2]
profile = "swimmer"
go_to = "islet"
[[agents]]
name = "walker"
position = [2, 0, 5]
go_to = "islet"
)";

TEST_F(ScenarioTest, TopLevelTablesWorkOnALevelAndOnAReadyMesh) {
    must(write_file(folder.path("ready.nav"), must(load("")).navmesh().save()));
    for (const char* level : {"level=floors.obj", "level=ready.nav"}) {
        World world = start(furnishings, {level, "max_search_work=5000"});
        EXPECT_FALSE(world.navmesh().locate({1.5f, 0, 7.5f}, 0.5f));
        world.set_origin({100, 0, 0});
        run(world, 12);
        EXPECT_EQ(view(world, "swimmer").move_status, motion::MoveStatus::arrived);
        EXPECT_EQ(view(world, "walker").move_status, motion::MoveStatus::dead_end);
    }
    EXPECT_TRUE(warned("'walker' cannot reach"));
    EXPECT_FALSE(warned("'swimmer' cannot reach"));
}

TEST_F(ScenarioTest, TheNavmeshTableBakesAreasProfilesAndLinksAtMarkers) {
    const Scenario scenario = must(load(R"(
[navmesh]
crouch_height = 1
[[navmesh.areas]]
name = "mud"
cost = 3
volumes = [["gate", [6, -1, 6], [9, 1, 6]]]
[[navmesh.areas]]
name = "road"
volumes = [[[0, -1, 0], [2, 1, 9]]]
[[navmesh.profiles]]
name = "crawler"
costs = [{ area = "low", cost = 2 }]
closed = ["mud"]
[[navmesh.links]]
name = "plank"
from = "gate"
to = "islet"
open = false
[[areas]]
name = "mud"
closed = false
[[agents]]
position = [1, 0, 1]
go_to = "islet")"));
    const NavMesh& mesh = scenario.navmesh();
    const AreaId mud = mesh.area(must(mesh.snap({7.7f, 0, 5})));
    EXPECT_EQ(mesh.cost(mud), 3);
    EXPECT_EQ(mesh.cost(mesh.area(must(mesh.snap({1, 0, 5})))), bake::built_in_area("road").cost);
    EXPECT_EQ(mesh.with_profile(must(mesh.find_profile("crawler"))).cost(mud), infinity);
    ASSERT_NE(mesh.find_link("plank"), LinkId::none);
    EXPECT_EQ(mesh.link(mesh.find_link("plank")).to, (Vec3{13.5f, 0, 1.5f}));
    EXPECT_TRUE(warnings.diagnostics().empty());
}

TEST_F(ScenarioTest, MistakesInThoseTablesAreToldWithTheirLines) {
    const std::string mud = "[[navmesh.areas]]\nname = 'mud'\n";
    for (const auto& [text, error] : std::initializer_list<std::pair<std::string, std::string_view>>{
             {"[[navmesh.areas]]\ncost = 2", "s.toml:2: error: 'name' is missing"},
             {"[[profiles]]\nname = ''", "s.toml:3: error: 'name' is empty"},
             {mud + mud, "s.toml:4: error: the area on line 2 is also named 'mud'"},
             {mud + "cost = 0", "s.toml:4: error: 'cost' must be from 0.01 to 1000"},
             {mud + "[[navmesh.profiles]]\nname = 'a'\ncosts.mudd = 2",
              "s.toml:6: error: there is no area 'mudd'; did you mean 'mud'?"},
             {mud + "[[profiles]]\nname = 'a'\nclosed = ['Mud']",
              "s.toml:6: error: there is no area 'Mud'; did you mean 'mud'?"},
             {"[[profiles]]\nname = 'a'\ncosts = { ground = 'dear' }", "s.toml:4: error: 'ground' must be a number"},
             {"[[profiles]]\nname = 'a'\ncosts = 3", "s.toml:4: error: 'costs' must be a table such as"},
             {"[[navmesh.links]]\nfrom = 'gate'\nto = 'islett'",
              "s.toml:4: error: the level has no marker 'islett'; did you mean 'islet'?"},
             {"[[links]]\nfrom = 'gat'\nto = 'islet'", "s.toml:3: error: the level has no marker 'gat'"},
             {"[[links]]\nfrom = 'gate'", "s.toml:2: error: 'to' is missing"},
             {"[links]\nfrom = 'gate'", "write [[links]]"},
             {"[[obstacles]]\ncorners = ['gate']",
              "s.toml:2: error: a volume in 'obstacles' needs at least two corners"},
             {"[[obstacles]]\ncorners = ['gate', 'islet']\narea = 'lava'", "s.toml:4: error: there is no area 'lava'"},
             {"[[agents]]\nposition = 'gate'\nprofile = 'standart'", "s.toml:4: error: "},
             {"[[agents]]\nposition = 'gate'\nfacing = 'islet'", "s.toml:4: error: 'facing' must be three numbers"},
             {"[[areas]]\nname = 'ground'\nclosed = true\n[[agents]]\nposition = 'gate'",
              "on ground that is closed to it"},
             {"search_work_per_tick = 0", "s.toml:2: error: 'search_work_per_tick' must be from 1"},
         }) {
        EXPECT_TRUE(fails_with(load(text), error)) << text;
    }
}

TEST_F(ScenarioTest, ALinkWithNoGroundAndAnAreaWithNoUseDrawWarnings) {
    must(load("[[links]]\nfrom = 'gate'\nto = [30, 0, 0]\n[[areas]]\nname = 'grond'\ncost = 2"));
    EXPECT_TRUE(warned("s.toml:4: warning: this link finds no ground within its reach of 1 m"));
    EXPECT_TRUE(warned(
        "s.toml:5: warning: the map has no area 'grond', and no obstacle or link is of it; did you mean 'ground'?"));
}

} // namespace
} // namespace troupe::scenario
