// Vectors and trigonometry. Metres, Y up, right-handed; angles in radians unless a name says otherwise.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace troupe {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();

constexpr float square(float value) { return value * value; }
constexpr float radians(float degrees) { return degrees * (pi / 180); }

/// A vector in the horizontal plane.
struct Vec2 {
    float x = 0;
    float z = 0;

    bool operator==(const Vec2&) const = default;
    void fields(auto& f) {
        f("x", x);
        f("z", z);
    }
};

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3&) const = default;
    void fields(auto& f) {
        f("x", x);
        f("y", y);
        f("z", z);
    }
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.z}; }
constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.z * scale}; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
/// Positive if `b` lies to the right of `a`, as an upright observer facing along `a` sees it.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.z - a.z * b.x; }
/// `a` turned a quarter to the right.
constexpr Vec2 right_of(Vec2 a) { return {-a.z, a.x}; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr float length_squared(Vec3 a) { return dot(a, a); }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }
inline bool is_finite(Vec3 a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

/// The horizontal part of a vector.
constexpr Vec2 flat(Vec3 a) { return {a.x, a.z}; }
/// A horizontal vector at a height.
constexpr Vec3 lift(Vec2 a, float y = 0) { return {a.x, y, a.z}; }

/// `a` at length 1, or `fallback` if it has no direction.
template <class Vector>
Vector normalized(Vector a, Vector fallback = {}) {
    const float size = length(a);
    return size > 1e-9f ? a * (1 / size) : fallback;
}

/// `a`, shortened to `limit` if it is longer.
inline Vec2 clamp_length(Vec2 a, float limit) {
    const float squared = length_squared(a);
    return squared > square(limit) ? a * (limit / std::sqrt(squared)) : a;
}

/// `a` turned by the angle whose unit_vector() is `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) { return a * turn.x + right_of(a) * turn.z; }

/// {cos, sin} of an angle, within 1e-6. Unlike std::cos, it gives the same bits on every platform.
Vec2 unit_vector(float angle);

/// An axis-aligned box, empty by default.
struct Bounds {
    Vec3 min{infinity, infinity, infinity};
    Vec3 max{-infinity, -infinity, -infinity};

    bool empty() const { return min.x > max.x; }
    Vec3 size() const { return max - min; }
    void include(Vec3 point) {
        min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
        max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
    }
};

} // namespace troupe
