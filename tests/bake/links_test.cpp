// Drops and jumps that the baker finds, links that it is given, and seed points that reach through both.
#include "scenes.h"

#include <troupe/nav/path.h>

namespace troupe::test {
namespace {

/// A floor with a block on it, whose top is 6 m square.
Geometry terrace(float height) {
    Geometry scene;
    add_floor(scene, {-8, -8}, {8, 8});
    scene.add_box({-3, 0, -3}, {3, height, 3});
    return scene;
}

/// Two floors 8 m long, with a gap between them that starts at x = 0.
Geometry chasm(float gap, float far_height = 0) {
    Geometry scene;
    add_floor(scene, {-4, -4}, {0, 4});
    add_floor(scene, {gap, -4}, {gap + 4, 4}, far_height);
    return scene;
}

bool leads(const NavMesh& mesh, Vec3 from, Vec3 to) {
    return PathFinder{mesh}.find(from, to).status == PathStatus::complete;
}

std::string warnings_of(const Level& level, const bake::BakeDef& def) {
    Report warnings;
    must(bake::bake(level, def, nullptr, {}, &warnings));
    std::string text;
    for (const Diagnostic& warning : warnings.diagnostics()) text += warning.cause + '\n';
    return text;
}

TEST(Drops, ATerraceGetsOneEdgeLinkASideAtAnyAngle) {
    for (const float angle : {0.0f, 0.3f, 0.785f, 1.2f}) {
        const Pose pose{angle, {5000, 0, -3000}};
        const NavMesh mesh = baked(pose(terrace(2)), {.tile = 40, .drop = 3});
        EXPECT_EQ(mesh.link_count(), 4U) << angle;
        EXPECT_TRUE(leads(mesh, pose({0, 2, 0}), pose({6, 0, 0})));
        EXPECT_FALSE(leads(mesh, pose({6, 0, 0}), pose({0, 2, 0})));
        // An agent drops near where it stands.
        EXPECT_LT(PathFinder{mesh}.find(pose({2, 2, 1}), pose({5, 0, 1})).length(), 4.8);
    }
}

TEST(Drops, OnlyLedgesBetweenTheClimbAndTheLimitCount) {
    EXPECT_EQ(baked(terrace(0.3f), {.drop = 3}).link_count(), 0U);
    EXPECT_GT(baked(terrace(0.6f), {.drop = 3}).link_count(), 0U);
    EXPECT_GT(baked(terrace(3), {.drop = 3}).link_count(), 0U);
    EXPECT_EQ(baked(terrace(3.1f), {.drop = 3}).link_count(), 0U);
    EXPECT_EQ(baked(terrace(2)).areas().size(), 1U);
}

TEST(Drops, NothingMayStandInTheWay) {
    Geometry scene = terrace(2);
    scene.add_box({2.9f, 2.9f, -3}, {3, 2.95f, 3});                     // A handrail.
    scene.add_quad({-3, 2, -3}, {-3, 2, 3}, {-3, 5, 3}, {-3, 5, -3});   // A pane, seen from behind.
    scene.add_quad({-3, 1.9f, 3}, {3, 1.9f, 3}, {3, 1, 5}, {-3, 1, 5}); // An awning, likewise.
    scene.add_box({-3, 3.4f, -3.3f}, {3, 6, -3.1f});                    // A lintel.
    EXPECT_FALSE(leads(baked(scene, {.drop = 2.5f}), {0, 2, 0}, {6, 0, 0}));
}

TEST(Drops, NoneEndsInDeepWaterOrPassesAnExclusion) {
    EXPECT_GT(baked(terrace(2), {.water_level = 0.3f, .drop = 3}).link_count(), 0U);
    EXPECT_EQ(baked(terrace(2), {.water_level = 0.8f, .drop = 3}).link_count(), 0U);
    const Volume net{.corners = {{-8, 2.5f, -8}, {8, 2.6f, 8}}};
    const NavMesh mesh = baked(terrace(5), {.exclude = {net}, .drop = 6});
    EXPECT_TRUE(is_walkable(mesh, {0, 5, 0}) && is_walkable(mesh, {4, 0, 0}));
    EXPECT_EQ(mesh.link_count(), 0U);
}

TEST(Jumps, AGapUpToTheLimitGetsOneTwoWayLink) {
    for (const float angle : {0.0f, 0.5f, 2.0f, 4.0f}) {
        const Pose pose{angle};
        const NavMesh mesh = baked(pose(chasm(2)), {.jump = 2});
        ASSERT_EQ(mesh.link_count(), 1U) << angle;
        EXPECT_TRUE(leads(mesh, pose({-2, 0, 0}), pose({4, 0, 0})) && leads(mesh, pose({4, 0, 0}), pose({-2, 0, 0})));
        EXPECT_EQ(baked(pose(chasm(2.6f)), {.jump = 2}).link_count(), 0U) << angle;
    }
}

TEST(Jumps, ToLowerGroundThereIsNoWayBack) {
    const NavMesh mesh = baked(chasm(1.5f, -0.7f), {.jump = 2});
    EXPECT_TRUE(leads(mesh, {-2, 0, 0}, {4, -0.7f, 0}));
    EXPECT_FALSE(leads(mesh, {4, -0.7f, 0}, {-2, 0, 0}));
    EXPECT_EQ(baked(chasm(1.5f, -2), {.jump = 2}).link_count(), 0U);
}

TEST(Jumps, NothingMayStandInTheWay) {
    Geometry scene = chasm(2);
    scene.add_quad({1, 1.5f, -5}, {1, 1.5f, 5}, {1, 9, 5}, {1, 9, -5});
    EXPECT_EQ(baked(scene, {.jump = 3}).link_count(), 0U);
    EXPECT_EQ(baked(chasm(2), {.exclude = {{.corners = {{1, 0, -5}, {1, 3, 5}}}}, .jump = 3}).link_count(), 0U);
    EXPECT_EQ(baked(chasm(2), {.water_level = 0.2f, .jump = 3}).link_count(), 0U);
    EXPECT_EQ(baked(chasm(2), {.water_level = -0.2f, .jump = 3}).link_count(), 1U);
}

TEST(Jumps, NoneIsMadeWhereWalkingIsAboutAsShort) {
    const auto slot = [](float half_length) {
        Geometry scene;
        add_floor(scene, {-5, -12}, {0, 12});
        add_floor(scene, {1, -12}, {5, 12});
        add_floor(scene, {0, -12}, {1, -half_length});
        add_floor(scene, {0, half_length}, {1, 12});
        scene.add_box({-3, 0, 0}, {-2.6f, 3, 0.4f}); // A pillar.
        return baked(scene, {.drop = 2, .jump = 3});
    };
    EXPECT_EQ(slot(1).link_count(), 0U);
    const NavMesh mesh = slot(8);
    EXPECT_GT(mesh.link_count(), 0U);
    mesh.for_each_crossing([&](const Crossing& way) { EXPECT_LT(std::abs(mesh.position(way.from).z), 6.5); });
}

TEST(FoundLinks, AProfileCanCloseThemAndTheDefPriceThem) {
    const NavMesh mesh = baked(terrace(2), {.areas = {{.area = {.name = "drop", .cost = 7}}},
                                            .profiles = {{.name = "cart", .closed = {"drop", "jump"}}},
                                            .drop = 3,
                                            .jump = 1});
    EXPECT_EQ(std::vector(mesh.areas().begin() + 1, mesh.areas().end()),
              (std::vector<AreaDef>{{"drop", 7}, {"jump", 2}}));
    EXPECT_FALSE(leads(mesh.with_profile(must(mesh.find_profile("cart"))), {0, 2, 0}, {6, 0, 0}));
}

bool crosses(const Geometry& scene, Vec3 from, Vec3 to) {
    for (std::size_t i = 0; i < scene.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return scene.vertices[scene.indices[i + n % 3]]; };
        const auto is_over = [](Vec3 a, Vec3 b, Vec3 c, Vec3 point) { return dot(cross(b - a, c - a), point - a) > 0; };
        const auto passes = [&](std::size_t n) { return is_over(from, to, corner(n), corner(n + 1)); };
        if (is_over(corner(0), corner(1), corner(2), from) != is_over(corner(0), corner(1), corner(2), to) &&
            passes(0) == passes(1) && passes(1) == passes(2)) {
            return true;
        }
    }
    return false;
}

TEST(FoundLinks, InRubbleNoCrossingPassesThroughATriangle) {
    int crossings = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random{seed};
        const Geometry scene = rubble(random);
        const NavMesh mesh = baked(scene, {.tile = 6, .drop = 5, .jump = 3});
        mesh.for_each_crossing([&](const Crossing& way) {
            ++crossings;
            for (const float height : {0.7f, 1.1f, 1.5f}) {
                const Vec3 from = mesh.position(way.from) + Vec3{0, height, 0};
                const Vec3 to = mesh.position(way.to) + Vec3{0, height, 0};
                const Vec3 turn = mesh.link(way.link).area == "drop" ? Vec3{to.x, from.y, to.z} : (from + to) * 0.5f;
                EXPECT_FALSE(crosses(scene, from, turn) || crosses(scene, turn, to))
                    << seed << ' ' << mesh.link(way.link).name;
            }
        });
    }
    EXPECT_GT(crossings, 300);
}

