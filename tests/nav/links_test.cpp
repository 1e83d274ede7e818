// Doors, drops, zip lines and teleporters.
#include "landscape.h"

namespace troupe {
namespace {

using test::fails_with;
using test::must;

// Two banks, with a gap from x = 4 to 4 + `gap`. Tiles are 4 m.
NavMesh banks(std::size_t gap, std::vector<LinkDef> links, std::size_t depth = 12) {
    NavMeshDef def = test::drawn_def({depth, "...." + std::string(gap, '#') + "...."}, 4);
    def.agent.radius = 0.05f;
    def.areas = test::landscape_areas;
    def.profiles = test::landscape_profiles;
    def.links = std::move(links);
    return must(NavMesh::build(def));
}

PathStatus status_of(const NavMesh& mesh, Vec3 from, Vec3 to) { return PathFinder{mesh}.find(from, to).status; }

constexpr Vec3 west{1, 0, 1};
constexpr Vec3 east{9, 0, 1};

TEST(Links, APathNamesTheLinkThatItTakes) {
    const NavMesh mesh = banks(2, {{"door", {3.5f, 0, 6}, {6.5f, 0, 6}}});
    PathFinder finder{mesh};
    for (const bool shortest : {false, true}) {
        const Path path = finder.find(west, east, {.shortest = shortest});
        ASSERT_EQ(path.status, PathStatus::complete);
        ASSERT_TRUE(std::ranges::equal(path.links,
                                       std::array{LinkId::none, LinkId::none, mesh.find_link("door"), LinkId::none}));
        EXPECT_EQ(path.points[1], (Vec3{3.5f, 0, 6}));
        EXPECT_NEAR(finder.cost(path), path.length(), 0.01);
    }
    EXPECT_EQ(mesh.stats().islands, 1U);
}

TEST(Links, ADoorCanBeShutAndOpened) {
    const NavMesh open = banks(2, {{"door", {3.5f, 0, 6}, {6.5f, 0, 6}}});
    const NavMesh shut = must(open.edited({.switches = {{"door", false}}}));
    EXPECT_EQ(status_of(shut, west, east), PathStatus::partial);
    EXPECT_EQ(status_of(open, west, east), PathStatus::complete);
    EXPECT_EQ(must(shut.edited({.switches = {{"door", true}}})).fingerprint(), open.fingerprint());
    EXPECT_TRUE(fails_with(open.edited({.switches = {{"dor", true}}}), "did you mean 'door'"));
}

TEST(Links, AOneWayLinkDoesNotLeadBack) {
    const NavMesh mesh = banks(2, {{.name = "drop", .from = {3.5f, 0, 6}, .to = {6.5f, 0, 6}, .two_way = false}});
    EXPECT_EQ(status_of(mesh, west, east), PathStatus::complete);
    PathFinder finder{mesh};
    const Path back = finder.find(east, west);
    EXPECT_EQ(back.status, PathStatus::partial);
    EXPECT_EQ(back.points.back(), (Vec3{6, 0, 1}));
}

TEST(Links, AProfileThatClosesItsAreaCannotTakeIt) {
    const NavMesh mesh = banks(2, {{.name = "steps", .from = {3.5f, 0, 6}, .to = {6.5f, 0, 6}, .area = "ladder"}});
    EXPECT_EQ(status_of(mesh, west, east), PathStatus::complete);
    EXPECT_EQ(status_of(mesh.with_profile(must(mesh.find_profile("horse"))), west, east), PathStatus::partial);
}

TEST(Links, ALadderMayGoStraightUp) {
    NavMeshDef def = test::drawn_def({"....", "...."}, 4);
    test::add_rectangle(def.tiles[0], 0, 0, 4, 2, 5);
    def.links = {{"ladder", {1, 0, 1}, {1, 5, 1}}};
    PathFinder finder{must(NavMesh::build(def))};
    for (const bool shortest : {false, true}) {
        const Path path = finder.find(Vec3{1, 0, 1}, Vec3{3, 5, 1}, {.shortest = shortest});
        EXPECT_EQ(path.status, PathStatus::complete);
        EXPECT_NEAR(path.length(), 7, 0.01);
        EXPECT_TRUE(test::is_passable(finder.mesh(), path));
    }
}

TEST(Links, AnEdgeIsCrossedNearWhereOneStands) {
    const NavMesh mesh = banks(2, {{"ledge", {3.8f, 0, 1}, {6.2f, 0, 1}, Vec3{3.8f, 0, 11}, Vec3{6.2f, 0, 11}}});
    PathFinder finder{mesh};
    for (const float z : {1.2f, 3.7f, 6.0f, 8.4f, 10.9f}) {
        const Path path = finder.find(Vec3{2, 0, z}, Vec3{8, 0, z});
        ASSERT_EQ(path.points.size(), 4U);
        EXPECT_NEAR(path.points[1].z, z, 0.6);
    }
}

TEST(Links, AZipLineIsUsableExactlyWhenBothEndsAreLoaded) {
    const NavMesh whole = banks(40, {{.name = "zip", .from = {3.5f, 0, 6}, .to = {44.5f, 0, 6}, .two_way = false}});
    const TilePlace near{0, 1};
    const TilePlace far{11, 1};
    const Vec3 goal{46, 0, 1};
    for (const auto& [first, second] : {std::pair{near, far}, {far, near}}) {
        NavMesh mesh = must(whole.edited({.unload_tiles = {near, far}}));
        EXPECT_EQ(status_of(mesh, west, goal), PathStatus::not_loaded);
        mesh = must(mesh.edited({.tiles = {whole.tile(first)}}));
        EXPECT_EQ(status_of(mesh, west, goal), PathStatus::not_loaded);
        mesh = must(mesh.edited({.tiles = {whole.tile(second)}}));
        EXPECT_EQ(status_of(mesh, west, goal), PathStatus::complete);
        EXPECT_EQ(mesh.fingerprint(), whole.fingerprint());
    }
}

TEST(Links, ATeleporterBehindTheStartWinsIfItIsCheaper) {
    for (const float goal : {45.0f, 90.0f, 390.0f}) {
        for (const float fare : {1.0f, goal - 30 - 25 - 2 - 1, goal - 30 - 25 - 2 + 1}) {
            NavMeshDef def = test::drawn_def({8, std::string(400, '.')}, 4);
            def.agent.radius = 0.05f;
            def.links = {{.name = "portal", .from = {5, 0, 4}, .to = {goal + 2, 0, 4}, .length = std::max(fare, 1.0f)}};
            PathFinder finder{must(NavMesh::build(def))};
            const float cost = finder.cost(finder.find(Vec3{30, 0, 4}, Vec3{goal, 0, 4}));
            EXPECT_NEAR(cost, std::min(goal - 30, 25 + std::max(fare, 1.0f) + 2), 0.01) << goal << " for " << fare;
        }
    }
}

TEST(Links, OneUnderAnObstacleWaitsForItToGo) {
    const NavMesh mesh = banks(2, {{.name = "door", .from = {3.5f, 0, 6}, .to = {6.5f, 0, 6}, .reach = 0.3f}});
    const NavMesh blocked = must(mesh.edited({.obstacles = {{"crate", {{2.5f, 0, 5}, {4, 1, 7}}}}}));
    EXPECT_EQ(status_of(blocked, west, east), PathStatus::partial);
    EXPECT_EQ(status_of(must(blocked.edited({.remove_obstacles = {"crate"}})), west, east), PathStatus::complete);
}

TEST(Links, MistakesAreNamed) {
    const NavMesh mesh = banks(2, {});
    EXPECT_TRUE(fails_with(mesh.edited({.links = {{.name = "up", .area = "lader"}}}),
                           "in the link 'up': there is no area called 'lader'"));
    EXPECT_TRUE(fails_with(mesh.edited({.links = {{"up", {infinity, 0, 0}}}}), "in the link 'up'"));
    EXPECT_TRUE(fails_with(mesh.edited({.links = {{"up"}, {"up"}}}), "the link 'up' is given twice"));
    EXPECT_TRUE(fails_with(mesh.edited({.links = {LinkDef{}}}), "needs a name"));
    EXPECT_TRUE(fails_with(mesh.edited({.remove_links = {"up"}}), "there is no link called 'up'"));
    EXPECT_TRUE(mesh.edited({.links = {{"far", {3e38f, 0, 0}, {-3e38f, 0, 0}, Vec3{-3e38f, 0, 0}}}}));
}

} // namespace
} // namespace troupe
