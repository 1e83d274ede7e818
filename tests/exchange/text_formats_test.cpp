// Polyanya meshes and Moving AI files, and what it takes to get any polygons into tiles.
#include "routes.h"

#include <troupe/core/random.h>

#include <cmath>
#include <iomanip>
#include <map>
#include <sstream>

namespace troupe::test {
namespace {

using exchange::read_moving_ai_map;
using exchange::read_moving_ai_problems;
using exchange::read_polyanya;

using Ends = std::pair<int, int>;

// A version 3 file in the making, with vertices counted from 0.
struct Plan {
    std::vector<std::pair<double, double>> vertices{};
    std::vector<std::vector<int>> faces{};
    std::vector<Ends> closed{};

    std::string text() const {
        std::map<Ends, int> owners;
        for (int face = 0; face < std::ssize(faces); ++face) {
            for (const Ends& edge : edges_of(faces[face])) owners[edge] = face + 1;
        }
        for (const auto& [a, b] : closed) {
            owners[{a, b}] *= -1;
            owners[{b, a}] *= -1;
        }
        std::ostringstream out;
        out << std::setprecision(17) << "mesh\n3\n" << vertices.size() << ' ' << faces.size() << '\n';
        for (const auto& [x, y] : vertices) out << x << ' ' << y << '\n';
        for (const std::vector<int>& face : faces) {
            out << "1 " << face.size();
            for (const int vertex : face) out << ' ' << vertex + 1;
            for (const auto& [a, b] : edges_of(face)) out << ' ' << owners[{b, a}];
            out << '\n';
        }
        return out.str();
    }

    static std::vector<Ends> edges_of(const std::vector<int>& face) {
        std::vector<Ends> edges{{face.back(), face[0]}};
        for (std::size_t i = 1; i < face.size(); ++i) edges.emplace_back(face[i - 1], face[i]);
        return edges;
    }
};

// Squares or pairs of triangles between lines at these places, which are the same along both axes.
Plan chessboard(const std::vector<double>& lines, bool triangles = false) {
    Plan plan;
    const auto n = static_cast<int>(lines.size());
    for (int i = 0; i < n * n; ++i) {
        plan.vertices.emplace_back(lines[i % n], lines[i / n]);
        if (i % n == n - 1 || i / n == n - 1) continue;
        if (triangles) plan.faces.insert(plan.faces.end(), {{i, i + 1, i + n}, {i + 1, i + n + 1, i + n}});
        if (!triangles) plan.faces.push_back({i, i + 1, i + n + 1, i + n});
    }
    return plan;
}

void turn(Plan& plan, double angle) {
    for (auto& [x, y] : plan.vertices) {
        std::tie(x, y) =
            std::pair{x * std::cos(angle) - y * std::sin(angle), x * std::sin(angle) + y * std::cos(angle)};
    }
}

NavMesh opened(std::string_view text) {
    Report warnings;
    NavMesh mesh = built(read_polyanya(as_bytes(text), "a.mesh", &warnings));
    EXPECT_EQ(text_of(warnings), "");
    return mesh;
}

// More than the outline's length means a crack.
double wall_length(const NavMesh& mesh) {
    double metres = 0;
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            if (polygon.neighbours[i] != PolygonId::none) continue;
            metres += distance(polygon.corners[i], polygon.corners[(i + 1) % polygon.corners.size()]);
        }
    });
    return metres;
}

// An L of three squares.
constexpr std::string_view version_2 = "mesh\n2\n8 3\n"
                                       "0 0 2 0 -1\n4 0 3 1 0 -1\n8 0 2 1 -1\n0 4 2 0 -1\n"
                                       "4 4 4 0 1 2 -1\n8 4 3 2 1 -1\n4 8 2 2 -1\n8 8 2 2 -1\n"
                                       "4 0 1 4 3 -1 -1 1 -1\n4 1 2 5 4 0 -1 -1 2\n4 4 5 7 6 -1 1 -1 -1\n";

std::string with(std::string_view text, std::string_view old_part, std::string_view new_part) {
    return std::string{text}.replace(text.find(old_part), old_part.size(), new_part);
}

