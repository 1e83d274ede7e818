// Small levels for the baker's tests.
#pragma once

#include "support/results.h"

#include <troupe/bake/bake.h>
#include <troupe/core/random.h>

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

/// Boxes and slanted sheets through one another, on a floor.
inline Geometry rubble(Random& random) {
    Geometry scene;
    add_floor(scene, {-8, -8}, {8, 8});
    for (int i = 0; i < 60; ++i) {
        const Vec3 half{random.between(0.05f, 2.5f), random.between(0.02f, 0.4f), random.between(0.05f, 1.5f)};
        Geometry piece;
        if (i % 3 == 0) {
            add_floor(piece, flat(-half), flat(half));
        } else {
            piece.add_box(-half, half);
        }
        const float slant = i % 2 == 0 ? 0 : random.between(0, 1.2f);
        for (Vec3& vertex : piece.vertices) vertex.y += slant * vertex.x;
        const Vec3 place{random.between(-7, 7), square(random.between(0, 2.5f)), random.between(-7, 7)};
        append(scene, Pose{i % 5 == 0 ? 0 : random.between(0, 2 * pi), place}(piece));
    }
    return scene;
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
