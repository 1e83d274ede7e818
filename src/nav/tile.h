// One tile of the runtime mesh, and the geometry of its polygons.
#pragma once

#include <troupe/nav/navmesh.h>

#include <cstdint>
#include <span>

namespace troupe::nav {

/// A bit for each area.
using AreaSet = std::uint64_t;
constexpr AreaSet only(AreaId area) { return AreaSet{1} << static_cast<int>(area); }
constexpr bool has(AreaSet set, AreaId area) { return (set & only(area)) != 0; }

/// The sides of a tile or a cell are numbered low x, high x, low z, high z.
inline constexpr int square_sides = 4;
inline constexpr int high_x = 1;
inline constexpr int high_z = 3;
constexpr int opposite(int side) { return side ^ 1; }

/// The edge from one corner of a polygon to the next.
struct Edge {
    static constexpr std::uint16_t portal = 0x8000;
    static constexpr std::uint16_t wall = 0xffff;

    std::uint16_t vertex = 0; ///< Where it starts.
    /// What lies beyond: a polygon of the same tile, `portal` plus an index in the tile's portals, or `wall`.
    std::uint16_t link = wall;
};

struct Polygon {
    std::uint16_t first_edge = 0;
    std::uint16_t sides = 0;
    std::uint16_t patch = TileDef::no_patch;
    std::uint16_t part = 0;
};

/// Polygons of one area that are connected within their tile.
struct Part {
    float size = 0; ///< Square metres.
    AreaId area = AreaId::ground;
    std::uint8_t borders = 0; ///< A bit for each side of the tile on which it has an edge.

    bool reaches(int side) const { return (borders >> side & 1) != 0; }
};

/// Two parts that share an edge. The tile with the lower index lists them.
struct Touch {
    std::uint32_t other_tile = 0;
    std::uint16_t other_part = 0;
    std::uint16_t part = 0;

    auto operator<=>(const Touch&) const = default;
};

struct HeightPatch {
    LatticePoint origin{};
    std::int32_t spacing = 1;
    std::uint16_t columns = 0;
    std::uint16_t rows = 0;
    float base = 0;
    std::uint32_t first_sample = 0;
};

/// Edges along a tile's border are split wherever a neighbour has a corner, so every edge has at most one polygon
/// beyond it, and searches need not know about tiles.
struct Tile {
    std::span<const Polygon> polygons;
    std::span<const Edge> edges;
    std::span<const LatticePoint> points;
    std::span<const PolygonId> portals; ///< Polygons of other tiles.
    std::span<const Part> parts;
    std::span<const AreaId> portal_areas;
    AreaSet areas = 0; ///< Of its parts and beyond its portals.

    // A grid over the tile lists the polygons that touch each cell.
    std::span<const std::uint32_t> cell_starts;
    std::span<const std::uint16_t> cell_polygons;
    LatticePoint corner{};
    std::int32_t cell_size = 1;
    std::int32_t cells_across = 0;

    std::span<const float> heights;
    std::span<const HeightPatch> patches;
    std::span<const std::uint16_t> samples;
    std::span<const Touch> touches;
    std::uint32_t own_vertices = 0; ///< Those after them come from splitting.
    std::uint32_t bytes =
        0; ///< Of the one block that holds it and then its spans, with those that searches read first.

    std::span<const std::uint16_t> polygons_in(std::int32_t column, std::int32_t row) const {
        const auto cell = static_cast<std::size_t>(row) * cells_across + column;
        return cell_polygons.subspan(cell_starts[cell], cell_starts[cell + 1] - cell_starts[cell]);
    }
};

/// A polygon in its tile.
class Face {
public:
    /// `first_id` is the id of the tile's first polygon. Edges that lead into `closed` areas count as walls.
    Face(const Tile& tile, std::uint32_t first_id, std::uint32_t index, AreaSet closed = 0)
        : tile_(&tile),
          polygon_(tile.polygons[index]),
          edges_(tile.edges.data() + polygon_.first_edge),
          points_(tile.points.data()),
          closed_(closed == 0 ? 0 : closed & tile.areas),
          first_id_(first_id),
          index_(index) {}

    PolygonId id() const { return PolygonId{first_id_ + index_}; }
    std::uint32_t part() const { return polygon_.part; }
    AreaId area() const { return tile_->parts[polygon_.part].area; }
    int sides() const { return polygon_.sides; }
    int next(int corner) const { return corner + 1 == sides() ? 0 : corner + 1; }
    int previous(int corner) const { return (corner == 0 ? sides() : corner) - 1; }
    LatticePoint point(int corner) const { return points_[edges_[corner].vertex]; }
    float corner_height(int corner) const { return tile_->heights[edges_[corner].vertex]; }
    /// The corner at a point, or -1.
    int corner_at(LatticePoint at) const {
        int corner = sides() - 1;
        while (corner >= 0 && point(corner) != at) --corner;
        return corner;
    }

    /// Edges are numbered by the corner at which they start.
    bool is_wall(int edge) const {
        return edges_[edge].link == Edge::wall || (closed_ != 0 && has(closed_, area_beyond(edge)));
    }
    bool leaves_tile(int edge) const { return edges_[edge].link >= Edge::portal && !is_wall(edge); }
    PolygonId beyond(int edge) const {
        if (is_wall(edge)) return PolygonId::none;
        const std::uint16_t link = edges_[edge].link;
        return link < Edge::portal ? PolygonId{first_id_ + link} : tile_->portals[link - Edge::portal];
    }
    /// There must be ground beyond the edge.
    AreaId area_beyond(int edge) const {
        const std::uint16_t link = edges_[edge].link;
        return link < Edge::portal ? tile_->parts[tile_->polygons[link].part].area
                                   : tile_->portal_areas[link - Edge::portal];
    }

    /// The rim counts as inside.
    bool contains(LatticePoint at) const {
        LatticePoint from = point(sides() - 1);
        for (int corner = 0; corner < sides(); ++corner) {
            const LatticePoint to = point(corner);
            if (side(from, to, at) < 0) return false;
            from = to;
        }
        return true;
    }
    /// A point that it contains, as near to `at` as the lattice allows.
    LatticePoint nearest(LatticePoint at) const;
    /// The ground at a point that it contains, in metres above the lattice's origin.
    float height(LatticePoint at) const;
    /// Whether its heights are sampled, and not only those of its corners.
    bool has_patch() const { return polygon_.patch != TileDef::no_patch; }
    /// In square lattice units.
    double size() const;

private:
    LatticePoint pull_inside(LatticePoint at) const;
    float fan_height(LatticePoint at) const;
    float patch_height(LatticePoint at) const;

    const Tile* tile_;
    Polygon polygon_;
    const Edge* edges_;
    const LatticePoint* points_;
    AreaSet closed_;
    std::uint32_t first_id_;
    std::uint32_t index_;
};

/// The dot product of the vectors from `origin` to two points.
constexpr std::int64_t along(LatticePoint origin, LatticePoint a, LatticePoint b) {
    return std::int64_t{a.x - origin.x} * (b.x - origin.x) + std::int64_t{a.z - origin.z} * (b.z - origin.z);
}

/// The lattice point nearest to a fraction of the way between two others.
inline LatticePoint between(LatticePoint from, LatticePoint to, double fraction) {
    return {from.x + round_to_lattice((to.x - from.x) * fraction),
            from.z + round_to_lattice((to.z - from.z) * fraction)};
}

} // namespace troupe::nav
