// `path_short`: locating both ends, searching and straightening, beside Detour.
#include "benchmarks.h"
#include "support/open_world.h"
#include "support/recast_peer.h"

#include <troupe/core/random.h>
#include <troupe/nav/path.h>

#include <recastnavigation/DetourNavMeshQuery.h>

namespace troupe::bench {
namespace {

struct Query {
    Vec3 from;
    Vec3 to;
};

float flat_length(std::span<const Vec3> points) {
    float metres = 0;
    for (std::size_t i = 1; i < points.size(); ++i) metres += length(flat(points[i] - points[i - 1]));
    return metres;
}

class PeerFinder {
public:
    PeerFinder(const dtNavMesh& mesh, int nodes) { query_.init(&mesh, nodes); }

    /// The corners of a complete path, or none.
    std::span<const Vec3> find(const Query& query) {
        Vec3 from;
        Vec3 to;
        const dtPolyRef start = locate(query.from, from);
        const dtPolyRef goal = locate(query.to, to);
        int polygons = 0;
        int corners = 0;
        query_.findPath(start, goal, &from.x, &to.x, &filter_, corridor_.data(), &polygons, capacity);
        if (polygons == 0 || corridor_[polygons - 1] != goal) return {};
        query_.findStraightPath(&from.x, &to.x, corridor_.data(), polygons, &corners_[0].x, nullptr, nullptr, &corners,
                                capacity);
        return std::span{corners_}.first(corners);
    }

    bool has_ground_at(Vec3 point) const {
        Vec3 nearest;
        return locate(point, nearest) != 0 && length(flat(nearest - point)) < 0.01f;
    }

private:
    static constexpr int capacity = 4096;

    dtPolyRef locate(Vec3 point, Vec3& nearest) const {
        const Vec3 reach{snap_reach, snap_reach, snap_reach};
        dtPolyRef polygon = 0;
        query_.findNearestPoly(&point.x, &reach.x, &filter_, &polygon, &nearest.x);
        return polygon;
    }

    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(capacity);
    std::vector<Vec3> corners_ = std::vector<Vec3>(capacity);
};

// Scattered over the whole world, with both ends on the main island of both meshes.
std::vector<Query> make_queries(const OpenWorld& world, const NavMesh& mesh, const PeerFinder& peer, std::size_t count,
                                Range<float> metres) {
    const auto is_ground = [&](Vec3 point) {
        const auto place = mesh.locate(point, 0.5f);
        return place && mesh.island(*place) == 0 && length(flat(mesh.position(*place) - point)) < 0.01f &&
               peer.has_ground_at(point);
    };
    Random random{1};
    std::vector<Query> queries;
    while (queries.size() < count) {
        const Vec2 from{random.between(0, world.def.size), random.between(0, world.def.size)};
        const Vec2 direction = random.direction();
        const Vec2 to = from + direction * random.between(metres.min, metres.max);
        if (std::min(to.x, to.z) < 0 || std::max(to.x, to.z) > world.def.size) continue;
        const Query query{world.ground(from), world.ground(to)};
        if (is_ground(query.from) && is_ground(query.to)) queries.push_back(query);
    }
    return queries;
}

} // namespace

Outcome find_short_paths() {
    constexpr std::size_t count = 20'000;
    const OpenWorld world = make_open_world();
    const NavMesh mesh = must(bake::bake(world.level, open_world_bake));
    const PeerMesh peer_mesh = bake_with_recast(world.level.geometry, open_world_bake);
    PathFinder finder{mesh};
    PeerFinder peer{*peer_mesh, 2048};
    const std::vector<Query> queries = make_queries(world, mesh, peer, count, {10, 50});

    std::vector<float> ours(count);
    std::vector<float> theirs(count);
    const auto find_ours = [&] {
        for (std::size_t i = 0; i < count; ++i) {
            const Path path = finder.find(queries[i].from, queries[i].to);
            ours[i] = path.status == PathStatus::complete ? flat_length(path.points) : 0;
        }
    };
    const auto find_theirs = [&] {
        for (std::size_t i = 0; i < count; ++i) theirs[i] = flat_length(peer.find(queries[i]));
    };
    const Timings best = race(7, find_ours, find_theirs);

    double compared = 0;
    double total_ratio = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (theirs[i] == 0) continue;
        total_ratio += ours[i] / theirs[i];
        ++compared;
    }
    Outcome outcome{.ours = best.ours * 1e6 / count, .peer = best.peer * 1e6 / count, .unit = "us"};
    outcome.note("length_over_peer", total_ratio / compared);
    outcome.note("peer_complete", compared / count);
    outcome.require(std::ranges::count(ours, 0.0f) == 0, "a path is not complete");
    outcome.require(total_ratio <= compared, "paths are longer than the peer's on average");
    return outcome;
}

} // namespace troupe::bench