TEST(FoundLinks, AreTheSameBytesOnAnyNumberOfThreads) {
    Random random{5};
    const Level level{rubble(random)};
    const bake::BakeDef def{.tile = 3, .drop = 5, .jump = 3, .cover = true};
    ThreadPool pool{4};
    EXPECT_EQ(must(bake::bake(level, def, &pool)).save(), must(bake::bake(level, def)).save());
}

TEST(GivenLinks, APairOfMarkersMakesOne) {
    Level level{terrace(2), {{"nav_link_Ladder_from", {4, 0, 0}}, {"NAV_LINK_Ladder_TO", {2, 2, 0}}}};
    const NavMesh mesh = must(bake::bake(level));
    EXPECT_NE(mesh.find_link("Ladder"), LinkId::none);
    EXPECT_TRUE(leads(mesh, {6, 0, 6}, {0, 2, 0}) && leads(mesh, {0, 2, 0}, {6, 0, 6}));
    level.markers[1].name = "nav_link_Ladder_to.001";
    EXPECT_EQ(warnings_of(level, {}),
              "the marker 'nav_link_Ladder_to.001' makes no link; name a pair nav_link_NAME_from and nav_link_NAME_to\n"
              "the marker 'nav_link_Ladder_from' makes no link, since there is no 'nav_link_Ladder_to'\n");
}

