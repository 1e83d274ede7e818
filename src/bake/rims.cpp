// The walls of a mesh as rows of places from which to look outwards.
#include "rims.h"

#include <array>
#include <map>

namespace troupe::bake {
namespace {

Vec2 heading(const WallEdge& wall) { return normalized(flat(wall.to - wall.from)); }

/// For each wall, the one that starts where it ends, or `none`. No wall follows two.
std::vector<std::uint32_t> successors(std::span<const WallEdge> walls) {
    const auto key = [](Vec3 point) { return std::array{point.x, point.y, point.z}; };
    std::map<std::array<float, 3>, std::uint32_t> starts;
    for (std::uint32_t i = 0; i < walls.size(); ++i) starts.emplace(key(walls[i].from), i);
    std::vector<std::uint32_t> next;
    for (const WallEdge& wall : walls) {
        const auto start = starts.extract(key(wall.to));
        next.push_back(start ? start.mapped() : none);
    }
    return next;
}

/// Open stretches start at their first wall. Loops come after them and start at their sharpest corner, which would
/// part any run of stations anyway.
std::vector<std::uint32_t> in_starting_order(std::span<const WallEdge> walls, std::span<const std::uint32_t> next) {
    std::vector<std::pair<float, std::uint32_t>> straightness;
    straightness.reserve(walls.size());
    for (std::uint32_t i = 0; i < walls.size(); ++i) straightness.emplace_back(-infinity, i);
    for (std::uint32_t i = 0; i < walls.size(); ++i) {
        if (next[i] != none) straightness[next[i]].first = dot(heading(walls[i]), heading(walls[next[i]]));
    }
    std::ranges::sort(straightness);
    std::vector<std::uint32_t> order;
    order.reserve(walls.size());
    for (const auto& wall : straightness) order.push_back(wall.second);
    return order;
}

void add_stations(const NavMesh& mesh, const WallEdge& wall, Vec2 outward, float stride,
                  std::vector<Station>& stations) {
    const int count = round_up(length(flat(wall.to - wall.from)) / stride);
    for (int i = 0; i < count; ++i) {
        const float share = (static_cast<float>(i) + 0.5f) / static_cast<float>(count);
        const Vec3 point = wall.from + (wall.to - wall.from) * share + lift(right_of(heading(wall)) * (stride / 30));
        std::optional location = Location{wall.polygon, mesh.lattice().to_lattice(point)};
        if (!mesh.holds(*location)) location = mesh.locate(point, stride); // The polygon is a sliver.
        if (location) stations.push_back({*location, mesh.position(*location), outward});
    }
}

/// A straight ledge can give a wall that wavers by a cell. Stations look out square to the straight stretches, which
/// are found after Douglas and Peucker (1973).
void add_stretch(const NavMesh& mesh, std::span<const WallEdge> walls, const Grid& grid,
                 std::vector<Station>& stations) {
    const Vec3 start = walls.front().from;
    const Vec2 chord = flat(walls.back().to - start);
    const Vec2 ahead = normalized(chord);
    const auto offset = [&](const WallEdge& wall) {
        const Vec2 corner = flat(wall.from - start);
        return length(corner - ahead * std::clamp(dot(corner, ahead), 0.0f, length(chord)));
    };
    const auto bend = std::ranges::max_element(walls, {}, offset);
    if (offset(*bend) > std::min(grid.cell, grid.agent.radius / 2)) {
        add_stretch(mesh, {walls.begin(), bend}, grid, stations);
        add_stretch(mesh, {bend, walls.end()}, grid, stations);
    } else if (ahead != Vec2{}) {
        for (const WallEdge& wall : walls) add_stations(mesh, wall, -right_of(ahead), stride_of(grid), stations);
    }
}

} // namespace

void for_each_polygon_of(const NavMesh& mesh, std::span<const TileDef> tiles,
                         FunctionRef<void(std::size_t tile, const PolygonView&)> visit) {
    std::size_t tile = 0;
    std::size_t seen = 0;
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        for (; seen == tiles[tile].sides.size(); seen = 0) ++tile;
        ++seen;
        visit(tile, polygon);
    });
}

std::vector<std::vector<WallEdge>> walls_by_tile(const NavMesh& mesh, std::span<const TileDef> tiles) {
    std::vector<std::vector<WallEdge>> walls(tiles.size());
    for_each_polygon_of(mesh, tiles, [&](std::size_t tile, const PolygonView& polygon) {
        const std::size_t count = polygon.corners.size();
        for (std::size_t i = 0; i < count; ++i) {
            if (polygon.neighbours[i] == PolygonId::none)
                walls[tile].push_back({polygon.id, polygon.corners[i], polygon.corners[(i + 1) % count]});
        }
    });
    return walls;
}

std::vector<Rim> trace_rims(const NavMesh& mesh, std::span<const WallEdge> walls, const Grid& grid) {
    const std::vector<std::uint32_t> next = successors(walls);
    std::vector<bool> traced(walls.size());
    std::vector<Rim> rims;
    for (const std::uint32_t first : in_starting_order(walls, next)) {
        if (traced[first]) continue;
        std::vector<WallEdge> chain;
        std::uint32_t wall = first;
        for (; wall != none && !traced[wall]; wall = next[wall]) {
            traced[wall] = true;
            chain.push_back(walls[wall]);
        }
        Rim rim{.is_loop = wall == first};
        add_stretch(mesh, chain, grid, rim.stations);
        if (!rim.stations.empty()) rims.push_back(std::move(rim));
    }
    return rims;
}

} // namespace troupe::bake
