// Making the cells of a hierarchy.
#pragma once

#include "hierarchy/layer_search.h"
#include "search/funnel_search.h"

namespace troupe::nav {

Entrances ground_entrances(const Mesh& mesh, const Layer& lowest, std::uint32_t cell);
Entrances upper_entrances(const Mesh& mesh, const Layer& layer, std::uint32_t cell, const Layer& below);

/// One worker's scratch memory. A cell reads no other cell of its own layer.
class CellMaker {
public:
    explicit CellMaker(const Mesh& mesh)
        : mesh_(&mesh), ground_(std::pmr::get_default_resource()), below_(std::pmr::get_default_resource()) {}

    Cell from_tiles(const Layer& lowest, std::uint32_t index, Entrances entrances);
    Cell from_cells(const Layer& layer, std::uint32_t index, const Layer& below, Entrances entrances);

private:
    const Mesh* mesh_;
    FunnelSearch ground_;
    LayerSearch below_;
};

/// Of a cell, in lattice units.
inline float width_of(const Mesh& mesh, const Layer& layer) {
    return static_cast<float>(mesh.grid.tile_size) * static_cast<float>(layer.tiles_across);
}
/// Lattice units between entrances on open ground.
inline float entrance_spacing(const Mesh& mesh, const Layer& layer) {
    return width_of(mesh, layer) / entrances_per_side;
}

struct Measurement {
    const Layer& lowest;
    Location place;
    Direction direction;
    float slack = 0; ///< The cost by which it may miss, if that is more than a little.
};

/// The costs between a place and the entrances of its cell, within that cell. Returns the work.
std::uint32_t measure_to_entrances(const Mesh& mesh, const Cell& cell, const Measurement& what, FunnelSearch& search,
                                   std::span<float> costs);

} // namespace troupe::nav
