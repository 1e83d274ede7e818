// The exact distance from a line to a level's triangles, by brute force, sharing no code with the baker.
#pragma once

#include <troupe/core/geometry.h>

#include <span>

namespace troupe::test {
namespace exact {

struct Point {
    double x, y, z;
};

inline Point of(Vec3 v) { return {v.x, v.y, v.z}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point cross(Point a, Point b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline Point between(Point a, Point b, double t) {
    return {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

inline double to_segment(Point p, Point a, Point b) {
    const double squared = dot(b - a, b - a);
    const Point offset = p - between(a, b, squared > 0 ? std::clamp(dot(p - a, b - a) / squared, 0.0, 1.0) : 0);
    return std::sqrt(dot(offset, offset));
}

/// The least is at an end of one, or where the two lines pass each other.
inline double between_segments(Point p, Point q, Point a, Point b) {
    const Point normal = cross(q - p, b - a);
    const double squared = dot(normal, normal);
    const double share = squared > 0 ? std::clamp(dot(cross(a - p, b - a), normal) / squared, 0.0, 1.0) : 0;
    return std::min({to_segment(p, a, b), to_segment(q, a, b), to_segment(a, p, q), to_segment(b, p, q),
                     to_segment(between(p, q, share), a, b)});
}

inline double to_triangle(Point p, Point q, Point a, Point b, Point c) {
    double least = std::min({between_segments(p, q, a, b), between_segments(p, q, b, c), between_segments(p, q, c, a)});
    const Point normal = cross(b - a, c - a);
    const double size = std::sqrt(dot(normal, normal));
    if (size == 0) return least;
    const auto is_over = [&](Point x) {
        return dot(cross(b - a, x - a), normal) >= 0 && dot(cross(c - b, x - b), normal) >= 0 &&
               dot(cross(a - c, x - c), normal) >= 0;
    };
    const double of_p = dot(p - a, normal) / size;
    const double of_q = dot(q - a, normal) / size;
    if (of_p * of_q < 0 && is_over(between(p, q, of_p / (of_p - of_q)))) return 0;
    if (is_over(p)) least = std::min(least, std::abs(of_p));
    return is_over(q) ? std::min(least, std::abs(of_q)) : least;
}

} // namespace exact

inline double clearance(const Geometry& geometry, Vec3 from, Vec3 to) {
    const auto corner = [&](std::size_t i) { return exact::of(geometry.vertices[geometry.indices[i]]); };
    double least = infinity;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3)
        least = std::min(least, to_triangle(exact::of(from), exact::of(to), corner(i), corner(i + 1), corner(i + 2)));
    return least;
}

inline double clearance(const Geometry& geometry, std::span<const Vec3> path) {
    double least = infinity;
    for (std::size_t i = 1; i < path.size(); ++i) least = std::min(least, clearance(geometry, path[i - 1], path[i]));
    return least;
}

} // namespace troupe::test
