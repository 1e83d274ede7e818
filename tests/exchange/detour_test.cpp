// Reading tiles that Detour has made.
#include "detour_tiles.h"
#include "routes.h"

#include <troupe/core/random.h>
#include <troupe/nav/edit.h>

#include <array>
#include <cstring>

namespace troupe::test {
namespace {

using exchange::read_detour;

template <class T>
std::string bytes_of(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

// The installed Detour has 32-bit references. With 64 bits, each link is four bytes longer.
std::string widened(std::string tile) {
    dtMeshHeader header{};
    std::memcpy(&header, tile.data(), sizeof header);
    return tile.insert(sizeof header + 12 * header.vertCount + sizeof(dtPoly) * header.polyCount,
                       std::string(4 * header.maxLinkCount, '\0'));
}

std::string make_set(const std::vector<TilePlan>& plans, bool wide = false) {
    const dtNavMeshParams params{
        {origin.x, origin.y, origin.z}, cell * tile_cells, cell * static_cast<float>(plans[0].depth), 64, 1024};
    std::string file = "TESM" + bytes_of(1) + bytes_of(static_cast<int>(plans.size())) + bytes_of(params);
    for (const TilePlan& plan : plans) {
        const std::string tile = wide ? widened(make_tile(plan)) : make_tile(plan);
        const std::string size = bytes_of(static_cast<int>(tile.size()));
        file += wide ? bytes_of(std::uint64_t{1} << 48U) + size + "junk" : bytes_of(1 << 22) + size;
        file += tile;
    }
    return file;
}

NavMesh opened(std::string_view file, Report* warnings = nullptr) {
    return built(read_detour(as_bytes(file), "set.bin", warnings));
}

testing::AssertionResult refused(std::string_view file, std::string_view cause) {
    return fails_with(read_detour(as_bytes(file), "set.bin"), cause);
}

// Three tiles in an L, the middle one with a bridge above it that leads nowhere.
std::vector<TilePlan> corner_plans() {
    return {{.column = -1}, {.slabs = {{}, {.top = 10, .bottom = 20, .height = 15}}}, {.row = 1}};
}

TEST(Detour, TilesJoinWithEitherWidthOfReference) {
    Report warnings;
    const NavMesh mesh = opened(make_set(corner_plans()), &warnings);
    EXPECT_EQ(text_of(warnings), "");
    EXPECT_EQ(mesh.stats().tiles, 3U);
    EXPECT_EQ(mesh.stats().islands, 2U);
    EXPECT_NEAR(mesh.stats().area, 3 * 81 + 27, 1e-2);
    EXPECT_FLOAT_EQ(mesh.agent_size().radius, 0.6f);
    EXPECT_NEAR(route(mesh, at(-4, 0, 6), at(3, 0, 13)), 10, 1e-4);
    EXPECT_EQ(route(mesh, at(-4, 0, 4), at(4, 4.5f, 4)), -1);
    EXPECT_EQ(opened(make_set(corner_plans(), true)).fingerprint(), mesh.fingerprint());
}

TEST(Detour, TilesNeedNotBeSquare) {
    const Slab slab{.bottom = 10};
    const NavMesh mesh = opened(make_set({{.slabs = {slab}, .depth = 10},
                                          {.row = 1, .slabs = {slab}, .depth = 10},
                                          {.column = 1, .row = 1, .slabs = {slab}, .depth = 10}}));
    EXPECT_NEAR(route(mesh, at(8, 0, 1), at(13, 0, 5)), std::sqrt(5) + std::sqrt(20), 1e-4);
}

TEST(Detour, LayersMeetWithinATile) {
    const Slab low{.right = 10, .beyond = {wall, wall, east, wall}};
    const Slab narrow{
        .left = 10, .top = 10, .right = 20, .bottom = 20, .height = 1, .beyond = {west, wall, east, wall}};
    const Slab high{.left = 20, .height = 10, .beyond = {west, wall, wall, wall}};
    const NavMesh mesh = opened(make_set({{.slabs = {low, high}}, {.layer = 1, .slabs = {narrow}}}));
    EXPECT_NEAR(route(mesh, at(2, 0, 1), at(5, 0.3f, 4)), 2 * std::sqrt(5), 1e-4);
    EXPECT_EQ(route(mesh, at(1, 0, 4), at(8, 3, 4)), -1);
}

TEST(Detour, OnlyNeighboursAndPortalsAreOpen) {
    const auto islands = [](Short first_beyond, Short second_beyond) {
        return opened(make_tile({.slabs = {{.right = 10, .beyond = {wall, wall, first_beyond, wall}},
                                           {.left = 10, .beyond = {second_beyond, wall, wall, wall}}}}))
            .stats()
            .islands;
    };
    EXPECT_EQ(islands(1, 0), 1U);
    EXPECT_EQ(islands(wall, wall), 2U);
}

TEST(Detour, HeightsFollowTheDetailMesh) {
    const NavMesh mesh = opened(make_set({{.slabs = {{.peak = 1.5f}}}, {.column = 1}}));
    Random random{1};
    for (int i = 0; i < 200; ++i) {
        const float x = random.between(0, 18);
        const float z = random.between(0, 9);
        const float height = std::max(0.0f, 1.5f - std::max(std::abs(x - 4.5f), std::abs(z - 4.5f)) / 3);
        ASSERT_NEAR(mesh.position(*mesh.locate(at(x, height, z))).y, height, 0.06) << x << ' ' << z;
    }
}

TEST(Detour, WhatIsLeftOutIsCounted) {
    Report warnings;
    const NavMesh mesh = opened(make_set({{}, {.column = 1, .slabs = {{.flags = 0}}}}), &warnings);
    EXPECT_EQ(mesh.stats().polygons, 1U);
    EXPECT_NE(text_of(warnings).find("set.bin: warning: 1 polygon is left out"), std::string::npos);
    EXPECT_EQ(opened(make_set({{.slabs = {{.flags = 0}}}})).stats().polygons, 1U);
}

TEST(Detour, ConnectionsBecomeLinks) {
    const std::vector<Connection> connections{{at(8, 0, 1), at(19, 0, 1), 0, 5, 1, 1000},
                                              {at(8, 0, 8), at(19, 0, 8), DT_OFFMESH_CON_BIDIR, 0, 0, 1000}};
    for (const bool wide : {false, true}) {
        const NavMesh mesh = opened(make_set({{.connections = connections}, {.column = 2}}, wide));
        ASSERT_EQ(mesh.link_count(), 2U);
        EXPECT_EQ(mesh.link(mesh.find_link("link 1000")).area, "area 5");
        EXPECT_EQ(PathFinder{mesh}.find(at(4, 0, 4), at(22, 0, 4)).status, PathStatus::complete);
        EXPECT_EQ(PathFinder{mesh}.find(at(22, 0, 4), at(4, 0, 4)).status, PathStatus::partial);
        const NavMesh switched = must(mesh.edited({.switches = {{.link = "link 1000 #2"}}}));
        EXPECT_EQ(PathFinder{switched}.find(at(22, 0, 4), at(4, 0, 4)).status, PathStatus::complete);
    }
}

TEST(Detour, AreaIdsBecomeAreasThatCanBePriced) {
    for (const unsigned char plain : std::array<unsigned char, 2>{0, 63}) {
        const NavMesh mesh = opened(make_set({{.slabs = {{.area = plain}}}, {.column = 1, .slabs = {{.area = 3}}}}));
        ASSERT_EQ(mesh.areas().size(), 2U);
        EXPECT_EQ(mesh.area(mesh.locate(at(4, 0, 4)).value()), AreaId::ground);
        EXPECT_EQ(mesh.area(mesh.locate(at(14, 0, 4)).value()), AreaId{1});
        PathFinder finder{must(mesh.edited({.areas = {{.name = "area 3", .cost = 10}}}))};
        EXPECT_NEAR(finder.cost(finder.find(at(4, 0, 4), at(14, 0, 4))), 55, 0.01);
    }
}

TEST(Detour, BigEndianDataIsRead) {
    const std::string tile = make_tile({.slabs = {{.peak = 1}}});
    std::string swapped = tile;
    auto* data = reinterpret_cast<unsigned char*>(swapped.data());
    ASSERT_TRUE(dtNavMeshDataSwapEndian(data, static_cast<int>(tile.size())));
    ASSERT_TRUE(dtNavMeshHeaderSwapEndian(data, static_cast<int>(tile.size())));
    EXPECT_EQ(opened(swapped).fingerprint(), opened(tile).fingerprint());
}

TEST(Detour, OtherKindsOfFileAreNamed) {
    const std::string file = make_set({{}});
    EXPECT_TRUE(refused("TEST" + file.substr(4), "set.bin: error: this is a Detour tile cache"));
    EXPECT_TRUE(refused("v 0 0 0", "not a Detour navmesh set"));
    EXPECT_TRUE(refused(make_set({{}, {}}), "tile 2 of 2: an earlier tile has the same place"));
    // More fields in a tile's header, and doubles in the set's.
    std::string longer = file;
    longer.insert(48 + sizeof(dtMeshHeader), 16, '\0');
    longer.replace(44, 4, bytes_of(static_cast<int>(longer.size() - 48)));
    EXPECT_TRUE(refused(longer, "Unreal"));
    EXPECT_TRUE(refused(std::string{file}.insert(32, 24, '\0'), "Unreal"));
}

TEST(Detour, EveryCutIsRefused) {
    const std::string file = make_set(corner_plans());
    for (std::size_t size = 4; size < file.size(); ++size)
        ASSERT_TRUE(refused(file.substr(0, size), "cut short")) << size;
}

TEST(Detour, DamageGivesAnErrorOrAValidMesh) {
    std::vector<TilePlan> plans = corner_plans();
    plans.push_back({.column = 1, .slabs = {{.peak = 1}}, .connections = {{}}});
    const std::array files{make_set(plans), make_set(plans, true)};
    const std::array words{bytes_of(0),    bytes_of(-1),     bytes_of(0x7fffffff), bytes_of(7),
                           bytes_of(9e5f), bytes_of(1e-30f), bytes_of(infinity),   bytes_of(104.0f)};
    int errors = 0;
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        Random random{seed};
        std::string file = files[seed % 2];
        for (std::uint32_t hits = 1 + random.below(4); hits > 0; --hits) {
            const std::uint32_t place = random.below(static_cast<std::uint32_t>(file.size()));
            if (random.chance(0.5f)) {
                file[place] = static_cast<char>(random.below(256));
            } else {
                file.replace(place / 4 * 4, 4, words[random.below(words.size())]);
            }
        }
        auto def = read_detour(as_bytes(file));
        errors += def ? 0 : 1;
        if (!def) continue;
        const auto mesh = NavMesh::build(std::move(*def));
        ASSERT_TRUE(mesh) << seed << ": " << mesh.error().text();
    }
    EXPECT_GT(errors, 500);
}

} // namespace
} // namespace troupe::test