TEST(Polyanya, Version2IsReadHoweverItIsSpaced) {
    const NavMesh mesh = opened(version_2);
    EXPECT_NEAR(route(mesh, {0, 0, 1}, {7, 0, 8}), 10, 1e-5);
    std::string untidy = "\xef\xbb\xbf";
    for (const char letter : version_2) untidy += letter == ' ' ? " // a note\r\n\t" : std::string(1, letter);
    EXPECT_EQ(opened(untidy).fingerprint(), mesh.fingerprint());
}

TEST(Polyanya, FacesThatAreNotGroundAreLeftOut) {
    const NavMesh mesh = opened("mesh 3  4 2  0 0  2 0  2 2  0 2   1 3 1 2 3 -2 0 0   0 3 1 3 4 0 -1 0");
    EXPECT_NEAR(mesh.stats().area, 2, 1e-6);
}

TEST(Polyanya, AMirroredFileIsTheSameGround) {
    Plan plan = chessboard({0, 1, 2});
    for (auto& vertex : plan.vertices) vertex.second *= -1;
    EXPECT_NEAR(route(opened(plan.text()), {0, 0, 0}, {2, 0, -1.5f}), 2.5, 1e-5);
}

TEST(Polyanya, AClosedEdgeIsAWallWithGroundOnBothSides) {
    Plan plan = chessboard({0, 4, 12, 16});
    plan.closed = {{5, 9}}; // It stands free, from (4, 4) to (4, 12).
    const NavMesh mesh = opened(plan.text());
    EXPECT_NEAR(wall_length(mesh), 64 + 16, 1e-4);
    EXPECT_NEAR(route(mesh, {1, 0, 8}, {7, 0, 8}), 10, 1e-5);
    plan.closed = {{1, 5}, {5, 9}, {9, 13}};
    EXPECT_EQ(opened(plan.text()).stats().islands, 2U);
}

TEST(Polyanya, PolygonsMayHaveManySidesOrDents) {
    for (const double dent : {0.0, 4.0}) {
        Plan plan{.faces = {{}}};
        double outline = 0;
        for (int i = 0; i < 300; ++i) {
            const double radius = 10 - dent * (i % 2);
            plan.vertices.emplace_back(radius * std::cos(i * std::numbers::pi / 150),
                                       radius * std::sin(i * std::numbers::pi / 150));
            plan.faces[0].push_back(i);
        }
        for (const auto& [a, b] : Plan::edges_of(plan.faces[0])) {
            outline += std::hypot(plan.vertices[a].first - plan.vertices[b].first,
                                  plan.vertices[a].second - plan.vertices[b].second);
        }
        const NavMesh mesh = opened(plan.text());
        EXPECT_NEAR(wall_length(mesh), outline, 1e-2);
        EXPECT_NEAR(route(mesh, {-3, 0, -4}, {3, 0, 4}), 10, 1e-5);
    }
}

TEST(Polyanya, AnEdgeMayHaveThousandsOfCorners) {
    Plan plan{.vertices = {{5, 10}}, .faces = {{0}}};
    for (int i = 0; i <= 8000; ++i) {
        plan.vertices.emplace_back(i, 0);
        plan.faces[0].push_back(i + 1);
    }
    EXPECT_NEAR(opened(plan.text()).stats().area, 40'000, 1);
}

TEST(Polyanya, CornersInALineAndFacesWithNoAreaLeaveNoCrack) {
    // Two rooms, with two flat triangles between the long edge of one and the three short ones of the other.
    const Plan rooms{.vertices = {{0, 0}, {9, 0}, {9, 3}, {5, 3}, {2, 3}, {0, 3}, {9, 6}, {0, 6}},
                     .faces = {{0, 1, 2, 3, 4, 5}, {5, 4, 3}, {5, 3, 2}, {5, 2, 6, 7}}};
    for (int degrees = 0; degrees < 360; degrees += 3) {
        Plan plan = rooms;
        turn(plan, degrees * std::numbers::pi / 180);
        ASSERT_NEAR(wall_length(opened(plan.text())), 30, 1e-3) << degrees;
    }
}

TEST(Polyanya, StripsThinnerThanTheLatticeLeaveNoCrack) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random{seed};
        Plan plan = chessboard({0, 2, 2 + 1e-5 * random.unit(), 5, 5 + 1e-7 * random.unit(), 7}, seed % 2 == 0);
        turn(plan, random.between(0, 7));
        ASSERT_NEAR(wall_length(opened(plan.text())), 28, 1e-3) << seed;
    }
}

