// A whole query: snap, pick a search, tidy the result.
#include "any_angle_search.h"
#include "funnel_search.h"

#include <troupe/nav/path.h>

namespace troupe {
namespace {

constexpr std::uint32_t unlimited = ~0U;
constexpr float greed = 1.01f;
constexpr float slack_share = 0.02f; // Of the straight distance.

// Whether a wall lies inside the bend, so that the turn cannot be cut.
bool is_taut(const nav::Mesh& mesh, LatticePoint before, const Location& turn, LatticePoint after) {
    if (side(before, turn.point, after) < 0) std::swap(before, after);
    const auto is_inside = [&](LatticePoint end) {
        return side(before, turn.point, end) >= 0 && side(turn.point, after, end) >= 0;
    };
    const auto has_wall_inside = [&](const nav::Face& face, int corner) {
        const int previous = face.previous(corner);
        return (face.is_wall(corner) && is_inside(face.point(face.next(corner)))) ||
               (face.is_wall(previous) && is_inside(face.point(previous)));
    };
    const nav::Face face = mesh.face(turn.polygon);
    const int corner = face.corner_at(turn.point);
    return has_wall_inside(face, corner) || pivot(mesh, face, corner, has_wall_inside) != PolygonId::none;
}

} // namespace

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

    // These append to `locations`, which holds the start.
    void find_shortest(const Location& to) {
        if (!exact) exact.emplace(*mesh.mesh_, memory);
        exact->start(locations.front(), to);
        if (exact->run(budget) == nav::SearchOutcome::found) exact->append_path(locations);
    }

    void find_short(const Location& to) {
        usual.start(locations.front(), to, {greed, slack_share * length(to.point - locations.front().point)});
        if (usual.run(budget) == nav::SearchOutcome::found) usual.append_path(locations);
        cut_loose_turns();
    }

    // A corridor can wind round a corner that is no wall's, or round the open side of one.
    void cut_loose_turns() {
        std::size_t kept = 1;
        for (std::size_t i = 1; i < locations.size(); ++i) {
            while (kept >= 2 &&
                   !is_taut(*mesh.mesh_, locations[kept - 2].point, locations[kept - 1], locations[i].point) &&
                   mesh.is_straight(locations[kept - 2], locations[i])) {
                --kept;
            }
            locations[kept++] = locations[i];
        }
        locations.resize(kept);
    }

    NavMesh mesh;
    std::pmr::memory_resource* memory;
    nav::FunnelSearch usual;
    std::optional<nav::AnyAngleSearch> exact;
    std::uint32_t budget = unlimited;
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

    state.budget = unlimited;
    state.locations.assign({from});
    if (mesh.is_straight(from, end)) {
        state.locations.push_back(end);
    } else if (options.shortest) {
        state.find_shortest(end);
    } else {
        state.find_short(end);
    }
    state.points.clear();
    for (const Location& location : state.locations) state.points.push_back(mesh.position(location));
    return {.status = state.locations.back() == to ? PathStatus::complete : PathStatus::partial,
            .points = state.points,
            .locations = state.locations,
            .work = unlimited - state.budget};
}

} // namespace troupe
