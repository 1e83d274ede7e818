// Covers a grid's open cells with rectangles.
#include "loose_mesh.h"

#include <troupe/exchange/readers.h>

#include <fmt/core.h>

namespace troupe::exchange {
namespace {

class Coverer {
public:
    explicit Coverer(const Grid& grid) : grid_(&grid), covered_(grid.def().weights.size()) {}

    bool is_free(GridCell cell) const { return grid_->is_open(cell) && !covered_[index(cell)]; }

    // Grows a rectangle right and down by turns, so that it stays stout.
    LoosePolygon cover_from(GridCell first) {
        GridCell last = first;
        for (bool widens = true, deepens = true; widens || deepens;) {
            widens = widens && are_free({last.column + 1, first.row}, {last.column + 1, last.row});
            if (widens) ++last.column;
            deepens = deepens && are_free({first.column, last.row + 1}, {last.column, last.row + 1});
            if (deepens) ++last.row;
        }
        for (std::int32_t row = first.row; row <= last.row; ++row) {
            for (std::int32_t column = first.column; column <= last.column; ++column)
                covered_[index({column, row})] = true;
        }
        return {.corners = {corner_of(first), corner_of({last.column + 1, first.row}),
                            corner_of({last.column + 1, last.row + 1}), corner_of({first.column, last.row + 1})}};
    }

    // The one with the least x and z.
    LooseCorner corner_of(GridCell cell) const {
        const GridDef& def = grid_->def();
        return {def.origin.x + (cell.column - 0.5) * def.cell, def.origin.z + (cell.row - 0.5) * def.cell, def.origin.y,
                LooseCorner::portal};
    }

private:
    std::size_t index(GridCell cell) const {
        return static_cast<std::size_t>(cell.row) * grid_->def().columns + cell.column;
    }

    bool are_free(GridCell first, GridCell last) const {
        for (std::int32_t row = first.row; row <= last.row; ++row) {
            for (std::int32_t column = first.column; column <= last.column; ++column) {
                if (!is_free({column, row})) return false;
            }
        }
        return true;
    }

    const Grid* grid_;
    std::vector<bool> covered_;
};

} // namespace

Result<NavMeshDef> ground_of(const Grid& grid) {
    const GridDef& def = grid.def();
    Coverer coverer{grid};
    for (const LooseCorner corner : {coverer.corner_of({}), coverer.corner_of({def.columns, def.rows})}) {
        if (std::max({std::abs(corner.x), std::abs(corner.z), std::abs(double{corner.height})}) > farthest) {
            return Error{fmt::format("the grid reaches over {:.0f} m from the origin", farthest)};
        }
    }
    LooseMesh mesh;
    for (std::int32_t row = 0; row < def.rows; ++row) {
        for (std::int32_t column = 0; column < def.columns; ++column) {
            if (coverer.is_free({column, row})) mesh.polygons.push_back(coverer.cover_from({column, row}));
        }
    }
    join_portals(mesh);
    return assemble(mesh, {}, nullptr);
}

} // namespace troupe::exchange
