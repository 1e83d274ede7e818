#include "detour_tile.h"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::exchange {
namespace {

constexpr std::uint32_t tile_version = 7;
constexpr std::uint32_t max_sides = 6;
constexpr std::uint32_t external_link = 0x8000;
constexpr std::uint32_t connection_type = 1;
constexpr std::uint32_t area_bits = 0x3f;
constexpr std::uint32_t two_way_flag = 1;

// Offsets in dtMeshHeader, dtPoly, dtPolyDetail and dtOffMeshConnection.
namespace header {
constexpr std::size_t version = 4, column = 8, row = 12, layer = 16, polygons = 24, vertices = 28, links = 32,
                      details = 36, detail_vertices = 40, detail_triangles = 44, tree_nodes = 48, connections = 52,
                      height = 60, radius = 64, climb = 68, cells_a_metre = 96, size = 100;
}
namespace poly {
constexpr std::size_t vertices = 4, neighbours = 16, flags = 28, sides = 30, area_and_type = 31, size = 32;
}
namespace detail {
constexpr std::size_t first_vertex = 0, first_triangle = 4, vertices = 8, triangles = 9, size = 12;
}
namespace connection {
constexpr std::size_t from = 0, to = 12, radius = 24, polygon = 28, flags = 30, user_id = 32, size = 36;
}
constexpr std::size_t point_size = 12;
constexpr std::size_t triangle_size = 4;
constexpr std::size_t tree_node_size = 16;
constexpr std::array<std::size_t, 2> link_sizes{12, 16}; // With 32-bit references, and with 64-bit ones.

// One of the arrays that follow the header.
struct Section {
    std::uint64_t start = 0;
    std::uint64_t count = 0;
    std::uint64_t stride = 0;

    std::size_t at(std::uint64_t index) const { return start + index * stride; }
    Section followed_by(std::uint64_t next_count, std::uint64_t next_stride) const {
        return {at(count), next_count, next_stride};
    }
};

struct Layout {
    Layout(Numbers data, std::size_t link_size)
        : vertices{header::size, data.u32(header::vertices), point_size},
          polygons(vertices.followed_by(data.u32(header::polygons), poly::size)),
          details(polygons.followed_by(data.u32(header::links), link_size)
                      .followed_by(data.u32(header::details), detail::size)),
          detail_vertices(details.followed_by(data.u32(header::detail_vertices), point_size)),
          triangles(detail_vertices.followed_by(data.u32(header::detail_triangles), triangle_size)),
          connections(triangles.followed_by(data.u32(header::tree_nodes), tree_node_size)
                          .followed_by(data.u32(header::connections), connection::size)) {}

    std::uint64_t size() const { return connections.at(connections.count); }

    Section vertices;
    Section polygons;
    Section details;
    Section detail_vertices;
    Section triangles;
    Section connections;
};

class TileReader {
public:
    TileReader(Numbers data, const Layout& layout) : data_(data), layout_(layout) {}

    Result<DetourTile> read() const {
        if (!are_points(layout_.vertices) || !are_points(layout_.detail_vertices)) {
            return Error{fmt::format("a vertex is not a number, or is over {:g} m from the origin", farthest)};
        }
        const AgentSize agent{data_.real(header::radius), data_.real(header::height), data_.real(header::climb)};
        if (!is_finite({agent.radius, agent.height, agent.climb})) return Error{"its agent's size is not a number"};
        const float cells_a_metre = data_.real(header::cells_a_metre);
        DetourTile tile{.place = {data_.u32(header::column), data_.u32(header::row), data_.u32(header::layer)},
                        .agent = {std::clamp(agent.radius, 0.01f, 50.0f), std::clamp(agent.height, 0.05f, 100.0f),
                                  std::clamp(agent.climb, 0.0f, 50.0f)},
                        .cell = cells_a_metre > 1e-6f ? 1 / cells_a_metre : 0};
        std::uint64_t triangles = 0;
        for (std::uint32_t index = 0; index < layout_.polygons.count; ++index) {
            const std::size_t at = layout_.polygons.at(index);
            LoosePolygon& polygon = tile.polygons.emplace_back();
            const std::uint32_t area_and_type = data_.u8(at + poly::area_and_type);
            tile.marks.push_back(
                {static_cast<std::uint8_t>(area_and_type & area_bits), data_.u16(at + poly::flags) != 0});
            if (area_and_type >> 6U == connection_type) continue;
            Result<void> read = read_corners(at, polygon);
            if (read && index < layout_.details.count) read = read_relief(layout_.details.at(index), polygon);
            if (!read) return Error{fmt::format("polygon {} {}", index, read.error().cause())};
            triangles += polygon.relief.size();
            if (triangles > layout_.triangles.count) return Error{"its polygons use more detail triangles than it has"};
            polygon.reverse();
        }
        for (std::uint32_t index = 0; index < layout_.connections.count; ++index) {
            if (const auto read = read_connection(layout_.connections.at(index), tile); !read)
                return Error{fmt::format("off-mesh connection {} {}", index, read.error().cause())};
        }
        return tile;
    }

private:
    Result<void> read_connection(std::size_t at, DetourTile& tile) const {
        const std::uint32_t polygon = data_.u16(at + connection::polygon);
        const float radius = data_.real(at + connection::radius);
        if (polygon >= tile.marks.size()) return Error{fmt::format("uses the missing polygon {}", polygon)};
        if (!are_points({at, 2, point_size}) || !(radius >= 0)) return Error{"has an end or a radius out of range"};
        // Detour looks for ground within the radius sideways, and within the climb up and down.
        const LinkDef link{.from = data_.point(at + connection::from),
                           .to = data_.point(at + connection::to),
                           .two_way = (data_.u8(at + connection::flags) & two_way_flag) != 0,
                           .reach = std::min(length(Vec2{radius, tile.agent.climb}), 50.0f)};
        tile.connections.push_back({link, data_.u32(at + connection::user_id), tile.marks[polygon]});
        return {};
    }

