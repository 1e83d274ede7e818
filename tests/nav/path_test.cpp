// Paths, against known answers and a plain visibility-graph solver.
#include "drawn_mesh.h"
#include "support/property.h"
#include "support/scenes.h"

#include <troupe/core/detail/sealed_file.h>
#include <troupe/core/jobs.h>
#include <troupe/nav/path.h>

namespace troupe {
namespace {

using test::drawn;
using test::must;

std::vector<Vec3> points_of(const Path& path) { return {path.points.begin(), path.points.end()}; }

test::Drawing random_drawing(Random& random, int size) {
    test::Drawing drawing(size, std::string(size, '.'));
    for (int wall = 0; wall < size; ++wall) {
        const bool across = random.chance(0.5f);
        std::uint32_t x = random.below(size);
        std::uint32_t z = random.below(size);
        for (std::uint32_t left = 1 + random.below(4); left > 0 && std::max(x, z) < drawing.size(); --left) {
            drawing[z][x] = '#';
            ++(across ? x : z);
        }
    }
    return drawing;
}

// Judged from the drawing alone: no point of the segment may be strictly inside the blocked squares.
bool stays_on_ground(const test::Drawing& drawing, Vec3 from, Vec3 to) {
    const auto is_ground = [&](float x, float z) {
        const auto size = static_cast<float>(drawing.size());
        return x >= 0 && z >= 0 && x < size && z < size && drawing[static_cast<int>(z)][static_cast<int>(x)] == '.';
    };
    constexpr float slack = 1e-3f;
    for (int sample = 0; sample <= 400; ++sample) {
        const Vec3 p = from + (to - from) * (static_cast<float>(sample) / 400);
        if (!is_ground(p.x - slack, p.z - slack) && !is_ground(p.x + slack, p.z - slack) &&
            !is_ground(p.x - slack, p.z + slack) && !is_ground(p.x + slack, p.z + slack)) {
            return false;
        }
    }
    return true;
}

// Dijkstra over every corner of every wall.
float shortest_length(const NavMesh& mesh, const Location& from, const Location& to) {
    std::vector<Location> places{from, to};
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            if (polygon.neighbours[i] != PolygonId::none || polygon.island != mesh.island(from)) continue;
            places.push_back({polygon.id, mesh.lattice().to_lattice(polygon.corners[i])});
        }
    });
    std::vector<float> best(places.size(), infinity);
    std::vector<bool> done(places.size());
    best[0] = 0;
    for (std::size_t next = 0; next != 1;) {
        done[next] = true;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const float via = best[next] + length(places[i].point - places[next].point);
            if (via < best[i] && mesh.is_straight(places[next], places[i])) best[i] = via;
        }
        next = 1;
        for (std::size_t i = 2; i < places.size(); ++i) next = !done[i] && best[i] < best[next] ? i : next;
    }
    return static_cast<float>(best[1] * mesh.lattice().unit);
}

TEST(Path, TurnsOnlyAtCorners) {
    PathFinder finder{drawn({"......", //
                             "..##..", //
                             "..##..", //
                             "..##.."})};
    const Path path = finder.find(Vec3{1, 0, 3}, Vec3{5, 0, 3});
    EXPECT_EQ(path.status, PathStatus::complete);
    EXPECT_EQ(points_of(path), (std::vector<Vec3>{{1, 0, 3}, {2, 0, 1}, {4, 0, 1}, {5, 0, 3}}));
    EXPECT_FLOAT_EQ(path.length(), 2 + 2 * std::sqrt(5.0f));
}

TEST(Path, TwoPointsInViewGiveTwoPointsAtEveryTileSize) {
    for (int tile = 1; tile <= 12; ++tile) {
        PathFinder finder{drawn(test::Drawing(12, std::string(12, '.')), tile)};
        EXPECT_EQ(finder.find(Vec3{0.3f, 0, 0.7f}, Vec3{11.2f, 0, 7.9f}).points.size(), 2);
        EXPECT_EQ(finder.find(Vec3{0, 0, 0}, Vec3{12, 0, 12}).points.size(), 2);
    }
}

TEST(Path, AGoalAcrossAGapEndsAtTheNearestPointAndStaysThere) {
    PathFinder finder{drawn({"....#..", //
                             ".####..", //
                             "..###.."})};
    const Path path = finder.find(Vec3{1.5f, 0, 2.5f}, Vec3{6, 0, 2.5f});
    EXPECT_EQ(path.status, PathStatus::partial);
    const Vec3 end = path.points.back();
    EXPECT_EQ(end, (Vec3{4, 0, 1}));
    EXPECT_EQ(finder.find(end, Vec3{6, 0, 2.5f}).length(), 0);
}

TEST(Path, AnEndFarFromTheMeshGivesNoPath) {
    PathFinder finder{drawn({"..."})};
    EXPECT_EQ(finder.find(Vec3{1, 0, 2.9f}, Vec3{2, 0, 0}).status, PathStatus::complete);
    const Path path = finder.find(Vec3{1, 0, 3.1f}, Vec3{2, 0, 0});
    EXPECT_EQ(path.status, PathStatus::off_mesh);
    EXPECT_TRUE(path.points.empty());
}

TEST(Path, ALongMazeOutgrowsTheScratchMemory) {
    test::Drawing maze(161, std::string(160, '.'));
    for (std::size_t row = 1; row < maze.size(); row += 2) {
        maze[row] = row % 4 == 1 ? std::string(159, '#') + '.' : '.' + std::string(159, '#');
    }
    PathFinder finder{drawn(maze, 16)};
    const Path path = finder.find(Vec3{0.5f, 0, 0.5f}, Vec3{159.5f, 0, 160.5f});
    EXPECT_EQ(path.points.size(), 162);
    EXPECT_NEAR(path.length(), 81 * 158 + 80, 5);
}

