// The part of a tile that footprints reach, as labelled triangles.
#pragma once

#include "shapes.h"

#include <troupe/nav/detail/carve.h>
#include <troupe/nav/detail/triangle_mesh.h>

namespace troupe::nav::carving {

/// Holds the polygons that are *touched*, and as *bystanders* those around them, whose edges a cut may have to split.
/// A *facet* is ground whose triangles can be laid anew with no change of height: it has one patch, or is one plane.
/// A triangle's label is its facet and its area.
class Workpiece {
public:
    static constexpr std::uint32_t taken_away = TriangleMesh::none; ///< A label.
    static constexpr std::uint32_t chosen = 256; ///< A bit of any other label, which a cut may set while it works.

    /// The tile must outlive it.
    Workpiece(const TileDef& tile, const std::vector<bool>& touched);

    TriangleMesh& mesh() { return mesh_; }
    bool may_change(std::uint32_t label) const {
        return label != taken_away && facet_of(label).bystander == TriangleMesh::none;
    }
    /// Null if its corners tell its height.
    const HeightPatchDef* patch_of(std::uint32_t label) const;
    static std::uint32_t with_area(std::uint32_t label, AreaId area) {
        return (label & ~area_bits) | static_cast<std::uint32_t>(area);
    }

    /// The whole tile, as the triangles now have it.
    TileDef finish();

private:
    static constexpr std::uint32_t area_bits = 255;
    static constexpr int facet_shift = 9;

    struct Facet {
        std::uint16_t patch = TileDef::no_patch;
        std::uint32_t bystander = TriangleMesh::none; ///< The polygon, if it is one.

        bool operator==(const Facet&) const = default;
    };

    const Facet& facet_of(std::uint32_t label) const { return facets_[label >> facet_shift]; }
    void add_fans();
    void find_twins();
    void find_facets(const std::vector<bool>& touched);
    std::vector<bool> find_intact() const;

    const TileDef& tile_;
    TriangleMesh mesh_;      ///< Its first vertices are the tile's.
    std::vector<bool> held_; ///< For each polygon of the tile.
    std::vector<Facet> facets_;
};

/// Lattice units within which a vertex counts as on a cut.
inline double snap_on(const Lattice& lattice) { return std::max(2.0, 0.003 / lattice.unit); }

/// Labels the ground within a footprint, and leaves the triangles tidy.
void cut(Workpiece& piece, const Footprint& footprint, double snap);
/// Splits the triangles that a line passes through.
void slice(Workpiece& piece, const Divider& line, double snap);

} // namespace troupe::nav::carving
