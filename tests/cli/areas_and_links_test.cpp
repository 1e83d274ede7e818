// Areas, profiles, links, cover and streaming from the command line.
#include "program.h"

namespace troupe::test {
namespace {

class Yard : public ProgramTest {
protected:
    /// A lawn of 20 m with a lane across it, and a shelf 2 m above one corner.
    void SetUp() override {
        folder.write("yard.obj", "v -10 0 -10\nv -10 0 -8\nv 10 0 -8\nv 10 0 -10\nv -10 0 10\nv 10 0 10\n"
                                 "usemtl Cobbles\nf 1 2 3 4\nusemtl grass\nf 2 5 6 3\n"
                                 "v 4 2 4\nv 4 2 8\nv 8 2 8\nv 8 2 4\nf 7 8 9 10\n"
                                 "v -8 0 5\nv -4 0 5\nv -4 3 5\nv -8 3 5\nf 11 12 13 14\n");
    }
    Record path(const std::string& arguments) const { return json("path " + arguments).at(0); }
};

TEST_F(Yard, BakeReportsAreasLinksAndCover) {
    const std::string options = "bake yard.obj -o a.nav --area road=0.1 --area-material 'road=cob*' --area bed=closed "
                                "--area-volume bed=0,-1,0:2,1,2 --drop 3 --cover --link up=2,0,6:5,2,6";
    const Record baked = json(options).at(0);
    EXPECT_EQ(baked.at("/areas/1/name"), "road");
    EXPECT_NEAR(number(baked, "/areas/1/area"), 33, 2);
    EXPECT_NEAR(number(baked, "/areas/2/area"), 4, 0.5);
    EXPECT_EQ(number(baked, "/links"), number(baked, "/areas/3/links") + 1);
    EXPECT_GE(number(baked, "/cover"), 6);
    const std::string text = succeed(options + " --picture a.svg");
    EXPECT_TRUE(contains(text, "bed: 4 m², closed"));
    EXPECT_TRUE(contains(text, "links, cost 1.5"));
}

TEST_F(Yard, MistakesInOptionsAreNamed) {
    EXPECT_TRUE(refuses("bake yard.obj -o a.nav --area mud", 2, "--area must be NAME=COST|closed"));
    EXPECT_TRUE(refuses("bake yard.obj -o a.nav --area mud=0", 2, "cost' must be from"));
    EXPECT_TRUE(refuses("bake yard.obj -o a.nav --link 0,0,0:1,0,1:oneway", 2, "[:one-way]"));
    EXPECT_TRUE(refuses("bake yard.obj -o a.nav --area mud=2 --profile cart:mudd=4", 1, "did you mean 'mud'?"));
    EXPECT_TRUE(refuses("path yard.obj --from 0,0,0 --to 1,0,1 --profile standrd", 1, "did you mean 'standard'?"));
    EXPECT_TRUE(contains(shell("troupe bake yard.obj -o a.nav --link rope=0,0,0:0,9,0").err,
                         "yard.obj: warning: the link 'rope' finds no ground within 1 m of its 'to'"));
}

TEST_F(Yard, PathNamesTheClosedAreaThatItsStartIsIn) {
    EXPECT_TRUE(
        contains(succeed("path yard.obj --area bed=closed --area-volume bed=-3,-1,-3:3,1,3 --from 0,0,0 --to 0,0,6"),
                 "is in the area 'bed', which is closed"));
}

TEST_F(Yard, PathTellsItsLinksAndCostForAProfile) {
    succeed("bake yard.obj -o a.nav --area ladder=4 --link up=2,0,6:5,2,6:one-way:area=ladder:length=5 "
            "--profile cart:ladder=closed");
    const Record climb = path("a.nav --from 0,0,6 --to 6,2,6");
    EXPECT_EQ(climb.at("/links/0/name"), "up");
    EXPECT_EQ(number(climb, "/links/0/point"), 2);
    EXPECT_NEAR(number(climb, "/cost"), 23, 0.01);
    EXPECT_TRUE(contains(succeed("path a.nav --from 0,0,6 --to 6,2,6 --picture a.png"), "by 'up'"));
    EXPECT_EQ(path("a.nav --from 6,2,6 --to 0,0,6").at("/status"), "partial");
    EXPECT_EQ(path("a.nav --from 0,0,6 --to 6,2,6 --profile cart").at("/status"), "partial");
    EXPECT_NEAR(number(path("a.nav --from 0,0,6 --to 6,2,6 --profile ape:ladder=1"), "/cost"), 8, 0.01);
}

TEST_F(Yard, PathCanRunOutOfBudget) {
    const std::string query = "yard.obj --tile 2 --from=-6,0,9 --to=-6,0,-9 --picture a.png --budget ";
    EXPECT_EQ(path(query + "1").at("/status"), "out_of_budget");
    EXPECT_EQ(path(query + "100000").at("/status"), "complete");
}

TEST_F(Yard, ASplitMeshIsWholeOnceAllOfItsTilesAreLoaded) {
    EXPECT_EQ(number(json("bake yard.obj --tile 6 --drop 3 --split parts --block 2").at(0), "/blocks"), 4);
    EXPECT_TRUE(contains(succeed("check parts/*"), "parts/1_0.tiles: ok, 4 tiles of parts/navmesh.nav"));
    const std::string query = " --from=-5,0,-5 --to 9,0,-5";
    EXPECT_TRUE(contains(succeed("path parts/navmesh.nav --picture a.png" + query), "not_loaded: the start"));
    EXPECT_EQ(path("parts/navmesh.nav --tiles parts/0_0.tiles" + query).at("/status"), "not_loaded");
    EXPECT_EQ(path("parts/navmesh.nav --tiles parts/*.tiles" + query), path("yard.obj --tile 6 --drop 3" + query));

    succeed("bake yard.obj --tile 5 -o other.nav");
    EXPECT_TRUE(refuses("path other.nav --tiles parts/0_0.tiles" + query, 1, "parts/0_0.tiles: error"));
    folder.write("parts/0_0.tiles", folder.read("parts/0_0.tiles").substr(0, 40));
    EXPECT_TRUE(refuses("check parts/0_0.tiles", 1, "parts/0_0.tiles: error"));
}

TEST_F(Yard, SimLogsLinksAndCountsNobodyOnOneAsOffTheMesh) {
    folder.write("s.toml", R"(level = "yard.obj"
navmesh = { drop = 3 }
areas = [{ name = "pond", closed = true }]
profiles = [{ name = "duck", costs = { pond = 1 } }]
obstacles = [{ corners = [[-2, -1, -2], [2, 1, 2]], area = "pond" }]
agents = [{ name = "duck", profile = "duck", position = [6, 2, 6], go_to = [0, 0, 0] },
          { name = "cat", position = [-5, 0, 0], go_to = [6, 2, 6] }]
)");
    EXPECT_EQ(number(json("sim s.toml --seconds 15 --events e.jsonl --picture a.png").at(0), "/off_mesh"), 0);
    std::map<std::string, std::string> stories;
    for (const Record& event : parse_json_lines(folder.read("e.jsonl"))) {
        std::string& story = stories[event.at("/agent")];
        story += " " + event.at("/type");
        if (event.contains("/link")) story += ":" + event.at("/link").substr(0, 4);
        if (event.contains("/cause")) story += ":" + event.at("/cause");
    }
    EXPECT_EQ(stories["duck"], " spawned entered_link:drop left_link:drop arrived");
    EXPECT_EQ(stories["cat"], " spawned dead_end:dead_end");
}

TEST_F(Yard, OptionsGoIntoANewScenario) {
    succeed("new demo --level yard.obj --area 'wet grass=2' --area-volume 'wet grass=0,-1,0:2,1,2' --crouch 1 --drop 3 "
            "--area-material road=cobbles --profile 'cart:wet grass=5,drop=closed' --link 0,0,0:5,2,6:one-way");
    EXPECT_TRUE(contains(folder.read("demo/scenario.toml"), "{ from = [0, 0, 0], to = [5, 2, 6], two_way = false }"));
    succeed("check demo");
}

} // namespace
} // namespace troupe::test
