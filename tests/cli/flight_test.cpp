// bake, path and check, on flight volumes.
#include "program.h"

namespace troupe::test {
namespace {

using Flight = ProgramTest;

TEST_F(Flight, BakesTheSameBytesOnAnyNumberOfThreads) {
    const Record one = json("bake floors.obj --flight -o one.fly --threads 1").at(0);
    succeed("bake floors.obj -o four.fly --threads 4");
    EXPECT_EQ(folder.read("one.fly"), folder.read("four.fly"));
    EXPECT_EQ(number(one, "/triangles"), 6);
    EXPECT_EQ(number(one, "/islands"), 1);
    EXPECT_EQ(number(one, "/bytes"), folder.read("one.fly").size());
    EXPECT_NEAR(number(one, "/volume"), 17 * 10 * 13, 100);
    const Record low = json("bake floors.obj --flight -o low.fly --ceiling 4").at(0);
    EXPECT_NEAR(number(one, "/volume") - number(low, "/volume"), 17 * 10 * 6, 60);
}

TEST_F(Flight, AFileAndItsLevelGiveTheSamePath) {
    succeed("bake floors.obj --flight -o air.bin --radius 0.5 --cell 0.25");
    const std::string ends = " --from=-3,1,-4 --to 10,1,2";
    const Record path = json("path air.bin" + ends).at(0);
    EXPECT_EQ(path, json("path floors.obj --flight --radius 0.5 --cell 0.25" + ends).at(0));
    EXPECT_EQ(path.at("/status"), "complete");
    EXPECT_NEAR(number(path, "/length"), 15.6, 0.5);
    EXPECT_GT(number(path, "/points/2/1"), 3.4) << "over the wall";
    EXPECT_TRUE(contains(shell("troupe path air.bin --radius 1" + ends).err, "baked already"));
}

TEST_F(Flight, AnswersTablesAndDrawsPictures) {
    folder.write("routes.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n-3,0,0,3,0,0\n0,50,0,1,1,1\n");
    succeed("bake floors.obj --flight -o a.fly --picture air.png");
    EXPECT_TRUE(contains(succeed("path a.fly --queries routes.csv --picture all.svg"),
                         "the start (0, 50, 0) is more than 2.3 m from free air"));
    succeed("path a.fly --from 2,1,2 --to 2,9,2 --picture up.png");
    succeed("path a.fly --from 2,99,2 --to 2,9,2 --picture none.png");
    for (const char* picture : {"air.png", "up.png", "none.png"})
        EXPECT_TRUE(folder.read(picture).starts_with("\x89PNG"));
    EXPECT_TRUE(folder.read("all.svg").ends_with("</svg>\n"));
}

TEST_F(Flight, CheckReadsVolumesAndBakesLevels) {
    succeed("bake floors.obj --flight -o a.fly");
    EXPECT_TRUE(contains(succeed("check a.fly"), "m³ of air"));
    EXPECT_TRUE(contains(succeed("check floors.obj --flight"), "m³ of air"));
    folder.write("cut.fly", folder.read("a.fly").substr(0, 60));
    EXPECT_TRUE(refuses("check cut.fly", 1, "cut.fly: error: the flight volume is cut short"));
    EXPECT_TRUE(refuses("path cut.fly --from 0,1,0 --to 1,1,1", 1, "cut short"));
    EXPECT_TRUE(refuses("check missing.fly", 1, "missing.fly: error"));
}

TEST_F(Flight, RefusesWhatDoesNotGoTogether) {
    EXPECT_TRUE(refuses("bake floors.obj -o a.nav --ceiling 3", 2, "--ceiling needs --flight"));
    EXPECT_TRUE(refuses("bake floors.obj --flight -o a.fly --slope 30", 2, "--slope is for walking"));
    EXPECT_TRUE(refuses("bake floors.obj --flight -o a.nav", 2, ".fly"));
    EXPECT_TRUE(refuses("bake floors.obj --flight -o a.fly --ceiling 1e9", 2, "'ceiling' must be from"));
    EXPECT_TRUE(refuses("bake floors.obj --flight -o a.fly --scale 1000", 1, "floors.obj: error: the level is"));
    succeed("bake floors.obj -o a.nav");
    EXPECT_TRUE(refuses("path a.nav --flight --from 0,1,0 --to 1,1,1", 1, "a navmesh is for walking"));
    succeed("bake floors.obj -o a.fly");
    EXPECT_TRUE(refuses("export a.fly -o a.glb", 1, "this is a flight volume"));
}

} // namespace
} // namespace troupe::test
