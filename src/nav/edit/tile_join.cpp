// Finds where the edges of two neighbouring tiles meet.
#include "edit/tile_draft.h"

#include <algorithm>
#include <tuple>

namespace troupe::nav {
namespace {

// The line between two tiles.
struct Border {
    bool runs_along_z = false;
    std::int32_t offset = 0;

    bool has(LatticePoint point) const { return (runs_along_z ? point.x : point.z) == offset; }
    std::int32_t place_of(LatticePoint point) const { return runs_along_z ? point.z : point.x; }
    LatticePoint point_at(std::int32_t place) const {
        return runs_along_z ? LatticePoint{offset, place} : LatticePoint{place, offset};
    }
};

struct BorderEdge {
    Face face;
    std::uint32_t edge; // An index in the tile's edges.
    std::int32_t from;
    std::int32_t to;
};

struct Overlap {
    float step; // The difference in height.
    std::size_t low_edge;
    std::size_t high_edge;
    std::int32_t begin;
    std::int32_t end;

    bool competes_with(const Overlap& other) const {
        return (low_edge == other.low_edge || high_edge == other.high_edge) && begin < other.end && other.begin < end;
    }
};

std::vector<BorderEdge> edges_on(Border border, const Tile& tile, std::uint32_t first_id) {
    std::vector<BorderEdge> found;
    for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
        const Face face{tile, first_id, index};
        for (int edge = 0; edge < face.sides(); ++edge) {
            const LatticePoint from = face.point(edge);
            const LatticePoint to = face.point(face.next(edge));
            if (!border.has(from) || !border.has(to)) continue;
            const auto in_tile = static_cast<std::uint32_t>(tile.polygons[index].first_edge + edge);
            found.push_back({face, in_tile, border.place_of(from), border.place_of(to)});
        }
    }
    return found;
}

// The closest in height come first, so that they win where an edge could join several floors.
std::vector<Overlap> find_overlaps(Border border, std::span<const BorderEdge> low, std::span<const BorderEdge> high,
                                   float highest_step) {
    std::vector<Overlap> overlaps;
    for (std::size_t l = 0; l < low.size(); ++l) {
        for (std::size_t h = 0; h < high.size(); ++h) {
            const std::int32_t begin = std::max(std::min(low[l].from, low[l].to), std::min(high[h].from, high[h].to));
            const std::int32_t end = std::min(std::max(low[l].from, low[l].to), std::max(high[h].from, high[h].to));
            if (begin >= end) continue;
            const LatticePoint middle = border.point_at(begin + (end - begin) / 2);
            const float step = std::abs(low[l].face.height(middle) - high[h].face.height(middle));
            if (step <= highest_step) overlaps.push_back({step, l, h, begin, end});
        }
    }
    std::ranges::sort(overlaps, {},
                      [](const Overlap& one) { return std::tuple{one.step, one.low_edge, one.high_edge}; });
    return overlaps;
}

Joint make_joint(Border border, const Overlap& overlap, const BorderEdge& own, const BorderEdge& other) {
    Joint joint{own.edge, border.point_at(overlap.begin), border.point_at(overlap.end), other.face.id(),
                other.face.area()};
    if (own.from > own.to) std::swap(joint.from, joint.to);
    return joint;
}

} // namespace

void join_tiles(TileDraft& low, TileDraft& high, int side, const Surface& surface) {
    const Border border{side == high_x, side == high_x ? high.corner.x : high.corner.z};
    const Tile low_view = low.view();
    const Tile high_view = high.view();
    const auto low_edges = edges_on(border, low_view, surface.grid.first_id(low.index));
    const auto high_edges = edges_on(border, high_view, surface.grid.first_id(high.index));

    // Generous, because each side's heights are approximate. A real ledge is set back from both sides by the radius,
    // so all that must be told apart here are floors above one another.
    const float highest_step = surface.agent.climb + surface.agent.height / 3;
    std::vector<Overlap> joined;
    for (const Overlap& overlap : find_overlaps(border, low_edges, high_edges, highest_step)) {
        if (std::ranges::any_of(joined, [&](const Overlap& other) { return overlap.competes_with(other); })) continue;
        joined.push_back(overlap);
        const BorderEdge& below = low_edges[overlap.low_edge];
        const BorderEdge& above = high_edges[overlap.high_edge];
        low.joints.push_back(make_joint(border, overlap, below, above));
        high.joints.push_back(make_joint(border, overlap, above, below));
        low.touches.push_back(
            {high.index, static_cast<std::uint16_t>(above.face.part()), static_cast<std::uint16_t>(below.face.part())});
    }
}

} // namespace troupe::nav
