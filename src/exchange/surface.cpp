// A navmesh as triangles.
#include "surface.h"

#include <troupe/exchange/writers.h>

#include <algorithm>
#include <map>

namespace troupe::exchange {
namespace {

constexpr float tolerance = 0.1f;     // Metres between a triangle and the ground.
constexpr float shortest_edge = 0.5f; // Metres: no shorter one is halved.
constexpr int deepest = 16;           // Halvings of a triangle.

using Triangle = std::array<Vec3, 3>;

class Triangulator {
public:
    explicit Triangulator(const NavMesh& mesh) : mesh_(&mesh) {}

    // Ears are cut off, stoutest first. A fan would leave out corners that lie on a straight edge, and so open seams.
    void add(const PolygonView& polygon) {
        polygon_ = polygon.id;
        std::vector<Vec3> ring{polygon.corners.begin(), polygon.corners.end()};
        Vec3 sum;
        for (const Vec3 corner : ring) sum = sum + (corner - ring[0]);
        middle_ = ring[0] + sum * (1 / static_cast<float>(ring.size()));
        const auto ear = [&](std::size_t tip) {
            return Triangle{ring[(tip + ring.size() - 1) % ring.size()], ring[tip], ring[(tip + 1) % ring.size()]};
        };
        while (ring.size() >= 3) {
            float whole = 0;
            for (std::size_t i = 2; i < ring.size(); ++i) whole += twice_area({ring[0], ring[i - 1], ring[i]});
            const auto stoutness = [&](std::size_t tip) {
                const Triangle triangle = ear(tip);
                const float area = twice_area(triangle);
                return std::min(area, whole - area) / (length_squared(flat(triangle[2] - triangle[0])) + 1e-12f);
            };
            std::size_t best = 0;
            for (std::size_t tip = 1; tip < ring.size(); ++tip) best = stoutness(tip) > stoutness(best) ? tip : best;
            follow_ground(ear(best), 0);
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(best));
        }
    }

    Geometry take() { return std::move(geometry_); }

private:
    static float twice_area(const Triangle& t) { return cross(flat(t[1] - t[0]), flat(t[2] - t[0])); }

    // Floats can put a point of the rim just outside, so it is read a little further in.
    Vec3 on_ground(Vec3 point) const {
        for (const float inset : {0.0f, 1e-3f, 1e-2f}) {
            const Location location{polygon_, mesh_->lattice().to_lattice(point + (middle_ - point) * inset)};
            if (mesh_->holds(location)) return {point.x, mesh_->position(location).y, point.z};
        }
        return point;
    }

    bool strays(const Triangle& t) const {
        const auto is_off = [&](float towards_second, float towards_third) {
            const Vec3 point = t[0] + (t[1] - t[0]) * towards_second + (t[2] - t[0]) * towards_third;
            return std::abs(on_ground(point).y - point.y) > tolerance;
        };
        return is_off(0.5f, 0) || is_off(0, 0.5f) || is_off(0.5f, 0.5f) || is_off(0.2f, 0.2f) || is_off(0.6f, 0.2f) ||
               is_off(0.2f, 0.6f);
    }

    void follow_ground(Triangle t, int depth) {
        const auto edge = [&](std::size_t i) { return length(flat(t[(i + 1) % 3] - t[i])); };
        const std::size_t longest = std::ranges::max({0U, 1U, 2U}, {}, edge);
        if (depth == deepest || edge(longest) < shortest_edge || !strays(t)) {
            emit(t);
            return;
        }
        std::ranges::rotate(t, t.begin() + longest);
        const Vec3 middle = on_ground((t[0] + t[1]) * 0.5f);
        follow_ground({t[0], middle, t[2]}, depth + 1);
        follow_ground({middle, t[1], t[2]}, depth + 1);
    }

    // A polygon's corners run clockwise, seen from above.
    void emit(const Triangle& t) {
        if (twice_area(t) <= 0) return;
        for (const Vec3 corner : {t[0], t[2], t[1]}) {
            const auto count = static_cast<std::uint32_t>(geometry_.vertices.size());
            const auto [index, is_new] = indices_.try_emplace({corner.x, corner.y, corner.z}, count);
            if (is_new) geometry_.vertices.push_back(corner);
            geometry_.indices.push_back(index->second);
        }
    }

    const NavMesh* mesh_;
    PolygonId polygon_ = PolygonId::none;
    Vec3 middle_;
    Geometry geometry_;
    std::map<std::array<float, 3>, std::uint32_t> indices_;
};

} // namespace

std::vector<Geometry> surfaces_by_area(const NavMesh& mesh) {
    std::vector triangulators(mesh.areas().size(), Triangulator{mesh});
    mesh.for_each_polygon(
        [&](const PolygonView& polygon) { triangulators[static_cast<std::size_t>(polygon.area)].add(polygon); });
    std::vector<Geometry> surfaces;
    surfaces.reserve(triangulators.size());
    for (Triangulator& triangulator : triangulators) surfaces.push_back(triangulator.take());
    return surfaces;
}

Geometry surface_of(const NavMesh& mesh, const PolygonView& polygon) {
    Triangulator triangulator{mesh};
    triangulator.add(polygon);
    return triangulator.take();
}

Geometry surface_of(const NavMesh& mesh) {
    Triangulator triangulator{mesh};
    mesh.for_each_polygon([&](const PolygonView& polygon) { triangulator.add(polygon); });
    return triangulator.take();
}

} // namespace troupe::exchange
