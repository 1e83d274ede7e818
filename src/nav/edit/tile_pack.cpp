// Turns a joined draft into the compact, immutable tile.
#include "edit/tile_draft.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace troupe::nav {
namespace {

struct Portals {
    std::vector<PolygonId> polygons;
    std::vector<AreaId> areas;
};

// Appends the edges into which one edge falls, given its joints in order along it.
class EdgeSplitter {
public:
    explicit EdgeSplitter(TileDraft& draft) : draft_(draft) {}

    void add(Edge edge, std::uint16_t end_vertex, std::span<const Joint> joints) {
        edges.push_back(edge);
        for (const Joint& joint : joints) {
            if (draft_.points[edges.back().vertex] != joint.from) start_at(joint.from, edge.vertex, end_vertex);
            edges.back().link = static_cast<std::uint16_t>(Edge::portal + portals.polygons.size());
            portals.polygons.push_back(joint.beyond);
            portals.areas.push_back(joint.area_beyond);
            if (draft_.points[end_vertex] != joint.to) start_at(joint.to, edge.vertex, end_vertex);
        }
    }

    std::vector<Edge> edges;
    Portals portals;

private:
    void start_at(LatticePoint point, std::uint16_t from, std::uint16_t to) {
        const float fraction = length(point - draft_.points[from]) / length(draft_.points[to] - draft_.points[from]);
        edges.push_back({.vertex = static_cast<std::uint16_t>(draft_.points.size())});
        draft_.points.push_back(point);
        draft_.heights.push_back(draft_.heights[from] + (draft_.heights[to] - draft_.heights[from]) * fraction);
    }

    TileDraft& draft_;
};

Result<Portals> split_edges(TileDraft& draft) {
    const std::size_t most = std::max(draft.edges.size(), draft.points.size()) + 2 * draft.joints.size();
    if (most > TileDef::max_corners) return Error{"it has too many corners: use smaller tiles"};
    std::ranges::sort(draft.joints, {}, [&](const Joint& joint) {
        return std::pair{joint.edge, along(draft.points[draft.edges[joint.edge].vertex], joint.to, joint.to)};
    });
    EdgeSplitter splitter{draft};
    for (Polygon& polygon : draft.polygons) {
        const std::size_t first = splitter.edges.size();
        for (int corner = 0; corner < polygon.sides; ++corner) {
            const auto edge = static_cast<std::uint32_t>(polygon.first_edge + corner);
            const auto joints = std::ranges::equal_range(draft.joints, edge, {}, &Joint::edge);
            splitter.add(draft.edges[edge], draft.edges[polygon.first_edge + (corner + 1) % polygon.sides].vertex,
                         joints);
        }
        polygon.first_edge = static_cast<std::uint16_t>(first);
        polygon.sides = static_cast<std::uint16_t>(splitter.edges.size() - first);
    }
    draft.edges = std::move(splitter.edges);
    return std::move(splitter.portals);
}

void measure_parts(TileDraft& draft, const Surface& surface) {
    const Tile view = draft.view();
    const double unit = surface.lattice.unit;
    const auto borders_at = [&](LatticePoint point) {
        const auto ends = [&](std::int32_t offset) {
            return offset == 0 ? 1 : offset == surface.grid.tile_size ? 2 : 0;
        };
        return ends(point.x - draft.corner.x) | ends(point.z - draft.corner.z) << 2;
    };
    for (std::uint32_t index = 0; index < draft.polygons.size(); ++index) {
        const Face face{view, 0, index};
        Part& part = draft.parts[face.part()];
        part.size += static_cast<float>(face.size() * unit * unit);
        for (int edge = 0; edge < face.sides(); ++edge) {
            part.borders |=
                static_cast<std::uint8_t>(borders_at(face.point(edge)) & borders_at(face.point(face.next(edge))));
        }
    }
}

bool touches_square(const Face& face, LatticePoint low, LatticePoint high) {
    for (int edge = 0; edge < face.sides(); ++edge) {
        const LatticePoint from = face.point(edge);
        const LatticePoint to = face.point(face.next(edge));
        const LatticePoint innermost{to.z > from.z ? low.x : high.x, to.x > from.x ? high.z : low.z};
        if (side(from, to, innermost) < 0) return false;
    }
    return true;
}

struct CellLists {
    std::vector<std::uint32_t> starts;
    std::vector<std::uint16_t> polygons;
};

CellLists list_cells(const Tile& tile, std::int32_t tile_size) {
    std::vector<std::pair<std::uint32_t, std::uint16_t>> entries;
    for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
        const Face face{tile, 0, index};
        LatticePoint first{tile.cells_across, tile.cells_across};
        LatticePoint last{};
        for (int corner = 0; corner < face.sides(); ++corner) {
            const LatticePoint cell{(face.point(corner).x - tile.corner.x) / tile.cell_size,
                                    (face.point(corner).z - tile.corner.z) / tile.cell_size};
            first = {std::min(first.x, cell.x), std::min(first.z, cell.z)};
            last = {std::max(last.x, cell.x), std::max(last.z, cell.z)};
        }
        const auto edge_of = [&](std::int32_t column, std::int32_t row) {
            return LatticePoint{tile.corner.x + std::min(column * tile.cell_size, tile_size),
                                tile.corner.z + std::min(row * tile.cell_size, tile_size)};
        };
        for (std::int32_t row = first.z; row <= last.z; ++row) {
            for (std::int32_t column = first.x; column <= last.x; ++column) {
                if (!touches_square(face, edge_of(column, row), edge_of(column + 1, row + 1))) continue;
                entries.emplace_back(row * tile.cells_across + column, index);
            }
        }
    }
    std::ranges::sort(entries);
    CellLists lists;
    lists.starts.resize(static_cast<std::size_t>(tile.cells_across) * tile.cells_across + 1);
    for (const auto& [cell, polygon] : entries) {
        ++lists.starts[cell + 1];
        lists.polygons.push_back(polygon);
    }
    std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
    return lists;
}

