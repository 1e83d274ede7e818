// Areas in a bake: by volume, by material, by name, and under low ceilings.
#include "scenes.h"

#include <troupe/bake/explain.h>
#include <troupe/core/jobs.h>
#include <troupe/core/text.h>

#include <gtest/gtest.h>

namespace troupe::test {
namespace {

using bake::BakeDef;

/// Empty where there is no ground.
std::string area_at(const NavMesh& mesh, Vec3 point) {
    const NavMesh all_open = mesh.with_all_open();
    const auto place = all_open.locate(point, 0.2f);
    return place ? mesh.areas()[static_cast<std::size_t>(all_open.area(*place))].name : "";
}

AreaDef area_named(const NavMesh& mesh, std::string_view name) {
    const auto found = std::ranges::find(mesh.areas(), name, &AreaDef::name);
    return found == mesh.areas().end() ? AreaDef{} : *found;
}

NavMesh seen_by(const NavMesh& mesh, std::string_view profile) {
    return mesh.with_profile(must(mesh.find_profile(profile)));
}

Pose random_pose(Random& random) {
    return {random.between(0, 2 * pi), {random.between(-3, 3), 0, random.between(-3, 3)}};
}

/// Gives a material to the triangles that were added since the last call.
void paint(Level& level, std::string material) {
    level.material_of.resize(level.geometry.triangle_count(), static_cast<std::uint16_t>(level.materials.size()));
    level.materials.push_back(std::move(material));
}

Level posed(Level level, const Pose& pose) {
    level.geometry = pinned(pose(std::move(level.geometry)));
    return level;
}

Volume posed_box(Vec3 min, Vec3 max, const Pose& pose) {
    return {.corners = {pose(min), pose({min.x, min.y, max.z}), pose(max), pose({max.x, max.y, min.z})}};
}

Level yard() {
    Level level;
    add_floor(level.geometry, {-8, -8}, {8, 8});
    paint(level, "Grass");
    return level;
}

void add_volume(Level& level, const std::string& name, Vec3 min, Vec3 max) {
    level.markers.insert(level.markers.end(), {{name, min}, {name, max}});
}

std::string warnings_of(const Level& level, const BakeDef& def) {
    Report report;
    must(bake::bake(level, def, nullptr, {}, &report));
    std::string text;
    for (const Diagnostic& warning : report.diagnostics()) text += warning.cause + "\n";
    return text;
}

float hills(Vec2 point) { return std::sin(point.x / 3) * std::cos(point.z / 4); }

/// Squares of half a metre, of which `material_at` tells the material.
template <class MaterialAt>
Level terrain(MaterialAt material_at) {
    Level level;
    for (int row = -16; row < 16; ++row) {
        for (int column = -16; column < 16; ++column) {
            const Vec2 low = Vec2{static_cast<float>(column), static_cast<float>(row)} * 0.5f;
            const auto corner = [&](float x, float z) { return lift(low + Vec2{x, z}, hills(low + Vec2{x, z})); };
            level.geometry.add_quad(corner(0, 0), corner(0, 0.5f), corner(0.5f, 0.5f), corner(0.5f, 0));
            paint(level, material_at(low + Vec2{0.25f, 0.25f}));
        }
    }
    return level;
}

TEST(AreaVolumes, HaveExactEdgesAndMarkOneStorey) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Random random{seed};
        const Pose pose = random_pose(random);
        Level level = yard();
        add_floor(level.geometry, {-8, -8}, {8, 8}, 3);
        const float storey = seed % 2 == 0 ? 0 : 3;
        const BakeDef def{
            .tile = 4.8f,
            .areas = {{.area = {"mud", 3}, .volumes = {posed_box({-5, storey, -1}, {5, storey + 1, 2}, pose)}}}};
        const NavMesh mesh = must(bake::bake(posed(level, pose), def));
        EXPECT_EQ(mesh.stats().islands, 2U);
        for (int i = 0; i < 100; ++i) {
            const float x = random.between(-4.9f, 4.9f);
            ASSERT_EQ(area_at(mesh, pose({x, storey, 1.99f})), "mud");
            ASSERT_EQ(area_at(mesh, pose({x, storey, 2.01f})), "ground");
            ASSERT_EQ(area_at(mesh, pose({x, 3 - storey, 0})), "ground");
            const Location from = must(mesh.snap(pose({x, storey, -6})));
            ASSERT_NEAR(mesh.walk_cost(from, must(mesh.snap(pose({x, storey, 6})))), 9 + 3 * 3, 0.05f);
        }
    }
}

