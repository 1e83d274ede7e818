// A whole query: snap, search, straighten.
#include "funnel.h"

#include <troupe/nav/path.h>

namespace troupe {

float Path::length() const {
    double metres = 0;
    for (std::size_t i = 1; i < points.size(); ++i) metres += distance(points[i - 1], points[i]);
    return static_cast<float>(metres);
}

struct PathFinder::State {
    State(NavMesh navmesh, std::pmr::memory_resource* memory)
        : mesh(std::move(navmesh)), search(*mesh.mesh_, memory), locations(memory), points(memory) {
        constexpr std::size_t usual_turns = 256;
        locations.reserve(usual_turns);
        points.reserve(usual_turns);
    }

    // The corridor may wind round a corner that is no wall's, or pass an obstacle on its far side.
    void skip_needless_turns() {
        std::size_t kept = 1;
        for (std::size_t i = 1; i < locations.size(); ++i) {
            while (kept >= 2 && mesh.is_straight(locations[kept - 2], locations[i])) --kept;
            locations[kept++] = locations[i];
        }
        locations.resize(kept);
    }

    NavMesh mesh;
    nav::CorridorSearch search;
    std::pmr::vector<Location> locations;
    std::pmr::vector<Vec3> points;
};

PathFinder::PathFinder(NavMesh mesh, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(std::move(mesh), memory)) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

Path PathFinder::find(Vec3 from, Vec3 to) {
    const auto start = state_->mesh.locate(from);
    const auto goal = state_->mesh.locate(to);
    return start && goal ? find(*start, *goal) : Path{};
}

Path PathFinder::find(const Location& from, const Location& to) {
    State& state = *state_;
    const NavMesh& mesh = state.mesh;
    const std::uint32_t island = mesh.island(from);
    const bool is_reachable = mesh.island(to) == island;
    const Location end = is_reachable ? to : nearest_on_island(*mesh.mesh_, to, island);

    Path path{.status = is_reachable ? PathStatus::complete : PathStatus::partial};
    state.locations.assign({from});
    if (mesh.is_straight(from, end)) {
        state.locations.push_back(end);
    } else {
        pull_string(from.point, state.search.find(from, end), end.point, state.locations);
        state.locations.push_back(end);
        if (state.locations.size() > 3) state.skip_needless_turns();
        path.work = state.search.work();
    }
    state.points.clear();
    for (const Location& location : state.locations) state.points.push_back(mesh.position(location));
    path.locations = state.locations;
    path.points = state.points;
    return path;
}

} // namespace troupe
