// Between a tile's definition and its draft.
#include "edit/tile_draft.h"

#include <troupe/core/detail/disjoint_sets.h>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace troupe::nav {
namespace {

constexpr float highest = 1e6f; // Metres, either way.

bool is_height(float height) { return std::abs(height) <= highest; }

Result<void> check_counts(const TileDef& def, const TileGrid& grid, std::size_t areas) {
    if (def.z.size() != def.x.size() || def.heights.size() != def.x.size())
        return Error{"its vertex lists differ in length"};
    if (def.patch_of.size() != def.sides.size() || (!def.area_of.empty() && def.area_of.size() != def.sides.size())) {
        return Error{"its polygon lists differ in length"};
    }
    if (std::ranges::any_of(def.area_of, [&](AreaId area) { return static_cast<std::size_t>(area) >= areas; })) {
        return Error{"a polygon has an area that the mesh does not list"};
    }
    if (std::accumulate(def.sides.begin(), def.sides.end(), std::size_t{0}) != def.corners.size()) {
        return Error{"its polygons do not add up to its corners"};
    }
    if (def.sides.size() > grid.max_polygons() || std::max(def.corners.size(), def.x.size()) > TileDef::max_corners) {
        return Error{fmt::format("it has over {} polygons or {} corners: use smaller tiles", grid.max_polygons(),
                                 TileDef::max_corners)};
    }
    return {};
}

Result<void> take_vertices(const TileDef& def, std::int32_t tile_size, TileDraft& draft) {
    const auto is_within = [&](std::int32_t value, std::int32_t low) {
        return value >= low && value <= low + tile_size;
    };
    for (std::size_t i = 0; i < def.x.size(); ++i) {
        if (!is_within(def.x[i], draft.corner.x) || !is_within(def.z[i], draft.corner.z) ||
            !is_height(def.heights[i])) {
            return Error{fmt::format("vertex {} lies outside it", i)};
        }
        draft.points.push_back({def.x[i], def.z[i]});
    }
    draft.heights = def.heights;
    return {};
}

Result<void> take_patches(const TileDef& def, TileDraft& draft) {
    for (const HeightPatchDef& patch : def.patches) {
        const std::size_t rows = patch.columns < 2 ? 0 : patch.samples.size() / patch.columns;
        const bool is_grid = rows >= 2 && rows <= 0xffff && rows * patch.columns == patch.samples.size();
        if (!is_grid || patch.spacing < 1 || !is_height(patch.base) || !is_on_lattice(patch.origin)) {
            return Error{fmt::format("height patch {} is malformed", draft.patches.size())};
        }
        draft.patches.push_back({patch.origin, patch.spacing, patch.columns, static_cast<std::uint16_t>(rows),
                                 patch.base, static_cast<std::uint32_t>(draft.samples.size())});
        draft.samples.insert(draft.samples.end(), patch.samples.begin(), patch.samples.end());
    }
    return {};
}

bool is_convex(const Face& face) {
    for (int corner = 0; corner < face.sides(); ++corner) {
        if (face.corner_at(face.point(corner)) != corner || !face.contains(face.point(corner))) return false;
    }
    return face.size() > 0;
}

Result<void> take_polygons(const TileDef& def, TileDraft& draft) {
    for (const std::uint16_t vertex : def.corners) {
        if (vertex >= draft.points.size()) return Error{fmt::format("a polygon uses the missing vertex {}", vertex)};
        draft.edges.push_back({.vertex = vertex});
    }
    std::uint16_t first_edge = 0;
    for (std::size_t i = 0; i < def.sides.size(); ++i) {
        if (def.sides[i] < 3 || def.sides[i] > TileDef::max_polygon_sides) {
            return Error{fmt::format("polygon {} has {} sides", i, def.sides[i])};
        }
        if (def.patch_of[i] != TileDef::no_patch && def.patch_of[i] >= draft.patches.size()) {
            return Error{fmt::format("polygon {} uses a missing height patch", i)};
        }
        draft.polygons.push_back({.first_edge = first_edge, .sides = def.sides[i], .patch = def.patch_of[i]});
        first_edge += def.sides[i];
    }
    const Tile tile = draft.view();
    for (std::uint32_t i = 0; i < draft.polygons.size(); ++i) {
        if (!is_convex(Face{tile, 0, i}))
            return Error{fmt::format("polygon {} is not convex, or is wound the wrong way", i)};
    }
    return {};
}

// Joins each edge to one that runs the other way between the same two vertices.
void link_polygons(TileDraft& draft) {
    struct Directed {
        std::uint32_t ends; // The lower vertex, then the higher.
        bool rises;
        std::uint16_t edge;
        std::uint16_t polygon;
    };
    std::vector<Directed> all;
    all.reserve(draft.edges.size());
    for (std::size_t i = 0; i < draft.polygons.size(); ++i) {
        const Polygon& polygon = draft.polygons[i];
        for (int corner = 0; corner < polygon.sides; ++corner) {
            const std::uint32_t from = draft.edges[polygon.first_edge + corner].vertex;
            const std::uint32_t to = draft.edges[polygon.first_edge + (corner + 1) % polygon.sides].vertex;
            all.push_back({std::min(from, to) << 16 | std::max(from, to), from < to,
                           static_cast<std::uint16_t>(polygon.first_edge + corner), static_cast<std::uint16_t>(i)});
        }
    }
    std::ranges::sort(all, {}, [](const Directed& one) { return std::tuple{one.ends, one.rises, one.edge}; });
    for (std::size_t i = 1; i < all.size(); ++i) {
        if (all[i - 1].ends != all[i].ends || all[i - 1].rises == all[i].rises) continue;
        draft.edges[all[i - 1].edge].link = all[i].polygon;
        draft.edges[all[i].edge].link = all[i - 1].polygon;
    }
}

// Sizes and borders are left to pack_tile().
void label_parts(const TileDef& def, TileDraft& draft) {
    const auto area_of = [&](std::size_t polygon) {
        return def.area_of.empty() ? AreaId::ground : def.area_of[polygon];
    };
    const auto for_each_join = [&](const auto& visit) {
        for (std::uint32_t index = 0; index < draft.polygons.size(); ++index) {
            const Polygon& polygon = draft.polygons[index];
            for (const Edge& edge : std::span{draft.edges}.subspan(polygon.first_edge, polygon.sides)) {
                if (edge.link < index) visit(index, edge.link);
            }
        }
    };
    DisjointSets sets{draft.polygons.size()};
    for_each_join([&](std::uint32_t a, std::uint32_t b) {
        if (area_of(a) == area_of(b)) sets.join(a, b);
    });
    const std::vector<std::uint32_t> parts = sets.labels();
    for (std::uint32_t index = 0; index < parts.size(); ++index) {
        draft.polygons[index].part = static_cast<std::uint16_t>(parts[index]);
        if (parts[index] == draft.parts.size()) draft.parts.push_back({.area = area_of(index)});
    }
    for_each_join([&](std::uint32_t a, std::uint32_t b) {
        if (parts[a] != parts[b])
            draft.touches.push_back({draft.index, draft.polygons[a].part, draft.polygons[b].part});
    });
}

} // namespace

