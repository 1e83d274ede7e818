// From a tile's polygons to labelled triangles, and back.
#include "workpiece.h"

#include <troupe/nav/detail/polygons.h>

#include <utility>

namespace troupe::nav::carving {
namespace {

constexpr std::uint32_t nothing = TriangleMesh::none;
constexpr double flat_enough = 0.005; ///< Metres by which a facet's vertices may miss its plane.
constexpr float sliver_width = 16;    ///< Lattice units.

bool is_in_plane(const TriangleMesh& mesh, std::uint32_t first_edge, const TriangleMesh::Vertex& vertex) {
    double weighted = 0;
    for (std::uint32_t edge = first_edge; edge < first_edge + 3; ++edge) {
        const std::int64_t share = side(mesh.start_point(TriangleMesh::next(edge)),
                                        mesh.start_point(TriangleMesh::previous(edge)), vertex.point);
        weighted += static_cast<double>(share) * (mesh.vertices[mesh.edges[edge].from].height - vertex.height);
    }
    return std::abs(weighted) <= flat_enough * static_cast<double>(mesh.doubled_area(first_edge));
}

bool is_sliver(const TileDef& tile, std::span<const std::uint16_t> vertices) {
    const auto point = [&](std::size_t corner) {
        return LatticePoint{tile.x[vertices[corner]], tile.z[vertices[corner]]};
    };
    float doubled_area = 0;
    float perimeter = 0;
    for (std::size_t i = 0, before = vertices.size() - 1; i < vertices.size(); before = i++) {
        doubled_area += static_cast<float>(side(point(0), point(before), point(i)));
        perimeter += length(point(i) - point(before));
    }
    return doubled_area < sliver_width * perimeter;
}

/// Adds the polygons that share a vertex with a touched one. Rounding can reach through a sliver, so those beyond one
/// count too.
std::vector<bool> with_bystanders(const TileDef& tile, const std::vector<bool>& touched) {
    std::vector<bool> held(tile.sides.size());
    std::vector<bool> is_near(tile.x.size());
    for (bool spreads = true; std::exchange(spreads, false);) {
        for_each_polygon(tile, [&](std::uint32_t polygon, std::span<const std::uint16_t> vertices) {
            const auto near = [&](std::uint16_t vertex) -> bool { return is_near[vertex]; };
            if (held[polygon] || (!touched[polygon] && std::ranges::none_of(vertices, near))) return;
            held[polygon] = true;
            if (!touched[polygon] && !is_sliver(tile, vertices)) return;
            for (const std::uint16_t vertex : vertices) is_near[vertex] = true;
            spreads = true;
        });
    }
    return held;
}

} // namespace

Workpiece::Workpiece(const TileDef& tile, const std::vector<bool>& touched)
    : tile_(tile), held_(with_bystanders(tile, touched)) {
    for (std::size_t i = 0; i < tile.x.size(); ++i) {
        mesh_.vertices.push_back({.point = {tile.x[i], tile.z[i]}, .height = tile.heights[i], .pinned = true});
    }
    add_fans();
    find_twins();
    mend_folds(mesh_); // Corners in a straight line give flat triangles.
    find_facets(touched);
    mesh_.make_delaunay();

    for (TriangleMesh::Vertex& vertex : mesh_.vertices) vertex.pinned = false;
    for (std::uint32_t edge = 0; edge < mesh_.edges.size(); ++edge) {
        if (mesh_.is_removed(edge) || (mesh_.edges[edge].twin != nothing && may_change(mesh_.label_of(edge)))) continue;
        mesh_.vertices[mesh_.edges[edge].from].pinned = true;
    }
}

/// Labels each triangle with its polygon, for now.
void Workpiece::add_fans() {
    for_each_polygon(tile_, [&](std::uint32_t polygon, std::span<const std::uint16_t> vertices) {
        for (std::size_t corner = 2; held_[polygon] && corner < vertices.size(); ++corner) {
            mesh_.edges.insert(mesh_.edges.end(), {{vertices[0]}, {vertices[corner - 1]}, {vertices[corner]}});
            mesh_.labels.push_back(polygon);
        }
    });
}

void Workpiece::find_twins() {
    // Each vertex lists the edges from it that are still alone.
    std::vector<std::uint32_t> latest(mesh_.vertices.size(), nothing);
    std::vector<std::uint32_t> earlier(mesh_.edges.size(), nothing);
    for (std::uint32_t edge = 0; edge < mesh_.edges.size(); ++edge) {
        const std::uint32_t from = mesh_.edges[edge].from;
        std::uint32_t* twin = &latest[mesh_.end_of(edge)];
        while (*twin != nothing && mesh_.end_of(*twin) != from) twin = &earlier[*twin];
        if (*twin == nothing) {
            earlier[edge] = std::exchange(latest[from], edge);
        } else {
            mesh_.edges[*twin].twin = edge;
            mesh_.edges[edge].twin = std::exchange(*twin, earlier[*twin]);
        }
    }
}

void Workpiece::find_facets(const std::vector<bool>& touched) {
    const std::vector<std::uint32_t> polygons = mesh_.labels;
    const auto kind_of = [&](std::uint32_t edge) {
        const std::uint32_t polygon = polygons[edge / 3];
        return Facet{tile_.patch_of[polygon], touched[polygon] ? nothing : polygon};
    };
    std::ranges::fill(mesh_.labels, nothing);
    std::vector<std::uint32_t> entrances;
    for (std::uint32_t seed = 0; seed < mesh_.edges.size(); seed += 3) {
        if (mesh_.is_removed(seed) || mesh_.label_of(seed) != nothing) continue;
        const auto label = static_cast<std::uint32_t>(facets_.size() << facet_shift);
        const Facet facet = facets_.emplace_back(kind_of(seed));
        for (entrances = {seed}; !entrances.empty();) {
            const std::uint32_t edge = entrances.back();
            entrances.pop_back();
            if (edge == nothing || mesh_.label_of(edge) != nothing || kind_of(edge) != facet) continue;
            const TriangleMesh::Vertex& apex = mesh_.vertices[mesh_.edges[TriangleMesh::previous(edge)].from];
            if (facet.patch == TileDef::no_patch && !is_in_plane(mesh_, seed, apex)) continue;
            mesh_.labels[edge / 3] = with_area(label, area_of(tile_, polygons[edge / 3]));
            for (const std::uint32_t out : {edge, TriangleMesh::next(edge), TriangleMesh::previous(edge)}) {
                entrances.push_back(mesh_.edges[out].twin);
            }
        }
    }
}

const HeightPatchDef* Workpiece::patch_of(std::uint32_t label) const {
    const std::uint16_t patch = label == taken_away ? TileDef::no_patch : facet_of(label).patch;
    return patch == TileDef::no_patch ? nullptr : &tile_.patches[patch];
}

/// For each polygon, whether it can stay as it was: it is not held, or is a bystander with all its triangles and no
/// more.
std::vector<bool> Workpiece::find_intact() const {
    std::vector<int> triangles(tile_.sides.size());
    std::vector<bool> has_new_vertex(tile_.sides.size());
    for (std::uint32_t edge = 0; edge < mesh_.edges.size(); ++edge) {
        const std::uint32_t label = mesh_.label_of(edge);
        if (mesh_.is_removed(edge) || label == taken_away || may_change(label)) continue;
        if (edge % 3 == 0) ++triangles[facet_of(label).bystander];
        if (mesh_.edges[edge].from >= tile_.x.size()) has_new_vertex[facet_of(label).bystander] = true;
    }
    std::vector<bool> intact(tile_.sides.size());
    for (std::size_t polygon = 0; polygon < intact.size(); ++polygon) {
        intact[polygon] =
            !held_[polygon] || (triangles[polygon] == tile_.sides[polygon] - 2 && !has_new_vertex[polygon]);
    }
    return intact;
}

TileDef Workpiece::finish() {
    const std::vector<bool> intact = find_intact();
    TileWriter writer{mesh_};
    std::vector<std::uint32_t> corners;
    for_each_polygon(tile_, [&](std::uint32_t polygon, std::span<const std::uint16_t> vertices) {
        if (!intact[polygon]) return;
        corners.assign(vertices.begin(), vertices.end());
        writer.add(corners, tile_.patch_of[polygon], area_of(tile_, polygon));
    });
    for (std::uint32_t edge = 0; edge < mesh_.edges.size(); edge += 3) {
        const std::uint32_t label = mesh_.label_of(edge);
        if (label == taken_away || (!may_change(label) && intact[facet_of(label).bystander]))
            mesh_.remove_triangle(edge);
    }
    merge_triangles(mesh_, [&](std::span<const std::uint32_t> vertices, std::uint32_t label) {
        writer.add(vertices, facet_of(label).patch, static_cast<AreaId>(label & area_bits));
    });
    TileDef tile = writer.finish();
    tile.column = tile_.column;
    tile.row = tile_.row;
    tile.patches = tile_.patches;
    return tile;
}

} // namespace troupe::nav::carving
