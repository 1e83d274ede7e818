// The part of a level that baking a few tiles needs.
#include "crop.h"

#include "places.h"

#include <troupe/core/detail/disjoint_sets.h>

#include <array>
#include <map>

namespace troupe::bake {
namespace {

constexpr float margin = 30;          ///< Metres: enough to take in the rest of most houses.
constexpr std::size_t min_saving = 8; ///< Checking a triangle of the part costs as much as welding several.

std::array<Vec3, 3> corners_of(const Geometry& geometry, std::size_t triangle) {
    const std::uint32_t* index = &geometry.indices[3 * triangle];
    return {geometry.vertices[index[0]], geometry.vertices[index[1]], geometry.vertices[index[2]]};
}

bool meets(const std::array<Vec3, 3>& corners, std::span<const Bounds> boxes) {
    Bounds bounds;
    for (const Vec3 corner : corners) bounds.include(corner);
    return std::ranges::any_of(boxes, [&](const Bounds& box) { return overlap(bounds, box); });
}

std::vector<std::size_t> triangles_in(const Geometry& geometry, std::span<const Bounds> boxes) {
    std::vector<std::size_t> triangles;
    for (std::size_t triangle = 0; triangle < geometry.triangle_count(); ++triangle) {
        if (meets(corners_of(geometry, triangle), boxes)) triangles.push_back(triangle);
    }
    return triangles;
}

Level part_of(const Level& level, std::span<const std::size_t> triangles) {
    Level part{.materials = level.materials};
    std::vector<std::uint32_t> places(level.geometry.vertices.size(), none);
    for (const std::size_t triangle : triangles) {
        for (const std::uint32_t vertex : std::span{level.geometry.indices}.subspan(3 * triangle, 3)) {
            if (places[vertex] == none) {
                places[vertex] = static_cast<std::uint32_t>(part.geometry.vertices.size());
                part.geometry.vertices.push_back(level.geometry.vertices[vertex]);
            }
            part.geometry.indices.push_back(places[vertex]);
        }
        if (triangle < level.material_of.size()) part.material_of.push_back(level.material_of[triangle]);
    }
    return part;
}

/// For each vertex, a number that it shares with all that it is joined to, by triangles or by lying in one place.
std::vector<std::uint32_t> pieces_of(const Geometry& geometry) {
    DisjointSets sets{geometry.vertices.size()};
    std::map<std::array<float, 3>, std::uint32_t> places;
    for (std::uint32_t vertex = 0; vertex < geometry.vertices.size(); ++vertex) {
        const Vec3 at = geometry.vertices[vertex];
        sets.join(vertex, places.try_emplace({at.x, at.y, at.z}, vertex).first->second);
    }
    for (std::size_t i = 0; i < geometry.indices.size(); ++i)
        sets.join(geometry.indices[i], geometry.indices[i - i % 3]);
    return sets.labels();
}

/// A closed body has an underside wherever it has a top. So a piece that may go on outside the part is known to be open
/// in the boxes, as terrain is, only if nothing like it faces down there.
bool may_cut_a_body(const Geometry& part, std::span<const Bounds> boxes, std::span<const Bounds> taken) {
    const std::vector<std::uint32_t> pieces = pieces_of(part);
    std::vector<bool> goes_on(pieces.size());
    for (std::size_t vertex = 0; vertex < pieces.size(); ++vertex) {
        const Vec3 at = part.vertices[vertex];
        if (!meets({at, at, at}, taken)) goes_on[pieces[vertex]] = true;
    }
    for (std::size_t triangle = 0; triangle < part.triangle_count(); ++triangle) {
        const auto corners = corners_of(part, triangle);
        const bool faces_down = cross(corners[1] - corners[0], corners[2] - corners[0]).y < 0;
        if (faces_down && goes_on[pieces[part.indices[3 * triangle]]] && meets(corners, boxes)) return true;
    }
    return false;
}

} // namespace

std::optional<Level> crop(const Level& level, std::span<const Bounds> boxes) {
    std::vector<Bounds> taken;
    taken.reserve(boxes.size());
    for (const Bounds& box : boxes) taken.push_back(widened(box, margin));
    const std::vector<std::size_t> triangles = triangles_in(level.geometry, taken);
    if (triangles.size() * min_saving > level.geometry.triangle_count()) return std::nullopt;
    Level part = part_of(level, triangles);
    if (may_cut_a_body(part.geometry, boxes, taken)) return std::nullopt;
    return part;
}

} // namespace troupe::bake
