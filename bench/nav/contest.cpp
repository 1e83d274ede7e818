#include "nav/contest.h"

#include "support/harness.h"

#include <troupe/core/random.h>

#include <future>

namespace troupe::bench {
namespace {

// A walled yard with no gate, so that there is ground that cannot be reached.
void add_pen(OpenWorld& world, Vec2 centre) {
    constexpr float half = 6;
    const Vec3 middle = world.ground(centre);
    for (const float side : {-half, half}) {
        world.level.geometry.add_box(middle + Vec3{side - 0.25f, -6, -half}, middle + Vec3{side + 0.25f, 6, half});
        world.level.geometry.add_box(middle + Vec3{-half, -6, side - 0.25f}, middle + Vec3{half, 6, side + 0.25f});
    }
}

Contest make_contest(float size, bool has_roads = false) {
    Contest contest{.world = make_open_world({.size = size, .has_roads = has_roads}), .ours = {}, .peer = {}};
    bake::BakeDef def = open_world_bake;
    if (has_roads) {
        def.areas = {{.area = {"road", road_cost}, .volumes = contest.world.roads},
                     {.area = {.name = "door", .closed = true}, .volumes = contest.world.doorways}};
    }
    Random random{3};
    for (int pen = 0; pen < 10; ++pen)
        add_pen(contest.world, {random.between(20, size - 20), random.between(20, size - 20)});
    auto peer = std::async(std::launch::async, [&] { return bake_with_recast(contest.world.level.geometry, def); });
    contest.ours = must(bake::bake(contest.world.level, def));
    contest.peer = peer.get();
    contest.world.level = {};
    return contest;
}

} // namespace

const Contest& one_kilometre() {
    static const Contest contest = make_contest(1000);
    return contest;
}

const Contest& four_kilometres() {
    static const Contest contest = make_contest(4000);
    return contest;
}

const Contest& road_country() {
    static const Contest contest = make_contest(2000, true);
    return contest;
}

PeerFinder::PeerFinder(const Contest& contest, int nodes) {
    query_.init(contest.peer.get(), nodes);
    filter_.setExcludeFlags(peer_closed_flag);
    // Detour takes no cost below 1, so the open ground is dearer by the same factor.
    if (contest.world.def.has_roads) filter_.setAreaCost(DT_MAX_AREAS - 1, 1 / road_cost);
}

std::span<const Vec3> PeerFinder::find(const Query& query) {
    Vec3 from;
    Vec3 to;
    const dtPolyRef start = locate(query.from, from);
    const dtPolyRef goal = locate(query.to, to);
    int polygons = 0;
    int corners = 0;
    query_.findPath(start, goal, &from.x, &to.x, &filter_, corridor_.data(), &polygons, capacity);
    is_complete_ = polygons > 0 && corridor_[polygons - 1] == goal;
    query_.findStraightPath(&from.x, &to.x, corridor_.data(), polygons, &corners_[0].x, nullptr, nullptr, &corners,
                            capacity);
    return std::span{corners_}.first(corners);
}

bool PeerFinder::has_ground_at(Vec3 point) const {
    Vec3 nearest;
    return locate(point, nearest) != 0 && length(flat(nearest - point)) < 0.01f;
}

dtPolyRef PeerFinder::locate(Vec3 point, Vec3& nearest) const {
    const Vec3 reach{snap_reach, snap_reach, snap_reach};
    dtPolyRef polygon = 0;
    query_.findNearestPoly(&point.x, &reach.x, &filter_, &polygon, &nearest.x);
    return polygon;
}

} // namespace troupe::bench
