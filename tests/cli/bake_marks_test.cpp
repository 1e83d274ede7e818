// bake's --why, and volumes and seed points from the command line, a scenario and the level.
#include "program.h"

namespace troupe::test {
namespace {

class Marks : public ProgramTest {
protected:
    /// A lawn of 20 m with a marker, and a shelf above it.
    void SetUp() override { folder.write("lawn.obj", lawn); }
    std::string reason(const std::string& arguments) const {
        return json("bake lawn.obj " + arguments).at(0).at("/why/reason");
    }

    const std::string lawn = "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n"
                             "v 5 4 5\nv 5 4 9\nv 9 4 9\nv 9 4 5\nf 5 6 7 8\no gate\nv -9 0 0\np -1\n";
};

TEST_F(Marks, WhyNeedsNoOutput) {
    const auto before = files();
    EXPECT_TRUE(contains(succeed("bake lawn.obj --why -9.9,0,0"), "(-9.9, 0, 0) is not walkable: it is 0.0"));
    EXPECT_EQ(files(), before);
    const Record shelf = json("bake lawn.obj --why 7,4.5,7 -o lawn.nav").at(0);
    EXPECT_EQ(number(shelf, "/why/island"), 1);
    EXPECT_NEAR(number(shelf, "/why/measured"), 4, 0.01);
    EXPECT_EQ(number(shelf, "/why/ground/1"), 4);
    EXPECT_EQ(number(shelf, "/bytes"), folder.read("lawn.nav").size());
}

TEST_F(Marks, ComeFromOptions) {
    EXPECT_TRUE(contains(reason("--exclude -2,0,-2:2,1,2 --exclude=5,0,5:6,0,6:5,0,6 --why 0,0,0"), "excluded"));
    EXPECT_TRUE(contains(reason("--water-level 1 --wade 0.9 --why 0,0,0"), "under_water"));
    EXPECT_TRUE(contains(reason("--water 0,0,0:4,1,4 --why 2,0,2"), "under_water"));
    EXPECT_TRUE(contains(reason("--seed-point gate --why 7,4,7"), "unseeded"));
    EXPECT_TRUE(contains(reason("--seed-point gate --seed-point 6,4,6 --why 7,4,7"), "walkable"));
    EXPECT_TRUE(refuses("bake lawn.obj -o a.nav --exclude 1,2,3", 2, "--exclude must be X,Y,Z:X,Y,Z"));
    EXPECT_TRUE(refuses("bake lawn.obj -o a.nav --seed-point 50,0,0", 1, "lawn.obj: error: the seed point (50, 0, 0)"));
}

TEST_F(Marks, ComeFromTheLevel) {
    folder.write("lawn.obj", lawn + "o nav_exclude_bed\nv 0 0 0\nv 3 0 0\nv 0 0 3\nf -1 -2 -3\n");
    EXPECT_TRUE(contains(succeed("bake lawn.obj --why 1,0,1"), "in an exclusion volume ('nav_exclude_bed')"));
}

TEST_F(Marks, ComeFromAScenario) {
    const auto write = [&](const std::string& navmesh) {
        folder.write("s.toml", "level = 'lawn.obj'\n[navmesh]\n" + navmesh + "\n[[agents]]\nposition = [7, 4, 7]\n");
    };
    write("seed_points = ['gate', [6, 4, 6]]\nwater_level = 0.2\nexclude = [[[0, 0, 0], [1, 1, 1]]]");
    succeed("check s.toml");
    for (const char* removal : {"seed_points = ['gate']", "[[navmesh.water]]\ncorners = [[0, 5, 0], [9, 5, 9]]"}) {
        write(removal);
        EXPECT_TRUE(refuses("check s.toml", 1, "off the navmesh"));
    }
    write("exclude = [[0, 0, 0], [1, 1, 1]]");
    EXPECT_TRUE(refuses("check s.toml", 1, "s.toml:3: error: 'exclude' must be a list of volumes"));
}

TEST_F(Marks, GoIntoANewScenario) {
    succeed("new demo --level lawn.obj --seed-point gate --seed-point 1,0,1 --exclude 2,0,2:3,1,3 --water-level -2");
    const std::string scenario = folder.read("demo/scenario.toml");
    EXPECT_TRUE(contains(scenario, "seed_points = [\"gate\", [1, 0, 1]]"));
    EXPECT_TRUE(contains(scenario, "exclude = [[[2, 0, 2], [3, 1, 3]]]"));
    succeed("check demo");
}

} // namespace
} // namespace troupe::test
