// The outline that a volume or an obstacle leaves on the ground.
#include <troupe/nav/detail/carve.h>

#include <utility>

namespace troupe::nav {
namespace {

// Metres by which a footprint reaches beyond its prism, since the mesh's heights are not exact. An area drawn flat on
// the ground must find it; an obstacle must spare a floor just above.
constexpr float area_slack = 0.2f;
constexpr float obstacle_slack = 0.02f;

constexpr float widest_bend = 0.64f; ///< The cosine of the greatest angle that one corner of a grown outline turns.

template <class Point>
double turn(Point a, Point b, Point p) {
    const auto minus = [](double left, double right) { return left - right; };
    return minus(b.x, a.x) * minus(p.z, a.z) - minus(b.z, a.z) * minus(p.x, a.x);
}

/// By the monotone chain (Andrew, 1979).
template <class Point>
std::vector<Point> convex_hull(std::vector<Point> points) {
    std::ranges::sort(points, {}, [](Point point) { return std::pair{point.x, point.z}; });
    points.erase(std::ranges::unique(points).begin(), points.end());
    if (points.size() < 3) return points;
    std::vector<Point> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Point point : points) {
            while (hull.size() >= start + 2 && turn(hull[hull.size() - 2], hull.back(), point) <= 0) hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

/// Adds the corners of the tangents that lead around a circle, from one outward normal to the next.
void go_around(LatticePoint centre, float radius, Vec2 from, Vec2 to, std::vector<LatticePoint>& corners) {
    if (dot(from, to) >= widest_bend) {
        corners.push_back(centre + (from + to) * (radius / (1 + dot(from, to))));
        return;
    }
    const Vec2 middle = normalized(right_of(from - to));
    go_around(centre, radius, from, middle, corners);
    go_around(centre, radius, middle, to, corners);
}

std::vector<LatticePoint> grown(std::span<const LatticePoint> outline, float radius) {
    const auto normal = [](LatticePoint from, LatticePoint to, Vec2 of_point) {
        return normalized(right_of(from - to), of_point);
    };
    std::vector<LatticePoint> corners;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 in = normal(outline[(i + outline.size() - 1) % outline.size()], outline[i], {1, 0});
        const Vec2 out = normal(outline[i], outline[(i + 1) % outline.size()], {-1, 0});
        go_around(outline[i], radius, in, out, corners);
        if (outline.size() == 1) go_around(outline[i], radius, out, in, corners);
    }
    return convex_hull(std::move(corners));
}

Bounds box_around(std::span<const Vec3> corners) {
    Bounds box;
    for (const Vec3 corner : corners) box.include(corner);
    return box;
}

} // namespace

std::vector<Vec2> outline_of(std::span<const Vec3> corners) {
    std::vector<Vec2> points;
    for (const Vec3 corner : corners) points.push_back(flat(corner));
    if (corners.size() == 2) points.insert(points.end(), {{corners[0].x, corners[1].z}, {corners[1].x, corners[0].z}});
    return convex_hull(std::move(points));
}

Footprint footprint_of(std::span<const Vec3> corners, std::optional<AreaId> area, const Lattice& lattice,
                       const AgentSize& agent) {
    std::vector<LatticePoint> outline;
    for (const Vec2 corner : outline_of(corners)) outline.push_back(lattice.to_lattice(lift(corner)));
    outline = convex_hull(std::move(outline));
    if (!area) outline = grown(outline, static_cast<float>(agent.radius / lattice.unit));
    if (outline.size() < 3) outline.clear();

    const Bounds box = box_around(corners);
    const float slack = std::min(area ? area_slack : obstacle_slack, agent.height / 4);
    return {.outline = std::move(outline),
            .lowest = box.min.y - lattice.origin.y - (area ? slack : agent.height - slack),
            .highest = box.max.y - lattice.origin.y + slack,
            .area = area};
}

} // namespace troupe::nav
