// Reading levels: OBJ as people save it, glTF scenes, and broken files.
#include "support/results.h"
#include "support/scratch_folder.h"

#include <troupe/level/level.h>

#include <gtest/gtest.h>

#include <array>

namespace troupe::test {
namespace {

constexpr std::string_view plain_obj = "v 0 0 0\nv 0 0 4\nv 0.5 0 0\nf 1 2 3\n";

Result<Level> read(std::string_view content, std::string_view name = "a.obj", const level::ImportDef& def = {}) {
    return level::load(ScratchFolder{}.write(name, content), def);
}

/// Square metres facing up, for each triangle.
std::vector<float> upward_areas(const Geometry& geometry) {
    std::vector<float> areas;
    const auto corner = [&](std::size_t index) { return geometry.vertices[geometry.indices[index]]; };
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        areas.push_back(cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)).y / 2);
    }
    return areas;
}

std::string utf16(std::string_view ascii) {
    std::string text = "\xFF\xFE";
    for (const char letter : ascii) text += {letter, '\0'};
    return text;
}

TEST(Obj, EverySpellingGivesTheSameTriangle) {
    const Geometry plain = must(read(plain_obj)).geometry;
    EXPECT_EQ(upward_areas(plain), std::vector{1.0f});
    const std::array<std::string, 7> spellings{
        "\xEF\xBB\xBFv 0 0 0\r\nv 0 0 4\r\nv .5 0 0\r\nf 1 2 3",
        utf16(plain_obj),
        "  v\t0\t0\t0 # first\rv 0. +0 4e0 1\rV 5E-1\xC2\xA0-0 0 1 0 0\r\rf\t1  2\t3 \r",
        "mtllib gone.mtl\nusemtl x\nv 0 0 0\nv 0 0 4\nv .5 0 0\nvt 0 0\ns off\nf 1/1 2//9 3/1/1\nl 1 2\np 1\n",
        "v 0 0 0\nv 0 0 4\nv .5 0 0\nf -3 -2 -1\n",
        "# from C:\\\nv 0 0 0\nv 0 0 4\nv .5 0 0\nf 1 \\\n2 \\\n3\n",
        "f 1 2 3\nv 0 0 0\nv 0 0 4\nv .5 0 0\n",
    };
    for (const std::string& spelling : spellings) {
        const Geometry geometry = must(read(spelling, "Hrad Šárka.OBJ")).geometry;
        EXPECT_EQ(geometry.vertices, plain.vertices) << spelling;
        EXPECT_EQ(geometry.indices, plain.indices) << spelling;
    }
}

TEST(Obj, AConcaveFaceIsCoveredExactly) {
    const std::string u_shape = "v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\nf";
    for (int first = 0; first < 8; ++first) {
        std::string text = u_shape;
        for (int i = 0; i < 8; ++i) text.append(" ").append(std::to_string((first + i) % 8 + 1));
        float covered = 0;
        for (const float area : upward_areas(must(read(text)).geometry)) covered += std::abs(area);
        EXPECT_FLOAT_EQ(covered, 7) << first;
    }
}

TEST(Obj, AnObjectWithOnePointIsAMarkerAndFollowsTheAxesAndScale) {
    const std::string text = std::string{plain_obj} + "o north gate\nv 100 200 300\np -1\no cloud\np 1 2\n";
    const Level level = must(read(text, "a.obj", {.up = level::UpAxis::z, .scale = 0.01}));
    ASSERT_EQ(level.markers.size(), 1U);
    EXPECT_EQ(level.markers[0].name, "north gate");
    EXPECT_EQ(level.markers[0].position, (Vec3{1, 3, -2}));
    EXPECT_EQ(level.markers[0].facing, (Vec3{0, 0, 1}));
    EXPECT_EQ(level.geometry.vertices[1], (Vec3{0, 0.04f, 0}));
}

std::vector<std::string> marker_names(const Level& level) {
    std::vector<std::string> names;
    names.reserve(level.markers.size());
    for (const Marker& marker : level.markers) names.push_back(marker.name);
    return names;
}

TEST(Obj, NamedObjectsAndGroupsAreNotSolid) {
    const std::string text =
        std::string{plain_obj} +
        "o NAV_Exclude.001\nf 1 2 3\ng inner\nf 3 2 1\no Trigger_door\nf 1 2 3\no nav_seed\nf 1 2 3\n"
        "o triggered_bridge\nf 1 2 3\ng yard nav_ignore\nf 1 2 3\ng nav_test\nf 1 2 3\n";
    const Level level = must(read(text, "a.obj", {.scale = 2}));
    EXPECT_EQ(level.geometry.triangle_count(), 3U);
    EXPECT_EQ(marker_names(level),
              (std::vector<std::string>{"NAV_Exclude.001", "NAV_Exclude.001", "NAV_Exclude.001", "nav_seed"}));
    EXPECT_EQ(level.markers[1].position, (Vec3{0, 0, 8}));
    EXPECT_EQ(level.markers[3].position, (Vec3{0.5f, 0, 4}));
}

