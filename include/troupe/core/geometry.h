// A level as Troupe sees it: solid triangles and named places.
#pragma once

#include <troupe/core/math.h>
#include <troupe/core/result.h>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// A named place in a level, such as an empty node of a glTF file.
struct Marker {
    std::string name{};
    Vec3 position{};
    Vec3 facing{0, 0, 1}; ///< A unit vector.

    void fields(auto& f) {
        f("name", name);
        f("position", position);
        f("facing", facing);
    }
};

/// Triangles in metres, Y up. A triangle faces the side from which its corners run anticlockwise.
struct Geometry {
    std::vector<Vec3> vertices{};
    std::vector<std::uint32_t> indices{}; ///< Three for each triangle.

    std::size_t triangle_count() const { return indices.size() / 3; }
    /// Of the vertices that triangles use.
    Bounds bounds() const;
    /// Refuses an index out of range and a coordinate that is not finite.
    Result<void> check() const;

    /// Corners run anticlockwise, seen from the front.
    void add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
    /// A closed box.
    void add_box(Vec3 min, Vec3 max);
};

struct Level {
    Geometry geometry{};
    std::vector<Marker> markers{};
    std::vector<std::string> materials{};
    /// For each triangle, an index in `materials`. Triangles beyond its end, or with a larger index, have none.
    std::vector<std::uint16_t> material_of{};
};

} // namespace troupe
