// A slow, plain solver for costs and links: Dijkstra over points strewn along the polygons' edges. Its paths are real
// ones, so its cost is never below the least; and it is above by less the closer the points are.
#pragma once

#include <troupe/nav/navmesh.h>

#include <algorithm>
#include <queue>
#include <unordered_map>
#include <vector>

namespace troupe::test {

class SteinerGraph {
public:
    SteinerGraph(NavMesh mesh, float spacing) : mesh_(std::move(mesh)), spacing_(spacing) {
        mesh_.for_each_polygon([&](const PolygonView& view) {
            polygons_[view.id] = {.cost = mesh_.cost(view.area),
                                  .corners = {view.corners.begin(), view.corners.end()},
                                  .neighbours = {view.neighbours.begin(), view.neighbours.end()}};
        });
        mesh_.for_each_crossing(
            [&](const Crossing& crossing) { polygons_[crossing.from.polygon].links.push_back(crossing); });
    }

    /// Infinite if there is no way. No metre of the way may cost less than `min_cost`.
    float cost(const Location& from, const Location& to, float min_cost = 0) {
        goal_ = flat(mesh_.position(to));
        min_cost_ = min_cost;
        open_ = {};
        points_.clear();
        float best = infinity;
        const auto enter = [&](PolygonId id, Vec2 at, float cost) {
            if (id == to.polygon) best = std::min(best, cost + polygons_[id].cost * length(goal_ - at));
            spread(id, at, cost);
        };
        enter(from.polygon, flat(mesh_.position(from)), 0);
        for (; !open_.empty() && open_.top().estimate < best;) {
            const Entry entry = open_.top();
            open_.pop();
            if (entry.cost == entry.point->cost) enter(entry.point->beyond, entry.point->lands_at, entry.cost);
        }
        return best;
    }

private:
    struct Polygon {
        float cost = 1;
        std::vector<Vec3> corners{};
        std::vector<PolygonId> neighbours{};
        std::vector<Crossing> links{};
    };
    /// A way out of a polygon.
    struct Point {
        Vec2 at;
        PolygonId beyond;
        Vec2 lands_at;
        float toll = 0;
        float cost = infinity; ///< Once it has landed.
    };
    struct Entry {
        float estimate;
        float cost;
        const Point* point;
        bool operator<(const Entry& other) const { return estimate > other.estimate; }
    };

    std::vector<Point> points_of(const Polygon& polygon) const {
        std::vector<Point> points;
        for (std::size_t edge = 0; edge < polygon.corners.size(); ++edge) {
            const Vec2 from = flat(polygon.corners[edge]);
            const Vec2 run = flat(polygon.corners[(edge + 1) % polygon.corners.size()]) - from;
            const int gaps = 1 + static_cast<int>(length(run) / spacing_);
            for (int i = 0; i <= gaps && polygon.neighbours[edge] != PolygonId::none; ++i) {
                const Vec2 at = from + run * (static_cast<float>(i) / static_cast<float>(gaps));
                points.push_back({at, polygon.neighbours[edge], at});
            }
        }
        for (const Crossing& crossing : polygon.links) {
            const LinkDef& link = mesh_.link(crossing.link);
            const Vec3 from = mesh_.position(crossing.from);
            const Vec3 to = mesh_.position(crossing.to);
            const auto area = std::ranges::find(mesh_.areas(), link.area, &AreaDef::name) - mesh_.areas().begin();
            points.push_back({flat(from), crossing.to.polygon, flat(to),
                              link.length.value_or(distance(from, to)) * mesh_.cost(static_cast<AreaId>(area))});
        }
        return points;
    }

    void spread(PolygonId id, Vec2 at, float cost) {
        const Polygon& polygon = polygons_[id];
        const auto [points, is_new] = points_.try_emplace(id);
        if (is_new) points->second = points_of(polygon);
        for (Point& point : points->second) {
            const float through = cost + polygon.cost * length(point.at - at) + point.toll;
            if (through >= point.cost - 1e-3f) continue;
            point.cost = through;
            open_.push({through + min_cost_ * length(goal_ - point.lands_at), through, &point});
        }
    }

    NavMesh mesh_;
    float spacing_;
    std::unordered_map<PolygonId, Polygon> polygons_;
    std::unordered_map<PolygonId, std::vector<Point>> points_;
    std::priority_queue<Entry> open_;
    Vec2 goal_;
    float min_cost_ = 0;
};

} // namespace troupe::test