TEST(Obj, FacesKeepTheirMaterialsWithNoLibrary) {
    const Level level = must(read(std::string{plain_obj} +
                                  "v 1 0 4\nusemtl Old road # worn\nf 1 2 4 3\nusemtl mud\nf 1 2 3\n"
                                  "o nav_area_mud.001\nf 1 2 3\no more\nusemtl Old road\nf 1 2 3\nusemtl\nf 1 2 3\n"));
    EXPECT_EQ(level.materials, (std::vector<std::string>{"Old road", "mud"}));
    EXPECT_EQ(level.material_of, (std::vector<std::uint16_t>{0xffff, 0, 0, 1, 0}));
    EXPECT_EQ(level.geometry.triangle_count(), 6U);
    EXPECT_EQ(std::ranges::count(level.markers, "nav_area_mud.001", &Marker::name), 3);
}

TEST(Obj, ANameThatNearlyHasARoleIsAWarning) {
    const auto warnings_for = [](const std::string& name) {
        Report report;
        must(level::load(ScratchFolder{}.write("a.obj", "o " + name + "\n" + std::string{plain_obj}), {}, &report));
        return report.diagnostics().size();
    };
    for (const char* near : {"nav_exlude.001", "NavExclude", "nav-water_2", "nav seed"})
        EXPECT_EQ(warnings_for(near), 1U) << near;
    for (const char* far : {"nav_test", "nave", "navmesh", "nav", "naval_yard", "nav_1"})
        EXPECT_EQ(warnings_for(far), 0U) << far;
}

TEST(Obj, AllErrorsComeAtOnceWithTheirLines) {
    const auto broken = read("v 0 0 0\nv 0 0 nan\nv 1,5 0 0\nf 1 2 9\nf 0 1 2\nf 1 x 2\nf -7 1 2\nv 1e99 0 0\nf 1 2");
    for (const std::string_view part :
         {"a.obj:2: error: 'nan' is not a finite number",
          ":3: error: '1,5' is not a finite number; use a decimal point", ":4: error: there is no vertex 9",
          ":5: error: there is no vertex 0", ":6: error: 'x'", ":7: error: there is no vertex -7", ":8: error: '1e99'",
          ":9: error: a face needs at least three", "cut short"}) {
        EXPECT_TRUE(fails_with(broken, part));
    }
}

TEST(Obj, AnUnknownStatementIsAWarning) {
    Report warnings;
    must(level::load(ScratchFolder{}.write("a.obj", std::string{plain_obj} + "curv 0 1 1 2\n"), {}, &warnings));
    ASSERT_EQ(warnings.diagnostics().size(), 1U);
    EXPECT_EQ(warnings.diagnostics()[0].line, 5);
}

