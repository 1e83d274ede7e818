#include "spread.h"

#include <map>

namespace troupe::scenario {
namespace {

constexpr int directions = 14;

/// Grows outwards along the ground, as in Bridson's Poisson-disc sampling, so that it flows round walls and through
/// doors but never onto another island.
std::vector<Vec3> grow(const NavMesh& mesh, const Group& group, float gap, const Occupancy& taken, Random random) {
    std::vector<Vec3> places;
    Occupancy sites{gap, taken.headroom()};
    sites.add(mesh.position(group.centre), gap / 2);
    std::multimap<float, Location> frontier{{0.0f, group.centre}}; // By metres walked.
    while (!frontier.empty() && places.size() < group.count) {
        const auto [walked, site] = *frontier.begin();
        frontier.erase(frontier.begin());
        const Vec3 position = mesh.position(site);
        if (taken.is_free(position, group.radius)) places.push_back(position);

        const float first_angle = random.between(-pi, pi);
        for (int i = 0; i < directions; ++i) {
            const Vec2 step = unit_vector(first_angle + 2 * pi * static_cast<float>(i) / directions) *
                              (gap * random.between(1.02f, 1.3f));
            const Location next = mesh.slide(site, mesh.lattice().to_lattice(position + lift(step)));
            const Vec3 reached = mesh.position(next);
            if (!sites.is_free(reached, gap / 2)) continue;
            sites.add(reached, gap / 2);
            frontier.emplace(walked + distance(position, reached), next);
        }
    }
    return places;
}

} // namespace

void Occupancy::for_each_cell(Vec3 position, float radius, FunctionRef<void(std::uint64_t)> visit) const {
    const auto cell_of = [&](float metres) { return static_cast<std::int64_t>(std::floor(double{metres} / cell_)); };
    for (std::int64_t x = cell_of(position.x - radius); x <= cell_of(position.x + radius); ++x) {
        for (std::int64_t z = cell_of(position.z - radius); z <= cell_of(position.z + radius); ++z) {
            visit(static_cast<std::uint64_t>(x) << 32U | static_cast<std::uint32_t>(z));
        }
    }
}

void Occupancy::add(Vec3 position, float radius) {
    for_each_cell(position, radius, [&](std::uint64_t cell) { cells_[cell].push_back({position, radius}); });
}

bool Occupancy::is_free(Vec3 position, float radius) const {
    const auto touches = [&](const Body& body) {
        return std::abs(body.position.y - position.y) < headroom_ &&
               length_squared(flat(body.position - position)) < square(body.radius + radius);
    };
    bool free = true;
    for_each_cell(position, radius, [&](std::uint64_t cell) {
        const auto found = free ? cells_.find(cell) : cells_.end();
        if (found != cells_.end()) free = std::ranges::none_of(found->second, touches);
    });
    return free;
}

std::vector<Vec3> spread(const NavMesh& mesh, const Group& group, Occupancy& taken, Random random) {
    std::vector<Vec3> places;
    // With elbow room if there is any, or else shoulder to shoulder.
    for (const float radii_apart : {3.0f, 2.01f}) {
        places = grow(mesh, group, radii_apart * group.radius, taken, random);
        if (places.size() == group.count) break;
    }
    for (const Vec3 place : places) taken.add(place, group.radius);
    return places;
}

} // namespace troupe::scenario
