// Models of a navmesh, read back as levels.
#include "routes.h"
#include "support/scratch_folder.h"

#include <troupe/exchange/writers.h>
#include <troupe/level/level.h>
#include <troupe/nav/edit.h>

namespace troupe::test {
namespace {

using exchange::ModelFormat;

// A square of 16 m with a corner in the middle of one edge, and a hill that its corners do not show.
NavMesh hill(std::uint16_t peak) {
    const TileDef tile{.x = {0, 8000, 16'000, 16'000, 0},
                       .z = {0, 0, 0, 16'000, 16'000},
                       .heights = {0, 0, 0, 0, 0},
                       .sides = {5},
                       .patch_of = {0},
                       .corners = {0, 1, 2, 3, 4},
                       .patches = {{.spacing = 8000, .columns = 3, .samples = {0, 0, 0, 0, peak, 0, 0, 0, 0}}}};
    return built(
        NavMeshDef{.lattice = {{-30.1f, 2, 5}, 1e-3}, .tile_size = 20'000, .columns = 1, .rows = 1, .tiles = {tile}});
}

// Seen from above. Triangles that face down count against it.
double area_of(const Geometry& geometry) {
    double area = 0;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return geometry.vertices[geometry.indices[i + n]]; };
        area += cross(corner(1) - corner(0), corner(2) - corner(0)).y / 2;
    }
    return area;
}

TEST(Surface, FlatGroundKeepsItsCornersAndGainsNone) {
    const Geometry surface = exchange::surface_of(hill(0));
    EXPECT_EQ(surface.vertices.size(), 5U);
    EXPECT_EQ(surface.triangle_count(), 3U);
    EXPECT_NEAR(area_of(surface), 256, 1e-2);
}

TEST(Surface, TrianglesFollowAHill) {
    const NavMesh mesh = hill(400);
    const Geometry surface = exchange::surface_of(mesh);
    EXPECT_NEAR(area_of(surface), 256, 1e-2);
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        Vec3 centre;
        for (std::size_t n = 0; n < 3; ++n) centre = centre + surface.vertices[surface.indices[i + n]] * (1.0f / 3);
        ASSERT_TRUE(mesh.locate(centre, 0.15f)) << i;
    }
}

TEST(Models, EveryFormatReadsBackAsTheSameTriangles) {
    const ScratchFolder folder;
    for (const std::uint16_t peak : std::array<std::uint16_t, 3>{0, 100, 400}) {
        const Geometry surface = exchange::surface_of(hill(peak));
        for (const ModelFormat format : {ModelFormat::obj, ModelFormat::gltf, ModelFormat::glb}) {
            const std::string name = "hill." + std::string{name_of(format)};
            SCOPED_TRACE(name);
            Report warnings;
            const Bytes file = must(exchange::write_model(hill(peak), format));
            const Geometry read = must(level::load(folder.write(name, as_text(file)), {}, &warnings)).geometry;
            EXPECT_EQ(text_of(warnings), "");
            ASSERT_EQ(read.indices.size(), surface.indices.size());
            for (std::size_t i = 0; i < read.indices.size(); ++i) {
                ASSERT_EQ(read.vertices[read.indices[i]], surface.vertices[surface.indices[i]]);
            }
        }
    }
}

TEST(Models, AreasAreMaterialsAndLinksAreLines) {
    const NavMesh mesh = must(
        hill(0).edited({.areas = {{.name = "deep \"mud\""}},
                        .obstacles = {{.name = "bog", .corners = {{-26, 0, 9}, {-22, 4, 13}}, .area = "deep \"mud\""}},
                        .links = {{.name = "rope", .from = {-29, 2, 6}, .to = {-16, 2, 20}}}}));
    const ScratchFolder folder;
    for (const ModelFormat format : {ModelFormat::obj, ModelFormat::gltf, ModelFormat::glb}) {
        const Bytes file = must(exchange::write_model(mesh, format));
        const Level read = must(level::load(folder.write("bog." + std::string{name_of(format)}, as_text(file))));
        EXPECT_NEAR(area_of(read.geometry), 256, 1e-2);
        const auto mud = std::ranges::find(read.materials, "deep__mud_") - read.materials.begin();
        Geometry bog{.vertices = read.geometry.vertices};
        for (std::size_t i = 0; i < 3 * read.material_of.size(); ++i) {
            if (read.material_of[i / 3] == mud) bog.indices.push_back(read.geometry.indices[i]);
        }
        EXPECT_NEAR(area_of(bog), 16, 0.1) << name_of(format);
        EXPECT_NE(as_text(file).find(format == ModelFormat::obj ? "v -16 2 20\nl " : R"("mode": 1)"),
                  std::string::npos);
    }
}

TEST(Models, AnEmptyMeshIsRefused) {
    EXPECT_TRUE(fails_with(exchange::write_model({}, ModelFormat::glb), "no ground"));
}

} // namespace
} // namespace troupe::test
