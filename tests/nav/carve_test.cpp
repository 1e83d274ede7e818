// Cutting footprints into tiles.
#include "drawn_mesh.h"
#include "support/scenes.h"

#include <troupe/core/text.h>
#include <troupe/nav/detail/carve.h>

#include <gtest/gtest.h>

namespace troupe::test {
namespace {

using nav::Footprint;

constexpr AreaId mud{1};
constexpr AreaId ice{2};
constexpr float metre = units_per_metre;

NavMeshDef carved(NavMeshDef def, const std::vector<Footprint>& footprints) {
    std::vector<const Footprint*> all;
    all.reserve(footprints.size());
    for (const Footprint& footprint : footprints) all.push_back(&footprint);
    def.areas = {{.name = "ground"}, {.name = "mud"}, {.name = "ice"}};
    for (TileDef& tile : def.tiles) tile = nav::carve(tile, all, def.lattice);
    return def;
}

Footprint footprint(const NavMeshDef& def, const std::vector<Vec3>& corners, std::optional<AreaId> area = {}) {
    return nav::footprint_of(corners, area, def.lattice, def.agent);
}

/// Metres by which a point is inside an outline; negative outside.
float depth_in(std::span<const LatticePoint> outline, LatticePoint point, const Lattice& lattice) {
    float depth = outline.empty() ? -infinity : infinity;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const LatticePoint to = outline[(i + 1) % outline.size()];
        depth = std::min(depth, static_cast<float>(side(outline[i], to, point)) / length(to - outline[i]));
    }
    return depth * static_cast<float>(lattice.unit);
}

template <class Visit>
void for_each_outline(const NavMeshDef& def, Visit visit) {
    for (const TileDef& tile : def.tiles) {
        auto corner = tile.corners.begin();
        for (std::size_t polygon = 0; polygon < tile.sides.size(); ++polygon) {
            std::vector<LatticePoint> outline;
            for (int i = 0; i < tile.sides[polygon]; ++i, ++corner)
                outline.push_back({tile.x[*corner], tile.z[*corner]});
            visit(outline);
        }
    }
}

/// A box turned any way, a cloud of points, a needle, or a box on whole metres, which runs along drawn edges.
Footprint random_footprint(const NavMeshDef& def, Vec3 centre, Random& random) {
    const std::optional<AreaId> area =
        random.chance(0.5f) ? std::nullopt : std::optional{random.chance(0.5f) ? mud : ice};
    const std::uint32_t kind = random.below(4);
    const Vec2 along = random.direction() * random.between(0.1f, kind == 2 ? 9 : 2);
    const Vec2 across =
        right_of(normalized(along)) * (kind == 2 ? square(random.between(0, 0.2f)) : random.between(0.1f, 1));
    std::vector<Vec3> corners;
    for (const Vec2 offset : {along + across, along - across, -along - across, across - along}) {
        corners.push_back(centre + lift(kind == 1 ? random.direction() * 1.5f : offset, random.between(-0.7f, 0.7f)));
    }
    if (kind != 3) return footprint(def, corners, area);
    corners.resize(2);
    for (Vec3& corner : corners) corner = {std::round(corner.x), corner.y, std::round(corner.z)};
    Footprint exact = footprint(def, corners, mud);
    exact.area = area;
    return exact;
}

struct Expected {
    bool is_sure = true;
    std::optional<AreaId> area = AreaId::ground;
};

Expected expected_at(const NavMesh& mesh, const Location& place, const std::vector<Footprint>& footprints) {
    Expected expected;
    const float height = mesh.height(place);
    for (const Footprint& one : footprints) {
        const float depth = std::min({depth_in(one.outline, place.point, mesh.lattice()) / 0.02f,
                                      (height - one.lowest) / 0.1f, (one.highest - height) / 0.1f});
        if (std::abs(depth) < 1) expected.is_sure = false;
        if (depth > 0 && expected.area) expected.area = one.area;
    }
    return expected;
}

/// A straight walk that keeps clear of what was taken away must still get there.
void check_walk(const NavMesh& before, const NavMesh& after, const Location& from, const Location& from_after,
                const std::vector<Footprint>& footprints, Random& random) {
    const Vec2 way = random.direction() * static_cast<float>(random.between(0.5f, 3) / before.lattice().unit);
    const Vec2 aside = right_of(normalized(way)) * static_cast<float>(0.002 / before.lattice().unit);
    for (const float shift : {-1.0f, 0.0f, 1.0f}) {
        if (before.ray_cast(from, from.point + way * 1.01f + aside * shift).blocked) return;
    }
    for (const Footprint& one : footprints) {
        for (float part = 0; !one.area && part < 1.01f; part += 0.02f) {
            if (depth_in(one.outline, from.point + way * part, before.lattice()) > -0.05f) return;
        }
    }
    ASSERT_FALSE(after.ray_cast(from_after, from.point + way).blocked) << to_text(before.position(from));
}

void check_carving(const NavMeshDef& def, std::uint64_t seed, int count) {
    SCOPED_TRACE(seed);
    Random random{seed};
    const NavMesh before = must(NavMesh::build(def));
    const auto anywhere = [&] {
        return before.random_location(random.below(before.stats().islands > 1 ? 2 : 1), random).value();
    };
    std::vector<Footprint> footprints;
    footprints.reserve(count);
    for (int i = 0; i < count; ++i) footprints.push_back(random_footprint(def, before.position(anywhere()), random));
    const NavMesh after = must(NavMesh::build(carved(def, footprints)));
    for (int i = 0; i < 150; ++i) {
        const Location place = anywhere();
        const Expected expected = expected_at(before, place, footprints);
        // A wall that is split moves by up to a lattice unit.
        if (!expected.is_sure || before.nearest_wall(place, 0.001f)) continue;
        const Vec3 position = before.position(place);
        const auto found = after.locate(position, 0.015f);
        ASSERT_EQ(found.has_value(), expected.area.has_value()) << to_text(position);
        if (!found) continue;
        ASSERT_EQ(after.area(*found), expected.area) << to_text(position);
        if (found->point == place.point) check_walk(before, after, place, *found, footprints, random);
    }
}

Drawing random_drawing(Random& random) {
    Drawing drawing(12, std::string(12, '.'));
    for (std::uint32_t walls = random.below(30); walls > 0; --walls) drawing[random.below(12)][random.below(12)] = '#';
    return drawing;
}

NavMeshDef one_tile(int metres) {
    NavMeshDef def = drawn_def({"#"}, metres);
    add_rectangle(def.tiles[0], 0, 0, metres, metres);
    return def;
}

/// Strips across a tile, some of them a lattice unit or two wide.
NavMeshDef slivers(Random& random) {
    NavMeshDef def = one_tile(8);
    TileDef& tile = def.tiles[0] = {};
    const auto add_rung = [&](std::int32_t left, std::int32_t right) {
        tile.x.insert(tile.x.end(), {0, def.tile_size});
        tile.z.insert(tile.z.end(), {left, right});
        tile.heights.insert(tile.heights.end(), {0, 0});
    };
    add_rung(0, 0);
    for (std::uint16_t first = 0; std::max(tile.z[first], tile.z[first + 1]) < 7 * units_per_metre; first += 2) {
        const std::uint32_t widest = random.chance(0.7f) ? 3 : units_per_metre;
        const auto step = [&] { return 1 + static_cast<std::int32_t>(random.below(widest)); };
        const std::int32_t left = tile.z[first] + step();
        add_rung(left, tile.z[first + 1] + step());
        for (const int corner : {0, 1, 3, 2}) tile.corners.push_back(static_cast<std::uint16_t>(first + corner));
        tile.sides.push_back(4);
        tile.patch_of.push_back(TileDef::no_patch);
    }
    // A slope of its own for each, so that none can be merged away.
    for (std::size_t i = 0; i < tile.x.size(); ++i) tile.heights[i] = static_cast<float>(i / 2 % 2) * 0.01f;
    return def;
}

/// Two halves of a slope, with 29 corners in a row between them. Each begins at any of its corners.
NavMeshDef corners_in_a_row(Random& random) {
    constexpr std::uint16_t row = 29;
    NavMeshDef def = one_tile(7);
    TileDef& tile = def.tiles[0] = {.sides = {row + 1, row + 1}, .patch_of = {TileDef::no_patch, TileDef::no_patch}};
    for (int i = 0; i < row; ++i) tile.x.push_back(i * units_per_metre / 4);
    tile.z = tile.x;
    tile.x.insert(tile.x.end(), {0, def.tile_size});
    tile.z.insert(tile.z.end(), {def.tile_size, 0});
    for (const std::int32_t x : tile.x) tile.heights.push_back(static_cast<float>(x) / metre / 3);
    for (const std::uint16_t apex : {row, std::uint16_t{row + 1}}) {
        std::vector<std::uint16_t> corners(row + 1, apex);
        for (std::uint16_t i = 0; i < row; ++i) corners[apex == row ? i : row - i] = i;
        std::ranges::rotate(corners, corners.begin() + random.below(row + 1));
        tile.corners.insert(tile.corners.end(), corners.begin(), corners.end());
    }
    return def;
}

NavMeshDef def_of(const NavMesh& mesh) {
    const auto [tile_size, columns, rows] = mesh.layout();
    NavMeshDef def{.lattice = mesh.lattice(),
                   .agent = mesh.agent_size(),
                   .tile_size = tile_size,
                   .columns = columns,
                   .rows = rows};
    for (const TilePlace place : mesh.tiles_in(mesh.stats().bounds)) def.tiles.push_back(mesh.tile(place));
    return def;
}

/// Hills with blocks on them, under a deck.
NavMeshDef baked_hills() {
    Level level;
    const auto ground = [](float x, float z) { return Vec3{x, std::sin(x / 2) * std::cos(z / 3), z}; };
    for (int cell = 0; cell < 24 * 24; ++cell) {
        const auto x = static_cast<float>(cell % 24 - 12);
        const auto z = static_cast<float>(cell / 24 - 12); // NOLINT(bugprone-integer-division): a row.
        level.geometry.add_quad(ground(x, z), ground(x, z + 1), ground(x + 1, z + 1), ground(x + 1, z));
    }
    for (const Block& block : random_blocks(3, 10, 12))
        level.geometry.add_box({block.x0, -2, block.z0}, {block.x1, 3, block.z1});
    level.geometry.add_box({-8, 3.2f, -8}, {8, 3.4f, 8});
    return def_of(baked(level, {.tile = 9.6f}));
}

TEST(Carve, AnObstacleKeepsTheAgentsRadiusAndLittleMore) {
    const NavMeshDef def = one_tile(10);
    for (const std::vector<Vec3>& corners :
         {std::vector<Vec3>{{4, 0, 4}, {6, 1, 5}}, {{4, 0, 4}, {6, 0, 4}}, {{4, 0, 4}, {4, 2, 4}}}) {
        const Footprint one = footprint(def, corners);
        const Block block{corners[0].x, corners[0].z, corners[1].x, corners[1].z};
        ASSERT_EQ(one.outline.size(), 8U);
        for (const LatticePoint corner : one.outline)
            EXPECT_LT(block.distance_to(def.lattice.to_world(corner, 0)), 0.33f);
        for (const Vec3 corner : corners)
            EXPECT_GT(depth_in(one.outline, def.lattice.to_lattice(corner), def.lattice), 0.299f);
    }
    EXPECT_TRUE(footprint(def, {{4, 0, 4}, {6, 1, 4}}, mud).outline.empty());
}

TEST(Carve, LeavesOnlyTheVerticesThatItNeeds) {
    const NavMeshDef def = one_tile(10);
    Random random{1};
    for (int i = 0; i < 100; ++i) {
        const Vec2 along = random.direction();
        const Vec3 centre{random.between(3, 7), 0, random.between(3, 7)};
        const Footprint crate = footprint(def, {centre + lift(along), centre - lift(along),
                                                centre + lift(right_of(along)), centre - lift(right_of(along))});
        const TileDef tile = carved(def, {crate, crate}).tiles[0];
        ASSERT_EQ(tile.x.size(), 12U);
        ASSERT_LE(tile.sides.size(), 10U);
    }
}

TEST(Carve, KeepsThePolygonsThatNothingTouches) {
    Random random{2};
    for (int i = 0; i < 100; ++i) {
        const NavMeshDef def = drawn_def(random_drawing(random), 6);
        const Footprint one = random_footprint(def, {random.between(0, 12), 0, random.between(0, 12)}, random);
        std::vector<std::vector<LatticePoint>> after;
        for_each_outline(carved(def, {one}), [&](const auto& outline) { after.push_back(outline); });
        for_each_outline(def, [&](const std::vector<LatticePoint>& square) {
            const Vec2 diagonal = square[2] - square[0];
            if (depth_in(one.outline, square[0] + diagonal * 0.5f, def.lattice) > -length(diagonal) / metre / 2 - 0.01f)
                return;
            EXPECT_EQ(std::ranges::count(after, square), 1);
        });
    }
}

TEST(Carve, CutsARampOnlyWhereItPassesThroughThePrism) {
    NavMeshDef def = one_tile(10);
    def.tiles[0].heights = {0, 10, 10, 0};
    const NavMesh mesh = must(NavMesh::build(carved(def, {footprint(def, {{-1, 5, -1}, {11, 6, 11}})})));
    EXPECT_EQ(mesh.stats().islands, 2U);
    EXPECT_NEAR(mesh.stats().area, 10 * (10 - 1 - def.agent.height), 0.1);
}

TEST(Carve, AFullTileLosesWholePolygons) {
    constexpr int across = 121;
    NavMeshDef def = one_tile(across);
    TileDef& tile = def.tiles[0] = {};
    for (int vertex = 0; vertex < (across + 1) * (across + 1); ++vertex) {
        tile.x.push_back(vertex % (across + 1) * units_per_metre);
        tile.z.push_back(vertex / (across + 1) * units_per_metre);
        tile.heights.push_back(0);
        if (vertex % (across + 1) == across || vertex / (across + 1) == across) continue;
        for (const int step : {0, 1, across + 2, across + 1})
            tile.corners.push_back(static_cast<std::uint16_t>(vertex + step));
        tile.sides.push_back(4);
        tile.patch_of.push_back(TileDef::no_patch);
    }
    const TileDef rest = carved(def, {footprint(def, {{0.5f, 0, 0.5f}, {0.5f, 1, 0.5f}})}).tiles[0];
    EXPECT_EQ(rest.sides.size(), tile.sides.size() - 1);
    EXPECT_TRUE(std::ranges::equal(rest.corners, std::span{tile.corners}.subspan(4)));
}

TEST(Carve, RandomFootprintsOnDrawnGround) {
    for (std::uint64_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
        Random random{seed};
        NavMeshDef def = drawn_def(random_drawing(random), seed % 2 == 0 ? 4 : 12);
        for (TileDef& tile : def.tiles) {
            for (std::size_t i = 0; seed % 4 == 1 && i < tile.x.size(); ++i) tile.heights[i] = random.between(0, 0.6f);
        }
        check_carving(def, seed, 1 + static_cast<int>(seed % 23));
    }
}

TEST(Carve, RandomFootprintsOnSlivers) {
    for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
        Random random{seed};
        check_carving(slivers(random), seed, 1 + static_cast<int>(seed % 7));
    }
}

TEST(Carve, RandomFootprintsOnCornersInARow) {
    for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
        Random random{seed};
        check_carving(corners_in_a_row(random), seed, 1 + static_cast<int>(seed % 7));
    }
}

TEST(Carve, RandomFootprintsOnBakedHillsUnderADeck) {
    const NavMeshDef def = baked_hills();
    for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed)
        check_carving(def, seed, 1 + static_cast<int>(seed % 20));
}

} // namespace
} // namespace troupe::test
