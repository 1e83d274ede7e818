// Small levels for the baker's tests.
#pragma once

#include "support/results.h"

#include <troupe/bake/bake.h>

namespace troupe::test {

/// One-sided, facing up.
inline void add_floor(Geometry& geometry, Vec2 min, Vec2 max, float y = 0) {
    geometry.add_quad(lift(min, y), {min.x, y, max.z}, lift(max, y), {max.x, y, min.z});
}

/// Turns a scene about the Y axis, then moves it.
struct Pose {
    float angle = 0;
    Vec3 shift{};

    Vec3 operator()(Vec3 point) const { return lift(rotated(flat(point), unit_vector(angle)), point.y) + shift; }
    Geometry operator()(Geometry geometry) const {
        for (Vec3& vertex : geometry.vertices) vertex = (*this)(vertex);
        return geometry;
    }
};

inline void append(Geometry& geometry, const Geometry& more) {
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    geometry.vertices.insert(geometry.vertices.end(), more.vertices.begin(), more.vertices.end());
    for (const std::uint32_t index : more.indices) geometry.indices.push_back(first + index);
}

/// Adds a speck at a far corner. The grid starts there, so the scene can fall anywhere on it.
inline Geometry pinned(Geometry geometry, float corner = -16) {
    add_floor(geometry, {corner, corner}, {corner + 0.01f, corner + 0.01f});
    return geometry;
}

inline NavMesh baked(Geometry geometry, const bake::BakeDef& def = {}) {
    return must(bake::bake({.geometry = std::move(geometry)}, def));
}

inline bool is_walkable(const NavMesh& mesh, Vec3 point) { return mesh.locate(point, 0.2f).has_value(); }

/// Both points must be on the mesh.
inline bool connects(const NavMesh& mesh, Vec3 a, Vec3 b) {
    return mesh.island(mesh.locate(a, 0.3f).value()) == mesh.island(mesh.locate(b, 0.3f).value());
}

} // namespace troupe::test
