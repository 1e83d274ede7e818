// `avoidance`: four square groups of 2,500 walkers, each bound for the opposite corner of a hall of pillars.
#include "benchmarks.h"

#include <troupe/bake/bake.h>
#include <troupe/motion/crowd.h>

#include <algorithm>

namespace troupe::bench {
namespace {

constexpr int files = 50;          // Of a group, and as many ranks.
constexpr float spacing = 1.5f;    // Metres between walkers.
constexpr float aisle = 3;         // Metres between groups.
constexpr float half_size = 84;    // Metres, of the hall.
constexpr float pillar_pitch = 12; // Metres. They stand between the walkers' places.
constexpr float pillar_half_width = 0.3f;
constexpr motion::WalkerDef walker{};
constexpr int seconds = 30;

NavMesh bake_hall() {
    Level level;
    level.geometry.add_box({-half_size, -1, -half_size}, {half_size, 0, half_size});
    const auto place = [](int i) {
        const float first = (aisle + pillar_pitch - spacing) / 2;
        return i < 0 ? pillar_pitch * static_cast<float>(i + 1) - first : pillar_pitch * static_cast<float>(i) + first;
    };
    for (int row = -6; row < 6; ++row) {
        for (int column = -6; column < 6; ++column) {
            const Vec3 foot{place(column), 0, place(row)};
            level.geometry.add_box(foot - Vec3{pillar_half_width, 0, pillar_half_width},
                                   foot + Vec3{pillar_half_width, 3, pillar_half_width});
        }
    }
    return must(bake::bake(level, {}));
}

std::vector<Vec3> starting_places() {
    const auto place = [](int i) { return aisle / 2 + spacing * static_cast<float>(i); };
    std::vector<Vec3> places;
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
        for (int i = 0; i < files * files; ++i)
            places.push_back({corner.x * place(i / files), 0, corner.z * place(i % files)});
    }
    return places;
}

// A group keeps its shape, so its goals are as far apart as its starts.
Vec3 goal_from(Vec3 start) {
    const float across = aisle + spacing * (files - 1);
    return start - Vec3{std::copysign(across, start.x), 0, std::copysign(across, start.z)};
}

// Pairs that are more than 2 cm into each other.
double count_overlaps(const motion::Crowd& crowd) {
    const float least = 2 * walker.radius - 0.02f;
    std::vector<Vec2> places;
    for (const EntityId id : crowd.members()) places.push_back(flat(crowd.pose(id).position));
    std::ranges::sort(places, {}, &Vec2::x);
    double overlaps = 0;
    for (auto one = places.begin(); one != places.end(); ++one) {
        for (auto other = one + 1; other != places.end() && other->x - one->x < least; ++other)
            overlaps += static_cast<double>(length(*other - *one) < least);
    }
    return overlaps;
}

} // namespace

Outcome cross_among_pillars() {
    motion::Crowd crowd{bake_hall()};
    const std::vector<Vec3> starts = starting_places();
    for (std::uint32_t i = 0; i < starts.size(); ++i) {
        if (const auto added = crowd.add({i, 1}, starts[i], {0, 0, 1}, walker); !added)
            throw std::runtime_error(added.error().text());
        crowd.move_to({i, 1}, {.goal = goal_from(starts[i])});
    }
    // Everyone sets off at once. Later searches are part of the steps.
    while (crowd.plan(), crowd.search_stats().waiting > 0) {
    }

    Clock clock{.tick_rate = 30};
    double busy = 0;
    double overlaps = 0;
    while (clock.now < clock.ticks(seconds)) {
        ++clock.now;
        busy += processor_seconds_of([&] {
            crowd.plan();
            crowd.move(clock);
        });
        if (clock.now % clock.tick_rate == 0) overlaps += count_overlaps(crowd);
    }
    double gained = 0;
    for (std::uint32_t i = 0; i < starts.size(); ++i) {
        const Vec3 goal = goal_from(starts[i]);
        gained += distance(starts[i], goal) - distance(crowd.pose({i, 1}).position, goal);
    }
    gained /= static_cast<double>(starts.size());

    Outcome outcome{.ours = busy * 1e3 / static_cast<double>(clock.now), .unit = "ms"};
    outcome.note("metres_gained", gained);
    outcome.note("overlaps", overlaps);
    outcome.require(overlaps == 0, "walkers overlap");
    outcome.require(gained >= walker.max_speed * seconds / 4, "the walkers hardly get on");
    return outcome;
}

} // namespace troupe::bench
