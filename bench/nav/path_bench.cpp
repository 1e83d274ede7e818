// The `path_` benchmarks: locating both ends, searching and straightening, beside Detour.
#include "benchmarks.h"
#include "nav/contest.h"
#include "support/steiner_graph.h"

#include <troupe/core/random.h>
#include <troupe/nav/path.h>

namespace troupe::bench {
namespace {

constexpr int max_peer_nodes = 65'535;
constexpr std::size_t rounds = 5;

struct Course {
    const Contest& contest;
    Range<float> metres;
    std::size_t queries;  ///< In each round. No query is asked twice.
    std::size_t verified; ///< How many are compared with the shortest path.
    int peer_nodes = max_peer_nodes;
};

float flat_length(std::span<const Vec3> points) {
    float metres = 0;
    for (std::size_t i = 1; i < points.size(); ++i) metres += length(flat(points[i] - points[i - 1]));
    return metres;
}

// Scattered over the whole world, with both ends on the main island of both meshes.
std::vector<Query> make_queries(const Course& course) {
    const OpenWorld& world = course.contest.world;
    const NavMesh& mesh = course.contest.ours;
    const PeerFinder peer{course.contest, 16};
    const auto is_ground = [&](Vec3 point) {
        const auto place = mesh.locate(point, 0.5f);
        return place && mesh.island(*place) == 0 && length(flat(mesh.position(*place) - point)) < 0.01f &&
               peer.has_ground_at(point);
    };
    Random random{1};
    std::vector<Query> queries;
    while (queries.size() < rounds * course.queries) {
        const Vec2 from{random.between(0, world.def.size), random.between(0, world.def.size)};
        const Vec2 direction = random.direction();
        const Vec2 to = from + direction * random.between(course.metres.min, course.metres.max);
        if (std::min(to.x, to.z) < 0 || std::max(to.x, to.z) > world.def.size) continue;
        const Query query{world.ground(from), world.ground(to)};
        if (is_ground(query.from) && is_ground(query.to)) queries.push_back(query);
    }
    return queries;
}

struct Answer {
    float length = 0;
    bool is_complete = false;
    Vec3 end;
};

struct Results {
    Outcome outcome;
    std::vector<Answer> ours;
    std::vector<Answer> peer;
};

// The sides take turns on each round's own queries, and the times are the means over all rounds.
Results run_queries(const Contest& contest, std::span<const Query> queries, int peer_nodes) {
    PathFinder finder{contest.ours};
    PeerFinder peer{contest, peer_nodes};
    Results results{.outcome = {.peer = 0, .unit = "us"},
                    .ours = std::vector<Answer>(queries.size()),
                    .peer = std::vector<Answer>(queries.size())};
    const double microseconds_each = 1e6 / static_cast<double>(queries.size());
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::size_t begin = round * queries.size() / rounds;
        const std::size_t end = (round + 1) * queries.size() / rounds;
        results.outcome.ours += microseconds_each * seconds_of([&] {
                                    for (std::size_t i = begin; i < end; ++i) {
                                        const Path path = finder.find(queries[i].from, queries[i].to);
                                        results.ours[i] = {flat_length(path.points),
                                                           path.status == PathStatus::complete, path.points.back()};
                                    }
                                });
        results.outcome.peer += microseconds_each * seconds_of([&] {
                                    for (std::size_t i = begin; i < end; ++i) {
                                        const std::span<const Vec3> corners = peer.find(queries[i]);
                                        results.peer[i] = {flat_length(corners), peer.is_complete(),
                                                           corners.empty() ? Vec3{} : corners.back()};
                                    }
                                });
    }
    return results;
}

double complete_share(std::span<const Answer> answers) {
    return static_cast<double>(std::ranges::count_if(answers, &Answer::is_complete)) /
           static_cast<double>(answers.size());
}

// How much dearer a path is than the best that can be found: by the exact search on even ground, else by a slow solver.
class Judge {
public:
    explicit Judge(const Contest& contest) : finder_(contest.ours) {
        if (contest.world.def.has_roads) solver_.emplace(contest.ours, 0.5f);
    }

