#include <troupe/core/geometry.h>

#include <fmt/core.h>

namespace troupe {

Bounds Geometry::bounds() const {
    Bounds box;
    for (const std::uint32_t index : indices) box.include(vertices[index]);
    return box;
}

Result<void> Geometry::check() const {
    if (indices.size() % 3 != 0) return Error{fmt::format("{} indices are not whole triangles", indices.size())};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= vertices.size()) {
            return Error{
                fmt::format("triangle {} uses vertex {}, but there are {}", i / 3, indices[i], vertices.size())};
        }
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (!is_finite(vertices[i])) return Error{fmt::format("vertex {} is not a finite point", i)};
    }
    return {};
}

void Geometry::add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec3 corner : {a, b, c, d}) vertices.push_back(corner);
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) indices.push_back(first + corner);
}

void Geometry::add_box(Vec3 min, Vec3 max) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const float y : {min.y, max.y}) {
        for (const Vec2 corner : {flat(min), Vec2{min.x, max.z}, flat(max), Vec2{max.x, min.z}}) {
            vertices.push_back(lift(corner, y));
        }
    }
    for (const std::uint32_t corner : {4, 5, 6, 4, 6, 7, 3, 2, 1, 3, 1, 0}) indices.push_back(first + corner);
    for (std::uint32_t low = 0; low < 4; ++low) {
        const std::uint32_t next = (low + 1) % 4;
        for (const std::uint32_t corner : {low, next, next + 4, low, next + 4, low + 4}) {
            indices.push_back(first + corner);
        }
    }
}

} // namespace troupe