TEST(AreaVolumes, ALaterAreaWinsAndAVolumeWinsOverAMaterial) {
    const BakeDef def{.areas = {{.area = {"mud", 3}, .volumes = {{{{-6, 0, -6}, {2, 0, 2}}}}},
                                {.area = {"ice", 2}, .volumes = {{{{0, 0, 0}, {4, 0, 4}}}}},
                                {.area = {"lawn", 5}, .materials = {"gr*S"}},
                                {.area = {"ground", 4}, .volumes = {{{{-5, 0, -5}, {-4, 0, -4}}}}}}};
    const NavMesh mesh = must(bake::bake(yard(), def));
    EXPECT_EQ(area_at(mesh, {-1, 0, -1}), "mud");
    EXPECT_EQ(area_at(mesh, {1, 0, 1}), "ice");
    EXPECT_EQ(area_at(mesh, {6, 0, 6}), "lawn");
    EXPECT_EQ(area_at(mesh, {-4.5f, 0, -4.5f}), "ground");
    EXPECT_EQ(mesh.cost(AreaId::ground), 4);
}

TEST(AreaVolumes, AreDrawnInTheLevel) {
    Level level = yard();
    add_volume(level, "nav_area_deep_mud.001", {-7, 0, -7}, {-5, 1, -5});
    add_volume(level, "NAV_AREA_Deep_Mud_02 #2", {-7, 0, 5}, {-5, 1, 7});
    add_volume(level, "nav_area_road_north", {-1, 0, -8}, {1, 1, 8});
    add_volume(level, "nav_area_snadd2", {5, 0, 5}, {7, 1, 7});
    const BakeDef def{.areas = {{.area = {"deep_mud", 9}}, {.area = {"deep", 2}}, {.area = {"snad", 2}}}};
    const NavMesh mesh = must(bake::bake(level, def));
    EXPECT_EQ(area_at(mesh, {-6, 0, -6}), "deep_mud");
    EXPECT_EQ(area_at(mesh, {-6, 0, 6}), "deep_mud");
    EXPECT_EQ(area_at(mesh, {0, 0, 0}), "road");
    EXPECT_EQ(area_at(mesh, {6, 0, 6}), "snadd");
    EXPECT_EQ(area_named(mesh, "snadd").cost, 1);
    EXPECT_TRUE(mesh.markers().empty());
    EXPECT_EQ(
        warnings_of(level, def),
        "'nav_area_snadd2' marks the area 'snadd', which costs 1 since no --area declares it; did you mean 'snad'?\n");
}

TEST(AreaVolumes, ThatCanMarkNothingDrawAWarning) {
    Level level = yard();
    level.markers.push_back({"nav_area_road"});
    add_volume(level, "nav_area.001", {0, 0, 0}, {1, 1, 1});
    add_volume(level, "nav_area_low", {0, 0, 0}, {1, 1, 0});
    const std::string warnings = warnings_of(level, {});
    for (const char* part :
         {"'nav_area_road' is only a point", "'nav_area.001' names no area", "'low' at (0, 0, 0) has no width"}) {
        EXPECT_NE(warnings.find(part), std::string::npos) << warnings;
    }
}

TEST(AreaMaterials, AreFollowedToACellWithFewPolygons) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Random random{seed};
        const Pose pose = random_pose(random);
        Level level = yard();
        add_floor(level.geometry, {-8, -8}, {8, 8}, 3);
        paint(level, "roof");
        const float storey = seed % 2 == 0 ? 0 : 3;
        add_floor(level.geometry, {-8, -1}, {8, 2}, storey);
        paint(level, "Road_01");
        add_floor(level.geometry, {-8, 4}, {8, 6}, storey - 0.05f);
        paint(level, "road.buried");
        const NavMesh mesh = must(bake::bake(posed(level, pose), {.tile = 9.6f}));
        const NavMesh plain = baked(posed(level, pose).geometry, {.tile = 9.6f});
        EXPECT_EQ(mesh.stats().islands, 2U);
        EXPECT_NEAR(mesh.stats().area, plain.stats().area, 0.02);
        EXPECT_LE(mesh.stats().polygons, plain.stats().polygons + 20);
        for (int i = 0; i < 200; ++i) {
            const Vec3 point{random.between(-7.5f, 7.5f), storey, random.between(-7.5f, 7.5f)};
            const float inside = std::min(point.z + 1, 2 - point.z);
            if (std::abs(inside) < 0.15f) continue;
            ASSERT_EQ(area_at(mesh, pose(point)), inside > 0 ? "road" : "ground") << seed << to_text(point);
            ASSERT_EQ(area_at(mesh, pose({point.x, 3 - storey, point.z})), "ground");
        }
    }
}