Tile TileDraft::view() const {
    Tile tile;
    tile.polygons = polygons;
    tile.edges = edges;
    tile.points = points;
    tile.parts = parts;
    tile.heights = heights;
    tile.patches = patches;
    tile.samples = samples;
    return tile;
}

Result<TileDraft> draft_tile(const TileDef& def, const TileGrid& grid, std::size_t areas) {
    TileDraft draft;
    draft.index = grid.index(def.column, def.row);
    draft.corner = {def.column * grid.tile_size, def.row * grid.tile_size};
    Result<void> taken = check_counts(def, grid, areas);
    if (taken) taken = take_vertices(def, grid.tile_size, draft);
    if (taken) taken = take_patches(def, draft);
    if (taken) taken = take_polygons(def, draft);
    if (!taken) return taken.error();
    link_polygons(draft);
    label_parts(def, draft);
    return draft;
}

TileDef unpack_tile(const Tile& tile, const TileGrid& grid) {
    TileDef def{.column = tile.corner.x / grid.tile_size, .row = tile.corner.z / grid.tile_size};
    for (std::uint32_t vertex = 0; vertex < tile.own_vertices; ++vertex) {
        def.x.push_back(tile.points[vertex].x);
        def.z.push_back(tile.points[vertex].z);
        def.heights.push_back(tile.heights[vertex]);
    }
    const bool has_areas = std::ranges::count(tile.parts, AreaId::ground, &Part::area) < std::ssize(tile.parts);
    for (const Polygon& polygon : tile.polygons) {
        const std::size_t before = def.corners.size();
        for (const Edge& edge : tile.edges.subspan(polygon.first_edge, polygon.sides)) {
            if (edge.vertex < tile.own_vertices) def.corners.push_back(edge.vertex);
        }
        def.sides.push_back(static_cast<std::uint8_t>(def.corners.size() - before));
        def.patch_of.push_back(polygon.patch);
        if (has_areas) def.area_of.push_back(tile.parts[polygon.part].area);
    }
    for (const HeightPatch& patch : tile.patches) {
        const auto samples = tile.samples.subspan(patch.first_sample, std::size_t{patch.columns} * patch.rows);
        def.patches.push_back(
            {patch.origin, patch.spacing, patch.columns, patch.base, {samples.begin(), samples.end()}});
    }
    return def;
}

} // namespace troupe::nav
