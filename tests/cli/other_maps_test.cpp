// Other programs' maps in every command, and the export.
#include "program.h"

#include <array>
#include <bit>
#include <cstdint>

namespace troupe::test {
namespace {

// One Detour tile, word by word: a triangle with legs of 10 m, and no detail mesh.
std::string detour_tile() {
    std::string bytes = "VAND";
    const auto add = [&](auto... values) { (bytes.append(std::bit_cast<std::array<char, 4>>(values).data(), 4), ...); };
    add(7, 0, 0, 0, 0, 1, 3, 0, 0, 0, 0, 0, 0, 1, 2.0f, 0.6f, 0.9f, 0, 0, 0, 10.0f, 0, 10.0f, 4.0f);
    add(0, 0, 0, 0, 0, 10.0f, 10.0f, 0, 0);
    add(0, 0x1'0000, 2, 0, 0, 0, 0, 0x3'0001);
    return bytes;
}

class OtherMaps : public ProgramTest {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        folder.write("tile.bin", detour_tile());
        folder.write("ell.mesh", "mesh 3  8 3  0 0  4 0  8 0  0 4  4 4  8 4  4 8  8 8\n"
                                 "1 4 1 2 5 4 0 0 2 0\n1 4 2 3 6 5 1 0 0 3\n1 4 5 6 8 7 0 2 0 0\n");
        folder.write("room.map", "type octile\nheight 3\nwidth 8\nmap\n....@@@@\n@@T.@@@@\n.@..@@@@\n");
        folder.write("room.scen",
                     "version 1\n0 room.map 8 3 0 0 2 2 6\n0 room.map 8 3 2 2 0 2 0\n0 room.map 8 3 0 0 7 1 0\n");
    }
};

TEST_F(OtherMaps, PathTakesEachKindAndDrawsIt) {
    EXPECT_NEAR(number(json("path tile.bin --from 1,0,1 --to 4,0,5 --picture a.svg").at(0), "/length"), 5, 1e-4);
    EXPECT_NEAR(number(json("path ell.mesh --from 0,0,1 --to 7,0,8 --shortest --picture b.svg").at(0), "/length"), 10,
                1e-4);
    const auto paths = json("path room.map --queries room.scen --picture c.svg");
    ASSERT_EQ(paths.size(), 3U);
    EXPECT_EQ(number(paths[0], "/length"), 6);
    EXPECT_EQ(paths[1].at("/status"), "partial");
    EXPECT_EQ(paths[2].at("/status"), "off_mesh");
    EXPECT_TRUE(contains(succeed("path room.map --from 7,0,1 --to 0,0,0"), "off_mesh: the start"));
    for (const char* picture : {"a.svg", "b.svg", "c.svg"}) EXPECT_TRUE(contains(folder.read(picture), "<svg"));
}

TEST_F(OtherMaps, CheckTakesEachKind) {
    const std::string report = succeed("check tile.bin ell.mesh room.map room.scen");
    for (const char* part :
         {"tile.bin: ok, 50 m²", "ell.mesh: ok, 48 m²", "8 by 3 cells, with 2 islands", "3 queries"}) {
        EXPECT_TRUE(contains(report, part));
    }
    folder.write("cache.bin", "TEST" + std::string(100, '\0'));
    folder.write("other.bin", "something else");
    folder.write("cut.mesh", "mesh\n3\n8 3\n0 0\n");
    EXPECT_TRUE(refuses("check cache.bin", 1, "cache.bin: error: this is a Detour tile cache"));
    EXPECT_TRUE(refuses("check other.bin", 1, "other.bin: error: this is not a Detour navmesh set"));
    EXPECT_TRUE(refuses("check cut.mesh", 1, "cut.mesh:4: error: the file ends before a coordinate"));
    EXPECT_TRUE(contains(shell("troupe check ell.mesh --radius 1").err, "have no effect"));
}

TEST_F(OtherMaps, AgentsWalkOnEachKind) {
    for (const std::string level : {"tile.bin", "ell.mesh", "room.map"}) {
        folder.write("walk.toml",
                     "level = '" + level + "'\n[[agents]]\nname = 'a'\nposition = [0.2, 0, 0.2]\ngo_to = [3, 0, 2]\n");
        EXPECT_EQ(number(json("sim walk.toml --seconds 8 --events events.jsonl").at(0), "/off_mesh"), 0) << level;
        EXPECT_TRUE(contains(folder.read("events.jsonl"), "arrived")) << level;
    }
}

TEST_F(OtherMaps, AnExportedNavGivesTheSamePaths) {
    const Record written = json("export ell.mesh -o ell.nav").at(0);
    EXPECT_EQ(number(written, "/bytes"), folder.read("ell.nav").size());
    EXPECT_EQ(succeed("path ell.nav --from 0,0,1 --to 7,0,8"), succeed("path ell.mesh --from 0,0,1 --to 7,0,8"));
}

TEST_F(OtherMaps, AnExportedModelIsALevel) {
    for (const std::string model : {"out.gltf", "out.GLB", "out.obj"}) {
        succeed("export ell.mesh -o " + model);
        EXPECT_EQ(number(json("bake " + model + " -o out.nav").at(0), "/triangles"), 6) << model;
    }
    EXPECT_TRUE(refuses("bake ell.mesh -o out.nav", 1, "needs no baking"));
    EXPECT_TRUE(refuses("export ell.mesh -o out.fbx", 2, ".gltf, .glb, .obj or .nav"));
    EXPECT_TRUE(refuses("export floors.obj -o floors.obj", 1, "floors.obj"));
}

} // namespace
} // namespace troupe::test
