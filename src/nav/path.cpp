// A whole query: snap, pick a search, tidy the result.
#include "any_angle_search.h"
#include "short_search.h"

#include <troupe/nav/path.h>

namespace troupe {

float Path::length() const {
    double metres = 0;
    for (std::size_t i = 1; i < points.size(); ++i) metres += distance(points[i - 1], points[i]);
    return static_cast<float>(metres);
}

struct PathFinder::State {
    State(NavMesh navmesh, std::pmr::memory_resource* resource)
        : mesh(std::move(navmesh)), memory(resource), usual(*mesh.mesh_, memory), locations(memory), points(memory) {
        constexpr std::size_t usual_turns = 256;
        locations.reserve(usual_turns);
        points.reserve(usual_turns);
    }

    // Appends to `locations`, which holds the start, and returns the work.
    std::uint32_t search(const Location& to, const PathOptions& options) {
        if (mesh.is_straight(locations.front(), to)) {
            locations.push_back(to);
            return 0;
        }
        if (!options.shortest) {
            const std::uint32_t work = usual.find(locations, to);
            cut_loose_turns(mesh, *mesh.mesh_, locations);
            return work;
        }
        if (!exact) exact.emplace(*mesh.mesh_, memory);
        exact->start(locations.front(), to);
        std::uint32_t budget = unlimited_work;
        if (exact->run(budget) == nav::SearchOutcome::found) exact->append_path(locations);
        return unlimited_work - budget;
    }

    NavMesh mesh;
    std::pmr::memory_resource* memory;
    nav::ShortSearch usual;
    std::optional<nav::AnyAngleSearch> exact;
    std::pmr::vector<Location> locations;
    std::pmr::vector<Vec3> points;
};

PathFinder::PathFinder(NavMesh mesh, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(std::move(mesh), memory)) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

Path PathFinder::find(Vec3 from, Vec3 to, const PathOptions& options) {
    const auto start = state_->mesh.locate(from);
    const auto goal = state_->mesh.locate(to);
    return start && goal ? find(*start, *goal, options) : Path{};
}

Path PathFinder::find(const Location& from, const Location& to, const PathOptions& options) {
    State& state = *state_;
    const NavMesh& mesh = state.mesh;
    const std::uint32_t island = mesh.island(from);
    const Location end = mesh.island(to) == island ? to : nearest_on_island(*mesh.mesh_, to, island);

    state.locations.assign({from});
    const std::uint32_t work = state.search(end, options);
    state.points.clear();
    for (const Location& location : state.locations) state.points.push_back(mesh.position(location));
    return {.status = state.locations.back() == to ? PathStatus::complete : PathStatus::partial,
            .points = state.points,
            .locations = state.locations,
            .work = work};
}

} // namespace troupe
