#include "mason.h"

namespace troupe::games::village {

Mason::Mason(Level& level) : level_(&level) {
    for (const std::string_view name : enum_names(Material{})) level.materials.emplace_back(name);
}

std::uint32_t Mason::add(std::span<const Vec3> points) {
    std::vector<Vec3>& vertices = level_->geometry.vertices;
    vertices.insert(vertices.end(), points.begin(), points.end());
    return static_cast<std::uint32_t>(vertices.size() - points.size());
}

void Mason::face(Material material, std::uint32_t first, std::initializer_list<std::uint32_t> corners, Vec3 inside) {
    Geometry& geometry = level_->geometry;
    const std::span<const std::uint32_t> fan{corners};
    for (std::size_t i = 2; i < fan.size(); ++i) {
        std::array triangle{first + fan[0], first + fan[i - 1], first + fan[i]};
        const Vec3 a = geometry.vertices[triangle[0]];
        const Vec3 normal = cross(geometry.vertices[triangle[1]] - a, geometry.vertices[triangle[2]] - a);
        if (dot(normal, a - inside) < 0) std::swap(triangle[1], triangle[2]);
        geometry.indices.insert(geometry.indices.end(), triangle.begin(), triangle.end());
        level_->material_of.push_back(static_cast<std::uint16_t>(material));
    }
}

void Mason::pave(Material material, std::initializer_list<Vec3> corners) {
    const std::uint32_t first = add(corners);
    for (std::uint32_t i = 2; i < corners.size(); ++i)
        face(material, first, {0, i - 1, i}, *corners.begin() - Vec3{0, 100, 0});
}

void Mason::build(const Frame& frame, const Block& block) {
    const auto& [material, min, max] = block;
    std::array<Vec3, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] =
            frame.point({(i & 1U) != 0 ? max.x : min.x, (i & 4U) != 0 ? max.y : min.y, (i & 2U) != 0 ? max.z : min.z});
    const std::uint32_t first = add(corners);
    const Vec3 middle = frame.point((min + max) * 0.5f);
    face(material, first, {0, 1, 3, 2}, middle);
    face(material, first, {4, 5, 7, 6}, middle);
    face(material, first, {0, 1, 5, 4}, middle);
    face(material, first, {2, 3, 7, 6}, middle);
    face(material, first, {0, 2, 6, 4}, middle);
    face(material, first, {1, 3, 7, 5}, middle);
}

void Mason::roof(const Frame& frame, const Block& block) {
    const auto& [material, min, max] = block;
    const float ridge = (min.z + max.z) / 2;
    const float hip = std::min((max.z - min.z) / 4, (max.x - min.x) / 2);
    const std::uint32_t first =
        add(std::array{frame.point(min), frame.point({max.x, min.y, min.z}), frame.point({min.x, min.y, max.z}),
                       frame.point({max.x, min.y, max.z}), frame.point({min.x + hip, max.y, ridge}),
                       frame.point({max.x - hip, max.y, ridge})});
    const Vec3 middle = frame.point((min + max) * 0.5f);
    face(material, first, {0, 1, 3, 2}, middle);
    face(material, first, {0, 1, 5, 4}, middle);
    face(material, first, {2, 3, 5, 4}, middle);
    face(material, first, {0, 2, 4}, middle);
    face(material, first, {1, 3, 5}, middle);
}

void Mason::plant_tree(Vec3 foot, Vec2 turn, float height) {
    constexpr std::uint32_t sides = 5;
    const auto cone = [&](Material material, float radius, float bottom, float top, std::uint32_t count) {
        const std::uint32_t tip = add(std::array{foot + Vec3{0, top, 0}});
        const Vec3 inside = foot + Vec3{0, (bottom + top) / 2, 0};
        for (std::uint32_t i = 0; i < count; ++i) {
            const Vec2 out = rotated(turn, unit_vector(2 * pi * static_cast<float>(i) / static_cast<float>(count)));
            add(std::array{foot + lift(out * radius, bottom)});
        }
        for (std::uint32_t i = 0; i < count; ++i) face(material, tip, {0, 1 + i, 1 + (i + 1) % count}, inside);
        if (count == sides) face(material, tip, {1, 2, 3, 4, 5}, inside);
    };
    cone(Material::bark, 0.55f, -1.5f, 0.8f * height, 3);
    cone(Material::leaves, 0.24f * height, 0.36f * height, height, sides);
}

} // namespace troupe::games::village