TEST(Polyanya, AMeshTooLargeForATileIsCut) {
    std::vector<double> lines;
    for (int i = 0; i <= 120; ++i) lines.push_back(i);
    Plan plan = chessboard(lines, true);
    for (int row = 4; row < 116; ++row) plan.closed.emplace_back(row * 121 + 60, row * 121 + 181);
    const NavMesh mesh = opened(plan.text());
    EXPECT_GT(mesh.stats().tiles, 1U);
    EXPECT_NEAR(mesh.stats().area, 14'400, 0.1);
    EXPECT_NEAR(wall_length(mesh), 480 + 2 * 112, 1e-2);
    EXPECT_NEAR(route(mesh, {18, 0, 60}, {102, 0, 60}), 140, 1e-4);
}

TEST(Polyanya, MistakesAreToldWithTheirLines) {
    const auto read = [](const std::string& text) { return read_polyanya(as_bytes(text), "a.mesh"); };
    const auto two = read(with(with(version_2, "8 0 2", "8 nan 2"), "4 5 7 6", "4 5 8 6"));
    EXPECT_TRUE(fails_with(two, "a.mesh:6: error: a coordinate must be a number"));
    EXPECT_TRUE(fails_with(two, "a.mesh:14: error: a polygon's vertex must be a whole number from 0 to 7, not '8'"));
    EXPECT_TRUE(fails_with(read(""), "a.mesh:1: error: the file ends before the word 'mesh'"));
    EXPECT_TRUE(fails_with(read("MeshVersionFormatted 2"), "begins with the word 'mesh'"));
    EXPECT_TRUE(fails_with(read("mesh 1"), "the version must be"));
    EXPECT_TRUE(fails_with(read("mesh 3 2000000000 2000000000 0 0"), "ends before a coordinate"));
    EXPECT_TRUE(fails_with(read("mesh 3 0 0"), "no ground"));
    EXPECT_TRUE(fails_with(read(std::string{version_2} + "3 0 1 2"), "a.mesh:15: error: more follows the 3 polygons"));
}

TEST(Polyanya, DoubtfulPolygonsDrawWarnings) {
    Report warnings;
    EXPECT_EQ(built(read_polyanya(as_bytes(with(version_2, "-1 1 -1 -1", "-1 -1 -1 -1")), "a.mesh", &warnings))
                  .stats()
                  .islands,
              2U);
    EXPECT_NE(text_of(warnings).find("a.mesh:13: warning: the polygon with a corner at x 4, z 0 names a neighbour"),
              std::string::npos);
    EXPECT_EQ(
        built(read_polyanya(as_bytes(with(version_2, "4 5 7 6", "4 6 7 5")), "a.mesh", &warnings)).stats().polygons,
        2U);
    EXPECT_NE(text_of(warnings).find("runs the wrong way round"), std::string::npos);
}

constexpr std::string_view small_map = "type octile\nheight 3\nwidth 4\nmap\n.GS.\n@OT.\n.W..\n";
constexpr std::string_view small_problems =
    "version 1\n0\tmy maps/a.map\t4\t3\t0\t0\t2\t2\t6\n\n1 a.mesh 4 3 -1.5 2 3 4e0 0.25\n";

TEST(MovingAi, AMapIsAGridWithCellsAtWholeMetres) {
    const Grid grid = must(Grid::build(must(read_moving_ai_map(as_bytes(small_map)))));
    EXPECT_EQ(grid.island_count(), 2U);
    GridPathFinder finder{grid};
    const GridPath path = finder.find({0, 0, 0}, {2, 0, 2});
    EXPECT_EQ(path.points.back(), (Vec3{2, 0, 2}));
    EXPECT_FLOAT_EQ(path.length(), 6);
    EXPECT_EQ(must(read_moving_ai_map(as_bytes("Width 2 \r\nheight\t1\r\nmap\r\n.@ \r\n\r\n"))).columns, 2);
}

TEST(MovingAi, ProblemsGiveBothEndsAndTheLength) {
    const auto problems = must(read_moving_ai_problems(as_bytes(small_problems)));
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_EQ(problems[0].to, (Vec3{2, 0, 2}));
    EXPECT_EQ(problems[1].from, (Vec3{-1.5f, 0, 2}));
    EXPECT_EQ(problems[1].best_length, 0.25);
}

TEST(MovingAi, MistakesAreToldWithTheirLines) {
    const auto map = [](const std::string& text) { return read_moving_ai_map(as_bytes(text), "a.map"); };
    const auto two = map(with(with(small_map, ".GS.", ".G#."), ".W..", ".W."));
    EXPECT_TRUE(fails_with(two, "a.map:5: error: character 3 is no terrain"));
    EXPECT_TRUE(fails_with(two, "a.map:7: error: the row has 3 cells, but the width is 4"));
    EXPECT_TRUE(fails_with(map(with(small_map, "height", "hieght")), "did you mean 'height'?"));
    EXPECT_TRUE(fails_with(map(with(small_map, "height 3", "height 60000000")), "ends after 3 of its 60000000 rows"));
    EXPECT_TRUE(fails_with(map(with(small_map, "height 3", "height 2")), "a.map:7: error: the map has more rows"));
    EXPECT_TRUE(fails_with(map(with(small_map, "octile", "hex")), "'type' must be 'octile'"));
    EXPECT_TRUE(fails_with(map(with(small_map, "width 4\n", "")), "must come before 'map'"));

    const auto problems = [](const std::string& text) { return read_moving_ai_problems(as_bytes(text), "a.scen"); };
    EXPECT_TRUE(
        fails_with(problems(with(small_problems, "-1.5", "x")), "a.scen:4: error: the start x must be a number"));
    EXPECT_TRUE(fails_with(problems(with(small_problems, " 0.25", "")), "8 of the 9 columns"));
    EXPECT_TRUE(fails_with(problems(with(small_problems, "version 1", "version 2")), "only 'version 1'"));
}

TEST(MovingAi, AGridsGroundHasItsAreaIslandsAndWalls) {
    for (const int size : {1, 7, 30, 330}) {
        Random random{static_cast<std::uint64_t>(size)};
        GridDef def{.columns = size, .rows = size, .cell = 0.5f, .origin = {-3, 2, 7}, .weights = {1}};
        while (std::ssize(def.weights) < size * size)
            def.weights.push_back(random.chance(0.35f) ? GridDef::blocked : 1);
        const Grid grid = must(Grid::build(def));
        double area = 0;
        double walls = 0;
        for (int i = 0; i < size * size; ++i) {
            const int x = i % size;
            const int z = i / size;
            if (!grid.is_open({x, z})) continue;
            area += 0.25;
            for (const GridCell next : {GridCell{x - 1, z}, {x + 1, z}, {x, z - 1}, {x, z + 1}}) {
                walls += grid.is_open(next) ? 0 : 0.5;
            }
        }
        const NavMesh mesh = built(exchange::ground_of(grid));
        EXPECT_EQ(mesh.stats().islands, grid.island_count());
        EXPECT_NEAR(mesh.stats().area, area, 0.05);
        EXPECT_NEAR(wall_length(mesh), walls, 0.05);
        EXPECT_EQ(mesh.stats().bounds.min, (Vec3{-3.25f, 2, 6.75f}));
    }
}

TEST(TextFormats, DamageGivesAnErrorOrAValidMap) {
    constexpr std::string_view letters = "0123456789  -.e\n@T";
    const std::vector<std::string> files{std::string{version_2}, chessboard({0, 1, 3, 4}, true).text(),
                                         std::string{small_map}, std::string{small_problems}};
    int meshes = 0;
    for (std::uint64_t seed = 0; seed < 6000; ++seed) {
        Random random{seed};
        std::string text = files[seed % files.size()];
        for (std::uint32_t hits = 1 + random.below(3); hits > 0; --hits) {
            text.replace(random.below(static_cast<std::uint32_t>(text.size())), random.below(2), random.below(2),
                         letters[random.below(letters.size())]);
        }
        static_cast<void>(read_moving_ai_problems(as_bytes(text)));
        if (const auto grid = read_moving_ai_map(as_bytes(text))) must(Grid::build(*grid));
        if (const auto def = read_polyanya(as_bytes(text))) {
            const auto mesh = NavMesh::build(*def);
            ASSERT_TRUE(mesh) << seed << ": " << mesh.error().text();
            ++meshes;
        }
    }
    EXPECT_GT(meshes, 100);
}

} // namespace
} // namespace troupe::test