TEST(GivenLinks, AnEndWithoutGroundIsExplained) {
    const auto warning = [](Vec3 to) { return warnings_of({terrace(2)}, {.links = {{.from = {6, 0, 0}, .to = to}}}); };
    EXPECT_EQ(warning({0, 2, 0}), "");
    EXPECT_EQ(
        warning({0, 3.5f, 0}),
        "the link 'link 1' finds no ground within 1 m of its 'to' at (0, 3.5, 0): the ground is 1.50 m below it\n");
    EXPECT_NE(warning({0, 0, 0}).find("inside a closed body"), std::string::npos);
    EXPECT_NE(warning({30, 0, 0}).find("nothing under or over it"), std::string::npos);
}

TEST(SeedsAndLinks, GroundIsKeptOnlyTheWayThatLinksLead) {
    Geometry scene = terrace(2);
    scene.add_box({-1, 2, -1}, {1, 3.5f, 1});
    const NavMesh from_above = baked(scene, {.seed_points = {{{2, 2, 2}}}, .drop = 3, .cover = true});
    EXPECT_TRUE(is_walkable(from_above, {6, 0, 0}));
    EXPECT_FALSE(is_walkable(from_above, {0, 3.5f, 0}));
    EXPECT_EQ(from_above.link_count(), 4U);
    const NavMesh from_below = baked(scene, {.seed_points = {{{6, 0, 0}}}, .drop = 3, .cover = true});
    EXPECT_FALSE(is_walkable(from_below, {2, 2, 2}));
    EXPECT_EQ(from_below.link_count(), 0U);
    EXPECT_FALSE(from_below.cover().empty());
    EXPECT_LT(from_below.cover().size(), from_above.cover().size());
}

TEST(SeedsAndLinks, ClosedLinksAndAreasCountAsOpen) {
    bake::BakeDef def{.seed_points = {{{7, 0, 7}}},
                      .areas = {{.area = {.name = "yard", .closed = true}, .volumes = {{{{-8, -1, 4}, {8, 1, 5}}}}}},
                      .links = {{.name = "lift", .from = {4, 0, 0}, .to = {2, 2, 0}, .open = false, .area = "yard"}}};
    EXPECT_TRUE(is_walkable(baked(terrace(2), def), {0, 2, 0}));
    def.links = {{.name = "slide", .from = {2, 2, 0}, .to = {4, 0, 0}, .two_way = false}};
    EXPECT_EQ(warnings_of({terrace(2)}, def), "the link 'slide' is left out, since no seed point leads to it\n");
}

} // namespace
} // namespace troupe::test