TEST(AreaMaterials, RandomPatchesOnHillsStayJoinedForAnyNumberOfThreads) {
    ThreadPool pool{3};
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Random random{seed};
        const Pose pose = random_pose(random);
        const auto material_at = [&](Vec2 point) {
            const auto patch = static_cast<std::uint64_t>(std::floor(point.x) * 31 + std::floor(point.z / 1.5f) + 1000);
            return std::array{"ground", "mud", "ice"}[Random{seed * 5000 + patch}.below(3)];
        };
        const Level level = posed(terrain(material_at), pose);
        const BakeDef def{
            .tile = 7.2f,
            .areas = {{.area = {"mud", 3}, .materials = {"mud"}}, {.area = {"ice", 2}, .materials = {"ice"}}}};
        const NavMesh mesh = must(bake::bake(level, def));
        EXPECT_EQ(mesh.save(), must(bake::bake(level, def, &pool)).save());
        const Location centre = must(mesh.snap(pose({0, 0, 0})));
        for (int i = 0; i < 300; ++i) {
            const Vec2 point{random.between(-7.3f, 7.3f), random.between(-7.3f, 7.3f)};
            const Vec3 place = pose(lift(point, hills(point)));
            ASSERT_TRUE(mesh.is_straight(centre, must(mesh.snap(place))));
            const auto is_near = [&](Vec2 way) { return area_at(mesh, place) == material_at(point + way * 0.23f); };
            ASSERT_TRUE(std::ranges::any_of(std::array{Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}, is_near))
                << seed << to_text(point);
        }
    }
}

TEST(AreaMaterials, ARampDoesNotMarkTheFloorUnderIt) {
    Level level = yard();
    level.geometry.add_quad({-6, 0, -2}, {-6, 0, 2}, {6, 5, 2}, {6, 5, -2});
    paint(level, "road");
    const NavMesh mesh = must(bake::bake(level));
    EXPECT_EQ(area_at(mesh, {3, 3.75f, 0}), "road");
    EXPECT_EQ(area_at(mesh, {-5.4f, 0.25f, 0}), "road");
    EXPECT_EQ(area_at(mesh, {3, 0, 0}), "ground");
    EXPECT_EQ(area_at(mesh, {-6.3f, 0, 0}), "ground");
}

TEST(AreaMaterials, APatternThatMatchesNothingDrawsASuggestion) {
    const auto warnings = [](const char* pattern) {
        return warnings_of(yard(), {.areas = {{.area = {"lawn"}, .materials = {pattern}}}});
    };
    EXPECT_EQ(warnings("gras*x"), "no material matches 'gras*x', of the area 'lawn'; did you mean 'Grass'?\n");
    EXPECT_NE(warnings("ras"), "");
    EXPECT_NE(warnings("*ss*s"), "");
    for (const char* pattern : {"*", "grass", "**a*s*", "*ss", "g*r*a*s*s"}) EXPECT_EQ(warnings(pattern), "");
}