// Whole and half metres put the ends on corners and edges, and many corners in a line with them.
TEST(Path, StaysOnTheGroundAndNearTheShortestOnRandomMaps) {
    double ours = 0;
    double shortest = 0;
    test::for_all(400, [&] {
        Random random{*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())};
        const test::Drawing drawing = random_drawing(random, 12);
        const NavMesh mesh = drawn(drawing, 1 + static_cast<int>(random.below(6)));
        const auto anywhere = [&] {
            const Vec3 point = test::somewhere(mesh, random);
            const bool rounds = random.chance(0.5f);
            return must(mesh.snap(rounds ? Vec3{std::round(2 * point.x) / 2, 0, std::round(2 * point.z) / 2} : point));
        };
        const Location from = anywhere();
        const Location to = anywhere();
        RC_PRE(mesh.island(from) == mesh.island(to));
        PathFinder finder{mesh};
        const float best = shortest_length(mesh, from, to);
        for (const bool exact : {true, false}) {
            const Path path = finder.find(from, to, {.shortest = exact});
            RC_ASSERT(path.status == PathStatus::complete);
            RC_ASSERT(path.locations.front() == from && path.locations.back() == to);
            for (std::size_t i = 1; i < path.points.size(); ++i) {
                RC_ASSERT(stays_on_ground(drawing, path.points[i - 1], path.points[i]));
                RC_ASSERT(mesh.is_straight(path.locations[i - 1], path.locations[i]));
            }
            RC_ASSERT(path.length() >= best - 1e-4f);
            RC_ASSERT(path.length() <= (exact ? best + 1e-4f : 1.05f * best));
            (exact ? shortest : ours) += path.length();
        }
    });
    EXPECT_LT(ours / shortest, 1.005);
}

TEST(Path, BothSearchesAgreeWithTheSolverOnBakedLevels) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const NavMesh mesh = test::baked(test::floor_with(test::random_blocks(seed, 30)), {.tile = 9});
        PathFinder finder{mesh};
        Random random{seed};
        for (int query = 0; query < 12; ++query) {
            const Location from = must(mesh.snap(test::somewhere(mesh, random)));
            const Location to = must(mesh.snap(test::somewhere(mesh, random)));
            const float best = shortest_length(mesh, from, to);
            EXPECT_NEAR(finder.find(from, to, {.shortest = true}).length(), best, 1e-3f);
            EXPECT_LE(finder.find(from, to).length(), 1.05f * best);
        }
    }
}

TEST(Path, RaysAndSlidesNeverLeaveABakedMesh) {
    const NavMesh mesh = test::baked(test::floor_with(test::random_blocks(1, 40)), {.tile = 7});
    Random random{2};
    Location place = must(mesh.snap(test::somewhere(mesh, random)));
    int blocked = 0;
    for (int step = 0; step < 20'000; ++step) {
        const LatticePoint to =
            place.point + random.direction() * static_cast<float>(random.unit() * 3 / mesh.lattice().unit);
        const WalkHit hit = mesh.ray_cast(place, to);
        ASSERT_TRUE(mesh.holds(hit.end));
        ASSERT_TRUE(hit.blocked ? dot(hit.normal, to - place.point) < 0 : hit.end.point == to);
        blocked += static_cast<int>(hit.blocked);
        place = step % 2 == 0 ? hit.end : mesh.slide(place, to);
        ASSERT_TRUE(mesh.holds(place));
        ASSERT_EQ(mesh.island(place), 0);
    }
    EXPECT_GT(blocked, 2000);
}

TEST(Path, AFileDamagedUnderItsChecksumIsRefusedOrStillWorks) {
    constexpr FileKind kind{"NAVM", "navmesh", 1};
    const Bytes content = must(unseal(kind, drawn({".....", ".##..", "....."}).save())).content;
    Random random{9};
    int refused = 0;
    for (int attempt = 0; attempt < 2000; ++attempt) {
        Bytes damaged = content;
        damaged[random.below(static_cast<std::uint32_t>(damaged.size()))] ^=
            static_cast<std::byte>(1U << random.below(8));
        const auto mesh = NavMesh::load(seal(kind, damaged));
        refused += static_cast<int>(!mesh);
        if (!mesh) continue;
        PathFinder finder{*mesh};
        for (const Location& place : finder.find(Vec3{0, 0, 1.5f}, Vec3{5, 0, 1.5f}).locations)
            ASSERT_TRUE(mesh->holds(place));
    }
    EXPECT_GT(refused, 500);
}

TEST(Threads, ManyFindersShareOneMesh) {
    const NavMesh mesh = test::baked(test::floor_with(test::random_blocks(3, 30)));
    const auto lengths = [&](Scheduler* scheduler) {
        std::vector<float> found(200);
        parallel_for(scheduler, found.size(), 10, [&](Chunk chunk) {
            PathFinder finder{mesh};
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                Random random{i};
                const Vec3 from = test::somewhere(mesh, random);
                found[i] = finder.find(from, test::somewhere(mesh, random)).length();
            }
        });
        return found;
    };
    ThreadPool pool{4};
    EXPECT_EQ(lengths(&pool), lengths(nullptr));
}

} // namespace
} // namespace troupe
