// The editable form of a navmesh: what a baker or an importer hands to NavMesh::build().
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/geometry.h>
#include <troupe/nav/areas.h>
#include <troupe/nav/features.h>
#include <troupe/nav/lattice.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace troupe {

/// The body that a navmesh is made for.
struct AgentSize {
    float radius = 0.3f;
    float height = 1.8f;
    float climb = 0.4f;
    float slope = 45;

    /// As a profile changes it.
    AgentSize of(const ProfileDef& profile) const {
        return {profile.radius.value_or(radius), profile.height.value_or(height), climb, slope};
    }
    bool operator==(const AgentSize&) const = default;
    void fields(auto& f) {
        f("radius", radius, Range{0.01f, 50.0f}, Help{"Metres kept from walls"});
        f("height", height, Range{0.05f, 100.0f}, Help{"Metres of headroom needed"});
        f("climb", climb, Range{0.0f, 50.0f}, Help{"The highest step, in metres"});
        f("slope", slope, Range{0.0f, 89.0f}, Help{"The steepest ground, in degrees"});
    }
};

/// A regular grid of ground heights, read bilinearly, for polygons whose corners do not tell their shape. Any
/// polygons of a tile can share one. Beyond its rim it keeps the rim's heights.
struct HeightPatchDef {
    static constexpr float sample_step = 1.0f / 128; ///< Metres.

    LatticePoint origin{};                ///< Of the first sample.
    std::int32_t spacing = 1;             ///< Lattice units between samples.
    std::uint16_t columns = 0;            ///< Samples along x, at least 2. There are at least 2 rows too.
    float base = 0;                       ///< Metres above the lattice's origin.
    std::vector<std::uint16_t> samples{}; ///< Steps above `base`, row after row.

    void fields(auto& f) {
        f("origin", origin);
        f("spacing", spacing);
        f("columns", columns);
        f("base", base);
        f("samples", samples);
    }
};

/// A square of the grid of tiles.
struct TilePlace {
    std::int32_t column = 0;
    std::int32_t row = 0;

    bool operator==(const TilePlace&) const = default;
    void fields(auto& f) {
        f("column", column);
        f("row", row);
    }
};

/// One square of the mesh. Two polygons are joined where they share two vertex indices, and where their edges overlap
/// on the border between two tiles at about the same height. Every other edge is a wall.
struct TileDef {
    static constexpr std::uint16_t no_patch = 0xffff;
    static constexpr std::size_t max_polygons = 0x7fff;
    static constexpr std::size_t max_corners = 0xffff;   ///< In the whole tile, with those that joining adds.
    static constexpr std::size_t max_polygon_sides = 32; ///< Before joining.

    std::int32_t column = 0; ///< The tile covers x from `column * tile_size` to `(column + 1) * tile_size`.
    std::int32_t row = 0;

    // For each vertex:
    std::vector<std::int32_t> x{}; ///< Lattice units from the lattice's origin, not the tile's.
    std::vector<std::int32_t> z{};
    std::vector<float> heights{}; ///< Metres above the lattice's origin.

    // For each polygon:
    std::vector<std::uint8_t> sides{};
    /// An index in `patches`; or `no_patch`, and the ground is the fan of triangles from its first corner.
    std::vector<std::uint16_t> patch_of{};
    std::vector<AreaId> area_of{}; ///< May be empty if all are ground.

    /// Vertex indices, polygon after polygon. A polygon is convex, has an area, and lies to the right of each of its
    /// edges (side() is never negative). Corners in a straight line are allowed.
    std::vector<std::uint16_t> corners{};
    std::vector<HeightPatchDef> patches{};
    /// Whose ground it is: 0 for the mesh's own agent, and from 1 for its other sizes.
    std::uint8_t size = 0;

    void fields(auto& f) {
        f("column", column);
        f("row", row);
        f("x", x);
        f("z", z);
        f("heights", heights);
        f("sides", sides);
        f("patch_of", patch_of);
        f("area_of", area_of);
        f("corners", corners);
        f("patches", patches);
        f("size", size);
    }
};

struct NavMeshDef {
    static constexpr std::size_t max_grid_tiles = std::size_t{1} << 20; ///< `columns * rows`.

    Lattice lattice{};
    AgentSize agent{};
    std::int32_t tile_size = 0; ///< Lattice units.
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    std::vector<TileDef> tiles{}; ///< In any order; empty ones can be left out.
    std::vector<TilePlace> unloaded{};
    /// Tiles name these by their index. The first must be "ground", which is put there if the list is empty.
    std::vector<AreaDef> areas{};
    std::vector<ProfileDef> profiles{}; ///< Beside "standard", or in its place.
    std::vector<LinkDef> links{};
    std::vector<ObstacleDef> obstacles{};
    std::vector<CoverPoint> cover{};
    std::vector<Marker> markers{};
    /// The level's solids, for sight. May be null.
    std::shared_ptr<const Geometry> geometry{};
    /// Each has tiles of its own on the same grid, for the profiles of that size. They share all else.
    std::vector<AgentSize> other_sizes{};
};

} // namespace troupe