TEST(Roads, AreCheapUnlessThatIsTurnedOff) {
    Level level = yard();
    level.materials[0] = "roadside";
    EXPECT_EQ(must(bake::bake(level)).areas().size(), 1U);
    EXPECT_EQ(must(bake::bake(level)).profiles().size(), 1U);
    add_floor(level.geometry, {-8, 1}, {8, 3});
    paint(level, "road");
    const auto cost_along = [](const NavMesh& mesh) {
        return mesh.walk_cost(must(mesh.snap({-5, 0, 2})), must(mesh.snap({5, 0, 2})));
    };
    const NavMesh mesh = must(bake::bake(level));
    EXPECT_NEAR(cost_along(mesh), 6, 0.01f);
    EXPECT_NEAR(cost_along(seen_by(mesh, "off_road")), 10, 0.01f);
    EXPECT_NEAR(cost_along(must(bake::bake(level, {.areas = {{.area = {"road", 0.2f}}}}))), 2, 0.01f);
    EXPECT_NEAR(cost_along(must(bake::bake(level, {.areas = {{.area = {"road", 0.2f}, .materials = {"roadside"}}}}))),
                2, 0.01f);
    EXPECT_NEAR(cost_along(must(bake::bake(level, {.areas = {{.area = {"track", 3}, .materials = {"road"}}}}))), 30,
                0.01f);
    EXPECT_NEAR(cost_along(seen_by(must(bake::bake(level, {.profiles = {{"off_road", {{"road", 5}}}}})), "off_road")),
                50, 0.01f);
}

/// A wall across a yard, with a hole that is 1.2 m high and 1.6 m wide; and a block that stands free.
Level crawlway() {
    Level level = yard();
    level.geometry.add_box({-8, 0, -1}, {-0.8f, 3, 1});
    level.geometry.add_box({0.8f, 0, -1}, {8, 3, 1});
    level.geometry.add_box({-0.8f, 1.2f, -1}, {0.8f, 3, 1});
    level.geometry.add_box({2, 0, 3}, {4, 3, 5});
    return level;
}

TEST(LowGround, LetsOnlyCrouchingAgentsThrough) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Random random{seed};
        const Pose pose = random_pose(random);
        const Level level = posed(crawlway(), pose);
        const float tile = seed % 2 == 0 ? 4.8f : 19.2f;
        const NavMesh mesh = must(bake::bake(level, {.tile = tile, .crouch_height = 1.0f}));
        const NavMesh plain = must(bake::bake(level, {.tile = tile}));
        EXPECT_FALSE(connects(mesh, pose({0, 0, -5}), pose({0, 0, 5})));
        const NavMesh crouching = seen_by(mesh, "crouching");
        EXPECT_NEAR(crouching.walk_cost(must(crouching.snap(pose({0, 0, -5}))), must(crouching.snap(pose({0, 0, 5})))),
                    10 + 2.6f * 0.5f, 0.1f);
        EXPECT_EQ(mesh.stats().islands, plain.stats().islands) << seed;
        EXPECT_NEAR(mesh.island_area(0), plain.island_area(0), 0.005 * plain.island_area(0)) << seed;
        crouching.for_each_polygon([&](const PolygonView& polygon) {
            if (polygon.area == AreaId::ground) return;
            for (const Vec3 corner : polygon.corners) EXPECT_LT(distance(corner, pose(Vec3{})), 2.2f) << seed;
        });
    }
}

TEST(LowGround, LeavesTheStandingAgentsMeshInRubble) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Random random{seed};
        const Geometry scene = rubble(random);
        const NavMesh plain = baked(scene, {.tile = 9.6f});
        const NavMesh mesh = baked(scene, {.tile = 9.6f, .crouch_height = 0.9f});
        for (const auto& [one, other] : {std::pair{&plain, &mesh}, {&mesh, &plain}}) {
            one->for_each_polygon([&](const PolygonView& polygon) {
                if (polygon.island == no_island) return;
                Vec3 sum{};
                for (const Vec3 corner : polygon.corners) sum = sum + corner;
                const Location middle{
                    polygon.id, one->lattice().to_lattice(sum * (1 / static_cast<float>(polygon.corners.size())))};
                if (!one->holds(middle)) return;
                EXPECT_TRUE(other->locate(one->position(middle), 0.3f))
                    << seed << (one == &plain) << to_text(one->position(middle)) << one->island_area(polygon.island);
            });
        }
        EXPECT_NEAR(mesh.island_area(0), plain.island_area(0), 0.01 * plain.island_area(0)) << seed;
    }
}

