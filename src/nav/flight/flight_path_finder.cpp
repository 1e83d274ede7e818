// A whole query: snap, search, tighten, round.
#include "smoothing.h"

namespace troupe {

float FlightPath::length() const {
    double metres = 0;
    for (std::size_t i = 1; i < points.size(); ++i) metres += distance(points[i - 1], points[i]);
    return static_cast<float>(metres);
}

struct FlightPathFinder::State {
    State(FlightVolume air, std::pmr::memory_resource* memory)
        : volume(std::move(air)), search(*volume.space_, memory), line(memory), spare(memory), points(memory) {
        constexpr std::size_t usual_points = 256;
        line.reserve(usual_points);
        spare.reserve(usual_points);
        points.reserve(usual_points);
    }

    FlightVolume volume;
    nav::flight::BoxSearch search;
    nav::flight::Polyline line;
    nav::flight::Polyline spare;
    std::pmr::vector<Vec3> points;
};

FlightPathFinder::FlightPathFinder(FlightVolume volume, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(std::move(volume), memory)) {}
FlightPathFinder::FlightPathFinder(FlightPathFinder&&) noexcept = default;
FlightPathFinder& FlightPathFinder::operator=(FlightPathFinder&&) noexcept = default;
FlightPathFinder::~FlightPathFinder() = default;

FlightPath FlightPathFinder::find(Vec3 from, Vec3 to) {
    State& state = *state_;
    const nav::flight::Space& space = *state.volume.space_;
    const auto start = space.locate(from, state.volume.reach());
    const auto goal = space.locate(to, state.volume.reach());
    if (!start || !goal) return {};
    const std::uint32_t island = space.island_of[start->box];
    const bool is_reachable = space.island_of[goal->box] == island;
    const nav::flight::Place end = is_reachable ? *goal : space.nearest_on_island(space.to_cells(to), island);

    // An end that was clear is given back bit for bit.
    const Vec3 first = start->point == space.to_cells(from) ? from : space.to_world(start->point);
    const Vec3 last = end.point == space.to_cells(to) ? to : space.to_world(end.point);
    FlightPath path{.status = is_reachable ? PathStatus::complete : PathStatus::partial};
    state.points.assign({first});
    if (!state.volume.is_clear(first, last)) {
        path.work = state.search.find(*start, end, state.line);
        tighten(space, state.line, state.spare);
        round_corners(space, state.line, state.spare);
        for (std::size_t i = 1; i + 1 < state.line.size(); ++i) state.points.push_back(space.to_world(state.line[i]));
    }
    state.points.push_back(last);
    path.points = state.points;
    return path;
}

} // namespace troupe
