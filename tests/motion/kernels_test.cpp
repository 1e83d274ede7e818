// The SIMD parts of avoidance, against plain ways to the same answers.
#include "party.h"
#include "velocity_program.h"

#include <troupe/core/random.h>

#include <gtest/gtest.h>

namespace troupe::motion {
namespace {

float worst_violation(std::span<const HalfPlanes> planes, std::size_t lane, Vec2 velocity) {
    float most = 0;
    for (const HalfPlanes& plane : planes) most = std::max(most, plane.violation(lane, velocity));
    return most;
}

void expect_best(std::span<const HalfPlanes> planes, std::size_t firm, std::size_t lane, Vec2 wish, Vec2 chosen,
                 Random& random) {
    ASSERT_LE(length(chosen), 1.001f);
    ASSERT_LE(worst_violation(planes.first(firm), lane, chosen), 1e-4f);
    for (int sample = 0; sample < 500; ++sample) {
        const Vec2 other = random.direction() * std::sqrt(random.unit());
        if (worst_violation(planes.first(firm), lane, other) > 0) continue;
        const float worst = worst_violation(planes, lane, other);
        ASSERT_LE(worst_violation(planes, lane, chosen), worst + 1e-3f);
        ASSERT_TRUE(worst > 0 || length(chosen - wish) <= length(other - wish) + 1e-3f);
    }
}

TEST(Kernels, TheProgramFindsTheBestVelocityThatSamplingFinds) {
    Random random{4};
    Lanes<float> top_speeds{};
    top_speeds.fill(1);
    int infeasible = 0;
    for (int problem = 0; problem < 80; ++problem) {
        const std::size_t firm = random.below(3);
        std::vector<HalfPlanes> planes(firm + 1 + random.below(7));
        Vec2Lanes wishes{};
        for (std::size_t lane = 0; lane < party_size; ++lane) {
            wishes.set(lane, random.direction() * random.between(0, 1.5f));
            for (std::size_t i = 0; i < planes.size(); ++i) {
                // Walls along the axes give rims that are exactly parallel.
                const Vec2 axis = std::array<Vec2, 3>{{{1, 0}, {-1, 0}, {0, 1}}}[random.below(3)];
                planes[i].normal.set(lane, random.chance(0.3f) ? axis : random.direction());
                planes[i].least[lane] = random.chance(0.15f) ? -infinity : random.between(-1, i < firm ? 0 : 0.6f);
            }
        }
        const Vec2Lanes chosen = choose_velocities(planes, firm, wishes, top_speeds);
        for (std::size_t lane = 0; lane < party_size; ++lane) {
            expect_best(planes, firm, lane, wishes[lane], chosen[lane], random);
            infeasible += static_cast<int>(worst_violation(planes, lane, chosen[lane]) > 1e-3f);
        }
    }
    EXPECT_GT(infeasible, 60);
}

std::vector<Body> scatter(std::size_t count, float metres, float unit, Random& random) {
    std::vector<Body> bodies(count);
    for (Body& body : bodies) {
        // Some stand where the grid wraps round onto the others.
        const Vec2 place{random.between(0, metres) + (random.chance(0.2f) ? 80.0f : 0), random.between(0, metres)};
        body.location = {PolygonId{0}, LatticePoint{} + place * (1 / unit)};
        body.elevation = random.chance(0.2f) ? 3 : 0;
        body.def.radius = random.chance(0.05f) ? 1.5f : 0.3f;
        body.def.manners = {.layer = static_cast<int>(random.below(2)), .avoids = random.chance(0.2f) ? 1U : ~0U};
    }
    return bodies;
}

void expect_nearest(const NeighbourGrid& grid, std::size_t count, const Party& party, std::uint32_t member) {
    const std::uint32_t own = party.first + member;
    const auto metres_to = [&](std::uint32_t other) {
        return std::max(length(grid.offset(own, other)) - grid.radius(other), 0.0f);
    };
    std::vector<float> all;
    for (std::uint32_t other = 0; other < count; ++other) {
        if (other != own && grid.avoids(own, other)) all.push_back(metres_to(other));
    }
    std::ranges::sort(all);
    const Neighbours found{party, member};
    for (std::size_t i = 0; i < found.count(); ++i) {
        ASSERT_TRUE(found.entry(i) != own && grid.avoids(own, found.entry(i)));
        ASSERT_NEAR(metres_to(found.entry(i)), all[i], 0.002f);
    }
    if (found.count() < std::min(max_neighbours, all.size())) {
        ASSERT_GT(all[found.count()], party.range[member] - 0.002f);
    }
}

TEST(Kernels, TheSearchFindsTheNearestBodiesThatAreAvoided) {
    constexpr float unit = 0.001f;
    Random random{1};
    for (const float metres : {1.0f, 12.0f, 50.0f, 300.0f}) {
        SCOPED_TRACE(metres);
        const std::vector<Body> bodies = scatter(603, metres, unit, random);
        NeighbourGrid grid{std::pmr::get_default_resource()};
        grid.rebuild(bodies, std::vector<Trip>(bodies.size()), unit);
        for (Party party{}; party.first < bodies.size(); party.first += party_size) {
            for (std::uint32_t member = 0; member < party_size; ++member) {
                const bool has_joined = party.first + member < bodies.size() && random.chance(0.9f);
                party.range[member] = has_joined ? random.between(0.5f, 5) : 0;
            }
            find_neighbours(grid, party);
            for (std::uint32_t member = 0; member < party_size; ++member) {
                if (party.range[member] > 0) expect_nearest(grid, bodies.size(), party, member);
            }
        }
    }
}

} // namespace
} // namespace troupe::motion