TEST(LowGround, CostsNothingWhereThereIsNone) {
    Level level = yard();
    level.geometry.add_box({2, 0, 3}, {4, 3, 5});
    level.geometry.add_box({-6, 2, -6}, {0, 2.2f, 0});
    const NavMesh mesh = must(bake::bake(level, {.crouch_height = 1.0f}));
    EXPECT_EQ(mesh.tile({}).x, must(bake::bake(level)).tile({}).x);
    EXPECT_FALSE(mesh.find_profile("crouching"));
}

TEST(LowGround, StaysClosedAtAnyCostAndCarriesSeeds) {
    const NavMesh mesh = must(bake::bake(
        crawlway(), {.seed_points = {{{0, 0, -5}}}, .areas = {{.area = {"low", 4}}}, .crouch_height = 1.0f}));
    EXPECT_FALSE(is_walkable(mesh, {0, 0, 0}));
    EXPECT_TRUE(is_walkable(mesh, {0, 0, 5}));
    EXPECT_EQ(area_at(mesh, {3, 3, 4}), "");
    const NavMesh crouching = seen_by(mesh, "crouching");
    EXPECT_EQ(crouching.cost(crouching.area(must(crouching.snap({})))), 4);
}

TEST(Areas, AreNamedByExplanations) {
    const Level level = crawlway();
    const BakeDef def{.areas = {{.area = {"mud", 3}, .volumes = {{{{-7, 0, -7}, {-5, 0, -5}}}}},
                                {.area = {.name = "lava", .closed = true}, .volumes = {{{{5, 0, -7}, {7, 0, -5}}}}}},
                      .crouch_height = 1.0f};
    const NavMesh mesh = must(bake::bake(level, def));
    const auto why = [&](Vec3 point) { return must(bake::explain(level, def, mesh, point)); };
    EXPECT_EQ(why({-6, 0, -6}).area, "mud");
    EXPECT_TRUE(why({-6, 0, -6}).text.ends_with("; its area is 'mud', which costs 3"));
    EXPECT_EQ(why({6, 0, -6}).reason, bake::Reason::closed_area);
    EXPECT_EQ(why({6, 0, -6}).text, "its area, 'lava', is closed; no profile may enter it");
    EXPECT_EQ(why({0, 0, 0}).text, "its area, 'low', is for crouching agents only: there is 1.2 m of headroom, and "
                                   "--height is 1.8; the profile 'crouching' may enter it");
    EXPECT_EQ(why({0, 0, 1.15f}).area, "low");
    EXPECT_EQ(why({5, 0, 1.1f}).reason, bake::Reason::near_wall);
    EXPECT_EQ(must(bake::explain(level, def, seen_by(mesh, "crouching"), {})).reason, bake::Reason::walkable);
}

TEST(Areas, AProfileMayNameBuiltInOnesThatTheLevelLacks) {
    const BakeDef def{.profiles = {{"cart", {{"road", 0.3f}}, {"drop", "jump", "low"}}}, .drop = 2};
    const NavMesh mesh = must(bake::bake(yard(), def));
    EXPECT_EQ(seen_by(mesh, "cart").stats().area, mesh.stats().area);
    EXPECT_EQ(mesh.profiles().size(), 2U);
    EXPECT_EQ(std::ranges::count(mesh.areas(), AreaDef{"drop", 1.5f}), 1);
}

TEST(Areas, ThatMakeNoSenseAreRefused) {
    EXPECT_TRUE(fails_with(bake::bake(yard(), {.areas = {{}}}), "an area has no name"));
    EXPECT_TRUE(fails_with(bake::bake(yard(), {.areas = {{{"mud"}}, {{"mud"}}}}), "'mud' is declared twice"));
    EXPECT_TRUE(fails_with(bake::bake(yard(), {.areas = {{.area = {"mud"}, .volumes = {{}}}}}),
                           "mud volume 1 needs at least two"));
    EXPECT_TRUE(fails_with(bake::bake(yard(), {.crouch_height = 2.0f}), "lower --crouch"));
    EXPECT_TRUE(fails_with(bake::bake(yard(), {.areas = {{{"mud"}}}, .profiles = {{"horse", {{"mudd", 2}}}}}),
                           "did you mean 'mud'"));
    BakeDef crowded;
    for (int i = 0; i < 300; ++i) crowded.areas.push_back({{std::to_string(i)}});
    EXPECT_TRUE(fails_with(bake::bake(yard(), crowded), "301 areas"));
}

} // namespace
} // namespace troupe::test
