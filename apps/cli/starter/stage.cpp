#include "starter/stage.h"

#include <algorithm>
#include <cmath>

namespace troupe::cli {
namespace {

constexpr float longest_reach = 24;
constexpr std::size_t stops_per_guard = 4;
constexpr std::size_t intruder_stops = 3;

/// The island of the next floor directly under or over a point, going by `step` metres at a time.
std::optional<std::uint32_t> next_floor(const NavMesh& mesh, Vec3 point, float step) {
    constexpr int max_steps = 40;
    for (int steps = 2; steps < max_steps; ++steps) {
        const Vec3 probe = point + Vec3{0, step * static_cast<float>(steps), 0};
        const auto floor = mesh.locate(probe, std::abs(step));
        if (floor && length(flat(mesh.position(*floor) - probe)) < 0.01f) return mesh.island(*floor);
    }
    return std::nullopt;
}

/// A roof is mostly open to the sky, and under some of it lies another island of a like size.
bool is_roof(const NavMesh& mesh, std::uint32_t island) {
    constexpr int samples = 150;
    const float step = mesh.agent_size().height / 2;
    Random random{island};
    int covering = 0;
    int covered = 0;
    for (int i = 0; i < samples; ++i) {
        const Vec3 point = mesh.position(*mesh.random_location(island, random));
        const auto below = next_floor(mesh, point, -step);
        if (below && *below != island && 4 * mesh.island_area(*below) > mesh.island_area(island)) ++covering;
        if (next_floor(mesh, point, step)) ++covered;
    }
    return 30 * covering > samples && 4 * covered < samples;
}

std::uint32_t choose_island(const NavMesh& mesh) {
    for (std::uint32_t island = 0; 4 * mesh.island_area(island) > mesh.island_area(0); ++island) {
        if (!is_roof(mesh, island)) return island;
    }
    return 0;
}

/// To the centimetre, as the scenario will say it. Adding zero turns -0 into 0.
Vec3 rounded(Vec3 point) {
    const auto round = [](float metres) { return std::round(metres * 100) / 100 + 0.0f; };
    return {round(point.x), round(point.y), round(point.z)};
}

/// Picks each spot as far as can be from those before it.
std::vector<Vec3> far_apart(std::span<const Vec3> spots, std::size_t count) {
    std::vector<Vec3> chosen{spots.back()};
    const auto clearance = [&](Vec3 spot) {
        float nearest = infinity;
        for (const Vec3 other : chosen) nearest = std::min(nearest, distance(spot, other));
        return nearest;
    };
    while (chosen.size() < count) chosen.push_back(std::ranges::max(spots, {}, clearance));
    return chosen;
}

/// The stops in the order that makes the shortest loop from the first.
Route round_trip(std::span<const Vec3> stops) {
    std::vector<std::size_t> order(stops.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
    Route best;
    float shortest = infinity;
    do {
        Route route;
        float walked = 0;
        for (std::size_t i = 0; i < order.size(); ++i) {
            route.push_back({.point = stops[order[i]]});
            walked += distance(stops[order[i]], stops[order[(i + 1) % order.size()]]);
        }
        if (walked < shortest) best = route;
        shortest = std::min(shortest, walked);
    } while (std::next_permutation(order.begin() + 1, order.end()));
    return best;
}

} // namespace

Stage::Stage(const NavMesh& mesh)
    : mesh_(mesh),
      finder_(mesh),
      island_(choose_island(mesh)),
      reach_(std::min(static_cast<float>(std::sqrt(mesh.island_area(island_))),
                      std::max(longest_reach, 30 * mesh.agent_size().radius))) {}

/// Places that are a short walk from the centre; only those clear of walls, if there are enough.
std::vector<Vec3> Stage::spots_around(const Location& centre, Random& random) {
    constexpr int tries = 150;
    constexpr std::size_t enough = 25;
    std::vector<Vec3> all{rounded(mesh_.position(centre))};
    std::vector<Vec3> roomy;
    for (int i = 0; i < tries; ++i) {
        const Location spot = mesh_.random_location_near(centre, reach_, random);
        if (spot == centre || finder_.find(centre, spot).length() > 1.4f * reach_) continue;
        all.push_back(rounded(mesh_.position(spot)));
        std::array<Wall, 1> wall;
        if (mesh_.walls_near(spot, 2 * mesh_.agent_size().radius, wall) == 0) roomy.push_back(all.back());
    }
    return roomy.size() >= enough ? roomy : all;
}

Cast Stage::propose(Random& random) {
    const std::vector<Vec3> spots = spots_around(*mesh_.random_location(island_, random), random);
    std::vector<Vec3> stops = far_apart(spots, 2 * stops_per_guard + intruder_stops);
    Cast cast{.sight_range = std::max(2.0f, std::round(reach_ / 2))};
    // The intruder comes from the edge, and crosses the ground that the guards share out between them.
    const std::span<Vec3> patrolled = std::span{stops}.subspan(intruder_stops);
    cast.intruder = {{.point = stops[1]}, {.point = stops[0]}, {.point = stops[2]}};
    const Vec2 across = random.direction();
    std::ranges::sort(patrolled, {}, [&](Vec3 stop) { return dot(flat(stop), across); });
    cast.guards = {round_trip(patrolled.first(stops_per_guard)), round_trip(patrolled.last(stops_per_guard))};
    return cast;
}

} // namespace troupe::cli