/// A scene whose mesh 0 is plain_obj's triangle, 1 the same with a two-sided material, and 2 its corners as points.
Level read_gltf(std::string_view nodes) {
    const ScratchFolder folder;
    const std::array<float, 9> corners{0, 0, 0, 0, 0, 4, 0.5f, 0, 0};
    folder.write("ú/a.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    const std::string text = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "buffers": [{"uri": "a.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "materials": [{"doubleSided": true, "name": "Road 2"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]},
                   {"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
                   {"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}], "nodes": )";
    return must(level::load(folder.write("ú/Scene.GLTF", text + std::string{nodes} + "}")));
}

TEST(Gltf, NodesPlaceMeshesAndMarkers) {
    const Level level = read_gltf(R"([{"translation": [10, 0, 0], "children": [1, 2, 3, 4]},
        {"name": "floor", "mesh": 0, "scale": [2, 2, 2]}, {"mesh": 2}, {},
        {"name": "post", "translation": [0, 1, 2], "rotation": [0, 0.70710678, 0, 0.70710678]}])");
    EXPECT_EQ(upward_areas(level.geometry), std::vector{4.0f});
    EXPECT_EQ(level.geometry.bounds().max, (Vec3{11, 0, 8}));
    ASSERT_EQ(level.markers.size(), 1U);
    EXPECT_EQ(level.markers[0].name, "post");
    EXPECT_EQ(level.markers[0].position, (Vec3{10, 1, 2}));
    EXPECT_NEAR(level.markers[0].facing.x, 1, 1e-5f);
}

TEST(Gltf, AParentsNameMakesEachMeshUnderItAVolume) {
    const Level level =
        read_gltf(R"([{"children": [1, 2, 5, 6]}, {"mesh": 0}, {"name": "nav_water", "children": [3, 4]},
        {"mesh": 0}, {"name": "pond", "mesh": 0, "translation": [0, 2, 0]}, {"name": "TriggerBox", "mesh": 0},
        {"name": "nav_seeds", "children": [7]}, {"name": "gate", "translation": [1, 0, 0]}])");
    EXPECT_EQ(level.geometry.triangle_count(), 1U);
    EXPECT_EQ(marker_names(level), (std::vector<std::string>{"nav_water", "nav_water", "nav_water", "nav_water #2",
                                                             "nav_water #2", "nav_water #2", "gate", "nav_seeds"}));
    EXPECT_EQ(level.markers[3].position.y, 2);
    EXPECT_EQ(level.markers[7].position, (Vec3{1, 0, 0}));
}

TEST(Gltf, TrianglesKeepTheirMaterialsOnBothSides) {
    const Level level = read_gltf(R"([{"mesh": 0, "children": [1]}, {"mesh": 1, "rotation": [1, 0, 0, 0]}])");
    EXPECT_EQ(level.materials, std::vector<std::string>{"Road 2"});
    EXPECT_EQ(level.material_of, (std::vector<std::uint16_t>{0xffff, 0, 0}));
}

TEST(Gltf, AMirroredFloorStillFacesUp) {
    EXPECT_EQ(upward_areas(read_gltf(R"([{"mesh": 0, "scale": [-1, 1, 1]}])").geometry), std::vector{1.0f});
}

TEST(Gltf, ATwoSidedFloorCountsFromAboveEvenIfUpsideDown) {
    EXPECT_EQ(upward_areas(read_gltf(R"([{"mesh": 1}])").geometry), std::vector{1.0f});
    EXPECT_EQ(upward_areas(read_gltf(R"([{"mesh": 1, "rotation": [1, 0, 0, 0]}])").geometry),
              (std::vector{-1.0f, 1.0f}));
}

/// A triangle with legs of 1000 units, and an empty, in a file with Z up.
std::string fbx_with_unit(std::string_view centimetres) {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "UnitScaleFactor", "double", "Number", "",)" +
           std::string{centimetres} + R"(
  }
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,1000,0,0,0,1000,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::floor", "Mesh" {
  }
  Model: 3, "Model::post", "Null" {
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",100,200,300
    }
  }
}
Connections: {
  C: "OO",1,2
  C: "OO",2,0
  C: "OO",3,0
}
)";
}

TEST(Fbx, StatesItsOwnUnitAndAxes) {
    const Level level = must(read(fbx_with_unit("1"), "a.fbx"));
    EXPECT_EQ(upward_areas(level.geometry), std::vector{50.0f});
    ASSERT_EQ(level.markers.size(), 1U);
    EXPECT_EQ(level.markers[0].position, (Vec3{1, 3, -2}));
    EXPECT_EQ(must(read(fbx_with_unit("1"), "a.fbx", {.scale = 0.5})).geometry.bounds().max.x, 500);
    EXPECT_EQ(must(read(fbx_with_unit("0.1"), "a.fbx")).geometry.bounds().max.x, 1000) << "too small to be meant";
}

TEST(Level, RefusesWhatIsNoLevelByName) {
    EXPECT_TRUE(fails_with(read(""), "a.obj: error: the file is empty"));
    EXPECT_TRUE(fails_with(read("v 0 0 0\n"), "a.obj: error: the file holds no triangles"));
    EXPECT_TRUE(fails_with(read("glTF and no more", "a.glb"), "a.glb: error: cannot read the level"));
    EXPECT_TRUE(fails_with(read("words", "a.gltff"), "did you mean '.gltf'"));
    EXPECT_TRUE(fails_with(level::load(ScratchFolder{}.path("gone.fbx")), "gone.fbx"));
    EXPECT_TRUE(fails_with(read(plain_obj, "a.obj", {.scale = 0}), "scale"));
}

TEST(Level, KnowsItsExtensions) {
    for (const std::string_view known : {".obj", ".GLB", ".gltf", ".fbx"})
        EXPECT_TRUE(level::is_level_extension(known));
    for (const std::string_view other : {"", ".", ".nav", ".toml"}) EXPECT_FALSE(level::is_level_extension(other));
}

} // namespace
} // namespace troupe::test