    bool are_points(const Section& section) const {
        for (std::uint64_t i = 0; i < section.count * 3; ++i) {
            if (!(std::abs(data_.real(section.start + 4 * i)) <= farthest)) return false;
        }
        return true;
    }

    Result<void> read_corners(std::size_t at, LoosePolygon& polygon) const {
        const std::uint32_t sides = data_.u8(at + poly::sides);
        if (sides < 3 || sides > max_sides) return Error{fmt::format("has {} sides", sides)};
        for (std::size_t i = 0; i < sides; ++i) {
            const std::uint32_t vertex = data_.u16(at + poly::vertices + 2 * i);
            const std::uint32_t neighbour = data_.u16(at + poly::neighbours + 2 * i); // From 1; 0 is a wall.
            const bool is_portal = (neighbour & external_link) != 0;
            if (vertex >= layout_.vertices.count) return Error{fmt::format("uses the missing vertex {}", vertex)};
            if (!is_portal && neighbour > layout_.polygons.count) {
                return Error{fmt::format("borders the missing polygon {}", neighbour - 1)};
            }
            const Vec3 point = data_.point(layout_.vertices.at(vertex));
            const std::uint32_t beyond = neighbour == 0 ? LooseCorner::wall : neighbour - 1;
            polygon.corners.push_back({point.x, point.z, point.y, is_portal ? LooseCorner::portal : beyond});
        }
        return {};
    }

    // A triangle's indices count the polygon's corners first, and then its own detail vertices.
    Result<void> read_relief(std::size_t at, LoosePolygon& polygon) const {
        const std::uint64_t first_vertex = data_.u32(at + detail::first_vertex);
        const std::uint64_t first_triangle = data_.u32(at + detail::first_triangle);
        const std::uint32_t vertices = data_.u8(at + detail::vertices);
        const std::uint32_t triangles = data_.u8(at + detail::triangles);
        if ((vertices > 0 && first_vertex + vertices > layout_.detail_vertices.count) ||
            first_triangle + triangles > layout_.triangles.count) {
            return Error{"has detail heights beyond the end of their list"};
        }
        std::vector<Vec3> points;
        points.reserve(polygon.corners.size() + vertices);
        for (const LooseCorner& corner : polygon.corners) {
            points.push_back({static_cast<float>(corner.x), corner.height, static_cast<float>(corner.z)});
        }
        for (std::uint32_t i = 0; i < vertices; ++i) {
            points.push_back(data_.point(layout_.detail_vertices.at(first_vertex + i)));
        }
        for (std::uint32_t i = 0; i < triangles; ++i) {
            Triangle& triangle = polygon.relief.emplace_back();
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t index = data_.u8(layout_.triangles.at(first_triangle + i) + corner);
                if (index >= points.size()) return Error{fmt::format("uses the missing detail vertex {}", index)};
                triangle[corner] = points[index];
            }
        }
        return {};
    }

    Numbers data_;
    Layout layout_;
};

} // namespace

Result<DetourTile> read_detour_tile(Numbers data) {
    if (data.u32(0) != tile_magic) return Error{fmt::format("it does not begin as a tile does; {}", foreign_layout)};
    if (data.u32(header::version) != tile_version) {
        return Error{
            fmt::format("its version is {}, not {}; {}", data.u32(header::version), tile_version, foreign_layout)};
    }
    // Nothing but the size tells how wide the references are. Once that matches, every array lies within the data.
    for (const std::size_t link_size : link_sizes) {
        if (const Layout layout{data, link_size}; layout.size() == data.bytes.size()) {
            return TileReader{data, layout}.read();
        }
    }
    return Error{fmt::format("its counts do not add up to its {} bytes; {}", data.bytes.size(), foreign_layout)};
}

} // namespace troupe::exchange
