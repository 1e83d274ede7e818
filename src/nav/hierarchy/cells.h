// Making the cells of a hierarchy.
#pragma once

#include "funnel_search.h"
#include "hierarchy/layer_search.h"

namespace troupe::nav {

/// One worker's scratch memory. A cell reads no other cell of its own layer.
class CellMaker {
public:
    explicit CellMaker(const Mesh& mesh)
        : mesh_(&mesh), ground_(mesh, std::pmr::get_default_resource()), below_(std::pmr::get_default_resource()) {}

    Cell from_tiles(const Layer& lowest, std::uint32_t index);
    Cell from_cells(const Layer& layer, std::uint32_t index, const Layer& below);

private:
    const Mesh* mesh_;
    FunnelSearch ground_;
    LayerSearch below_;
};

/// Lattice units between entrances on open ground.
inline float entrance_spacing(const Mesh& mesh, const Layer& layer) {
    return static_cast<float>(mesh.grid.tile_size) * static_cast<float>(layer.tiles_across) / entrances_per_side;
}

/// The distances from a place to the entrances of its cell of the lowest layer, within that cell.
void measure_to_entrances(const Mesh& mesh, const Layer& lowest, const Location& from,
                          std::span<const Location> entrances, FunnelSearch& search, std::span<float> distances);

/// Appends the entrances on one side of a cell of the lowest layer.
void add_ground_entrances(const Mesh& mesh, const Layer& lowest, std::uint32_t cell, int side,
                          std::vector<Location>& entrances);

} // namespace troupe::nav