    double ratio_of(const Query& query) {
        const Path path = finder_.find(query.from, query.to);
        const double cost = finder_.cost(path);
        if (solver_) return cost / solver_->cost(path.locations.front(), path.locations.back(), road_cost);
        return cost / flat_length(finder_.find(query.from, query.to, {.shortest = true}).points);
    }

private:
    PathFinder finder_;
    std::optional<test::SteinerGraph> solver_;
};

Outcome run_course(const Course& course) {
    const std::vector<Query> queries = make_queries(course);
    Results results = run_queries(course.contest, queries, course.peer_nodes);

    Judge judge{course.contest};
    double total = 0;
    double worst = 0;
    const double judge_seconds = seconds_of([&] {
        for (std::size_t i = 0; i < course.verified; ++i) {
            const double ratio = judge.ratio_of(queries[i]);
            total += ratio;
            worst = std::max(worst, ratio);
        }
    });
    const auto verified = static_cast<double>(course.verified);
    Outcome& outcome = results.outcome;
    outcome.note("mean_over_shortest", total / verified);
    outcome.note("worst_over_shortest", worst);
    if (!course.contest.world.def.has_roads) outcome.note("shortest_us", judge_seconds * 1e6 / verified);
    outcome.note("peer_complete", complete_share(results.peer));
    outcome.require(complete_share(results.ours) == 1, "a path is not complete");
    outcome.require(total / verified <= 1.005, "paths are over 0.5% longer than the shortest on average");
    outcome.require(worst <= 1.05, "a path is over 5% longer than the shortest");
    return outcome;
}

Course long_course(std::size_t verified) { return {four_kilometres(), {850, 950}, 200, verified}; }

// Metres from a point to the nearest wall of the main island, by looking at every one.
float distance_to_main_island(const NavMesh& mesh, Vec3 point) {
    float nearest = infinity;
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        for (std::size_t i = 0; i < polygon.corners.size() && polygon.island == 0; ++i) {
            if (polygon.neighbours[i] != PolygonId::none) continue;
            const Vec3 from = polygon.corners[i];
            const Vec3 run = polygon.corners[(i + 1) % polygon.corners.size()] - from;
            nearest = std::min(
                nearest,
                distance(point, from + run * std::clamp(dot(point - from, run) / length_squared(run), 0.0f, 1.0f)));
        }
    });
    return nearest;
}

} // namespace

Outcome find_short_paths() { return run_course({one_kilometre(), {10, 50}, 10'000, 50'000, 2048}); }
Outcome find_medium_paths() { return run_course({one_kilometre(), {100, 300}, 2000, 4000}); }
Outcome find_paths_on_roads() { return run_course({road_country(), {850, 950}, 100, 30}); }

Outcome find_long_paths() {
    Outcome outcome = run_course(long_course(200));
    const Outcome on_roads = find_paths_on_roads();
    outcome.note("ratio_on_roads", on_roads.peer / on_roads.ours);
    outcome.require(on_roads.peer >= 20 * on_roads.ours, "with roads and doors it is not 20 times as fast");
    for (const std::string& failure : on_roads.failures) outcome.require(false, "with roads and doors, " + failure);
    return outcome;
}

Outcome find_paths_across() {
    Outcome outcome = run_course({four_kilometres(), {3500, 3700}, 50, 10});
    const double long_path = run_course(long_course(1)).ours;
    outcome.note("times_path_long", outcome.ours / long_path);
    outcome.require(outcome.ours <= 5 * long_path, "it takes over 5 times as long as path_long");
    return outcome;
}

Outcome find_unreachable_paths() {
    constexpr std::size_t verified = 100;
    const Contest& contest = one_kilometre();
    const auto islands = static_cast<std::uint32_t>(contest.ours.stats().islands);
    if (islands < 2) throw std::runtime_error("the open world has no second island");
    std::vector<Query> queries = make_queries({contest, {0, 1}, 60, 0});
    Random random{2};
    for (Query& query : queries) {
        query.to = contest.ours.position(
            contest.ours.random_location(1 + random.below(islands - 1), random).value_or(Location{}));
    }
    Results results = run_queries(contest, queries, max_peer_nodes);
    float worst = 0;
    for (std::size_t i = 0; i < verified; ++i) {
        worst = std::max(worst, distance(results.ours[i].end, queries[i].to) -
                                    distance_to_main_island(contest.ours, queries[i].to));
    }
    Outcome& outcome = results.outcome;
    outcome.note("metres_from_nearest", worst);
    outcome.note("peer_complete", complete_share(results.peer));
    outcome.require(complete_share(results.ours) == 0, "a path to another island is called complete");
    outcome.require(worst <= 0.2f, "a path does not end at the nearest reachable point");
    return outcome;
}

} // namespace troupe::bench