// A copy of the tile, followed by what its spans refer to.
std::shared_ptr<const Tile> store(Tile& tile, auto&... spans) {
    static_assert(std::is_trivially_destructible_v<Tile>);
    const auto padded = [](const auto& span) { return (span.size_bytes() + 3) / 4 * 4; };
    tile.bytes = static_cast<std::uint32_t>(sizeof tile + (padded(spans) + ...));
    const auto block = std::make_shared<std::uint64_t[]>((tile.bytes + 7) / 8); // NOLINT(*-avoid-c-arrays)
    std::byte* free = reinterpret_cast<std::byte*>(block.get()) + sizeof tile;
    const auto copy = [&]<class T>(std::span<const T>& span) {
        static_assert(alignof(T) <= 4);
        T* const copies = reinterpret_cast<T*>(free);
        std::uninitialized_copy(span.begin(), span.end(), copies);
        span = {copies, span.size()};
        free += padded(span);
    };
    (copy(spans), ...);
    return {block, std::construct_at(reinterpret_cast<Tile*>(block.get()), tile)};
}

} // namespace

Result<std::shared_ptr<const Tile>> pack_tile(TileDraft draft, const Surface& surface) {
    const auto own_vertices = static_cast<std::uint32_t>(draft.points.size());
    const auto portals = split_edges(draft);
    if (!portals) return portals.error();
    measure_parts(draft, surface);
    std::ranges::sort(draft.touches);

    Tile tile = draft.view();
    tile.own_vertices = own_vertices;
    tile.portals = portals->polygons;
    tile.portal_areas = portals->areas;
    tile.touches = {draft.touches.begin(), std::ranges::unique(draft.touches).begin()};
    tile.corner = draft.corner;
    for (const Part& part : tile.parts) tile.areas |= only(part.area);
    for (const AreaId area : tile.portal_areas) tile.areas |= only(area);
    // About three polygons to a cell. Cells are a unit too large, so that the far border falls in the last one.
    tile.cells_across = std::clamp(static_cast<int>(std::sqrt(static_cast<double>(tile.polygons.size()) / 3)), 1, 64);
    tile.cell_size = surface.grid.tile_size / tile.cells_across + 1;
    const CellLists cells = list_cells(tile, surface.grid.tile_size);
    tile.cell_starts = cells.starts;
    tile.cell_polygons = cells.polygons;
    return store(tile, tile.polygons, tile.edges, tile.points, tile.portals, tile.parts, tile.portal_areas,
                 tile.cell_starts, tile.cell_polygons, tile.heights, tile.patches, tile.samples, tile.touches);
}

} // namespace troupe::nav
